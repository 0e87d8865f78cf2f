//! Runs a program by its profile, with time limits that follow what it has shown. So a hang is
//! cheap, and neither slowness nor a pause is a fault.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::{
    error::Result,
    fault::{Cause, Fault, FaultKind, Stall},
    outcome::Outcome,
    pace::Pace,
    profile::Profile,
    runner::{AnswerFile, Observation, Question, Runner},
    stop::Stop,
    task::{Task, Workload},
};

/// No run is given less, whatever the machine is doing.
const FLOOR_SECONDS: f64 = 3.0;
/// The limit for a program that has shown nothing yet, and the usual wait for one that pauses.
const FIRST_LOOK_SECONDS: f64 = 20.0;
/// How many times its foreseen time a run gets at first.
const MARGIN: f64 = 10.0;
/// A run that has had this many times its need will not finish.
const AMPLE: f64 = 3.0;
/// A busy machine can hold up any run for less than this.
const SHORTEST_HANG_SECONDS: f64 = 1.0;

pub struct Driver {
    pub profile: Profile,
    /// No run is given longer, unless its task is foreseen to need it.
    pub timeout: f64,
    runner: Box<dyn Runner + Send>,
    history: Mutex<History>,
    /// Whether the output file must exist before the run. Unknown until a run has given a board.
    wants_output_file: OnceLock<bool>,
}

#[derive(Default)]
struct History {
    pace: Pace,
    tally: Tally,
    /// A run has been ended too early, or by a pause. From then on, each gets the whole wait.
    has_paused: bool,
    /// A hang has been shown. From then on, none is worth the whole wait.
    has_hung: bool,
}

/// Every process that was started counts as a run, also a second try.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub runs: usize,
    /// Those that were ended though they had had ample time.
    pub stalls: usize,
}

/// Why a run was ended at its time limit, if it was.
fn stall_of(outcome: &Outcome) -> Option<Stall> {
    match outcome {
        Err(Fault { cause: Cause::OutOfTime { stall, .. }, .. }) => Some(*stall),
        _ => None,
    }
}

