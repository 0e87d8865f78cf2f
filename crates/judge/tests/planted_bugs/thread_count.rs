//! A number is taken for the thread count only on evidence, and a count that can be set is not missed.

use lifebench_judge::{
    check::{Bug, Remark, Verdict},
    detect::{self, Note},
};
use lifebench_programs::{Cause, Question, Silent, Stall, Stop};

use crate::{
    made_up::{Field::*, process::Process, *},
    pretend::{LIFE, leaves_rows_over, observe, right},
    support::{profile, profile_of, summary_of_runs},
};

/// The command for a right program whose usage message does not say what its last number is for.
fn command_with_a_last_number(use_it: fn(usize, &mut Process) -> Result<(), Cause>) -> String {
    let student = Student { arguments: vec![Input, Generations], ..Student::plain() };
    let runner = |question: &Question<'_>| {
        process::observe(question, |process| {
            let Some(number) = process.arguments.get(2).and_then(|word| word.parse().ok()) else {
                return Err(process.refuse("Usage: ./life <input> <generations> <x>"));
            };
            use_it(number, process)?;
            student.main(process)
        })
    };
    profile_of(&student.request("./life"), &runner).run
}

#[test]
fn a_mode_that_waits_for_a_better_number_is_no_thread_count() {
    let command = command_with_a_last_number(|mode, _| match mode {
        1 | 2 => Ok(()),
        _ => Err(Cause::OutOfTime { seconds: 1.0, stall: Stall::Working }),
    });
    assert_eq!(command, "./life {input} {generations} 1");
}

#[test]
fn threads_that_start_and_then_crash_show_their_count() {
    let command = command_with_a_last_number(|threads, process| {
        if threads == 1 {
            return Ok(());
        }
        process.threads += threads;
        Err(Cause::Crashed("SIGSEGV".into()))
    });
    assert_eq!(command, "./life {input} {generations} {threads}");
}

#[test]
fn a_bug_behind_an_optional_flag_for_the_threads_is_found() {
    let student = Student {
        arguments: vec![Threads, Input, Generations],
        evolve: |job| leaves_rows_over(LIFE)(job),
        ..Student::plain()
    };
    let request = student.request("./life");
    let runner = move |question: &Question<'_>| {
        process::observe(question, |process| {
            match process.arguments.first().map(String::as_str) {
                Some("-h") => return Err(process.refuse("  -workers int\n    \t(default 1)")),
                Some("-workers") => drop(process.arguments.remove(0)),
                _ => process.arguments.insert(0, "1".to_owned()),
            }
            if process.arguments.len() != 3 {
                return Err(process.refuse("Usage: ./life <input> <generations>"));
            }
            student.main(process)
        })
    };
    let found = profile_of(&request, &runner);
    assert_eq!(found.run, "./life -workers {threads} {input} {generations}");
    assert_eq!(summary_of_runs(found, runner).bugs, [Bug::LeftoverRows]);
}

#[test]
fn the_user_is_told_when_the_thread_count_has_no_place() {
    for (arguments, notes) in [
        (vec![Input, Generations], vec![Note::NoThreadCount]),
        (vec![Input, Generations, Threads], vec![]),
    ] {
        let student = Student { arguments, ..Student::plain() };
        let runner = |question: &Question<'_>| student.observe(question);
        let request = student.request(&student.command());
        let detected = detect::detect(&request, &runner, Stop::NEVER, &Silent).unwrap();
        assert_eq!(detected.ok().map(|detected| detected.notes), Some(notes));
    }
}

#[test]
fn a_count_that_brings_a_fault_is_not_called_ignored() {
    // As with goroutines, the system's threads are the same for any count.
    let summary = summary_of_runs(profile(&[1, 3]), |question: &Question<'_>| {
        let mut observation = observe(&leaves_rows_over(LIFE), question);
        observation.usage.threads_seen = Some(5);
        observation
    });
    assert_eq!((summary.verdict, summary.remarks), (Verdict::Fail, vec![]));
}

#[test]
fn a_program_that_mostly_sleeps_is_not_said_to_have_no_threads() {
    let remarks = |busy_share: f64| {
        let summary = summary_of_runs(profile(&[1, 3]), move |question: &Question<'_>| {
            let mut observation = observe(&right, question);
            observation.usage.threads_seen = Some(1);
            observation.usage.seconds = 0.01;
            observation.usage.cpu_seconds = Some(0.01 * busy_share);
            observation
        });
        summary.remarks
    };
    assert_eq!([remarks(0.03), remarks(0.5)], [vec![], vec![Remark::IgnoresThreads]]);
}

#[test]
fn a_program_that_prints_the_wrong_buffer_does_not_have_its_numbers_exchanged() {
    let student = Student { arguments: vec![Input, Generations], ..Student::plain() };
    let runner = |question: &Question<'_>| {
        process::observe(question, |process| {
            let number = |place: usize| process.arguments.get(place)?.parse::<u64>().ok();
            let (Some(generations), Some(threads)) = (number(1), number(2)) else {
                return Err(process.refuse("Usage: ./life <input> <generations> <threads>"));
            };
            // With no thread, nobody computes anything.
            let computed = if threads == 0 { 0 } else { generations / 2 * 2 };
            process.arguments[1] = computed.to_string();
            student.main(process)
        })
    };
    let run = profile_of(&student.request("./life"), &runner).run;
    assert_eq!(run, "./life {input} {generations} {threads}");
}
