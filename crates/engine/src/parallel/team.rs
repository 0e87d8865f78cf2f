//! Starting and joining the threads.

use std::thread;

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
pub(super) fn run_together<S: Send, T: Send>(
    shares: Vec<S>,
    leader: impl FnOnce(S) -> Result<T, Halt>,
    helper: impl Fn(S) -> Result<T, Halt> + Sync,
    builder: impl Fn(usize) -> thread::Builder,
) -> Result<Vec<T>, Error> {
    let (helper, is_crowded) = (&helper, shares.len() > usable_cores());
    thread::scope(|scope| {
        // The shares hold the seats. They live inside the scope, so that any way out drops them
        // before it joins.
        let mut shares = shares.into_iter();
        let own = shares.next().expect("a team has a leader");
        let mut handles = Vec::with_capacity(shares.len());
        for (index, share) in shares.enumerate() {
            handles.push(
                builder(index).spawn_scoped(scope, move || helper(share)).map_err(Error::Spawn)?,
            );
        }
        // A helper that was queued behind this thread can now move to a core of its own.
        thread::yield_now();

        let mut outcomes = vec![leader(own)];
        // The helpers end at about the same time, sooner than a sleeping thread could be woken.
        poll_briefly(is_crowded, || handles.iter().all(|handle| handle.is_finished()));
        for handle in handles {
            outcomes.push(handle.join().unwrap_or(Err(Halt::Failed(Error::WorkerPanicked))));
        }
        causes(outcomes)
    })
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
    use std::{
        panic,
        sync::atomic::{AtomicUsize, Ordering::Relaxed},
        time::Duration,
    };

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
            assert!(panic::catch_unwind(panic::AssertUnwindSafe(run)).is_err());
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
