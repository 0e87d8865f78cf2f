//! Finds the symbols and the size of the frames in some output. Of all the ways to read it, the one
//! counts in which the frames are most like a game of Life.

use std::{cmp::Reverse, collections::BTreeMap};

use lifebench_engine::{Board, Size};

use super::{
    frames::{self, Source},
    rows::{self, Block, Stretch, Symbols, WIDEST_CELL},
    screen,
};
use crate::verify;

/// A smaller grid is more likely a few lines of numbers.
const FEWEST_CELLS_A_SIDE: usize = 4;
/// The first frames are the liveliest, and tell as much as all.
const MOST_LINES: usize = 1500;
/// Unrelated boards are less alike than this.
pub(super) const RELATED: f64 = 0.3;

#[derive(Clone, Debug)]
pub struct Sighting {
    /// Any of its characters.
    pub live: String,
    pub dead: String,
    pub size: Size,
}

/// What speaks for a reading, the weightiest first.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    is_of_the_asked_size: bool,
    /// In steps, so that readings which differ by chance are judged by what follows.
    likeness: u32,
    /// It does not have a usual dead symbol for live, beside another for dead.
    is_the_usual_way_round: bool,
    /// A first column that lives in every row is a prefix such as `0`, which was taken for cells.
    has_no_solid_side: bool,
    is_life_the_rarer: bool,
    cells_read: u64,
}

/// The live cells that two boards share, and those that either has.
fn overlap(a: &Board, b: &Board) -> (u32, u32) {
    let rows = (0..a.size().rows()).map(|row| a.packed_row(row).iter().zip(b.packed_row(row)));
    rows.flatten().fold((0, 0), |(both, either), (a, b)| {
        (both + (a & b).count_ones(), either + (a | b).count_ones())
    })
}

/// From 0 to 1: the share of the live cells on which two boards of one size agree.
pub fn likeness(a: &Board, b: &Board) -> f64 {
    let (both, either) = overlap(a, b);
    if either == 0 { 1.0 } else { f64::from(both) / f64::from(either) }
}

/// How far each frame is what Life makes of the one before. 0 if that may be chance.
fn likeness_to_life(frames: &[Option<Board>]) -> f64 {
    const MOST_STEPS: usize = 8;
    const FEWEST_CELLS: u32 = 8;
    let (mut both, mut either, mut changed_alike, mut changed) = (0, 0, 0, 0);
    let mut by_chance = 0.0;
    for pair in frames.windows(2).take(MOST_STEPS) {
        if let [Some(before), Some(after)] = pair
            && let Ok(expected) = before.next_generation()
        {
            let (shared, all) = overlap(&expected, after);
            both += shared;
            either += all;
            by_chance += expected.population() as f64 * after.population() as f64
                / after.size().cells() as f64;
            // Stripes are a still life, and any grid with gaps can be read as stripes.
            for (row, column) in verify::differences(before, &expected) {
                changed += 1;
                changed_alike += u32::from(after.get(row, column) == expected.get(row, column));
            }
        }
    }
    let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole.max(1));
    let likeness = share(both, either).min(share(changed_alike, changed));
    // A board that is nearly all alive, as a misread one may be, shares most cells of any other.
    let is_beyond_chance = both >= FEWEST_CELLS && f64::from(both) > 1.2 * by_chance;
    if is_beyond_chance && likeness >= RELATED { likeness } else { 0.0 }
}

