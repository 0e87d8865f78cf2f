//! The parts of a board's file as programs are known to want them, each with how unlikely it is.
//!
//! A rarity is about the logarithm of how much rarer a choice is than the commonest, so the rarities
//! of a guess's parts add up.

use lifebench_programs::profile::{Input, Layout};

use super::{
    guess::{COLUMNS, GENERATIONS, ROWS, SPARE, THREADS},
    samples::Spelling,
};

const POPULATION: &str = "{population}";

pub(super) struct Choice<T> {
    pub(super) value: T,
    pub(super) rarity: f64,
}

/// How a cell is written.
#[derive(Clone, PartialEq)]
pub(super) enum Cells {
    Symbols {
        live: char,
        dead: char,
    },
    /// With the number of the first row.
    Pairs {
        origin: usize,
    },
    /// With the value of a live cell.
    Binary(Layout, u8),
    Rle,
    /// As in a board that lies beside the program, perhaps with that file's extension too.
    Sampled {
        spelling: Spelling,
        extension: Option<String>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    None,
    Between(char),
    BlankAfterEach,
}

impl Gap {
    /// What stands between two cells, and what follows each.
    pub(super) fn between_and_after(self) -> (String, &'static str) {
        match self {
            Self::None => (String::new(), ""),
            Self::Between(separator) => (separator.to_string(), ""),
            Self::BlankAfterEach => (String::new(), " "),
        }
    }
}

/// The text round the cells.
#[derive(Clone, PartialEq)]
pub(super) struct Frame {
    /// `None` is the matrix file's: one number above a square, and two above an oblong.
    pub(super) header: Option<String>,
    pub(super) footer: Option<&'static str>,
    pub(super) last_newline: bool,
    pub(super) has_size: bool,
    pub(super) has_generations: bool,
    has_population: bool,
}

/// What a command tells the program by itself.
#[derive(Clone, Copy)]
pub(super) struct Told {
    pub(super) input: bool,
    pub(super) size: bool,
    pub(super) generations: bool,
}

fn choices<T, const N: usize>(table: [(T, f64); N]) -> Vec<Choice<T>> {
    table.into_iter().map(|(value, rarity)| Choice { value, rarity }).collect()
}

pub(super) fn cells() -> Vec<Choice<Cells>> {
    let symbols = |live, dead| Cells::Symbols { live, dead };
    choices([
        (symbols('1', '0'), 0.0),
        (Cells::Pairs { origin: 0 }, 1.2),
        (symbols('x', ' '), 1.5),
        (symbols('X', '.'), 2.0),
        (symbols('*', '.'), 2.0),
        (symbols('#', '.'), 2.0),
        (symbols('*', '-'), 2.5),
        (Cells::Binary(Layout::Pgm, 255), 2.5),
        (Cells::Binary(Layout::Bytes, 1), 2.5),
        (Cells::Binary(Layout::Pgm, 1), 2.8),
        (symbols('O', '.'), 3.0),
        (symbols('*', ' '), 3.0),
        (symbols('X', ' '), 3.5),
        (symbols('x', '.'), 3.5),
        (Cells::Rle, 3.5),
        (Cells::Pairs { origin: 1 }, 3.7),
        (symbols('o', '.'), 4.0),
        (symbols('#', ' '), 4.0),
        (symbols('X', '-'), 4.0),
        (symbols('X', 'O'), 4.5),
        (symbols('@', '.'), 4.5),
        (symbols('#', '-'), 5.0),
    ])
}

/// Every character that may be the live one, the likeliest first.
pub(super) fn live_symbols() -> impl Iterator<Item = char> {
    const LIKELIEST: &str = "1*X#xOo@+";

    LIKELIEST.chars().chain(('!'..='~').filter(|&symbol| !LIKELIEST.contains(symbol)))
}

pub(super) fn gaps() -> Vec<Choice<Gap>> {
    choices([
        (Gap::None, 0.0),
        (Gap::Between(' '), 0.4),
        (Gap::Between(','), 1.8),
        (Gap::BlankAfterEach, 2.0),
        (Gap::Between('\t'), 4.5),
        (Gap::Between(';'), 4.8),
    ])
}

/// The numbers of a header in each order.
fn orders() -> Vec<Choice<Vec<&'static str>>> {
    let mut orders = choices([(vec![ROWS], 0.0), (vec![], 0.0), (vec![ROWS, COLUMNS], 0.4)]);
    // A further number comes last, first or in between, with these rarities.
    let extras = [
        (GENERATIONS, [0.0, 1.5, 5.0]),
        (POPULATION, [0.0, 4.0, 2.5]),
        (THREADS, [3.5, 5.0, 9.0]),
        // The ranks as a grid with one column.
        ("{threads} 1", [4.0, 9.0, 9.0]),
        (SPARE, [2.2, 4.0, 3.2]),
        (SPARE, [3.0, 9.0, 9.0]),
    ];
    for (extra, [last, first, between]) in extras {
        let mut longer = Vec::new();
        for Choice { value, rarity } in &orders {
            for place in 0..=value.len() {
                let added = match place {
                    _ if place == value.len() => last,
                    0 => first,
                    _ => between,
                };
                let mut value = value.clone();
                value.insert(place, extra);
                longer.push(Choice { value, rarity: rarity + added });
            }
        }
        orders.extend(longer);
    }
    orders
}

