//! The first page is short, and says only what its table bears out.

use std::slice::from_ref;

use lifebench_engine::Synchronisation;
use lifebench_harness::{environment::Hazard, made_up};

use super::{both_pages, changed_page, file, study};
use crate::{
    Language, PAGE_FILE, REPORT_FILE, figures,
    file_names::DETAILS_FILE,
    files,
    plan::Plan,
    store::{Record, Sample, Status},
    terminal_text,
};

fn first_page(sweep: (Record, Vec<Sample>)) -> String {
    file(&study(sweep), REPORT_FILE)
}

#[track_caller]
pub(super) fn assert_says(page: &str, words: &str) {
    assert!(page.contains(words), "no `{words}` in:\n{page}");
}

#[track_caller]
pub(super) fn assert_never_says(page: &str, words: &str) {
    assert!(!page.contains(words), "`{words}` in:\n{page}");
}

#[test]
fn the_courses_page_is_short_and_has_its_parts_in_order() {
    // A shared machine with a warning gives the longest page.
    let (mut record, mut samples) = made_up::sweep(made_up::default_plan(), 2, 1);
    record.hazards.push(Hazard::Governor("powersave".to_owned()));
    for sample in &mut samples {
        let speed = if sample.configuration.threads == 1 { 10.0 } else { 8.0 };
        let timing = sample.outcome.as_mut().unwrap();
        timing.machine_speed = Some(speed);
        timing.seconds *= 10.0 / speed;
    }
    let study = study((record, samples));
    let page = file(&study, REPORT_FILE);

    // Every number in the table counts as a word.
    let words = page.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
    assert!(words < 450, "{words} words:\n{page}");
    let parts = [
        "2 usable cores",
        "- The largest run",
        "(speedup.svg)",
        "| Board ",
        "- Starting one thread on an idle core takes 0.0700 ms",
        "- Only 2 threads can run at a time",
        "- This machine holds threads back",
        "margin of error",
        "reference program",
        "(details.md)",
        "lifebench bench-table",
    ];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted(), "{page}");
    let table: Vec<&str> = page.lines().filter(|line| line.starts_with('|')).collect();
    assert_eq!(table.len(), 2 + 18);
    assert!(table[2..].iter().all(|line| line.matches("×)").count() == 3 && !line.contains('s')));

    let html = file(&study, PAGE_FILE);
    assert_says(&html, "How sure these figures are");
    assert_says(&html, "Kernel ladder");
    assert_says(
        &terminal_text(from_ref(&study), Language::english()),
        "How sure these figures are",
    );
    assert_never_says(&terminal_text(from_ref(&study), Language::english()), "Kernel ladder");
}

#[test]
fn a_configuration_has_one_time_even_if_an_instrument_stored_another() {
    let (mut record, samples) = made_up::sweep(made_up::plan("1000", &[100], &[1, 2]), 2, 1);
    record.instruments_in_rounds = false;
    let ladder = record.ladder.as_mut().unwrap();
    ladder.rungs[0].seconds = vec![0.0555; 7];
    ladder.rungs[1].seconds = vec![0.000_777; 7];
    let study = study((record, samples));
    let details = file(&study, DETAILS_FILE);
    let shown = |row: usize| {
        figures::time_with_uncertainty(study.rows[row].time.unwrap(), Language::english())
    };
    // The table, the ways of synchronising and the ladder each show the sequential run.
    assert_eq!(details.matches(&shown(0)).count(), 3, "{details}");
    assert_eq!(details.matches(&shown(1)).count(), 2, "{details}");
    assert_eq!(details.matches("55.5 ms").count(), 2, "{details}");
    assert_never_says(&details, "777 µs");
    assert_says(&details, "came after the sweep");
}

