//! One band's steps, which every way of synchronising shares.

use std::sync::OnceLock;

use super::{
    Band, Job, Observer, Side,
    mailbox::Mailbox,
    share::Share,
    team::{Halt, Meet},
};
use crate::{Breakdown, Error, breakdown::Stopwatch, usable_cores};

/// The worker that runs on the caller's own thread.
pub(super) const LEADER: usize = 0;

/// What the workers of one job share.
pub(super) struct Crew<'a, B: Band> {
    shared: &'a B::Shared,
    pub(super) job: &'a Job,
    /// Each is set by its owner before the first meeting, so that it lies in the owner's memory.
    mailboxes: Vec<OnceLock<Mailbox>>,
}

impl<'a, B: Band> Crew<'a, B> {
    pub(super) fn new(shared: &'a B::Shared, job: &'a Job) -> Self {
        Self { shared, job, mailboxes: job.heights.iter().map(|_| OnceLock::new()).collect() }
    }

    /// Loads band number `index` from its packed `rows`.
    pub(super) fn load(&self, index: usize, rows: &[u8]) -> Result<B, Error> {
        B::load(self.shared, self.job, index, rows)
    }

    pub(super) fn worker(&self, index: usize, band: B) -> Result<Worker<'_, B>, Error> {
        let neighbours = Side::BOTH.map(|side| Some((side, self.job.neighbour(index, side)?)));
        let words = if neighbours == [None; 2] { 0 } else { band.edge_words() };
        let outbox = Mailbox::new(words).map_err(|_| Error::OutOfMemory(32 * words))?;
        Ok(Worker {
            band,
            neighbours,
            outbox: self.mailboxes[index].get_or_init(|| outbox),
            mailboxes: &self.mailboxes,
            time: Breakdown::default(),
            stopwatch: Stopwatch::start(self.job.profiled),
        })
    }

    /// One worker's whole run. Its rows change only after the last meeting, which no worker passes
    /// if another has failed.
    pub(super) fn work(
        &self,
        index: usize,
        shares: &[Share<'_, B>],
        mut seat: Option<&mut dyn Meet>,
        observer: Observer<'_>,
    ) -> Result<Breakdown, Halt> {
        let mut rows = shares[index].claim(shares.len() > usable_cores());
        let band = match rows.converted.take() {
            Some(band) => band,
            None => self.load(index, rows.packed)?,
        };
        if index == LEADER {
            for (helper, share) in shares.iter().enumerate().skip(1) {
                share.convert_if_unclaimed(|packed| self.load(helper, packed))?;
            }
        }
        let mut worker = self.worker(index, band)?;
        let (mut done, mut round) = (0, 0);
        while done < self.job.generations {
            if observer(done).is_break() {
                return Err(Error::Stopped.into());
            }
            worker.publish(round);
            if let Some(seat) = &mut seat {
                seat.meet()?;
                worker.note_meeting(round);
            }
            done += worker.advance(round, self.job.generations - done);
            round += 1;
        }
        Ok(worker.finish(rows.packed))
    }
}

pub(super) struct Worker<'a, B> {
    band: B,
    neighbours: [Option<(Side, usize)>; 2],
    outbox: &'a Mailbox,
    mailboxes: &'a [OnceLock<Mailbox>],
    time: Breakdown,
    stopwatch: Stopwatch,
}

impl<B: Band> Worker<'_, B> {
    /// Hands out the edge rows that the neighbours need for `round`.
    pub(super) fn publish(&mut self, round: u64) {
        for (side, _) in self.neighbours.into_iter().flatten() {
            self.band.export(side, self.outbox.buffer(round, side as usize));
            self.stopwatch.lap(&mut self.time.ghost_rows);
        }
    }

    pub(super) fn note_meeting(&mut self, round: u64) {
        // The first wait is for the other threads to start.
        let phase = if round == 0 { &mut self.time.starting } else { &mut self.time.waiting };
        self.stopwatch.lap(phase);
    }

    /// Takes in the ghost rows and computes a round, of at most `left` generations. Returns how many.
    pub(super) fn advance(&mut self, round: u64, left: u64) -> u64 {
        for (side, neighbour) in self.neighbours.into_iter().flatten() {
            let edge = self.mailboxes[neighbour].wait().buffer(round, side.opposite() as usize);
            self.band.import(side, edge);
            self.stopwatch.lap(&mut self.time.ghost_rows);
        }
        let generations = self.band.round_length().min(left);
        self.band.advance(generations as usize);
        self.stopwatch.lap(&mut self.time.computing);
        generations
    }

    /// Writes the band back as packed `rows`.
    pub(super) fn finish(mut self, rows: &mut [u8]) -> Breakdown {
        self.band.store(rows);
        let recomputing = self.time.computing.mul_f64(self.band.ghost_share());
        self.time.computing = self.time.computing.saturating_sub(recomputing);
        self.time.ghost_rows += recomputing;
        self.time
    }
}
