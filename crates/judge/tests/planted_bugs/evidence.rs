//! A verdict needs evidence, and a bug fails only its own tests.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use lifebench_judge::{
    Doubt,
    check::{self, Bug, Note, Status, Summary, Verdict},
};
use lifebench_programs::{
    Cause, Driver, Observation, Profile, Question, Silent, Stall, Statement::Fact, Stop,
};

use crate::{pretend::*, support::*};

fn failed(summary: &Summary) -> Vec<&str> {
    let failed = summary.tests.iter().filter(|test| test.status == Status::Fail);
    failed.map(|test| test.name.as_str()).collect()
}

#[test]
fn answers_that_do_not_follow_from_the_input_are_an_error() {
    type Mistake = fn(Job) -> Ending;

    let mistakes: [(Mistake, Doubt); 6] = [
        (|job| with_rule(Rule { born: &[], ..LIFE })(job), Doubt::NoBirths),
        (|job| Ok(job.grid), Doubt::UnchangedBoards),
        (|job| Ok(job.grid.map(|r, c| (r * c) % 3 == 0)), Doubt::UnrelatedBoards),
        (|job| right(job).map(|grid| grid.map(|r, c| !grid.at(r, c))), Doubt::SwappedSymbols),
        (|job| right(Job { generations: 1, ..job }), Doubt::SameForAnyGenerations),
        // A header that is one line short costs it the first row.
        (
            |job| right(Job { grid: job.grid.map(|r, c| r > 0 && job.grid.at(r, c)), ..job }),
            Doubt::Misread,
        ),
    ];
    for (program, doubt) in mistakes {
        let summary = summary(profile(&[1, 2]), program);
        assert_eq!(summary.verdict, Verdict::Error, "{doubt:?}");
        assert_eq!(summary.notes, [Fact(Note::NotUnderstood(doubt))]);
    }
}

#[test]
fn a_bug_fails_only_the_tests_that_are_about_it() {
    let all = || profile(&[1, 2, 3]);
    assert_eq!(failed(&summary(all(), with_rule(Rule { born: &[3, 6], ..LIFE }))), ["rule"]);
    assert_eq!(failed(&summary(all(), looking(LIFE, Grid::on_torus))), ["edges"]);
    assert_eq!(failed(&summary(all(), frozen_ring)), ["edges"]);
}

#[test]
fn an_array_that_is_too_small_fails_only_the_large_boards() {
    let any = Profile { threads: vec![1, 2], ..on_any_size() };
    let summary = summary(any, ending(right, Cause::Killed, |job| job.grid.rows > 40));
    assert_eq!(summary.bugs, [Bug::LargeBoards]);
    assert_eq!(failed(&summary)[0], "large-board");
    // It gave no board in that test, and so has not earned it.
    assert_eq!(status_of(&summary, "2-threads-repeated"), Status::Skipped);
}

#[test]
fn a_fault_of_the_courses_largest_boards_is_seen() {
    type Condition = fn(usize, usize) -> bool;

    let conditions: [(Condition, &str); 2] = [
        (|side, _| side > 1024, "course-boards"),
        (|side, threads| side > 500 && threads == 2, "large-board"),
    ];
    for (crashes, test) in conditions {
        let any = Profile { threads: vec![1, 2, 3], ..on_any_size() };
        let summary = summary_of_runs(any, move |question: &Question<'_>| {
            let task = question.task;
            if crashes(task.board.size().rows(), task.threads) {
                return Observation { bad_ending: Some(Cause::Killed), ..Observation::default() };
            }
            let mut observation = observe_engine(question);
            // It is too slow for the sizes that this test does not need.
            observation.usage.seconds *= if test == "course-boards" { 0.1 } else { 1.0 };
            observation
        });
        assert_eq!(failed(&summary), [test]);
    }
}

