//! The function of a cell's neighbourhood that a program computes, learnt from its outputs.

use lifebench_engine::Rule;

use crate::{
    check::findings::{Direction, RuleErrors},
    step::{Neighbourhood, Step, View},
};

const RIGHT_WEIGHTS: Weights = [1, 1, 1, 1, 0, 1, 1, 1, 1];
/// A slip counts a cell never, once or twice.
const MOST_WEIGHT: u8 = 2;
const MOST_COUNT: usize = 9 * MOST_WEIGHT as usize;

/// How often each cell of the block is counted.
type Weights = [u8; 9];

/// A cell's state and its count of neighbours, which are all that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::check) struct Class {
    pub(in crate::check) is_alive: bool,
    pub(in crate::check) count: u8,
}

impl Class {
    pub(in crate::check) fn all() -> impl Iterator<Item = Self> {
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

pub(super) struct Function {
    pub(super) view: View,
    /// By neighbourhood; `None` for one that never occurred.
    pub(super) table: Vec<Option<bool>>,
}

/// One generation as the program computes it.
pub(super) struct OwnStep {
    pub(super) function: Function,
    /// The count for which it takes exactly one step.
    pub(super) asked: u64,
    pub(super) is_the_rule: bool,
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
    pub(super) fn of_rule(rule: Rule, threads: usize) -> Self {
        let table = (0..512).map(|each| Some(Class::of(each).lives_by(rule))).collect();
        Self { view: View::plain(threads), table }
    }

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
        let size = step.before.size();
        if self.view.is_transposed && size.rows() != size.columns() {
            return false;
        }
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
