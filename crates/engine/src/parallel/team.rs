//! Starting and joining the threads.

use std::thread;

use super::barrier::{Barrier, Broken, Seat};
use crate::{Error, usable_cores};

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

impl From<Broken> for Halt {
    fn from(_: Broken) -> Self {
        Self::Released
    }
}

/// Runs `leader` on this thread and each helper on a thread of its own, all seated at one barrier.
pub(super) fn run_together<T: Send>(
    leader: impl FnOnce(Seat<'_>) -> Result<T, Halt>,
    helpers: Vec<impl FnOnce(Seat<'_>) -> Result<T, Halt> + Send>,
    builder: impl Fn(usize) -> thread::Builder,
) -> Result<Vec<T>, Error> {
    let workers = helpers.len() + 1;
    let (barrier, parkers) = Barrier::new(workers, workers > usable_cores());
    thread::scope(|scope| {
        // The seats live inside the scope, so that any way out drops them before it joins.
        let mut seats: Vec<Seat<'_>> =
            parkers.into_iter().map(|parker| barrier.seat(parker)).collect();
        let leader_seat = seats.swap_remove(0);
        let mut handles = Vec::with_capacity(workers);
        for (index, (helper, seat)) in helpers.into_iter().zip(seats).enumerate() {
            handles.push(
                builder(index).spawn_scoped(scope, move || helper(seat)).map_err(Error::Spawn)?,
            );
        }
        // A helper that was queued behind this thread can now move to a core of its own.
        thread::yield_now();
        let mut outcomes = vec![leader(leader_seat)];
        for handle in handles {
            outcomes.push(handle.join().unwrap_or(Err(Halt::Failed(Error::WorkerPanicked))));
        }
        outcomes
            .into_iter()
            .filter_map(|outcome| match outcome {
                Ok(value) => Some(Ok(value)),
                Err(Halt::Failed(error)) => Some(Err(error)),
                Err(Halt::Released) => None,
            })
            .collect()
    })
}

/// Has `threads` threads meet `meetings` times. For the barrier benchmark; not a stable interface.
pub fn meet_repeatedly(threads: usize, meetings: u64) -> Result<(), Error> {
    let meet = |mut seat: Seat<'_>| Ok((0..meetings).try_for_each(|_| seat.wait())?);
    run_together(meet, vec![meet; threads.saturating_sub(1)], |_| thread::Builder::new()).map(drop)
}

#[cfg(test)]
mod tests {
    use std::{
        panic,
        sync::atomic::{AtomicUsize, Ordering::Relaxed},
        time::Duration,
    };

    use super::*;

    fn meet_until_released(mut seat: Seat<'_>) -> Result<(), Halt> {
        loop {
            seat.wait()?;
        }
    }

    #[test]
    fn a_helper_that_panics_releases_the_others() {
        let helper = |panics: bool| {
            move |mut seat: Seat<'_>| {
                seat.wait()?;
                assert!(!panics, "on purpose");
                meet_until_released(seat)
            }
        };
        let helpers = vec![helper(false), helper(true), helper(false)];
        let outcome = run_together(meet_until_released, helpers, |_| thread::Builder::new());
        assert!(matches!(outcome, Err(Error::WorkerPanicked)));
    }

    #[test]
    fn a_leader_that_panics_releases_the_helpers() {
        let outcome = panic::catch_unwind(|| {
            run_together(
                |_| panic!("on purpose"),
                vec![meet_until_released; 3],
                |_| thread::Builder::new(),
            )
        });
        assert!(outcome.is_err());
    }

    #[test]
    #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
    fn a_helper_that_cannot_start_releases_the_others() {
        let third_stack_is_impossible =
            |index| thread::Builder::new().stack_size(if index == 2 { 1 << 60 } else { 1 << 20 });
        let outcome = run_together(
            meet_until_released,
            vec![meet_until_released; 4],
            third_stack_is_impossible,
        );
        assert!(matches!(outcome, Err(Error::Spawn(_))));
    }

    #[test]
    fn parked_workers_wake_and_see_every_arrival() {
        let arrivals = AtomicUsize::new(0);
        let worker = |delay: Duration| {
            let arrivals = &arrivals;
            move |mut seat: Seat<'_>| {
                for round in 1..=5 {
                    thread::sleep(delay);
                    arrivals.fetch_add(1, Relaxed);
                    seat.wait()?;
                    assert!(arrivals.load(Relaxed) >= 8 * round);
                }
                Ok(())
            }
        };
        let helpers = vec![worker(Duration::ZERO); 7];
        let finished =
            run_together(worker(Duration::from_millis(5)), helpers, |_| thread::Builder::new());
        assert_eq!(finished.unwrap().len(), 8);
    }
}
