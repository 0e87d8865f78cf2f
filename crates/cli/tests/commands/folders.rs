//! A results folder and the folder that a command is typed in are the user's.

use std::{fs, thread, time::Duration};

use crate::support::{Sandbox, student, wait_until};

const PLAN: &str = "bench-table --sizes 40 --generations 5 --threads 1 --samples 6";
const RACE: &str = "bench-table --sizes 12 --generations 1 --threads 1 --samples 2";

#[test]
fn a_file_that_lifebench_did_not_write_is_refused_by_name() {
    for name in [
        "table.md",
        "details.md",
        "table.csv",
        "table.html",
        "run.json",
        "samples.csv",
        "speedup.svg",
        "previous/run.json",
    ] {
        let sandbox = Sandbox::new();
        fs::create_dir_all(sandbox.path("results/previous")).unwrap();
        sandbox.write(&format!("results/{name}"), "mine");
        sandbox.run(PLAN).exits(1).says(name.rsplit('/').next().unwrap()).says("did not write");
        assert_eq!(sandbox.read(&format!("results/{name}")), "mine");
    }
}

#[test]
fn a_start_that_measured_nothing_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(PLAN).exits(0);
    let before = sandbox.files("results");
    sandbox
        .run("bench-table --sizes 30000 --generations 1 --budget 0.5")
        .exits(0)
        .prints("skipped")
        .says("nothing was measured");
    if cfg!(target_os = "linux") {
        sandbox
            .shell("ulimit -v 300000; exec \"$0\" bench-table --sizes 60000")
            .exits(1)
            .says("not enough memory");
    }
    assert!(sandbox.files("results") == before && !sandbox.path("results/previous").exists());
}

#[test]
fn a_sweep_killed_at_any_moment_resumes_one_whole_plan_with_every_whole_sample() {
    // A sweep this small mostly waits, so several folders are worked on at once.
    thread::scope(|scope| {
        for seeds in [2..7, 7..12, 12..17, 17..22] {
            scope.spawn(|| {
                let sandbox = Sandbox::new();
                sandbox.run(PLAN).exits(0);
                seeds.for_each(|seed| assert_resumes_after_a_kill(&sandbox, seed));
            });
        }
    });
}

/// Starts a sweep over an earlier one, and kills it at a moment that depends on the seed.
fn start_and_kill(sandbox: &Sandbox, seed: u64, earlier_samples: &str) {
    let size = 40 + seed;
    let running = sandbox.start(&format!(
        "bench-table --sizes {size} --generations 5 --threads 1 --samples 30 --seed {seed}"
    ));
    let scattered = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 33;
    // Half of the kills come at about the moment when the folder changes hands.
    if seed.is_multiple_of(2) {
        let shelved = || fs::read_to_string(sandbox.path("results/previous/samples.csv"));
        wait_until(|| shelved().is_ok_and(|samples| samples == earlier_samples));
        thread::sleep(Duration::from_micros(scattered % 4_000));
    } else {
        thread::sleep(Duration::from_micros(scattered % 400_000));
    }
    drop(running);
}

fn assert_resumes_after_a_kill(sandbox: &Sandbox, seed: u64) {
    let earlier = sandbox.read("results/samples.csv");
    start_and_kill(sandbox, seed, &earlier);
    let plan = sandbox.read("results/run.json");
    let left_behind = sandbox.read("results/samples.csv");
    let was_changing_hands = sandbox.path("results/.lifebench-next").exists();

    sandbox.run("bench-table --resume").exits(0).says("resuming after");
    let table = sandbox.csv("results/table.csv");
    let resumed = sandbox.read("results/samples.csv");
    let is_new = was_changing_hands || plan.contains(&format!("\"seed\": {seed},"));
    assert_eq!((table.len(), table[0]["rows"] == (40 + seed).to_string()), (1, is_new), "{seed}");
    if !was_changing_hands {
        let whole_lines = &left_behind[..left_behind.rfind('\n').unwrap()];
        assert!(resumed.starts_with(whole_lines), "{seed}");
    }
    let kept = if is_new { sandbox.read("results/previous/samples.csv") } else { resumed };
    assert_eq!(kept, earlier, "{seed}");
}

