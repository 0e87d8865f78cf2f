//! The diagnosis of a program that makes its own board. No further board can be put to it, so it works
//! from the steps that the program happened to show.

use std::collections::{BTreeMap, BTreeSet};

use lifebench_engine::{Boundary, Rule};
use lifebench_programs::{
    FaultKind, Profile, Result, Stop,
    own_board::{Populations, Span, evolved, likeness},
    profile::Verification,
    reference::Game,
    verify,
};

use super::{
    edges,
    function::{Class, Function},
    hidden_ring, memory,
    record::Diagnosis,
    sequential::compare_with_rule,
};
use crate::{
    check::{
        findings::{EdgeFlaw, Evidence, RuleErrors},
        own_board::{Run, Standing},
        summary::Note,
    },
    relation::Doubt,
    seams::is_near_seam,
    step::{Cell, MARGIN, Step, View},
};

/// What the runs on the fewest threads show. Each fault comes with a run that has it.
#[derive(Default)]
pub(in crate::check) struct Sequential<'a> {
    pub(in crate::check) against_the_rule: Option<&'a Run>,
    pub(in crate::check) at_the_edges: Option<&'a Run>,
    pub(in crate::check) in_the_long_run: Option<&'a Run>,
    /// Not if it is unknown what the program would have computed there.
    pub(in crate::check) are_edges_judged: bool,
    /// What it computes away from the edges, if that is known.
    function: Option<Function>,
}

fn step_of(span: &Span) -> Step {
    Step { before: span.before.clone(), after: span.after.clone() }
}

/// The single generations of a run.
fn steps_in(run: &Run) -> Vec<Step> {
    run.spans.iter().filter(|span| span.generations == 1).map(step_of).collect()
}

