//! `detect` and profiles, on the files and flags that need a real process. The tests of `judge` have
//! the other layouts of a board.

use crate::support::Sandbox;

const FILES: &str = "{generations} {threads} {input} {output}";
const PRINTS: &str = "{generations} {threads} {input}";

/// The profile, after `check` has passed the program with it.
#[track_caller]
fn assert_driven(traits: &str, arguments: &str, lines: &[&str]) -> Sandbox {
    let sandbox = detected(traits, arguments, "", lines);
    sandbox.run("check --profile mine.toml --sizes 24 --threads 2").exits(0);
    sandbox
}

#[track_caller]
fn detected(traits: &str, arguments: &str, flags: &str, lines: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with_student();
    sandbox.run(&format!("detect './student {traits} {arguments}' {flags} -o mine.toml")).exits(0);
    let profile = sandbox.read("mine.toml");
    for line in lines {
        assert!(
            profile.lines().any(|own| own.starts_with(line)),
            "{traits}: no {line} in\n{profile}"
        );
    }
    sandbox
}

#[test]
fn each_way_to_take_a_board_is_found() {
    assert_driven("none", FILES, &["shapes = \"any\"", "boundary = \"dead\""]);
    assert_driven(
        "header=ng+reads=x_+chatty",
        "- {threads}",
        &["header = \"{rows} {generations}\"", "dead = \" \"", "shapes = \"square\""],
    );
    assert_driven(
        "header=n/g+fixed-name+named-by-count",
        "- {threads}",
        &["file = \"in.data\"", "file = \"output{generations}.txt\""],
    );
}

#[test]
fn each_way_to_give_a_board_is_found() {
    assert_driven("needs-file", FILES, &[]);
    assert_driven("named-by-input+echoes", PRINTS, &["file = \"{input}.out\""]);
    assert_driven(
        "cuts-name",
        PRINTS,
        &["file = \"board.txt\"", "file = \"boar.{generations}.csv\""],
    );
}

#[test]
fn demands_go_into_the_profile() {
    assert_driven("must-divide", FILES, &["threads_divide_rows = true"])
        .run("check --profile mine.toml --threads 3")
        .exits(0);
    let fixed = detected(
        "size=40x40+two-or-five+wraps",
        FILES,
        "--sizes 40 --threads 2,5",
        &["sizes = [\"40x40\"]", "threads = [2, 5]", "boundary = \"torus\""],
    );
    fixed.run("check --profile mine.toml").exits(0);
    fixed
        .run(&format!("detect './student wraps {FILES}'"))
        .exits(0)
        .says("torus")
        .prints("boundary = \"torus\"");
}

#[test]
fn when_nothing_fits_it_shows_what_it_sent_and_what_came_back() {
    let sandbox = Sandbox::with_student();
    sandbox
        .run("detect './student crashes 1 1 {input}' -o mine.toml")
        .exits(1)
        .says("This input was sent")
        .says("out> of bounds");
    sandbox.run("detect ./absent").exits(1).says("cannot start").says("does not start");
    assert_eq!(sandbox.files(".").len(), 1);
}

#[test]
fn a_sweep_takes_profiles_with_their_own_boundaries_and_resumes_from_its_record() {
    let sandbox = detected(
        "header=ng+reads=x_+wraps+tempo+must-divide",
        "- {threads}",
        "",
        &["pattern = 'Tempo:", "unit = \"ms\""],
    );
    sandbox.run("bench-table --sizes 30 --generations 9 --threads 1,2,4 --samples 2 --profile mine.toml").exits(0).prints("mine (torus)").prints("not taken");
    let table = sandbox.csv("results/table.csv");
    let number = |column: &str| table[4][column].parse::<f64>().unwrap();
    assert_eq!((table.len(), &*table[0]["boundary"], &*table[4]["boundary"]), (5, "dead", "torus"));
    assert!(
        table[0]["sha256"] != table[4]["sha256"] && number("loop_median_s") < number("median_s")
    );

    let page = sandbox.read("results/table.md");
    sandbox
        .run(&format!(
            "{} --out again",
            page.lines()
                .find_map(|line| line.strip_prefix("lifebench bench-table"))
                .map(|flags| format!("bench-table{flags}"))
                .unwrap()
        ))
        .exits(0);
    std::fs::remove_file(sandbox.path("mine.toml")).unwrap();
    sandbox.write(
        "results/samples.csv",
        sandbox.read("results/samples.csv").split_inclusive('\n').take(4).collect::<String>(),
    );
    sandbox.run("bench-table --resume").exits(0);
    assert_eq!(sandbox.csv("results/samples.csv").len(), 10);
}

#[test]
fn a_build_runs_in_a_copy_and_a_bad_profile_names_its_line() {
    let sandbox = Sandbox::with_student();
    let build = if cfg!(windows) { "copy student.exe built.exe" } else { "cp student built" };
    sandbox.write(
        "p.toml",
        format!("build = '{build}'\nrun = './built none {FILES}'\nsizes = [96]\nthreads = [2]"),
    );
    sandbox.run("check --profile p.toml").exits(0);
    // The long timeout gives a busy machine time to name the bug.
    sandbox
        .run(&format!(
            "check --profile p.toml './built wraps {FILES}' --json --save saved --timeout 600"
        ))
        .exits(1)
        .prints("wrapped-edges");
    assert_eq!(sandbox.files(".").len(), 3);
    sandbox.write("p.toml", "build = 'echo no compiler && exit 3'\nrun = './built'");
    sandbox.run("check --profile p.toml").exits(1).prints("ERROR").prints("no compiler");
    sandbox.write("p.toml", "run = './a'\nthread = [1]");
    sandbox.run("check --profile p.toml").exits(1).says("p.toml: line 2: unknown key `thread`");
}

#[test]
fn a_count_that_is_built_in_and_a_file_one_folder_up_hold_for_a_check_and_a_sweep() {
    let sandbox = detected("none", "10 {threads} {input} {output}", "", &["generations = 10"]);
    let profile = sandbox.read("mine.toml").replace("[input]", "[input]\nfile = '../in/board.txt'");
    sandbox.write("mine.toml", profile);
    sandbox
        .run("check --profile mine.toml --sizes 24 --threads 2")
        .exits(0)
        .prints("only runs of 10");
    sandbox.run("bench-table --profile mine.toml --sizes 30 --threads 1 --samples 1").exits(0);
    let table = sandbox.csv("results/table.csv");
    assert!(table.len() == 2 && table.iter().all(|row| row["generations"] == "10"));
}
