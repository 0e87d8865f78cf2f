//! The board that the search sends, and what a board that comes back has to do with it.

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::{Result, Stop, reference::Game, verify};

use super::guess::SMALL_NUMBER;
use crate::{history::History, step::Cell};

/// Divisible by 1 to 4, 6 and 8 threads.
pub(super) const USUAL_SIDE: usize = 24;

const GLIDER: &[&str] = &["010", "001", "111"];
const BOAT: &[&str] = &["110", "101", "010"];
const BLINKER: &[&str] = &["111"];
/// Something of it lives through two generations of nearly any wrong rule.
const CLUMP: &[&str] = &["11111", "10101", "00001", "11011", "10001"];

/// The least side from `side` on that gives each of the threads the same band, of three rows or more.
pub(super) fn side_for(side: usize, threads: usize) -> u64 {
    side.max(3 * threads).next_multiple_of(threads) as u64
}

pub(super) fn square_for(side: usize, threads: usize) -> Result<Size> {
    Ok(Size::new(side_for(side, threads), side_for(side, threads))?)
}

/// What does not fit is left out.
pub(super) fn draw(board: &mut Board, cells: impl IntoIterator<Item = Cell>) {
    for (row, column) in cells {
        if row < board.size().rows() && column < board.size().columns() {
            board.set(row, column, true);
        }
    }
}

/// Patterns with no symmetry between them, away from the edges and the middle seam, as many as the
/// board has room for. The one near the last cell shows whether those before it were counted rightly.
pub(super) fn patterns(size: Size) -> Result<Board> {
    let (rows, columns) = (size.rows(), size.columns());
    let mut board = Board::new(size)?;
    let mut place = |shape: &[&str], top: usize, left: usize| {
        for (row, cells) in shape.iter().enumerate() {
            draw(
                &mut board,
                cells.match_indices('1').map(|(column, _)| (top + row, left + column)),
            );
        }
    };
    if rows.min(columns) < 12 {
        place(GLIDER, 1, 1);
    } else {
        place(CLUMP, 3, 4);
    }
    if rows.min(columns) >= 20 {
        place(BOAT, 4, columns - 7);
        place(GLIDER, rows - 8, 3);
        place(BLINKER, rows - 4, columns - 7);
    }
    Ok(board)
}

/// `None` unless the board is square.
fn transposed(board: &Board) -> Option<Board> {
    let size = board.size();
    if size.rows() != size.columns() {
        return None;
    }
    Board::from_fn(size, |row, column| board.get(column, row)).ok()
}

pub(super) fn with_its_transpose(board: &Board) -> impl Iterator<Item = Board> {
    [board.clone()].into_iter().chain(transposed(board))
}

/// What a board has to do with the probe, the least first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Likeness {
    None,
    Unchanged,
    /// Its life lies round the probe's, as after a bug or a misread header. The figure is from 0 to 1.
    Near(f64),
    /// It is the probe after more generations than any slip in a loop explains.
    FarLater,
    /// The probe after about the generations that were asked for, perhaps mirrored.
    Evolved,
    Right,
}

pub(super) struct Probe {
    start: Board,
    /// After the generations that the search asks for, with dead edges.
    asked: Board,
    asked_on_torus: Board,
    /// With dead edges, and on a torus.
    histories: [History; 2],
}

impl Probe {
    /// A loop that is off by one, or that runs as often as there are threads, is within this.
    const NEAR_GENERATIONS: u64 = 5;

    pub(super) fn new(size: Size, stop: Stop) -> Result<Self> {
        let start = patterns(size)?;
        let [dead, torus] =
            [Boundary::Dead, Boundary::Torus].map(|boundary| Game { boundary, ..Game::default() });
        Ok(Self {
            asked: dead.evolve(&start, SMALL_NUMBER, stop)?,
            asked_on_torus: torus.evolve(&start, SMALL_NUMBER, stop)?,
            histories: [History::of(dead, &start, stop)?, History::of(torus, &start, stop)?],
            start,
        })
    }

    pub(super) fn board(&self) -> &Board {
        &self.start
    }

    pub(super) fn likeness(&self, board: &Board) -> Likeness {
        if *board == self.asked || *board == self.asked_on_torus {
            return Likeness::Right;
        }
        if board.population() == 0 {
            return Likeness::None;
        }
        // No rule lets the patterns grow more in so few generations.
        let is_sparse = board.population() <= 8 * self.start.population();
        let mut best = Likeness::None;
        for board in with_its_transpose(board) {
            let counts = self.histories.iter().flat_map(|history| history.counts_for(&board));
            let likeness = match counts.min() {
                Some(0) => return Likeness::Unchanged,
                Some(..=Self::NEAR_GENERATIONS) => Likeness::Evolved,
                Some(_) => Likeness::FarLater,
                None if is_sparse && self.is_near(&board) => {
                    Likeness::Near(overlap(&board, &self.asked))
                }
                None => Likeness::None,
            };
            if likeness > best {
                best = likeness;
            }
        }
        best
    }

    /// Whether the board could have come from the probe by any rule. The outer cells may hold anything.
    fn is_near(&self, board: &Board) -> bool {
        const REACH: usize = SMALL_NUMBER as usize + 1;

        let size = board.size();
        let is_inside = |index: usize, length: usize| index >= 2 && index + 2 < length;
        let from = live_cells(self.board());
        let mut to = live_cells(board);
        to.retain(|&(row, column)| {
            is_inside(row, size.rows()) && is_inside(column, size.columns())
        });
        let count_by = |cells: &[Cell], others: &[Cell]| {
            let is_by = |a: &Cell, b: &Cell| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= REACH;
            cells.iter().filter(|cell| others.iter().any(|other| is_by(cell, other))).count()
        };
        // A wrong rule may kill some of the patterns, but a third must have left a trace.
        10 * count_by(&to, &from) >= 9 * to.len() && 3 * count_by(&from, &to) >= from.len()
    }
}

/// From 0 to 1: the cells that live on both boards, over those that live on either.
fn overlap(a: &Board, b: &Board) -> f64 {
    let differing = verify::differences(a, b).count() as f64;
    let all = (a.population() + b.population()) as f64;
    (all - differing) / (all + differing)
}

fn live_cells(board: &Board) -> Vec<Cell> {
    let size = board.size();
    let in_row = |row| (0..size.columns()).map(move |column| (row, column));
    (0..size.rows()).flat_map(in_row).filter(|&(row, column)| board.get(row, column)).collect()
}
