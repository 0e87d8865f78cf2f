//! The boards that `detect` sends.

use lifebench_engine::{Board, Size};

use crate::{Result, verify};

fn with_cells(size: Size, cells: impl IntoIterator<Item = (usize, usize)>) -> Result<Board> {
    let mut board = Board::new(size)?;
    cells
        .into_iter()
        .filter(|&(row, column)| row < size.rows() && column < size.columns())
        .for_each(|(row, column)| board.set(row, column, true));
    Ok(board)
}

fn shape(
    rows: &'static [&'static str],
    top: usize,
    left: usize,
) -> impl Iterator<Item = (usize, usize)> {
    rows.iter().enumerate().flat_map(move |(row, cells)| {
        cells.match_indices('1').map(move |(column, _)| (top + row, left + column))
    })
}

const BLOCK: &[&str] = &["11", "11"];
const BOAT: &[&str] = &["110", "101", "010"];
const GLIDER: &[&str] = &["010", "001", "111"];

/// Still lifes with no symmetry between them. The one near the last row and column shows whether the
/// cells before it were counted rightly.
pub(super) fn still(size: Size) -> Result<Board> {
    let (rows, columns) = (size.rows(), size.columns());
    let far = shape(BLOCK, rows.saturating_sub(4), columns.saturating_sub(5))
        .filter(|_| rows >= 12 && columns >= 12);
    let beside = shape(BLOCK, 2, columns * 3 / 5).filter(|_| columns >= 16);
    with_cells(
        size,
        shape(BOAT, 1 + usize::from(rows > 6), 2 + usize::from(columns > 7))
            .chain(beside)
            .chain(far),
    )
}

/// The still lifes and a glider, which is different in every generation.
pub(super) fn moving(size: Size) -> Result<Board> {
    let still = still(size)?;
    let cells: Vec<_> = live_cells(&still)?
        .into_iter()
        .filter(|_| size.rows() >= 20)
        .chain(shape(GLIDER, size.rows() * 3 / 5, 3))
        .collect();
    with_cells(size, cells)
}

/// Cells along the middle of one side (top, bottom, left, right), and the places that only a wrapped
/// edge lets them reach.
pub(super) fn at_edge(size: Size, side: usize) -> Result<(Board, Vec<(usize, usize)>)> {
    let (length, depth) =
        if side < 2 { (size.columns(), size.rows()) } else { (size.rows(), size.columns()) };
    let place = |along: usize, inwards: usize| {
        let across = if side.is_multiple_of(2) { inwards } else { depth - 1 - inwards };
        if side < 2 { (across, along) } else { (along, across) }
    };
    // Five in a line give births beside them in each of the first generations.
    let start = (length / 4).max(1);
    let board = with_cells(size, (start..start + 5).map(|along| place(along, 0)))?;
    Ok((board, (start.saturating_sub(1)..start + 6).map(|along| place(along, depth - 1)).collect()))
}

fn live_cells(board: &Board) -> Result<Vec<(usize, usize)>> {
    Ok(verify::differences(board, &Board::new(board.size())?).collect())
}

pub(super) fn transposed(board: &Board) -> Option<Board> {
    let size = board.size();
    Board::from_fn(size, |row, column| board.get(column, row))
        .ok()
        .filter(|_| size.rows() == size.columns())
}

/// From 0 to 1: the cells that live on both boards, over those that live on either.
pub(super) fn likeness(a: &Board, b: &Board) -> f64 {
    let (differing, all) =
        (verify::differences(a, b).count() as f64, (a.population() + b.population()) as f64);
    if all == 0.0 { 0.0 } else { (all - differing) / (all + differing) }
}

/// Whether every live cell of `output` is within `reach` of one of `input`, and the other way round for
/// most, as after a few generations of any rule.
pub(super) fn is_near(output: &Board, input: &Board, reach: usize) -> bool {
    let (Ok(from), Ok(to)) = (live_cells(input), live_cells(output)) else { return false };
    let is_by = |cell: &(usize, usize), others: &[(usize, usize)]| {
        others.iter().any(|other| cell.0.abs_diff(other.0).max(cell.1.abs_diff(other.1)) <= reach)
    };
    to.len() <= 12 * from.len()
        && to.iter().all(|cell| is_by(cell, &from))
        && 3 * from.iter().filter(|cell| is_by(cell, &to)).count() >= from.len()
}