/// The ways to put these numbers on lines. Most programs take any, so the others come late.
fn lines_of(numbers: &[&str]) -> Vec<Choice<String>> {
    let on_one_line = numbers.join(" ");
    let count_apart = on_one_line.replace(" {population}", "\n{population}");
    let one_each = numbers.join("\n");
    let sides_together = one_each.replace("{rows}\n{columns}", "{rows} {columns}");
    choices([
        (count_apart, 0.0),
        (one_each, 0.8),
        (sides_together, 1.6),
        (on_one_line, 2.0),
        (numbers.join(","), 3.0),
    ])
}

impl Frame {
    pub(super) fn new(header: &str, footer: Option<&'static str>, last_newline: bool) -> Self {
        let has = |placeholder| header.contains(placeholder) || footer == Some(placeholder);
        Self {
            header: Some(header.to_owned()),
            footer,
            last_newline,
            has_size: has(ROWS),
            has_generations: has(GENERATIONS),
            has_population: has(POPULATION),
        }
    }

    /// The header up to its last side.
    pub(super) fn size_lines(&self) -> &str {
        let header = self.header.as_deref().unwrap_or(ROWS);
        let end_of = |side: &str| header.find(side).map_or(0, |start| start + side.len());
        &header[..end_of(ROWS).max(end_of(COLUMNS))]
    }

    fn is_bare(&self) -> bool {
        self.header.as_deref() == Some("") && self.footer.is_none() && self.last_newline
    }
}

pub(super) fn frames() -> Vec<Choice<Frame>> {
    /// A rarer header would never have its turn.
    const RAREST: f64 = 7.0;
    const COUNT_BELOW: f64 = 1.8;
    const END_MARK: f64 = 3.0;
    const NO_LAST_NEWLINE: f64 = 4.0;

    let mut headers = choices([
        ("P1\n{columns} {rows}".to_owned(), 2.2),
        ("P1\n# a board\n{columns} {rows}".to_owned(), 4.5),
        ("P2\n{columns} {rows}\n1".to_owned(), 4.5),
        ("#Life 1.06".to_owned(), 4.0),
    ]);
    for order in orders() {
        for Choice { value, rarity } in lines_of(&order.value) {
            let rarity = rarity + order.rarity;
            if rarity <= RAREST && !headers.iter().any(|known| known.value == value) {
                headers.push(Choice { value, rarity });
            }
        }
    }
    let mut frames = choices([(Frame { header: None, ..Frame::new(ROWS, None, true) }, 0.0)]);
    for Choice { value: header, rarity } in headers {
        let endings = [
            (None, true, 0.0),
            (Some(GENERATIONS), true, COUNT_BELOW),
            (Some("-1 -1"), true, END_MARK),
            (None, false, NO_LAST_NEWLINE),
        ];
        for (footer, last_newline, added) in endings {
            let has_count_twice = footer == Some(GENERATIONS) && header.contains(GENERATIONS);
            if rarity + added <= RAREST && !has_count_twice {
                let value = Frame::new(&header, footer, last_newline);
                frames.push(Choice { value, rarity: rarity + added });
            }
        }
    }
    frames
}

