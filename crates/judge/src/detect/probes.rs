//! The boards that `detect` sends.

use lifebench_engine::{Board, Size};
use lifebench_programs::{Result, verify};

/// A row and a column.
type Cell = (usize, usize);

const BLOCK: &[&str] = &["11", "11"];
const BOAT: &[&str] = &["110", "101", "010"];
const GLIDER: &[&str] = &["010", "001", "111"];

/// The least side from `side` on that gives each of the threads the same band, of three rows or more.
pub(super) fn side_for(side: usize, threads: usize) -> u64 {
    side.max(3 * threads).next_multiple_of(threads) as u64
}

pub(super) fn square_for(side: usize, threads: usize) -> Result<Size> {
    Ok(Size::new(side_for(side, threads), side_for(side, threads))?)
}

/// What does not fit is left out.
fn draw(board: &mut Board, cells: impl IntoIterator<Item = Cell>) {
    for (row, column) in cells {
        if row < board.size().rows() && column < board.size().columns() {
            board.set(row, column, true);
        }
    }
}

fn draw_shape(board: &mut Board, shape: &[&str], (top, left): Cell) {
    for (row, cells) in shape.iter().enumerate() {
        draw(board, cells.match_indices('1').map(|(column, _)| (top + row, left + column)));
    }
}

/// Still lifes with no symmetry between them, as many as the board has room for. The one near the last
/// row and column shows whether the cells before it were counted rightly.
pub(super) fn still(size: Size) -> Result<Board> {
    let (rows, columns) = (size.rows(), size.columns());
    let mut board = Board::new(size)?;
    draw_shape(&mut board, BOAT, (if rows > 6 { 2 } else { 1 }, if columns > 7 { 3 } else { 2 }));
    if columns >= 16 {
        draw_shape(&mut board, BLOCK, (2, columns * 3 / 5));
    }
    if rows >= 12 && columns >= 12 {
        draw_shape(&mut board, BLOCK, (rows - 4, columns - 5));
    }
    Ok(board)
}

/// A glider, which is different in every generation, beside the still lifes if it would not hit them.
pub(super) fn moving(size: Size) -> Result<Board> {
    let mut board = if size.rows() >= 20 { still(size)? } else { Board::new(size)? };
    draw_shape(&mut board, GLIDER, (size.rows() * 3 / 5, 3));
    Ok(board)
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// A cell on this side, and the one opposite.
    fn cells(self, size: Size, along: usize) -> [Cell; 2] {
        let (last_row, last_column) = (size.rows() - 1, size.columns() - 1);
        match self {
            Self::Top => [(0, along), (last_row, along)],
            Self::Bottom => [(last_row, along), (0, along)],
            Self::Left => [(along, 0), (along, last_column)],
            Self::Right => [(along, last_column), (along, 0)],
        }
    }
}

/// Cells along one side, and the places that only a wrapped edge lets them reach.
pub(super) fn at_edge(size: Size, side: Side) -> Result<(Board, Vec<Cell>)> {
    /// So many in a line give births beside them in each of the first generations.
    const CELLS: usize = 5;

    let length = match side {
        Side::Top | Side::Bottom => size.columns(),
        Side::Left | Side::Right => size.rows(),
    };
    let start = (length / 4).max(1);
    let mut board = Board::new(size)?;
    draw(&mut board, (start..start + CELLS).map(|along| side.cells(size, along)[0]));
    let reach = start - 1..length.min(start + CELLS + 1);
    Ok((board, reach.map(|along| side.cells(size, along)[1]).collect()))
}

/// `None` unless the board is square.
pub(super) fn transposed(board: &Board) -> Option<Board> {
    let size = board.size();
    if size.rows() != size.columns() {
        return None;
    }
    Board::from_fn(size, |row, column| board.get(column, row)).ok()
}

pub(super) fn with_its_transpose(board: &Board) -> impl Iterator<Item = Board> {
    [board.clone()].into_iter().chain(transposed(board))
}

/// From 0 to 1: the cells that live on both boards, over those that live on either.
pub(super) fn likeness(a: &Board, b: &Board) -> f64 {
    let differing = verify::differences(a, b).count() as f64;
    let all = (a.population() + b.population()) as f64;
    if all == 0.0 { 0.0 } else { (all - differing) / (all + differing) }
}

fn live_cells(board: &Board) -> Vec<Cell> {
    let size = board.size();
    let in_row = |row| (0..size.columns()).map(move |column| (row, column));
    (0..size.rows()).flat_map(in_row).filter(|&(row, column)| board.get(row, column)).collect()
}

/// Whether `output` could have come from `input` in so many generations of any rule, or in one more.
pub(super) fn is_near(output: &Board, input: &Board, generations: u64) -> bool {
    /// No rule lets the still lifes grow more in so few generations.
    const MOST_GROWTH: u64 = 12;

    if output.population() > MOST_GROWTH * input.population() {
        return false;
    }
    let (from, to) = (live_cells(input), live_cells(output));
    let reach = generations as usize + 1;
    let is_by = |cell: &Cell, others: &[Cell]| {
        others.iter().any(|other| cell.0.abs_diff(other.0).max(cell.1.abs_diff(other.1)) <= reach)
    };
    // A wrong rule may kill some of the still lifes, but a third must have left a trace.
    let traced = from.iter().filter(|cell| is_by(cell, &to)).count();
    to.iter().all(|cell| is_by(cell, &from)) && 3 * traced >= from.len()
}
