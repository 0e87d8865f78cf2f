//! How long a sweep may take.

use std::time::{Duration, Instant};

use crate::plan::Plan;

const DEFAULT_SECONDS: f64 = 60.0;
const QUICK_SECONDS: f64 = 4.0;
/// The default budget grows up to this, to give slow configurations their intervals.
const LONGEST_DEFAULT_SECONDS: f64 = 600.0;
/// The share of the budget for one reading of a set of instruments, on a slow machine.
const READING_SHARE: f64 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    started: Instant,
    seconds: f64,
    /// The user's own budget cuts runs short. The default one lets every configuration run once.
    is_strict: bool,
}

impl Budget {
    pub(super) fn start(plan: &Plan, strict: Option<f64>) -> Self {
        let default = match plan.samples {
            Some(_) => f64::INFINITY,
            None if plan.quick => QUICK_SECONDS,
            None => DEFAULT_SECONDS,
        };
        Self {
            started: Instant::now(),
            seconds: strict.unwrap_or(default),
            is_strict: strict.is_some(),
        }
    }

    pub(super) fn is_strict(self) -> bool {
        self.is_strict
    }

    pub(super) fn seconds_per_reading(self) -> f64 {
        self.seconds.min(DEFAULT_SECONDS) * READING_SHARE
    }

    pub(super) fn seconds_left(self) -> f64 {
        self.seconds - self.started.elapsed().as_secs_f64()
    }

    /// Lets the default budget grow until `seconds` more of sampling fit.
    pub(super) fn stretch(&mut self, seconds: f64) {
        const ALLOWANCE_FOR_NOISE: f64 = 1.2;
        if !self.is_strict {
            let needed = self.started.elapsed().as_secs_f64() + seconds * ALLOWANCE_FOR_NOISE;
            self.seconds = self.seconds.max(needed.min(LONGEST_DEFAULT_SECONDS));
        }
    }

    /// The moment `seconds` from now, if the budget is one that cuts runs short.
    pub(super) fn deadline_in(self, seconds: f64) -> Option<Instant> {
        let moment = || Instant::now() + Duration::from_secs_f64(seconds.max(0.0));
        if self.is_strict { Some(moment()) } else { None }
    }

    pub(super) fn end(self) -> Option<Instant> {
        if self.is_strict {
            Some(self.started + Duration::from_secs_f64(self.seconds))
        } else {
            None
        }
    }
}