#[test]
fn a_flag_that_was_typed_is_compared_on_resume() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{PLAN} --seed 2")).exits(0);
    for (flags, part) in [
        ("--seed 1", "seed"),
        ("--threads 1,2,3,4", "threads"),
        ("--rule B36/S23", "rule"),
        ("--quick", "quick"),
    ] {
        sandbox
            .run(&format!("bench-table --resume {flags}"))
            .exits(1)
            .says(&format!("differs in {part}"));
    }
    sandbox.run("bench-table --resume --seed 2 --boundary dead").exits(0);
}

#[test]
fn too_many_configurations_are_refused_and_many_keep_their_budget() {
    let (sandbox, list) = (Sandbox::new(), |count: u32| {
        (1..=count).map(|n| n.to_string()).collect::<Vec<_>>().join(",")
    });
    sandbox
        .run(&format!("bench-table --sizes {0} --generations {0}", list(51)))
        .exits(2)
        .says("limit of 10,000");
    assert!(!sandbox.path("results").exists());
    sandbox
        .run(&format!("bench-table --sizes {0} --generations {0} --budget 1", list(40)))
        .exits(0);
    assert_eq!(sandbox.csv("results/table.csv").len(), 6400);
}

#[test]
fn a_built_program_is_found_as_its_systems_shell_would_find_it() {
    let words = if cfg!(windows) {
        &["student.exe", "student", "./student.exe"][..]
    } else {
        &["./student"]
    };
    for word in words {
        let sandbox = Sandbox::with_student();
        let run = student("none").replace("./student", word);
        sandbox.write("p.toml", format!("build = 'echo built'\nrun = '{run}'"));
        sandbox.run(&format!("{RACE} --profile p.toml")).exits(0);
    }
}

#[cfg(unix)]
mod unix {
    use nix::sys::signal::Signal;

    use super::*;
    use crate::support::Running;

    #[test]
    fn one_copy_of_a_built_program_serves_every_run_and_nothing_else_outlasts_one() {
        for prefix in ["", "prefix = 'env {variables}'"] {
            let sandbox = Sandbox::with_student();
            sandbox.write("data", "clean");
            // The link would keep a second copy from getting the first one's inode.
            let script = format!(
                "test ! -e left && test $(cat data) = clean && echo spoilt | tee left > data \
                 && ls -i $PWD/student >> {0}/seen && (ln student {0}/held || true) 2>/dev/null && {1}",
                sandbox.path("").display(),
                student("none")
            );
            let profile = format!("{prefix}\nbuild = 'true'\nrun = \"sh -c '{script}'\"");
            sandbox.write("p.toml", profile);
            sandbox.run(&format!("{RACE} --profile p.toml")).exits(0);
            let seen = sandbox.read("seen");
            assert!(seen.lines().count() > 1);
            assert!(seen.lines().all(|line| seen.starts_with(line)), "{seen}");
        }
    }

    #[test]
    fn a_program_in_a_folder_that_is_marked_as_a_cache_runs() {
        let place = |folder: &str| {
            format!(
                "mkdir -p {folder}/release; touch {folder}/CACHEDIR.TAG {folder}/release/.cargo-lock; \
                 cp student {folder}/release"
            )
        };
        for (folder, is_built) in [("target", true), ("target", false), (".venv", true)] {
            let sandbox = Sandbox::with_student();
            let mut profile = format!("run = './{folder}/release/{}'", student("none"));
            if is_built {
                profile += &format!("\nbuild = '{}'", place(folder));
            } else {
                sandbox.shell(&place(folder)).exits(0);
                sandbox.write("run.sh", "./target/release/student none \"$@\"");
                profile = "run = 'sh run.sh {generations} {threads} {input} {output}'".to_owned();
            }
            sandbox.write("p.toml", profile);
            sandbox.run(&format!("{RACE} --profile p.toml")).exits(0);
        }
    }

