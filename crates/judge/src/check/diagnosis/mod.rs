//! Names bugs from evidence. It works out what the program computes on its fewest threads, and then
//! compares its other runs with that, not with the right board, so that one bug does not hide another.
//! An explanation gets its name only when a board that it was not learnt from bears it out.

mod attribution;
mod boards;
mod edges;
pub(super) mod from_spans;
mod function;
mod generations;
mod memory;
mod record;
mod sequential;
mod threads;

pub(super) use function::Class;
use lifebench_programs::{FaultKind, Result};
pub(super) use record::Diagnosis;

use super::{
    battery::Tested,
    case::Trial,
    examiner::{Examiner, Halt, Stage},
    summary::Note,
};

/// A diagnosis may take over a hundred runs, so a user who raises the timeout gets more time for it.
fn seconds_allowed(timeout_seconds: f64) -> f64 {
    const TIMEOUTS_PER_DIAGNOSIS: f64 = 3.0;
    const FEWEST_SECONDS: f64 = 60.0;

    FEWEST_SECONDS + TIMEOUTS_PER_DIAGNOSIS * timeout_seconds
}

/// Also passes the failed tests that only another test's bug has spoilt.
pub(super) fn diagnose(examiner: &mut Examiner<'_>, results: &mut [Tested]) -> Result<Diagnosis> {
    let seconds = seconds_allowed(examiner.driver.timeout);
    examiner.stage = Stage::Diagnosis;
    examiner.seconds_left = seconds;
    let mut diagnosis = Diagnosis::default();
    match search_with_further_runs(examiner, results, &mut diagnosis) {
        Ok(()) if diagnosis.has_any() => {}
        Ok(()) => diagnosis.notes.push(no_known_bug(examiner.base_threads, results)),
        Err(Halt::OutOfTime) => {
            threads::diagnose_from_tests_alone(results, &mut diagnosis);
            diagnosis.notes.push(Note::DiagnosisRanOutOfTime { seconds });
        }
        Err(Halt::Error(error)) => return Err(error),
    }
    Ok(diagnosis)
}

fn search_with_further_runs(
    examiner: &mut Examiner<'_>,
    results: &mut [Tested],
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    memory::poisoned_heap(examiner, results, diagnosis)?;
    let own = sequential::diagnose(examiner, results, diagnosis)?;
    threads::diagnose(examiner, results, diagnosis)?;
    let function = own.as_ref().filter(|own| own.asked == 1).map(|own| &own.function);
    boards::diagnose(examiner, results, function, diagnosis)?;
    attribution::excuse(examiner, results, own.as_ref(), diagnosis)
}

fn no_known_bug(base_threads: usize, results: &[Tested]) -> Note {
    let trials = || results.iter().flat_map(|result| &result.trials);
    if trials().all(|trial| !trial.is_wrong() || trial.shown() == Some(&trial.expected)) {
        return Note::FailsAfterTheRightBoard;
    }
    let wrong = || trials().filter(|trial| trial.is_wrong());
    if wrong().all(|trial| !trial.case.is_divided_evenly()) {
        let are_refused = wrong().all(|trial| trial.fault() == Some(FaultKind::Refused));
        return if are_refused { Note::RefusesUnevenBands } else { Note::OnlyUnevenBandsFail };
    }
    let mut on_one_thread = trials().filter(|trial| trial.case.threads == 1);
    let is_right_on_one_thread = base_threads == 1 && !on_one_thread.any(Trial::is_wrong);
    Note::NoKnownBug { is_right_on_one_thread }
}
