//! `bench-table --contestant`.

use std::fs::File;

use crate::support::{CsvRow, Running, Sandbox, student, wait_until};

const PLAN: &str = "bench-table --sizes 24 --generations 3 --threads 1,2 --samples 2";

fn contestant(name: &str, mistake: &str) -> String {
    format!("--contestant '{name}={}'", student(mistake))
}

#[track_caller]
fn row_of<'a>(table: &'a [CsvRow], name: &str) -> &'a CsvRow {
    table.iter().rfind(|row| row["contestant"] == name).unwrap()
}

#[test]
fn a_right_program_is_timed_like_lifebench() {
    let sandbox = Sandbox::with_student();
    let streams = "--contestant 'streams=./student none {generations} openmp'";
    sandbox.run(&format!("{PLAN} {} {streams}", contestant("files", "none"))).exits(0);
    let table = sandbox.csv("results/table.csv");
    assert_eq!(table.len(), 6);
    for row in &table {
        assert_eq!([&row["status"], &row["samples"], &row["timing"]], ["ok", "2", "process"]);
        assert_eq!(row["sha256"], table[0]["sha256"]);
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        assert!(number("loop_median_s") < number("median_s"));
        // Wine does not tell the memory of a process that has ended.
        assert!(cfg!(windows) && row["peak_bytes"].is_empty() || number("peak_bytes") > 0.0);
    }
    let home = sandbox.path("").to_string_lossy().into_owned();
    for (name, content) in sandbox.files("results") {
        assert!(!String::from_utf8_lossy(&content).contains(&home), "{name}");
    }
}

#[test]
fn each_failure_becomes_a_row_and_the_sweep_goes_on() {
    let sandbox = Sandbox::with_student();
    let entries =
        ["wraps", "crashes", "writes-nothing", "none"].map(|mistake| contestant(mistake, mistake));
    let others = "--contestant 'floods=./student floods 1 1' --contestant absent=./absent";
    sandbox.run(&format!("{PLAN} {} {others}", entries.join(" "))).exits(1);
    let table = sandbox.csv("results/table.csv");
    for (name, status, words) in [
        ("wraps", "wrong", "differ"),
        ("crashes", "failed", "index 7 | <out> of bounds"),
        ("writes-nothing", "failed", "no output file"),
        ("floods", "failed", "far more than one board"),
        ("absent", "failed", "cannot start"),
    ] {
        let row = row_of(&table, name);
        assert_eq!([&row["status"], &row["median_s"]], [status, ""], "{name}");
        assert!(row["reason"].contains(words) && row["reason"].len() < 1000, "{row:?}");
    }
    assert_eq!(row_of(&table, "none")["status"], "ok");
    assert!(sandbox.read("results/details.md").contains("&lt;out&gt;"));
}

/// Starts a race with a program whose child hangs, and returns the file that the child has locked.
fn start_hanging(sandbox: &Sandbox, flags: &str) -> (Running, File) {
    let plan = "bench-table --sizes 8 --generations 1,2 --threads 1 --samples 1";
    let mut command =
        sandbox.command(&format!("{plan} {} {flags}", contestant("hangs", "waits-for-child")));
    let running = Running::new(command.env("LIFE_LOCK", sandbox.path("lock")));
    wait_until(|| sandbox.path("lock").metadata().is_ok_and(|lock| lock.len() > 0));
    (running, File::open(sandbox.path("lock")).unwrap())
}

#[test]
fn a_timeout_ends_the_children_and_skips_larger_work() {
    let sandbox = Sandbox::with_student();
    let (running, lock) = start_hanging(&sandbox, "--timeout 3");
    running.finish().exits(1);
    wait_until(|| lock.try_lock().is_ok());
    let table = sandbox.csv("results/table.csv");
    let statuses: Vec<&str> = table.iter().map(|row| &*row["status"]).collect();
    assert_eq!(statuses, ["ok", "ok", "timeout", "skipped"]);
}

