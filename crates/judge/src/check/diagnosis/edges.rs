//! What a program takes to lie beyond each edge and corner, given the function that it computes.

use lifebench_engine::{Boundary, Size};

use super::function::Function;
use crate::{
    check::findings::{Beyond, Direction, EdgeFlaw},
    step::{Cell, MARGIN, Neighbour, Step},
};

pub(super) const SIDES: [Direction; 4] =
    [Direction::Upper, Direction::Lower, Direction::Left, Direction::Right];
const CORNERS: [Direction; 4] =
    [Direction::UpperLeft, Direction::UpperRight, Direction::LowerLeft, Direction::LowerRight];

/// A corner that sees live cells always dies too, so the plainer reading comes first.
const READINGS: [Beyond; 7] = [
    Beyond::DeadCells,
    Beyond::OppositeEdge,
    Beyond::NextRow,
    Beyond::OwnCopies,
    Beyond::Frozen,
    Beyond::Wiped,
    Beyond::LiveCells,
];

/// What a place stands for, which may lie one step outside the board.
fn locate(beyond: Beyond, size: Size, row: isize, column: isize) -> Neighbour {
    let (rows, columns) = (size.rows() as isize, size.columns() as isize);
    let flat = row * columns + column;
    let (row, column) = match beyond {
        Beyond::OppositeEdge => (row.rem_euclid(rows), column.rem_euclid(columns)),
        Beyond::NextRow => (flat.div_euclid(columns), flat.rem_euclid(columns)),
        Beyond::OwnCopies => (row.clamp(0, rows - 1), column.clamp(0, columns - 1)),
        _ => (row, column),
    };
    if (0..rows).contains(&row) && (0..columns).contains(&column) {
        Neighbour::At((row as usize, column as usize))
    } else {
        Neighbour::Fixed(beyond == Beyond::LiveCells)
    }
}

/// A corner's cell, or a side's cells without those that a corner can reach.
pub(super) fn cells_at(place: Direction, size: Size) -> Vec<Cell> {
    let (last_row, last_column) = (size.rows() - 1, size.columns() - 1);
    let along = |length: usize| MARGIN..length.saturating_sub(MARGIN);
    match place {
        Direction::Upper => along(size.columns()).map(|column| (0, column)).collect(),
        Direction::Lower => along(size.columns()).map(|column| (last_row, column)).collect(),
        Direction::Left => along(size.rows()).map(|row| (row, 0)).collect(),
        Direction::Right => along(size.rows()).map(|row| (row, last_column)).collect(),
        Direction::UpperLeft => vec![(0, 0)],
        Direction::UpperRight => vec![(0, last_column)],
        Direction::LowerLeft => vec![(last_row, 0)],
        Direction::LowerRight => vec![(last_row, last_column)],
        Direction::Centre => Vec::new(),
    }
}

struct Observed<'a> {
    steps: &'a [Step],
    function: &'a Function,
}

impl Observed<'_> {
    fn fits(&self, beyond: Beyond, step: &Step, cell: Cell) -> bool {
        let view = self.function.view;
        let predicted = match beyond {
            Beyond::Frozen => Some(step.before.get(cell.0, cell.1)),
            Beyond::Wiped => Some(false),
            _ => {
                let locate = |row, column| locate(beyond, step.before.size(), row, column);
                self.function.table[view.neighbourhood(step, cell, locate)]
            }
        };
        !view.covers(step, cell) || predicted.is_none_or(|state| state == view.result(step, cell))
    }

    /// The first reading that fits every step, starting with the `expected` one.
    fn reading(&self, place: Direction, expected: Beyond) -> Option<Beyond> {
        /// An edge where hardly anything lives never changes and is always dead, by mere chance.
        const FEWEST_LIVE_CELLS: usize = 8;
        let cells = || {
            self.steps.iter().flat_map(|step| {
                cells_at(place, step.before.size()).into_iter().map(move |cell| (step, cell))
            })
        };
        let live = cells().filter(|(step, (row, column))| step.before.get(*row, *column)).count();
        let ruled_out = cells().filter(|&(step, cell)| !self.fits(expected, step, cell)).count();
        let has_life = live >= if CORNERS.contains(&place) { 1 } else { FEWEST_LIVE_CELLS };
        let is_telling = |beyond: &Beyond| match beyond {
            Beyond::Frozen => has_life,
            Beyond::Wiped => has_life || ruled_out >= FEWEST_LIVE_CELLS,
            _ => true,
        };
        let mut readings = [expected].into_iter().chain(READINGS).filter(is_telling);
        readings.find(|&beyond| cells().all(|(step, cell)| self.fits(beyond, step, cell)))
    }

    /// The corners that do not behave as the whole `ring` does.
    fn wrong_corners(&self, ring: Beyond) -> Vec<(Direction, Option<Beyond>)> {
        let mut wrong = Vec::new();
        for corner in CORNERS {
            match self.reading(corner, ring) {
                Some(reading) if reading == ring => {}
                // One cell a board is too little evidence for any other reading.
                plain @ Some(Beyond::Frozen | Beyond::Wiped) => wrong.push((corner, plain)),
                _ => wrong.push((corner, None)),
            }
        }
        wrong
    }
}

pub(super) fn flaws(steps: &[Step], function: &Function, boundary: Boundary) -> Vec<EdgeFlaw> {
    let observed = Observed { steps, function };
    let is_torus = boundary == Boundary::Torus;
    let right = if is_torus { Beyond::OppositeEdge } else { Beyond::DeadCells };
    let mut sides = SIDES.map(|side| observed.reading(side, right));
    let ring = if sides == [sides[0]; 4] { sides[0] } else { None };
    match ring {
        Some(Beyond::Frozen) => return vec![EdgeFlaw::FrozenRing],
        Some(Beyond::Wiped) => return vec![EdgeFlaw::WipedRing],
        _ => {}
    }

    // A side that a flaw explains counts as right from then on.
    let mut flaws = Vec::new();
    if sides[2..].contains(&Some(Beyond::NextRow)) {
        flaws.push(EdgeFlaw::JoinedRows);
        // An index that goes round the whole array joins the top to the bottom too.
        for side in &mut sides {
            if matches!(side, Some(Beyond::NextRow | Beyond::OppositeEdge)) {
                *side = Some(right);
            }
        }
    }
    let mut take_wrapping = |first: usize| {
        let pair = &mut sides[first..first + 2];
        let wraps = !is_torus && *pair == [Some(Beyond::OppositeEdge); 2];
        if wraps {
            pair.fill(Some(right));
        }
        wraps
    };
    let (top_to_bottom, left_to_right) = (take_wrapping(0), take_wrapping(2));
    if top_to_bottom || left_to_right {
        flaws.push(EdgeFlaw::Wraps { top_to_bottom, left_to_right });
    }

    let has_dead_edges_on_torus = is_torus && ring == Some(Beyond::DeadCells);
    let mut wrong = Vec::new();
    if !has_dead_edges_on_torus {
        wrong.extend(SIDES.into_iter().zip(sides).filter(|&(_, side)| side != Some(right)));
    }
    if let Some(ring @ (Beyond::DeadCells | Beyond::OppositeEdge)) = ring {
        wrong.extend(observed.wrong_corners(ring));
    }
    if has_dead_edges_on_torus || !wrong.is_empty() {
        flaws.push(EdgeFlaw::Places { has_dead_edges_on_torus, wrong });
    }
    flaws
}
