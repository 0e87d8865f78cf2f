//! Programs whose results owe something to luck: races, and memory that was never set.

use lifebench_judge::check::{Bug, Evidence, Note, Verdict};
use lifebench_programs::{Cause, Profile, Question, Statement::Fact};

use crate::{pretend::*, support::*};

#[test]
fn a_race_is_named_and_is_not_taken_for_a_fault_at_the_seams_or_in_memory() {
    let Evidence::ResultsVary(setting) = named(profile(&[1, 2]), racing(right), &[Bug::Race])
    else {
        panic!()
    };
    assert_eq!(setting.threads, 2);
    // This program cannot run on one thread.
    named(profile(&[2]), racing(right), &[Bug::Race]);
}

#[test]
fn a_race_is_shown_on_a_board_that_one_thread_can_do() {
    let fails_alone = |job: &Job| job.threads == 1 && job.grid.rows == 24;
    let program = ending(racing(right), Cause::Killed, fails_alone);
    let found = named(profile(&[1, 2]), program, &[Bug::Race, Bug::LargeBoards]);
    let Evidence::ResultsVary(setting) = found else { panic!() };
    assert_eq!(setting.size.rows(), 23);
}

#[test]
fn results_that_vary_are_no_fault_at_the_seams_even_if_no_race_can_be_shown() {
    let hangs_alone = |job: &Job| job.threads == 1 && job.grid.rows > 100;
    let profile = Profile { threads: vec![1, 2], ..on_any_size() };
    let summary = summary(profile, ending(racing(right), HANG, hangs_alone));
    assert_eq!((summary.verdict, summary.bugs), (Verdict::Fail, vec![]));
}

#[test]
fn a_race_hides_no_steady_fault_at_the_seams() {
    named(profile(&[1, 2]), racing(blind_at_seams), &[Bug::Race, Bug::Seams]);
}

#[test]
fn results_that_vary_on_one_thread_are_a_race_only_if_the_program_has_threads_of_its_own() {
    let with_threads = |threads: usize| {
        summary_of_runs(profile(&[1]), move |question: &Question<'_>| {
            let racing_anyway = |job: Job| match job.generations {
                0 => Ok(job.grid),
                _ => Ok(spoilt_by_luck(&right(job)?, 9)),
            };
            let mut observation = observe(&racing_anyway, question);
            observation.usage.threads_seen = Some(threads);
            observation
        })
    };
    let racing = with_threads(3);
    assert_eq!(racing.bugs, [Bug::Race]);
    let evidence = &racing.findings[0].evidence;
    assert!(matches!(evidence, Fact(Evidence::ResultsVaryOnOwnThreads { threads: 3, .. })));

    let alone = with_threads(2);
    assert_eq!(alone.bugs, []);
    assert!(matches!(alone.notes[0], Fact(Note::VariesOnOneThread(_))), "{:?}", alone.notes);
}

#[test]
fn junk_in_the_border_is_not_also_called_a_mistake_at_the_edges() {
    // Even without the poison, the memory above the board holds something.
    let unset_border = |job: Job| {
        let border = |row: isize| job.is_poisoned || row < 0;
        evolve(job.clone(), |grid, row, column| {
            let look = |r, c| if grid.holds(r, c) { grid.at(r, c) } else { border(r) };
            LIFE.seeing(row, column, look)
        })
    };
    named(profile(&[1]), unset_border, &[Bug::UninitialisedMemory]);
}

#[test]
fn a_border_that_was_never_set_is_named() {
    let evidence = named(profile(&[1, 2]), unset_border, &[Bug::UninitialisedMemory]);
    assert!(matches!(evidence, Evidence::ChangesWithNewMemory(setting) if !setting.is_poisoned));
}
