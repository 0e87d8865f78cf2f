//! Every board that a run left anywhere, read in every way that makes sense.

use std::{cmp::Reverse, collections::BTreeMap};

use lifebench_programs::{
    Observation, Profile, Question,
    answer::{self, Shape, last_shape},
    input_file,
    profile::{Input, Layout, Output, Stream},
    text,
};

use super::probes::{Likeness, Probe};

/// Somewhere that a program may leave its answer.
pub(super) struct Place<'a> {
    /// Its `file` is the name as it was in this run.
    pub(super) output: Output,
    pub(super) content: &'a [u8],
}

/// Those that are not empty, the likeliest first.
pub(super) fn places<'a>(observation: &'a Observation, question: &Question<'_>) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    let has_files = !observation.written.files.is_empty();
    let sent =
        if has_files { input_file::to_bytes(question.profile, &question.task).ok() } else { None };
    for file in &observation.written.files {
        // A program may append to a log that we took for its input. What we wrote there is not its answer.
        let is_ours = |name: &String| {
            name.starts_with("{input}") || question.other_input_names.contains(name)
        };
        let mut content = &file.content[..];
        if let Some(sent) = &sent
            && file.name.as_ref().is_some_and(is_ours)
        {
            content = content.strip_prefix(&sent[..]).unwrap_or(content);
        }
        places.push(Place {
            output: Output { file: file.name.clone(), ..Output::default() },
            content,
        });
    }
    let on = |stream| Output { stream, ..Output::default() };
    let stdout = if question.profile.passes("{output}") { Some(Stream::Stdout) } else { None };
    places.push(Place { output: on(stdout), content: &observation.stdout });
    places.push(Place { output: on(Some(Stream::Stderr)), content: &observation.stderr });
    places.retain(|place| !place.content.is_empty());
    places
}

pub(super) struct Sighting {
    pub(super) likeness: Likeness,
    /// Where it was, and how it was read.
    pub(super) output: Output,
}

/// The board that is most like the probe, unless none is.
pub(super) fn best(places: &[Place<'_>], probe: &Probe, profile: &Profile) -> Option<Sighting> {
    /// Enough for a board with colour codes round every cell, and some text after it.
    const BYTES_PER_CELL: usize = 48;
    const TEXT_BYTES: usize = 1 << 16;

    let size = probe.board().size();
    let mut profile = profile.clone();
    let mut best: Option<Sighting> = None;
    for place in places {
        let kept = size.cells() as usize * BYTES_PER_CELL + TEXT_BYTES;
        let content = &place.content[place.content.len().saturating_sub(kept)..];
        let is_two_larger = |shape: Shape| {
            (shape.size.rows(), shape.size.columns()) == (size.rows() + 2, size.columns() + 2)
        };
        let mut readings = readings(content, &profile);
        if last_shape(content).is_some_and(is_two_larger) {
            let with_ring = |reading: &Output| Output { ghost_ring: true, ..reading.clone() };
            readings.extend(readings.clone().iter().map(with_ring));
        }
        for reading in readings {
            let Output { file, stream, .. } = place.output.clone();
            profile.output = Output { file, stream, ..reading };
            let Ok(board) = answer::find(content, size, &profile) else { continue };
            let likeness = probe.likeness(&board);
            if likeness > best.as_ref().map_or(Likeness::None, |known| known.likeness) {
                best = Some(Sighting { likeness, output: profile.output.clone() });
            }
            if likeness == Likeness::Right {
                return best;
            }
        }
    }
    best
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
    if bytes.contains(&0) {
        readings.push(Output { layout: Some(Layout::Bytes), ..Output::default() });
    }
    if bytes.contains(&b'!') && bytes.contains(&b'$') {
        readings.push(Output { layout: Some(Layout::Rle), ..Output::default() });
    }
    if profile.input.layout == Layout::Runs {
        let Input { live, dead, .. } = profile.input.clone();
        readings.push(Output {
            layout: Some(Layout::Runs),
            live,
            dead: Some(dead),
            ..Output::default()
        });
    }
    for origin in [profile.input.origin, 1 - profile.input.origin] {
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
