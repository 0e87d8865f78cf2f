//! How long a sweep may take.

use std::time::{Duration, Instant};

use crate::plan::Plan;

const DEFAULT_SECONDS: f64 = 60.0;
const QUICK_SECONDS: f64 = 4.0;
/// Those two grow up to these, to give slow configurations their intervals.
const LONGEST_DEFAULT_SECONDS: f64 = 600.0;
const LONGEST_QUICK_SECONDS: f64 = 12.0;
/// The share of the budget for one reading of a set of instruments, on a slow machine.
const READING_SHARE: f64 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    started: Instant,
    seconds: f64,
    /// How far `seconds` may be stretched.
    longest: f64,
    /// Whether a run is cut short at `longest`. Otherwise every configuration runs once.
    is_strict: bool,
    /// Whether the user chose it, and so wants it spent even on a finished sweep.
    is_users: bool,
}

impl Budget {
    pub(super) fn start(plan: &Plan, is_quick: bool, users: Option<f64>) -> Self {
        let (seconds, longest, is_strict) = match (users, plan.samples) {
            (Some(seconds), _) => (seconds, seconds, true),
            (None, Some(_)) => (f64::INFINITY, f64::INFINITY, false),
            (None, None) if is_quick => (QUICK_SECONDS, LONGEST_QUICK_SECONDS, true),
            (None, None) => (DEFAULT_SECONDS, LONGEST_DEFAULT_SECONDS, false),
        };
        Self { started: Instant::now(), seconds, longest, is_strict, is_users: users.is_some() }
    }

    pub(super) fn is_strict(self) -> bool {
        self.is_strict
    }

    pub(super) fn is_users(self) -> bool {
        self.is_users
    }

    pub(super) fn seconds_per_reading(self) -> f64 {
        self.seconds.min(DEFAULT_SECONDS) * READING_SHARE
    }

    pub(super) fn seconds_spent(self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub(super) fn seconds_left(self) -> f64 {
        self.seconds - self.seconds_spent()
    }

    /// If the budget is stretched as far as it goes.
    pub(super) fn most_seconds_left(self) -> f64 {
        self.longest - self.seconds_spent()
    }

    /// Lets the budget grow until `seconds` more of sampling fit.
    pub(super) fn stretch(&mut self, seconds: f64) {
        self.stretch_after(0.0, seconds);
    }

    /// As [`stretch`](Self::stretch) will when the sampling starts, `delay` seconds from now.
    pub(super) fn stretch_after(&mut self, delay: f64, seconds: f64) {
        const ALLOWANCE_FOR_NOISE: f64 = 1.2;

        let needed = self.seconds_spent() + delay + seconds * ALLOWANCE_FOR_NOISE;
        self.seconds = self.seconds.max(needed.min(self.longest));
    }

    /// The moment `seconds` from now, if the budget is one that cuts runs short.
    pub(super) fn deadline_in(self, seconds: f64) -> Option<Instant> {
        let moment = || Instant::now() + Duration::from_secs_f64(seconds.max(0.0));
        if self.is_strict { Some(moment()) } else { None }
    }

    pub(super) fn end(self) -> Option<Instant> {
        if self.is_strict {
            Some(self.started + Duration::from_secs_f64(self.longest))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up;

    #[test]
    fn a_quick_sweep_has_a_hard_end_however_slow_its_programs_are() {
        let plan = made_up::default_plan();
        for (users, seconds) in [(None, 12), (Some(100.0), 100)] {
            let mut budget = Budget::start(&plan, true, users);
            budget.stretch(1e6);
            assert_eq!(budget.seconds, seconds as f64);
            assert_eq!(budget.end(), Some(budget.started + Duration::from_secs(seconds)));
        }
        assert_eq!(Budget::start(&plan, false, None).end(), None);
    }
}
