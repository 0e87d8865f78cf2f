//! One generation as a program computed it, and the ways to see each cell's neighbourhood in it.

use lifebench_engine::Board;

use crate::seams::is_near_seam;

/// No edge can reach a cell this far inside, even if the outer ring is left out.
pub(crate) const MARGIN: usize = 2;

/// A row and a column.
pub(crate) type Cell = (usize, usize);
/// Bit `3 × row + column` is that cell of the 3 × 3 block.
pub(crate) type Neighbourhood = usize;

/// A board, and what the program made of it.
pub(crate) struct Step {
    pub(crate) before: Board,
    pub(crate) after: Board,
}

/// What a program reads for one place of a neighbourhood.
pub(crate) enum Neighbour {
    At(Cell),
    Fixed(bool),
}

/// The order in which a program overwrites its only buffer, if it has but one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overwriting {
    Never,
    ByRows,
    ByColumns,
}

/// How to look at a step, so that each cell depends on its neighbourhood alone.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) is_transposed: bool,
    pub(crate) overwriting: Overwriting,
    /// With more than one, the cells at the bands' seams are left out.
    threads: usize,
}

impl View {
    pub(crate) fn plain(threads: usize) -> Self {
        Self { is_transposed: false, overwriting: Overwriting::Never, threads }
    }

    /// The plainest first.
    pub(crate) fn all(threads: usize) -> impl Iterator<Item = Self> {
        let orders = [Overwriting::Never, Overwriting::ByRows, Overwriting::ByColumns];
        orders.into_iter().flat_map(move |overwriting| {
            [false, true].map(|is_transposed| Self { is_transposed, overwriting, threads })
        })
    }

    pub(crate) fn result(self, step: &Step, (row, column): Cell) -> bool {
        if self.is_transposed { step.after.get(column, row) } else { step.after.get(row, column) }
    }

    /// Whether no bug of the threads can have touched a cell.
    pub(crate) fn covers(self, step: &Step, (row, _): Cell) -> bool {
        let rows = step.before.size().rows();
        let is_left_over = row >= rows - rows % self.threads;
        !is_near_seam(row, rows, self.threads, 1) && !is_left_over
    }

    /// The state of `other` at the moment when `cell` was computed.
    fn state_seen(self, step: &Step, cell: Cell, other: Cell) -> bool {
        let is_overwritten = match self.overwriting {
            Overwriting::Never => false,
            Overwriting::ByRows => other < cell,
            Overwriting::ByColumns => (other.1, other.0) < (cell.1, cell.0),
        };
        if is_overwritten { self.result(step, other) } else { step.before.get(other.0, other.1) }
    }

    pub(crate) fn neighbourhood(
        self,
        step: &Step,
        cell: Cell,
        locate: impl Fn(isize, isize) -> Neighbour,
    ) -> Neighbourhood {
        let mut bits = 0;
        for index in 0..9 {
            let row = cell.0 as isize + index / 3 - 1;
            let column = cell.1 as isize + index % 3 - 1;
            let state = match locate(row, column) {
                Neighbour::At(other) => self.state_seen(step, cell, other),
                Neighbour::Fixed(state) => state,
            };
            bits |= usize::from(state) << index;
        }
        bits
    }

    /// Each cell that no edge can reach, with its neighbourhood and its result.
    pub(crate) fn interior(self, step: &Step) -> impl Iterator<Item = (Cell, Neighbourhood, bool)> {
        /// Of a larger board, some rows stand for all.
        const MOST_CELLS: u64 = 100_000;

        let size = step.before.size();
        let inside = |length: usize| MARGIN..length.saturating_sub(MARGIN);
        let rows = inside(size.rows())
            .step_by(size.cells().div_ceil(MOST_CELLS) as usize)
            .filter(move |&row| self.covers(step, (row, 0)));
        let cells =
            rows.flat_map(move |row| inside(size.columns()).map(move |column| (row, column)));
        cells.map(move |cell| {
            let locate = |row, column| Neighbour::At((row as usize, column as usize));
            (cell, self.neighbourhood(step, cell, locate), self.result(step, cell))
        })
    }
}