    #[test]
    fn no_run_changes_a_users_file_or_sees_anothers_output() {
        let sandbox = Sandbox::with_student();
        ["input.txt", "output.txt"].iter().for_each(|name| sandbox.write(name, "mine"));
        fs::create_dir(sandbox.path("build")).unwrap();
        let works = "works=sh -c 'cp {input} input.txt && ./student none {generations} 1 input.txt output.txt && cp output.txt {output}'";
        let moves = "moves=sh -c 'cd build && ../student none {generations} 1 {input} out && cp out {output}'";
        sandbox.run(&format!("{RACE} --contestant \"{works}\" --contestant \"{moves}\" --contestant \"idle=sh -c 'cp output.txt {{output}}'\"")).exits(1);
        let statuses: Vec<String> =
            sandbox.csv("results/table.csv").iter().map(|row| row["status"].clone()).collect();
        assert_eq!(statuses, ["ok", "ok", "ok", "failed"]);
        assert!(
            sandbox.read("input.txt") + &sandbox.read("output.txt") == "minemine"
                && sandbox.files("build").is_empty()
        );
    }

    #[test]
    fn the_printed_command_repeats_a_race_with_home_paths_and_variables() {
        let sandbox = Sandbox::with_student();
        fs::create_dir(sandbox.path("elsewhere")).unwrap();
        let contestant = format!(
            "it's=A='b c' {}/student none {{generations}} 1 {{input}} {{output}}",
            sandbox.path("").display()
        );
        let mut command = sandbox.command(RACE);
        Running::new(
            command
                .args(["--contestant", &contestant])
                .env("HOME", sandbox.path(""))
                .current_dir(sandbox.path("elsewhere")),
        )
        .finish()
        .exits(0);
        let page = sandbox.read("elsewhere/results/table.md");
        let flags =
            page.lines().find_map(|line| line.strip_prefix("lifebench bench-table")).unwrap();
        assert!(flags.contains("~/student"), "{flags}");
        sandbox
            .shell(&format!("export HOME=$PWD; cd elsewhere && exec \"$0\" bench-table{flags}"))
            .exits(0);
    }

    #[test]
    fn a_hangup_tidies_up_unless_it_is_ignored() {
        for (trap, signal, status) in
            [(":", Signal::SIGHUP, 129), ("trap '' HUP", Signal::SIGTERM, 143)]
        {
            let sandbox = Sandbox::with_student();
            fs::create_dir(sandbox.path("tmp")).unwrap();
            let script = format!(
                "{trap}; TMPDIR=$PWD/tmp LIFE_LOCK=$PWD/lock exec \"$0\" check '{}'",
                student("hangs")
            );
            let mut running = Running::new(&mut sandbox.shell_command(&script));
            wait_until(|| sandbox.path("lock").exists());
            running.signal(Signal::SIGHUP);
            if signal != Signal::SIGHUP {
                thread::sleep(Duration::from_millis(200));
                running.signal(signal);
            }
            running.finish().exits(status);
            assert_eq!(fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_missing_temporary_folder_is_our_failure_and_a_resume_recovers() {
        let sandbox = Sandbox::with_student();
        sandbox
            .shell(&format!(
                "TMPDIR=$PWD/none exec \"$0\" {RACE} --contestant 'a={}'",
                student("none")
            ))
            .exits(1)
            .says("cannot prepare a run");
        sandbox.run("bench-table --resume").exits(0);
        assert!(sandbox.csv("results/table.csv").iter().all(|row| row["status"] == "ok"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn run_goes_on_alone_when_no_thread_can_start() {
        let sandbox = Sandbox::new();
        sandbox.run("generate --size 1000 -o b").exits(0);
        let run = |flags: &str| {
            sandbox.shell(&format!(
                "RUST_MIN_STACK=1000000000000000 exec \"$0\" run b 500 -o c {flags}"
            ))
        };
        run("").exits(0).says("1 thread");
        run("-t 2").exits(1).says("could not start");
    }
}
