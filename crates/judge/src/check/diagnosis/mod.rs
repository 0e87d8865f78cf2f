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

/// A diagnosis may take over a hundred runs, so a user who allows long runs gets a long one.
pub(super) fn time_allowed(timeout_seconds: f64) -> Duration {
    const TIMEOUTS: f64 = 3.0;
    const FEWEST_SECONDS: f64 = 60.0;

    Duration::try_from_secs_f64(FEWEST_SECONDS.max(TIMEOUTS * timeout_seconds))
        .unwrap_or(Duration::MAX)
}

pub(super) fn diagnose(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    time_allowed: Duration,
) -> Result<Diagnosis> {
    examiner.stage = Stage::Diagnosis;
    examiner.deadline = Instant::now().checked_add(time_allowed);
    let mut diagnosis = Diagnosis::default();
    memory::poisoned_heap(examiner, results, &mut diagnosis)?;
    let function = sequential::diagnose(examiner, results, &mut diagnosis)?;
    threads::diagnose(examiner, results, &mut diagnosis)?;
    boards::diagnose(examiner.base_threads, results, function.as_ref(), &mut diagnosis);

    // Junk in the border explains wrong edge cells, and a wrong order of updates changes them too.
    if diagnosis.has(Bug::UninitialisedMemory) || diagnosis.has(Bug::InPlace) {
        diagnosis.findings.retain(|finding| finding.bug != Bug::EdgeCells);
    }
    if examiner.has_run_out_of_time {
        diagnosis.notes.push(Note::DiagnosisRanOutOfTime);
    } else if diagnosis.findings.is_empty() {
        let trials = results.iter().flat_map(|result| &result.trials);
        let mut on_one_thread = trials.filter(|trial| trial.case.threads == 1);
        let is_right_on_one_thread =
            examiner.base_threads == 1 && !on_one_thread.any(Trial::is_wrong);
        diagnosis.notes.push(Note::NoKnownBug { is_right_on_one_thread });
    }
    Ok(diagnosis)
}

#[cfg(test)]
mod tests {
    use lifebench_engine::{Boundary, Engine};
    use lifebench_programs::{Driver, Observation, Profile, Question, Silent, Stop};

    use super::*;
    use crate::check::battery;

    fn wraps(question: &Question<'_>) -> Observation {
        let mut board = question.task.board.clone();
        let engine = Engine::new().boundary(Boundary::Torus);
        engine.evolve(&mut board, question.task.generations).unwrap();
        let stdout = board.to_string().replace('*', "1").replace('-', "0").into_bytes();
        Observation { stdout, ..Observation::default() }
    }

    fn diagnosis_within(time_allowed: Duration) -> Diagnosis {
        let sizes = vec!["12".parse().unwrap()];
        let profile = Profile { sizes, ..Profile::of_command("life {generations}") };
        let driver = Driver::new(profile, wraps, 20.0);
        let mut examiner = Examiner::new(&driver, Stop::NEVER, &Silent);
        let results = battery::run(&mut examiner).unwrap();
        diagnose(&mut examiner, &results, time_allowed).unwrap()
    }

    #[test]
    fn a_diagnosis_that_runs_out_of_time_does_not_call_the_bug_unknown() {
        let whole = diagnosis_within(Duration::MAX);
        assert!(whole.has(Bug::WrappedEdges));
        assert_eq!(whole.notes, []);

        let cut_short = diagnosis_within(Duration::ZERO);
        assert_eq!(cut_short.findings, []);
        assert_eq!(cut_short.notes, [Note::DiagnosisRanOutOfTime]);
    }

    #[test]
    fn a_longer_timeout_gives_the_diagnosis_longer() {
        let seconds = [1.0, 20.0, 100.0].map(|timeout| time_allowed(timeout).as_secs());
        assert_eq!(seconds, [60, 60, 300]);
        assert_eq!(time_allowed(f64::MAX), Duration::MAX);
    }
}