/// What it adds to the rarity that these come together, or `None` if they cannot.
pub(super) fn rarity_together(told: Told, frame: &Frame, cells: &Cells, gap: Gap) -> Option<f64> {
    const GENERATIONS_TWICE: f64 = 5.0;
    const GENERATIONS_BUILT_IN: f64 = 1.0;
    const SIZE_TWICE: f64 = 1.0;
    const SIZE_FROM_THE_LINES: f64 = 0.5;
    const NO_SIZE_AT_ALL: f64 = 3.0;
    const LIST_WITHOUT_A_COUNT: f64 = 0.3;
    /// Digits need gaps for `scanf`, and other symbols do not.
    const GAPS_WITHOUT_DIGITS: f64 = 0.6;

    let mut rarity = match (told.generations, frame.has_generations) {
        (false, false) => GENERATIONS_BUILT_IN,
        (true, true) => GENERATIONS_TWICE,
        _ => 0.0,
    };
    if told.size && frame.has_size {
        rarity += SIZE_TWICE;
    }
    let has_size = told.size || frame.has_size;
    let is_for_a_list = frame.has_population || frame.footer == Some("-1 -1");
    let own = match *cells {
        // Beside blank cells, a gap could not be told from a cell.
        Cells::Symbols { dead: ' ', .. } if gap != Gap::None => return None,
        Cells::Symbols { .. } if is_for_a_list => return None,
        Cells::Symbols { dead, .. } => {
            let for_gaps = if dead == '0' || gap == Gap::None { 0.0 } else { GAPS_WITHOUT_DIGITS };
            for_gaps + if has_size { 0.0 } else { SIZE_FROM_THE_LINES }
        }
        Cells::Sampled { extension: Some(_), .. } if !told.input => return None,
        Cells::Sampled { .. } if gap != Gap::None || frame.footer == Some("-1 -1") => return None,
        Cells::Sampled { .. } => 0.0,
        Cells::Pairs { .. } if frame.header.is_none() || !matches!(gap, Gap::Between(_)) => {
            return None;
        }
        Cells::Pairs { .. } => {
            let for_count = if frame.has_population { 0.0 } else { LIST_WITHOUT_A_COUNT };
            for_count + if has_size { 0.0 } else { NO_SIZE_AT_ALL }
        }
        Cells::Binary(..) | Cells::Rle if !frame.is_bare() || gap != Gap::None => return None,
        Cells::Binary(Layout::Bytes, _) if !has_size => NO_SIZE_AT_ALL,
        Cells::Binary(..) | Cells::Rle => 0.0,
    };
    Some(rarity + own)
}

pub(super) fn input(frame: &Frame, cells: &Cells, gap: Gap) -> Input {
    let (between, after) = gap.between_and_after();
    let framed = Input {
        header: frame.header.clone(),
        footer: frame.footer.map(String::from),
        last_newline: frame.last_newline,
        ..Input::default()
    };
    match *cells {
        Cells::Symbols { live, dead } => Input {
            live: Some(format!("{live}{after}")),
            dead: format!("{dead}{after}"),
            separator: between,
            ..framed
        },
        Cells::Pairs { origin } => Input {
            layout: Layout::Pairs,
            pair: format!("{{row}}{between}{{column}}"),
            origin,
            ..framed
        },
        Cells::Binary(layout, live) => {
            Input { layout, live: Some(live.to_string()), ..Input::default() }
        }
        Cells::Sampled { ref spelling, ref extension } => Input {
            file: extension.as_ref().map(|extension| format!("board.{extension}")),
            layout: if spelling.is_in_runs { Layout::Runs } else { Layout::Grid },
            live: Some(spelling.live.clone()),
            dead: spelling.dead.clone(),
            separator: spelling.separator.clone(),
            ..framed
        },
        Cells::Rle => Input { layout: Layout::Rle, ..Input::default() },
    }
}
