//! The report on a student's own program: its estimates, its limits, several folders, and Portuguese.

use lifebench_harness::{
    joining,
    made_up::{self, Cause},
};

use super::{
    file,
    first_page::{assert_never_says, assert_says},
    study, text_in,
};
use crate::{
    Language, REPORT_FILE,
    file_names::{DETAILS_FILE, TABLE_FILE},
    files, is_marked,
    plan::Plan,
    store::{Ending, Record, Sample, Status},
    study::Study,
};

pub(super) type Sweep = (Record, Vec<Sample>);

pub(super) fn sweep(cause: Option<Cause>, sizes: &str, samples: u32) -> Sweep {
    let plan = Plan { samples: Some(samples), ..made_up::plan(sizes, &[500, 2000], &[1, 2, 4]) };
    made_up::program_with(cause, plan, 2, 1)
}

/// Without the runs on the larger board.
pub(super) fn cut_short(samples: u32) -> Sweep {
    let (mut record, mut samples) = sweep(None, "400,800", samples);
    samples.retain(|sample| sample.configuration.base.size.rows() == 400);
    record.ending = Some(Ending::OutOfTime);
    record.command_for_the_rest = Some("lifebench bench-table --resume --out mine".to_owned());
    (record, samples)
}

fn column(study: &Study, name: &str) -> Vec<String> {
    let sheet = file(study, TABLE_FILE);
    let mut reader = csv::Reader::from_reader(sheet.as_bytes());
    let place = reader.headers().unwrap().iter().position(|found| found == name).unwrap();
    reader.records().map(|line| line.unwrap()[place].to_owned()).collect()
}

#[test]
fn the_first_page_of_a_program_with_uneven_bands() {
    insta::assert_snapshot!(file(
        &study(sweep(Some(Cause::OneLargeBand), "400,800", 6)),
        REPORT_FILE
    ));
}

#[test]
fn limited_by_is_for_an_outside_programs_parallel_rows() {
    let scaling = study(sweep(None, "400,800", 6));
    assert_eq!(column(&scaling, "limited_by")[9..], ["", "nothing", "too-few-cores"]);
    let engine = study(made_up::sweep(made_up::plan("400", &[100], &[1, 2]), 2, 1));
    assert_eq!(column(&engine, "limited_by"), ["", ""]);
    let no_sequential =
        study(made_up::program_with(None, made_up::plan("400", &[100], &[2]), 2, 1));
    assert_eq!(column(&no_sequential, "limited_by"), ["unclear"]);
}

#[test]
fn a_program_that_uses_one_core_hears_that_first() {
    let page = file(&study(sweep(Some(Cause::IgnoresThreads), "400,800", 6)), REPORT_FILE);
    let first_finding = page.lines().find(|line| line.starts_with("- ")).unwrap();
    assert_says(
        first_finding,
        "only about one core busy (1.0 on average), even when it is given 4",
    );
}

#[test]
fn a_row_that_was_not_run_has_an_estimate_that_is_marked_and_enters_nothing() {
    let (partial, whole) = (study(cut_short(6)), study(sweep(None, "400,800", 6)));
    for (row, truth) in partial.rows.iter().zip(&whole.rows) {
        assert_eq!(row.estimated_seconds.is_some(), row.status() == Status::Skipped);
        let Some(seconds) = row.estimated_seconds else { continue };
        assert!((seconds / truth.time.unwrap().value - 1.0).abs() < 0.1, "{seconds}");
    }
    for name in ["median_s", "speedup", "efficiency", "cells_per_s", "limited_by"] {
        assert!(column(&partial, name)[6..].iter().all(String::is_empty), "{name}");
    }
    assert!(
        column(&partial, "estimated_s")
            .iter()
            .map(String::is_empty)
            .eq([[true; 6], [false; 6]].concat())
    );
    for page in [REPORT_FILE, DETAILS_FILE].map(|name| file(&partial, name)) {
        assert_eq!(page.matches("(estimate)").count(), 6, "{page}");
    }
    let page = file(&partial, REPORT_FILE);
    assert_says(&page, "The largest finished run, 400 × 400");
    assert_says(&page, "```sh\nlifebench bench-table --resume --out mine\n```");
    assert_never_says(&file(&whole, REPORT_FILE), "--resume");
}