/// A right program until `spins` first says otherwise of a run's number and its threads.
fn spinning(spins: fn(usize, usize) -> bool) -> Summary {
    let runs = AtomicUsize::new(0);
    let runner = move |question: &Question<'_>| {
        let mut observation = observe(&right, question);
        if spins(runs.fetch_add(1, Relaxed), question.task.threads) {
            let seconds = question.seconds;
            observation.bad_ending = Some(Cause::OutOfTime { seconds, stall: Stall::Working });
            observation.stdout.clear();
        }
        observation
    };
    let driver = Driver::new(profile(&[1, 2, 3]), runner, 2.0);
    check::check(&driver, Stop::NEVER, &Silent).unwrap().summary
}

#[test]
fn a_program_that_spins_does_not_pass_under_a_short_timeout() {
    assert_eq!(spinning(|_, threads| threads > 1).bugs, [Bug::Deadlock]);
    assert_ne!(spinning(|run, _| run > 0).verdict, Verdict::Pass);
}

#[test]
fn one_stall_is_only_remarked_on() {
    let summary = spinning(|run, _| run == 20);
    assert_eq!(summary.verdict, Verdict::Pass);
    assert!(matches!(summary.notes[..], [Fact(Note::Stalled { stalls: 1, is_fault: false, .. })]));
}

#[test]
fn a_race_of_one_brief_run_in_twenty_is_seen() {
    let rare = spoiling(right, |job| job.threads > 1 && luck_below(20) == 19);
    assert_eq!(summary(profile(&[1, 2]), rare).verdict, Verdict::Fail);
}

#[test]
fn a_file_that_is_seldom_whole_is_the_programs_fault() {
    let summary = summary(profile(&[1, 2]), |job| {
        let mut grid = right(job)?;
        let missing_rows = 4 - luck_below(5) as isize;
        grid.cells.truncate(((grid.rows - missing_rows) * grid.columns) as usize);
        Ok(grid)
    });
    assert_eq!(summary.verdict, Verdict::Fail);
}

#[test]
fn a_wrong_board_in_a_run_that_only_measures_the_pace_is_a_fault() {
    let summary = summary(profile(&[1]), spoiling(right, |job| job.generations > 30));
    assert_eq!(failed(&summary), ["other-runs"]);
}

#[test]
fn a_program_may_refuse_the_many_generations_of_a_long_run() {
    let refusing = ending(right, Cause::ExitStatus(1), |job| job.generations > 30);
    assert_eq!(summary(profile(&[1, 2]), refusing).verdict, Verdict::Pass);
}

#[test]
fn above_the_size_that_must_fit_only_a_want_of_room_is_excused() {
    let flood = Cause::TooMuchOutput { most_bytes: 1 << 30 };
    let deadlock = Cause::OutOfTime { seconds: 20.0, stall: Stall::Idle };
    let causes = [
        (Cause::TooMuchMemory { most_bytes: 1 << 30 }, 1500, Verdict::Pass),
        (flood, 1500, Verdict::Fail),
        (deadlock, 1500, Verdict::Fail),
        (Cause::Crashed("SIGKILL".into()), 500, Verdict::Error),
    ];
    for (cause, above_side, verdict) in causes {
        let summary = summary_of_runs(on_any_size(), move |question: &Question<'_>| {
            if question.task.board.size().rows() > above_side {
                return Observation { bad_ending: Some(cause.clone()), ..Observation::default() };
            }
            let mut observation = observe_engine(question);
            observation.usage.seconds /= 6.0;
            observation
        });
        assert_eq!(summary.verdict, verdict, "{summary:#?}");
    }
}

#[test]
fn a_forgiven_status_hides_no_spin() {
    let runner = |question: &Question<'_>| {
        let spins = question.task.board.size().rows() == 23 && question.task.threads == 2;
        let spin = Cause::OutOfTime { seconds: question.seconds, stall: Stall::Working };
        let bad_ending = Some(if spins { spin } else { Cause::ExitStatus(5) });
        Observation { bad_ending, ..observe(&right, question) }
    };
    assert_eq!(summary_of_runs(profile(&[1, 2]), runner).bugs, [Bug::Deadlock]);
}
