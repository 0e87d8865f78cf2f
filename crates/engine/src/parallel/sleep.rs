//! `sleep`: a barrier made of a mutex and a condition variable, as `std::sync::Barrier` and most
//! courses make it. Every worker but the last goes to sleep, and the system must wake it.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{barrier::Broken, team::Meet};

#[derive(Default)]
struct State {
    arrived: usize,
    meetings: u64,
    is_broken: bool,
}

pub(super) struct SleepingBarrier {
    workers: usize,
    state: Mutex<State>,
    changed: Condvar,
}

impl SleepingBarrier {
    pub(super) fn new(workers: usize) -> Self {
        Self { workers, state: Mutex::default(), changed: Condvar::new() }
    }

    pub(super) fn seat(&self) -> Seat<'_> {
        Seat(self)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One worker's place. Dropping it releases the others, which the standard barrier cannot do.
pub(super) struct Seat<'a>(&'a SleepingBarrier);

impl Meet for Seat<'_> {
    fn meet(&mut self) -> Result<(), Broken> {
        let mut state = self.0.lock();
        let meeting = state.meetings;
        state.arrived += 1;
        if state.arrived == self.0.workers {
            (state.arrived, state.meetings) = (0, meeting + 1);
            // Unlocked first, so that the woken do not block on the mutex at once.
            drop(state);
            self.0.changed.notify_all();
            return Ok(());
        }
        while state.meetings == meeting && !state.is_broken {
            state = self.0.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        if state.meetings == meeting { Err(Broken) } else { Ok(()) }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.lock().is_broken = true;
        self.0.changed.notify_all();
    }
}
