//! Taking one reading of an instrument.

use std::{
    hint,
    time::{Duration, Instant},
};

use lifebench_engine::{Engine, Rule, Synchronisation, meet_repeatedly};
use lifebench_programs::{Stop, Task, verify};

use super::Instrument;
use crate::{
    Error, Result,
    plan::{EngineRun, Plan},
    store::{Limit, Record, TimeShares},
    sweep::{boards::Boards, timed::Timed},
};

/// Meetings are repeated for at least this long, so that starting the threads hardly counts.
const MEETINGS_TIME: Duration = Duration::from_millis(4);

impl Instrument {
    /// Takes one reading, and adds it to the record. Returns the seconds that another would cost.
    pub(in crate::sweep) fn read(
        self,
        record: &mut Record,
        boards: &mut Boards,
        stop: Stop,
    ) -> Result<f64> {
        stop.check()?;
        if let Self::Time(run) | Self::Breakdown(run) = self {
            // The reference board is computed only once, so it is no part of the cost.
            boards.pair(record.plan.game(), run.workload, stop)?;
        }
        let started = Instant::now();
        match self {
            Self::Time(run) => read_time(run, record, boards, stop)?,
            Self::Breakdown(run) => read_breakdown(run, record, boards, stop)?,
            Self::LogicLimits => read_logic_limits(record),
            Self::Meeting { way, threads } => {
                let seconds = seconds_per_meeting(way, threads)?;
                for times in record.sync_costs.iter_mut().flat_map(|costs| &mut costs.runs) {
                    if (times.kernel, times.sync) == (None, Some(way)) {
                        times.seconds.push(seconds);
                    }
                }
            }
            Self::ThreadStart => record.thread_start_seconds.push(seconds_to_start_a_thread()?),
        }
        Ok(started.elapsed().as_secs_f64())
    }
}

fn engine_for(run: EngineRun, plan: &Plan) -> Engine {
    let engine = plan.game().engine().kernel(run.kernel).threads(run.threads);
    engine.synchronisation(run.sync.unwrap_or_default())
}

fn read_time(run: EngineRun, record: &mut Record, boards: &mut Boards, stop: Stop) -> Result<()> {
    let engine = engine_for(run, &record.plan);
    let (start, expected) = boards.pair(record.plan.game(), run.workload, stop)?;
    let task = Task::new(start, run.workload.generations, run.threads);
    let timing = engine.time(task, expected, stop)?.map_err(|_| wrong(engine))?.timing;
    for (listed, seconds) in record.instrument_times() {
        if listed == run {
            seconds.push(timing.seconds);
        }
    }
    Ok(())
}

/// Keeps the highest limit seen, since noise can only lower it. It is that of Conway's networks.
fn read_logic_limits(record: &mut Record) {
    if record.plan.rule != Rule::CONWAY {
        return;
    }
    for rung in record.ladder.iter_mut().flat_map(|ladder| &mut ladder.rungs) {
        let Some(limit) = rung.kernel.measure_logic_limit().map(Limit::from) else { continue };
        if rung.logic_limit.is_none_or(|known| known.cells_per_second < limit.cells_per_second) {
            rung.logic_limit = Some(limit);
        }
    }
}

fn read_breakdown(
    run: EngineRun,
    record: &mut Record,
    boards: &mut Boards,
    stop: Stop,
) -> Result<()> {
    let engine = engine_for(run, &record.plan);
    let (start, expected) = boards.pair(record.plan.game(), run.workload, stop)?;
    let mut board = start.clone();
    let breakdown = engine.profile(&mut board, run.workload.generations, |_| stop.flow())?;
    verify::same(&board, expected).map_err(|_| wrong(engine))?;
    let parts = [breakdown.computing, breakdown.ghost_rows, breakdown.waiting, breakdown.starting];
    // A coarse clock may not tick during a tiny run, which then has no shares.
    if parts.iter().all(Duration::is_zero) {
        return Ok(());
    }
    let begun = record.time_shares.extract_if(.., |shares| shares.is_of(run));
    let mut readings: Vec<[f64; 4]> = begun.flat_map(|shares| shares.readings).collect();
    readings.push(parts.map(|part| part.as_secs_f64()));
    record.time_shares.push(TimeShares::of(run, readings));
    record.time_shares.sort_by_key(|shares| {
        let kernel = record.plan.kernels.iter().position(|&kernel| kernel == shares.kernel);
        (kernel, shares.size.cells(), shares.size, shares.threads)
    });
    Ok(())
}

/// Enough meetings to outweigh the start of the threads, and few enough to end soon on a crowded machine.
fn seconds_per_meeting(way: Synchronisation, threads: usize) -> Result<f64> {
    let mut meetings = 16;
    loop {
        let started = Instant::now();
        meet_repeatedly(way, threads, meetings)?;
        if started.elapsed() > MEETINGS_TIME {
            return Ok(started.elapsed().as_secs_f64() / meetings as f64);
        }
        meetings *= 4;
    }
}

/// From asking for one thread until it has run.
fn seconds_to_start_a_thread() -> Result<f64> {
    /// A run finds the other cores idle, and waking one is part of what its first thread costs.
    const TIME_ALONE: Duration = Duration::from_millis(1);

    let alone_since = Instant::now();
    while alone_since.elapsed() < TIME_ALONE {
        hint::spin_loop();
    }
    let started = Instant::now();
    meet_repeatedly(Synchronisation::Spawn, 2, 1)?;
    Ok(started.elapsed().as_secs_f64())
}

fn wrong(engine: Engine) -> Error {
    Error::Failed(format!("{engine:?} gave a wrong board"))
}
