//! Why cells along the edges are wrong.

use lifebench_programs::{Profile, verify};

use super::{
    Sequential,
    hidden_ring::{self, Ring},
    steps::steps_in,
};
use crate::{
    check::{
        diagnosis::{Diagnosis, edges},
        findings::{EdgeFlaw, Evidence},
        own_board::Run,
        summary::Note,
    },
    step::Step,
};

pub(super) fn examine_edges<'a>(
    runs: &'a [Run],
    wrong: &[&'a Run],
    steps: &[Step],
    profile: &Profile,
    found: &mut Sequential<'a>,
    diagnosis: &mut Diagnosis,
) {
    /// Fewer wrong cells fit too many explanations.
    const FEWEST_FOR_A_CAUSE: usize = 8;
    let Some(function) = found.function.as_ref().filter(|_| !steps.is_empty()) else {
        found.is_step_known = false;
        return;
    };
    let of_each_game =
        profile.games().into_iter().map(|game| edges::flaws(steps, function, game.boundary));
    let flaws = of_each_game.min_by_key(|flaws| !flaws.is_empty()).unwrap_or_default();
    let single = || runs.iter().flat_map(|run| &run.spans).filter(|span| span.generations == 1);
    let wrong_cells: usize =
        single().map(|span| verify::differences(&span.after, &span.expected).count()).sum();
    if flaws.is_empty() && (wrong_cells == 0 || found.against_the_rule.is_some()) {
        return;
    }
    found.at_the_edges = Some(wrong[0]);
    let is_plain = |flaw: &EdgeFlaw| match flaw {
        EdgeFlaw::Places { wrong, .. } => wrong.iter().all(|(_, beyond)| beyond.is_some()),
        _ => true,
    };
    let is_unexplained = !flaws.iter().all(is_plain) || flaws.is_empty();
    let of_each_run: Vec<Vec<Step>> = runs.iter().map(steps_in).collect();
    // A ring that starts dead and is computed stays empty for longer than that in most runs.
    let goes_wrong_second = |run: &&Run| match &run.spans[..] {
        [first, second, ..] => first.is_right() && !second.is_right(),
        _ => false,
    };
    let starts = wrong.windows(2).filter(|pair| pair[0].start != pair[1].start).count() + 1;
    let is_only_later = starts > 2 && wrong.iter().all(goes_wrong_second);
    let ring = if is_unexplained { hidden_ring::explains(&of_each_run, function) } else { None };
    if wrong_cells < FEWEST_FOR_A_CAUSE || flaws.is_empty() {
        diagnosis.add(Evidence::WrongOnlyNearEdges);
    } else if is_unexplained && is_only_later && ring != Some(Ring::Frozen) {
        diagnosis.add(Evidence::JunkAroundTheSecondBuffer);
    } else if let Some(ring) = ring {
        diagnosis.add(Evidence::HiddenRing { is_frozen: ring == Ring::Frozen });
    } else {
        flaws.into_iter().for_each(|flaw| diagnosis.add(Evidence::AtEdges { flaw, is_only_later }));
    }
    if wrong.len() < runs.len() && runs.iter().all(|run| run.spans.len() > 1) {
        diagnosis.notes.push(Note::WrongInSomeRuns { wrong: wrong.len(), runs: runs.len() });
    }
}