#[test]
fn a_budget_skips_what_does_not_fit() {
    let sandbox = Sandbox::with_student();
    let (running, lock) = start_hanging(&sandbox, "--budget 4");
    running.finish().exits(0);
    wait_until(|| lock.try_lock().is_ok());
    assert_eq!(row_of(&sandbox.csv("results/table.csv"), "hangs")["status"], "skipped");
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_kill_ends_the_children() {
    for is_killed in [false, true] {
        let sandbox = Sandbox::with_student();
        let (running, lock) = start_hanging(&sandbox, "");
        assert!(lock.try_lock().is_err());
        if is_killed {
            drop(running);
        } else {
            running.press_ctrl_c().exits(130);
        }
        wait_until(|| lock.try_lock().is_ok());
    }
}

#[test]
fn a_race_resumes_with_the_same_programs_only() {
    let sandbox = Sandbox::with_student();
    let race = format!("{PLAN} {}", contestant("=a|b", "none"));
    sandbox.run(&race).exits(0);
    let samples = sandbox.read("results/samples.csv");
    let kept: String = samples.split_inclusive('\n').take(4).collect();
    sandbox.write("results/samples.csv", &kept);

    let other = format!("{PLAN} {} --resume", contestant("=a|b", "wraps"));
    sandbox.run(&other).exits(1).says("the plan differs");
    sandbox.run(&format!("{race} --resume")).exits(0);
    assert!(sandbox.read("results/samples.csv").starts_with(&kept));
    assert_eq!(row_of(&sandbox.csv("results/table.csv"), "'=a|b")["samples"], "2");
}

#[test]
fn a_child_that_is_left_behind_is_ended_and_counted() {
    let sandbox = Sandbox::with_student();
    let mut command = sandbox.command(&format!(
        "bench-table --sizes 8 --generations 1 --threads 1 --samples 1 {}",
        contestant("a", "leaves-child")
    ));
    Running::new(command.env("LIFE_LOCK", sandbox.path("lock"))).finish().exits(0);
    assert!(File::open(sandbox.path("lock")).unwrap().try_lock().is_ok());
    if cfg!(target_os = "linux") {
        assert!(
            row_of(&sandbox.csv("results/samples.csv"), "a")["cpu_seconds"].parse::<f64>().unwrap()
                > 0.3
        );
    }
}

#[test]
fn a_hang_costs_seconds_and_not_the_whole_timeout() {
    let sandbox = Sandbox::with_student();
    sandbox.run(&format!("{PLAN} {}", contestant("a", "hangs-on=2"))).exits(1).says("it hangs");
    assert_eq!(row_of(&sandbox.csv("results/table.csv"), "a")["status"], "timeout");
}

#[test]
fn a_race_has_a_ranking_and_a_report_to_hand_in() {
    let sandbox = Sandbox::with_student();
    sandbox.run(&format!("{PLAN} {}", contestant("mine", "none"))).exits(0);
    assert_eq!(
        sandbox.csv("results/ranking.csv").iter().filter(|row| row["timing"] == "process").count(),
        2
    );
    sandbox.run("report results --hand-in r.md --language pt --author Ana").exits(0).says("mine");
    assert!(
        sandbox.read("r.md").contains("(r-speedup.svg)")
            && sandbox.read("r-speedup.svg").contains("Aceleração")
    );
    sandbox.run("report results --hand-in r.doc").exits(2).says(".tex");
    sandbox
        .run("report results --hand-in r.csv --program other")
        .exits(2)
        .says("lifebench and mine");
    sandbox.run("report results --hand-in results/samples.csv").exits(1);
}

#[cfg(windows)]
#[test]
fn a_bare_name_finds_its_exe_and_switches_and_words_stay_as_they_are() {
    let sandbox = Sandbox::with_student();
    std::fs::create_dir(sandbox.path("none")).unwrap();
    sandbox
        .run(&format!(
            "{PLAN} --contestant 'a=student none {{generations}} {{threads}} {{input}} {{output}}'"
        ))
        .exits(0);
    sandbox.run("check 'student none 1 1 /threads:4'").exits(1).prints("cannot open /threads:4");
}
