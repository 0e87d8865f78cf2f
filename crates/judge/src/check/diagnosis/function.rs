//! The function of a cell's neighbourhood that a program computes, learnt from its outputs.

use lifebench_engine::{Board, Rule};

use super::seams::is_near_seam;
use crate::check::{
    case::Trial,
    findings::{Direction, RuleErrors},
};

/// No edge can reach a cell this far inside, even if the outer ring is left out.
pub(super) const MARGIN: usize = 2;
const RIGHT_WEIGHTS: Weights = [1, 1, 1, 1, 0, 1, 1, 1, 1];
/// A slip counts a cell never, once or twice.
const MOST_WEIGHT: u8 = 2;
const MOST_COUNT: usize = 9 * MOST_WEIGHT as usize;

/// A row and a column.
pub(super) type Cell = (usize, usize);
/// Bit `3 × row + column` is that cell of the 3 × 3 block.
pub(super) type Neighbourhood = usize;
/// How often each cell of the block is counted.
type Weights = [u8; 9];

/// A cell's state and its count of neighbours, which are all that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    pub(super) is_alive: bool,
    pub(super) count: u8,
}

impl Class {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let with_counts = |is_alive| (0..=8).map(move |count| Self { is_alive, count });
        [false, true].into_iter().flat_map(with_counts)
    }

    pub(super) fn of(neighbourhood: Neighbourhood) -> Self {
        Self::weighted(neighbourhood, &RIGHT_WEIGHTS)
    }

    fn weighted(neighbourhood: Neighbourhood, weights: &Weights) -> Self {
        let mut count = 0;
        for (index, weight) in weights.iter().enumerate() {
            count += (neighbourhood >> index & 1) as u8 * weight;
        }
        Self { is_alive: neighbourhood >> Direction::Centre as usize & 1 == 1, count }
    }

    pub(super) fn lives_by(self, rule: Rule) -> bool {
        rule.next(self.is_alive, self.count)
    }
}

/// A board, and what the program made of it.
pub(super) struct Step {
    pub(super) before: Board,
    pub(super) after: Board,
}

impl Step {
    pub(super) fn of(trial: &Trial) -> Option<Self> {
        Some(Self { before: trial.case.board.clone(), after: trial.board()?.clone() })
    }
}

/// What a program reads for one place of a neighbourhood.
pub(super) enum Neighbour {
    At(Cell),
    Fixed(bool),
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
    threads: usize,
}

impl View {
    pub(super) fn plain(threads: usize) -> Self {
        Self { is_transposed: false, overwriting: Overwriting::Never, threads }
    }

    /// The plainest first.
    pub(super) fn all(threads: usize) -> impl Iterator<Item = Self> {
        let orders = [Overwriting::Never, Overwriting::ByRows, Overwriting::ByColumns];
        orders.into_iter().flat_map(move |overwriting| {
            [false, true].map(|is_transposed| Self { is_transposed, overwriting, threads })
        })
    }

    pub(super) fn result(self, step: &Step, (row, column): Cell) -> bool {
        if self.is_transposed { step.after.get(column, row) } else { step.after.get(row, column) }
    }

    /// Whether no bug of the threads can have touched a cell.
    pub(super) fn covers(self, step: &Step, (row, _): Cell) -> bool {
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

    pub(super) fn neighbourhood(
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
    pub(super) fn interior(self, step: &Step) -> impl Iterator<Item = (Cell, Neighbourhood, bool)> {
        let size = step.before.size();
        let inside = |length: usize| MARGIN..length.saturating_sub(MARGIN);
        let rows = inside(size.rows()).filter(move |&row| self.covers(step, (row, 0)));
        let cells =
            rows.flat_map(move |row| inside(size.columns()).map(move |column| (row, column)));
        cells.map(move |cell| {
            let locate = |row, column| Neighbour::At((row as usize, column as usize));
            (cell, self.neighbourhood(step, cell, locate), self.result(step, cell))
        })
    }
}

pub(super) struct Function {
    pub(super) view: View,
    /// By neighbourhood; `None` for one that never occurred.
    pub(super) table: Vec<Option<bool>>,
}

/// How a function differs from the rule.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Departure {
    /// Each cell of the block that is counted wrongly, with how often it is.
    pub(super) miscounted: Vec<(Direction, u8)>,
    /// Those whose result is the opposite of the rule's.
    inverted: Vec<Class>,
}

impl Departure {
    pub(super) fn rule_errors(&self, rule: Rule) -> Option<RuleErrors> {
        let mut errors = RuleErrors::default();
        for class in &self.inverted {
            let counts = match (class.is_alive, class.lives_by(rule)) {
                (false, false) => &mut errors.also_born,
                (false, true) => &mut errors.not_born,
                (true, false) => &mut errors.also_survives,
                (true, true) => &mut errors.dies,
            };
            counts.push(class.count);
        }
        if self.inverted.is_empty() { None } else { Some(errors) }
    }
}

impl Function {
    /// `None` if one neighbourhood had both results, or if there were too few cells to tell.
    pub(super) fn learn(view: View, steps: &[Step]) -> Option<Self> {
        /// With fewer, few of the 512 neighbourhoods occur twice, and noise would pass for a function.
        const FEWEST_CELLS: usize = 700;

        let mut table = vec![None; 512];
        let mut cells = 0;
        for (_, neighbourhood, result) in steps.iter().flat_map(|step| view.interior(step)) {
            if *table[neighbourhood].get_or_insert(result) != result {
                return None;
            }
            cells += 1;
        }
        if cells < FEWEST_CELLS { None } else { Some(Self { view, table }) }
    }

