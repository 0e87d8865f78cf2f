//! What Java, Python, a sanitizer and their like say when they end a program. They all end it with a
//! plain exit status, so only their words tell a crash or a failed start from a program's own refusal.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::{command::paths, fault::Cause, text};

const NO_START: [&str; 12] = [
    "Could not find or load main class",
    "Main method not found",
    "Unable to access jarfile",
    "UnsupportedClassVersionError",
    r"(?i:python)[\w.]*: can't open file",
    "No module named",
    r"^(?:Syntax|Indentation)Error",
    "Cannot open assembly",
    "Cannot find module",
    "error while loading shared libraries",
    "unable to (?:launch|find) the specified",
    "^bwrap: execvp",
];

/// Each has one group: the runtime's name for the crash.
const CRASHES: [&str; 7] = [
    r#"Exception in thread "[^"]*" (?:[\w$]+\.)*([\w$]+)"#,
    r"(?i)Unhandled exception[.:]\s+(?:\w+\.)*(\w+)",
    r"(?m)^(?:\w+\.)*(\w+(?:Error|Exception))\b.*\n\s+at ",
    r"(?ms)^Traceback \(most recent call last\):$.*?^(?:\w+\.)*(\w+)",
    r"(?:ERROR|WARNING|SUMMARY): (\w+Sanitizer)",
    r"(?m)(?:^|' (?:\(\d+\) )?)(panic)(?::|ked at)",
    r"\b(MPI_ERR_\w+)",
];

/// A program throws these on purpose, to refuse what it was given.
const REFUSALS: [&str; 2] = ["IllegalArgumentException", "ArgumentException"];
const OUT_OF_MEMORY: [&str; 4] =
    ["OutOfMemoryError", "OutOfMemoryException", "MemoryError", "_ArrayMemoryError"];

static NO_START_LINE: LazyLock<Regex> =
    LazyLock::new(|| text::regex(&format!("(?m)^.*(?:{}).*", NO_START.join("|"))));
static CRASH_NAMES: LazyLock<[Regex; CRASHES.len()]> = LazyLock::new(|| CRASHES.map(text::regex));

fn last_text(stderr: &[u8]) -> String {
    /// A sanitizer's report is long, and its name comes first.
    const BYTES_READ: usize = 1 << 14;

    text::plain(&stderr[stderr.len().saturating_sub(BYTES_READ)..]).replace('\r', "")
}

fn not_started(program: &str, line: &str) -> Option<Cause> {
    Some(Cause::NotStarted {
        program: paths::redact(program),
        objection: text::first_line(paths::redact(line).as_bytes())?,
        is_in_folder: false,
    })
}

/// `program` is the command's first word.
pub(crate) fn failed_start_in(stderr: &[u8], program: &str) -> Option<Cause> {
    not_started(program, NO_START_LINE.find(&last_text(stderr))?.as_str())
}

/// What the runtime says has happened, if it says anything.
pub(crate) fn cause_in(stderr: &[u8], status: i32, program: &str) -> Option<Cause> {
    const SHELLS_NOT_FOUND: i32 = 127;

    let text = last_text(stderr);
    let no_start = match status {
        0 => None,
        SHELLS_NOT_FOUND => text.lines().next_back().and_then(|line| not_started(program, line)),
        _ => failed_start_in(stderr, program),
    };
    if no_start.is_some() {
        return no_start;
    }
    let name = CRASH_NAMES.iter().find_map(|pattern| pattern.captures(&text))?[1].to_owned();
    if REFUSALS.contains(&name.as_str()) {
        return None;
    }
    Some(if OUT_OF_MEMORY.contains(&name.as_str()) {
        Cause::OutOfMemory
    } else {
        Cause::Crashed(name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_known_by_its_runtimes_words() {
        for (stderr, name) in [
            (
                "Exception in thread \"main\" java.lang.NullPointerException\n",
                "NullPointerException",
            ),
            ("java.io.IOException: closed\n\tat Life.main(Life.java:3)\n", "IOException"),
            (
                "\nUnhandled Exception:\r\nSystem.IndexOutOfRangeException: x",
                "IndexOutOfRangeException",
            ),
            (
                "Traceback (most recent call last):\n  File \"a\"\n    b[9]\nIndexError: 9\n",
                "IndexError",
            ),
            (
                "==7==ERROR: AddressSanitizer: heap-buffer-overflow\n==7==ABORTING\n",
                "AddressSanitizer",
            ),
            ("thread 'main' (41) panicked at src/main.rs:2:5:\n", "panic"),
            ("panic: runtime error: index out of range\n", "panic"),
            ("[vm:7] *** MPI_ERR_TRUNCATE: message truncated\n", "MPI_ERR_TRUNCATE"),
        ] {
            assert_eq!(
                cause_in(stderr.as_bytes(), 1, "a"),
                Some(Cause::Crashed(name.into())),
                "{stderr}"
            );
        }
        let heap = b"Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space";
        assert_eq!(cause_in(heap, 1, "java"), Some(Cause::OutOfMemory));
    }

    #[test]
    fn a_launchers_failed_start_is_no_crash_though_its_status_looks_like_one() {
        let observation = crate::Observation {
            bad_ending: Some(Cause::Crashed("SIGILL".to_owned())),
            stderr: b"mpiexec was unable to launch the specified application".to_vec(),
            ..Default::default()
        };
        let ending = observation.ending(&crate::Profile::of_command("mpiexec ./life"));
        assert!(matches!(ending, Some(Cause::NotStarted { .. })));
    }

    #[test]
    fn a_failed_start_is_told_from_a_refusal() {
        for stderr in [
            "Error: Could not find or load main class Life\nCaused by: ClassNotFoundException",
            "python3: can't open file 'life.py': [Errno 2] No such file or directory",
            "Traceback (most recent call last):\nModuleNotFoundError: No module named 'numpy'",
            "mpirun was unable to launch the specified application as it could not access",
        ] {
            assert!(matches!(cause_in(stderr.as_bytes(), 1, "a"), Some(Cause::NotStarted { .. })));
        }
        let missing = cause_in(b"sh: 1: ./life: not found\n", 127, "sh");
        assert!(matches!(missing, Some(Cause::NotStarted { .. })));
        for stderr in [
            "Error: can't open file board.txt",
            "sh: 1: cls: not found",
            "ValueError: the threads must divide the rows",
            "Exception in thread \"main\" java.lang.IllegalArgumentException: use 2 threads",
        ] {
            assert_eq!(cause_in(stderr.as_bytes(), 1, "a"), None, "{stderr}");
        }
    }
}
