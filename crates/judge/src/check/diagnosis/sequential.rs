//! What a program does on its fewest threads: how many steps, and which function.

use lifebench_engine::Rule;
use lifebench_programs::Result;

use super::{
    edges,
    function::{Class, Function, Overwriting, Step, View},
    generations, memory,
    record::Diagnosis,
};
use crate::check::{
    battery::{LONG_RUN_SEED, LONG_RUN_SIDE, Tested, Topic, is_any_wrong, trials_of},
    case::{Case, Trial},
    examiner::{Examiner, Halt},
    findings::{Bug, Evidence},
    summary::Note,
};

/// Enough interior cells for each of the 512 neighbourhoods to occur.
const CELLS_TO_LEARN: u64 = 9000;
/// A board has but one cell in each corner.
const BOARDS_FOR_CORNERS: u64 = 28;

/// Returns the function that the program computes in one generation, if it has one.
pub(super) fn diagnose(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<Option<Function>, Halt> {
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
    let unwritten = memory::unwritten_classes(examiner, &learning_cases(examiner, 1)?)?;
    if !unwritten.is_empty() {
        diagnosis.add(memory::evidence_of(&unwritten));
    }

    let Some((asked, function)) = one_step(examiner)? else {
        if trials.iter().filter_map(|trial| trial.board()).all(|board| board.population() == 0) {
            diagnosis.notes.push(Note::EveryBoardEmpty);
        }
        return Ok(None);
    };
    match asked {
        0 => diagnosis.add(Evidence::StepsWhenAskedForNone),
        2 => diagnosis.add(Evidence::StepsOnceForTwo),
        _ => {}
    }
    compare_with_rule(&function, examiner.game.rule, unwritten, diagnosis);
    let steps = steps_for_corners(examiner, asked)?;
    for flaw in edges::flaws(&steps, &function, examiner.game.boundary) {
        diagnosis.add(Evidence::AtEdges { flaw, is_only_later: false });
    }
    if !diagnosis.has_any() {
        second_generation(examiner, steps, &function, diagnosis)?;
    }
    Ok(if asked == 1 { Some(function) } else { None })
}

/// For a program whose short runs on the fewest threads were all right.
fn right_so_far(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    trials: &[&Trial],
    diagnosis: &mut Diagnosis,
) -> Result<Option<Function>, Halt> {
    let first_generations = trials.iter().filter(|trial| trial.case.generations == 1);
    let steps: Vec<Step> = first_generations.filter_map(|trial| Step::of(trial)).collect();
    let Some(function) = Function::learn(View::plain(examiner.base_threads), &steps) else {
        return Ok(None);
    };
    // A fault in one corner may have shown only in a long run.
    let later = [Topic::EvenBands, Topic::UnevenBands, Topic::Repeats, Topic::Poison];
    if is_any_wrong(results, &later) && !diagnosis.has_any() {
        let steps = steps_for_corners(examiner, 1)?;
        for flaw in edges::flaws(&steps, &function, examiner.game.boundary) {
            diagnosis.add(Evidence::AtEdges { flaw, is_only_later: false });
        }
    }
    Ok(Some(function))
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

fn steps_of(examiner: &mut Examiner<'_>, cases: Vec<Case>) -> Result<Vec<Step>, Halt> {
    let mut steps = Vec::new();
    for case in cases {
        if let Some(after) = examiner.known_or_probe(&case)? {
            steps.push(Step { before: case.board, after });
        }
    }
    Ok(steps)
}

fn steps_for_corners(examiner: &mut Examiner<'_>, asked: u64) -> Result<Vec<Step>, Halt> {
    const SIDE: usize = 12;
    /// Apart from the tests' seeds.
    const FIRST_SEED: u64 = 100;

    let case = |index: u64| examiner.base_case(SIDE, asked, FIRST_SEED + index);
    let cases = (0..BOARDS_FOR_CORNERS).map(case).collect::<Result<_>>()?;
    steps_of(examiner, cases)
}

/// The generation count for which the program takes exactly one step, and that step's function.
fn one_step(examiner: &mut Examiner<'_>) -> Result<Option<(u64, Function)>, Halt> {
    for asked in [1, 2, 0] {
        let steps = steps_of(examiner, learning_cases(examiner, asked)?)?;
        let is_square = |step: &Step| step.before.size().rows() == step.before.size().columns();
        let learnt = View::all(examiner.base_threads)
            .filter(|view| !view.is_transposed || steps.iter().all(is_square))
            .find_map(|view| Function::learn(view, &steps));
        if let Some(function) = learnt
            && !function.is_idle()
        {
            return Ok(Some((asked, function)));
        }
    }
    Ok(None)
}

fn compare_with_rule(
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

/// A border that is filled only once is right for the first generation alone.
fn second_generation(
    examiner: &mut Examiner<'_>,
    first: Vec<Step>,
    function: &Function,
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    let threads = examiner.base_threads;
    let mut second = Vec::new();
    for step in first {
        let case = Case { board: step.before, generations: 2, threads, poison: None };
        if let Some(after) = examiner.probe(&case)? {
            second.push(Step { before: step.after, after });
        }
    }
    if second.iter().all(|step| function.explains(step)) {
        for flaw in edges::flaws(&second, function, examiner.game.boundary) {
            diagnosis.add(Evidence::AtEdges { flaw, is_only_later: true });
        }
    }
    Ok(())
}