/// Also those between the last boards of two runs from one start, of which one is a generation longer.
fn all_steps(runs: &[Run]) -> Vec<Step> {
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

/// Whether a wrong cell lies where no fault of an edge can have reached.
fn is_wrong_inside(span: &Span) -> bool {
    let (size, reach) = (span.after.size(), MARGIN - 1 + span.generations as usize);
    let is_inside = |place: usize, length: usize| place >= reach && place + reach < length;
    verify::differences(&span.after, &span.expected)
        .any(|(row, column)| is_inside(row, size.rows()) && is_inside(column, size.columns()))
}

/// A function that so many different neighbourhoods bear out that it is no matter of chance.
fn learn(steps: &[Step], threads: usize) -> Option<Function> {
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

/// Why a wrong board may not be the program's fault.
fn doubt(runs: &[Run], steps: &[Step], profile: &Profile) -> Option<Doubt> {
    const RELATED: f64 = 0.4;
    let spans =
        || runs.iter().flat_map(|run| &run.spans).filter(|span| span.before.population() > 0);
    if spans().all(|span| span.after == span.before) {
        // What we type may ask for the same frame again.
        return (profile.endless && profile.typed(0).is_some()).then_some(Doubt::FramesStand);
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
        Sequential { in_the_long_run: broken, are_edges_judged: true, ..Sequential::default() };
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

/// The frames of each run that followed each other without a gap.
fn successions(runs: &[Run]) -> Vec<Vec<lifebench_engine::Board>> {
    let of_run = |run: &Run| {
        let steps = steps_in(run);
        let is_unbroken = steps.windows(2).all(|pair| pair[0].after == pair[1].before);
        let first = steps.first().map(|step| step.before.clone()).filter(|_| is_unbroken)?;
        Some([first].into_iter().chain(steps.into_iter().map(|step| step.after)).collect())
    };
    runs.iter().filter_map(of_run).collect()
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

/// Counts show no cell, so a bug is named only if another game gives every one of them.
fn examine_counts<'a>(
    wrong: &[&'a Run],
    profile: &Profile,
    stop: Stop,
    found: &mut Sequential<'a>,
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    /// One count may agree by chance.
    const FEWEST_COUNTS: usize = 3;
    let (game, run) = (profile.game(), wrong[0]);
    let gives_all = |game: Game| -> Result<bool> {
        let mut counts = 0;
        for run in wrong {
            let Some(start) = run.start.clone() else { return Ok(false) };
            let mut populations = Populations::new(game, start, stop);
            if populations.compare(&run.series.counts, run.setting.generations, false)?.is_err() {
                return Ok(false);
            }
            counts += run.series.counts.len();
        }
        Ok(counts >= FEWEST_COUNTS)
    };
    let is_torus = game.boundary == Boundary::Torus;
    let other_edges =
        Game { boundary: if is_torus { Boundary::Dead } else { Boundary::Torus }, ..game };
    if gives_all(other_edges)? {
        let flaw = match is_torus {
            true => EdgeFlaw::Places { has_dead_edges_on_torus: true, wrong: Vec::new() },
            false => EdgeFlaw::Wraps { top_to_bottom: true, left_to_right: true },
        };
        diagnosis.add(Evidence::AtEdges { flaw, is_only_later: false });
        found.at_the_edges = Some(run);
        return Ok(());
    }
    // The same courses set HighLife as their second task.
    let high_life: Rule = "B36/S23".parse()?;
    for boundary in [game.boundary, other_edges.boundary] {
        if game.rule == Rule::CONWAY && gives_all(Game { rule: high_life, boundary })? {
            diagnosis.add(Evidence::BreaksRule(RuleErrors {
                also_born: vec![6],
                ..RuleErrors::default()
            }));
        }
    }
    (found.against_the_rule, found.are_edges_judged) = (Some(run), false);
    Ok(())
}

fn examine_edges<'a>(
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
        return found.are_edges_judged = false;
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
    let goes_wrong_second = |run: &&Run| matches!(&run.spans[..], [first, second, ..] if first.is_right() && !second.is_right());
    let starts = wrong.windows(2).filter(|pair| pair[0].start != pair[1].start).count() + 1;
    let is_only_later = starts > 2 && wrong.iter().all(goes_wrong_second);
    let ring = if is_unexplained { hidden_ring::explains(&of_each_run, function) } else { None };
    if wrong_cells < FEWEST_FOR_A_CAUSE || flaws.is_empty() {
        diagnosis.add(Evidence::WrongOnlyNearEdges);
    } else if is_unexplained && is_only_later && ring != Some(true) {
        diagnosis.add(Evidence::JunkAroundTheSecondBuffer);
    } else if let Some(is_frozen) = ring {
        diagnosis.add(Evidence::HiddenRing { is_frozen });
    } else {
        flaws.into_iter().for_each(|flaw| diagnosis.add(Evidence::AtEdges { flaw, is_only_later }));
    }
    if wrong.len() < runs.len() && runs.iter().all(|run| run.spans.len() > 1) {
        diagnosis.notes.push(Note::WrongInSomeRuns { wrong: wrong.len(), runs: runs.len() });
    }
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

/// Whether two runs made different things of the same board.
fn have_raced(a: &Run, b: &Run) -> bool {
    let mut spans = a.spans.iter().zip(&b.spans);
    let mut counts = a.series.counts.iter().zip(&b.series.counts);
    spans.any(|(a, b)| a.before == b.before && a.after != b.after)
        || a.start == b.start && counts.any(|(a, b)| a != b)
}

/// `runs` are of one setting, and one of them is at fault.
pub(in crate::check) fn examine_threads(
    runs: &[Run],
    sequential: &Sequential<'_>,
    diagnosis: &mut Diagnosis,
) {
    const FEWEST_WRONG_CELLS: usize = 3;
    let setting = runs[0].setting;
    let (rows, threads) = (setting.size.rows(), setting.threads);
    let left_over = rows % threads;
    if let Some(failure) = runs
        .iter()
        .filter_map(Run::failure)
        .find(|failure| failure.fault.kind() == FaultKind::WrongShape)
    {
        if left_over > 0 {
            diagnosis.add(Evidence::UnevenBoardBreaks(failure));
        }
        return;
    }
    // Another bug's wrong cells would pass for those of the threads.
    if threads == 1 || !sequential.is_right() {
        return;
    }
    let single = runs.iter().flat_map(|run| &run.spans).filter(|span| span.generations == 1);
    let cells: Vec<Cell> =
        single.flat_map(|span| verify::differences(&span.after, &span.expected)).collect();
    let are_all = |is_there: &dyn Fn(usize) -> bool| {
        cells.len() >= FEWEST_WRONG_CELLS && cells.iter().all(|&(row, _)| is_there(row))
    };
    if left_over > 0 && are_all(&|row| row + left_over + 1 >= rows) {
        diagnosis.add(Evidence::LeftoversAreWrong {
            setting,
            lines: left_over,
            are_columns: false,
        });
    } else if runs.windows(2).any(|pair| have_raced(&pair[0], &pair[1])) {
        // Rows that nobody computes may hold junk, which varies without any race.
        if left_over == 0 {
            diagnosis.add(Evidence::ResultsVary(setting));
        }
    } else if are_all(&|row| is_near_seam(row, rows, threads, 1) || row == 0 || row + 1 == rows)
        && cells.iter().any(|&(row, _)| is_near_seam(row, rows, threads, 1))
    {
        diagnosis.add(Evidence::ChangesOnlyAtSeams(setting));
    }
}
