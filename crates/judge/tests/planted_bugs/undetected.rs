//! What `detect` says of a program that proves nothing.

use lifebench_judge::{
    Doubt,
    detect::{self, Obstacle, Undetected},
};
use lifebench_programs::{Cause, Question, Silent, Stop};

use crate::{
    made_up::{
        Student,
        process::{self, Process},
    },
    pretend::{Job, right},
    support::request,
};

const COMMAND: &str = "./life {generations} {threads} {input} {output}";

/// Each run claims a second more, so that the search's time is up after few tries.
fn undetected(program: impl Fn(&mut Process) -> Result<(), Cause> + Sync) -> Undetected {
    let runner = |question: &Question<'_>| {
        let mut observation = process::observe(question, &program);
        observation.usage.seconds += 1.0;
        observation
    };
    let found = detect::detect(&request(COMMAND), &runner, Stop::NEVER, &Silent).unwrap();
    found.err().expect("nothing is proved")
}

#[test]
fn a_program_that_cannot_start_is_tried_once() {
    let absent = Cause::NotStarted {
        program: "life".into(),
        objection: "absent".into(),
        is_in_folder: false,
    };
    let found = undetected(|_| Err(absent.clone()));
    assert_eq!((found.obstacle, found.tries), (Obstacle::DoesNotStart, 1));
}

#[test]
fn a_log_is_no_board() {
    let found = undetected(|process| {
        process.write("times.txt", b"0.25\n".to_vec());
        Ok(())
    });
    assert_eq!(found.obstacle, Obstacle::ReadsNoBoard);
    // It has shown no sign of reading its file, so it gets only 30 s, at four tries a second.
    assert!(found.was_cut_short && found.tries <= 121, "{}", found.tries);
}

#[test]
fn a_program_that_complains_of_its_file_is_not_said_to_read_none() {
    let found = undetected(|process| {
        process.stdout = b"Nombre de archivo erroneo\n".to_vec();
        Ok(())
    });
    assert_eq!(found.obstacle, Obstacle::GivesNoBoard);
}

#[test]
fn the_same_crash_for_any_input_is_told_as_that() {
    let found = undetected(|_| Err(Cause::Crashed("SIGSEGV".into())));
    assert_eq!(found.obstacle, Obstacle::AlwaysCrashes);
}

#[test]
fn a_board_of_its_own_proves_nothing() {
    let found = undetected(|process| {
        process.stdout = format!("{}\n", "01".repeat(12)).repeat(24).into_bytes();
        Ok(())
    });
    assert_eq!(found.obstacle, Obstacle::OwnBoard);
}

#[test]
fn an_echo_proves_nothing() {
    let found = undetected(|process| {
        process.stdout = process.read(&process.arguments[2]).unwrap();
        Ok(())
    });
    assert_eq!(found.obstacle, Obstacle::Unproved(Doubt::UnchangedBoards));
}

#[test]
fn a_count_of_generations_that_is_given_and_ignored_proves_nothing() {
    let student =
        Student { evolve: |job| right(Job { generations: 2, ..job }), ..Student::plain() };
    let found = undetected(|process| student.main(process));
    assert_eq!(found.obstacle, Obstacle::Unproved(Doubt::SameForAnyGenerations));
}
