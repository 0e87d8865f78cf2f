//! What changes when threads are added.

use lifebench_engine::{Board, Boundary};

use super::{Diagnosis, trials_of};
use crate::{
    FaultKind, Result,
    check::{
        Bug,
        battery::{Tested, Topic},
        trials::{Bench, Case, Trial},
    },
    units, verify,
};

/// Whether an error at a border between bands could have reached `index`, however the rows are dealt out.
pub(super) fn is_near_seam(index: usize, length: usize, threads: usize, reach: usize) -> bool {
    let each = length / threads;
    let mut seams = (1..threads).flat_map(|band| {
        [
            band * each,
            band * each + band.min(length % threads),
            band * length / threads,
            band * length.div_ceil(threads),
        ]
    });
    seams.any(|seam| index + reach >= seam && index < seam + reach)
}

/// A threaded run's board, and the cells in which it differs from the program's own on the fewest threads.
struct Change<'a> {
    case: &'a Case,
    board: &'a Board,
    cells: Vec<(usize, usize)>,
}

pub(super) fn diagnose(
    bench: &mut Bench<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    let all = results
        .iter()
        .flat_map(|result| result.trials.iter().map(move |trial| (result.topic, trial)));
    let is_about_size = |topic: Topic, trial: &Trial| {
        matches!(topic, Topic::Large | Topic::Oblong) && trial.case.threads == 1
    };
    if let Some((_, hung)) = all.clone().find(|&(topic, trial)| {
        trial.fault() == Some(FaultKind::Hung) && !is_about_size(topic, trial)
    }) {
        diagnosis.add(
            Bug::Deadlock,
            format!(
                "{} gave {}, though other runs finished",
                hung.case,
                hung.failure().unwrap_or_default()
            ),
        );
    }
    // Updating in place makes every seam wrong, and races across it.
    if diagnosis.has(Bug::InPlace) {
        return Ok(());
    }
    let trials: Vec<&Trial> =
        trials_of(results, &[Topic::Threads]).filter(|trial| trial.case.threads > 1).collect();
    let mut changes = Vec::new();
    for trial in &trials {
        let Some(board) = trial.board() else { continue };
        let baseline = match trial.case.threads == bench.base || !trial.is_wrong() {
            true => Some(trial.expected.clone()),
            false => bench.known_or_probe(Case { threads: bench.base, ..trial.case.clone() })?,
        };
        changes.extend(baseline.map(|baseline| Change {
            case: &trial.case,
            board,
            cells: verify::differences(board, &baseline).collect(),
        }));
    }
    // Against the right board, a bug that is already named would show at the seams too.
    if bench.base > 1 && !diagnosis.findings.is_empty() {
        changes.retain(|change| change.case.threads != bench.base);
    }
    leftovers(&trials, &changes, diagnosis);
    race(bench, results, &changes, diagnosis)?;
    seams(bench, &changes, diagnosis)
}

fn leftovers(trials: &[&Trial], changes: &[Change<'_>], diagnosis: &mut Diagnosis) {
    let works_when_even = |threads: usize| {
        trials
            .iter()
            .filter(|trial| trial.case.threads == threads && trial.case.is_divided_evenly())
            .all(|trial| trial.board().is_some())
    };
    for trial in trials
        .iter()
        .filter(|trial| !trial.case.is_divided_evenly() && works_when_even(trial.case.threads))
    {
        let what = format!("{}: {}", trial.case, trial.failure().unwrap_or_default());
        match trial.fault() {
            Some(FaultKind::WrongShape | FaultKind::Crashed) => diagnosis.add(Bug::LeftoverRows, format!("boards that the threads divide come back whole, but not {what}")),
            Some(FaultKind::Refused | FaultKind::NoBoard) if diagnosis.notes.is_empty() => diagnosis.notes.push(
                "The program refuses boards that its threads do not divide. If it may, put `threads_divide_rows = true` in its profile.".to_owned(),
            ),
            _ => {}
        }
    }

    // The wrong cells in the worst of the last few lines. An uncomputed line has many.
    let spoilt = |change: &Change<'_>, in_columns: bool, lines: usize| {
        let size = change.board.size();
        let (length, breadth) =
            if in_columns { (size.columns(), size.rows()) } else { (size.rows(), size.columns()) };
        let cells = change
            .cells
            .iter()
            .map(|&(row, column)| if in_columns { (column, row) } else { (row, column) });
        let cells =
            cells.filter(|&(_, across)| !is_near_seam(across, breadth, change.case.threads, 1));
        (length - lines.min(length)..length)
            .any(|line| cells.clone().filter(|&(along, _)| along == line).count() >= 3)
    };
    let first_steps = changes.iter().filter(|change| change.case.generations == 1);
    for change in first_steps.clone().filter(|change| !change.case.is_divided_evenly()) {
        let (threads, size) = (change.case.threads, change.board.size());
        for (in_columns, noun, over) in
            [(false, "row", size.rows() % threads), (true, "column", size.columns() % threads)]
        {
            let mut even = first_steps
                .clone()
                .filter(|other| other.case.threads == threads && other.case.is_divided_evenly());
            if spoilt(change, in_columns, over) && !even.any(|other| spoilt(other, in_columns, 1)) {
                diagnosis.add(
                    Bug::LeftoverRows,
                    format!(
                        "{} leaves {} over, and the errors are there",
                        change.case,
                        units::count(over, noun)
                    ),
                );
            }
        }
    }
}

