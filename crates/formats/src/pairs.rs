//! Coordinate lists: a pair of numbers per live cell, counted from 0, bare or after a header.

use std::{fmt, io::BufRead, str::FromStr};

use lifebench_engine::Size;

use crate::{
    Loaded, ReadError,
    bounds::Bounds,
    error::{count, excerpt},
    lines::Lines,
    matrix::starts_with_sheet_error,
    sketch::{self, Point, Sketch, in_words},
};

/// Rows, columns, generations and a count.
const MOST_HEADER_NUMBERS: usize = 4;

/// Which number of a pair comes first. It parses from `row,column` or `column,row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PairOrder {
    /// `row,column`.
    RowFirst,
    /// `column,row`, which is `x,y`.
    ColumnFirst,
}

/// Text that is not a [`PairOrder`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an order; choose row,column or column,row")]
pub struct UnknownPairOrder(String);

impl FromStr for PairOrder {
    type Err = UnknownPairOrder;

    fn from_str(text: &str) -> Result<Self, UnknownPairOrder> {
        match text.to_ascii_lowercase().replace(' ', "").as_str() {
            "row,column" | "row,col" | "y,x" => Ok(Self::RowFirst),
            "column,row" | "col,row" | "x,y" => Ok(Self::ColumnFirst),
            _ => Err(UnknownPairOrder(text.to_owned())),
        }
    }
}

impl fmt::Display for PairOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::RowFirst { "row,column" } else { "column,row" })
    }
}

/// The parts of a line between blanks, brackets, quotes and separators.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|:()[]{}\"'\u{FEFF}".contains(c);
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Any number, even one that is no position.
fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok() || !word.is_empty() && word.chars().all(char::is_numeric)
}

/// Whether a formula's error, such as `#DIV/0!`, stands for a number of a pair, and so starts no comment.
fn has_sheet_error(line: &str) -> bool {
    let is_error = |word: &str| word.strip_prefix('#').is_some_and(starts_with_sheet_error);
    words(line).any(is_error)
        && words(line).count().is_multiple_of(2)
        && words(line).all(|word| is_error(word) || is_number(word))
}

/// The numbers before any comment, if the line holds nothing else.
fn numbers(line: &str) -> Option<Vec<i64>> {
    if has_sheet_error(line) {
        return None;
    }
    let text = line.split(['#', '%', '!']).next()?.split("//").next()?;
    text.split(['x', '×']).flat_map(words).map(whole_number).collect()
}

/// `6 x 6`, as no position is written.
fn is_written_as_a_size(line: &str) -> bool {
    let Some((before, after)) = line.split_once(['x', '×']) else { return false };
    [before, after].iter().all(|part| numbers(part).is_some_and(|found| found.len() == 1))
        && !before.contains(['#', '%', '!', '/'])
}

/// NumPy's `savetxt` writes 3 as `3.000000000000000000e+00`.
fn whole_number(word: &str) -> Option<i64> {
    /// Below this, an `f64` holds every whole number exactly.
    const LARGEST_EXACT: f64 = 1e15;

    if let Ok(number) = word.parse() {
        return Some(number);
    }
    let number: f64 = word.parse().ok()?;
    if number.fract() == 0.0 && number.abs() < LARGEST_EXACT { Some(number as i64) } else { None }
}

/// Whether a line is more likely a pair with a slip in it, or with further columns, than a title.
fn is_spoilt_pair(line: &str) -> bool {
    let fields: Vec<&str> =
        line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"')).collect();
    let has_one_slip = fields.len() == 2 && fields.into_iter().any(is_number);
    let starts_with_pair = words(line).take_while(|word| is_number(word)).count() >= 2;
    has_one_slip || starts_with_pair || has_sheet_error(line)
}

fn opening_brackets(line: &str) -> usize {
    line.matches(['(', '[']).count()
}

/// The numbers of a line that has none, one pair, or several pairs that are each in brackets.
fn pairs_in(line: &str) -> Option<Vec<i64>> {
    let found = numbers(line)?;
    let most_pairs = opening_brackets(line).max(1);
    if found.len() % 2 == 0 && found.len() / 2 <= most_pairs { Some(found) } else { None }
}

