//! `bench-table`, `report` and `compare`, on small real sweeps.

use std::fs;

use crate::support::{Running, Sandbox, fixture, wait_until};

const PLAN: &str = "bench-table --sizes 40,64x30 --generations 5,20 --threads 1,2 --samples 6";
const ENDLESS: &str = "bench-table --sizes 300 --generations 50 --threads 1 --samples 100000000";

fn swept() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(PLAN).exits(0).prints("Sequential");
    sandbox
}

fn start_endless(sandbox: &Sandbox) -> Running {
    let running = sandbox.start(ENDLESS);
    let samples = || fs::read_to_string(sandbox.path("results/samples.csv")).unwrap_or_default();
    wait_until(|| samples().matches(",300,300,").count() > 3);
    running
}

#[test]
fn the_table_has_the_promised_columns_and_verified_boards() {
    let sandbox = swept();
    let columns = "contestant,kernel,boundary,rows,columns,generations,threads,samples,median_s,\
                   ci_low_s,ci_high_s,speedup,speedup_low,speedup_high,efficiency,cells_per_s,\
                   oversubscribed,status,population,sha256";
    assert!(sandbox.read("results/table.csv").starts_with(columns));
    assert_eq!(sandbox.csv("results/samples.csv").len(), 48);
    let table = sandbox.csv("results/table.csv");
    assert_eq!(table.len(), 8);
    for row in table {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        assert!((number("ci_low_s")..=number("ci_high_s")).contains(&number("median_s")));
        assert!((number("speedup_low")..=number("speedup_high")).contains(&number("speedup")));
        sandbox.run(&format!("generate --size {}x{} -o b", row["rows"], row["columns"])).exits(0);
        sandbox.run(&format!("run b {} -o b --json", row["generations"])).prints(&row["sha256"]);
    }
}

#[test]
fn report_rebuilds_every_file_byte_for_byte() {
    let sandbox = swept();
    let before = sandbox.files("results");
    assert!(before.contains_key("speedup.svg"));
    for name in before.keys().filter(|name| !["samples.csv", "run.json"].contains(&name.as_str())) {
        fs::remove_file(sandbox.path("results").join(name)).unwrap();
    }
    sandbox.run("report results").exits(0);
    let after = sandbox.files("results");
    let names = before.keys().chain(after.keys());
    let changed: Vec<_> = names.filter(|&name| before.get(name) != after.get(name)).collect();
    assert!(changed.is_empty(), "{changed:?}");
    sandbox.run("report results --latex").exits(0).prints("\\begin{tabular}");
    sandbox.run("report nowhere").exits(1).says("run.json");
    assert!(!sandbox.path("nowhere").exists());
}

#[test]
fn a_report_removes_the_charts_that_only_the_old_one_had() {
    let sandbox = swept();
    // An earlier release gave each program its own charts.
    sandbox.write("results/time-java.svg", sandbox.read("results/time.svg"));
    sandbox.write("results/table.md", sandbox.read("results/table.md") + "![x](time-java.svg)\n");
    assert!(sandbox.path("results/synchronisation.svg").exists());
    sandbox.run("bench-table --sizes 40 --generations 5 --threads 1 --samples 2").exits(0);
    for name in ["time-java.svg", "synchronisation.svg", "speedup.svg"] {
        assert!(!sandbox.path("results").join(name).exists(), "{name}");
    }
}

#[test]
fn other_plans_give_reports() {
    let sandbox = Sandbox::new();
    sandbox.write("glider.rle", "x = 3, y = 3, rule = B3/S23:T9,8\nbo$2bo$3o!");
    for (flags, words, last_row) in [
        ("--sizes 20 --threads 1,3 --weak", "weak scaling", ",dead,60,20,4,3,"),
        ("--sizes 20 --threads 2,64", "no speedup", ",dead,20,20,4,64,"),
        ("--input glider.rle --threads 1 --kernels bytes", "glider.rle", ",bytes,torus,8,9,4,1,"),
        (
            "--sizes 20 --threads 2 --syncs spin,spawn --rule B36/S23",
            "lifebench spawn",
            ",B36/S23,spawn",
        ),
    ] {
        sandbox.run(&format!("bench-table --generations 4 --samples 2 {flags}")).exits(0);
        assert!(sandbox.read("results/table.md").contains(words), "{flags}");
        assert!(sandbox.read("results/table.csv").contains(last_row), "{flags}");
    }
}