#[test]
fn the_setup_of_a_program_alone_has_its_own_game() {
    let (mut record, samples) = sweep(None, "400", 1);
    let profile = &mut record.plan.contestants[0].profile;
    profile.rule = Some("B36/S23".parse().unwrap());
    profile.verify = lifebench_programs::profile::Verification::Frames;
    let details = file(&study((record, samples)), DETAILS_FILE);
    for words in ["| B36/S23 ", "made by the program itself"] {
        assert_says(&details, words);
    }
    for words in ["density", "dead cells outside"] {
        assert_never_says(&details, words);
    }
}

fn joined(a: Sweep, b: Sweep) -> Vec<Study> {
    joining::join(vec![("home".to_owned(), study(a)), ("<lab>".to_owned(), study(b))]).unwrap()
}

fn on_two_machines() -> Vec<Study> {
    let mut lab = made_up::program_with(None, made_up::plan("400", &[500], &[1, 2, 4]), 8, 2);
    lab.0.machine.cpu = "Another CPU".to_owned();
    joined(sweep(Some(Cause::LockPerCell), "400", 6), lab)
}

#[test]
fn two_machines_stand_side_by_side() {
    let all = files(&on_two_machines(), Language::english());
    let mut names: Vec<&String> = all.iter().map(|(name, _)| name).collect();
    names.sort();
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "{names:?}");
    insta::assert_snapshot!(text_in(all, REPORT_FILE));
}

#[test]
fn a_configuration_in_two_folders_is_told_of_with_both_its_times() {
    let studies = joined(sweep(None, "400,800", 6), sweep(None, "800", 7));
    let page = file(&studies[0], REPORT_FILE);
    assert_says(&page, "6 configurations are in more than one folder");
    let details = file(&studies[0], DETAILS_FILE);
    assert_eq!(
        details
            .lines()
            .filter(|line| line.contains("&lt;lab&gt;: ") && line.contains("home: "))
            .count(),
        6
    );
    assert_eq!(column(&studies[0], "source")[5..7], ["home", "<lab>"]);
}

#[test]
fn a_portuguese_report_has_no_english_and_no_decimal_point() {
    let engine = made_up::sweep(made_up::plan("400,800", &[100, 200], &[1, 2, 3, 4]), 4, 1);
    let mut race = made_up::race();
    // Its stored reasons are an earlier release's sentences.
    race.1.retain(|sample| sample.outcome.is_ok());
    let mut all = Vec::from(
        [engine, race, cut_short(1), sweep(Some(Cause::SleepAtTheStart), "400,800", 6)]
            .map(|each| vec![study(each)]),
    );
    all.push(on_two_machines());
    for studies in all {
        for (name, content) in files(&studies, "pt".parse().unwrap()) {
            assert!(is_marked(&content), "{name}");
            let text = String::from_utf8(content).unwrap().replace("written by lifebench", "");
            let visible: Vec<&str> = match name.rsplit_once('.').unwrap().1 {
                "md" => text.lines().filter(|line| !line.contains("lifebench 0.0.0")).collect(),
                "svg" => text.lines().filter(|line| !line.starts_with('<')).collect(),
                _ => continue,
            };
            for line in visible {
                let has_point = line.as_bytes().windows(3).any(|three| {
                    three[0].is_ascii_digit() && three[1] == b'.' && three[2].is_ascii_digit()
                });
                let has_english = [" the ", " of ", " and ", " is ", "Time"]
                    .iter()
                    .any(|word| line.contains(word));
                assert!(!has_point && !has_english, "{name}: {line}");
            }
        }
    }
}
