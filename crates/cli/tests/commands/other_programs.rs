//! The example contestants and Golly. These need other software, so `cargo xtask ci` runs them.
#![cfg(unix)]

use crate::support::{Finished, Running, Sandbox, fixture};

/// A container may have only loopback.
const MPI_ON_LOOPBACK: [(&str, &str); 2] =
    [("OMPI_MCA_btl", "self,vader"), ("OMPI_MCA_oob_tcp_if_include", "lo")];

/// Without the permissions that CI gives Open MPI, since lifebench must give them itself.
fn run_bare(mut command: std::process::Command) -> Finished {
    for (name, _) in std::env::vars_os() {
        if ["OMPI_", "PRTE_"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
            command.env_remove(name);
        }
    }
    Running::new(command.envs(MPI_ON_LOOPBACK)).finish()
}

fn assert_right_and_timed(stem: &str) {
    let (sandbox, profile) =
        (Sandbox::new(), fixture(&format!("../../../contestants/{stem}.toml")));
    let run = |arguments: &str| {
        let mut command = sandbox.command(arguments);
        command.arg("--profile").arg(&profile);
        run_bare(command).exits(0)
    };
    run("check --json").prints("\"remarks\": []").prints("oblong-boards");
    run("bench-table --sizes 30x50 --generations 5 --threads 3 --samples 1");
    assert_ne!(sandbox.csv("results/table.csv")[1]["loop_median_s"], "");
    assert!(sandbox.read("results/details.md").contains("| Version of "));
}

#[test]
#[ignore = "needs a C compiler"]
fn the_c_example_is_right() {
    assert_right_and_timed("c");
}

#[test]
#[ignore = "needs Open MPI"]
fn the_mpi_example_is_right() {
    assert_right_and_timed("mpi");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Open MPI"]
fn one_mpi_process_has_every_core_unless_its_command_binds_it() {
    let cores_with = |flags: &str| {
        let sandbox = Sandbox::with_student();
        let seen = sandbox.path("cores");
        let script = format!("nproc > {}; {}", seen.display(), crate::support::student("none"));
        // `nproc` would repeat OMP_NUM_THREADS.
        let run = format!("mpirun -np 1 {flags} sh -c 'unset OMP_NUM_THREADS; {script}'");
        sandbox.write("p.toml", format!("run = {run:?}"));
        let sweep =
            "bench-table --sizes 12 --generations 1 --threads 1 --samples 1 --profile p.toml";
        run_bare(sandbox.command(sweep)).exits(0);
        sandbox.read("cores")
    };
    assert_eq!(cores_with(""), Sandbox::new().shell("unset OMP_NUM_THREADS; nproc").stdout);
    assert_eq!(cores_with("--bind-to hwthread"), "1\n");
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_example_is_right() {
    assert_right_and_timed("java");
}

#[test]
#[ignore = "needs Mono"]
fn the_c_sharp_example_is_right() {
    assert_right_and_timed("csharp");
}

#[test]
#[ignore = "needs NumPy"]
fn the_numpy_example_is_right() {
    assert_right_and_timed("numpy");
}

#[test]
#[ignore = "needs bgolly"]
fn golly_evolves_our_rle_to_the_same_board() {
    let games = [
        ("31x40", "dead", "B3/S23"),
        ("40x31", "torus", "B3/S23"),
        ("64", "dead", "B36/S23"),
        ("9", "torus", "B2/S"),
        ("50", "torus", "B3678/S34678"),
        ("33", "dead", "B1357/S1357"),
        ("40", "torus", "B013/S2"),
    ];
    for (size, boundary, rule) in games {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate --size {size} --density 0.4 -o start.txt")).exits(0);
        sandbox
            .run(&format!("run start.txt 0 --boundary {boundary} --rule {rule} -o start.rle"))
            .exits(0);
        // An even count, since Golly inverts the odd generations of a rule with B0.
        sandbox.shell("bgolly -q -q -m 12 -o golly.rle start.rle").exits(0);
        // Golly crops its output to the live cells, and does not say where they were.
        let live_cells = |arguments: &str| {
            let board = sandbox.run(arguments).exits(0).stdout;
            let rows = board.lines().skip(1).enumerate();
            let cells: Vec<(usize, usize)> = rows
                .flat_map(|(y, row)| row.match_indices('1').map(move |(x, _)| (y, x)))
                .collect();
            let left = cells.iter().map(|&(_, x)| x).min().unwrap();
            cells.iter().map(|(y, x)| (y - cells[0].0, x - left)).collect::<Vec<_>>()
        };
        assert_eq!(live_cells("run golly.rle 0"), live_cells("run start.rle 12"), "{size} {rule}");
    }
}
