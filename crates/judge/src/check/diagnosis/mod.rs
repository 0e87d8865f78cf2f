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

use std::time::{Duration, Instant};

use lifebench_programs::Result;
use record::Diagnosis;

use super::{
    battery::Tested,
    case::Trial,
    examiner::{Examiner, Stage},
    findings::Bug,
    summary::Note,
};

const TIME_ALLOWED: Duration = Duration::from_secs(60);

pub(super) fn diagnose(examiner: &mut Examiner<'_>, results: &[Tested]) -> Result<Diagnosis> {
    examiner.stage = Stage::Diagnosis;
    examiner.deadline = Some(Instant::now() + TIME_ALLOWED);
    let mut diagnosis = Diagnosis::default();
    memory::poisoned_heap(examiner, results, &mut diagnosis)?;
    let function = sequential::diagnose(examiner, results, &mut diagnosis)?;
    threads::diagnose(examiner, results, &mut diagnosis)?;
    boards::diagnose(examiner.base_threads, results, function.as_ref(), &mut diagnosis);

    // Junk in the border explains wrong edge cells, and a wrong order of updates changes them too.
    if diagnosis.has(Bug::UninitialisedMemory) || diagnosis.has(Bug::InPlace) {
        diagnosis.findings.retain(|finding| finding.bug != Bug::EdgeCells);
    }
    if diagnosis.findings.is_empty() {
        let trials = results.iter().flat_map(|result| &result.trials);
        let mut on_one_thread = trials.filter(|trial| trial.case.threads == 1);
        let is_right_on_one_thread =
            examiner.base_threads == 1 && !on_one_thread.any(Trial::is_wrong);
        diagnosis.notes.push(Note::NoKnownBug { is_right_on_one_thread });
    }
    Ok(diagnosis)
}
