//! A sweep: from a request to the samples in a results folder.

mod allotment;
mod boards;
mod budget;
pub(crate) mod control;
mod instruments;
mod ledger;
mod round;
mod sampler;
mod schedule;
pub(crate) mod timed;

use std::path::Path;

use boards::Boards;
use budget::Budget;
use ledger::Ledger;
use lifebench_programs::{Caller, Event};
use sampler::Sampler;
pub use schedule::MOST_SAMPLES;
pub use timed::{Executables, Timed};

use crate::{
    Error, Result,
    environment::{self, Build, LoadMeter, Machine},
    plan::{Plan, Request},
    store::{self, Folder, RECORD_FILE, Record, Sample},
    study::Study,
    units,
};

const DEFAULT_TIMEOUT_SECONDS: f64 = 600.0;

/// A sweep that holds its folder, and has changed nothing in it yet.
pub struct Sweep {
    ledger: Ledger,
    boards: Boards,
}

#[derive(Clone, Copy, Default)]
pub struct TimeLimits {
    /// A hard end for the whole sweep, in seconds.
    pub budget: Option<f64>,
    /// The longest time for one run of a contestant.
    pub timeout: Option<f64>,
}

impl Sweep {
    /// Opens a folder for a fresh sweep, or with `resumes` for the rest of its own. `command` gives
    /// the line that repeats a plan, and `admit` may refuse one.
    pub fn open(
        out: &Path,
        request: Request,
        resumes: bool,
        command: impl Fn(&Plan) -> String,
        admit: impl Fn(&Plan) -> Result<()>,
        caller: Caller<'_>,
    ) -> Result<Self> {
        let fresh =
            |plan: Plan| Record::new(command(&plan), plan, Machine::detect(), Build::current());
        Folder::refuse_foreign(out)?;
        // Before the folder is made, so that a bad request leaves nothing behind.
        let planned = (!resumes || !out.exists()).then(|| request.plan()).transpose()?;
        if let Some(&kernel) = request.kernels.iter().find(|kernel| !kernel.is_available()) {
            return Err(lifebench_engine::Error::UnsupportedKernel(kernel).into());
        }
        planned.as_ref().map(&admit).transpose()?;
        let folder = Folder::lock(out)?;
        crate::files::check_writable(&out.join(RECORD_FILE))?;
        let is_resumed = resumes && folder.has_plan();
        let (record, samples) = if is_resumed {
            let (stored, samples) = store::load(out, caller)?;
            continuable(&stored, &request).map_err(|cause| {
                Error::in_file(out, format_args!("cannot resume, since {cause}"))
            })?;
            caller.note(format!("resuming after {}", units::count(samples.len(), "sample")));
            (stored, samples)
        } else {
            if resumes {
                caller.note(format!(
                    "{} holds nothing to resume, so the sweep starts",
                    out.display()
                ));
            }
            (fresh(planned.map_or_else(|| request.plan(), Ok)?), Vec::new())
        };
        admit(&record.plan)?;
        let boards =
            Boards::new(&record.plan, request.input.map(|(_, boards)| boards).unwrap_or_default());
        Ok(Self { ledger: Ledger::new(folder, record, samples, is_resumed)?, boards })
    }

    pub fn plan(&self) -> &Plan {
        &self.ledger.record.plan
    }

    pub fn folder(&self) -> &Folder {
        &self.ledger.folder
    }

    /// The samples in the folder, or `None` while it still holds an earlier sweep.
    pub fn stored_samples(&self) -> Option<&[Sample]> {
        self.ledger.owns_folder().then_some(&self.ledger.samples)
    }

    pub fn study(&self) -> Study {
        Study::new(self.ledger.record.clone(), &self.ledger.samples)
    }

    /// Builds the plan's programs, and measures.
    pub fn run(
        &mut self,
        limits: TimeLimits,
        executables: &Executables<'_>,
        caller: Caller<'_>,
    ) -> Result<()> {
        let timeout = limits.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS);
        let entrants = timed::prepare(&mut self.ledger.record.plan, executables, timeout, caller)?;
        self.run_with(&entrants, limits.budget, caller)
    }

    /// `entrants` are in the plan's order.
    pub fn run_with(
        &mut self,
        entrants: &[Box<dyn Timed>],
        budget: Option<f64>,
        caller: Caller<'_>,
    ) -> Result<()> {
        let plan = &self.plan().clone();
        let budget = Budget::start(plan, budget);
        for warning in environment::warnings() {
            caller.sink.tell(Event::Warning(warning.clone()));
            self.ledger.record.warn(warning);
        }
        let meter = LoadMeter::start();
        let mut sampler =
            Sampler::new(plan, &mut self.ledger, &mut self.boards, entrants, budget, caller);
        if sampler.has_nothing_to_add() {
            return self.ledger.save();
        }
        let ending = sampler.take_samples().inspect_err(|_| {
            // This keeps the instruments' readings for a resume. The first error is the one to tell.
            let _ = self.ledger.save();
        })?;
        self.ledger.note_load(meter.busy_cores(), caller);
        self.ledger.record.ending = Some(ending);
        self.ledger.save()
    }
}

