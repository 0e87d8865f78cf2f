//! The classic mistakes, each as a Life program that makes it on purpose.

use std::ops::Range;

use lifebench_engine::{Board, Boundary};

use super::Case;
use crate::Result;

/// How a program deals the rows out to its threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    LastTakesTheRest,
    FirstOnesTakeOneMore,
    Proportional,
    RoundedUp,
}

impl Split {
    pub(super) const ALL: [Self; 4] =
        [Self::LastTakesTheRest, Self::FirstOnesTakeOneMore, Self::Proportional, Self::RoundedUp];

    /// The first row of each band but the first.
    pub(super) fn seams(self, rows: usize, threads: usize) -> Vec<usize> {
        let starts = (1..threads).map(|band| match self {
            Self::LastTakesTheRest => band * (rows / threads),
            Self::FirstOnesTakeOneMore => band * (rows / threads) + band.min(rows % threads),
            Self::Proportional => band * rows / threads,
            Self::RoundedUp => band * rows.div_ceil(threads),
        });
        starts.filter(|&start| start < rows).collect()
    }
}

/// What is left in cells that a program never computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remains {
    Input,
    Dead,
    /// Two buffers are swapped, one with the input and one empty.
    Alternating,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bug {
    Wraps {
        rows: bool,
        columns: bool,
    },
    RowEndsJoin {
        is_cyclic: bool,
    },
    RingSkipped(Remains),
    RingIgnoredFromTheStart,
    RingWipedAtTheEnd,
    OneTooMany,
    OneTooFew,
    /// The wrong one of two buffers is written, after an odd or an even count.
    OneTooFewWhen {
        is_odd: bool,
    },
    InPlace {
        by_columns: bool,
    },
    Transposed,
    Leftover {
        remains: Remains,
        in_columns: bool,
    },
    /// Across a seam, a band sees dead cells or the input.
    BlindSeams(Split, Remains),
}

impl Bug {
    pub(super) fn all() -> Vec<Self> {
        let (both, remains) =
            ([false, true], [Remains::Input, Remains::Dead, Remains::Alternating]);
        let mut bugs = vec![
            Self::OneTooMany,
            Self::OneTooFew,
            Self::Transposed,
            Self::RingIgnoredFromTheStart,
            Self::RingWipedAtTheEnd,
        ];
        bugs.extend(remains.map(Self::RingSkipped));
        for flag in both {
            bugs.extend([
                Self::RowEndsJoin { is_cyclic: flag },
                Self::OneTooFewWhen { is_odd: flag },
                Self::InPlace { by_columns: flag },
            ]);
            bugs.extend(both.map(|columns| Self::Wraps { rows: flag, columns }));
            bugs.extend(remains.map(|remains| Self::Leftover { remains, in_columns: flag }));
        }
        bugs.extend(Split::ALL.into_iter().flat_map(|split| {
            [Remains::Dead, Remains::Input].map(|seen| Self::BlindSeams(split, seen))
        }));
        bugs
    }

    /// The bug's name, and where to look.
    pub(super) fn explanation(self, boundary: Boundary) -> &'static str {
        match self {
            Self::Wraps { .. } if boundary == Boundary::Torus => {
                "dead edges. On a torus, each edge must join the opposite one"
            }
            Self::Wraps { .. } => {
                "wrapped edges. Cells outside the board are dead, so a neighbour's index must not go round with %"
            }
            Self::RowEndsJoin { .. } => {
                "a row's end is joined to the next row. In a flat array, test the column as well as the index"
            }
            Self::RingSkipped(Remains::Input) => {
                "the outer ring is frozen. The first and last rows and columns must be computed too"
            }
            Self::RingSkipped(_) | Self::RingIgnoredFromTheStart | Self::RingWipedAtTheEnd => {
                "the outer ring is wiped. The first and last rows and columns are part of the board, and must be computed"
            }
            Self::OneTooMany => {
                "one generation too many. Look for <= in the loop over the generations"
            }
            Self::OneTooFew => {
                "one generation too few. Look at the loop's bounds, and at which buffer is written out"
            }
            Self::OneTooFewWhen { .. } => {
                "one generation too few, for every second count. The same buffer is always written out, whichever is newer"
            }
            Self::InPlace { .. } => {
                "updating in place. New cells overwrite old ones that their neighbours still need; use a second buffer"
            }
            Self::Transposed => {
                "rows and columns are swapped. The board is read or written with its indices the other way round"
            }
            Self::Leftover { in_columns: false, .. } => {
                "leftover rows. When the threads do not divide the board, nobody computes the last rows"
            }
            Self::Leftover { .. } => {
                "leftover columns. When the threads do not divide the board, nobody computes the last columns"
            }
            Self::BlindSeams(..) => {
                "errors along band seams. A thread does not see its neighbours' current edge rows"
            }
        }
    }

    /// What a program with this bug, and no other, gives.
    pub(super) fn simulate(self, case: &Case, boundary: Boundary) -> Result<Board> {
        let side = case.side();
        let is_torus = boundary == Boundary::Torus;
        let mut world = World {
            bug: self,
            case,
            side,
            wraps: (is_torus, is_torus),
            seams: Vec::new(),
            cells: Vec::new(),
        };
        match self {
            Self::Wraps { rows, columns } => world.wraps = (rows, columns),
            Self::BlindSeams(split, _) => world.seams = split.seams(side, case.threads),
            _ => {}
        }
        let places = (0..side * side).map(|index| (index / side, index % side));
        let is_kept = |row: usize, column: usize, wiping: Self| {
            self != wiping || !is_on_ring(row, column, side)
        };
        world.cells = places
            .map(|(row, column)| {
                case.board.get(row, column) && is_kept(row, column, Self::RingIgnoredFromTheStart)
            })
            .collect();
        let generations = match self {
            Self::OneTooMany => case.generations + 1,
            Self::OneTooFew => case.generations - 1,
            Self::OneTooFewWhen { is_odd } => {
                case.generations - u64::from((case.generations % 2 == 1) == is_odd)
            }
            _ => case.generations,
        };
        (1..=generations).for_each(|generation| world.step(generation));
        Ok(Board::from_fn(case.board.size(), |row, column| {
            let index =
                if self == Self::Transposed { column * side + row } else { row * side + column };
            world.cells[index] && is_kept(row, column, Self::RingWipedAtTheEnd)
        })?)
    }
}

