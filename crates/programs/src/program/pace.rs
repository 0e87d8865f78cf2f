//! Time limits that follow what a program has shown, so that a hang is cheap and slowness is no fault.

use std::sync::{MutexGuard, PoisonError};

use super::{Fault, FaultKind, Outcome, Program, Task};
use crate::{Caller, Result};

/// No run is given less, whatever the machine is doing.
const FLOOR_SECONDS: f64 = 3.0;
/// The limit for a program that has shown nothing yet.
const FIRST_LOOK_SECONDS: f64 = 20.0;
/// How many times its likely time a run may take.
const MARGIN: f64 = 10.0;
/// A generation of the slowest right programs, which start a thread for every cell.
const SLOWEST_SECONDS_PER_CELL: f64 = 2e-5;

#[derive(Clone, Copy)]
struct Shown {
    cells: f64,
    generations: f64,
    seconds: f64,
}

/// The quickest finished run of each amount of work.
#[derive(Default)]
pub(super) struct Pace(Vec<Shown>);

impl Pace {
    fn add(&mut self, task: &Task<'_>, seconds: f64) {
        let (cells, generations) = amounts(task);
        match self
            .0
            .iter_mut()
            .find(|shown| (shown.cells, shown.generations) == (cells, generations))
        {
            Some(shown) => shown.seconds = shown.seconds.min(seconds),
            None => self.0.push(Shown { cells, generations, seconds }),
        }
    }

    /// The start-up, and each run's time beyond it scaled up to the task. `slack` is the share of
    /// the start-up that may have been work.
    fn scaled(&self, task: &Task<'_>, slack: f64) -> impl Iterator<Item = (f64, f64)> {
        let start_up = self.0.iter().map(|shown| shown.seconds).fold(f64::INFINITY, f64::min);
        let (cells, generations) = amounts(task);
        self.0.iter().map(move |shown| {
            let factor =
                (cells / shown.cells).max(1.0) * (generations / shown.generations).max(1.0);
            (factor, start_up + (shown.seconds - start_up + slack * start_up) * factor)
        })
    }

    /// The most that the task should take.
    fn bound(&self, task: &Task<'_>) -> Option<f64> {
        // A lone run does not tell its start-up from its work.
        self.scaled(task, if self.0.len() == 1 { 1.0 } else { 0.5 })
            .map(|(_, seconds)| seconds)
            .reduce(f64::min)
    }
}

fn amounts(task: &Task<'_>) -> (f64, f64) {
    (task.board.size().cells() as f64, task.generations.max(1) as f64)
}

impl Program {
    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// About how long a task would take, going by the run that was most like it.
    pub fn likely_seconds(&self, task: &Task<'_>) -> Option<f64> {
        self.pace()
            .scaled(task, 0.0)
            .min_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal))
            .map(|(_, seconds)| seconds)
    }

    /// Runs a task, for at most `longest` seconds at a time. The outer error is lifebench's own.
    pub fn run(&self, task: &Task<'_>, longest: f64, caller: Caller<'_>) -> Result<Outcome> {
        let bound = self.pace().bound(task);
        let first =
            bound.map_or(FIRST_LOOK_SECONDS, |bound| FLOOR_SECONDS + MARGIN * bound).min(longest);
        let fault = match self.noted(task, first, caller)? {
            Err(fault @ Fault { kind: FaultKind::Slow, .. }) => fault,
            other => return Ok(other),
        };
        // It was still working. One generation on the same threads shows whether it can finish at all.
        let mut needed = bound;
        if task.generations > 1 && first < longest && self.can_choose_generations() {
            let patience = first
                + if bound.is_none() { SLOWEST_SECONDS_PER_CELL * amounts(task).0 } else { 0.0 };
            match self.noted(&Task { generations: 1, ..*task }, patience.min(longest), caller)? {
                Ok(answer) => needed = Some(answer.usage.seconds * task.generations as f64),
                Err(Fault { kind: FaultKind::Slow | FaultKind::Hung, .. })
                    if patience < longest =>
                {
                    return Ok(Err(Fault {
                        kind: FaultKind::Hung,
                        reason: format!("{}, nor for one generation", fault.reason),
                        ..fault
                    }));
                }
                Err(_) => {}
            }
        }
        let second = needed.map_or(longest, |needed| (3.0 * needed).max(2.0 * first)).min(longest);
        let outcome = if second > first { self.noted(task, second, caller)? } else { Err(fault) };
        let had_ample_time =
            needed.is_some_and(|needed| 3.0 * needed <= second && second >= FLOOR_SECONDS);
        Ok(outcome.map_err(|fault| match fault.kind {
            FaultKind::Slow if had_ample_time => Fault { kind: FaultKind::Hung, ..fault },
            _ => fault,
        }))
    }

    fn can_choose_generations(&self) -> bool {
        self.command.mentions("{generations}")
            || self
                .profile
                .input
                .header
                .as_ref()
                .is_some_and(|header| header.contains("{generations}"))
    }

    fn noted(&self, task: &Task<'_>, seconds: f64, caller: Caller<'_>) -> Result<Outcome> {
        let outcome = self.attempt(task, seconds, caller)?;
        if let Ok(answer) = &outcome {
            self.pace().add(task, answer.usage.seconds);
        }
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use lifebench_engine::Board;

    use super::*;

    #[test]
    fn a_slow_start_up_is_not_scaled_with_the_work() {
        let board = Board::new("100".parse().unwrap()).unwrap();
        let mut pace = Pace::default();
        assert_eq!(pace.bound(&Task::new(&board, 1, 1)), None);
        pace.add(&Task::new(&board, 1, 1), 0.5);
        pace.add(&Task::new(&board, 100, 1), 0.75);
        assert_eq!(pace.bound(&Task::new(&board, 1000, 1)), Some(5.5));
    }
}
