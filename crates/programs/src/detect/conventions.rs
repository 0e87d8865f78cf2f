//! The ways in which programs are known to take a board, each with how unlikely it is.

use crate::{
    command::CommandLine,
    profile::{Input, Layout},
};

/// A convention, and its parts for learning from other tries.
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

/// What can go above the cells. The generations must come from the command or from here.
fn headers(command: &CommandLine) -> Vec<(Option<String>, f64)> {
    let has_generations = command.mentions("{generations}");
    let has_size = command.mentions("{rows}") || command.mentions("{columns}");
    let plain = PLAIN_HEADERS.iter().filter(|_| has_generations).map(|&(header, rarity)| {
        (
            header.map(String::from),
            if has_size { if header == Some("") { 0.0 } else { rarity + 1.0 } } else { rarity },
        )
    });
    let counting = COUNTING_HEADERS.iter().map(|&(header, rarity)| {
        (Some(header.to_owned()), rarity + if has_generations { 5.0 } else { 0.0 })
    });
    let alone = (has_size && !has_generations).then(|| (Some("{generations}".to_owned()), 0.5));
    plain.chain(counting).chain(alone).collect()
}

pub(super) fn all(command: &CommandLine) -> Vec<Convention> {
    let mut all = Vec::new();
    for (header, header_rarity) in headers(command) {
        for ((live, dead, symbol_rarity), (between, after, gap_rarity)) in
            SYMBOLS.into_iter().flat_map(|symbols| GAPS.map(|gap| (symbols, gap)))
        {
            let is_sensible = dead != " " || gap_rarity == 0.0;
            let live = Some(format!("{live}{after}")).filter(|live| live != "1");
            let input = Input {
                header: header.clone(),
                live,
                dead: format!("{dead}{after}"),
                separator: between.to_owned(),
                ..Input::default()
            };
            let gap_rarity = gap_rarity * if dead == "0" { 1.0 } else { 1.5 };
            all.extend(is_sensible.then_some(Convention {
                input,
                rarity: header_rarity + symbol_rarity + gap_rarity,
            }));
        }
        let plain = header.unwrap_or_else(|| "{rows}".to_owned());
        let counted = if plain.is_empty() {
            "{population}".to_owned()
        } else {
            format!("{plain}\n{{population}}")
        };
        let on_one_line = (!plain.is_empty() && !plain.contains('\n'))
            .then(|| (format!("{plain} {{population}}"), 2.5));
        for (header, count_rarity) in
            [(counted, if plain.is_empty() { 2.0 } else { 0.0 }), (plain, 0.3)]
                .into_iter()
                .chain(on_one_line)
        {
            for (pair, origin, pair_rarity) in
                [("{row} {column}", 0, 0.0), ("{row},{column}", 0, 0.6), ("{row} {column}", 1, 4.0)]
            {
                let input = Input {
                    header: Some(header.clone()),
                    layout: Layout::Pairs,
                    pair: pair.to_owned(),
                    origin,
                    ..Input::default()
                };
                all.push(Convention {
                    input,
                    rarity: 1.8
                        + header_rarity / 2.0
                        + count_rarity
                        + pair_rarity
                        + if header_rarity >= 5.0 { 3.0 } else { 0.0 },
                });
            }
        }
    }
    for (level, rarity) in
        [("255", 2.5), ("1", 2.8)].into_iter().filter(|_| command.mentions("{generations}"))
    {
        all.push(Convention {
            input: Input { layout: Layout::Pgm, live: Some(level.to_owned()), ..Input::default() },
            rarity,
        });
    }
    all
}

/// The same template with `{a}` and `{b}` exchanged.
pub(super) fn exchanged(template: &str, a: &str, b: &str) -> String {
    template.split(a).map(|part| part.replace(b, a)).collect::<Vec<_>>().join(b)
}
