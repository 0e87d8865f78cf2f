//! The diagnosis of a program that makes its own board. No further board can be put to it, so it works
//! from the steps that the program happened to show.

mod at_edges;
mod counts;
mod hidden_ring;
mod steps;
mod threads;

use at_edges::examine_edges;
use counts::examine_counts;
use lifebench_engine::Boundary;
use lifebench_programs::{
    Profile, Result, Stop,
    own_board::{Span, evolved, likeness},
    profile::Verification,
    reference::Game,
    verify,
};
use steps::{all_steps, learn, steps_in, successions};
pub(in crate::check) use threads::examine_threads;

use super::{function::Function, memory, record::Diagnosis, sequential::compare_with_rule};
use crate::{
    check::{
        findings::Evidence,
        own_board::{Run, Standing},
    },
    relation::Doubt,
    step::{MARGIN, Step, View},
};

/// What the runs on the fewest threads show. Each fault comes with a run that has it.
#[derive(Default)]
pub(in crate::check) struct Sequential<'a> {
    pub(in crate::check) against_the_rule: Option<&'a Run>,
    pub(in crate::check) at_the_edges: Option<&'a Run>,
    pub(in crate::check) in_the_long_run: Option<&'a Run>,
    /// Whether it is known what the program makes of a board, rightly or not. The edges are judged by that.
    pub(in crate::check) is_step_known: bool,
    /// What it computes away from the edges, if that is known.
    function: Option<Function>,
}

/// Whether a wrong cell lies where no fault of an edge can have reached.
fn is_wrong_inside(span: &Span) -> bool {
    let (size, reach) = (span.after.size(), MARGIN - 1 + span.generations as usize);
    let is_inside = |place: usize, length: usize| place >= reach && place + reach < length;
    verify::differences(&span.after, &span.expected)
        .any(|(row, column)| is_inside(row, size.rows()) && is_inside(column, size.columns()))
}

/// Why a wrong board may not be the program's fault.
fn doubt(runs: &[Run], steps: &[Step], profile: &Profile) -> Option<Doubt> {
    const RELATED: f64 = 0.4;
    let spans =
        || runs.iter().flat_map(|run| &run.spans).filter(|span| span.before.population() > 0);
    if spans().all(|span| span.after == span.before) {
        // What we type may ask for the same frame again.
        return (profile.endless && profile.typed(0).is_some()).then_some(Doubt::FramesStand);
    }
    // It may have begun a new game, or have run for longer than we looked.
    let (right, wrong): (Vec<&Span>, Vec<&Span>) = spans().partition(|span| span.is_right());
    let may_restart =
        wrong.iter().all(|span| span.is_unrelated()) && right.len() >= 3 * wrong.len();
    if may_restart || (profile.verify == Verification::Exact && !profile.knows_its_generations()) {
        return Some(Doubt::FramesUnrelated);
    }
    let shortest = spans().map(|span| span.generations).min()?;
    let first = || {
        runs.iter().filter_map(|run| run.spans.first()).filter(|span| span.generations == shortest)
    };
    let is_related = first().any(|span| {
        span.after.population() > 0 && likeness(&span.after, &span.expected) >= RELATED
    });
    let only_dies = shortest == 1
        && steps.len() > 1
        && steps.iter().all(|step| {
            verify::differences(&step.before, &step.after)
                .all(|(row, column)| step.before.get(row, column))
        });
    if is_related || only_dies { None } else { Some(Doubt::FramesUnrelated) }
}

