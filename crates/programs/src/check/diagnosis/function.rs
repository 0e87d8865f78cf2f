//! The function of a cell's neighbourhood that a program computes, learnt from its outputs.

use lifebench_engine::{Board, Rule};

use super::threads::is_near_seam;

/// Bit `3 × row + column` of a neighbourhood is that cell of the 3 × 3 block.
pub(super) const CENTRE: usize = 4;
const RIGHT_WEIGHTS: Weights = [1, 1, 1, 1, 0, 1, 1, 1, 1];

/// How often each cell of the block is counted.
pub(super) type Weights = [u8; 9];

/// A board, and what the program made of it in one step.
pub(super) struct Step {
    pub(super) before: Board,
    pub(super) after: Board,
}

/// The order in which a program overwrites its only buffer, if it has but one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overwriting {
    Never,
    ByRows,
    ByColumns,
}

/// How to look at a step, so that each cell depends on its neighbourhood alone.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) is_transposed: bool,
    pub(super) overwriting: Overwriting,
    /// With more than one, the cells at the bands' seams are left out.
    pub(super) threads: usize,
}

impl View {
    pub(super) fn all(threads: usize) -> impl Iterator<Item = Self> {
        let orders = [Overwriting::Never, Overwriting::ByRows, Overwriting::ByColumns];
        orders.into_iter().flat_map(move |overwriting| {
            [false, true].map(|is_transposed| Self { is_transposed, overwriting, threads })
        })
    }

    pub(super) fn result(self, step: &Step, (row, column): (usize, usize)) -> bool {
        if self.is_transposed { step.after.get(column, row) } else { step.after.get(row, column) }
    }

    pub(super) fn covers(self, step: &Step, (row, _): (usize, usize)) -> bool {
        let rows = step.before.size().rows();
        !is_near_seam(row, rows, self.threads, 1) && row < rows - rows % self.threads
    }

    /// The neighbourhood of `cell`. `locate` gives the cell that a place stands for, or its fixed state.
    pub(super) fn neighbourhood(
        self,
        step: &Step,
        cell: (usize, usize),
        locate: impl Fn(isize, isize) -> Result<(usize, usize), bool>,
    ) -> usize {
        (0..9).fold(0, |bits, index| {
            let place = locate(cell.0 as isize + index / 3 - 1, cell.1 as isize + index % 3 - 1);
            let state = place.map_or_else(
                |fixed| fixed,
                |other| match self.overwriting {
                    Overwriting::ByRows if other < cell => self.result(step, other),
                    Overwriting::ByColumns if (other.1, other.0) < (cell.1, cell.0) => {
                        self.result(step, other)
                    }
                    _ => step.before.get(other.0, other.1),
                },
            );
            bits | usize::from(state) << index
        })
    }

    /// Each cell that no edge can reach, with its neighbourhood and its result.
    pub(super) fn interior(
        self,
        step: &Step,
    ) -> impl Iterator<Item = ((usize, usize), usize, bool)> {
        let size = step.before.size();
        let cells = (2..size.rows().saturating_sub(2)).flat_map(move |row| {
            (2..size.columns().saturating_sub(2)).map(move |column| (row, column))
        });
        cells.filter(move |&cell| self.covers(step, cell)).map(move |cell| {
            (
                cell,
                self.neighbourhood(step, cell, |row, column| Ok((row as usize, column as usize))),
                self.result(step, cell),
            )
        })
    }
}

pub(super) fn is_alive(neighbourhood: usize) -> bool {
    neighbourhood >> CENTRE & 1 == 1
}

pub(super) fn count(neighbourhood: usize, weights: Weights) -> u8 {
    (0..9).map(|index| (neighbourhood >> index & 1) as u8 * weights[index]).sum()
}

/// A cell's state and its true count of neighbours.
pub(super) fn class_of(neighbourhood: usize) -> (bool, u8) {
    (is_alive(neighbourhood), count(neighbourhood, RIGHT_WEIGHTS))
}

pub(super) struct Function {
    pub(super) view: View,
    /// By neighbourhood; `None` for one that never occurred.
    pub(super) table: Vec<Option<bool>>,
}

/// How a function differs from the rule.
#[derive(Debug, PartialEq)]
pub(super) struct Departure {
    /// Each cell of the block that is counted wrongly, with how often it is.
    pub(super) miscounted: Vec<(usize, u8)>,
    /// Each state and count whose result is the opposite of the rule's.
    pub(super) inverted: Vec<(bool, u8)>,
}

