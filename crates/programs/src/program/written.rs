//! The files that a run wrote, under the names that a profile would give them.

use std::{
    cmp::Reverse,
    ffi::OsString,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use crate::{
    runner::{WrittenFile, WrittenFiles},
    scratch::{Inventory, MOST_STEPS_UP, Scratch, WORKING_FOLDER},
};

const MOST_FILES: usize = 40;
/// A file system's clock may be this coarse. What lifebench puts into a run's folder is far older.
const CLOCK_STEP: Duration = Duration::from_secs(2);

enum Name {
    OutputArgument,
    Template(String),
    Unnameable,
}

/// `copies` are the program's own files, which may be just as new if it has just been built.
pub(super) fn since(
    started: SystemTime,
    copies: &Inventory,
    scratch: &Scratch,
    kept_bytes: usize,
) -> WrittenFiles {
    let mut paths: Vec<PathBuf> = Vec::new();
    for (path, found) in scratch.entries() {
        let is_new = found.modified().is_ok_and(|time| time.into_std() >= started - CLOCK_STEP);
        if found.is_file() && is_new && !copies.has_unchanged(&path, &found) {
            paths.push(path);
        }
    }
    // Of numbered files, the last generations come first.
    paths.sort_by_cached_key(|path| {
        let parts = path.iter().map(|part| Reverse((part.len(), OsString::from(part))));
        parts.collect::<Vec<_>>()
    });

    let mut written = WrittenFiles::default();
    for path in paths {
        let name = match name_of(&path) {
            Name::OutputArgument => None,
            Name::Template(template) => Some(template),
            Name::Unnameable => {
                // Programs cut an extension of their own length from `input.txt`.
                written.has_unnameable |= path.to_string_lossy().starts_with("in");
                continue;
            }
        };
        if written.files.len() < MOST_FILES
            && let Some(content) = scratch.read_end(&path, kept_bytes)
        {
            written.files.push(WrittenFile { name, content });
        }
    }
    written.files.sort_by_key(|file| file.name.is_some());
    written
}

/// `path` starts at the program's part of the folder.
fn name_of(path: &Path) -> Name {
    let working_folder_and_above = Path::new(WORKING_FOLDER).ancestors().take(1 + MOST_STEPS_UP);
    for (steps_up, folder) in working_folder_and_above.enumerate() {
        if let Some(relative) = path.strip_prefix(folder).ok().and_then(Path::to_str) {
            return Name::Template("../".repeat(steps_up) + &relative.replace('\\', "/"));
        }
    }
    let name = path.to_str().unwrap_or_default();
    let starts = [
        ("output.txt", "{output}"),
        ("output.pgm", "{output}"),
        ("input.txt", "{input}"),
        ("input.pgm", "{input}"),
        ("input", "{input_stem}"),
    ];
    for (start, placeholder) in starts {
        match name.strip_prefix(start) {
            Some("") if placeholder == "{output}" => return Name::OutputArgument,
            Some(rest) => return Name::Template(format!("{placeholder}{rest}")),
            None => {}
        }
    }
    Name::Unnameable
}
