//! Whole sweeps of an entrant whose outcomes are made up.

use std::cell::Cell;

use lifebench_engine::Board;
use lifebench_programs::{Cause, Fault, Silent, Task};

use super::*;
use crate::store::{Status, Timing};

const ONE_WRONG_CELL: Cause = Cause::WrongCells { wrong: 1, cells: 1600, first: (0, 0) };

type Outcome = Result<Timing, Fault>;

/// Gives the outcome for a run's number and thread count.
struct Fake(Cell<u32>, fn(u32, usize) -> Result<Outcome>);

impl Timed for Fake {
    fn time(&self, task: Task<'_>, _: &Board, _: Stop) -> Result<Result<Measured, Fault>> {
        let outcome = self.1(self.0.replace(self.0.get() + 1), task.threads)?;
        Ok(outcome.map(|timing| Measured { timing, threads_seen: None }))
    }
}

struct Wordless;

impl Wording for Wordless {
    fn fault(&self, _: &Fault) -> String {
        String::new()
    }

    fn hazard(&self, _: &Hazard) -> String {
        String::new()
    }

    fn refusal(&self, _: &Refusal) -> String {
        String::new()
    }
}

fn sweep(out: &Path, resumes: bool, outcome: fn(u32, usize) -> Result<Outcome>) -> Result<Study> {
    let request = Request {
        sizes: vec!["40".parse()?],
        generations: vec![9],
        threads: vec![1, 2],
        samples: Some(6),
        ..Request::default()
    };
    let host = Host {
        command: &|_| String::new(),
        command_for_the_rest: &|_| String::new(),
        language: None,
        admit: &|_| Ok(()),
        wording: &Wordless,
        listener: &Silent,
    };
    let open = if resumes { Sweep::resume } else { Sweep::start };
    let mut sweep = open(out, request, &host)?;
    sweep.run_with(&[Box::new(Fake(Cell::new(0), outcome))], TimeLimits::default(), Stop::NEVER)?;
    let (record, samples) = store::load(out, &Silent)?;
    // The first report is made from memory, and every later one from the folder.
    assert_eq!((&record, &samples), (&sweep.ledger.record, &sweep.ledger.samples));
    Ok(Study::new(record, &samples))
}

fn right(_: u32, _: usize) -> Result<Outcome> {
    Ok(Ok(Timing { seconds: 0.5, ..Timing::default() }))
}

#[test]
fn a_sweep_keeps_no_more_digits_than_its_folder_does() {
    let out = tempfile::tempdir().unwrap();
    let endless_digits = |_, _| {
        let (loop_seconds, cpu_seconds) = (Some(1.0 / 7.0), Some(2.0 / 3.0));
        Ok(Ok(Timing { seconds: 1.0 / 3.0, loop_seconds, cpu_seconds, ..Timing::default() }))
    };
    let study = sweep(out.path(), false, endless_digits).unwrap();
    let (_, timing) = study.rows[0].timings[0];
    let times = (timing.seconds, timing.loop_seconds, timing.cpu_seconds);
    assert_eq!(times, (0.333_333_333, Some(0.142_857_143), Some(0.666_666_667)));
}

#[test]
fn one_wrong_board_voids_a_configurations_good_times() {
    let out = tempfile::tempdir().unwrap();
    let wrong_later = |run, threads| {
        if run > 7 && threads == 2 { Ok(Err(ONE_WRONG_CELL.into())) } else { right(run, threads) }
    };
    let study = sweep(out.path(), false, wrong_later).unwrap();
    assert_eq!((study.rows[0].status(), study.rows[0].timings.len()), (Status::Ok, 6));
    assert_eq!((study.rows[1].status(), study.rows[1].time), (Status::Wrong, None));
    assert_eq!(study.rows[1].failure.clone().unwrap().fault, Some(ONE_WRONG_CELL.into()));
}

#[test]
fn every_instrument_is_stored_with_its_readings_or_with_the_tables_times() {
    let out = tempfile::tempdir().unwrap();
    sweep(out.path(), false, right).unwrap();
    let (mut record, _) = store::load(out.path(), &Silent).unwrap();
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