fn with_stall(mut outcome: Outcome, learnt: Stall) -> Outcome {
    if let Err(Fault { cause: Cause::OutOfTime { stall, .. }, .. }) = &mut outcome {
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
            history: Mutex::default(),
            wants_output_file: OnceLock::new(),
        }
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` until a run has finished.
    pub fn least_seconds(&self, workload: Workload) -> Option<f64> {
        self.history().pace.forecast.least_seconds(workload)
    }

    pub fn tally(&self) -> Tally {
        self.history().tally
    }

    /// For a timed run, whose timeout is set for the largest board and is too long to wait for a
    /// small one. The outer error is lifebench's own.
    pub fn run(&self, task: Task<'_>, stop: Stop) -> Result<Outcome> {
        self.run_waiting(task, FIRST_LOOK_SECONDS, stop)
    }

    /// Calls it a hang only after the whole timeout.
    pub fn run_patiently(&self, task: Task<'_>, stop: Stop) -> Result<Outcome> {
        self.run_waiting(task, self.timeout, stop)
    }

    /// A run that is only begun, and so tells nothing by being ended.
    pub fn run_briefly(&self, task: Task<'_>, stop: Stop) -> Result<Outcome> {
        self.attempt(task, FLOOR_SECONDS.min(self.timeout), stop)
    }

    /// The number in the program's sources that a constant replaces with this placeholder.
    pub fn as_written(&self, placeholder: &str) -> Option<u64> {
        let (key, _) = self.profile.constants.iter().find(|(_, value)| *value == placeholder)?;
        self.runner.as_written(key)
    }

    /// A run that need not end: see [`Question::is_watched`].
    pub fn watch<'a>(
        &'a self,
        task: Task<'a>,
        seconds: f64,
        stop: Stop,
    ) -> Result<(Question<'a>, Observation)> {
        let question = Question {
            is_watched: true,
            ..Question::new(&self.profile, task, seconds.min(self.timeout))
        };
        let observation = self.runner.run(&question, stop)?;
        self.history().tally.runs += 1;
        Ok((question, observation))
    }

    /// `wait` is how long a run may pause, however little time it should need.
    fn run_waiting(&self, task: Task<'_>, wait: f64, stop: Stop) -> Result<Outcome> {
        let timeout = self.timeout.max(AMPLE * task.foreseen_seconds);
        let history = self.history();
        let (has_hung, earlier_stalls) = (history.has_hung, history.tally.stalls);
        let wait = if has_hung { 0.0 } else { wait };
        let foreseen = history.pace.forecast.most_seconds(task.workload());
        let usual = foreseen.map_or(FIRST_LOOK_SECONDS, |seconds| FLOOR_SECONDS + MARGIN * seconds);
        let first_limit = if history.has_paused { usual.max(wait) } else { usual }.min(timeout);
        // With its count built in, no shorter run can show how much these threads slow it down.
        let is_pace_known =
            self.profile.generations.is_none() || history.pace.has_run_on(task.threads);
        let longest_need = history.pace.longest_need(&task).filter(|_| is_pace_known);
        drop(history);

        let mut outcome = self.attempt(task, first_limit, stop)?;
        if stall_of(&outcome).is_none() {
            return Ok(outcome);
        }
        let shown_need = self.need_by_fewer_generations(task, usual.min(timeout), stop)?;
        let need = shown_need.or(longest_need);
        let is_ample = |limit: f64| {
            need.is_some_and(|need| limit >= (AMPLE * need).max(SHORTEST_HANG_SECONDS))
        };
        let whole_limit = need.map_or(timeout, |need| (AMPLE * need).max(wait));
        let whole_limit = whole_limit.clamp(first_limit, timeout);

        // One stall may be the machine's or the runtime's, so it takes two to show a hang.
        let mut stalls = usize::from(is_ample(first_limit));
        if whole_limit > first_limit || (stalls == 1 && earlier_stalls == 0) {
            outcome = self.attempt(task, whole_limit, stop)?;
            if stall_of(&outcome).is_none() {
                let needed_longer =
                    matches!(&outcome, Ok(answer) if answer.usage.seconds > first_limit);
                let mut history = self.history();
                history.has_paused = true;
                history.tally.stalls += if needed_longer { 0 } else { stalls };
                return Ok(outcome);
            }
            stalls += 1;
        }
        // Threads that all wait speak for a hang, unless the program is known to sleep for that long.
        let is_idle = stall_of(&outcome) == Some(Stall::Idle);
        let may_be_asleep = shown_need.or(foreseen).is_some_and(|need| whole_limit < AMPLE * need);
        if !is_ample(whole_limit) && (!is_idle || may_be_asleep) {
            return Ok(with_stall(outcome, Stall::Working));
        }
        let mut history = self.history();
        history.has_hung = true;
        history.tally.stalls += stalls;
        Ok(with_stall(outcome, if is_idle { Stall::Idle } else { Stall::BeyondItsPace }))
    }

    /// Threads may slow a right program a thousandfold, as when they spin for a core. A shorter run on
    /// the same threads then shows what the whole one needs.
    fn need_by_fewer_generations(
        &self,
        task: Task<'_>,
        seconds: f64,
        stop: Stop,
    ) -> Result<Option<f64>> {
        // The start-up of the shorter run is scaled too, so the longer of the two tells more.
        let mut counts = vec![task.generations / 10, 1];
        counts.dedup();
        counts.retain(|&count| {
            (1..task.generations).contains(&count) && self.profile.can_run_for(count)
        });
        for generations in counts {
            if let Ok(answer) = self.attempt(Task { generations, ..task }, seconds, stop)? {
                return Ok(Some(
                    answer.usage.seconds * task.generations as f64 / generations as f64,
                ));
            }
        }
        Ok(None)
    }

    /// A run with a fixed time limit.
    fn attempt(&self, task: Task<'_>, seconds: f64, stop: Stop) -> Result<Outcome> {
        let mut question = Question::new(&self.profile, task, seconds);
        question.makes_output_file = self.wants_output_file.get() == Some(&true);
        let observation = self.runner.run(&question, stop)?;
        self.history().tally.runs += 1;
        let mut outcome = observation.outcome(&question);

        if let Err(fault) = &outcome {
            let has_answered = self.wants_output_file.get().is_some();
            // Some programs open their output for update, and fail unless it exists.
            let may_want_file = !has_answered
                && observation.answer_file == AnswerFile::Missing
                && matches!(
                    fault.kind(),
                    FaultKind::Refused | FaultKind::Crashed | FaultKind::NoBoard
                );
            if may_want_file || (has_answered && fault.cause.may_be_the_machines()) {
                question.makes_output_file |= may_want_file;
                outcome = self.runner.run(&question, stop)?.outcome(&question).or(outcome);
                self.history().tally.runs += 1;
            }
        }

        if let Ok(answer) = &outcome {
            self.wants_output_file.get_or_init(|| question.makes_output_file);
            self.history().pace.add(&task, answer.usage.seconds);
        }
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use lifebench_engine::Board;

    use super::*;
    use crate::runner::{Observation, Usage};

    const NEVER: f64 = 1e9;

    /// What became of ten runs on two threads, after a quick one on one thread. The program gets the
    /// number of its run and the generations, and says how long it takes.
    fn after_ten(timeout: f64, seconds_for: fn(usize, u64) -> f64) -> (Option<Stall>, usize) {
        after_ten_by(Profile::of_command("./life {generations}"), timeout, seconds_for)
    }

    fn after_ten_by(
        profile: Profile,
        timeout: f64,
        seconds_for: fn(usize, u64) -> f64,
    ) -> (Option<Stall>, usize) {
        let runs = AtomicUsize::new(0);
        let runner = move |question: &Question<'_>| {
            let (run, task) = (runs.fetch_add(1, Relaxed), question.task);
            let seconds = if task.threads == 1 { 0.01 } else { seconds_for(run, task.generations) };
            let stall = Cause::OutOfTime { seconds: question.seconds, stall: Stall::Working };
            Observation {
                bad_ending: (seconds > question.seconds).then_some(stall),
                usage: Usage { seconds, ..Usage::default() },
                stdout: b"2\n00\n00\n".to_vec(),
                ..Observation::default()
            }
        };
        let driver = Driver::new(profile, runner, timeout);
        let board = Board::new("2".parse().unwrap()).unwrap();
        let run = |threads| driver.run_patiently(Task::new(&board, 1000, threads), Stop::NEVER);
        run(1).unwrap().unwrap();
        let stall = (0..10).find_map(|_| stall_of(&run(2).unwrap()));
        (stall, driver.tally().stalls)
    }

    #[test]
    fn a_program_that_threads_slow_down_gets_its_time_and_is_at_worst_slow() {
        assert_eq!(after_ten(600.0, |_, generations| 0.1 * generations as f64), (None, 0));
        assert_eq!(
            after_ten(600.0, |_, generations| generations as f64),
            (Some(Stall::Working), 0)
        );
    }

    #[test]
    fn a_timeout_gives_way_to_a_run_that_is_foreseen_to_be_longer() {
        let runner = |question: &Question<'_>| {
            let stall = Cause::OutOfTime { seconds: question.seconds, stall: Stall::Working };
            let seconds = question.task.generations as f64;
            Observation {
                bad_ending: (seconds > question.seconds).then_some(stall),
                usage: Usage { seconds, ..Usage::default() },
                stdout: b"2\n00\n00\n".to_vec(),
                ..Observation::default()
            }
        };
        let driver = Driver::new(Profile::of_command("./life {generations}"), runner, 600.0);
        let board = Board::new("2".parse().unwrap()).unwrap();
        let finishes = |foreseen_seconds: f64| {
            let task = Task { foreseen_seconds, ..Task::new(&board, 1000, 1) };
            driver.run(task, Stop::NEVER).unwrap().is_ok()
        };
        assert_eq!([0.0, 900.0].map(finishes), [false, true]);
    }

    #[test]
    fn a_program_that_spins_has_hung_even_under_a_short_timeout() {
        for timeout in [2.0, 600.0] {
            assert_eq!(after_ten(timeout, |_, _| NEVER), (Some(Stall::BeyondItsPace), 2));
        }
        let spins_later = |_, generations| if generations > 1 { NEVER } else { 0.01 };
        assert_eq!(after_ten(600.0, spins_later).0, Some(Stall::BeyondItsPace));
    }

    #[test]
    fn threads_that_are_busy_on_a_built_in_count_are_at_worst_slow() {
        let profile = Profile { generations: Some(1000), ..Profile::of_command("./life") };
        assert_eq!(after_ten_by(profile, 20.0, |_, _| 100.0), (Some(Stall::Working), 0));
    }

    #[test]
    fn a_pause_is_no_hang_however_often_it_comes() {
        assert_eq!(after_ten(600.0, |_, _| 100.0), (None, 0));
        assert_eq!(after_ten(20.0, |run, _| if run % 4 == 1 { 4.0 } else { 0.01 }), (None, 1));
    }

    #[test]
    fn one_hang_is_forgiven_and_a_second_is_not() {
        assert_eq!(after_ten(20.0, |run, _| if run == 1 { NEVER } else { 0.01 }), (None, 1));
        let twice = |run, _| if run == 1 || run == 8 { NEVER } else { 0.01 };
        assert_eq!(after_ten(20.0, twice), (Some(Stall::BeyondItsPace), 2));
    }
}
