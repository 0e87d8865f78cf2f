//! What changes when threads are added.

use lifebench_engine::{Board, Boundary};
use lifebench_programs::{FaultKind, Result, verify};

use super::record::Diagnosis;
use crate::check::{
    battery::{Tested, Topic, trials_of},
    case::{Case, Failure, Trial},
    examiner::{Examiner, Halt},
    findings::{Bug, Evidence},
    summary::Note,
};
use crate::{seams::is_near_seam, step::Cell};

/// A threaded run's board, and the cells in which it differs from the program's own on the fewest threads.
struct Change {
    case: Case,
    board: Board,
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
    wrong_leftovers(examiner, &changes, diagnosis)?;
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

fn changes(examiner: &mut Examiner<'_>, trials: &[&Trial]) -> Result<Vec<Change>, Halt> {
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
            changes.push(Change { case: trial.case.clone(), board: board.clone(), cells });
        }
    }
    Ok(changes)
}

/// What the same threads change on a new board of the same size.
fn change_on_a_new_board(examiner: &mut Examiner<'_>, case: &Case) -> Result<Option<Change>, Halt> {
    let new = examiner.on_a_new_board(case)?;
    let Some(trial) = examiner.probe_trial(&new)? else { return Ok(None) };
    Ok(changes(examiner, &[&trial])?.pop())
}

/// Runs that give no whole board only when the threads do not divide the rows.
fn broken_uneven_boards(trials: &[&Trial], diagnosis: &mut Diagnosis) {
    let (even, uneven): (Vec<&Trial>, Vec<&Trial>) =
        trials.iter().partition(|trial| trial.case.is_divided_evenly());
    for trial in &uneven {
        let Some(failure) = trial.failure() else { continue };
        let mut controls = even.clone();
        controls.retain(|other| other.case.threads == trial.case.threads);
        let is_even_whole =
            !controls.is_empty() && controls.iter().all(|other| other.board().is_some());
        let recurs = uneven
            .iter()
            .any(|other| other.case.board != trial.case.board && other.fault() == trial.fault());
        if !is_even_whole || !recurs {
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

impl Change {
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

fn wrong_leftovers(
    examiner: &mut Examiner<'_>,
    changes: &[Change],
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    let first_steps = changes.iter().filter(|change| change.case.generations == 1);
    let (even, uneven): (Vec<&Change>, Vec<&Change>) =
        first_steps.partition(|change| change.case.is_divided_evenly());
    for change in uneven {
        let (threads, size) = (change.case.threads, change.board.size());
        // Only an even board on the same threads can show that the last lines are not always wrong.
        let Some(control) = even.iter().find(|other| other.case.threads == threads) else {
            continue;
        };
        for (are_columns, length) in [(false, size.rows()), (true, size.columns())] {
            let lines = length % threads;
            let is_spoilt = |change: &Change| change.has_spoilt_end(lines, are_columns);
            if is_spoilt(change)
                && !control.has_spoilt_end(1, are_columns)
                && !diagnosis.has(Bug::LeftoverRows)
                && change_on_a_new_board(examiner, &change.case)?.is_some_and(|new| is_spoilt(&new))
            {
                let setting = change.case.setting();
                diagnosis.add(Evidence::LeftoversAreWrong { setting, lines, are_columns });
            }
        }
    }
    Ok(())
}

/// Returns whether a threaded run's result varied, which may be so without proof of a race.
fn race(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    changes: &[Change],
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
    let short = changes.iter().rfind(|change| !change.cells.is_empty() && is_telling(&change.case));
    suspects.extend(short.map(|change| (&change.case, Some(&change.board))));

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

    fn explains(self, change: &Change) -> bool {
        let size = change.board.size();
        change.cells.iter().all(|&(row, column)| {
            self.reaches(&change.case, row, size.rows())
                || self.reaches(&change.case, column, size.columns())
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
    changes: &[Change],
    has_varied: bool,
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    let spread = Spread {
        has_extra_generation: diagnosis.has(Bug::ExtraGeneration),
        is_torus: examiner.game.boundary == Boundary::Torus || diagnosis.has(Bug::WrappedEdges),
    };
    let mut wrong: Vec<&Change> = changes.iter().filter(|each| !each.cells.is_empty()).collect();
    if diagnosis.has(Bug::LeftoverRows) {
        wrong.retain(|change| change.case.is_divided_evenly());
    }
    if !wrong.iter().all(|change| spread.explains(change)) {
        return Ok(());
    }
    wrong.retain(|change| spread.leaves_enough_clear(&change.case));
    let Some(witness) = wrong.iter().min_by_key(|change| change.case.generations) else {
        return Ok(());
    };
    // A race spoils the seams too, but not in the first generation, and not the same way each time.
    let may_be_a_race = has_varied || diagnosis.has(Bug::Race);
    let is_own_bug = !may_be_a_race
        || witness.case.generations == 1
            && examiner.probe(&witness.case)?.as_ref() == Some(&witness.board);
    let is_borne_out = |new: Change| !new.cells.is_empty() && spread.explains(&new);
    if is_own_bug && change_on_a_new_board(examiner, &witness.case)?.is_some_and(is_borne_out) {
        diagnosis.add(Evidence::ChangesOnlyAtSeams(witness.case.setting()));
    }
    Ok(())
}
