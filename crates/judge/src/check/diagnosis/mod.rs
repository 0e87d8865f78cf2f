//! Names bugs from evidence. It works out what the program computes on its fewest threads, and then
//! compares its other runs with that, not with the right board, so that one bug does not hide another.

mod boards;
mod edges;
mod function;
mod generations;
mod memory;
mod record;
mod seams;
mod sequential;
mod threads;

use boards::Search;
use function::Function;
use lifebench_programs::Result;
use record::Diagnosis;

use super::{
    battery::Tested,
    case::Trial,
    examiner::{Examiner, Halt, Stage},
    findings::Bug,
    summary::Note,
};

/// A diagnosis may take over a hundred runs, so a user who raises the timeout gets more time for it.
fn seconds_allowed(timeout_seconds: f64) -> f64 {
    const TIMEOUTS_PER_DIAGNOSIS: f64 = 3.0;
    const FEWEST_SECONDS: f64 = 60.0;

    FEWEST_SECONDS + TIMEOUTS_PER_DIAGNOSIS * timeout_seconds
}

pub(super) fn diagnose(examiner: &mut Examiner<'_>, results: &[Tested]) -> Result<Diagnosis> {
    let seconds = seconds_allowed(examiner.driver.timeout);
    examiner.stage = Stage::Diagnosis;
    examiner.seconds_left = seconds;
    let base_threads = examiner.base_threads;
    let mut diagnosis = Diagnosis::default();
    match search_with_further_runs(examiner, results, &mut diagnosis) {
        Ok(function) => {
            let search = Search::Finished(function.as_ref());
            boards::diagnose(base_threads, results, search, &mut diagnosis);
            if !diagnosis.has_any() {
                diagnosis.notes.push(no_known_bug(base_threads, results));
            }
        }
        Err(Halt::OutOfTime) => {
            threads::diagnose_from_tests_alone(results, &mut diagnosis);
            boards::diagnose(base_threads, results, Search::CutShort, &mut diagnosis);
            diagnosis.notes.push(Note::DiagnosisRanOutOfTime { seconds });
        }
        Err(Halt::Error(error)) => return Err(error),
    }

    // Junk in the border explains wrong edge cells, and a wrong order of updates changes them too.
    if diagnosis.has(Bug::UninitialisedMemory) || diagnosis.has(Bug::InPlace) {
        diagnosis.findings.retain(|finding| finding.bug != Bug::EdgeCells);
    }
    Ok(diagnosis)
}

/// Returns the function that the program computes in one generation, if it has one.
fn search_with_further_runs(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<Option<Function>, Halt> {
    memory::poisoned_heap(examiner, results, diagnosis)?;
    let function = sequential::diagnose(examiner, results, diagnosis)?;
    threads::diagnose(examiner, results, diagnosis)?;
    Ok(function)
}

fn no_known_bug(base_threads: usize, results: &[Tested]) -> Note {
    let trials = results.iter().flat_map(|result| &result.trials);
    let mut on_one_thread = trials.filter(|trial| trial.case.threads == 1);
    let is_right_on_one_thread = base_threads == 1 && !on_one_thread.any(Trial::is_wrong);
    Note::NoKnownBug { is_right_on_one_thread }
}
