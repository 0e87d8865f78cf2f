//! A sweep: from a request to the samples in a results folder.

mod boards;
mod budget;
pub mod control;
mod entrants;
mod instruments;
mod ledger;
mod outlook;
mod resuming;
mod sampler;
mod schedule;
mod small_board;
mod timed;

use std::path::Path;

use boards::Boards;
use budget::Budget;
pub use entrants::Executables;
use ledger::Ledger;
use lifebench_programs::{Listener, Stop};
use sampler::Sampler;
pub use schedule::MOST_SAMPLES;
use schedule::Schedule;
pub use timed::{Measured, Timed};

use crate::{
    Error, Result,
    environment::{Build, Hazard, LoadMeter, Machine},
    files,
    notice::{Notice, Refusal, Wording},
    plan::{DEFAULT_TIMEOUT_SECONDS, Plan, Request},
    store::{self, Folder, RECORD_FILE, Record, Sample},
    study::Study,
};

/// What a sweep needs from the program round it.
pub struct Host<'a> {
    /// The line that repeats a plan.
    pub command: &'a dyn Fn(&Plan) -> String,
    /// The line that measures what a sweep of a plan has left out.
    pub command_for_the_rest: &'a dyn Fn(&Plan) -> String,
    /// The code of the report's language, if the user chose one.
    pub language: Option<String>,
    /// May refuse a plan, before anything is measured.
    pub admit: &'a dyn Fn(&Plan) -> Result<()>,
    pub wording: &'a dyn Wording,
    pub listener: &'a dyn Listener<Notice>,
}

/// A sweep that holds its folder, and has changed no sample in it yet.
pub struct Sweep<'a> {
    ledger: Ledger<'a>,
    boards: Boards,
    /// A quick sweep may, while it has no samples and the user has chosen no boards.
    may_add_small_board: bool,
    /// Whether it has only the time of `--quick`.
    is_quick: bool,
}

#[derive(Clone, Copy, Default)]
pub struct TimeLimits {
    /// A hard end for the whole sweep, in seconds.
    pub budget: Option<f64>,
    /// The longest time for one run of a contestant.
    pub timeout: Option<f64>,
}

impl<'a> Sweep<'a> {
    /// Opens a folder for a fresh sweep.
    pub fn start(out: &Path, request: Request, host: &Host<'a>) -> Result<Self> {
        Folder::refuse_foreign(out)?;
        // Before the folder is made, so that a bad request leaves nothing behind.
        let plan = request.plan()?;
        if let Some(&kernel) = plan.kernels.iter().find(|kernel| !kernel.is_available()) {
            return Err(lifebench_engine::Error::UnsupportedKernel(kernel).into());
        }
        (host.admit)(&plan)?;
        let record = Record::new((host.command)(&plan), plan, Machine::detect(), Build::current());
        let mut sweep = Self::new(Folder::lock(out)?, record, Vec::new(), request, host)?;
        if !sweep.folder().has_samples() {
            sweep.take_over_folder()?;
        }
        Ok(sweep)
    }

    /// Opens a folder for the rest of its own sweep, if it has one.
    pub fn resume(out: &Path, request: Request, host: &Host<'a>) -> Result<Self> {
        Folder::refuse_foreign(out)?;
        let folder = if out.exists() { Some(Folder::lock(out)?) } else { None };
        let Some(folder) = folder.filter(Folder::has_plan) else {
            host.listener.tell(Notice::NothingToResume { folder: out.to_owned() });
            return Self::start(out, request, host);
        };
        let (record, samples) = store::load(out, host.listener)?;
        if let Some(refusal) = resuming::refusal(out, &record, &samples, &request) {
            return Err(Error::in_file(out, host.wording.refusal(&refusal)));
        }
        (host.admit)(&record.plan)?;
        host.listener.tell(Notice::Resuming { samples: samples.len() });
        for kept in folder.keep_edits(&record, &samples)? {
            host.listener.tell(Notice::Kept(kept));
        }
        let mut sweep = Self::new(folder, record, samples, request, host)?;
        sweep.take_over_folder()?;
        Ok(sweep)
    }

    fn new(
        folder: Folder,
        mut record: Record,
        samples: Vec<Sample>,
        request: Request,
        host: &Host<'a>,
    ) -> Result<Self> {
        files::check_writable(&folder.path().join(RECORD_FILE))?;
        for contestant in &mut record.plan.contestants {
            contestant.code_sha256 = Some(contestant.hash_of_code());
        }
        record.command_for_the_rest = Some((host.command_for_the_rest)(&record.plan));
        record.language = host.language.clone().or(record.language);
        // A quick sweep that has ended is resumed for what it had no time for.
        let is_quick = request.quick || (record.plan.quick && record.ending.is_none());
        let may_add_small_board = request.quick
            && request.sizes.is_empty()
            && request.input.is_none()
            && samples.is_empty();
        let given = request.input.map(|(_, boards)| boards).unwrap_or_default();
        let boards = Boards::new(&record.plan, given);
        let ledger = Ledger {
            folder,
            record,
            samples,
            wording: host.wording,
            listener: host.listener,
            log: None,
            is_record_stale: false,
        };
        Ok(Self { ledger, boards, may_add_small_board, is_quick })
    }

