//! Every board that a run left anywhere, read in every way that makes sense.

use std::{
    collections::HashMap,
    path::Path,
    time::{Duration, SystemTime},
};

use lifebench_engine::{Board, Size};
use walkdir::WalkDir;

use crate::{
    Profile, answer,
    profile::{Layout, Output},
    program::{Execution, WORKING_FOLDER, read_end},
    text,
};

const MOST_FILES: usize = 40;

pub(super) struct Sighting {
    /// Its `file` is the name as it was in this run.
    pub(super) output: Output,
    pub(super) board: Board,
}

/// The file's name as a profile would give it, or `None` for the default place, and its content.
pub(super) fn places(
    execution: &Execution,
    started: SystemTime,
    has_output_argument: bool,
) -> Vec<(Option<String>, Vec<u8>)> {
    let (root, most) = (execution.root.path(), execution.limits.kept_bytes);
    // A file system's clock may be coarse. What lifebench put there is far older.
    let is_new = |entry: &walkdir::DirEntry| {
        entry
            .metadata()
            .ok()
            .and_then(|found| found.modified().ok())
            .is_some_and(|time| time + Duration::from_secs(2) >= started)
    };
    let written = WalkDir::new(root).sort_by_key(|entry| {
        std::cmp::Reverse((entry.file_name().len(), entry.file_name().to_owned()))
    });
    let files =
        written.into_iter().flatten().filter(|entry| entry.file_type().is_file() && is_new(entry));
    let mut places: Vec<_> = files
        .filter_map(|entry| Some((name_of(entry.path(), root)?, read_end(entry.path(), most)?)))
        .take(MOST_FILES)
        .collect();
    places.sort_by_key(|(name, _)| name.is_some());
    if !has_output_argument {
        places.push((None, execution.finished.stdout.clone()));
    }
    places
}

/// Whether the run wrote a file beside its input that no profile could name.
pub(super) fn has_nameless_file(execution: &Execution) -> bool {
    let root = execution.root.path();
    let mut beside_input = WalkDir::new(root).max_depth(1).into_iter().flatten();
    // Programs cut an extension of their own length from the name.
    beside_input.any(|entry| {
        entry.file_name().to_string_lossy().starts_with("in")
            && name_of(entry.path(), root).is_none()
    })
}

fn name_of(path: &Path, root: &Path) -> Option<Option<String>> {
    if let Ok(relative) = path.strip_prefix(root.join(WORKING_FOLDER)) {
        return Some(Some(relative.to_str()?.replace('\\', "/")));
    }
    let name = path.strip_prefix(root).ok()?.to_str()?;
    let after = |stem: &str| {
        ["txt", "pgm"]
            .iter()
            .find_map(|extension| name.strip_prefix(&format!("{stem}.{extension}")))
    };
    match (after("output"), after("input"), name.strip_prefix("input")) {
        (Some(""), ..) => Some(None),
        (Some(rest), ..) => Some(Some(format!("{{output}}{rest}"))),
        (_, Some(rest), _) => Some(Some(format!("{{input}}{rest}"))),
        (.., Some(rest)) => Some(Some(format!("{{input_stem}}{rest}"))),
        _ => None,
    }
}

pub(super) fn sightings(
    places: &[(Option<String>, Vec<u8>)],
    size: Size,
    profile: &Profile,
) -> Vec<Sighting> {
    let mut found = Vec::new();
    for (file, bytes) in places.iter().filter(|(_, bytes)| !bytes.is_empty()) {
        for output in readings(bytes, profile) {
            let output = Output { file: file.clone(), ..output };
            let board =
                answer::find(bytes, size, &Profile { output: output.clone(), ..profile.clone() });
            // Text with no pair in it is an empty list, which shows nothing.
            let board = board
                .ok()
                .filter(|board| output.layout != Some(Layout::Pairs) || board.population() > 0);
            found.extend(board.map(|board| Sighting { output, board }));
        }
    }
    found
}

/// The most exact first, so that the profile says what the program prints.
fn readings(bytes: &[u8], profile: &Profile) -> Vec<Output> {
    let text = String::from_utf8_lossy(bytes);
    let mut counts: HashMap<char, usize> = HashMap::new();
    for symbol in text::without_escapes(&text)
        .chars()
        .filter(|c| !c.is_whitespace() && !c.is_control() && !",;|\u{FE0F}".contains(*c))
    {
        *counts.entry(symbol).or_default() += 1;
    }
    let mut common: Vec<(char, usize)> = counts.into_iter().collect();
    common.sort_by_key(|&(symbol, count)| (std::cmp::Reverse(count), symbol));
    let symbols: Vec<String> =
        common.iter().take(8).map(|(symbol, _)| symbol.to_string()).collect();

    let grid = |live: &String, dead: &str| Output {
        live: Some(live.clone()),
        dead: Some(dead.to_owned()),
        ..Output::default()
    };
    // The probes are mostly dead, so the commonest symbol is the dead one, unless that is a blank.
    let marked =
        symbols.iter().take(2).enumerate().flat_map(|(index, dead)| {
            symbols[index + 1..].iter().map(move |live| grid(live, dead))
        });
    let blank = symbols.iter().map(|live| grid(live, " "));
    let picture = Output { layout: Some(Layout::Pgm), ..Output::default() };
    let origins =
        if profile.input.layout == Layout::Pairs { vec![profile.input.origin] } else { vec![0, 1] };
    let lists = origins.into_iter().flat_map(|origin| {
        ["{row} {column}", "{column} {row}"].map(|pair| Output {
            layout: Some(Layout::Pairs),
            pair: Some(pair.to_owned()),
            origin: Some(origin),
            ..Output::default()
        })
    });
    let is_picture =
        bytes.windows(3).any(|start| matches!(start, [b'P', b'2' | b'5', b'\n' | b' ']));
    is_picture
        .then_some(picture)
        .into_iter()
        .chain(lists)
        .chain(marked)
        .chain(blank)
        .chain([Output::default()])
        .collect()
}