fn is_on_ring(row: usize, column: usize, side: usize) -> bool {
    [row, column].iter().any(|&index| index == 0 || index == side - 1)
}

struct World<'a> {
    bug: Bug,
    case: &'a Case,
    side: usize,
    /// Whether the rows wrap, and whether the columns do.
    wraps: (bool, bool),
    seams: Vec<usize>,
    cells: Vec<bool>,
}

impl World<'_> {
    fn step(&mut self, generation: u64) {
        let mut next = self.cells.clone();
        for index in 0..self.cells.len() {
            let (mut row, mut column) = (index / self.side, index % self.side);
            if self.bug == (Bug::InPlace { by_columns: true }) {
                (row, column) = (column, row);
            }
            let alive = match self.remains(row, column) {
                Some(Remains::Input) => self.case.board.get(row, column),
                Some(Remains::Alternating) => {
                    generation.is_multiple_of(2) && self.case.board.get(row, column)
                }
                Some(Remains::Dead) => false,
                None => self.by_the_rule(row, column),
            };
            next[row * self.side + column] = alive;
            if matches!(self.bug, Bug::InPlace { .. }) {
                self.cells[row * self.side + column] = alive;
            }
        }
        self.cells = next;
    }

    /// What a cell holds, if it is one that is never computed.
    fn remains(&self, row: usize, column: usize) -> Option<Remains> {
        let leftover: Range<usize> = self.side - self.side % self.case.threads..self.side;
        match self.bug {
            Bug::RingSkipped(remains) if is_on_ring(row, column, self.side) => Some(remains),
            Bug::RingIgnoredFromTheStart if is_on_ring(row, column, self.side) => {
                Some(Remains::Dead)
            }
            Bug::Leftover { remains, in_columns }
                if leftover.contains(if in_columns { &column } else { &row }) =>
            {
                Some(remains)
            }
            _ => None,
        }
    }

    fn by_the_rule(&self, row: usize, column: usize) -> bool {
        let offsets = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        let live =
            offsets.into_iter().filter(|&offset| self.neighbour(row, column, offset)).count();
        live == 3 || live == 2 && self.cells[row * self.side + column]
    }

    fn neighbour(&self, row: usize, column: usize, (down, right): (isize, isize)) -> bool {
        let within = |index: isize, length: usize, wraps: bool| {
            let wrapped = index.rem_euclid(length as isize);
            (wraps || wrapped == index).then_some(wrapped as usize)
        };
        let (y, x) = (row as isize + down, column as isize + right);
        if let Bug::RowEndsJoin { is_cyclic } = self.bug {
            return within(y * self.side as isize + x, self.cells.len(), is_cyclic)
                .is_some_and(|index| self.cells[index]);
        }
        let Some((y, x)) =
            within(y, self.side, self.wraps.0).zip(within(x, self.side, self.wraps.1))
        else {
            return false;
        };
        match self.bug {
            Bug::BlindSeams(_, seen) if y != row && self.seams.contains(&y.max(row)) => {
                seen == Remains::Input && self.case.board.get(y, x)
            }
            _ => self.cells[y * self.side + x],
        }
    }
}
