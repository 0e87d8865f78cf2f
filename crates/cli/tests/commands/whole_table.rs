//! A student's own table: alone, in parts, from several folders, and as a hand-in.

use crate::support::{Sandbox, student};

fn sweep(sandbox: &Sandbox, flags: &str) {
    let contestant = format!("--contestant 'mine={}'", student("none"));
    sandbox.run(&format!("bench-table --alone --threads 1,2 {contestant} {flags}")).exits(0);
}

fn column(sandbox: &Sandbox, sheet: &str, name: &str) -> Vec<String> {
    sandbox.csv(sheet).iter().map(|row| row[name].clone()).collect()
}

#[test]
fn alone_times_only_the_given_programs() {
    let sandbox = Sandbox::with_student();
    sandbox.run("bench-table --alone").exits(2).says("--profile");
    sweep(&sandbox, "--sizes 20 --generations 3 --samples 2");
    assert_eq!(column(&sandbox, "results/table.csv", "contestant"), ["mine", "mine"]);
    assert!(
        column(&sandbox, "results/table.csv", "limited_by")
            .iter()
            .map(String::is_empty)
            .eq([true, false])
    );
    sandbox.run("bench-table --resume").exits(0);
    let before = sandbox.read("results/table.md");
    sandbox.run("report results").exits(0).prints("mine evolved");
    assert_eq!(sandbox.read("results/table.md"), before);
    sandbox
        .run("report results --hand-in r.md --program lifebench")
        .exits(2)
        .says("the sweep has mine");

    let other = format!("--contestant 'other={}'", student("none"));
    sweep(&sandbox, &format!("--sizes 20 --generations 3 --samples 2 {other}"));
    assert_eq!(column(&sandbox, "results/ranking.csv", "timing")[..2], ["process"; 2]);
    assert!(sandbox.read("results/table.md").contains("Time ÷ mine"));
}

#[test]
fn the_command_on_the_page_measures_what_was_only_estimated() {
    let sandbox = Sandbox::with_student();
    for (limit, out) in [("--budget 900", "my-run"), ("--quick", "quick-run")] {
        sweep(&sandbox, &format!("--sizes 20 --generations 3,30 --samples 1 {limit} --out {out}"));
        // As if the time had run out before the longer runs.
        let samples = sandbox.read(&format!("{out}/samples.csv"));
        let shorter = samples.split_inclusive('\n').filter(|line| !line.contains(",20,20,30,"));
        sandbox.write(&format!("{out}/samples.csv"), shorter.collect::<String>());
        let page = sandbox.run(&format!("report {out}")).exits(0).prints("(estimate)").stdout;
        let sheet = format!("{out}/table.csv");
        assert!(
            column(&sandbox, &sheet, "estimated_s")
                .iter()
                .map(String::is_empty)
                .eq([true, true, false, false])
        );

        let command = page.lines().find(|line| line.contains("--resume")).unwrap();
        assert!(!command.contains(limit), "{command}");
        sandbox.run(command.strip_prefix("lifebench ").unwrap()).exits(0);
        assert!(!sandbox.read(&format!("{out}/table.md")).contains("--budget"));
        assert_eq!(column(&sandbox, &sheet, "status"), ["ok"; 4]);
        assert_eq!(column(&sandbox, &sheet, "estimated_s"), [""; 4]);
    }
}

#[test]
fn several_folders_make_one_report_and_stay_unchanged() {
    let sandbox = Sandbox::with_student();
    sweep(&sandbox, "--sizes 20 --generations 3 --samples 2 --out a");
    sweep(&sandbox, "--sizes 30 --generations 3 --samples 2 --out b");
    let before = ["a", "b"].map(|folder| sandbox.files(folder));
    sandbox.run("report a b").exits(2).says("--out");
    sandbox.run("report a ./a --out c").exits(2).says("twice");
    sandbox.run("report a b --out b").exits(1).says("holds a sweep");
    sandbox.run("report a nowhere --out c").exits(1).says("run.json");
    assert!(!sandbox.path("c").exists());

    sandbox.run("report a b --out c --hand-in r.csv").exits(0).prints("joins the folders a and b");
    sandbox.run("report c").exits(1).says("name the folders that were measured");
    assert_eq!(column(&sandbox, "c/table.csv", "source"), ["a", "a", "b", "b"]);
    assert_eq!(column(&sandbox, "r.csv", "Matrix size"), ["20x20", "20x20", "30x30", "30x30"]);
    assert_eq!(["a", "b"].map(|folder| sandbox.files(folder)), before);

    sandbox
        .write("b/run.json", sandbox.read("b/run.json").replace("\"cpu\": \"", "\"cpu\": \"lab "));
    sandbox.run("report a b --out c --hand-in r.csv").exits(0).prints("side by side");
    assert_eq!(column(&sandbox, "r.csv", "Folder"), ["a", "a", "b", "b"]);
    assert!(sandbox.path("c/speedup-2.svg").exists() && !sandbox.path("c/speedup.svg").exists());
}

#[test]
fn notes_are_read_as_editors_save_them_and_a_missing_loop_time_is_named() {
    let sandbox = Sandbox::with_student();
    sweep(&sandbox, "--sizes 20 --generations 3 --samples 1");
    let text = "Conclusão\r\nfinal.\r\n\r\nFim";
    let utf_16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for bytes in [text.as_bytes(), &utf_16, &latin_1] {
        sandbox.write("notes.txt", bytes);
        sandbox.run("report results --hand-in r.html --notes notes.txt").exits(0);
        assert!(sandbox.read("r.html").contains("<p>Conclusão final.</p>\n<p>Fim</p>"));
    }
    sandbox.write("notes.txt", b"\x1B[32mUm\x1B[0m caf\xE9");
    sandbox.run("report results --hand-in r.html --notes notes.txt").exits(0);
    assert!(sandbox.read("r.html").contains("<p>Um café</p>"));
    sandbox.write("notes.txt", "\n");
    sandbox.run("report results --hand-in r.html --notes notes.txt").exits(1).says("is empty");
    sandbox.write("notes.docx", b"PK\x03\x04\x14\0\0\0");
    sandbox.run("report results --hand-in r.html --notes notes.docx").exits(1).says("plain text");

    // With no pattern for it, this program's own line is not read.
    let silent = format!("--contestant 'mine={}'", student("tempo"));
    sandbox
        .run(&format!("bench-table --alone --sizes 20 --generations 3 --samples 1 {silent}"))
        .exits(0);
    sandbox
        .run("report results --hand-in r.html --timing loop")
        .exits(1)
        .says("no time of its own");
}
