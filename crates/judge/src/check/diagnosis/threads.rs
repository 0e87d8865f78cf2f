//! What changes when threads are added.

use lifebench_engine::{Board, Boundary};
use lifebench_programs::{FaultKind, Result, verify};

use super::{function::Cell, record::Diagnosis, seams::is_near_seam};
use crate::check::{
    battery::{Tested, Topic, trials_of},
    case::{Case, Failure, Trial},
    examiner::{Examiner, Halt},
    findings::{Bug, Evidence},
    summary::Note,
};

/// A threaded run's board, and the cells in which it differs from the program's own on the fewest threads.
struct Change<'a> {
    case: &'a Case,
    board: &'a Board,
    cells: Vec<Cell>,
}

pub(super) fn diagnose(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    deadlock(results, diagnosis);
    // Updating in place makes every seam wrong, and races across it.
    if diagnosis.has(Bug::InPlace) {
        return Ok(());
    }
    let trials = threaded_trials(results);
    let mut changes = changes(examiner, &trials)?;
    // Against the right board, a bug that is already named would show at the seams too.
    if diagnosis.has_any() {
        changes.retain(|change| change.case.threads != examiner.base_threads);
    }
    broken_uneven_boards(&trials, diagnosis);
    wrong_leftovers(&trials, &changes, diagnosis);
    let has_varied = race(examiner, results, &changes, diagnosis)?;
    seams(examiner, &changes, has_varied, diagnosis)
}

/// The part that needs no further run.
pub(super) fn diagnose_from_tests_alone(results: &[Tested], diagnosis: &mut Diagnosis) {
    deadlock(results, diagnosis);
    broken_uneven_boards(&threaded_trials(results), diagnosis);
}

fn threaded_trials(results: &[Tested]) -> Vec<&Trial> {
    let mut trials = trials_of(results, &[Topic::EvenBands, Topic::UnevenBands]);
    trials.retain(|trial| trial.case.threads > 1);
    trials
}

fn deadlock(results: &[Tested], diagnosis: &mut Diagnosis) {
    if let Some(failure) = first_hang(results) {
        diagnosis.add(Evidence::Hangs(failure));
    }
}

/// A hang of one thread on an unusual board is about the board.
fn first_hang(results: &[Tested]) -> Option<Failure> {
    for result in results {
        let is_about_size = matches!(result.topic, Topic::Large | Topic::Oblong);
        for trial in &result.trials {
            if trial.fault() == Some(FaultKind::Hung) && !(is_about_size && trial.case.threads == 1)
            {
                return trial.failure();
            }
        }
    }
    None
}

fn changes<'a>(examiner: &mut Examiner<'_>, trials: &[&'a Trial]) -> Result<Vec<Change<'a>>, Halt> {
    let mut changes = Vec::new();
    for trial in trials {
        let Some(board) = trial.board() else { continue };
        let baseline = if trial.is_wrong() && trial.case.threads != examiner.base_threads {
            examiner.known_or_probe(&examiner.on_base(&trial.case))?
        } else {
            Some(trial.expected.clone())
        };
        if let Some(baseline) = baseline {
            let cells = verify::differences(board, &baseline).collect();
            changes.push(Change { case: &trial.case, board, cells });
        }
    }
    Ok(changes)
}

/// Runs that give no whole board only when the threads do not divide the rows.
fn broken_uneven_boards(trials: &[&Trial], diagnosis: &mut Diagnosis) {
    let (even, uneven): (Vec<&Trial>, Vec<&Trial>) =
        trials.iter().partition(|trial| trial.case.is_divided_evenly());
    for trial in uneven {
        let mut on_same_threads =
            even.iter().filter(|other| other.case.threads == trial.case.threads);
        let Some(failure) = trial.failure() else { continue };
        if on_same_threads.any(|other| other.board().is_none()) {
            continue;
        }
        match failure.fault.kind() {
            FaultKind::WrongShape | FaultKind::Crashed => {
                diagnosis.add(Evidence::UnevenBoardBreaks(failure));
            }
            FaultKind::Refused | FaultKind::NoBoard if diagnosis.notes.is_empty() => {
                diagnosis.notes.push(Note::RefusesUnevenBands);
            }
            _ => {}
        }
    }
}

impl Change<'_> {
    /// Whether one of the last `lines` rows or columns has as many wrong cells as an uncomputed one.
    fn has_spoilt_end(&self, lines: usize, are_columns: bool) -> bool {
        const FEWEST_WRONG_CELLS: usize = 3;

        let size = self.board.size();
        let oriented =
            |(row, column): Cell| if are_columns { (column, row) } else { (row, column) };
        let (length, breadth) = oriented((size.rows(), size.columns()));
        // Bands that run the other way cross these lines at their seams.
        let is_wrong_in = |line: usize, cell: Cell| {
            let (along, across) = oriented(cell);
            along == line && !is_near_seam(across, breadth, self.case.threads, 1)
        };
        (length.saturating_sub(lines)..length).any(|line| {
            self.cells.iter().filter(|&&cell| is_wrong_in(line, cell)).count() >= FEWEST_WRONG_CELLS
        })
    }
}