pub(in crate::check) fn examine<'a>(
    runs: &'a [Run],
    profile: &Profile,
    stop: Stop,
    diagnosis: &mut Diagnosis,
) -> Result<Result<Sequential<'a>, Doubt>> {
    let (rule, threads) = (profile.game().rule, runs[0].setting.threads);
    let broken = runs.iter().find(|run| matches!(run.standing, Standing::Broke(_)));
    let mut found =
        Sequential { in_the_long_run: broken, is_step_known: true, ..Sequential::default() };
    let wrong: Vec<&Run> =
        runs.iter().filter(|run| matches!(run.standing, Standing::Wrong(_))).collect();
    if wrong.is_empty() {
        found.function = Some(Function::of_rule(rule, threads));
        return Ok(Ok(found));
    }
    if let Some(evidence) = other_count(runs, profile, stop)? {
        diagnosis.add(evidence);
        return Ok(Ok(Sequential { in_the_long_run: Some(wrong[0]), ..found }));
    }
    if profile.verify == Verification::Population {
        examine_counts(&wrong, profile, stop, &mut found, diagnosis)?;
        return Ok(Ok(found));
    }

    let steps = all_steps(runs);
    found.against_the_rule =
        wrong.iter().copied().find(|run| run.spans.iter().any(is_wrong_inside));
    found.function = match found.against_the_rule {
        None => Some(Function::of_rule(rule, threads)),
        Some(_) => learn(&steps, threads).filter(|function| !function.is_idle()),
    };
    let is_learnt = found.against_the_rule.is_some() && found.function.is_some();
    let unwritten = memory::unwritten_in(&successions(runs), View::plain(threads), rule);
    if !is_learnt
        && unwritten.is_empty()
        && let Some(doubt) = doubt(runs, &steps, profile)
    {
        return Ok(Err(doubt));
    }
    if found.against_the_rule.is_some() && !unwritten.is_empty() {
        diagnosis.add(memory::evidence_of(&unwritten));
    }
    if is_learnt && let Some(function) = &found.function {
        compare_with_rule(function, rule, unwritten, diagnosis);
    }
    examine_edges(runs, &wrong, &steps, profile, &mut found, diagnosis);
    if found.against_the_rule.is_none() && found.at_the_edges.is_none() {
        found.in_the_long_run = Some(wrong[0]);
    }
    Ok(Ok(found))
}

/// Whether every run that shows only its end is right for one generation more, or for one fewer.
fn other_count(runs: &[Run], profile: &Profile, stop: Stop) -> Result<Option<Evidence>> {
    // With a single run, or a count that is built in, our own count may be the one that is off.
    if runs.len() < 3 || profile.verify == Verification::Frames || !profile.sets_generations() {
        return Ok(None);
    }
    for (shift, evidence) in
        [(1, Evidence::GivesNextGeneration), (-1, Evidence::GivesGenerationBefore)]
    {
        let mut fits = true;
        for run in runs {
            let Some(start) = &run.start else { return Ok(None) };
            let after = |generations: u64, boundary: Boundary| {
                let game = Game { boundary, ..profile.game() };
                evolved(game, start, generations.saturating_add_signed(shift), stop)
            };
            fits &= match (&run.spans[..], &run.series.counts[..]) {
                ([span], _) => span.after == after(span.generations, span.boundary)?,
                (_, [count]) => {
                    count.live
                        == after(run.setting.generations, profile.game().boundary)?.population()
                }
                _ => false,
            };
        }
        if fits {
            return Ok(Some(evidence));
        }
    }
    Ok(None)
}

impl Sequential<'_> {
    pub(in crate::check) fn is_right(&self) -> bool {
        self.against_the_rule.or(self.at_the_edges).or(self.in_the_long_run).is_none()
    }

    /// Whether a threaded run goes wrong in a way that its `control` on the fewest threads does not.
    pub(in crate::check) fn has_a_new_fault(&self, run: &Run, control: &Run) -> bool {
        if let Standing::Broke(_) = run.standing {
            return !matches!(control.standing, Standing::Broke(_));
        }
        let steps = steps_in(run);
        match &self.function {
            Some(function) if !steps.is_empty() => {
                !steps.iter().all(|step| function.explains(step))
            }
            _ => {
                let differ = |a: &Span, b: &Span| a.after != b.after;
                let mut spans = run.spans.iter().zip(&control.spans);
                let mut counts = run.series.counts.iter().zip(&control.series.counts);
                run.start == control.start
                    && (spans.any(|(a, b)| differ(a, b)) || counts.any(|(a, b)| a != b))
            }
        }
    }
}
