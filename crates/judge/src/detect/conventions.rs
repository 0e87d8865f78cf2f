//! The ways in which programs are known to take a board, each with how unlikely it is.
//!
//! A rarity is about the logarithm of how much rarer a choice is than the commonest, so the rarities
//! of a convention's parts add up.

use lifebench_programs::{
    Profile,
    profile::{Input, Layout},
};

#[derive(Clone)]
pub(super) struct Convention {
    pub(super) input: Input,
    pub(super) rarity: f64,
}

/// Live, dead, and the rarity.
const SYMBOLS: [(&str, &str, f64); 16] = [
    ("1", "0", 0.0),
    ("x", " ", 1.5),
    ("X", ".", 2.0),
    ("*", ".", 2.0),
    ("#", ".", 2.5),
    ("*", "-", 2.5),
    ("O", ".", 3.0),
    ("*", " ", 3.0),
    ("X", " ", 3.5),
    ("x", ".", 3.5),
    ("o", ".", 4.0),
    ("#", " ", 4.0),
    ("X", "-", 4.0),
    ("X", "O", 4.5),
    ("@", ".", 4.5),
    ("#", "-", 5.0),
];

/// Between cells, after each cell, and the rarity.
const GAPS: [(&str, &str, f64); 5] =
    [("", "", 0.0), (" ", "", 0.4), ("", " ", 1.6), (",", "", 2.4), ("\t", "", 4.5)];
/// Digits need gaps for `scanf`, and other symbols do not.
const GAPS_WITHOUT_DIGITS_FACTOR: f64 = 1.5;

const PLAIN_HEADERS: [(Option<&str>, f64); 5] = [
    (None, 0.0),
    (Some(""), 0.5),
    (Some("{rows} {columns}"), 0.6),
    (Some("{rows}\n{columns}"), 1.5),
    (Some("{rows},{columns}"), 4.0),
];

const COUNTING_HEADERS: [(&str, f64); 10] = [
    ("{rows} {generations}", 0.0),
    ("{rows}\n{generations}", 0.7),
    ("{rows} {columns} {generations}", 0.8),
    ("{rows}\n{columns}\n{generations}", 1.4),
    ("{generations}\n{rows}\n{columns}", 1.8),
    ("{generations}\n{rows}", 2.0),
    ("{rows} {columns}\n{generations}", 2.5),
    ("{generations} {rows} {columns}", 3.0),
    ("{generations} {rows}", 3.0),
    ("{generations}\n{rows} {columns}", 3.5),
];
const GENERATIONS_ALONE: f64 = 0.5;
/// This and the next are for a header that repeats what the command has said.
const SIZE_TWICE: f64 = 1.0;
const GENERATIONS_TWICE: f64 = 5.0;

/// The template, the number of the first row, and the rarity.
const PAIRS: [(&str, usize, f64); 3] =
    [("{row} {column}", 0, 0.0), ("{row},{column}", 0, 0.6), ("{row} {column}", 1, 4.0)];
const LIST_OF_PAIRS: f64 = 1.8;
/// Lists have more varied headers than grids, so a header's rarity counts less.
const LIST_HEADER_FACTOR: f64 = 0.5;
/// The factor must not make a repeated generation count likely.
const LIST_WITH_GENERATIONS_TWICE: f64 = 3.0;
/// These are about the count of the pairs, which is usually on a line of its own after the size.
const COUNT_ALONE: f64 = 2.0;
const NO_COUNT: f64 = 0.3;
const COUNT_ON_THE_SIZE_LINE: f64 = 2.5;

/// The greatest value, and the rarity.
const PICTURES: [(&str, f64); 2] = [("255", 2.5), ("1", 2.8)];

struct Header {
    template: Option<&'static str>,
    rarity: f64,
}

/// What can go above the cells. The generations must come from the command or from here.
fn headers(bare: &Profile) -> Vec<Header> {
    let has_generations = bare.passes("{generations}");
    let has_size = bare.passes("{rows}") || bare.passes("{columns}");
    let mut headers = Vec::new();
    if has_generations {
        for (template, mut rarity) in PLAIN_HEADERS {
            if has_size {
                rarity = if template == Some("") { 0.0 } else { rarity + SIZE_TWICE };
            }
            headers.push(Header { template, rarity });
        }
    }
    let repetition = if has_generations { GENERATIONS_TWICE } else { 0.0 };
    for (template, rarity) in COUNTING_HEADERS {
        headers.push(Header { template: Some(template), rarity: rarity + repetition });
    }
    if has_size && !has_generations {
        headers.push(Header { template: Some("{generations}"), rarity: GENERATIONS_ALONE });
    }
    headers
}

fn grids(header: &Header) -> Vec<Convention> {
    let mut grids = Vec::new();
    for (live, dead, symbol_rarity) in SYMBOLS {
        // Beside blank cells, a gap could not be told from a cell.
        let gaps = if dead == " " { &GAPS[..1] } else { &GAPS };
        let gap_factor = if dead == "0" { 1.0 } else { GAPS_WITHOUT_DIGITS_FACTOR };
        for (between, after, gap_rarity) in gaps {
            let live = format!("{live}{after}");
            let input = Input {
                header: header.template.map(String::from),
                live: if live == Input::default().live() { None } else { Some(live) },
                dead: format!("{dead}{after}"),
                separator: between.to_string(),
                ..Input::default()
            };
            let rarity = header.rarity + symbol_rarity + gap_rarity * gap_factor;
            grids.push(Convention { input, rarity });
        }
    }
    grids
}

fn lists(header: &Header) -> Vec<Convention> {
    let size = header.template.unwrap_or("{rows}");
    let mut with_counts = match size {
        "" => vec![("{population}".to_owned(), COUNT_ALONE)],
        _ => vec![(format!("{size}\n{{population}}"), 0.0)],
    };
    with_counts.push((size.to_owned(), NO_COUNT));
    if !size.is_empty() && !size.contains('\n') {
        with_counts.push((format!("{size} {{population}}"), COUNT_ON_THE_SIZE_LINE));
    }
    let base = LIST_OF_PAIRS + header.rarity * LIST_HEADER_FACTOR;
    let repetition =
        if header.rarity >= GENERATIONS_TWICE { LIST_WITH_GENERATIONS_TWICE } else { 0.0 };
    let mut lists = Vec::new();
    for (template, count_rarity) in with_counts {
        for (pair, origin, pair_rarity) in PAIRS {
            let input = Input {
                header: Some(template.clone()),
                layout: Layout::Pairs,
                pair: pair.to_owned(),
                origin,
                ..Input::default()
            };
            lists
                .push(Convention { input, rarity: base + count_rarity + pair_rarity + repetition });
        }
    }
    lists
}

/// Those that the command of the `bare` profile allows.
pub(super) fn all(bare: &Profile) -> Vec<Convention> {
    let mut all = Vec::new();
    for header in headers(bare) {
        all.extend(grids(&header));
        all.extend(lists(&header));
    }
    // A picture has no place for the generations.
    if bare.passes("{generations}") {
        for (level, rarity) in PICTURES {
            let live = Some(level.to_owned());
            let input = Input { layout: Layout::Pgm, live, ..Input::default() };
            all.push(Convention { input, rarity });
        }
    }
    all
}

/// The same template with `{a}` and `{b}` exchanged.
pub(super) fn exchanged(template: &str, a: &str, b: &str) -> String {
    template.split(a).map(|part| part.replace(b, a)).collect::<Vec<_>>().join(b)
}
