//! The single generations that some runs have shown, and the function that they bear out.

use std::collections::{BTreeMap, BTreeSet};

use lifebench_engine::Board;
use lifebench_programs::own_board::Span;

use crate::{
    check::{
        diagnosis::function::{Class, Function},
        own_board::Run,
    },
    step::{Step, View},
};

fn step_of(span: &Span) -> Step {
    Step { before: span.before.clone(), after: span.after.clone() }
}

/// The single generations of a run.
pub(super) fn steps_in(run: &Run) -> Vec<Step> {
    run.spans.iter().filter(|span| span.generations == 1).map(step_of).collect()
}

/// Also those between the last boards of two runs from one start, of which one is a generation longer.
pub(super) fn all_steps(runs: &[Run]) -> Vec<Step> {
    let mut steps: Vec<Step> = runs.iter().flat_map(steps_in).collect();
    for pair in runs.windows(2) {
        if let ([shorter], [longer]) = (&pair[0].spans[..], &pair[1].spans[..])
            && shorter.before == longer.before
            && shorter.generations + 1 == longer.generations
        {
            steps.push(Step { before: shorter.after.clone(), after: longer.after.clone() });
        }
    }
    steps
}

/// The frames of each run that followed each other without a gap.
pub(super) fn successions(runs: &[Run]) -> Vec<Vec<Board>> {
    let of_run = |run: &Run| {
        let steps = steps_in(run);
        let is_unbroken = steps.windows(2).all(|pair| pair[0].after == pair[1].before);
        let first = steps.first().map(|step| step.before.clone()).filter(|_| is_unbroken)?;
        Some([first].into_iter().chain(steps.into_iter().map(|step| step.after)).collect())
    };
    runs.iter().filter_map(of_run).collect()
}

/// A function that so many different neighbourhoods bear out that it is no matter of chance.
pub(super) fn learn(steps: &[Step], threads: usize) -> Option<Function> {
    const FEWEST_NEIGHBOURHOODS: usize = 60;
    const FEWEST_REPEATS: usize = 60;
    let view = View::plain(threads);
    let mut table = vec![None; 512];
    let mut by_class: BTreeMap<Class, BTreeSet<bool>> = BTreeMap::new();
    let mut lively = 0;
    for (_, neighbourhood, result) in steps.iter().flat_map(|step| view.interior(step)) {
        by_class.entry(Class::of(neighbourhood)).or_default().insert(result);
        table[neighbourhood] = Some(result);
        lively += usize::from(neighbourhood != 0);
    }
    let different = table.iter().flatten().count();
    if different < FEWEST_NEIGHBOURHOODS {
        return None;
    }
    // One small board is enough to show that the count of neighbours decides.
    if by_class.values().all(|results| results.len() == 1) {
        return Some(Function { view, table });
    }
    let mut views = View::all(threads).filter(|view| !view.is_transposed);
    views
        .find_map(|view| Function::learn(view, steps))
        .filter(|_| lively >= different + FEWEST_REPEATS)
}
