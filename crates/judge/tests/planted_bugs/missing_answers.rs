//! An answer that the diagnosis did not get is no evidence, and what it did get still counts.

use lifebench_judge::check::{self, Bug, Note, Remark, Summary};
use lifebench_programs::{Cause, Driver, Profile, Question, Silent, Statement::Fact, Stop};

use crate::{pretend::*, support::*};

/// Each run claims ten seconds, so the usual two minutes are over after twelve.
fn slowly(profile: Profile, program: impl Program, timeout: f64) -> Summary {
    let runner = move |question: &Question<'_>| {
        let mut observation = observe(&program, question);
        observation.usage.seconds = 10.0;
        observation
    };
    check::check(&Driver::new(profile, runner, timeout), Stop::NEVER, &Silent).unwrap().summary
}

#[track_caller]
fn bugs_when_cut_short(profile: Profile, program: impl Program) -> Vec<Bug> {
    let summary = slowly(profile, program, 20.0);
    assert!(summary.remarks.contains(&Remark::DiagnosisCutShort), "{summary:#?}");
    summary.bugs
}

fn threads_lose_the_last_row() -> impl Program {
    leaving_out(|job, r, _| job.threads > 1 && r == job.grid.rows - 1)
}

#[test]
fn a_diagnosis_says_that_it_ran_out_of_time_and_a_longer_timeout_lets_it_finish() {
    let with_timeout = |timeout: f64| slowly(profile(&[1]), looking(LIFE, Grid::on_torus), timeout);
    for (timeout, seconds) in [(15.0, 105.0), (30.0, 150.0)] {
        let summary = with_timeout(timeout);
        assert_eq!(summary.bugs, []);
        assert_eq!(summary.notes, [Fact(Note::DiagnosisRanOutOfTime { seconds })]);
    }
    let finished = with_timeout(1000.0);
    assert_eq!((finished.bugs, finished.notes), (vec![Bug::WrappedEdges], vec![]));
}

#[test]
fn a_bug_that_was_named_in_time_stays_named() {
    assert_eq!(bugs_when_cut_short(profile(&[1]), one_too_many(right)), [Bug::ExtraGeneration]);
}

#[test]
fn what_the_tests_alone_show_needs_no_time() {
    let hanging = ending(frozen_ring, HANG, |job| job.threads > 1);
    // A hang shows only under a limit of several times what the other runs take.
    let summary = slowly(profile(&[1, 2]), hanging, 50.0);
    assert!(summary.remarks.contains(&Remark::DiagnosisCutShort));
    assert_eq!(summary.bugs, [Bug::Deadlock]);
    assert_eq!(bugs_when_cut_short(profile(&[1, 2]), drops_rows), [Bug::LeftoverRows]);
}

#[test]
fn a_search_that_was_cut_short_blames_neither_the_leftovers_nor_the_board() {
    assert_eq!(bugs_when_cut_short(profile(&[1, 2]), threads_lose_the_last_row()), []);
    assert_eq!(
        bugs_when_cut_short(with_larger_board(&[1]), only_one_step),
        [Bug::MissingGeneration]
    );
    let later = spoiling(right, |job| job.generations > 1);
    assert_eq!(bugs_when_cut_short(with_larger_board(&[1]), later), []);
}

#[test]
fn leftovers_are_not_blamed_if_the_even_board_cannot_be_compared() {
    let fails_alone = |job: &Job| job.threads == 1 && job.grid.rows == 24;
    let program = ending(threads_lose_the_last_row(), Cause::Killed, fails_alone);
    named(profile(&[1, 2]), program, &[Bug::LargeBoards]);
}
