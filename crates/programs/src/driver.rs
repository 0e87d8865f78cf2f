//! Runs a program by its profile, with time limits that follow what it has shown. So a hang is
//! cheap, and slowness is no fault.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::{
    error::Result,
    fault::{Cause, Fault, FaultKind, Stall},
    forecast::Forecast,
    outcome::Outcome,
    profile::Profile,
    runner::{AnswerFile, Question, Runner},
    stop::Stop,
    task::{Task, Workload},
};

/// No run is given less, whatever the machine is doing.
const FLOOR_SECONDS: f64 = 3.0;
/// The limit for a program that has shown nothing yet.
const FIRST_LOOK_SECONDS: f64 = 20.0;
/// How many times its foreseen time a run gets at first.
const MARGIN: f64 = 10.0;
/// A run that has had this many times its need will not finish.
const AMPLE: f64 = 3.0;
/// A generation of the slowest right programs, which start a thread for every cell.
const SLOWEST_SECONDS_PER_CELL: f64 = 2e-5;

pub struct Driver {
    pub profile: Profile,
    /// No run is given longer.
    pub timeout: f64,
    runner: Box<dyn Runner + Send>,
    forecast: Mutex<Forecast>,
    /// Whether the output file must exist before the run. Unknown until a run has given a board.
    wants_output_file: OnceLock<bool>,
}

fn kind_of(outcome: &Outcome) -> Option<FaultKind> {
    outcome.as_ref().err().map(Fault::kind)
}

/// The outcome of a run that was ended while it worked, with what has since been learnt of it.
fn stalled(mut outcome: Outcome, learnt: Stall) -> Outcome {
    if let Err(Fault { cause: Cause::OutOfTime { stall: stall @ Stall::Working, .. }, .. }) =
        &mut outcome
    {
        *stall = learnt;
    }
    outcome
}

impl Driver {
    pub fn new(profile: Profile, runner: impl Runner + Send + 'static, timeout: f64) -> Self {
        Self {
            profile,
            timeout,
            runner: Box::new(runner),
            forecast: Mutex::default(),
            wants_output_file: OnceLock::new(),
        }
    }

    fn forecast(&self) -> MutexGuard<'_, Forecast> {
        self.forecast.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` until a run has finished.
    pub fn least_seconds(&self, workload: Workload) -> Option<f64> {
        self.forecast().least_seconds(workload)
    }

    /// The outer error is lifebench's own.
    pub fn run(&self, task: Task<'_>, stop: Stop) -> Result<Outcome> {
        let foreseen = self.forecast().most_seconds(task.workload());
        let first_limit = match foreseen {
            Some(seconds) => FLOOR_SECONDS + MARGIN * seconds,
            None => FIRST_LOOK_SECONDS,
        };
        let first_limit = first_limit.min(self.timeout);
        let mut outcome = self.attempt(task, first_limit, stop)?;
        if kind_of(&outcome) != Some(FaultKind::Slow) {
            return Ok(outcome);
        }

        // It was still working. One generation on the same threads shows whether it can finish at all.
        let mut needed = foreseen;
        if task.generations > 1 && first_limit < self.timeout && self.profile.sets("{generations}")
        {
            let mut patience = first_limit;
            if foreseen.is_none() {
                patience += SLOWEST_SECONDS_PER_CELL * task.board.size().cells() as f64;
            }
            let one_generation = Task { generations: 1, ..task };
            let short = self.attempt(one_generation, patience.min(self.timeout), stop)?;
            let was_ended = matches!(kind_of(&short), Some(FaultKind::Slow | FaultKind::Hung));
            if was_ended && patience < self.timeout {
                return Ok(stalled(outcome, Stall::EvenOneGeneration));
            }
            if let Ok(answer) = short {
                needed = Some(answer.usage.seconds * task.generations as f64);
            }
        }

        let second_limit = match needed {
            Some(needed) => (AMPLE * needed).max(2.0 * first_limit).min(self.timeout),
            None => self.timeout,
        };
        if second_limit > first_limit {
            outcome = self.attempt(task, second_limit, stop)?;
        }
        if needed.is_some_and(|needed| second_limit >= (AMPLE * needed).max(FLOOR_SECONDS)) {
            return Ok(stalled(outcome, Stall::BeyondItsPace));
        }
        Ok(outcome)
    }

    /// A run with a fixed time limit.
    fn attempt(&self, task: Task<'_>, seconds: f64, stop: Stop) -> Result<Outcome> {
        let mut question = Question::new(&self.profile, task, seconds);
        question.makes_output_file = self.wants_output_file.get() == Some(&true);
        let observation = self.runner.run(&question, stop)?;
        let mut outcome = observation.outcome(&question);

        // Some programs open their output for update, and fail unless it exists.
        let may_want_file = self.wants_output_file.get().is_none()
            && observation.answer_file == AnswerFile::Missing
            && matches!(
                kind_of(&outcome),
                Some(FaultKind::Refused | FaultKind::Crashed | FaultKind::NoBoard)
            );
        if may_want_file {
            question.makes_output_file = true;
            outcome = self.runner.run(&question, stop)?.outcome(&question).or(outcome);
        }

        if let Ok(answer) = &outcome {
            self.wants_output_file.get_or_init(|| question.makes_output_file);
            self.forecast().add(task.workload(), answer.usage.seconds);
        }
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use lifebench_engine::Board;

    use super::*;
    use crate::runner::{Observation, Usage};

    /// The stall, if any, of 1000 generations after a quick first run, and with a timeout of 600 s.
    fn stall_of(seconds_for: fn(&Task<'_>) -> f64) -> Option<Stall> {
        let runner = move |question: &Question<'_>| {
            let seconds = seconds_for(&question.task);
            let stall = Cause::OutOfTime { seconds: question.seconds, stall: Stall::Working };
            Observation {
                bad_ending: (seconds > question.seconds).then_some(stall),
                usage: Usage { seconds, ..Usage::default() },
                stdout: b"2\n00\n00\n".to_vec(),
                ..Observation::default()
            }
        };
        let driver = Driver::new(Profile::of_command("./life {generations}"), runner, 600.0);
        let board = Board::new("2".parse().unwrap()).unwrap();
        driver.run(Task::new(&board, 1000, 1), Stop::NEVER).unwrap().unwrap();
        match driver.run(Task::new(&board, 1000, 2), Stop::NEVER).unwrap() {
            Ok(_) => None,
            Err(Fault { cause: Cause::OutOfTime { stall, .. }, .. }) => Some(stall),
            Err(other) => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_program_that_threads_slow_down_gets_its_time_and_one_that_spins_does_not() {
        fn on_threads(task: &Task<'_>, seconds: f64) -> f64 {
            if task.threads == 1 { 0.01 } else { seconds }
        }

        assert_eq!(stall_of(|task| on_threads(task, 0.1 * task.generations as f64)), None);
        assert_eq!(
            stall_of(|task| on_threads(task, task.generations as f64)),
            Some(Stall::Working)
        );
        assert_eq!(stall_of(|task| on_threads(task, 1e9)), Some(Stall::EvenOneGeneration));
        let spins_later =
            |task: &Task<'_>| on_threads(task, 1e9_f64.powi((task.generations > 1).into()) / 100.0);
        assert_eq!(stall_of(spins_later), Some(Stall::BeyondItsPace));
    }
}
