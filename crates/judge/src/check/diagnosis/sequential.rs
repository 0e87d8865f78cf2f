//! What a program does on its fewest threads: how many steps, and which function.

use std::mem::discriminant;

use lifebench_engine::Rule;
use lifebench_programs::{Result, profile::Group};

use super::{
    edges,
    function::{Class, Function, OwnStep},
    generations, memory,
    record::Diagnosis,
};
use crate::check::{
    battery::{Tested, Topic, is_any_wrong, trials_of},
    case::{Case, Trial},
    examiner::{Examiner, Halt},
    findings::{Bug, EdgeFlaw, Evidence},
    long_run::{LONG_RUN_SEED, LONG_RUN_SIDE},
    summary::Note,
};
use crate::step::{Overwriting, Step, View};

/// Enough interior cells for each of the 512 neighbourhoods to occur.
const CELLS_TO_LEARN: u64 = 9000;
/// A board has but one cell in each corner.
const BOARDS_FOR_CORNERS: u64 = 28;

/// Returns what the program computes in one generation, if that is a function of each neighbourhood.
pub(super) fn diagnose(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<Option<OwnStep>, Halt> {
    let trials = trials_of(results, &[Topic::Ring, Topic::Generations]);
    let Some(wrong) = trials.iter().find(|trial| trial.is_wrong()) else {
        return right_so_far(examiner, results, &trials, diagnosis);
    };
    if varies(examiner, wrong, diagnosis)? {
        return Ok(None);
    }
    if let Some(evidence) = generations::wrong_count(examiner, &trials)? {
        diagnosis.add(evidence);
    }
    let unwritten = unwritten_classes(examiner)?;
    if !unwritten.is_empty() {
        diagnosis.add(memory::evidence_of(&unwritten));
    }

    let Some((asked, function)) = one_step(examiner)? else { return Ok(None) };
    match asked {
        0 => diagnosis.add(Evidence::StepsWhenAskedForNone),
        2 => diagnosis.add(Evidence::StepsOnceForTwo),
        _ => {}
    }
    compare_with_rule(&function, examiner.game.rule, unwritten, diagnosis);
    let is_the_rule = !diagnosis.has_one_of(Group::Rule);
    for flaw in edge_flaws(examiner, &function, &|examiner, case| {
        step_of(examiner, Case { generations: asked, ..case })
    })? {
        diagnosis.add(Evidence::AtEdges { flaw, is_only_later: false });
    }
    if !diagnosis.has_any() {
        // A border that is filled only once is right for the first generation alone.
        for flaw in edge_flaws(examiner, &function, &second_step_of)? {
            diagnosis.add(Evidence::AtEdges { flaw, is_only_later: true });
        }
    }
    Ok(Some(OwnStep { function, asked, is_the_rule }))
}

/// For a program whose short runs on the fewest threads were all right.
fn right_so_far(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    trials: &[&Trial],
    diagnosis: &mut Diagnosis,
) -> Result<Option<OwnStep>, Halt> {
    let first_generations = trials.iter().filter(|trial| trial.case.generations == 1);
    let steps: Vec<Step> = first_generations.filter_map(|trial| trial.step()).collect();
    let Some(function) = Function::learn(View::plain(examiner.base_threads), &steps) else {
        return Ok(None);
    };
    // A fault in one corner may have shown only in a long run.
    let later = [Topic::EvenBands, Topic::UnevenBands, Topic::Repeats, Topic::Poison];
    if is_any_wrong(results, &later) && !diagnosis.has_any() {
        for flaw in edge_flaws(examiner, &function, &step_of)? {
            diagnosis.add(Evidence::AtEdges { flaw, is_only_later: false });
        }
    }
    Ok(Some(OwnStep { function, asked: 1, is_the_rule: true }))
}

/// Whether a wrong case gives different results. That is a race only if there are threads to race.
fn varies(
    examiner: &mut Examiner<'_>,
    wrong: &Trial,
    diagnosis: &mut Diagnosis,
) -> Result<bool, Halt> {
    /// Long enough for its threads to be counted.
    const GENERATIONS: u64 = 300;
    /// One that waits, and two that work.
    const THREADS_FOR_A_RACE: usize = 3;

    let again = [examiner.probe(&wrong.case)?, examiner.probe(&wrong.case)?];
    if again.iter().flatten().all(|board| Some(board) == wrong.board()) {
        return Ok(false);
    }
    let setting = wrong.case.setting();
    if diagnosis.has(Bug::UninitialisedMemory) {
        return Ok(true);
    }
    if examiner.base_threads > 1 {
        diagnosis.add(Evidence::ResultsVary(setting));
        return Ok(true);
    }
    let long = examiner.base_case(LONG_RUN_SIDE, GENERATIONS, LONG_RUN_SEED)?;
    let long = examiner.with_any_built_in_count(long);
    let mut threads = 0;
    if !examiner.is_too_slow(&long) {
        examiner.halt_if_late()?;
        threads = examiner.run_counting_threads(long)?.usage.threads_seen.unwrap_or(0);
    }
    if threads >= THREADS_FOR_A_RACE {
        diagnosis.add(Evidence::ResultsVaryOnOwnThreads { setting, threads });
    } else {
        diagnosis.notes.push(Note::VariesOnOneThread(setting));
    }
    Ok(true)
}

fn learning_cases(examiner: &Examiner<'_>, generations: u64) -> Result<Vec<Case>> {
    const SIDE: usize = 96;
    /// That of the `rule` test's board of this side, whose run can then be recalled.
    const FIRST_SEED: u64 = 2;

    let cells = examiner.base_case(SIDE, 1, 0)?.board.size().cells();
    let boards = CELLS_TO_LEARN.div_ceil(cells).min(BOARDS_FOR_CORNERS);
    (0..boards).map(|index| examiner.base_case(SIDE, generations, FIRST_SEED + index)).collect()
}

/// The same number of cases on new boards.
fn new_cases(examiner: &mut Examiner<'_>, cases: &[Case]) -> Result<Vec<Case>> {
    cases.iter().map(|case| examiner.on_a_new_board(case)).collect()
}

fn unwritten_classes(examiner: &mut Examiner<'_>) -> Result<Vec<Class>, Halt> {
    let cases = learning_cases(examiner, 1)?;
    let classes = memory::unwritten_classes(examiner, &cases)?;
    if classes.is_empty() {
        return Ok(classes);
    }
    let new = new_cases(examiner, &cases)?;
    let is_borne_out =
        memory::unwritten_classes(examiner, &new)?.iter().any(|class| classes.contains(class));
    Ok(if is_borne_out { classes } else { Vec::new() })
}

fn step_of(examiner: &mut Examiner<'_>, case: Case) -> Result<Option<Step>, Halt> {
    Ok(examiner.known_or_probe(&case)?.map(|after| Step { before: case.board, after }))
}

/// From the program's own first generation to its second.
fn second_step_of(examiner: &mut Examiner<'_>, case: Case) -> Result<Option<Step>, Halt> {
    let first = examiner.known_or_probe(&case)?;
    let second = examiner.known_or_probe(&Case { generations: 2, ..case })?;
    Ok(first.zip(second).map(|(before, after)| Step { before, after }))
}

/// Makes a step of a case of one generation.
type StepOf<'a> = dyn Fn(&mut Examiner<'_>, Case) -> Result<Option<Step>, Halt> + 'a;