/// Whether an even board failed its one step and could not be compared, because that run or the one
/// on the fewest threads gave no board.
fn lacks_a_control(trials: &[&Trial], changes: &[Change<'_>], threads: usize) -> bool {
    trials.iter().any(|trial| {
        let case = &trial.case;
        let is_control =
            case.threads == threads && case.generations == 1 && case.is_divided_evenly();
        is_control && trial.is_wrong() && !changes.iter().any(|change| change.case == case)
    })
}

fn wrong_leftovers(trials: &[&Trial], changes: &[Change<'_>], diagnosis: &mut Diagnosis) {
    let first_steps = changes.iter().filter(|change| change.case.generations == 1);
    let (even, uneven): (Vec<&Change<'_>>, Vec<&Change<'_>>) =
        first_steps.partition(|change| change.case.is_divided_evenly());
    for change in uneven {
        let (threads, size) = (change.case.threads, change.board.size());
        if lacks_a_control(trials, changes, threads) {
            continue;
        }
        for (are_columns, length) in [(false, size.rows()), (true, size.columns())] {
            let lines = length % threads;
            let is_always_spoilt = even
                .iter()
                .any(|other| other.case.threads == threads && other.has_spoilt_end(1, are_columns));
            if change.has_spoilt_end(lines, are_columns) && !is_always_spoilt {
                let setting = change.case.setting();
                diagnosis.add(Evidence::LeftoversAreWrong { setting, lines, are_columns });
            }
        }
    }
}

/// Returns whether a threaded run's result varied, which may be so without proof of a race.
fn race(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    changes: &[Change<'_>],
    diagnosis: &mut Diagnosis,
) -> Result<bool, Halt> {
    // Leftover rows may be printed from unset memory, which varies without any race.
    let is_telling = |case: &Case| {
        case.threads > 1 && (case.is_divided_evenly() || !diagnosis.has(Bug::LeftoverRows))
    };
    let mut long = trials_of(results, &[Topic::Repeats, Topic::Large]);
    long.retain(|trial| {
        let could_be_a_race = matches!(trial.fault(), None | Some(FaultKind::Crashed));
        trial.is_wrong() && could_be_a_race && is_telling(&trial.case)
    });
    let first_and_last = long.first().into_iter().chain(long.last());
    let mut suspects: Vec<(&Case, Option<&Board>)> =
        first_and_last.map(|trial| (&trial.case, trial.board())).collect();
    let short = changes.iter().rfind(|change| !change.cells.is_empty() && is_telling(change.case));
    suspects.extend(short.map(|change| (change.case, Some(change.board))));

    let mut has_varied = false;
    for (case, board) in suspects {
        if !gives_another_board(examiner, case, board)? {
            continue;
        }
        has_varied = true;
        // Junk that varies on one thread too is no race.
        let alone = examiner.on_base(case);
        if alone != *case {
            match (examiner.probe(&alone)?, examiner.probe(&alone)?) {
                (Some(first), Some(second)) if first == second => {}
                (Some(_), Some(_)) => return Ok(true),
                // This suspect shows nothing without a board from one thread. The next may.
                _ => continue,
            }
        }
        diagnosis.add(Evidence::ResultsVary(case.setting()));
        return Ok(true);
    }
    Ok(has_varied)
}

/// Whether one of a few more runs gives a board other than `earlier`, which is `None` after a crash.
fn gives_another_board(
    examiner: &mut Examiner<'_>,
    case: &Case,
    earlier: Option<&Board>,
) -> Result<bool, Halt> {
    const FURTHER_RUNS: usize = 4;

    for _ in 0..FURTHER_RUNS {
        if examiner.probe(case)?.is_some_and(|again| Some(&again) != earlier) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// How far an error at a seam spreads, which is a cell per generation.
#[derive(Clone, Copy)]
struct Spread {
    has_extra_generation: bool,
    /// Then the first and the last band meet too.
    is_torus: bool,
}

impl Spread {
    fn reaches(self, case: &Case, index: usize, length: usize) -> bool {
        let reach = case.generations as usize + usize::from(self.has_extra_generation);
        is_near_seam(index, length, case.threads, reach)
            || self.is_torus && (index < reach || index + reach >= length)
    }

    fn explains(self, change: &Change<'_>) -> bool {
        let size = change.board.size();
        change.cells.iter().all(|&(row, column)| {
            self.reaches(change.case, row, size.rows())
                || self.reaches(change.case, column, size.columns())
        })
    }

    /// Only a run with a third of its rows out of reach can show that the errors keep to the seams.
    fn leaves_enough_clear(self, case: &Case) -> bool {
        let rows = case.board.size().rows();
        3 * (0..rows).filter(|&row| !self.reaches(case, row, rows)).count() >= rows
    }
}

fn seams(
    examiner: &mut Examiner<'_>,
    changes: &[Change<'_>],
    has_varied: bool,
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    let spread = Spread {
        has_extra_generation: diagnosis.has(Bug::ExtraGeneration),
        is_torus: examiner.game.boundary == Boundary::Torus || diagnosis.has(Bug::WrappedEdges),
    };
    let mut wrong: Vec<&Change<'_>> =
        changes.iter().filter(|each| !each.cells.is_empty()).collect();
    if diagnosis.has(Bug::LeftoverRows) {
        wrong.retain(|change| change.case.is_divided_evenly());
    }
    if !wrong.iter().all(|change| spread.explains(change)) {
        return Ok(());
    }
    wrong.retain(|change| spread.leaves_enough_clear(change.case));
    let Some(witness) = wrong.iter().min_by_key(|change| change.case.generations) else {
        return Ok(());
    };
    // A race spoils the seams too, but not in the first generation, and not the same way each time.
    let may_be_a_race = has_varied || diagnosis.has(Bug::Race);
    let is_own_bug = !may_be_a_race
        || witness.case.generations == 1
            && examiner.probe(witness.case)?.as_ref() == Some(witness.board);
    if is_own_bug {
        diagnosis.add(Evidence::ChangesOnlyAtSeams(witness.case.setting()));
    }
    Ok(())
}