/// Whether the first lines of a file are pairs, and could not be rows of 0 and 1.
pub(crate) fn resembles(mut lines: &[&str]) -> bool {
    /// So many lines may be only the start of the file, and then the last one may be cut short.
    const MANY_LINES: usize = 100;

    if lines.len() > MANY_LINES {
        lines = &lines[..lines.len() - 1];
    }
    let titles = lines.iter().take_while(|line| numbers(line).is_none()).count();
    let lines = &lines[titles..];
    if let [only] = lines
        && opening_brackets(only) <= 1
    {
        return false;
    }
    let last_header_line = lines.iter().rposition(|line| pairs_in(line).is_none());
    let header_lines = last_header_line.map_or(0, |index| index + 1);
    if header_lines > MOST_HEADER_NUMBERS {
        return false;
    }
    // With nothing above it, the first pair may be a matrix's size line.
    let possible_sides = if header_lines == 0 { 2 } else { 0 };
    let values = lines[header_lines..].iter().filter_map(|line| pairs_in(line)).flatten();
    values.skip(possible_sides).any(|value| value != 0 && value != 1)
}

/// `objection` is why the file is no matrix.
pub(crate) fn need_order(objection: &str) -> ReadError {
    ReadError::invalid(format!(
        "this is a list of coordinates, and courses differ in their order; add --pairs row,column or --pairs column,row (it is no matrix: {objection})"
    ))
}

#[derive(Default)]
struct List {
    header: Vec<i64>,
    /// Each with its line, and its numbers as the file orders them.
    pairs: Vec<(u64, [i64; 2])>,
    notes: Vec<String>,
}

fn note_on_title(number: u64, line: &str, order: PairOrder) -> String {
    let mut note = format!("line {number} (`{}`) is taken as text", excerpt(line));
    let named: Result<PairOrder, _> = words(line).collect::<Vec<_>>().join(",").parse();
    if named.is_ok_and(|named| named != order) {
        note += &format!("; it suggests the other order, but the pairs are read as {order}");
    }
    note
}

fn read_list(mut lines: Lines<impl BufRead>, order: PairOrder) -> Result<List, ReadError> {
    const MOST_TITLE_LINES: usize = 20;

    let mut list = List::default();
    while let Some((number, line)) = lines.next()? {
        let line = String::from_utf8_lossy(line);
        let so_far = list.header.len() + 2 * list.pairs.len();
        match numbers(&line) {
            Some(found) if so_far == 0 && found.len() == 2 && is_written_as_a_size(&line) => {
                list.header = found;
            }
            Some(found)
                if found.len() % 2 == 0 && (found.len() <= 2 || line.contains(['(', '['])) =>
            {
                list.pairs.try_reserve(found.len())?;
                list.pairs.extend(found.as_chunks().0.iter().map(|&pair| (number, pair)));
            }
            // What looked like a first pair was a part of the header.
            Some(found) if so_far + found.len() <= MOST_HEADER_NUMBERS => {
                list.header.extend(list.pairs.drain(..).flat_map(|(_, pair)| pair).chain(found));
            }
            // Some lists end in a lone -1.
            Some(found) if found == [-1] => break,
            None if so_far == 0
                && list.notes.len() < MOST_TITLE_LINES
                && !is_spoilt_pair(&line) =>
            {
                list.notes.push(note_on_title(number, &line, order));
            }
            _ => {
                let cause = format!("`{}` is not a pair of whole numbers", excerpt(&line));
                return Err(ReadError::at_line(number, cause));
            }
        }
    }
    Ok(list)
}

impl PairOrder {
    fn point(self, [first, second]: [i64; 2]) -> Point {
        match self {
            Self::RowFirst => Point { row: first.into(), column: second.into() },
            Self::ColumnFirst => Point { row: second.into(), column: first.into() },
        }
    }

    /// Whether a pair lies on a board whose rows and columns count from `origin`.
    fn is_inside(self, pair: [i64; 2], [rows, columns]: [i64; 2], origin: i128) -> bool {
        let Point { row, column } = self.point(pair);
        (0..rows.into()).contains(&(row - origin))
            && (0..columns.into()).contains(&(column - origin))
    }
}

fn sides_of(size: Size) -> [i64; 2] {
    [size.rows() as i64, size.columns() as i64]
}