impl Function {
    /// `None` if one neighbourhood had both results, or if there were too few cells to tell.
    pub(super) fn learn(view: View, steps: &[Step]) -> Option<Self> {
        const FEWEST_CELLS: usize = 700;

        let (mut table, mut cells) = (vec![None; 512], 0);
        for (_, neighbourhood, result) in steps.iter().flat_map(|step| view.interior(step)) {
            (*table[neighbourhood].get_or_insert(result) == result).then_some(())?;
            cells += 1;
        }
        (cells >= FEWEST_CELLS).then_some(Self { view, table })
    }

    fn entries(&self) -> impl Iterator<Item = (usize, bool)> + Clone {
        self.table
            .iter()
            .enumerate()
            .filter_map(|(neighbourhood, result)| Some((neighbourhood, (*result)?)))
    }

    /// Whether it gives back its input or an empty board, and so computes nothing.
    pub(super) fn is_idle(&self) -> bool {
        self.entries().all(|(neighbourhood, result)| result == is_alive(neighbourhood))
            || self.entries().all(|(_, result)| !result)
    }

    pub(super) fn has_no_survivors(&self) -> bool {
        self.entries().all(|(neighbourhood, result)| !(is_alive(neighbourhood) && result))
    }

    pub(super) fn explains(&self, step: &Step) -> bool {
        self.view.interior(step).all(|(_, neighbourhood, result)| {
            self.table[neighbourhood].is_none_or(|known| known == result)
        })
    }

    /// The fewest changes to the counting and to the rule that give this function, leaving out the
    /// `ignored` classes. `None` if no count of neighbours decides the result.
    pub(super) fn departure(&self, rule: Rule, ignored: &[(bool, u8)]) -> Option<Departure> {
        let entries: Vec<(usize, bool)> =
            self.entries().filter(|&(each, _)| !ignored.contains(&class_of(each))).collect();
        let all_weights = (0..3_u32.pow(9))
            .map(|code| std::array::from_fn(|index| (code / 3_u32.pow(index as u32) % 3) as u8));
        let departures = all_weights.filter_map(|weights: Weights| {
            let mut results = [[None; 19]; 2];
            for &(neighbourhood, result) in &entries {
                let known = &mut results[usize::from(is_alive(neighbourhood))]
                    [usize::from(count(neighbourhood, weights))];
                (*known.get_or_insert(result) == result).then_some(())?;
            }
            let classes = [false, true]
                .into_iter()
                .flat_map(|alive| (0..19).map(move |count| (alive, count)));
            let inverted = classes.filter(|&(alive, count)| {
                results[usize::from(alive)][usize::from(count)] == Some(!rule.next(alive, count))
            });
            let miscounted = weights
                .into_iter()
                .enumerate()
                .filter(|&(index, weight)| weight != RIGHT_WEIGHTS[index]);
            Some(Departure { miscounted: miscounted.collect(), inverted: inverted.collect() })
        });
        departures
            .min_by_key(|each| (each.miscounted.len() + each.inverted.len(), each.miscounted.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn departure_of(next: impl Fn(usize) -> bool) -> Option<Departure> {
        let view = View::all(1).next().unwrap();
        Function { view, table: (0..512).map(|each| Some(next(each))).collect() }
            .departure(Rule::CONWAY, &[])
    }

    #[test]
    fn the_simplest_explanation_wins() {
        let conway =
            |each: usize, weights: Weights| Rule::CONWAY.next(is_alive(each), count(each, weights));
        let departure = |miscounted: &[(usize, u8)], inverted: &[(bool, u8)]| {
            Some(Departure { miscounted: miscounted.to_vec(), inverted: inverted.to_vec() })
        };
        assert_eq!(departure_of(|each| conway(each, RIGHT_WEIGHTS)), departure(&[], &[]));
        // This is also the rule B3/S12, which would take two changes.
        assert_eq!(departure_of(|each| conway(each, [1; 9])), departure(&[(CENTRE, 1)], &[]));
        let skewed = [2, 1, 0, 1, 0, 1, 1, 1, 1];
        let both = departure_of(|each| {
            conway(each, skewed) || !is_alive(each) && count(each, skewed) == 6
        });
        assert_eq!(both, departure(&[(0, 2), (2, 0)], &[(false, 6)]));
        assert_eq!(
            departure_of(|each| conway(each, RIGHT_WEIGHTS) ^ (each == 0b000_000_111)),
            None
        );
    }
}
