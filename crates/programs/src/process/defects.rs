//! Why a file that is there cannot be run. The system's own message misleads: for a script with
//! Windows' line ends it is "No such file".

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use crate::{
    command::paths,
    fault::{Cause, Defect},
    text,
};

/// With its line end.
fn first_line(path: &Path) -> Option<String> {
    const LONGEST_BYTES: u64 = 256;

    let mut start = Vec::new();
    // Opening a FIFO would block.
    if path.is_file() {
        File::open(path).ok()?.take(LONGEST_BYTES).read_to_end(&mut start).ok()?;
    }
    String::from_utf8_lossy(&start).split_inclusive('\n').next().map(String::from)
}

pub(super) fn is_a_script(path: &Path) -> bool {
    first_line(path).is_some_and(|line| line.starts_with("#!"))
}

fn not_runnable(path: &Path, defect: Defect) -> Cause {
    Cause::NotRunnable { program: paths::redact(&path.to_string_lossy()), defect }
}

/// For a program that the system refused to start.
pub(super) fn of_program(path: &Path, refusal: &io::Error) -> Option<Cause> {
    // A bare name is looked for on the path, and is not this file.
    if cfg!(windows) || path.components().count() == 1 {
        return None;
    }
    let line = first_line(path)?;
    let defect = match (refusal.kind(), line.strip_prefix("#!")) {
        (ErrorKind::PermissionDenied, _) if !has_run_bit(path) => Defect::NoRunBit,
        (ErrorKind::NotFound, Some(rest)) if rest.ends_with("\r\n") => Defect::WindowsLineEnds,
        (ErrorKind::NotFound, Some(rest)) => Defect::NoInterpreter(text::printable(rest.trim())),
        _ => return None,
    };
    Some(not_runnable(path, defect))
}

#[cfg(unix)]
fn has_run_bit(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn has_run_bit(_: &Path) -> bool {
    true
}

/// For a command that failed after its start: `sh run.sh`, a script behind a sandbox, or one whose
/// first line asks `env` for `bash\r`.
pub(super) fn of_shell_script(words: &[String]) -> Option<Cause> {
    let has_windows_line_ends = |path: &&Path| {
        path.extension().is_some_and(|extension| extension == "sh")
            && first_line(path).is_some_and(|line| line.ends_with("\r\n"))
    };
    let script = words.iter().map(Path::new).find(has_windows_line_ends)?;
    if cfg!(windows) { None } else { Some(not_runnable(script, Defect::WindowsLineEnds)) }
}
