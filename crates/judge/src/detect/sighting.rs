//! Every board that a run left anywhere, read in every way that makes sense.

use std::{cmp::Reverse, collections::BTreeMap};

use lifebench_engine::{Board, Size};
use lifebench_programs::{
    Observation, Profile, answer,
    profile::{Layout, Output},
    text,
};

pub(super) struct Sighting {
    /// Its `file` is the name as it was in this run.
    pub(super) output: Output,
    pub(super) board: Board,
}

pub(super) struct Place<'a> {
    /// `None` where a profile looks by default.
    file: Option<&'a str>,
    pub(super) content: &'a [u8],
}

/// Those that are not empty.
pub(super) fn places<'a>(observation: &'a Observation, profile: &Profile) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    for file in &observation.written.files {
        places.push(Place { file: file.name.as_deref(), content: &file.content });
    }
    if !profile.passes("{output}") {
        places.push(Place { file: None, content: &observation.stdout });
    }
    places.retain(|place| !place.content.is_empty());
    places
}

pub(super) fn sightings(observation: &Observation, size: Size, profile: &Profile) -> Vec<Sighting> {
    let mut found = Vec::new();
    for place in places(observation, profile) {
        for reading in readings(place.content, profile) {
            let output = Output { file: place.file.map(String::from), ..reading };
            let profile = Profile { output, ..profile.clone() };
            let Ok(board) = answer::find(place.content, size, &profile) else { continue };
            // Text with no pair in it is an empty list, which shows nothing.
            if profile.output.layout != Some(Layout::Pairs) || board.population() > 0 {
                found.push(Sighting { output: profile.output, board });
            }
        }
    }
    found
}

/// The characters that could be cells, the commonest first.
fn symbols_in(bytes: &[u8]) -> Vec<String> {
    /// The probes have few live cells, so letters of the text round them may come before those.
    const MOST_SYMBOLS: usize = 8;

    let mut counts: BTreeMap<char, usize> = BTreeMap::new();
    for symbol in text::plain(bytes).chars() {
        if !symbol.is_whitespace() && !symbol.is_control() && !",;|\u{FE0F}".contains(symbol) {
            *counts.entry(symbol).or_default() += 1;
        }
    }
    let mut common: Vec<(char, usize)> = counts.into_iter().collect();
    common.sort_by_key(|&(_, count)| Reverse(count));
    common.iter().take(MOST_SYMBOLS).map(|(symbol, _)| symbol.to_string()).collect()
}

/// The most exact first, so that the profile says what the program prints.
fn readings(bytes: &[u8], profile: &Profile) -> Vec<Output> {
    let mut readings = Vec::new();
    if bytes.windows(3).any(|start| matches!(start, [b'P', b'2' | b'5', b'\n' | b' '])) {
        readings.push(Output { layout: Some(Layout::Pgm), ..Output::default() });
    }
    let was_given_pairs = profile.input.layout == Layout::Pairs;
    for origin in if was_given_pairs { vec![profile.input.origin] } else { vec![0, 1] } {
        for pair in ["{row} {column}", "{column} {row}"] {
            readings.push(Output {
                layout: Some(Layout::Pairs),
                pair: Some(pair.to_owned()),
                origin: Some(origin),
                ..Output::default()
            });
        }
    }
    let grid = |live: &str, dead: &str| Output {
        live: Some(live.to_owned()),
        dead: Some(dead.to_owned()),
        ..Output::default()
    };
    // The probes are mostly dead, so the dead symbol is one of the two commonest, unless it is a blank.
    let symbols = symbols_in(bytes);
    for (index, dead) in symbols.iter().enumerate().take(2) {
        readings.extend(symbols[index + 1..].iter().map(|live| grid(live, dead)));
    }
    readings.extend(symbols.iter().map(|live| grid(live, " ")));
    readings.push(Output::default());
    readings
}
