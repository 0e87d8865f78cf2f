//! What a program's result owes to memory that it has not written.

use std::collections::BTreeMap;

use lifebench_engine::{Board, Rule};
use lifebench_programs::Result;

use super::{function::Class, record::Diagnosis};
use crate::check::{
    battery::{Tested, Topic, trials_of},
    case::Case,
    examiner::{Examiner, Halt},
    findings::Evidence,
};
use crate::step::{Step, View};

pub(super) fn poisoned_heap(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    for trial in trials_of(results, &[Topic::Poison]).into_iter().filter(|trial| trial.is_wrong()) {
        let clean = Case { poison: None, ..trial.case.clone() };
        let unpoisoned = examiner.known_or_probe(&clean)?;
        if unpoisoned.is_none() || unpoisoned.as_ref() == trial.board() {
            continue;
        }
        // Each outcome must repeat, or a race could pass for the poison's doing.
        let repeats = if trial.case.threads == 1 { 1 } else { 3 };
        let mut is_steady = true;
        for _ in 0..repeats {
            is_steady = is_steady
                && examiner.probe(&clean)? == unpoisoned
                && examiner.probe(&trial.case)?.as_ref() == trial.board();
        }
        if is_steady && changes_a_new_board(examiner, &trial.case)? {
            diagnosis.add(Evidence::ChangesWithNewMemory(clean.setting()));
            break;
        }
    }
    Ok(())
}

fn changes_a_new_board(examiner: &mut Examiner<'_>, poisoned: &Case) -> Result<bool, Halt> {
    let new = examiner.on_a_new_board(poisoned)?;
    let clean = examiner.probe(&Case { poison: None, ..new.clone() })?;
    Ok(clean.is_some() && examiner.probe(&new)? != clean)
}

/// The cells of one class, by what became of their state of two generations before.
#[derive(Default)]
struct Tally {
    stayed_dead: usize,
    stayed_alive: usize,
    changed: usize,
}

impl Tally {
    /// A rule gives one result for a class, so keeping both states shows that nothing was written.
    fn is_unwritten(&self) -> bool {
        const FEWEST_WITNESSES: usize = 5;

        self.changed == 0 && self.stayed_dead.min(self.stayed_alive) >= FEWEST_WITNESSES
    }
}

fn add_to_tallies(tallies: &mut BTreeMap<Class, Tally>, view: View, three: &[Board]) {
    let [older, before, after] = three else { return };
    // A program that computes nothing keeps every state, which is another bug.
    if after == before || after == older {
        return;
    }
    let step = Step { before: before.clone(), after: after.clone() };
    for ((row, column), neighbourhood, result) in view.interior(&step) {
        let tally = tallies.entry(Class::of(neighbourhood)).or_default();
        match (older.get(row, column), result) {
            (false, false) => tally.stayed_dead += 1,
            (true, true) => tally.stayed_alive += 1,
            _ => tally.changed += 1,
        }
    }
}

/// The classes in which a cell always has its state of two generations before, as it does in a
/// second buffer that is not written.
pub(super) fn unwritten_classes(
    examiner: &mut Examiner<'_>,
    cases: &[Case],
) -> Result<Vec<Class>, Halt> {
    /// Each costs three runs.
    const MOST_CASES: usize = 6;

    let mut successions = Vec::new();
    for case in cases.iter().take(MOST_CASES) {
        let mut states = vec![Some(case.board.clone())];
        for generations in 1..=3 {
            states.push(examiner.known_or_probe(&Case { generations, ..case.clone() })?);
        }
        successions.extend(states.into_iter().collect::<Option<Vec<Board>>>());
    }
    Ok(unwritten_in(&successions, View::plain(examiner.base_threads), examiner.game.rule))
}

/// The same, from boards of one generation after another.
pub(super) fn unwritten_in(successions: &[Vec<Board>], view: View, rule: Rule) -> Vec<Class> {
    let mut tallies: BTreeMap<Class, Tally> = BTreeMap::new();
    for three in successions.iter().flat_map(|boards| boards.windows(3)) {
        add_to_tallies(&mut tallies, view, three);
    }

    // A class that was too rare to tell goes with the others of its kind, so that it is not taken
    // for a wrong rule.
    let kind_of = |class: &Class| (class.is_alive, class.lives_by(rule));
    let sure = tallies.iter().filter(|(_, tally)| tally.is_unwritten());
    let kinds: Vec<(bool, bool)> = sure.map(|(class, _)| kind_of(class)).collect();
    let is_possible = |class: &Class| tallies.get(class).is_none_or(|tally| tally.changed == 0);
    Class::all().filter(|class| kinds.contains(&kind_of(class)) && is_possible(class)).collect()
}

pub(super) fn evidence_of(unwritten: &[Class]) -> Evidence {
    let counts = |is_alive: bool| {
        unwritten
            .iter()
            .filter(|class| class.is_alive == is_alive)
            .map(|class| class.count)
            .collect()
    };
    Evidence::KeepsOlderState { when_live: counts(true), when_dead: counts(false) }
}