fn commonest_first<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts: Vec<(T, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The symbols to try, from the lines that are made of few.
fn alphabets(lines: &[&str]) -> Vec<Symbols> {
    const MOST_SYMBOLS_IN_A_ROW: usize = 6;
    const MOST_TRIED: usize = 4;
    let visible = |line: &str| -> Vec<char> {
        line.chars().filter(|&character| !rows::is_separator(character)).collect()
    };
    let is_row = |line: &&str| {
        let kinds = commonest_first(visible(line).into_iter()).len();
        kinds <= MOST_SYMBOLS_IN_A_ROW.min(line.chars().count() / 2)
    };
    let without_prefixes =
        lines.iter().map(|&line| line.split_once(": ").map_or(line, |(_, rest)| rest));
    let marks = commonest_first(without_prefixes.filter(is_row).flat_map(visible));
    let common: Vec<char> = marks.iter().take(MOST_TRIED).map(|&(mark, _)| mark).collect();
    let mut alphabets = Vec::new();
    for &dead in common.iter().chain(&[' ']) {
        let others = marks.iter().filter(|&&(mark, _)| mark != dead);
        let singly = others.clone().take(MOST_TRIED).map(|&(mark, _)| vec![mark]);
        // Some programs show a cell's age, or the thread that computed it.
        let mut together: Vec<char> = others.take(9).map(|&(mark, _)| mark).collect();
        // Any text is such a mixture amid blanks.
        if dead == ' ' {
            together.retain(|mark| mark.is_ascii_digit() || screen::BLOCKS.contains(mark));
        }
        alphabets.extend(singly.chain([together]).map(|live| Symbols {
            live,
            dead,
            is_negative: false,
        }));
    }
    alphabets.extend(common.first().map(|mark| Symbols::of(" ", &mark.to_string())));
    alphabets.retain(|symbols| !symbols.live.is_empty());
    alphabets.dedup();
    alphabets
}

/// The widest cell on whose borders every run of live marks starts.
fn widest_step(blocks: &[Block]) -> usize {
    let starts: Vec<usize> = rows::starts_of_life(blocks).collect();
    let fits = |step: &usize| starts.iter().all(|start| start % step == starts[0] % step);
    (1..=WIDEST_CELL).rfind(fits).unwrap_or(1)
}

/// The distance at which rows are most alike, which in an unbroken stream is a frame's height.
fn period(blocks: &[Block]) -> Option<usize> {
    const MOST_ROWS: usize = 600;
    let rows: Vec<&Vec<bool>> =
        blocks.iter().flat_map(|block| &block.rows).take(MOST_ROWS).collect();
    let size = Size::new(rows.len() as u64, rows.first()?.len().min(128) as u64).ok()?;
    let stream = Board::from_fn(size, |row, column| rows[row][column]).ok()?;
    let next = stream.next_generation().ok()?;
    let shared_at = |distance: usize| -> u32 {
        let pairs = (distance..size.rows())
            .flat_map(|row| next.packed_row(row - distance).iter().zip(stream.packed_row(row)));
        pairs.map(|(a, b)| (a & b).count_ones()).sum()
    };
    (FEWEST_CELLS_A_SIDE..=size.rows() / 2).min_by_key(|&distance| Reverse(shared_at(distance)))
}

/// The heights that a frame may have, the plainest first.
fn heights(blocks: &[Block], asked: Option<Size>, threads: usize) -> Vec<usize> {
    let lengths = || blocks.iter().map(|block| block.rows.len());
    let is_tall = |rows: &usize| *rows >= FEWEST_CELLS_A_SIDE;
    let commonest = commonest_first(lengths().filter(is_tall)).first().map(|&(rows, _)| rows);
    let of_all_ranks: usize = lengths().take(threads).sum();
    let period = period(blocks);
    let candidates = [
        asked.map(Size::rows),
        commonest,
        Some(of_all_ranks),
        period,
        period.map(|rows| rows * threads),
        Some(lengths().sum()),
    ];
    candidates.into_iter().flatten().filter(is_tall).collect()
}

fn merit_of(
    frames: &[Option<Board>],
    symbols: &Symbols,
    size: Size,
    asked: Option<Size>,
) -> Option<Merit> {
    /// A board may be printed with a ring of cells round it, or without one that its size counts.
    const RING: usize = 2;
    let whole = frames.iter().flatten().count();
    let cells_read = whole as u64 * size.cells();
    let live: u64 = frames.iter().flatten().map(Board::population).sum();
    let mut rows =
        frames.iter().flatten().flat_map(|frame| (0..size.rows()).map(|row| frame.packed_row(row)));
    let first_row = rows.next()?;
    if rows.all(|row| row == first_row) || 2 * whole < frames.len() {
        return None;
    }
    let (live_symbols, dead) = symbols.stated();
    let is_mostly_dead = |symbols: &str| symbols.contains(['0', '.', '·', '_', '-', ' ']);
    let is_near = |own: usize, asked: usize| own.abs_diff(asked) <= RING;
    Some(Merit {
        is_of_the_asked_size: asked.is_some_and(|asked| {
            is_near(size.rows(), asked.rows()) && is_near(size.columns(), asked.columns())
        }),
        likeness: (10.0 * likeness_to_life(frames)).round() as u32,
        is_the_usual_way_round: is_mostly_dead(&dead) || !is_mostly_dead(&live_symbols),
        has_no_solid_side: (frames.iter().flatten())
            .any(|frame| (0..size.rows()).any(|row| !frame.get(row, 0))),
        is_life_the_rarer: 2 * live <= cells_read,
        cells_read,
    })
}

/// Every way to read the lines with these symbols.
fn readings(
    lines: &[&str],
    symbols: &Symbols,
    asked: Option<Size>,
    threads: usize,
) -> Vec<(Merit, Size)> {
    let stretches: Vec<Stretch<'_>> = lines.iter().map(|line| symbols.stretch_in(line)).collect();
    let Some(&width) = rows::widths(&stretches).first() else { return Vec::new() };
    let as_wide = || stretches.iter().filter(|stretch| stretch.marks.len() == width);
    if 2 * as_wide().filter(|stretch| stretch.is_most_of_its_line()).count() < as_wide().count() {
        return Vec::new();
    }
    let of_marks = rows::blocks(lines, &stretches, width);
    let mut steps = vec![widest_step(&of_marks), 1];
    steps.dedup();
    let mut readings = Vec::new();
    for step in steps {
        let blocks = rows::as_cells(of_marks.clone(), step, symbols);
        let columns = blocks.first().map_or(0, |block| block.rows[0].len());
        if columns < FEWEST_CELLS_A_SIDE {
            continue;
        }
        for height in heights(&blocks, asked, threads) {
            let Ok(size) = Size::new(height as u64, columns as u64) else { continue };
            let frames = frames::stack(&blocks, size, Source { threads, is_headless: false });
            // Counted in marks, so that a wide cell is not at a loss against its two halves.
            let in_marks = |merit: Merit| Merit {
                cells_read: merit.cells_read / columns as u64 * width as u64,
                ..merit
            };
            readings.extend(
                merit_of(&frames, symbols, size, asked).map(|merit| (in_marks(merit), size)),
            );
        }
    }
    readings
}

/// `asked` is the size that the program was told, if it was told one.
pub fn sight(text: &str, asked: Option<Size>, threads: usize) -> Option<Sighting> {
    let most_lines = MOST_LINES.max(asked.map_or(0, |size| 3 * size.rows()));
    let lines: Vec<&str> = text.lines().take(most_lines).collect();
    let mut best: Option<(Merit, Sighting)> = None;
    for symbols in alphabets(&lines) {
        for (merit, size) in readings(&lines, &symbols, asked, threads) {
            if best.as_ref().is_none_or(|(known, _)| merit > *known) {
                let (live, dead) = symbols.stated();
                best = Some((merit, Sighting { live, dead, size }));
            }
        }
    }
    best.map(|(_, sighting)| sighting)
}
