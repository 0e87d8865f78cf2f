//! File names that a program has built in, or makes up.

use std::{collections::BTreeSet, path::Path, sync::LazyLock};

use lifebench_engine::Size;
use lifebench_programs::{Task, text};
use regex_lite::{Captures, Regex};

/// For an argument of which the program makes a path.
pub(super) const PLAIN_NAME: &str = "pattern";
const MOST_NAMES: usize = 24;
const NAME_LENGTHS: std::ops::Range<usize> = 4..80;

static BOARDS_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let extensions = "txt|data?|in|inp|input|out|pgm|pbm|bin|rle|csv|life?|cells|board|grid|gol";
    let pattern =
        format!(r"^(?:\./)?((?:\.\./){{0,2}}(?:[\w-]+/)*[\w-][\w.-]*\.(?:{extensions}))$");
    text::regex(&pattern)
});
static DIGITS: LazyLock<Regex> = LazyLock::new(|| text::regex("[0-9]+"));

/// Without its zeros, the UTF-16 of a .NET program reads as ASCII.
fn narrowed(bytes: &[u8]) -> Vec<u8> {
    bytes.chunks_exact(2).map(|pair| if pair[1] == 0 { pair[0] } else { 0 }).collect()
}

pub(super) fn is_a_boards_name(word: &str) -> bool {
    BOARDS_NAME.is_match(word.rsplit(['/', '\\']).next().unwrap_or(word))
}

/// Whether a profile can hold this name as it is.
pub(super) fn is_plain(name: &str) -> bool {
    !name.contains(['{', '}', '*'])
}

/// Whether the last part of this path is in the program's own files.
pub(super) fn is_mentioned(path: &str, program_texts: &[Vec<u8>]) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    program_texts.iter().any(|text| memchr::memmem::find(text, name.as_bytes()).is_some())
}

/// The name with a placeholder for each side of the board that it holds.
pub(super) fn for_any_size(name: &str, size: Size) -> String {
    with_placeholders(name, &[(size.rows() as u64, "{rows}"), (size.columns() as u64, "{columns}")])
}

/// The names in some text or some executable that could be a board's.
pub(super) fn names_in(bytes: &[u8]) -> Vec<String> {
    let is_gap = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"._-/".contains(byte);
    let mut names = BTreeSet::new();
    for text in [bytes, &narrowed(bytes), &narrowed(bytes.get(1..).unwrap_or_default())] {
        for word in text.split(is_gap) {
            if NAME_LENGTHS.contains(&word.len())
                && word.contains(&b'.')
                && let Ok(word) = str::from_utf8(word)
                && let Some(found) = BOARDS_NAME.captures(word.trim_end_matches(['.', '-']))
            {
                names.insert(found[1].to_owned());
            }
        }
    }
    names.into_iter().take(MOST_NAMES).collect()
}

/// The names in the command, and in the program's own files.
pub(super) fn built_in(command: &str, program_texts: &[Vec<u8>]) -> Vec<String> {
    let texts = [command.as_bytes()].into_iter().chain(program_texts.iter().map(Vec::as_slice));
    let names: BTreeSet<String> = texts.flat_map(names_in).collect();
    names.into_iter().take(MOST_NAMES).collect()
}

/// The paths that a program may make of [`PLAIN_NAME`], by the folders that its own files name.
pub(super) fn paths_of_the_plain_name(program_texts: &[Vec<u8>]) -> Vec<String> {
    const MOST_FOLDERS: usize = 6;
    static FOLDER: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"^(?:\./)?((?:[A-Za-z][\w-]{1,20}/)+)(?:%s|\{\}|$)"));

    let strings = program_texts.iter().flat_map(|text| text.split(|byte| b"\0\"'".contains(byte)));
    let short = strings.filter(|text| NAME_LENGTHS.contains(&text.len()) && text.contains(&b'/'));
    let folders: BTreeSet<String> = short
        .filter_map(|text| Some(FOLDER.captures(str::from_utf8(text).ok()?)?[1].to_owned()))
        .collect();
    let mut paths = vec![format!("{PLAIN_NAME}.txt")];
    for folder in folders.iter().take(MOST_FOLDERS) {
        paths.extend([format!("{folder}{PLAIN_NAME}"), format!("{folder}{PLAIN_NAME}.txt")]);
    }
    paths
}

/// The name with a placeholder for each number that is one of the `known` values.
fn with_placeholders(name: &str, known: &[(u64, &'static str)]) -> String {
    let mut known = known.to_vec();
    let replace = |number: &Captures<'_>| {
        let Some(index) = known.iter().position(|(value, _)| number[0] == value.to_string()) else {
            return number[0].to_owned();
        };
        let placeholder = known[index].1;
        // Of two equal numbers, as on a square, the second means the other thing.
        if known.iter().filter(|(value, _)| *value == known[index].0).count() > 1 {
            known.remove(index);
        }
        placeholder.to_owned()
    };
    DIGITS.replace_all(name, replace).into_owned()
}

/// The name with one `*` from the first number of its last part to the last.
fn with_wildcard(name: &str) -> Option<String> {
    let file_start = name.len() - Path::new(name).file_name()?.len();
    let first = file_start + name[file_start..].find(|c: char| c.is_ascii_digit())?;
    let last = name.rfind(|c: char| c.is_ascii_digit())?;
    Some(format!("{}*{}", &name[..first], &name[last + 1..]))
}

/// The templates that could have given `name` in this task, the plainest first.
pub(super) fn templates(name: &str, task: &Task<'_>) -> Vec<String> {
    let size = task.board.size();
    let sides = [(size.rows() as u64, "{rows}"), (size.columns() as u64, "{columns}")];
    let (generations, threads) =
        ((task.generations, "{generations}"), (task.threads as u64, "{threads}"));
    let mut all = Vec::new();
    for counts in [&[generations, threads][..], &[threads, generations], &[generations], &[]] {
        all.push(with_placeholders(name, &[&sides[..], counts].concat()));
    }
    all.push(name.to_owned());
    all.extend(with_wildcard(name));
    all.dedup();
    all
}

#[cfg(test)]
mod tests {
    use lifebench_engine::Board;

    use super::*;

    #[test]
    fn numbers_in_a_name_become_placeholders_or_a_wildcard() {
        let board = Board::new("24".parse().unwrap()).unwrap();
        let expected = [
            "v1/{rows}x{columns}-{generations}-{threads}.txt",
            "v1/{rows}x{columns}-{generations}-2.txt",
            "v1/{rows}x{columns}-7-2.txt",
            "v1/24x24-7-2.txt",
            "v1/*.txt",
        ];
        assert_eq!(templates("v1/24x24-7-2.txt", &Task::new(&board, 7, 2)), expected);
        assert_eq!(names_in(b"\0./in.data\0x.c \x01b\0.\0t\0x\0t\0"), ["b.txt", "in.data"]);
    }
}