impl List {
    /// A bare size line looks like one more pair. It is a size if all the others lie inside it.
    fn take_size_from_first_pair(&mut self, order: PairOrder, given_size: Option<Size>) {
        let [(line, first), ref rest @ ..] = self.pairs[..] else { return };
        let holds_rest =
            |origin| rest.iter().all(|&(_, pair)| order.is_inside(pair, first, origin));
        let is_position = match given_size {
            Some(size) => order.is_inside(first, sides_of(size), 0),
            None => rest.is_empty(),
        };
        if holds_rest(0) && !is_position {
            self.notes.push(format!(
                "line {line} is taken as the size, since every other pair lies inside it"
            ));
            self.header = self.pairs.remove(0).1.into();
        } else if !rest.is_empty() && (holds_rest(0) || holds_rest(1)) {
            self.notes.push(format!("line {line} could be a size, but is taken as a live cell"));
        }
    }

    fn refuse_pairs_outside(&self, size: Size, order: PairOrder) -> Result<(), ReadError> {
        let first_outside = |origin| {
            self.pairs.iter().find(|&&(_, pair)| !order.is_inside(pair, sides_of(size), origin))
        };
        let Some(&(line, pair)) = first_outside(0) else { return Ok(()) };
        let Point { row, column } = order.point(pair);
        let advice = match first_outside(1) {
            None => "the pairs may count from 1, and must count from 0".to_owned(),
            Some(_) => format!("cells count from 0, and the order is {order}"),
        };
        let board = in_words(size);
        let cause = format!("row {row}, column {column} is outside the board of {board}; {advice}");
        Err(ReadError::at_line(line, cause))
    }
}

pub(crate) fn read(
    lines: Lines<impl BufRead>,
    order: PairOrder,
    bounds: Bounds,
) -> Result<Loaded, ReadError> {
    let mut list = read_list(lines, order)?;
    if list.header.is_empty() {
        list.take_size_from_first_pair(order, bounds.size);
    }
    let fits = |sides| list.pairs.iter().all(|&(_, pair)| order.is_inside(pair, sides, 0));
    let size = match size_in(&list.header, list.pairs.len() as i64, fits, &mut list.notes)? {
        Some(sides) => {
            let [rows, columns] = sides.map(|side| u64::try_from(side).unwrap_or(0));
            Some(bounds.limit.admit(rows, columns).map_err(ReadError::invalid)?)
        }
        None => bounds.size,
    };
    if let Some(size) = size {
        list.refuse_pairs_outside(size, order)?;
    }

    let mut sketch = Sketch::new(bounds.limit);
    for (line, pair) in list.pairs {
        sketch.draw(line, order.point(pair), 1, true)?;
    }
    match size {
        Some(size) => {
            let board = sketch.paint(Point::default(), size)?;
            sketch::enlarge(Loaded::new(board, list.notes), bounds.size)
        }
        None => sketch.place(sketch.drawn(), None, list.notes),
    }
}

/// The rows and columns among a header's numbers, which may also count the generations and the pairs.
fn size_in(
    header: &[i64],
    pairs: i64,
    fits: impl Fn([i64; 2]) -> bool,
    notes: &mut Vec<String>,
) -> Result<Option<[i64; 2]>, ReadError> {
    let (sides, unused) = match *header {
        [] => return Ok(None),
        [only] if only == pairs && !fits([only; 2]) => return Ok(None),
        [side] => ([side; 2], None),
        [side, last] if last == pairs && !fits([side, last]) => ([side; 2], None),
        [rows, columns] => ([rows, columns], None),
        [rows, columns, last] if last == pairs => ([rows, columns], None),
        [first, rows, columns] if first != rows && rows == columns => {
            ([rows, columns], Some(first))
        }
        [rows, columns, other] => ([rows, columns], Some(other)),
        [rows, columns, other, last] | [rows, columns, last, other] if last == pairs => {
            ([rows, columns], Some(other))
        }
        [.., last] => {
            let found = count(pairs as u64, "pair");
            return Err(ReadError::invalid(format!(
                "the file has {found}, not {last} as the header says"
            )));
        }
    };
    if header.len() > 1 {
        let [rows, columns] = sides;
        let mut note = format!("the header gives a board of {rows} by {columns}");
        if let Some(other) = unused {
            note += &format!("; its {other} is taken for a generation count, and is not used");
        }
        notes.push(note);
    }
    Ok(Some(sides))
}
