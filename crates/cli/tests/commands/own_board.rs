//! Programs that make their own board, as real processes.

use std::{env::consts::EXE_SUFFIX, fs};

use crate::support::{CsvRow, Sandbox};

const SWEEP: &str = "bench-table --sizes 24,30 --generations 6 --threads 1,2 --samples 1";

fn profile(traits: &str, keys: &str) -> String {
    format!("run = './student {traits} {{generations}} {{threads}} {{rows}}'\n{keys}")
}

fn rows_of<'a>(table: &'a [CsvRow], program: &str) -> Vec<&'a CsvRow> {
    table.iter().filter(|row| row["contestant"] == program).collect()
}

#[test]
fn a_sweep_says_what_verified_each_time_and_ranks_no_unverified_one() {
    let sandbox = Sandbox::with_student();
    let counts = "verify = 'population'\nstart = 'printed'\n[output]\ncount = '(?<generation>\\d+): (?<count>\\d+)'";
    let kinds = [
        ("frames", "verify = 'frames'", "frames"),
        ("its-end", "start = 'printed'", "board"),
        ("counts", counts, "population"),
        ("nothing", "verify = 'none'", "no"),
    ];
    let mut sweep = SWEEP.to_owned();
    for (shows, keys, _) in kinds {
        sandbox.write(&format!("{shows}.toml"), profile(&format!("shows={shows}"), keys));
        sweep += &format!(" --profile {shows}.toml");
    }
    sandbox.run(&sweep).exits(0).prints("nothing (not verified)");

    let (table, ranking) = (sandbox.csv("results/table.csv"), sandbox.csv("results/ranking.csv"));
    for (shows, _, verified) in kinds {
        let rows = rows_of(&table, shows);
        assert_eq!(rows.len(), 4);
        for row in rows {
            assert_eq!([&row["status"], &row["verified"], &row["sha256"]], ["ok", verified, ""]);
        }
        assert_eq!(rows_of(&ranking, shows)[0]["rank"].is_empty(), verified == "no");
    }
    sandbox.run("report results --hand-in report.md --program nothing").exits(0);
    assert!(sandbox.read("report.md").contains("The times of nothing are not verified"));
    sandbox.run("report results --hand-in report.csv --program nothing").exits(0);
    assert!(sandbox.read("report.csv").contains("not verified"));
    sandbox.run("compare results results").exits(0).prints("nothing (not verified)");
    sandbox.run("check --profile nothing.toml").exits(1).prints("NOT VERIFIED");
}

#[test]
fn a_wrong_frame_or_last_board_gets_no_time() {
    let sandbox = Sandbox::with_student();
    sandbox.write("frames.toml", profile("shows=frames+born=23", "verify = 'frames'"));
    sandbox.write("end.toml", profile("shows=its-end+born=23", "start = 'printed'"));
    sandbox.run(&format!("{SWEEP} --profile frames.toml --profile end.toml")).exits(1);
    let table = sandbox.csv("results/table.csv");
    for row in [rows_of(&table, "frames")[0], rows_of(&table, "end")[0]] {
        assert_eq!([&row["status"], &row["median_s"], &row["verified"]], ["wrong", "", "no"]);
    }
}

#[test]
fn a_real_console_game_is_answered_and_checked() {
    let sandbox = Sandbox::with_student();
    sandbox.write(
        "game.toml",
        "run = './student shows=prompts - 1'\nstdin_each = \"1\\n\"\nstdin_last = \"0\\n\"\nverify = 'frames'\nsizes = ['20x40']\nthreads = [1]",
    );
    sandbox.run("check --profile game.toml --json").exits(0).prints("\"evidence\": \"frames\"");
    let wrong = sandbox.run("check --profile game.toml './student shows=prompts+born=36 - 1'");
    wrong.exits(1).prints("a dead cell is also born with 6");
}

#[test]
fn a_program_that_never_ends_is_checked_and_cannot_be_timed() {
    let sandbox = Sandbox::with_student();
    let run = "run = './student shows=for-ever+sleeps=50 - 1'";
    let keys = "verify = 'frames'\nendless = true\nsizes = ['20x40']\nthreads = [1]";
    sandbox.write("p.toml", format!("{run}\n{keys}"));
    sandbox.run("check --profile p.toml").exits(0).prints("PASS");
    sandbox.run("bench-table --profile p.toml").exits(1).says("does not end by itself");
}

#[test]
fn a_console_game_is_graded_on_the_tests_that_apply() {
    let sandbox = Sandbox::with_student();
    let keys = "verify = 'frames'\nsizes = ['20x40']\nthreads = [1]\nboundary = 'dead'";
    sandbox.write("course.toml", format!("stdin_each = \"1\\n\"\n{keys}"));
    for (name, traits) in [("right", "none"), ("wraps", "wraps")] {
        let program = format!("student{EXE_SUFFIX}");
        fs::create_dir_all(sandbox.path(&format!("class/{name}"))).unwrap();
        fs::copy(sandbox.path(&program), sandbox.path(&format!("class/{name}/{program}"))).unwrap();
        let run = format!("run = './student shows=prompts+{traits} - 1'");
        sandbox.write(&format!("class/{name}/lifebench.toml"), run);
    }
    sandbox.run("grade class --profile course.toml").exits(0);
    let book = sandbox.csv("grades/gradebook.csv");
    let marks = |row: &CsvRow| ["status", "score", "max_score", "bugs"].map(|key| row[key].clone());
    assert_eq!(marks(&book[0]), ["pass", "100", "100", ""]);
    // Without the threads and the large boards, the edges have 15 of 65 points.
    assert_eq!(marks(&book[1]), ["fail", "76.92", "100", "wrapped-edges"]);
    sandbox.run("check class/wraps --profile course.toml").exits(1).prints("Bug: wrapped edges");
}
