//! `check`, on programs that are wrong on purpose.

mod support;

use support::{Finished, Sandbox};

fn check(sandbox: &Sandbox, mistake: &str, flags: &str) -> Finished {
    let command = format!("./student {mistake} {{generations}} {{threads}} {{input}} {{output}}");
    sandbox.run(&format!("check '{command}' {flags}"))
}

#[track_caller]
fn assert_names(mistake: &str, bug: &str) {
    let found =
        check(&Sandbox::with_student(), mistake, "").exits(1).prints(&format!("Bug: {bug}"));
    assert_eq!(found.stdout.matches("Bug: ").count(), 1, "{}", found.stdout);
}

#[test]
fn a_right_program_passes_with_files_or_with_streams() {
    let sandbox = Sandbox::with_student();
    check(&sandbox, "none", "").exits(0).prints("PASS");
    sandbox.run("check './student none {generations} openmp'").exits(0).prints("PASS");
    assert_eq!(sandbox.files(".").len(), 1);
}

#[test]
fn bugs_at_the_edges_are_named() {
    assert_names("wraps", "wrapped edges");
    assert_names("joins-rows", "a row's end is joined to the next row");
    assert_names("frozen-ring", "the outer ring is frozen");
    assert_names("wiped-ring", "the outer ring is wiped");
}

#[test]
fn bugs_in_the_loop_are_named() {
    assert_names("one-too-many", "one generation too many");
    assert_names("one-too-few", "one generation too few");
    assert_names("in-place", "updating in place");
    assert_names("transposes", "rows and columns are swapped");
}

#[test]
fn bugs_of_threads_are_named() {
    assert_names("leftover-rows", "leftover rows");
    assert_names("blind-seams", "errors along band seams");
    assert_names("skips-first-row", "errors along band seams");
    assert_names("no-barrier", "results vary between runs (a race)");
}

#[test]
fn an_unknown_bug_or_a_crash_gets_no_name() {
    let sandbox = Sandbox::with_student();
    for (mistake, words) in [("other-rule", "matches no known bug"), ("crashes", "out> of bounds")]
    {
        let found = check(&sandbox, mistake, "").exits(1).prints(words);
        assert!(!found.stdout.contains("Bug: "), "{}", found.stdout);
    }
}

#[test]
fn on_a_torus_wrapping_is_right() {
    let sandbox = Sandbox::with_student();
    check(&sandbox, "wraps", "--boundary torus").exits(0);
    check(&sandbox, "none", "--boundary torus").exits(1).prints("Bug: dead edges");
}

#[cfg(unix)]
#[test]
fn the_saved_board_is_small_and_the_printed_command_reproduces_the_failure() {
    let sandbox = Sandbox::with_student();
    sandbox.write("failing-board.txt", "an earlier one");
    let found = check(&sandbox, "wraps", "").exits(1).stdout;
    assert_eq!(sandbox.read("failing-board.txt"), "an earlier one");
    assert!(sandbox.read("failing-board-2.txt").lines().count() <= 6);

    let line_after = |words: &str| found.lines().skip_while(|line| !line.ends_with(words)).nth(1);
    sandbox.shell(line_after("To reproduce:").unwrap()).exits(0);
    let right = line_after("For the right board:").unwrap().trim_start_matches("  lifebench");
    assert_ne!(sandbox.run(right).exits(0).stdout, sandbox.read("actual-board.txt"));
}
