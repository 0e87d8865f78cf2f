//! Whether a program's edges are meant to wrap.

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::Result;

use super::{
    prober::{Found, Note},
    probes,
};
use crate::step::Cell;

#[derive(Clone, Copy)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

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
fn at_edge(size: Size, side: Side) -> Result<(Board, Vec<Cell>)> {
    /// So many in a line give births beside them in each of the first generations.
    const CELLS: usize = 5;

    let length = match side {
        Side::Top | Side::Bottom => size.columns(),
        Side::Left | Side::Right => size.rows(),
    };
    let start = (length / 4).max(1);
    let mut board = Board::new(size)?;
    probes::draw(&mut board, (start..start + CELLS).map(|along| side.cells(size, along)[0]));
    let reach = start - 1..length.min(start + CELLS + 1);
    Ok((board, reach.map(|along| side.cells(size, along)[1]).collect()))
}

/// Looks for births on the far side of the edge, which no bug of the rule or the ring can cause.
fn wraps(found: &Found<'_>, side: Side) -> Result<bool> {
    /// The probe cannot grow to this, so such a board is junk.
    const JUNK_POPULATION: u64 = 60;

    let (probe, far_side) = at_edge(found.guess.size, side)?;
    let mut board = found.subject.board(&found.guess, &probe, 1)?;
    // It may compute a generation too few.
    if board.as_ref() == Some(&probe) {
        board = found.subject.board(&found.guess, &probe, 2)?;
    }
    let Some(board) = board else { return Ok(false) };
    let is_reached = probes::with_its_transpose(&board)
        .any(|board| far_side.iter().any(|&(row, column)| board.get(row, column)));
    Ok(is_reached && board.population() < JUNK_POPULATION)
}

pub(super) fn find(found: &mut Found<'_>) -> Result<()> {
    let mut count = 0;
    if found.relation.wrong_cells > 0 {
        for side in Side::ALL {
            count += usize::from(wraps(found, side)?);
        }
    } else if found.relation.boundary == Boundary::Torus {
        count = Side::ALL.len();
    }
    match count {
        0 => {}
        1 | 2 => found.notes.push(Note::SomeEdgesWrap { count }),
        // A torus with one wrong edge is still meant as a torus.
        _ => {
            found.guess.draft.boundary = Some(Boundary::Torus);
            found.notes.push(Note::EdgesWrap);
        }
    }
    Ok(())
}
