//! `check`, on processes that are wrong on purpose. The tests of `judge` have the other bugs.

use crate::support::{Finished, Sandbox, student};
use serde_json::{Value, json};

fn check(sandbox: &Sandbox, traits: &str, flags: &str) -> Finished {
    sandbox.run(&format!("check '{}' {flags}", student(traits)))
}

fn json_of(finished: &Finished) -> Value {
    serde_json::from_str(&finished.stdout).unwrap()
}

#[track_caller]
fn assert_names(traits: &str, flags: &str, bugs: &[&str], words: &str) {
    let finished = check(&Sandbox::with_student(), traits, &format!("{flags} --json")).exits(1);
    let found = json_of(&finished);
    assert_eq!(
        (&found["verdict"], &found["bugs"]),
        (&json!("fail"), &json!(bugs)),
        "{traits}: {found:#}"
    );
    assert!(found["findings"].to_string().contains(words), "{traits}: {}", found["findings"]);
}

#[test]
fn a_right_program_passes_with_files_or_with_streams() {
    let sandbox = Sandbox::with_student();
    // The long timeout lets a busy machine finish the largest boards.
    let found = json_of(&check(&sandbox, "none", "--json --timeout 600").exits(0));
    assert_eq!(
        [&found["verdict"], &found["bugs"], &found["remarks"]],
        [&json!("pass"), &json!([]), &json!([])]
    );
    let tests = found["tests"].as_array().unwrap();
    assert!(
        tests.iter().all(|test| test["status"] == "pass")
            && tests.iter().any(|test| test["name"] == "large-board"),
        "{found:#}"
    );
    sandbox.run("check './student none {generations} openmp' --threads 3").exits(0).prints("PASS");
    check(&sandbox, "born=36+wraps", "--rule B36/S23 --boundary torus --threads 2").exits(0);
    check(&sandbox, "size=20x40+header=rc", "--sizes 20x40 --threads 1,3").exits(0);
    assert_eq!(sandbox.files(".").len(), 1);
}

#[cfg(unix)]
#[test]
fn a_program_finds_the_folders_that_it_has_beside_it() {
    let sandbox = Sandbox::with_student();
    std::fs::create_dir(sandbox.path("logs")).unwrap();
    let path = sandbox.path("student");
    let script = format!("echo started >> logs/runs.txt && exec '{}' \"$@\"", path.display());
    sandbox.write("logging.sh", script);
    let command = student("none").replace("./student", "sh logging.sh");
    sandbox.run(&format!("check '{command}' --sizes 24 --threads 1")).exits(0).prints("PASS");
    assert!(sandbox.files("logs").is_empty());
}

#[test]
fn a_real_race_is_named() {
    assert_names("no-barrier", "--threads 1,3 --sizes 24", &["race"], "different results");
}

#[test]
fn a_real_hang_is_ended_and_named() {
    assert_names("hangs-on=3", "--threads 1,3 --sizes 24 --timeout 3", &["deadlock"], "3 threads");
}

#[test]
fn a_real_crash_on_a_large_board_is_named() {
    assert_names("fixed-array", "--threads 1", &["large-boards"], "1000 × 1000");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn memory_that_was_never_set_is_named() {
    let flags = "--threads 1 --sizes 24";
    assert_names("unset-border", flags, &["uninitialised-memory"], "filled with other bytes");
}

#[test]
fn a_program_that_cannot_be_driven_is_an_error_and_no_wrong_program() {
    let sandbox = Sandbox::with_student();
    for (command, words) in [
        ("./absent".to_owned(), "cannot start"),
        (student("crashes"), "ends: index 7 | <out> of bounds."),
        (student("writes-nothing"), "no output file"),
    ] {
        let text = sandbox
            .run(&format!("check '{command}'"))
            .exits(1)
            .prints("ERROR")
            .prints(words)
            .prints("was sent")
            .prints("lifebench detect")
            .stdout;
        assert!(!text.contains("smallest"), "{text}");
        assert_eq!(
            json_of(&sandbox.run(&format!("check '{command}' --json")).exits(1))["verdict"],
            "error"
        );
    }
    assert_eq!(sandbox.files(".").len(), 1);
}

#[test]
fn a_slow_program_is_slow_and_not_wrong() {
    let found = json_of(
        &check(&Sandbox::with_student(), "slow", "--threads 1 --timeout 3 --json").exits(0),
    );
    assert_eq!(found["remarks"], json!(["slow"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_ignores_its_thread_count_passes_with_a_remark() {
    let found = json_of(
        &check(&Sandbox::with_student(), "ignores-threads", "--threads 1,4 --json").exits(0),
    );
    assert_eq!(found["remarks"], json!(["ignores-threads"]));
}

#[test]
fn the_saved_board_is_small_and_the_printed_command_reproduces_the_failure() {
    let sandbox = Sandbox::with_student();
    sandbox.write("failing-board.txt", "an earlier one");
    // The long timeout gives a busy machine time to name the bug.
    let found = sandbox
        .run("check './student wraps {generations} openmp {input} {output}' --threads 1 --timeout 600")
        .exits(1)
        .prints("Bug: wrapped edges")
        .stdout;
    assert_eq!(sandbox.read("failing-board.txt"), "an earlier one");
    assert!(sandbox.read("failing-board-2.txt").lines().count() <= 6);
    let line_after =
        |words: &str| found.lines().skip_while(|line| !line.ends_with(words)).nth(1).unwrap();
    sandbox.shell(line_after("To reproduce:")).exits(0);
    let right = sandbox
        .run(line_after("For the right board:").trim_start_matches("  lifebench"))
        .exits(0)
        .stdout;
    assert_ne!(right.split_once('\n').unwrap().1, sandbox.read("actual-board.txt"));
}

#[cfg(unix)]
#[test]
fn a_script_that_cannot_start_is_told_why() {
    let sandbox = Sandbox::new();
    sandbox.write("run.sh", "#!/bin/sh\r\necho\r\n");
    sandbox.run("check ./run.sh").exits(1).prints("chmod +x");
    sandbox.shell("chmod +x run.sh").exits(0);
    sandbox.run("check ./run.sh").exits(1).prints("Windows line ends");
}

#[cfg(unix)]
#[test]
fn a_program_in_cargos_folder_is_run() {
    let sandbox = Sandbox::with_student();
    let build = "mkdir -p target/release && cp student target/release/life";
    let run = student("none").replace("./student", "./target/release/life");
    sandbox
        .write("p.toml", format!("build = '{build}'\nrun = '{run}'\nsizes = [24]\nthreads = [2]"));
    sandbox.run("check --profile p.toml").exits(0);
}