#[test]
fn a_way_of_synchronising_has_the_same_speedup_in_both_its_tables() {
    let plan =
        Plan { syncs: Synchronisation::ALL.into(), ..made_up::plan("1000", &[100], &[1, 2]) };
    let study = study(made_up::sweep(plan, 2, 1));
    let details = file(&study, DETAILS_FILE);
    for row in study.rows.iter().filter(|row| row.is_scaled()) {
        let time = figures::time_with_uncertainty(row.time.unwrap(), Language::english());
        let speedup = figures::factor(study.shown_speedup(row).unwrap(), Language::english());
        assert_eq!(details.matches(&format!("{time} ({speedup})")).count(), 2, "{details}");
    }
}

#[test]
fn the_machine_is_blamed_only_where_the_control_loop_explains_the_table() {
    const BLAME: &str = "This machine holds threads back";
    let with = |speed_on_two: f64, slowdown_on_two: f64| {
        changed_page(|timing, threads, round| {
            // The whole machine drifts, which a comparison within each round does not see.
            let drift = if round <= 7 { 0.5 } else { 1.0 };
            timing.machine_speed = Some(drift * if threads == 2 { speed_on_two } else { 1.0 });
            timing.seconds *= if threads == 2 { slowdown_on_two } else { 1.0 };
        })
    };
    let whole_cores = with(1.0, 1.5);
    assert_never_says(&whole_cores, BLAME);
    assert_says(&whole_cores, "speedup on 2 threads was 2.00×");
    assert_never_says(&with(0.7, 1.0), BLAME);
    // A program that gains nothing has a fault of its own, whatever the machine.
    assert_never_says(&with(0.8, 1.9), BLAME);
    let shared = with(0.7, 1.5);
    assert_says(&shared, BLAME);
    assert_says(&shared, "ran only 1.40× as fast");
}

#[test]
fn threads_beyond_the_cores_are_no_help_only_if_the_table_says_so() {
    let with_four_threads_taking = |factor: f64| {
        let (record, mut samples) = made_up::sweep(made_up::plan("1000", &[100], &[1, 2, 4]), 2, 1);
        for sample in samples.iter_mut().filter(|sample| sample.configuration.threads == 4) {
            sample.outcome.as_mut().unwrap().seconds *= factor;
        }
        first_page((record, samples))
    };
    assert_says(&with_four_threads_taking(1.2), "no further gain");
    assert_never_says(&with_four_threads_taking(0.8), "no further gain");
}

#[test]
fn the_typical_margin_is_the_median_of_the_margins() {
    let (record, mut samples) = made_up::sweep(made_up::plan("1000", &[100], &[1, 2]), 2, 1);
    samples.retain(|sample| (1..=6).contains(&sample.round));
    for sample in &mut samples {
        // The sequential time is exact, which is shown as ±1%. The other is within ±9%.
        let seconds = match (sample.configuration.threads, sample.round % 2) {
            (1, _) => 2.0,
            (_, 0) => 0.915,
            _ => 1.085,
        };
        sample.outcome.as_mut().unwrap().seconds = seconds;
    }
    assert_says(&first_page((record, samples)), "typically ±5%, and at worst ±9%");
}

#[test]
fn an_interrupted_sweep_claims_no_more_than_it_measured() {
    let (mut record, mut samples) =
        made_up::sweep(made_up::plan("1000,2000", &[100], &[1, 2]), 2, 1);
    record.ending = None;
    samples.truncate(2);
    let page = first_page((record, samples));
    assert_says(&page, "unfinished");
    assert_says(&page, "The largest finished run, 1000 × 1000");
    assert_says(&page, "before the interruption");
    assert_says(&page, "a single run. That is too few");
    assert_never_says(&page, "±");
}

#[test]
fn a_wrong_board_is_the_first_finding_and_has_no_time() {
    let (record, mut samples) = made_up::sweep(made_up::plan("1000", &[100], &[1, 2]), 2, 1);
    samples[1].outcome = made_up::failure(Status::Wrong, "1 cell differs");
    let study = study((record, samples));
    let page = file(&study, REPORT_FILE);
    let first_finding = page.lines().find(|line| line.starts_with("- ")).unwrap();
    assert_says(first_finding, "lifebench gave a wrong board");
    assert_says(&page, " wrong |");
    assert_says(&both_pages(&study), "1 cell differs");
}

