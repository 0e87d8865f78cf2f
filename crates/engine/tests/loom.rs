//! The barrier's and the mailboxes' own source, model-checked with loom's primitives.

#[path = "../src/parallel/barrier.rs"]
mod barrier;

#[path = "../src/parallel/mailbox.rs"]
mod mailbox;

mod primitives {
    use std::sync::Arc;

    pub use loom::sync::atomic::{AtomicU64, AtomicUsize};
    use loom::sync::{Condvar, Mutex};

    /// One look, so that both the polling and the parking path are explored.
    pub fn poll_briefly(_crowded: bool, is_done: impl Fn() -> bool) -> bool {
        is_done()
    }

    #[derive(Clone, Default)]
    pub struct Unparker(Arc<(Mutex<bool>, Condvar)>);

    impl Unparker {
        pub fn unpark(&self) {
            let (token, changed) = &*self.0;
            *token.lock().unwrap() = true;
            changed.notify_one();
        }
    }

    pub struct Parker(Unparker);

    impl Parker {
        pub fn new() -> Self {
            Self(Unparker::default())
        }

        pub fn unparker(&self) -> &Unparker {
            &self.0
        }

        pub fn park(&self) {
            let (token, changed) = &*self.0.0;
            let mut token = token.lock().unwrap();
            while !*token {
                token = changed.wait(token).unwrap();
            }
            *token = false;
        }
    }
}

use std::sync::{Arc, atomic::Ordering::Relaxed};

use barrier::{Barrier, Broken, Seat};
use mailbox::Mailbox;
use primitives::AtomicUsize;

/// Explores the interleavings of `workers` threads, each given its number, its seat and a shared
/// cell per worker. loom fails the test on a deadlock.
fn model(workers: usize, preemptions: usize, work: fn(usize, Seat<'_>, &[AtomicUsize])) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    builder.check(move || {
        let (barrier, mut parkers) = Barrier::new(workers, false);
        let shared =
            Arc::new((barrier, (0..workers).map(|_| AtomicUsize::new(0)).collect::<Vec<_>>()));
        let own = parkers.pop().unwrap();
        let mut helpers = Vec::new();
        for (index, parker) in parkers.into_iter().enumerate() {
            let shared = Arc::clone(&shared);
            helpers
                .push(loom::thread::spawn(move || work(index, shared.0.seat(parker), &shared.1)));
        }
        work(workers - 1, shared.0.seat(own), &shared.1);
        helpers.into_iter().for_each(|helper| helper.join().unwrap());
    });
}

fn publish<const ROUNDS: usize>(worker: usize, mut seat: Seat<'_>, cells: &[AtomicUsize]) {
    for round in 1..=ROUNDS {
        cells[worker].store(round, Relaxed);
        seat.wait().unwrap();
        assert!(cells.iter().all(|cell| (round..=round + 1).contains(&cell.load(Relaxed))));
    }
}

#[test]
fn two_workers_see_each_others_writes_round_after_round() {
    model(2, 3, publish::<3>);
}

#[test]
fn three_workers_see_each_others_writes() {
    model(3, 2, publish::<1>);
}

#[test]
fn a_worker_that_never_arrives_releases_the_others() {
    model(3, 2, |worker, mut seat, _| {
        if worker != 0 {
            assert_eq!(seat.wait(), Err(Broken));
        }
    });
}

#[test]
fn a_worker_that_leaves_breaks_only_the_later_meetings() {
    model(2, 4, |worker, mut seat, _| {
        assert_eq!(seat.wait(), Ok(()));
        if worker != 0 {
            assert_eq!(seat.wait(), Err(Broken));
        }
    });
}

#[test]
fn each_round_reads_the_neighbours_row_of_that_round_with_one_meeting() {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(3);
    builder.check(|| {
        let (barrier, mut parkers) = Barrier::new(2, false);
        let shared = Arc::new((barrier, [(); 2].map(|()| Mailbox::new(1).unwrap())));
        let mut worker = |own: usize| {
            let (shared, parker) = (Arc::clone(&shared), parkers.pop().unwrap());
            move || {
                let (mut seat, mailboxes) = (shared.0.seat(parker), &shared.1);
                // The third round writes to the first one's buffer again.
                for round in 0..3 {
                    mailboxes[own].buffer(round, own)[0].store(round + 1, Relaxed);
                    seat.wait().unwrap();
                    let row = &mailboxes[1 - own].buffer(round, 1 - own)[0];
                    assert_eq!(row.load(Relaxed), round + 1);
                }
            }
        };
        let helper = loom::thread::spawn(worker(1));
        worker(0)();
        helper.join().unwrap();
    });
}
