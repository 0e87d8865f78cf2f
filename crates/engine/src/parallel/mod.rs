//! Row bands: who owns which rows, and how the owners keep in step.
//!
//! A round is: publish the band's edge rows, meet at the barrier, copy the neighbours' edge rows
//! in as ghost rows, and advance as many generations as there are ghost rows.

mod barrier;
mod job;
mod mailbox;
mod placement;
mod sync;
mod team;

use std::{
    ops::ControlFlow,
    sync::{OnceLock, atomic::AtomicU64},
    thread,
    time::Duration,
};

use barrier::Seat;
pub(crate) use job::{Job, Side};
use mailbox::Mailbox;
use team::Halt;
pub use team::meet_repeatedly;

use crate::{Board, Breakdown, Error, breakdown::Stopwatch};

pub(crate) type Observer<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// A kernel's working copy of one band.
pub(crate) trait Band: Sized {
    /// What all bands of a job must agree on.
    type Plan: Sync;

    /// Takes in the packed `rows` of band number `index`.
    fn load(plan: &Self::Plan, job: &Job, index: usize, rows: &[u8]) -> Result<Self, Error>;
    /// The generations that one set of ghost rows lasts. Equal for all bands.
    fn round_length(&self) -> u64;
    /// The words that [`export`](Self::export) fills.
    fn edge_words(&self) -> usize;
    /// The share of the computed rows that are ghost rows.
    fn ghost_share(&self) -> f64;
    /// Copies out the band's own rows nearest to `side`.
    fn export(&self, side: Side, edge: &[AtomicU64]);
    /// Copies in the ghost rows beyond `side`.
    fn import(&mut self, side: Side, edge: &[AtomicU64]);
    /// Computes up to [`round_length`](Self::round_length) generations.
    fn advance(&mut self, generations: usize);
    /// Writes the band back as packed rows.
    fn store(&mut self, rows: &mut [u8]);
}

/// Evolves `board` with one thread per band.
pub(crate) fn run<B: Band>(
    plan: &B::Plan,
    job: &Job,
    board: &mut Board,
    observer: Observer<'_>,
) -> Result<Breakdown, Error> {
    if job.generations == 0 {
        return Ok(Breakdown::default());
    }
    let mut stopwatch = Stopwatch::start(job.profiled);
    let bands = job.heights.len();
    let mailboxes: Vec<OnceLock<Mailbox>> = (0..bands).map(|_| OnceLock::new()).collect();
    let crew = &Crew::<B> { plan, job, mailboxes };

    let row_bytes = job.size.row_bytes();
    let (first_rows, mut rest) = board.bytes_mut().split_at_mut(job.heights[0] * row_bytes);
    let workers = if bands == 1 {
        match crew.work(0, first_rows, None, observer) {
            Ok(breakdown) => vec![breakdown],
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Released) => unreachable!("a lone band has no barrier"),
        }
    } else {
        let mut helpers = Vec::with_capacity(bands);
        for index in 1..bands {
            let (rows, later) = rest.split_at_mut(job.heights[index] * row_bytes);
            rest = later;
            helpers.push(move |seat: Seat<'_>| {
                job.placement.settle(index);
                crew.work(index, rows, Some(seat), &mut |_| ControlFlow::Continue(()))
            });
        }
        let leader = |seat: Seat<'_>| crew.work(0, first_rows, Some(seat), observer);
        team::run_together(leader, helpers, |_| thread::Builder::new())?
    };

    let mut wall = Duration::ZERO;
    stopwatch.lap(&mut wall);
    let mut total = Breakdown::default();
    for worker in workers {
        total.computing += worker.computing;
        total.ghost_rows += worker.ghost_rows;
        total.waiting += worker.waiting;
        total.starting +=
            wall.saturating_sub(worker.computing + worker.ghost_rows + worker.waiting);
    }
    Ok(total)
}

/// What the workers of one job share.
struct Crew<'a, B: Band> {
    plan: &'a B::Plan,
    job: &'a Job,
    /// Each is set by its owner before the first meeting, so that it lies in the owner's memory.
    mailboxes: Vec<OnceLock<Mailbox>>,
}

impl<B: Band> Crew<'_, B> {
    /// One worker's whole run. `rows` changes only after the last meeting, which no worker passes
    /// if another has failed.
    fn work(
        &self,
        index: usize,
        rows: &mut [u8],
        mut seat: Option<Seat<'_>>,
        observer: Observer<'_>,
    ) -> Result<Breakdown, Halt> {
        let mut band = B::load(self.plan, self.job, index, rows)?;
        let neighbours: Vec<(Side, usize)> = Side::BOTH
            .into_iter()
            .filter_map(|side| Some((side, self.job.neighbour(index, side)?)))
            .collect();
        let outbox = Mailbox::new(if neighbours.is_empty() { 0 } else { band.edge_words() })?;
        let outbox = self.mailboxes[index].get_or_init(|| outbox);

        let mut time = Breakdown::default();
        let mut stopwatch = Stopwatch::start(self.job.profiled);
        let (mut done, mut round) = (0, 0);
        while done < self.job.generations {
            if observer(done).is_break() {
                return Err(Error::Stopped.into());
            }
            for &(side, _) in &neighbours {
                band.export(side, outbox.buffer(round, side));
            }
            if let Some(seat) = &mut seat {
                stopwatch.lap(&mut time.ghost_rows);
                seat.wait()?;
                // The first wait is for the other threads to start.
                stopwatch.lap(if round == 0 { &mut time.starting } else { &mut time.waiting });
            }
            for &(side, neighbour) in &neighbours {
                band.import(side, self.mailboxes[neighbour].wait().buffer(round, side.opposite()));
                stopwatch.lap(&mut time.ghost_rows);
            }
            let generations = band.round_length().min(self.job.generations - done);
            band.advance(generations as usize);
            stopwatch.lap(&mut time.computing);
            done += generations;
            round += 1;
        }
        band.store(rows);

        let recomputing = time.computing.mul_f64(band.ghost_share());
        time.computing = time.computing.saturating_sub(recomputing);
        time.ghost_rows += recomputing;
        Ok(time)
    }
}
