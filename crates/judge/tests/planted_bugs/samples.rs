//! Conventions that only a board in the program's folder can show.

use lifebench_judge::detect::Request;
use lifebench_programs::{Cause, DataFile, Profile, Question, answer, profile::Layout};

use crate::{
    made_up::{
        Cells, Field, Place, Student,
        process::{self, Process},
    },
    support::profile_of,
};

/// The profile of a program that turns its file into what `student` reads, or refuses it.
fn found_beside(
    sample: DataFile,
    student: Student,
    translate: fn(&str, &str) -> Option<String>,
) -> Profile {
    let request = Request { data_files: vec![sample], ..student.request(&student.command()) };
    let main = |process: &mut Process| -> Result<(), Cause> {
        let name = match student.source {
            Place::File(name) => name.to_owned(),
            _ => process.arguments[2].clone(),
        };
        let text = process.read(&name).and_then(|bytes| String::from_utf8(bytes).ok());
        let plain = text.and_then(|text| translate(&name, &text));
        let plain = plain.ok_or_else(|| process.refuse("wrong file"))?;
        process.give(&name, plain.into_bytes());
        student.main(process)
    };
    profile_of(&request, &|question: &Question<'_>| process::observe(question, main))
}

#[test]
fn runs_of_cells_and_an_extension_are_learnt() {
    let sample =
        DataFile { name: "example.game".into(), text: format!("6\n{}", "4X1O1X\n".repeat(6)) };
    let reads = Cells::Grid { live: 'O', dead: 'X', is_spaced: false };
    let profile = found_beside(sample, Student { reads, ..Student::plain() }, |name, text| {
        (name.ends_with(".game") && !text.contains("XX")).then(|| answer::spelt_out(text, 100))
    });
    assert_eq!((profile.input.layout, profile.input.live()), (Layout::Runs, "O"));
    assert_eq!(profile.input.file.as_deref(), Some("board.game"));
}

#[test]
fn words_for_cells_and_a_fixed_name_are_learnt() {
    let text = format!("5\n{}", "no,no,yes,no,no\n".repeat(5));
    let student = Student {
        arguments: vec![Field::Generations, Field::Threads, Field::Output],
        source: Place::File("data/start"),
        ..Student::plain()
    };
    let profile = found_beside(DataFile { name: "data/start".into(), text }, student, |_, text| {
        text.contains("no,").then(|| text.replace("yes", "1").replace("no", "0").replace(',', ""))
    });
    assert_eq!((profile.input.live(), profile.input.separator.as_str()), ("yes", ","));
    assert_eq!(profile.input.file.as_deref(), Some("data/start"));
}
