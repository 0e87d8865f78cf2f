//! `run`, `generate` and the small commands.

use std::fs;

use crate::support::{Sandbox, csv_rows, fixture};

const BLINKER: &str = "3\n010\n010\n010\n";
const TURNED: &str = "3\n000\n111\n000\n";
/// A run that no test could wait for, so whatever ends it came first.
const ENDLESS: &str = "1000000000000000";

fn with_blinker() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", BLINKER);
    sandbox
}

/// What the message must hold, where `cases.csv` describes it in prose.
fn refusal_words(file: &str) -> &'static [&'static str] {
    match file {
        "empty.txt" => &["the file is empty"],
        "short-row.txt" => &["line 3", "3 cells, not 4"],
        "missing-row.txt" => &["3 rows, not 4"],
        "extra-row.txt" => &["5 rows, not 4"],
        "letter-o-for-zero.txt" => &["line 3, column 2", "the letter O"],
        "pairs-in-unknown-order.txt" => &["list of coordinates", "--pairs"],
        "grey.pgm" => &["more than two levels"],
        "mcell.mcl" => &["MCell", "not read"],
        "huge-header.txt" | "huge.rle" => &["limit"],
        "three-states.rle" => &["/2/3", "not Life-like"],
        "klein-bottle.rle" => &["topology", "not supported"],
        "too-wide.rle" => &["does not fit", "10"],
        "size-line-before-pairs.txt" => &["line 3", "6 by 6", "may count from 1"],
        "empty-first-field.csv" => &["line 1, column 1", "empty"],
        _ => panic!("{file} has no words"),
    }
}

#[test]
fn every_real_file_gives_its_board_or_its_refusal() {
    let cases = csv_rows(&fixture("inputs/cases.csv"));
    assert_eq!(cases.len(), 68);
    for case in cases {
        let (sandbox, file) = (Sandbox::new(), &case["file"]);
        fs::copy(fixture("inputs").join(file), sandbox.path(file)).unwrap();
        sandbox.write("out.txt", "old");
        let run = sandbox.run(&format!("run {file} {} -o out.txt", case["run_arguments"]));
        let written = sandbox.read("out.txt");
        if case["refusal_says"].is_empty() {
            run.exits(0);
            let rows: Vec<&str> = written.lines().skip(1).collect();
            assert_eq!(rows.join(" "), case["resulting_rows"], "{file}");
        } else {
            refusal_words(file).iter().fold(run.exits(1).says(file), |run, words| run.says(words));
            assert_eq!(written, "old");
        }
    }
}

#[test]
fn a_generated_board_runs_to_its_golden_result() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 1000 -o board.txt").exits(0);
    let run = sandbox.run("run board.txt -g 100 -t 3 -o board.txt --json").exits(0);
    let summary: serde_json::Value = serde_json::from_str(&run.says("computed in").stdout).unwrap();
    assert_eq!(summary["population"], 88838);
    assert_eq!(
        summary["sha256"],
        "fb018ee09e5cfbef235c0772d8505a5fa5a5eb2bf4370ca0512d28142226602a"
    );
    let numbers = ["rows", "columns", "generations", "threads"].map(|key| summary[key].as_u64());
    assert_eq!(numbers, [1000, 1000, 100, 3].map(Some));
    assert!(summary["seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(summary["kernel"].as_str(), sandbox.run("kernels").stdout.lines().next());
    let population = sandbox.read("board.txt")["1000\n".len()..].matches('1').count();
    assert_eq!(summary["population"], population);
}

#[test]
fn standard_streams_carry_only_the_board() {
    let run = Sandbox::new().run_with_input("run - 1 -t 9", BLINKER).exits(0).says("3 threads");
    assert_eq!(run.stdout, TURNED);
}

#[test]
fn each_format_reads_back_and_rle_keeps_the_boundary() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 13x70 --seed 5 -o in.txt").exits(0);
    for name in ["out.rle", "out.cells", "out.pbm", "OUT.PBM", "out.pgm", "out.npy", "out.dat"] {
        sandbox.run(&format!("run in.txt 0 -o {name}")).exits(0);
        assert_eq!(sandbox.run(&format!("run {name} 0")).stdout, sandbox.read("in.txt"), "{name}");
    }
    sandbox.run("run in.txt 0 --boundary torus --format rle -o torus").exits(0);
    let on_a_torus = sandbox.run("run in.txt 9 --boundary torus").stdout;
    assert_eq!(sandbox.run("run torus 9").stdout, on_a_torus);
    assert_ne!(sandbox.run("run in.txt 9").stdout, on_a_torus);
}

