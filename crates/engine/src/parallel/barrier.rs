//! `ghost` and `spin`: a reusable barrier that spins, then yields, then parks, and that a failing
//! worker breaks. `spin` meets at it after every generation, and `ghost` after every few.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use crossbeam_utils::CachePadded;

use super::primitives::{AtomicUsize, Parker, Unparker, poll_briefly};

// One word holds the round and both flags, so that "I will park" and "the round is over" are
// ordered against each other and no wake-up is lost.
const BROKEN: usize = 1;
const SLEEPERS: usize = 2;
const ROUND: usize = 4;

/// Another worker gave up, so this meeting will never be complete.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Broken;

pub(super) struct Barrier {
    arrived: CachePadded<AtomicUsize>,
    state: CachePadded<AtomicUsize>,
    unparkers: Vec<Unparker>,
    crowded: bool,
}

impl Barrier {
    /// A barrier for `workers` threads, with one parker for each to [`seat`](Self::seat).
    /// `crowded` says that they outnumber the cores.
    pub(super) fn new(workers: usize, crowded: bool) -> (Self, Vec<Parker>) {
        let parkers: Vec<Parker> = (0..workers).map(|_| Parker::new()).collect();
        let barrier = Self {
            arrived: CachePadded::new(AtomicUsize::new(0)),
            state: CachePadded::new(AtomicUsize::new(0)),
            unparkers: parkers.iter().map(|parker| parker.unparker().clone()).collect(),
            crowded,
        };
        (barrier, parkers)
    }

    pub(super) fn seat(&self, parker: Parker) -> Seat<'_> {
        Seat { barrier: self, parker, round: 0 }
    }

    fn update_and_wake(&self, change: impl Fn(usize) -> usize) {
        // Relaxed: a guess, which the exchange checks. The exchange releases every arrival's writes
        // to the waiters, and acquires the flag of a sleeper that it must then wake.
        let mut state = self.state.load(Relaxed);
        while let Err(newer) =
            self.state.compare_exchange(state, change(state) & !SLEEPERS, AcqRel, Relaxed)
        {
            state = newer;
        }
        if state & SLEEPERS != 0 {
            self.unparkers.iter().for_each(Unparker::unpark);
        }
    }
}

/// One worker's place at the barrier.
///
/// Dropping it breaks every meeting that is not yet complete. A worker that panics, returns early
/// or never starts therefore releases the others, with no code of its own.
pub(super) struct Seat<'a> {
    barrier: &'a Barrier,
    parker: Parker,
    round: usize,
}

impl Seat<'_> {
    /// Returns when every worker has arrived. Their earlier writes are then visible.
    pub(super) fn wait(&mut self) -> Result<(), Broken> {
        let barrier = self.barrier;
        let round = self.round;
        self.round = round.wrapping_add(ROUND);
        // AcqRel: each arrival releases its own writes, and the last acquires them all.
        if barrier.arrived.fetch_add(1, AcqRel) + 1 == barrier.unparkers.len() {
            // Relaxed: nobody arrives again before acquiring the new round, which comes after this.
            barrier.arrived.store(0, Relaxed);
            barrier.update_and_wake(|state| state.wrapping_add(ROUND));
            return Ok(());
        }
        let has_changed = |state: usize| state & !SLEEPERS != round;
        // Relaxed: the poll only says when to stop, and the load below acquires.
        if !poll_briefly(barrier.crowded, || has_changed(barrier.state.load(Relaxed))) {
            // AcqRel: the flag is either seen by the last arrival, or set after the round has ended.
            while !has_changed(barrier.state.fetch_or(SLEEPERS, AcqRel)) {
                self.parker.park();
            }
        }
        // Acquire: pairs with the exchange that ended the round.
        if barrier.state.load(Acquire) & !(SLEEPERS | BROKEN) == round {
            Err(Broken)
        } else {
            Ok(())
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.barrier.update_and_wake(|state| state | BROKEN);
    }
}