    fn take_over_folder(&mut self) -> Result<()> {
        self.ledger.log = Some(self.folder().start(&self.ledger.record, &self.ledger.samples)?);
        Ok(())
    }

    pub fn plan(&self) -> &Plan {
        &self.ledger.record.plan
    }

    pub fn command_to_resume(&self) -> String {
        self.ledger.record.command_to_resume(self.folder().path())
    }

    pub fn folder(&self) -> &Folder {
        &self.ledger.folder
    }

    /// The samples in the folder, or `None` while it still holds an earlier sweep.
    pub fn stored_samples(&self) -> Option<&[Sample]> {
        if self.ledger.log.is_some() { Some(&self.ledger.samples) } else { None }
    }

    pub fn study(&self) -> Study {
        Study::new(self.ledger.record.clone(), &self.ledger.samples)
    }

    /// Builds the plan's programs, and measures.
    pub fn run(
        &mut self,
        limits: TimeLimits,
        executables: &Executables<'_>,
        stop: Stop,
    ) -> Result<()> {
        let timeout = limits.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS);
        let prepared = entrants::prepare(self.plan(), executables, timeout, stop)?;
        let Ledger { record, samples, wording, folder, .. } = &mut self.ledger;
        for (id, now) in record.plan.entrants().zip(&prepared) {
            let Some(contestant) = record.plan.contestant_mut(id) else { continue };
            // Another compiler or runtime makes another program of the same code.
            if contestant.version != now.version && resuming::has_samples_of(samples, id) {
                let refusal = Refusal::ProgramChanged { name: contestant.name.clone() };
                return Err(Error::in_file(folder.path(), wording.refusal(&refusal)));
            }
            contestant.version = now.version.clone();
        }
        self.ledger.is_record_stale = true;
        if let Some(timeout) = limits.timeout {
            self.ledger.record.set_limit("--timeout", Some(timeout));
            self.reopen_timeouts(timeout)?;
        }
        let entrants: Vec<Box<dyn Timed>> = prepared.into_iter().map(|each| each.timed).collect();
        self.run_with(&entrants, limits, stop)
    }

    /// Forgets each configuration that a longer time limit may now let finish. Its earlier times go
    /// too, since they are only those that were quick enough.
    fn reopen_timeouts(&mut self, timeout: f64) -> Result<()> {
        let Ledger { record, samples, listener, .. } = &mut self.ledger;
        let reopened = resuming::timed_out_before(samples, timeout);
        if reopened.is_empty() {
            return Ok(());
        }
        listener.tell(Notice::Retrying { configurations: reopened.len() });
        samples.retain(|sample| !reopened.contains(&sample.configuration));
        record.ending = None;
        // Windows does not replace a file that is open.
        self.ledger.log = None;
        self.take_over_folder()
    }

    /// `entrants` are in the plan's order.
    fn run_with(
        &mut self,
        entrants: &[Box<dyn Timed>],
        limits: TimeLimits,
        stop: Stop,
    ) -> Result<()> {
        let budget = Budget::start(self.plan(), self.is_quick, limits.budget);
        if self.may_add_small_board {
            let (plan, boards) = (&mut self.ledger.record.plan, &mut self.boards);
            small_board::add_if_needed(plan, boards, entrants, small_board::PATIENCE, stop)?;
        }
        let plan = &self.plan().clone();
        for hazard in Hazard::present() {
            self.ledger.warn(hazard);
        }
        let meter = LoadMeter::start();
        let schedule = Schedule::new(plan, &self.ledger.samples);
        let Self { ledger, boards, .. } = self;
        let (timeout, is_resumed) = (limits.timeout, !ledger.samples.is_empty());
        let mut sampler = Sampler {
            plan,
            ledger,
            boards,
            entrants,
            schedule,
            budget,
            timeout,
            is_resumed,
            is_scouting: true,
            stop,
        };
        if sampler.has_nothing_to_add() {
            return self.ledger.save();
        }
        if limits.budget.is_none() {
            sampler.ledger.record.set_limit("--budget", None);
        }
        let ending = sampler.take_samples().inspect_err(|_| {
            // This keeps the instruments' readings for a resume. The first error is the one to tell.
            let _ = self.ledger.save();
        })?;
        self.ledger.note_load(meter.busy_cores());
        self.ledger.record.ending = Some(ending);
        self.ledger.save()
    }
}

#[cfg(test)]
mod tests;