/// What many small boards show of the edges, if new boards then show the same.
fn edge_flaws(
    examiner: &mut Examiner<'_>,
    function: &Function,
    step_of: &StepOf<'_>,
) -> Result<Vec<EdgeFlaw>, Halt> {
    const SIDE: usize = 12;
    /// Apart from the tests' seeds.
    const FIRST_SEED: u64 = 100;

    let boundary = examiner.game.boundary;
    let mut steps = Vec::new();
    for index in 0..BOARDS_FOR_CORNERS {
        let case = examiner.base_case(SIDE, 1, FIRST_SEED + index)?;
        steps.extend(step_of(examiner, case)?);
    }
    let flaws = edges::flaws(&steps, function, boundary);
    if flaws.is_empty() || !steps.iter().all(|step| function.explains(step)) {
        return Ok(Vec::new());
    }
    // A fault of one corner shows on one board in several.
    let mut new_steps = Vec::new();
    for _ in 0..2 * BOARDS_FOR_CORNERS {
        let case = examiner.on_a_new_board(&examiner.base_case(SIDE, 1, 0)?)?;
        new_steps.extend(step_of(examiner, case)?);
        let shown = edges::flaws(&new_steps, function, boundary);
        if shown.iter().map(discriminant).eq(flaws.iter().map(discriminant)) {
            // Together, the boards place it best.
            steps.append(&mut new_steps);
            let together = edges::flaws(&steps, function, boundary);
            let is_same = together.iter().map(discriminant).eq(flaws.iter().map(discriminant));
            return Ok(if is_same { together } else { Vec::new() });
        }
    }
    Ok(Vec::new())
}

/// The generation count for which the program takes exactly one step, and that step's function. The
/// function has predicted a new board.
fn one_step(examiner: &mut Examiner<'_>) -> Result<Option<(u64, Function)>, Halt> {
    for asked in [1, 2, 0] {
        let cases = learning_cases(examiner, asked)?;
        let mut steps = Vec::new();
        for case in &cases {
            steps.extend(step_of(examiner, case.clone())?);
        }
        let is_square = |step: &Step| step.before.size().rows() == step.before.size().columns();
        let learnt = View::all(examiner.base_threads)
            .filter(|view| !view.is_transposed || steps.iter().all(is_square))
            .find_map(|view| Function::learn(view, &steps));
        let Some(function) = learnt.filter(|function| !function.is_idle()) else { continue };
        let new = examiner.on_a_new_board(&cases[0])?;
        if step_of(examiner, new)?.is_some_and(|step| function.explains(&step)) {
            return Ok(Some((asked, function)));
        }
    }
    Ok(None)
}

pub(super) fn compare_with_rule(
    function: &Function,
    rule: Rule,
    mut unwritten: Vec<Class>,
    diagnosis: &mut Diagnosis,
) {
    if function.view.is_transposed {
        diagnosis.add(Evidence::ResultsAreMirrored);
    }
    if function.view.overwriting != Overwriting::Never {
        diagnosis.add(Evidence::SeesNewStates);
    }
    // If the second buffer starts dead, a survivor's state of two generations before is always dead.
    let survivors: Vec<Class> =
        Class::all().filter(|class| class.is_alive && class.lives_by(rule)).collect();
    if unwritten.is_empty() && !survivors.is_empty() && function.has_no_survivors() {
        unwritten = survivors;
        diagnosis.add(Evidence::NothingSurvives);
    }
    let Some(departure) = function.departure(rule, &unwritten) else {
        return diagnosis.add(Evidence::NoCountDecides);
    };
    if !departure.miscounted.is_empty() {
        diagnosis.add(Evidence::Miscounts(departure.miscounted.clone()));
    }
    if let Some(errors) = departure.rule_errors(rule) {
        diagnosis.add(Evidence::BreaksRule(errors));
    }
}
