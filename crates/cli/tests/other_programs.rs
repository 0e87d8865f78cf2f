//! The example contestants and Golly. These need other software, so `cargo xtask ci` runs them.

#![cfg(unix)]

mod support;

use support::{Sandbox, fixture};

fn assert_passes_check(source: &str, build: &str, program: &str) {
    let sandbox = Sandbox::new();
    std::fs::copy(fixture("../../../contestants").join(source), sandbox.path(source)).unwrap();
    sandbox.shell(build).exits(0);
    let command = format!("{program} {{input}} {{output}} {{generations}} {{threads}}");
    sandbox.run(&format!("check '{command}'")).exits(0).prints("PASS");
    let plan = "--sizes 30x50 --generations 5 --threads 3 --samples 1";
    sandbox.run(&format!("bench-table {plan} --contestant 'example={command}'")).exits(0);
    assert_ne!(sandbox.csv("results/table.csv")[1]["loop_median_s"], "");
}

#[test]
#[ignore = "needs a C compiler"]
fn the_c_example_is_right() {
    assert_passes_check("life.c", "cc -O3 -Wall -Werror -pthread -o life life.c", "./life");
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_example_is_right() {
    assert_passes_check("Life.java", "javac Life.java", "java Life");
}

#[test]
#[ignore = "needs NumPy"]
fn the_numpy_example_is_right() {
    assert_passes_check("life.py", "true", "python3 life.py");
}

#[test]
#[ignore = "needs bgolly"]
fn golly_evolves_our_rle_to_the_same_board() {
    for (size, boundary) in [("31x40", "dead"), ("40x31", "torus"), ("64", "dead"), ("9", "torus")]
    {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate --size {size} --density 0.4 -o start.txt")).exits(0);
        sandbox.run(&format!("run start.txt 0 --boundary {boundary} -o start.rle")).exits(0);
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
        assert_eq!(live_cells("run golly.rle 0"), live_cells("run start.rle 12"), "{size}");
    }
}