#[test]
fn resume_drops_a_torn_line_and_finishes_the_plan() {
    let sandbox = swept();
    let samples = sandbox.read("results/samples.csv");
    let whole: String = samples.split_inclusive('\n').take(20).collect();
    sandbox.write("results/samples.csv", &samples[..whole.len() + 30]);
    sandbox.run("bench-table --resume").exits(0).says("line 21 is torn");
    assert!(sandbox.read("results/samples.csv").starts_with(&whole));
    assert!(sandbox.csv("results/table.csv").iter().all(|row| row["samples"] == "6"));
}

#[test]
fn resume_refuses_another_plan_build_or_machine() {
    let sandbox = swept();
    let (record, samples) = (sandbox.read("results/run.json"), sandbox.read("results/samples.csv"));
    sandbox.run(&format!("{PLAN} --seed 2 --resume")).exits(1).says("the plan differs in seed");
    for (key, words) in [("cpu", "another machine"), ("executable_sha256", "another build")] {
        let field = format!("\"{key}\": \"");
        sandbox.write("results/run.json", record.replace(&field, &format!("{field}x")));
        sandbox.run(&format!("{PLAN} --resume")).exits(1).says(words);
    }
    assert_eq!(sandbox.read("results/samples.csv"), samples);
}

#[test]
fn a_running_sweep_holds_its_folder_and_a_kill_loses_nothing() {
    let sandbox = swept();
    let before = sandbox.files("results");
    let running = start_endless(&sandbox);
    sandbox.run(PLAN).exits(1).says("another sweep");
    drop(running);
    assert_eq!(sandbox.files("results")["table.md"], before["table.md"]);
    assert_eq!(sandbox.files("results/previous")["samples.csv"], before["samples.csv"]);

    let samples = sandbox.read("results/samples.csv");
    sandbox.run("bench-table --resume --budget 1").exits(0);
    let whole_lines = &samples[..samples.rfind('\n').unwrap()];
    assert!(sandbox.read("results/samples.csv").starts_with(whole_lines));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_samples_and_the_report_says_so() {
    let sandbox = Sandbox::new();
    start_endless(&sandbox).press_ctrl_c().exits(130).says("--resume");
    sandbox.run("report results").exits(0).says("unfinished");
    assert!(sandbox.read("results/table.md").contains("unfinished"));
}

#[test]
fn each_command_that_a_note_gives_finishes_the_sweep() {
    let sandbox = Sandbox::new();
    sandbox.write("glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
    let sweep = "bench-table --input glider.rle --sizes 20 --generations 4 --threads 1 --samples 6";
    sandbox.run(&format!("{sweep} --out 'my run'")).exits(0);
    let samples = sandbox.read("my run/samples.csv");
    let mut record: serde_json::Value =
        serde_json::from_str(&sandbox.read("my run/run.json")).unwrap();
    record["ending"] = serde_json::Value::Null;
    for asked in [
        "report 'my run'",
        "bench-table --resume --out 'my run'",
        "bench-table --resume --out 'my run' --seed 9",
    ] {
        sandbox.write("my run/run.json", serde_json::to_string_pretty(&record).unwrap());
        sandbox
            .write("my run/samples.csv", samples.split_inclusive('\n').take(3).collect::<String>());
        let note = sandbox.run(asked).stderr;
        let hint = note.split('`').nth(1).and_then(|hint| hint.strip_prefix("lifebench "));
        sandbox.run(hint.expect(&note)).exits(0).says("resuming after 2");
        assert_eq!(sandbox.csv("my run/table.csv")[0]["samples"], "6");
    }
    assert!(!sandbox.path("results").exists());
}

#[cfg(unix)]
#[test]
fn a_longer_timeout_retries_what_timed_out_and_what_that_skipped() {
    let sandbox = Sandbox::with_student();
    let wait = format!("test -e {} || sleep 999", sandbox.path("go").display());
    let contestant = format!("a=sh -c '{wait}; {}'", crate::support::student("none"));
    let plan = "bench-table --sizes 12 --generations 1,2 --threads 1 --samples 2 --timeout 2";
    let statuses = || -> Vec<String> {
        sandbox.csv("results/table.csv")[2..].iter().map(|row| row["status"].clone()).collect()
    };
    sandbox.run(&format!("{plan} --contestant \"{contestant}\"")).exits(1);
    sandbox.write("go", "");
    for flags in ["", "--timeout 2"] {
        sandbox.run(&format!("bench-table --resume {flags}")).exits(1);
        assert_eq!(statuses(), ["timeout", "skipped"]);
    }
    sandbox
        .run("bench-table --resume --timeout 100")
        .exits(0)
        .prints("2 --timeout 100 --contestant");
    assert_eq!(statuses(), ["ok", "ok"]);
}

#[cfg(unix)]
#[test]
fn a_sweep_that_fills_the_disk_can_be_resumed() {
    let sandbox = Sandbox::new();
    let plan = "bench-table --sizes 20 --generations 5 --threads 1 --samples 400";
    sandbox.shell(&format!("ulimit -f 8; exec \"$0\" {plan}")).exits(1).says("samples.csv");
    sandbox.run(&format!("{plan} --resume")).exits(0).says("resuming after");
    assert_eq!(sandbox.csv("results/table.csv")[0]["samples"], "400");
}

#[test]
fn an_unwritable_folder_is_reported_before_measuring() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    sandbox.run(&format!("{ENDLESS} --out file/results")).exits(1).says("cannot write");
    fs::create_dir_all(sandbox.path("results/table.md")).unwrap();
    sandbox.run(ENDLESS).exits(1).says("table.md");
}

/// A sandbox with copies of a folder that was stored in format version 1.
fn with_stored(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        fs::create_dir(sandbox.path(name)).unwrap();
        for file in ["run.json", "samples.csv"] {
            fs::copy(fixture("stored/v1").join(file), sandbox.path(name).join(file)).unwrap();
        }
    }
    sandbox
}

