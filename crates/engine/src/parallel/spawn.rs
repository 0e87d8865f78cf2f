//! `spawn`: new threads for every generation. Waiting for their end is the meeting, so no barrier is needed.

use std::thread;

use super::{Band, Observer, placement::Placement, team, worker::Crew};
use crate::{Breakdown, Error};

pub(super) fn work<B: Band>(
    crew: &Crew<'_, B>,
    rows: Vec<&mut [u8]>,
    observer: Observer<'_>,
) -> Result<Vec<Breakdown>, Error> {
    let mut workers = fork_and_wait(rows.iter().enumerate().collect(), |(index, rows)| {
        let mut worker = crew.worker(index, crew.load(index, rows)?)?;
        worker.publish(0);
        Ok(worker)
    })?;
    for generation in 0..crew.job.generations {
        if observer(generation).is_break() {
            return Err(Error::Stopped);
        }
        fork_and_wait(workers.iter_mut().collect(), |worker| {
            worker.note_meeting(generation);
            worker.advance(generation, 1);
            worker.publish(generation + 1);
            Ok(())
        })?;
    }
    // On this thread alone, since a thread that failed to start now would leave half a board.
    Ok(workers.into_iter().zip(rows).map(|(worker, rows)| worker.finish(rows)).collect())
}

/// Runs `task` on each share at once: the first on this thread, and each other on a new one.
pub(super) fn fork_and_wait<S: Send, T: Send>(
    shares: Vec<S>,
    task: impl Fn(S) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let placement = Placement::new(shares.len());
    team::run_together(
        shares.into_iter().enumerate().collect(),
        |(_, share)| Ok(task(share)?),
        |(index, share)| {
            placement.settle(index);
            Ok(task(share)?)
        },
        |_| thread::Builder::new(),
    )
}
