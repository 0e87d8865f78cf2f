//! Row bands: who owns which rows, and how the owners keep in step.
//!
//! A round is: publish the band's edge rows, meet the other workers, copy the neighbours' edge rows
//! in as ghost rows, and advance as many generations as there are ghost rows. Each way of meeting
//! has a file: `barrier.rs` for `ghost` and `spin`, `sleep.rs` and `spawn.rs`.

mod barrier;
mod job;
mod mailbox;
mod placement;
mod primitives;
mod share;
mod sleep;
mod spawn;
mod team;
mod worker;

use std::{ops::ControlFlow, sync::atomic::AtomicU64, thread, time::Duration};

use barrier::{Barrier, Broken};
pub(crate) use job::{Job, Side};
use share::Share;
use sleep::SleepingBarrier;
use team::{Halt, Meet};
use worker::{Crew, LEADER};

use crate::{Board, Breakdown, Error, Synchronisation, breakdown::Stopwatch, usable_cores};

pub(crate) type Observer<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// A kernel's working copy of one band.
pub(crate) trait Band: Sized + Send {
    /// What all bands of a job must agree on.
    type Shared: Sync;

    /// Takes in the packed `rows` of band number `index`.
    fn load(shared: &Self::Shared, job: &Job, index: usize, rows: &[u8]) -> Result<Self, Error>;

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
    shared: &B::Shared,
    job: &Job,
    board: &mut Board,
    observer: Observer<'_>,
) -> Result<Breakdown, Error> {
    if job.generations == 0 {
        return Ok(Breakdown::default());
    }
    let mut stopwatch = Stopwatch::start(job.profiled);
    let (crew, bands) = (Crew::<B>::new(shared, job), job.heights.len());
    let mut rest = board.bytes_mut();
    let lengths = job.heights.iter().map(|height| height * job.size.row_bytes());
    let mut rows: Vec<&mut [u8]> =
        lengths.filter_map(|bytes| rest.split_off_mut(..bytes)).collect();

    let workers = match job.synchronisation {
        _ if bands == 1 => {
            let whole_board = [Share::new(rows.remove(0))];
            team::causes(vec![crew.work(LEADER, &whole_board, None, observer)])?
        }
        Synchronisation::Ghost | Synchronisation::Spin => {
            let (barrier, parkers) = Barrier::new(bands, bands > usable_cores());
            let seats = parkers.into_iter().map(|parker| barrier.seat(parker));
            work_together(&crew, rows, seats, observer)?
        }
        Synchronisation::Sleep => {
            let barrier = SleepingBarrier::new(bands);
            work_together(&crew, rows, (0..bands).map(|_| barrier.seat()), observer)?
        }
        Synchronisation::Spawn => spawn::work(&crew, rows, observer)?,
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

/// One thread per band for the whole run. The caller's own takes the first.
fn work_together<B: Band>(
    crew: &Crew<'_, B>,
    rows: Vec<&mut [u8]>,
    seats: impl Iterator<Item = impl Meet + Send>,
    observer: Observer<'_>,
) -> Result<Vec<Breakdown>, Error> {
    let shares: Vec<Share<'_, B>> = rows.into_iter().map(Share::new).collect();
    team::run_together(
        seats.enumerate().collect(),
        |(index, mut seat)| crew.work(index, &shares, Some(&mut seat), observer),
        |(index, mut seat)| {
            crew.job.placement.settle(index);
            crew.work(index, &shares, Some(&mut seat), &mut |_| ControlFlow::Continue(()))
        },
        |_| thread::Builder::new(),
    )
}

/// Runs `task` on `threads` threads at once, spread over the cores as a run's workers are. For
/// measuring the machine; not a stable interface.
#[doc(hidden)]
pub fn run_on_cores<T: Send>(threads: usize, task: impl Fn() -> T + Sync) -> Result<Vec<T>, Error> {
    spawn::fork_and_wait(vec![(); threads.max(1)], |()| Ok(task()))
}

/// Has `threads` threads do nothing but meet, `meetings` times. For measuring the cost of one
/// meeting; not a stable interface.
pub fn meet_repeatedly(way: Synchronisation, threads: usize, meetings: u64) -> Result<(), Error> {
    fn together(seats: Vec<impl Meet + Send>, meetings: u64) -> Result<(), Error> {
        let placement = placement::Placement::new(seats.len());
        let meet = |seat: &mut dyn Meet| Ok((0..meetings).try_for_each(|_| seat.meet())?);
        let helper = |(index, mut seat)| {
            placement.settle(index);
            meet(&mut seat)
        };
        let shares = seats.into_iter().enumerate().collect();
        let leader = |(_, mut seat)| meet(&mut seat);
        team::run_together(shares, leader, helper, |_| thread::Builder::new()).map(drop)
    }

    let threads = threads.max(1);
    match way {
        Synchronisation::Ghost | Synchronisation::Spin => {
            let (barrier, parkers) = Barrier::new(threads, threads > usable_cores());
            together(parkers.into_iter().map(|parker| barrier.seat(parker)).collect(), meetings)
        }
        Synchronisation::Sleep => {
            let barrier = SleepingBarrier::new(threads);
            together((0..threads).map(|_| barrier.seat()).collect(), meetings)
        }
        Synchronisation::Spawn => (0..meetings)
            .try_for_each(|_| spawn::fork_and_wait(vec![(); threads], |()| Ok(())).map(drop)),
    }
}

impl Meet for barrier::Seat<'_> {
    fn meet(&mut self) -> Result<(), Broken> {
        self.wait()
    }
}

impl From<Broken> for Halt {
    fn from(_: Broken) -> Self {
        Self::Released
    }
}
