//! File names that a program has built in, or makes up.

use std::{collections::BTreeSet, path::Path};

use regex_lite::Regex;

use crate::{Program, Task, program::read_end};

const MOST_NAMES: usize = 24;

/// The names in some text or some executable that could be a board's.
pub(super) fn names_in(bytes: &[u8]) -> Vec<String> {
    let pattern = r"^(?:\./)?((?:[\w-]+/)*[\w-][\w.-]*\.(?:txt|data?|in|inp|input|pgm|csv|life?|cells|board|grid))$";
    let pattern = Regex::new(pattern).expect("the pattern is valid");
    // Without its zeros, the UTF-16 of a .NET program reads as ASCII.
    let narrow: Vec<u8> =
        bytes.chunks_exact(2).map(|pair| if pair[1] == 0 { pair[0] } else { 0 }).collect();
    let shifted: Vec<u8> = bytes
        .get(1..)
        .unwrap_or_default()
        .chunks_exact(2)
        .map(|pair| if pair[1] == 0 { pair[0] } else { 0 })
        .collect();
    let words = [bytes, &narrow, &shifted].into_iter().flat_map(|text| {
        text.split(|byte| !byte.is_ascii_alphanumeric() && !b"._-/".contains(byte))
    });
    let words = words
        .filter(|word| (4..80).contains(&word.len()) && word.contains(&b'.'))
        .filter_map(|word| std::str::from_utf8(word).ok());
    let names: BTreeSet<String> = words
        .filter_map(|word| Some(pattern.captures(word.trim_end_matches('.'))?[1].to_owned()))
        .collect();
    names.into_iter().take(MOST_NAMES).collect()
}

/// The names in the command, and in the files that it names.
pub(super) fn built_in(program: &Program) -> Vec<String> {
    let words = program.command.words.iter().flat_map(|word| word.split_whitespace());
    let files = words.clone().flat_map(|word| {
        ["", ".class", ".exe", ".py"].map(|end| program.folder().join(format!("{word}{end}")))
    });
    let contents = files.filter_map(|path| read_end(&std::fs::canonicalize(path).ok()?, 16 << 20));
    let mut names: Vec<String> = words
        .flat_map(|word| names_in(word.as_bytes()))
        .chain(contents.flat_map(|bytes| names_in(&bytes)))
        .collect();
    names.sort();
    names.dedup();
    names.truncate(MOST_NAMES);
    names
}

/// The templates that could have given `name` in this task, the plainest first.
pub(super) fn templates(name: &str, task: &Task<'_>) -> Vec<String> {
    let digits = Regex::new("[0-9]+").expect("the pattern is valid");
    let size = task.board.size();
    let known = [
        (task.generations, "{generations}"),
        (size.rows() as u64, "{rows}"),
        (size.columns() as u64, "{columns}"),
        (task.threads as u64, "{threads}"),
    ];
    let with = |known: &[(u64, &str)]| {
        let mut has_rows = false;
        let filled = digits.replace_all(name, |found: &regex_lite::Captures<'_>| {
            // On a square, the second of two equal numbers is the columns.
            let matching = known.iter().find(|(value, name)| {
                found[0] == value.to_string() && !(has_rows && *name == "{rows}")
            });
            has_rows |= matching.is_some_and(|(_, name)| *name == "{rows}");
            matching.map_or(found[0].to_owned(), |(_, name)| (*name).to_owned())
        });
        filled.into_owned()
    };
    let file_start = name.len() - Path::new(name).file_name().map_or(0, |file| file.len());
    let numbers: Vec<_> =
        digits.find_iter(name).filter(|found| found.start() >= file_start).collect();
    let any = numbers
        .first()
        .zip(numbers.last())
        .map(|(first, last)| format!("{}*{}", &name[..first.start()], &name[last.end()..]));
    let mut all: Vec<String> =
        [with(&known[..3]), with(&known), name.to_owned()].into_iter().chain(any).collect();
    all.dedup();
    all
}
