//! What a program does on its fewest threads: how many steps, which function, and with what memory.

use std::collections::BTreeMap;

use lifebench_engine::Board;

use super::{
    Diagnosis, edges,
    function::{Function, Overwriting, Step, View, class_of},
    trials_of, wording,
};
use crate::{
    Result,
    check::{
        Bug,
        battery::{Tested, Topic},
        trials::{Bench, Case, Trial},
    },
    verify,
};

/// Enough interior cells for each of the 512 neighbourhoods to occur.
const CELLS_TO_LEARN: u64 = 9000;
/// A board has but one cell in each corner.
const BOARDS_FOR_CORNERS: u64 = 28;

/// Returns the function that the program computes, if it has one.
pub(super) fn diagnose(
    bench: &mut Bench<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<Option<Function>> {
    let trials: Vec<&Trial> = trials_of(results, &[Topic::Ring, Topic::Generations]).collect();
    poisoned_heap(bench, results, diagnosis)?;
    let Some(wrong) = trials.iter().find(|trial| trial.is_wrong()) else {
        let steps = trials.iter().filter(|trial| trial.case.generations == 1);
        let steps = steps.filter_map(|trial| {
            Some(Step { before: trial.case.board.clone(), after: trial.board()?.clone() })
        });
        let Some(function) = Function::learn(
            View::all(bench.base).next().expect("there is a plain view"),
            &steps.collect::<Vec<_>>(),
        ) else {
            return Ok(None);
        };
        // A fault in one corner may have shown only in a long run.
        if trials_of(results, &[Topic::Threads, Topic::Repeats, Topic::Poison]).any(Trial::is_wrong)
            && diagnosis.findings.is_empty()
        {
            edges::diagnose(
                &steps_for_corners(bench, 1)?,
                &function,
                bench.game.boundary,
                "",
                diagnosis,
            );
        }
        return Ok(Some(function));
    };
    if varies(bench, wrong, diagnosis)? {
        return Ok(None);
    }
    generations_off_by_one(bench, &trials, diagnosis)?;
    let mut unwritten = unwritten_classes(bench)?;
    if !unwritten.is_empty() {
        diagnosis.add(Bug::UnwrittenCells, wording::unwritten(&unwritten));
    }
    let Some((asked, function)) = one_step(bench)? else {
        if trials.iter().all(|trial| trial.board().is_none_or(|board| board.population() == 0)) {
            diagnosis.notes.push("Every board came back empty, so the program may not have understood its input. `lifebench detect` finds the form that it wants.".to_owned());
        }
        return Ok(None);
    };
    match asked {
        0 => {
            diagnosis.add(Bug::ExtraGeneration, "asked for 0 generations, the program computes one")
        }
        2 => diagnosis
            .add(Bug::MissingGeneration, "asked for 2 generations, the program computes one"),
        _ => {}
    }
    if function.view.is_transposed {
        diagnosis.add(
            Bug::Transposed,
            "each result appears at the place with its row and column exchanged",
        );
    }
    if function.view.overwriting != Overwriting::Never {
        diagnosis.add(Bug::InPlace, "each cell follows from the new states of the neighbours before it, and the old states of the rest");
    }
    // If the second buffer starts dead, a survivor's state of two generations before is always dead.
    let survivors = (0..=8)
        .map(|count| (true, count))
        .filter(|&(alive, count)| bench.game.rule.next(alive, count));
    if unwritten.is_empty() && survivors.clone().next().is_some() && function.has_no_survivors() {
        unwritten.extend(survivors);
        diagnosis.add(Bug::UnwrittenCells, "no live cell ever survives, as when a survivor is not written into a buffer that started dead");
    }
    match function.departure(bench.game.rule, &unwritten) {
        Some(departure) => {
            if !departure.miscounted.is_empty() {
                diagnosis.add(Bug::WrongNeighbours, wording::miscounted(&departure.miscounted));
            }
            if !departure.inverted.is_empty() {
                diagnosis
                    .add(Bug::WrongRule, wording::inverted(&departure.inverted, bench.game.rule));
            }
        }
        None => diagnosis.add(
            Bug::WrongRule,
            "the result follows from the eight neighbours, but not from any count of them",
        ),
    }
    let steps = steps_for_corners(bench, asked)?;
    edges::diagnose(&steps, &function, bench.game.boundary, "", diagnosis);
    if diagnosis.findings.is_empty() {
        later_steps(bench, steps, &function, diagnosis)?;
    }
    Ok((asked == 1).then_some(function))
}

fn poisoned_heap(
    bench: &mut Bench<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    for trial in trials_of(results, &[Topic::Poison]).filter(|trial| trial.is_wrong()) {
        // Each outcome must repeat, or a race could pass for the poison's doing.
        let clean = Case { poison: None, ..trial.case.clone() };
        let Some(first) =
            bench.known_or_probe(clean.clone())?.filter(|board| Some(board) != trial.board())
        else {
            continue;
        };
        let mut is_steady = true;
        for _ in 0..if trial.case.threads == 1 { 1 } else { 3 } {
            is_steady &= bench.probe(clean.clone())?.as_ref() == Some(&first)
                && bench.probe(trial.case.clone())?.as_ref() == trial.board();
        }
        if is_steady {
            diagnosis.add(
                Bug::UninitialisedMemory,
                format!("the result of {clean} changes when new memory is filled with other bytes"),
            );
            break;
        }
    }
    Ok(())
}

/// Whether a wrong case gives different results. That is a race only if there are threads to race.
fn varies(bench: &mut Bench<'_>, wrong: &Trial, diagnosis: &mut Diagnosis) -> Result<bool> {
    let again = [bench.probe(wrong.case.clone())?, bench.probe(wrong.case.clone())?];
    if again.iter().flatten().all(|board| Some(board) == wrong.board()) {
        return Ok(false);
    }
    let evidence = format!("the same input ({}) gave different results", wrong.case);
    let long = bench.base_case(216, 300, 3)?;
    let seen = if bench.is_too_slow(&long) {
        None
    } else {
        bench.run_counting(long, true)?.usage.threads_seen
    };
    match seen {
        _ if diagnosis.has(Bug::UninitialisedMemory) => {}
        _ if bench.base > 1 => diagnosis.add(Bug::Race, evidence),
        Some(threads @ 3..) => diagnosis.add(Bug::Race, format!("{evidence}, and the program had {threads} threads though it was asked for one")),
        _ => diagnosis.notes.push(format!("Even on one thread, {evidence}. Look for memory that is never set, a random start, or threads of its own.")),
    }
    Ok(true)
}

/// Whether two boards agree wherever no edge can have reached, and that is somewhere.
fn agree_inside(a: &Board, b: &Board, reach: usize) -> bool {
    let is_inside = |index: usize, length: usize| index >= reach && index + reach < length;
    verify::differences(a, b).all(|(row, column)| {
        !is_inside(row, a.size().rows()) || !is_inside(column, a.size().columns())
    })
}

fn generations_off_by_one(
    bench: &mut Bench<'_>,
    trials: &[&Trial],
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    let reach = |trial: &Trial| trial.case.generations as usize + 2;
    let is_telling = |trial: &&&Trial| {
        trial.board().is_some_and(|board| !agree_inside(board, &trial.expected, reach(trial)))
    };
    let telling: Vec<&&Trial> = trials.iter().filter(is_telling).collect();
    type ComputedForAsked = fn(u64) -> u64;
    let wrong_counts: [(Bug, ComputedForAsked, &str); 3] = [
        (
            Bug::ExtraGeneration,
            |asked| asked + 1,
            "each wrong board is the right one of the next generation",
        ),
        (
            Bug::MissingGeneration,
            |asked| asked - 1,
            "each wrong board is the right one of the generation before",
        ),
        (
            Bug::MissingGeneration,
            |_| 1,
            "the board never gets past the first generation, as if the buffers were not swapped",
        ),
    ];
    for (bug, computed, evidence) in wrong_counts.into_iter().filter(|_| !telling.is_empty()) {
        let mut fits = true;
        for trial in &telling {
            let other = bench.game.evolve(
                &trial.case.board,
                computed(trial.case.generations),
                bench.caller,
            )?;
            fits &= trial.board().is_some_and(|board| agree_inside(board, &other, reach(trial)));
        }
        if fits {
            diagnosis.add(bug, evidence);
            break;
        }
    }
    Ok(())
}

fn learning_cases(bench: &Bench<'_>, generations: u64) -> Result<Vec<Case>> {
    let boards = CELLS_TO_LEARN
        .div_ceil(bench.base_case(96, 1, 0)?.board.size().cells())
        .min(BOARDS_FOR_CORNERS);
    (0..boards).map(|seed| bench.base_case(96, generations, 2 + seed)).collect()
}

fn steps_of(bench: &mut Bench<'_>, cases: Vec<Case>) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for case in cases {
        let before = case.board.clone();
        steps.extend(bench.known_or_probe(case)?.map(|after| Step { before, after }));
    }
    Ok(steps)
}