/// Fails with the reason if this request, machine or build may not add samples to a stored sweep.
fn continuable(stored: &Record, request: &Request) -> Result<(), String> {
    let differences = stored.plan.differences(&request.over(stored.plan.clone()));
    if !differences.is_empty() {
        return Err(format!(
            "the plan differs in {}; the stored sweep is `{}`",
            units::listed(differences),
            stored.command
        ));
    }
    if stored.plan.input.is_some() && request.input.is_none() {
        return Err(format!("the sweep needs its input file again; it is `{}`", stored.command));
    }
    if !stored.machine.is_same(&Machine::detect()) {
        return Err(format!("the samples are from another machine ({})", stored.machine.summary()));
    }
    if stored.build != Build::current() {
        return Err(format!("the samples are from another build ({})", stored.build.summary()));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use lifebench_engine::Board;
    use lifebench_programs::{Silent, StopToken, Task};

    use super::*;
    use crate::store::{Failure, Outcome, Status, Timing};

    /// Gives the outcome for a run's number and thread count.
    struct Fake(Cell<u32>, fn(u32, usize) -> Result<Outcome>);

    impl Timed for Fake {
        fn run(
            &self,
            task: &Task<'_>,
            _: &Board,
            _: Caller<'_>,
        ) -> Result<(Outcome, Option<usize>)> {
            Ok((self.1(self.0.replace(self.0.get() + 1), task.threads)?, None))
        }
    }

    fn sweep(
        out: &Path,
        resumes: bool,
        outcome: fn(u32, usize) -> Result<Outcome>,
    ) -> Result<Study> {
        let stop = StopToken::default();
        let caller = Caller::new(&stop, &Silent);
        let request = Request {
            sizes: vec!["40".parse()?],
            generations: vec![9],
            threads: vec![1, 2],
            samples: Some(6),
            ..Request::default()
        };
        let mut sweep = Sweep::open(out, request, resumes, |_| String::new(), |_| Ok(()), caller)?;
        sweep.run_with(&[Box::new(Fake(Cell::new(0), outcome))], None, caller)?;
        Study::load(out, caller)
    }

    fn right(_: u32, _: usize) -> Result<Outcome> {
        Ok(Ok(Timing { seconds: 0.5, ..Timing::default() }))
    }

    #[test]
    fn one_wrong_board_voids_a_configurations_good_times() {
        let out = tempfile::tempdir().unwrap();
        let wrong_later = |run, threads| {
            if run > 7 && threads == 2 {
                Ok(Err(Failure::Wrong("1 cell".to_owned())))
            } else {
                right(run, threads)
            }
        };
        let study = sweep(out.path(), false, wrong_later).unwrap();
        assert_eq!((study.rows[0].status(), study.rows[0].timings.len()), (Status::Ok, 6));
        assert_eq!((study.rows[1].status(), study.rows[1].time), (Status::Wrong, None));
    }

    #[test]
    fn every_instrument_is_stored_with_its_readings_or_with_the_tables_times() {
        let out = tempfile::tempdir().unwrap();
        sweep(out.path(), false, right).unwrap();
        let stop = StopToken::default();
        let (mut record, _) = store::load(out.path(), Caller::new(&stop, &Silent)).unwrap();
        assert_eq!(record.thread_start_seconds.len(), 6);
        assert!(record.time_shares.iter().map(|shares| shares.readings.len()).eq([6, 6]));
        let plan = record.plan.clone();
        let mut from_the_table = 0;
        for (run, seconds) in record.instrument_times() {
            assert_eq!(seconds.len(), 6, "{run:?}");
            assert_eq!(*seconds == [0.5; 6], plan.configuration_of(run).is_some(), "{run:?}");
            from_the_table += usize::from(*seconds == [0.5; 6]);
        }
        // The best kernel's rung, and its sequential and `ghost` runs among the ways.
        assert_eq!(from_the_table, 3);
    }

    #[test]
    fn an_instrument_that_could_not_be_run_is_refused_by_name() {
        let out = tempfile::tempdir().unwrap();
        let mut record = sweep(out.path(), false, right).unwrap().record;
        record.ladder.as_mut().unwrap().generations = 0;
        std::fs::write(out.path().join(RECORD_FILE), serde_json::to_vec(&record).unwrap()).unwrap();
        let error = sweep(out.path(), true, right).err().unwrap().to_string();
        assert!(error.contains("`ladder` needs at least 1 generation"), "{error}");
    }

    #[test]
    fn our_own_failure_is_no_sample_and_a_resume_recovers() {
        let out = tempfile::tempdir().unwrap();
        let disk_fills = |run, threads| {
            if run == 7 { Err(Error::Failed("full".to_owned())) } else { right(run, threads) }
        };
        assert!(sweep(out.path(), false, disk_fills).is_err());
        let study = sweep(out.path(), true, right).unwrap();
        assert!(study.rows.iter().all(|row| row.timings.len() == 6));
    }
}