#[test]
fn a_gif_has_a_frame_for_each_generation() {
    let sandbox = with_blinker();
    sandbox.run("run in.txt 4 -o run.gif").exits(0);
    let decoder = gif::Decoder::new(fs::File::open(sandbox.path("run.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert_eq!(frames.len(), 5);
    assert!(frames[0] == frames[4] && frames[0] != frames[1]);
}

#[test]
fn a_long_gif_of_a_blinker_moves() {
    let sandbox = with_blinker();
    sandbox.run("run in.txt 300 -o run.gif").exits(0).says("every 7 generations");
    let decoder = gif::Decoder::new(fs::File::open(sandbox.path("run.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().take(2).map(|frame| frame.unwrap().buffer).collect();
    assert_ne!(frames[0], frames[1]);
}

#[test]
fn a_files_rule_is_used_unless_a_flag_overrides_it_and_rle_records_it() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "x = 3, y = 3, rule = B36/S23\n3o2$3o!");
    assert_eq!(sandbox.run("run in.rle --sync sleep -t 2").exits(0).stdout, "3\n010\n010\n010\n");
    assert_eq!(
        sandbox.run("run in.rle --rule 23/3").exits(0).says("overrides").stdout,
        "3\n010\n000\n010\n"
    );
    sandbox
        .run("run in.rle -o out.rle --json --sync spawn")
        .prints("\"rule\":\"B36/S23\"")
        .prints("\"sync\":\"spawn\"");
    assert!(sandbox.read("out.rle").contains("rule = B36/S23:P3,3"));
    sandbox.run_with_input("play in.rle", "1\n0\n").prints("Generation 1, population 3");
}

#[test]
fn an_extension_that_promises_something_else_gets_a_note() {
    let sandbox = with_blinker();
    sandbox.run("run in.txt -o out.jpg").exits(0).says("does not write .jpg");
    sandbox.run("run in.txt -o out.lif").exits(0);
    assert_eq!(
        [sandbox.read("out.jpg"), sandbox.read("out.lif")],
        [TURNED, "#Life 1.06\n0 1\n1 1\n2 1\n"]
    );
}

#[test]
fn a_bare_pattern_points_to_size() {
    Sandbox::new().run_with_input("run - 0", "bo$2bo$3o!").exits(0).says("--size");
}

#[test]
fn bad_usage_exits_with_2_and_names_the_limit() {
    let sandbox = with_blinker();
    for (arguments, words) in [
        ("run in.txt -t 0", "1 to 1024"),
        ("run in.txt -t 1025", "1 to 1024"),
        ("run in.txt 1 -g 2", "cannot be used with"),
        ("run in.txt --json", "-o FILE"),
        ("run in.txt --kernel fast", "portable"),
        ("generate --size 70000", "limit"),
        ("generate --size 0", "0"),
        ("generate --size 5 --density NaN", "from 0 to 1"),
        ("bench-table --samples 0", "at least 1"),
        ("bench-table --sizes 65536 --weak", "limit"),
        ("check ''", "empty"),
    ] {
        sandbox.run(arguments).exits(2).says(words);
    }
    assert_eq!(sandbox.files(".").len(), 1);
}

#[test]
fn a_bad_path_is_reported_before_the_run() {
    let sandbox = with_blinker();
    sandbox.run(&format!("run in.txt {ENDLESS} -o missing/out.txt")).exits(1).says("missing");
    sandbox.run(&format!("run in.txt {ENDLESS} -o .")).exits(1).says("cannot write");
    sandbox.run("run nowhere.txt").exits(1).says("nowhere.txt");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut running = Sandbox::new().start("generate --size 3000");
    drop(running.child().stdout.take());
    assert_eq!(running.finish().exits(0).stderr, "");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_old_file_and_no_draft() {
    let sandbox = with_blinker();
    sandbox.write("out.gif", "old");
    let before = sandbox.files(".");
    let running = sandbox.start(&format!("run in.txt {ENDLESS} -o out.gif"));
    crate::support::wait_until(|| sandbox.files(".").len() > before.len());
    running.press_ctrl_c().exits(130);
    assert_eq!(sandbox.files("."), before);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_input_whole_when_it_is_the_output() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 300 -o board.txt").exits(0);
    let before = sandbox.files(".");
    sandbox.shell("ulimit -f 8; exec \"$0\" run board.txt 1 -o board.txt").exits(1).says("board");
    assert_eq!(sandbox.files("."), before);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::new().run(&format!("completions {shell}")).exits(0).prints("bench-table");
    }
}