fn steps_for_corners(bench: &mut Bench<'_>, asked: u64) -> Result<Vec<Step>> {
    let cases = (0..BOARDS_FOR_CORNERS)
        .map(|seed| bench.base_case(12, asked, 100 + seed))
        .collect::<Result<_>>()?;
    steps_of(bench, cases)
}

/// The generation count for which the program takes exactly one step, and that step's function.
fn one_step(bench: &mut Bench<'_>) -> Result<Option<(u64, Function)>> {
    for asked in [1, 2, 0] {
        let steps = steps_of(bench, learning_cases(bench, asked)?)?;
        let is_square =
            steps.iter().all(|step| step.before.size().rows() == step.before.size().columns());
        let mut views = View::all(bench.base).filter(|view| is_square || !view.is_transposed);
        if let Some(function) = views
            .find_map(|view| Function::learn(view, &steps))
            .filter(|function| !function.is_idle())
        {
            return Ok(Some((asked, function)));
        }
    }
    Ok(None)
}

/// The states and counts for which a cell always has its state of two generations before, though the
/// rule says otherwise.
fn unwritten_classes(bench: &mut Bench<'_>) -> Result<Vec<(bool, u8)>> {
    const FEWEST_WITNESSES: usize = 5;

    let view = View::all(bench.base).next().expect("there is a plain view");
    // For each class, the cells by their old state and their result.
    let mut tallies: BTreeMap<(bool, u8), [[usize; 2]; 2]> = BTreeMap::new();
    for case in learning_cases(bench, 1)?.into_iter().take(6) {
        let mut states = vec![case.board.clone()];
        for generations in 1..=3 {
            states.extend(bench.known_or_probe(Case { generations, ..case.clone() })?);
        }
        // A program that computes nothing keeps every state, which is another bug.
        for three in states
            .windows(3)
            .filter(|three| states.len() == 4 && three[1] != three[2] && three[0] != three[2])
        {
            let step = Step { before: three[1].clone(), after: three[2].clone() };
            for ((row, column), neighbourhood, result) in view.interior(&step) {
                tallies.entry(class_of(neighbourhood)).or_default()
                    [usize::from(three[0].get(row, column))][usize::from(result)] += 1;
            }
        }
    }
    let is_unwritten = |&[[stay_dead, born], [died, stay_alive]]: &[[usize; 2]; 2]| {
        born + died == 0 && stay_dead.min(stay_alive) >= FEWEST_WITNESSES
    };
    // A class that was too rare to tell goes with the others of its kind, so that it is not taken for a wrong rule.
    let sure: Vec<(bool, u8)> =
        tallies.iter().filter(|(_, tally)| is_unwritten(tally)).map(|(&class, _)| class).collect();
    let rule = bench.game.rule;
    let is_alike = |(alive, count): (bool, u8)| {
        sure.iter()
            .any(|&(other, n)| other == alive && rule.next(other, n) == rule.next(alive, count))
    };
    let is_possible = |class: &(bool, u8)| {
        tallies.get(class).is_none_or(|[[_, born], [died, _]]| born + died == 0)
    };
    let all = [false, true].into_iter().flat_map(|alive| (0..=8).map(move |count| (alive, count)));
    Ok(all.filter(|&class| is_alike(class) && is_possible(&class)).collect())
}

/// A border that is filled only once is right for the first generation alone.
fn later_steps(
    bench: &mut Bench<'_>,
    first: Vec<Step>,
    function: &Function,
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    let mut second = Vec::new();
    for Step { before, after } in first {
        let case = Case { board: before, generations: 2, threads: bench.base, poison: None };
        second.extend(bench.probe(case)?.map(|later| Step { before: after, after: later }));
    }
    if second.iter().all(|step| function.explains(step)) {
        edges::diagnose(
            &second,
            function,
            bench.game.boundary,
            "from the second generation on, ",
            diagnosis,
        );
    }
    Ok(())
}
