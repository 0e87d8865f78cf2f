//! A hand-in says each of its sentences only where that holds.

use lifebench_harness::made_up::{self, Cause};
use lifebench_programs::profile::Verification;

use super::{
    first_page::{assert_never_says, assert_says},
    own_program::{cut_short, sweep},
    study, text_in,
};
use crate::{Form, HandIn, Language, plan::EntrantId, store::Status, study::Study};

fn with_notes(study: &Study, name: &str, notes: &str) -> String {
    let report = HandIn {
        programs: vec![(study, EntrantId(0))],
        language: Language::english(),
        title: None,
        author: None,
        notes: notes.to_owned(),
    };
    text_in(report.files(name, Form::for_path(name.as_ref()).unwrap()), name)
}

fn page(study: &Study) -> String {
    with_notes(study, "r.md", "")
}

#[test]
fn single_runs_of_a_part_of_the_table() {
    let study = study(cut_short(1));
    let page = page(&study);
    for words in [
        "vertical bars",
        "Uncertainty",
        "95%",
        "The largest run",
        "failed",
        "no further gain",
        "lowest for",
    ] {
        assert_never_says(&page, words);
    }
    for words in [
        "one run of each cannot tell",
        "6 of 12 configurations were not run",
        "The largest finished run",
    ] {
        assert_says(&page, words);
    }
    assert_eq!(page.matches("(estimate)").count(), 6);
    let sheet = with_notes(&study, "r.csv", "");
    assert_says(&sheet, "Time (ms),Why there is no time,\"Estimate, not measured (ms)\"\n");
    assert_says(&sheet, "\n800x800,2000,Sequential,,not run,1300\n");
}

#[test]
fn a_whole_table_has_its_intervals_its_limits_and_its_commands() {
    let (mut record, samples) = sweep(Some(Cause::LockPerCell), "400,800", 6);
    record.plan.contestants[0].profile.build = Some("gcc -O2 life.c".to_owned());
    record.plan.contestants[0].version = Some("gcc 14".to_owned());
    let study = study((record, samples));
    let page = page(&study);
    for words in [
        "The vertical bars are 95% confidence intervals.",
        "goes to contention",
        "(r-losses.svg)",
        "Compiler or runtime: gcc 14.",
        "\ngcc -O2 life.c\n",
        "\n./life {input} {generations} {threads}\n",
    ] {
        assert_says(&page, words);
    }
    for words in ["cannot tell how much", "estimate", "not run"] {
        assert_never_says(&page, words);
    }
    assert_says(&with_notes(&study, "r.csv", ""), "Threads,Time (ms)\n");
}

#[test]
fn a_failed_row_has_its_cause_and_with_no_time_nothing_is_concluded() {
    let (record, mut samples) = sweep(None, "400", 6);
    for sample in samples.iter_mut().filter(|sample| sample.configuration.threads > 1) {
        sample.outcome = made_up::failure(Status::Wrong, "3 cells differ");
    }
    let some = study((record.clone(), samples.clone()));
    assert_says(&page(&some), "4 of 6 configurations failed");
    assert_says(&page(&some), "there is no time: 3 cells differ");
    assert_never_says(&page(&some), "peedup");
    assert_says(&with_notes(&some, "r.csv", ""), "\n400x400,500,2,,wrong result,\n");

    samples.retain(|sample| sample.outcome.is_err());
    let none = page(&study((record, samples)));
    assert_says(&none, "No time was measured.");
    for words in ["compared", "median", "uncertainty", "The largest"] {
        assert_never_says(&none, words);
    }
}

#[test]
fn unverified_times_are_called_that_in_every_form() {
    let (mut record, samples) = sweep(None, "400", 6);
    record.plan.contestants[0].profile.verify = Verification::None;
    let study = study((record, samples));
    for name in ["r.md", "r.html", "r.tex", "r.csv"] {
        let text = with_notes(&study, name, "");
        assert_says(&text, "not verified");
        assert_never_says(&text, "reference program");
    }
}

#[test]
fn the_loops_times_replace_those_of_the_process_throughout() {
    let (record, mut samples) = sweep(Some(Cause::SleepAtTheStart), "400,800", 6);
    samples[0].outcome.as_mut().unwrap().loop_seconds = None;
    let study = study((record, samples)).by_loop_times();
    let page = page(&study);
    assert_says(&page, "the time that the program itself printed");
    assert_says(&page, " no time of its own |");
    assert_never_says(&page, "not run");
    assert_never_says(&page, "whole process");
    let last = study.row(EntrantId(0), study.plan().bases().last().unwrap(), 2).unwrap();
    assert!((last.time.unwrap().value - 0.64).abs() < 0.03 && last.speedup.unwrap().value > 1.9);
}

#[test]
fn notes_stay_text_in_every_form() {
    let study = study(sweep(None, "400", 1));
    let notes = "=1+1 <b>50% \\bye\nof *it*\n \n\na) second\n\n# third";
    for (name, words) in [
        ("r.html", "<p>=1+1 &lt;b&gt;50% \\bye of *it*</p>\n<p>a) second</p>"),
        ("r.md", "\n\\=1+1 &lt;b&gt;50% \\\\bye of \\*it\\*\n\na\\) second\n\n\\# third\n"),
        ("r.tex", "50\\% \\textbackslash{}bye of *it*\n\na) second\n\n\\# third\n"),
        ("r.csv", "\n'=1+1 <b>50% \\bye of *it*,,,\na) second,,,\n"),
    ] {
        assert_says(&with_notes(&study, name, notes), words);
    }
}