fn race_of(programs: usize) -> (Record, Vec<Sample>) {
    let contestants = (0..programs).map(|index| made_up::contestant(&format!("p{index}"), "./a"));
    let plan = Plan { contestants: contestants.collect(), ..made_up::default_plan() };
    let (record, mut samples) = made_up::sweep(Plan { samples: Some(6), ..plan }, 2, 1);
    for sample in &mut samples {
        let is_contestant = sample.configuration.entrant.0 > 0;
        sample.outcome.as_mut().unwrap().seconds *= if is_contestant { 5.0 } else { 1.0 };
    }
    (record, samples)
}

#[test]
fn a_race_has_the_rankings_chart_one_table_short_findings_and_few_charts() {
    let all_files = files(&[study(race_of(6))], Language::english());
    let charts = all_files.iter().filter(|(name, _)| name.ends_with(".svg")).count();
    assert_eq!(charts, 3);
    let page = super::text_in(all_files, REPORT_FILE);
    assert!(page.find("(ranking.svg)").unwrap() < page.find("| Rank").unwrap());
    assert_eq!(page.lines().filter(|line| line.starts_with('|')).count(), 2 + 7);
    let findings: Vec<&str> = page.lines().filter(|line| line.starts_with("- ")).collect();
    assert_eq!(findings.len(), 2, "{page}");
    assert!(findings.iter().all(|finding| finding.split(' ').count() < 25), "{page}");
    assert_says(findings[0], "lifebench ranks first");
    assert_says(findings[1], "6 programs share rank 2");
    assert_says(&page, "shows 4 of the 18");
}

#[test]
fn a_single_contestant_gets_its_own_table_and_none_of_the_engines_causes() {
    let page = first_page(race_of(1));
    assert_says(&page, "## Times of p0 in milliseconds");
    assert_says(&page, "\np0 evolved random boards");
    assert_says(&page, "(speedup.svg)");
    assert_says(&page, "| lifebench's best |");
    let findings: Vec<&str> = page.lines().filter(|line| line.starts_with("- ")).take(4).collect();
    assert_says(findings[1], "2 threads typically");
    assert!(findings[..3].iter().all(|finding| !finding.contains("lifebench")), "{page}");
    assert_says(findings[3], "as long as lifebench's own engine");
    assert_never_says(&page, "border rows");
    assert_never_says(&page, "Starting one thread");
}

#[test]
fn threads_are_called_slower_or_above_the_ideal_only_where_the_interval_says_so() {
    let with_two_threads_taking = |odd: f64, even: f64| {
        changed_page(|timing, threads, round| {
            timing.seconds = if threads == 1 { 1.0 } else { [even, odd][round as usize % 2] };
        })
    };
    let unclear = with_two_threads_taking(0.8, 1.4);
    assert_never_says(&unclear, "run slower than one");
    assert_says(&unclear, "), perhaps slower than sequential");
    let clear = with_two_threads_taking(1.2, 1.4);
    assert_says(&clear, "run slower than one");
    assert_says(&clear, "), slower than sequential");
    assert_says(&with_two_threads_taking(0.3, 0.6), "), perhaps above the ideal");
    assert_says(&with_two_threads_taking(0.3, 0.4), "), above the ideal");
}

#[test]
fn one_sample_gives_no_interval_in_a_ranking() {
    let (record, mut samples) = race_of(2);
    samples.retain(|sample| sample.round == 1);
    let study = study((record, samples));
    let sheet = file(&study, crate::file_names::RANKING_FILE);
    assert_eq!(sheet.lines().filter(|line| line.ends_with(",,board,")).count(), 3, "{sheet}");
    assert_never_says(&file(&study, "ranking.svg"), "black line");
    assert_says(&file(&study, DETAILS_FILE), "A ratio without an interval");
}