#[test]
fn a_version_1_folder_opens_whole_and_a_later_version_is_refused() {
    let sandbox = with_stored(&["stored"]);
    sandbox.run("report stored").exits(0);
    let (table, then) = (
        sandbox.csv("stored/table.csv"),
        crate::support::csv_rows(&fixture("stored/v1/table.csv")),
    );
    assert_eq!(table.len(), then.len());
    for (row, then) in table.iter().zip(&then) {
        assert!(then.iter().all(|(column, value)| row[column] == *value), "{row:?}");
    }
    assert_eq!([&table[0]["rule"], &table[0]["sync"]], ["B3/S23", "ghost"]);
    let record = sandbox.read("stored/run.json");
    sandbox.write("stored/run.json", record.replace("_version\": 1", "_version\": 999"));
    sandbox.run("report stored").exits(1).says("999");
}

#[test]
fn compare_fails_on_a_regression_only_when_asked() {
    let sandbox = with_stored(&["old", "new"]);
    sandbox.run("compare old new --fail-on-regression --strict").exits(0).prints("0 slower");
    let samples = sandbox.read("old/samples.csv");
    let is_early =
        |line: &&str| ["round", "0", "1", "2"].contains(&line.split(',').nth(7).unwrap());
    sandbox.write(
        "new/samples.csv",
        samples.lines().filter(is_early).collect::<Vec<_>>().join("\n") + "\n",
    );
    sandbox.run("compare old new --fail-on-regression").exits(0).says("too little could be judged");
    sandbox.run("compare old new --fail-on-regression --strict").exits(1);

    let header = sandbox.read("old/samples.csv").lines().next().unwrap().to_owned();
    let mut slower = csv::Writer::from_path(sandbox.path("new/samples.csv")).unwrap();
    slower.write_record(header.split(',')).unwrap();
    for mut row in sandbox.csv("old/samples.csv") {
        if let Ok(seconds) = row["seconds"].parse::<f64>() {
            row.insert("seconds".to_owned(), (10.0 * seconds).to_string());
        }
        slower.write_record(header.split(',').map(|column| &row[column])).unwrap();
    }
    drop(slower);
    sandbox.run("compare old new --fail-on-regression").exits(1).says("regressed");
    sandbox.run("compare new old --fail-on-regression").exits(0);
    let json = sandbox.run("compare old new --json").exits(0).stdout;
    let first = &serde_json::from_str::<serde_json::Value>(&json).unwrap()[0];
    assert_eq!((&first["verdict"], &first["threads"]), (&"slower".into(), &1.into()));
    let [low, ratio, high] =
        ["ratio_low", "ratio", "ratio_high"].map(|key| first[key].as_f64().unwrap());
    assert!(1.0 < low && low < ratio && ratio < high && (ratio - 10.0).abs() < 1e-6, "{first}");
}
