//! Puts cases to a program, and remembers what came of them.

use std::time::Instant;

use lifebench_engine::Board;
use lifebench_programs::{
    Cause, Driver, Error, Fault, FaultKind, Listener, Outcome, Result, Stop, Task, reference::Game,
};

use super::{
    case::{Case, Setting, Trial},
    sizes::Sizes,
};

/// Apart from the seeds of the tests and of the boards that a diagnosis learns from.
const FIRST_NEW_SEED: u64 = 1000;

/// The run that is about to start.
pub struct Progress {
    pub stage: Stage,
    pub setting: Setting,
}

#[derive(Clone)]
pub enum Stage {
    FirstBoard,
    Test(String),
    Diagnosis,
    Shrinking,
}

/// Why a diagnosis ends early. It must not go on once its time is used up, since it would take the
/// answers that it lacks for evidence.
pub(super) enum Halt {
    OutOfTime,
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub(super) struct Examiner<'a> {
    pub(super) driver: &'a Driver,
    pub(super) game: Game,
    /// The fewest threads that gave a board. Whatever is not about threads runs on these.
    pub(super) base_threads: usize,
    pub(super) stage: Stage,
    /// Each run takes from it. Only the diagnosis has a limit.
    pub(super) seconds_left: f64,
    /// One other than 0, with which it has given a board.
    pub(super) exit_status: Option<i32>,
    pub(super) stop: Stop,
    trials: Vec<Trial>,
    next_seed: u64,
    listener: &'a dyn Listener<Progress>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(
        driver: &'a Driver,
        stop: Stop,
        listener: &'a dyn Listener<Progress>,
    ) -> Self {
        Self {
            driver,
            game: driver.profile.game(),
            base_threads: driver.profile.thread_counts()[0],
            stage: Stage::FirstBoard,
            seconds_left: f64::INFINITY,
            exit_status: None,
            trials: Vec::new(),
            next_seed: FIRST_NEW_SEED,
            stop,
            listener,
        }
    }

    pub(super) fn runs(&self) -> usize {
        self.trials.len()
    }

    pub(super) fn sizes(&self) -> Sizes<'a> {
        Sizes { profile: &self.driver.profile, base_threads: self.base_threads }
    }

    /// The case as the program can run it.
    pub(super) fn with_any_built_in_count(&self, case: Case) -> Case {
        Case { generations: self.driver.profile.generations.unwrap_or(case.generations), ..case }
    }

    pub(super) fn can_run(&self, case: &Case) -> bool {
        self.driver.profile.can_run_for(case.generations)
    }

    pub(super) fn base_case(&self, side: usize, generations: u64, seed: u64) -> Result<Case> {
        let size = self.sizes().for_base(side).expect("the base count has run on some size");
        Case::random(size, generations, self.base_threads, seed)
    }

    /// The same case on a board that no run has had, for an explanation to predict.
    pub(super) fn on_a_new_board(&mut self, case: &Case) -> Result<Case> {
        self.next_seed += 1;
        let new = Case::random(case.board.size(), case.generations, case.threads, self.next_seed)?;
        Ok(Case { poison: case.poison, ..new })
    }

    /// The same case on the base count.
    pub(super) fn on_base(&self, case: &Case) -> Case {
        Case { threads: self.base_threads, ..case.clone() }
    }

    pub(super) fn right_board(&self, start: &Board, generations: u64) -> Result<Board> {
        self.game.evolve(start, generations, self.stop)
    }

    /// Whether another run on so many threads would only cost another time limit.
    pub(super) fn has_hung(&self, threads: usize) -> bool {
        let is_costly = |trial: &&Trial| {
            trial.case.threads == threads
                && matches!(trial.fault(), Some(FaultKind::Hung | FaultKind::OverLimit))
                && trial.status_without_blame(&self.driver.profile).is_none()
        };
        // The base count has given a board, so one hang there may be about that case alone.
        let forgiven = usize::from(threads == self.base_threads);
        self.trials.iter().filter(is_costly).count() > forgiven
    }

    pub(super) fn is_too_slow(&self, case: &Case) -> bool {
        let seconds = self.driver.least_seconds(case.task().workload());
        seconds.is_some_and(|seconds| seconds > self.driver.timeout)
    }

    pub(super) fn run(&mut self, case: Case) -> Result<Trial> {
        self.run_task(&case, case.task())
    }

    /// For a case that would take too long to finish. An array that is too small ends a run at once.
    pub(super) fn ends_at_once(&self, case: &Case) -> Result<bool> {
        let outcome = self.driver.run_briefly(case.task(), self.stop)?;
        Ok(!outcome.is_err_and(|fault| matches!(fault.cause, Cause::OutOfTime { .. })))
    }

    /// Counting takes time from the program, so it is done only where it is needed.
    pub(super) fn run_counting_threads(&mut self, case: Case) -> Result<Trial> {
        self.run_task(&case, Task { counts_threads: true, ..case.task() })
    }

    fn run_task(&mut self, case: &Case, task: Task<'_>) -> Result<Trial> {
        assert!(self.can_run(case), "a program is only asked for a count that it can run");
        self.listener.progress(&|| Progress { stage: self.stage.clone(), setting: case.setting() });
        let expected = self.right_board(&case.board, case.generations)?;
        let started = Instant::now();
        let outcome = self.driver.run_patiently(task, self.stop)?;
        let usage = outcome.as_ref().map(|answer| answer.usage).unwrap_or_default();
        // The wait covers failed and repeated attempts. A runner that only pretends costs what it claims.
        self.seconds_left -= started.elapsed().as_secs_f64().max(usage.seconds);
        let outcome = self.board_of(outcome, &expected);
        let trial = Trial { case: case.clone(), expected, outcome, usage };
        self.trials.push(trial.clone());
        Ok(trial)
    }

    /// The status that a `void main` leaves is no fault of its board. The driver has forgiven it, unless the
    /// board is the same as the start.
    fn board_of(&mut self, outcome: Outcome, expected: &Board) -> Result<Board, Fault> {
        let (board, status) = match outcome {
            Ok(answer) => {
                let status = answer.exit_status;
                (answer.into_board().expect("a checked profile asks for whole boards"), status)
            }
            Err(Fault { cause: Cause::ExitStatus(status), board: Some(board), .. })
                if *board == *expected =>
            {
                (*board, Some(status))
            }
            Err(fault) => return Err(fault),
        };
        if !self.driver.profile.any_exit_status {
            self.exit_status = status.or(self.exit_status);
        }
        Ok(board)
    }

    /// Every run so far.
    pub(super) fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub(super) fn knows(&self, case: &Case) -> bool {
        self.earlier(case).is_some()
    }

    fn earlier(&self, case: &Case) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.case == *case)
    }

    /// The earlier run of this case, or a new one.
    pub(super) fn recall(&mut self, case: Case) -> Result<Trial> {
        match self.earlier(&case) {
            Some(trial) => Ok(trial.clone()),
            None => self.run(case),
        }
    }

    pub(super) fn halt_if_late(&self) -> Result<(), Halt> {
        if self.seconds_left > 0.0 { Ok(()) } else { Err(Halt::OutOfTime) }
    }

    /// The board of a new run, unless it fails or is not worth the wait.
    pub(super) fn probe(&mut self, case: &Case) -> Result<Option<Board>, Halt> {
        Ok(self.probe_trial(case)?.and_then(|trial| trial.outcome.ok()))
    }

    /// A new run, unless it cannot be asked for or is not worth the wait.
    pub(super) fn probe_trial(&mut self, case: &Case) -> Result<Option<Trial>, Halt> {
        if !self.can_run(case) || self.has_hung(case.threads) || self.is_too_slow(case) {
            return Ok(None);
        }
        self.halt_if_late()?;
        Ok(Some(self.run(case.clone())?))
    }

    /// Like [`probe`](Self::probe), and an earlier run of the case will do.
    pub(super) fn known_or_probe(&mut self, case: &Case) -> Result<Option<Board>, Halt> {
        match self.earlier(case) {
            Some(trial) => Ok(trial.board().cloned()),
            None => self.probe(case),
        }
    }
}
