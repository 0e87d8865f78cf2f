//! `check`, on programs that are wrong on purpose.

mod support;

use serde_json::{Value, json};
use support::{Finished, Sandbox, student};

fn check(sandbox: &Sandbox, traits: &str, flags: &str) -> Finished {
    sandbox.run(&format!("check '{}' {flags}", student(traits)))
}

fn json_of(finished: &Finished) -> Value {
    serde_json::from_str(&finished.stdout).unwrap()
}

/// One thread is enough for the bugs that are not about threads.
#[track_caller]
fn assert_names(traits: &str, flags: &str, bugs: &[&str], words: &str) {
    let flags =
        if flags.contains("--threads") { flags.to_owned() } else { format!("--threads 1 {flags}") };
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
    let found = json_of(&check(&sandbox, "none", "--json").exits(0));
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

#[test]
fn bugs_at_the_edges_are_named() {
    assert_names("wraps", "", &["wrapped-edges"], "the top edge sees the bottom one");
    assert_names("joins-rows", "", &["joined-rows"], "far end");
    assert_names("frozen-ring", "", &["frozen-ring"], "ever changes");
    assert_names("wiped-ring", "", &["wiped-ring"], "dead");
    assert_names("dead-corner", "", &["edge-cells"], "the lower-left corner is always dead");
    assert_names(
        "two-sides-wrap",
        "",
        &["edge-cells"],
        "the top edge sees the opposite edge and the left edge",
    );
    assert_names(
        "wraps+bad-torus-corner",
        "--boundary torus",
        &["edge-cells"],
        "the upper-left corner is wrong",
    );
    assert_names("none", "--boundary torus", &["edge-cells"], "has dead edges");
}

#[test]
fn bugs_in_the_loop_are_named() {
    assert_names("one-too-many", "", &["extra-generation"], "next generation");
    assert_names("one-too-few", "", &["missing-generation"], "generation before");
    assert_names("in-place", "", &["in-place"], "new states");
    assert_names("transposes", "", &["transposed"], "exchanged");
    assert_names("unwritten-survivors", "", &["unwritten-cells"], "no live cell ever survives");
    assert_names(
        "unwritten-survivors+copied-buffer",
        "",
        &["unwritten-cells"],
        "a live cell with 2 or 3 neighbours keeps",
    );
}

#[test]
fn the_function_that_a_program_computes_is_put_in_words() {
    assert_names("born=36", "", &["wrong-rule"], "a dead cell is also born with 6 neighbours");
    assert_names("born=23", "", &["wrong-rule"], "a dead cell is also born with 2 neighbours");
    assert_names(
        "survives=234",
        "",
        &["wrong-rule"],
        "a live cell also survives with 4 neighbours",
    );
    assert_names("weights=111111111", "", &["wrong-neighbours"], "a cell counts itself");
    assert_names(
        "weights=210101111",
        "",
        &["wrong-neighbours"],
        "is counted twice and the upper-right neighbour is never counted",
    );
}

#[test]
fn bugs_of_threads_are_named() {
    assert_names("leftover-rows", "--threads 1,3", &["leftover-rows"], "leaves 2 rows over");
    assert_names("junk-leftovers", "--threads 1,2", &["leftover-rows"], "leaves 1 row over");
    assert_names("drops-rows", "--threads 1,4", &["leftover-rows"], "come back whole");
    assert_names("blind-seams", "--threads 1,2", &["seams"], "border between two bands");
    assert_names("skips-first-row", "--threads 1,3", &["seams"], "border between two bands");
    assert_names("no-barrier", "--threads 1,3", &["race"], "different results");
}

#[test]
fn a_hang_on_one_thread_count_is_named_and_the_tests_go_on() {
    for hanging in [1, 3] {
        let found = json_of(
            &check(
                &Sandbox::with_student(),
                &format!("hangs-on={hanging}"),
                "--threads 1,3,4 --sizes 24 --timeout 3 --json",
            )
            .exits(1),
        );
        let status = |name: &str| {
            found["tests"].as_array().unwrap().iter().find(|test| test["name"] == name).unwrap()["status"].clone()
        };
        assert_eq!(found["bugs"], json!(["deadlock"]), "{found:#}");
        assert_eq!([status("4-threads"), status("rule")], ["pass", "pass"]);
    }
}

#[test]
fn bugs_of_size_and_memory_are_named() {
    assert_names("short-index", "", &["large-boards"], "300 × 300");
    assert_names("fixed-array", "", &["large-boards"], "1000 × 1000");
    assert_names("rows-as-stride", "--sizes 24,20x40", &["transposed"], "20 × 40");
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        assert_names("unset-border", "", &["uninitialised-memory"], "filled with other bytes");
    }
}

#[test]
fn two_bugs_get_two_names() {
    assert_names("born=36+wraps", "", &["wrong-rule", "wrapped-edges"], "6 neighbours");
    assert_names("one-too-many+frozen-ring", "", &["extra-generation", "frozen-ring"], "");
    assert_names("in-place+survives=234", "", &["in-place", "wrong-rule"], "4 neighbours");
    assert_names(
        "weights=110101111+leftover-rows",
        "--threads 1,3",
        &["wrong-neighbours", "leftover-rows"],
        "",
    );
    assert_names("joins-rows+short-index", "", &["joined-rows", "large-boards"], "");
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
    let found = sandbox
        .run("check './student wraps {generations} openmp {input} {output}' --threads 1")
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
