//! Starting the threads, and waiting for their work.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::{barrier::Broken, primitives::poll_briefly};
use crate::{Error, usable_cores};

/// One worker's place at a barrier. Dropping it releases the others.
pub(super) trait Meet {
    /// Returns when every worker has arrived. Their earlier writes are then visible.
    fn meet(&mut self) -> Result<(), Broken>;
}

/// Why a worker ended early.
pub(super) enum Halt {
    Failed(Error),
    /// Another worker failed, and reports the cause.
    Released,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Runs `leader` on the first share, on this thread, and `helper` on each other share, on a thread
/// of its own. There must be a first share.
///
/// It returns when every helper's work is done, and joins no thread. A join also waits for the
/// system to tear the thread down, which is a seventh of the course's shortest run. The scope still
/// outlasts each helper's closure, so no helper can touch what it borrowed after the return.
pub(super) fn run_together<S: Send, T: Send>(
    shares: Vec<S>,
    leader: impl FnOnce(S) -> Result<T, Halt>,
    helper: impl Fn(S) -> Result<T, Halt> + Sync,
    builder: impl Fn(usize) -> thread::Builder,
) -> Result<Vec<T>, Error> {
    let is_crowded = shares.len() > usable_cores();
    let helpers = shares.len() - 1;
    let mut outcomes: Vec<Result<T, Halt>> = shares.iter().map(|_| Err(Halt::Released)).collect();
    let finished = AtomicUsize::new(0);
    let help = |share: S, outcome: &mut Result<T, Halt>| {
        // Uncaught, the panic of a thread that nobody joins would become the caller's.
        *outcome = panic::catch_unwind(AssertUnwindSafe(|| helper(share)))
            .unwrap_or(Err(Halt::Failed(Error::WorkerPanicked)));
        // Relaxed: the count only says when to stop polling, and the scope's end orders the writes.
        finished.fetch_add(1, Relaxed);
    };
    let places = shares.into_iter().zip(&mut outcomes);
    thread::scope(|scope| {
        // The shares hold the seats. They move into the scope, so that any way out drops them
        // before it waits for the helpers.
        let mut places = places;
        let (own_share, own_outcome) = places.next().expect("a team has a leader");
        for (index, (share, outcome)) in places.enumerate() {
            builder(index).spawn_scoped(scope, || help(share, outcome)).map_err(Error::Spawn)?;
        }
        // A helper that was queued behind this thread can now move to a core of its own.
        thread::yield_now();

        *own_outcome = leader(own_share);
        // The helpers end at about the same time, sooner than a sleeping thread could be woken.
        poll_briefly(is_crowded, || finished.load(Relaxed) == helpers);
        Ok::<(), Error>(())
    })?;
    causes(outcomes)
}

/// Every worker's value, or the error of the first that failed by itself.
pub(super) fn causes<T>(outcomes: Vec<Result<T, Halt>>) -> Result<Vec<T>, Error> {
    let own = outcomes.into_iter().filter_map(|outcome| match outcome {
        Ok(value) => Some(Ok(value)),
        Err(Halt::Failed(error)) => Some(Err(error)),
        Err(Halt::Released) => None,
    });
    own.collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::{
        super::{barrier::Barrier, sleep::SleepingBarrier},
        *,
    };

    type Share<'a> = (usize, Box<dyn Meet + Send + 'a>);

    /// Runs `test` with so many seats at each kind of barrier.
    fn at_each_barrier(workers: usize, test: impl Fn(Vec<Share<'_>>)) {
        let (spinning, parkers) = Barrier::new(workers, true);
        test(parkers.into_iter().map(|p| Box::new(spinning.seat(p)) as _).enumerate().collect());
        let sleeping = SleepingBarrier::new(workers);
        test((0..workers).map(|index| (index, Box::new(sleeping.seat()) as _)).collect());
    }

    fn meet_until_released((_, mut seat): Share<'_>) -> Result<(), Halt> {
        loop {
            seat.meet()?;
        }
    }

    fn plain(_: usize) -> thread::Builder {
        thread::Builder::new()
    }

    #[test]
    fn a_helper_that_panics_releases_the_others() {
        at_each_barrier(4, |shares| {
            let helper = |(index, mut seat): Share<'_>| {
                seat.meet()?;
                assert!(index != 2, "on purpose");
                meet_until_released((index, seat))
            };
            let outcome = run_together(shares, meet_until_released, helper, plain);
            assert!(matches!(outcome, Err(Error::WorkerPanicked)));
        });
    }

    #[test]
    fn a_leader_that_panics_releases_the_helpers() {
        at_each_barrier(4, |shares| {
            let run = || run_together(shares, |_| panic!("on purpose"), meet_until_released, plain);
            assert!(panic::catch_unwind(AssertUnwindSafe(run)).is_err());
        });
    }

    #[test]
    #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
    fn a_helper_that_cannot_start_releases_the_others() {
        at_each_barrier(5, |shares| {
            let impossible_third = |index| {
                thread::Builder::new().stack_size(if index == 2 { 1 << 60 } else { 1 << 20 })
            };
            let outcome =
                run_together(shares, meet_until_released, meet_until_released, impossible_third);
            assert!(matches!(outcome, Err(Error::Spawn(_))));
        });
    }

    #[test]
    fn a_slow_helper_has_finished_when_the_call_returns_even_after_a_failure() {
        for leader_fails in [false, true] {
            let mut written = [false; 4];
            let leader = |_| if leader_fails { Err(Error::Stopped.into()) } else { Ok(()) };
            let helper = |flag: &mut bool| {
                // Far longer than the leader polls.
                thread::sleep(Duration::from_millis(20));
                *flag = true;
                Ok(())
            };
            let outcome = run_together(written.iter_mut().collect(), leader, helper, plain);
            assert_eq!((outcome.is_err(), written), (leader_fails, [false, true, true, true]));
        }
    }

    #[test]
    fn sleeping_workers_wake_and_see_every_arrival() {
        at_each_barrier(8, |shares| {
            let arrivals = AtomicUsize::new(0);
            let worker = |(index, mut seat): Share<'_>| {
                for round in 1..=5 {
                    thread::sleep(Duration::from_millis(if index == 0 { 5 } else { 0 }));
                    arrivals.fetch_add(1, Relaxed);
                    seat.meet()?;
                    assert!(arrivals.load(Relaxed) >= 8 * round);
                }
                Ok(())
            };
            assert_eq!(run_together(shares, worker, worker, plain).unwrap().len(), 8);
        });
    }
}
