//! Whether a board is the right one, and if not, how it differs.

use lifebench_engine::{Board, Size};

use crate::fault::Cause;

/// The row and column of each cell in which two boards of one size differ.
pub fn differences<'a>(a: &'a Board, b: &'a Board) -> impl Iterator<Item = (usize, usize)> + 'a {
    let rows = (0..a.size().rows()).filter(|&row| a.packed_row(row) != b.packed_row(row));
    rows.flat_map(|row| (0..a.size().columns()).map(move |column| (row, column)))
        .filter(|&(row, column)| a.get(row, column) != b.get(row, column))
}

pub fn same(actual: &Board, expected: &Board) -> Result<(), Cause> {
    if actual.size() != expected.size() {
        return Err(Cause::WrongSize { actual: actual.size(), expected: expected.size() });
    }
    let mut wrong = differences(actual, expected);
    let Some(first) = wrong.next() else { return Ok(()) };
    Err(Cause::WrongCells {
        wrong: 1 + wrong.count() as u64,
        cells: expected.size().cells(),
        first,
    })
}

/// For output that has lost its position: compares the boxes around the live cells.
pub(crate) fn same_when_cropped(actual: &Board, expected: &Board) -> Result<(), Cause> {
    let crop = |board: &Board| {
        cropped(board).map_err(|error| Cause::Unreadable { objection: error.to_string() })
    };
    same(&crop(actual)?, &crop(expected)?)
}

fn cropped(board: &Board) -> Result<Board, lifebench_engine::Error> {
    let empty = Board::new(board.size())?;
    let boxes = differences(board, &empty).map(|(row, column)| (row, column, row, column));
    let (top, left, bottom, right) = boxes
        .reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)))
        .unwrap_or_default();
    let size = Size::new((bottom - top + 1) as u64, (right - left + 1) as u64)?;
    Board::from_fn(size, |row, column| board.get(top + row, left + column))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cropping_forgives_only_the_position() {
        let read = |text: &str| lifebench_formats::read(text.as_bytes(), None).unwrap().board;
        let expected = read("3\n000\n011\n001\n");
        assert_eq!(same_when_cropped(&read("3\n110\n010\n000\n"), &expected), Ok(()));
        assert!(same_when_cropped(&read("3\n110\n100\n000\n"), &expected).is_err());
        assert!(same(&read("3\n110\n010\n000\n"), &expected).is_err());
    }
}
