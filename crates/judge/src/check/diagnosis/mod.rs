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
    examiner::{Examiner, Halt, Stage},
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
    match name_bugs(examiner, results, &mut diagnosis) {
        Ok(()) if diagnosis.has_any() => {}
        Ok(()) => {
            let trials = results.iter().flat_map(|result| &result.trials);
            let mut on_one_thread = trials.filter(|trial| trial.case.threads == 1);
            let is_right_on_one_thread =
                examiner.base_threads == 1 && !on_one_thread.any(Trial::is_wrong);
            diagnosis.notes.push(Note::NoKnownBug { is_right_on_one_thread });
        }
        Err(Halt::OutOfTime) => {
            // The tests alone show a deadlock, so it needs no more time.
            threads::deadlock(results, &mut diagnosis);
            diagnosis.notes.push(Note::DiagnosisRanOutOfTime);
        }
        Err(Halt::Error(error)) => return Err(error),
    }

    // Junk in the border explains wrong edge cells, and a wrong order of updates changes them too.
    if diagnosis.has(Bug::UninitialisedMemory) || diagnosis.has(Bug::InPlace) {
        diagnosis.findings.retain(|finding| finding.bug != Bug::EdgeCells);
    }
    Ok(diagnosis)
}

fn name_bugs(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    memory::poisoned_heap(examiner, results, diagnosis)?;
    let function = sequential::diagnose(examiner, results, diagnosis)?;
    threads::diagnose(examiner, results, diagnosis)?;
    boards::diagnose(examiner.base_threads, results, function.as_ref(), diagnosis);
    Ok(())
}

#[cfg(test)]
mod tests {
    use lifebench_engine::{Board, Boundary, Engine};
    use lifebench_programs::{Cause, Driver, Observation, Profile, Question, Silent, Stall, Stop};

    use super::*;
    use crate::check::battery;

    type Program = fn(&Question<'_>) -> Observation;

    fn evolved(question: &Question<'_>, boundary: Boundary) -> Board {
        let mut board = question.task.board.clone();
        Engine::new().boundary(boundary).evolve(&mut board, question.task.generations).unwrap();
        board
    }

    fn printed(board: &Board) -> Observation {
        let stdout = board.to_string().replace('*', "1").replace('-', "0").into_bytes();
        Observation { stdout, ..Observation::default() }
    }

    fn wraps(question: &Question<'_>) -> Observation {
        printed(&evolved(question, Boundary::Torus))
    }

    /// Until its even boards are compared with one thread's, this looks like leftover rows.
    fn threads_lose_the_last_row(question: &Question<'_>) -> Observation {
        let mut board = evolved(question, Boundary::Dead);
        let size = board.size();
        if question.task.threads > 1 {
            for column in 0..size.columns() {
                board.set(size.rows() - 1, column, false);
            }
        }
        printed(&board)
    }

    fn wraps_and_hangs_on_threads(question: &Question<'_>) -> Observation {
        if question.task.threads == 1 {
            return wraps(question);
        }
        let hang = Cause::OutOfTime { seconds: 3.0, stall: Stall::Idle };
        Observation { bad_ending: Some(hang), ..Observation::default() }
    }

    fn bugs_and_notes(program: Program, time_allowed: Duration) -> (Vec<Bug>, Vec<Note>) {
        let profile = Profile {
            sizes: vec!["23".parse().unwrap(), "24".parse().unwrap()],
            threads: vec![1, 2],
            ..Profile::of_command("life {generations} {threads}")
        };
        let driver = Driver::new(profile, program, 20.0);
        let mut examiner = Examiner::new(&driver, Stop::NEVER, &Silent);
        let results = battery::run(&mut examiner).unwrap();
        let diagnosis = diagnose(&mut examiner, &results, time_allowed).unwrap();
        (diagnosis.findings.iter().map(|finding| finding.bug).collect(), diagnosis.notes)
    }

    #[test]
    fn a_diagnosis_that_runs_out_of_time_says_so_and_names_only_what_it_has_seen() {
        assert_eq!(bugs_and_notes(wraps, Duration::MAX), (vec![Bug::WrappedEdges], vec![]));

        let cut_short = |program: Program| bugs_and_notes(program, Duration::ZERO);
        let note = || vec![Note::DiagnosisRanOutOfTime];
        assert_eq!(cut_short(wraps), (vec![], note()));
        assert_eq!(cut_short(threads_lose_the_last_row), (vec![], note()));
        assert_eq!(cut_short(wraps_and_hangs_on_threads), (vec![Bug::Deadlock], note()));
    }

    #[test]
    fn a_longer_timeout_gives_the_diagnosis_longer() {
        let seconds = [1.0, 20.0, 100.0].map(|timeout| time_allowed(timeout).as_secs());
        assert_eq!(seconds, [60, 60, 300]);
        assert_eq!(time_allowed(f64::MAX), Duration::MAX);
    }
}
