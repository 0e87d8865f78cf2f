//! Programs from random conventions, with and without a planted bug. None may get a false verdict or a
//! false name. "I cannot tell" is allowed, and counted.

use std::{collections::BTreeMap, ops::Range, thread};

use lifebench_judge::{
    check::{Bug, Verdict},
    detect,
};
use lifebench_programs::{Cause, Question, Silent, Stop};

use crate::{
    made_up::{Cells, Dressing, Student, draw::Dice},
    pretend::*,
    support::summary_of_runs,
};

/// How a program evolves its board, and the names that would be true of it.
type Planted = (fn(Job) -> Ending, &'static [Bug]);

const RIGHT: [fn(Job) -> Ending; 2] = [right, |job| looking(LIFE, Grid::on_torus)(job)];

const BUGS: [Planted; 19] = [
    (|job| with_rule(Rule { born: &[3, 6], ..LIFE })(job), &[Bug::WrongRule]),
    (|job| with_rule(Rule { survives: &[2, 3, 4], ..LIFE })(job), &[Bug::WrongRule]),
    (|job| with_rule(Rule { weights: [1; 9], ..LIFE })(job), &[Bug::WrongNeighbours]),
    (
        |job| with_rule(Rule { weights: [2, 1, 0, 1, 0, 1, 1, 1, 1], ..LIFE })(job),
        &[Bug::WrongNeighbours],
    ),
    (|job| in_place(LIFE)(job), &[Bug::InPlace]),
    (|job| unwritten_survivors(false)(job), &[Bug::UnwrittenCells]),
    (|job| looking(LIFE, joined_rows)(job), &[Bug::JoinedRows, Bug::EdgeCells]),
    (|job| looking(LIFE, two_sides_wrap)(job), &[Bug::EdgeCells]),
    (frozen_ring, &[Bug::FrozenRing]),
    (|job| one_too_many(right)(job), &[Bug::ExtraGeneration]),
    (one_too_few, &[Bug::MissingGeneration]),
    (transposes, &[Bug::Transposed]),
    (blind_at_seams, &[Bug::Seams]),
    (|job| leaves_rows_over(LIFE)(job), &[Bug::LeftoverRows]),
    (|job| racing(right)(job), &[Bug::Race]),
    (unset_border, &[Bug::UninitialisedMemory]),
    (|job| ending(right, HANG, |job| job.threads == 3)(job), &[Bug::Deadlock]),
    (|job| ending(right, Cause::Crashed("SIGABRT".into()), |job| job.threads > 2)(job), &[]),
    (
        |job| ending(right, Cause::Crashed("SIGSEGV".into()), |job| job.grid.rows > 256)(job),
        &[Bug::LargeBoards],
    ),
];

/// Whether a program of these conventions can show the bug, and not a further convention.
fn can_show(student: &Student, names: &[Bug]) -> bool {
    let is_list = |cells| matches!(cells, Cells::Pairs { .. });
    match names {
        [Bug::Transposed] => {
            let is_square = student.fixed_size.is_none_or(|(rows, columns)| rows == columns);
            is_square && !is_list(student.reads) && !is_list(student.prints)
        }
        // It would be counting its frames.
        [Bug::MissingGeneration] => {
            !matches!(student.dressing, Dressing::EveryGeneration | Dressing::BlankLines)
        }
        [Bug::LeftoverRows] => !student.wants_even_bands,
        // With many generations built in, a large board takes too long, and the verdict says so.
        [Bug::LargeBoards] => student.fixed_size.is_none() && student.fixed_generations.is_none(),
        // No size that is built in is divisible by three.
        [Bug::Deadlock] | [] => student.fixed_size.is_none() || !student.wants_even_bands,
        _ => true,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Judgement {
    Passed,
    FailedAndNamed,
    FailedWithoutAName,
    /// `detect` wrote no profile, or `check` ended with `error`.
    NoVerdict,
    False,
}

fn has_generations_built_in(seed: u64) -> bool {
    seed.is_multiple_of(7)
}

fn judged(seed: u64) -> Judgement {
    let mut dice = Dice::new(seed);
    let mut student = dice.student();
    if has_generations_built_in(seed) {
        student = student.with_generations_built_in(dice.pick(&[10, 20, 100]));
    }
    let mut true_names = None;
    student.evolve = dice.pick(&RIGHT);
    if dice.one_in(2) {
        let possible: Vec<Planted> =
            BUGS.into_iter().filter(|(_, names)| can_show(&student, names)).collect();
        let (evolve, names) = dice.pick(&possible);
        (student.evolve, true_names) = (evolve, Some(names));
    }
    let command = if dice.one_in(3) { "./life".to_owned() } else { student.command() };
    let (request, description) = (student.request(&command), format!("{student:?}"));
    let runner = move |question: &Question<'_>| student.observe(question);

    let Ok(detected) = detect::detect(&request, &runner, Stop::NEVER, &Silent).unwrap() else {
        return Judgement::NoVerdict;
    };
    let summary = summary_of_runs(detected.profile.clone(), runner);
    let judgement = match (summary.verdict, true_names) {
        (Verdict::Error, _) => Judgement::NoVerdict,
        (Verdict::Pass, None) => Judgement::Passed,
        (Verdict::Fail, Some(_)) if summary.bugs.is_empty() => Judgement::FailedWithoutAName,
        (Verdict::Fail, Some(names)) if summary.bugs.iter().all(|bug| names.contains(bug)) => {
            Judgement::FailedAndNamed
        }
        _ => Judgement::False,
    };
    if judgement == Judgement::False {
        let (verdict, bugs, profile) = (summary.verdict, summary.bugs, detected.profile);
        println!("seed {seed}: {verdict:?} {bugs:?} for {true_names:?}, from `{command}`");
        println!("  {description}\n  {profile:?}");
    }
    judgement
}

fn assert_none_is_false(seeds: Range<u64>) {
    /// Saying "I cannot tell" of every program would also be never false.
    const MOST_WITHOUT_A_VERDICT: f64 = 0.2;

    let workers = thread::available_parallelism().map_or(1, usize::from);
    let judgements: BTreeMap<u64, Judgement> = thread::scope(|scope| {
        let share = |worker| {
            let own = seeds.clone().skip(worker).step_by(workers);
            scope.spawn(move || own.map(|seed| (seed, judged(seed))).collect::<Vec<_>>())
        };
        let running: Vec<_> = (0..workers).map(share).collect();
        running.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    let mut counts: BTreeMap<Judgement, usize> = BTreeMap::new();
    let mut without_a_verdict: Vec<u64> = Vec::new();
    for (&seed, &judgement) in &judgements {
        *counts.entry(judgement).or_default() += 1;
        if judgement == Judgement::NoVerdict {
            without_a_verdict.push(seed);
        }
    }
    println!("of {} made-up programs: {counts:?}", judgements.len());
    println!("seeds without a verdict: {without_a_verdict:?}");
    assert_eq!(counts.get(&Judgement::False), None);

    // A built-in count is proved only by boards that are right in every cell, so most such programs get no
    // verdict, and they would hide a change in the others.
    let takes_its_generations = |seed: &u64| !has_generations_built_in(*seed);
    let programs = seeds.filter(takes_its_generations).count();
    let undecided = without_a_verdict.into_iter().filter(takes_its_generations).count();
    println!("of the {programs} that are told their generations, {undecided} have no verdict");
    assert!(undecided as f64 <= MOST_WITHOUT_A_VERDICT * programs as f64);
}

#[test]
fn of_some_made_up_programs_none_is_judged_falsely() {
    assert_none_is_false(0..8);
}

#[test]
#[ignore = "needs an optimised build; `cargo xtask ci` runs it"]
fn of_hundreds_of_made_up_programs_none_is_judged_falsely() {
    assert_none_is_false(0..200);
}

/// A convention that is nearly right fits each of these.
#[test]
#[ignore = "needs an optimised build; `cargo xtask ci` runs it"]
fn of_the_hardest_made_up_programs_none_is_judged_falsely() {
    for seed in [170, 198, 394, 419, 437, 477, 566, 912, 1175, 1257] {
        assert_ne!(judged(seed), Judgement::False);
    }
}

#[test]
#[ignore = "takes many minutes, even in an optimised build"]
fn of_thousands_of_made_up_programs_none_is_judged_falsely() {
    assert_none_is_false(0..2000);
}