    fn entries(&self) -> impl Iterator<Item = (Neighbourhood, bool)> {
        (0..)
            .zip(&self.table)
            .filter_map(|(neighbourhood, result)| Some((neighbourhood, (*result)?)))
    }

    /// Whether it gives back its input or an empty board, and so computes nothing.
    pub(super) fn is_idle(&self) -> bool {
        self.entries().all(|(each, result)| result == Class::of(each).is_alive)
            || self.entries().all(|(_, result)| !result)
    }

    pub(super) fn has_no_survivors(&self) -> bool {
        !self.entries().any(|(each, result)| Class::of(each).is_alive && result)
    }

    pub(super) fn explains(&self, step: &Step) -> bool {
        self.view.interior(step).all(|(_, neighbourhood, result)| {
            self.table[neighbourhood].is_none_or(|known| known == result)
        })
    }

    /// The fewest changes to the counting and to the rule that give this function, leaving out the
    /// `ignored` classes. `None` if no count of neighbours decides the result.
    pub(super) fn departure(&self, rule: Rule, ignored: &[Class]) -> Option<Departure> {
        let entries: Vec<(Neighbourhood, bool)> =
            self.entries().filter(|&(each, _)| !ignored.contains(&Class::of(each))).collect();
        let choices = u32::from(MOST_WEIGHT) + 1;
        let weights_of = |code: u32| -> Weights {
            std::array::from_fn(|index| (code / choices.pow(index as u32) % choices) as u8)
        };
        (0..choices.pow(9))
            .filter_map(|code| departure_with(&weights_of(code), &entries, rule))
            .min_by_key(|each| (each.miscounted.len() + each.inverted.len(), each.miscounted.len()))
    }
}

/// `None` if a count with these weights does not decide the result.
fn departure_with(
    weights: &Weights,
    entries: &[(Neighbourhood, bool)],
    rule: Rule,
) -> Option<Departure> {
    let mut results = [[None; MOST_COUNT + 1]; 2];
    let mut departure = Departure::default();
    for &(neighbourhood, result) in entries {
        let class = Class::weighted(neighbourhood, weights);
        let known = &mut results[usize::from(class.is_alive)][usize::from(class.count)];
        match known.replace(result) {
            Some(earlier) if earlier != result => return None,
            None if result != class.lives_by(rule) => departure.inverted.push(class),
            _ => {}
        }
    }
    departure.inverted.sort();
    for (index, direction) in Direction::ALL.into_iter().enumerate() {
        if weights[index] != RIGHT_WEIGHTS[index] {
            departure.miscounted.push((direction, weights[index]));
        }
    }
    Some(departure)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn departure_of(next: impl Fn(Neighbourhood) -> bool) -> Option<Departure> {
        let table = (0..512).map(|each| Some(next(each))).collect();
        Function { view: View::plain(1), table }.departure(Rule::CONWAY, &[])
    }

    #[test]
    fn the_simplest_explanation_wins() {
        let conway = |each, weights| Class::weighted(each, &weights).lives_by(Rule::CONWAY);
        let departure = |miscounted: &[(Direction, u8)], inverted: &[Class]| {
            Some(Departure { miscounted: miscounted.to_vec(), inverted: inverted.to_vec() })
        };
        assert_eq!(departure_of(|each| conway(each, RIGHT_WEIGHTS)), departure(&[], &[]));
        // This is also the rule B3/S12, which would take two changes.
        let counts_itself = departure(&[(Direction::Centre, 1)], &[]);
        assert_eq!(departure_of(|each| conway(each, [1; 9])), counts_itself);

        let skewed = [2, 1, 0, 1, 0, 1, 1, 1, 1];
        let six = Class { is_alive: false, count: 6 };
        let both =
            departure_of(|each| conway(each, skewed) || Class::weighted(each, &skewed) == six);
        assert_eq!(
            both,
            departure(&[(Direction::UpperLeft, 2), (Direction::UpperRight, 0)], &[six])
        );
        let one_exception = |each| conway(each, RIGHT_WEIGHTS) ^ (each == 0b000_000_111);
        assert_eq!(departure_of(one_exception), None);
    }
}