fn race(
    bench: &mut Bench<'_>,
    results: &[Tested],
    changes: &[Change<'_>],
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    const FURTHER_RUNS: usize = 4;

    // Leftover rows may be printed from unset memory, which varies without any race.
    let is_telling = |case: &Case| {
        case.threads > 1 && (case.is_divided_evenly() || !diagnosis.has(Bug::LeftoverRows))
    };
    let wrong = trials_of(results, &[Topic::Repeats, Topic::Large])
        .filter(|trial| trial.is_wrong() && is_telling(&trial.case));
    let (mut suspects, mut longest) = (
        Vec::new(),
        wrong.filter(|trial| trial.board().is_some() || trial.fault() == Some(FaultKind::Crashed)),
    );
    suspects.extend(
        longest
            .clone()
            .next()
            .into_iter()
            .chain(longest.by_ref().last())
            .map(|trial| (&trial.case, trial.board())),
    );
    let short = changes.iter().rfind(|change| !change.cells.is_empty() && is_telling(change.case));
    suspects.extend(short.map(|change| (change.case, Some(change.board))));
    for (case, board) in suspects {
        for _ in 0..FURTHER_RUNS {
            if bench.probe(case.clone())?.is_some_and(|again| Some(&again) != board) {
                // Junk that varies on one thread too is no race.
                let alone = Case { threads: bench.base, ..case.clone() };
                if case.threads == bench.base
                    || bench.probe(alone.clone())? == bench.probe(alone)?
                {
                    diagnosis
                        .add(Bug::Race, format!("the same input ({case}) gave different results"));
                }
                return Ok(());
            }
        }
    }
    Ok(())
}

/// An error spreads a cell per generation, so only runs whose seams cannot reach every row count.
fn seams(bench: &mut Bench<'_>, changes: &[Change<'_>], diagnosis: &mut Diagnosis) -> Result<()> {
    let is_torus = bench.game.boundary == Boundary::Torus || diagnosis.has(Bug::WrappedEdges);
    let is_near = |change: &Change<'_>, index: usize, length: usize| {
        let reach =
            change.case.generations as usize + usize::from(diagnosis.has(Bug::ExtraGeneration));
        is_near_seam(index, length, change.case.threads, reach)
            || is_torus && (index < reach || index + reach >= length)
    };
    let follows_seams = |change: &&Change<'_>| {
        let (rows, columns) = (change.board.size().rows(), change.board.size().columns());
        change
            .cells
            .iter()
            .all(|&(row, column)| is_near(change, row, rows) || is_near(change, column, columns))
    };
    let has_leftovers = diagnosis.has(Bug::LeftoverRows);
    let wrong: Vec<&Change<'_>> = changes
        .iter()
        .filter(|change| {
            !change.cells.is_empty() && (change.case.is_divided_evenly() || !has_leftovers)
        })
        .collect();
    let is_witness = |change: &&&Change<'_>| {
        let rows = change.board.size().rows();
        3 * (0..rows).filter(|&row| is_near(change, row, rows)).count() <= 2 * rows
    };
    let Some(witness) = wrong
        .iter()
        .filter(is_witness)
        .min_by_key(|change| change.case.generations)
        .filter(|_| wrong.iter().all(follows_seams))
    else {
        return Ok(());
    };
    // A race spoils the seams too, but not in the first generation, and not the same way each time.
    let is_own_bug = !diagnosis.has(Bug::Race)
        || witness.case.generations == 1
            && bench.probe(witness.case.clone())?.as_ref() == Some(witness.board);
    if is_own_bug {
        diagnosis.add(Bug::Seams, format!("with more threads, as in {}, every cell that changes is next to a border between two bands", witness.case));
    }
    Ok(())
}
