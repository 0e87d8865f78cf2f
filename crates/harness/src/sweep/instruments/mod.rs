//! The measurements that are not the table's: the kernel ladder, the time breakdown, and what it costs
//! to start threads and to keep them in step.
//!
//! They take their turns in the sweep's own rounds, so that the machine's drift hits them as it hits
//! the table. The record holds their readings, so a resumed sweep goes on with them.

mod readings;
mod workloads;

use lifebench_engine::Synchronisation;
use workloads::seconds_per_generation;

use crate::{
    plan::{Configuration, EngineRun, Workload},
    store::Record,
};

/// A few more than an interval needs, since the time is the table's.
const READINGS: usize = 8;
/// A thread's start takes next to no time, and varies much.
const THREAD_START_READINGS: usize = 30;
/// About what a reading takes that involves no board.
const PROBE_SECONDS: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Instrument {
    /// A time that the ladder or the ways of synchronising need, and that the table lacks.
    Time(EngineRun),
    Breakdown(EngineRun),
    LogicLimits,
    Meeting {
        way: Synchronisation,
        threads: usize,
    },
    ThreadStart,
}

/// An instrument, and how far it has got.
pub(super) struct InstrumentTally {
    pub(super) instrument: Instrument,
    /// It runs beside the table's rows of this workload.
    pub(super) beside: Workload,
    /// A guess at one reading's cost, until there has been one.
    pub(super) seconds: f64,
    pub(super) taken: usize,
    pub(super) most: usize,
}

/// The instruments that explain `rows`, the engine's rows that fit the time. One reading of a set of
/// instruments may take about `seconds`.
pub(super) fn tallies(
    record: &mut Record,
    rows: &[Configuration],
    seconds: f64,
) -> Vec<InstrumentTally> {
    if rows.is_empty() {
        return Vec::new();
    }
    workloads::set_up(record, seconds);
    let plan = record.plan.clone();
    let at_most = |readings: usize| readings.min(plan.samples.unwrap_or(u32::MAX) as usize);
    let of_run = |instrument: Instrument, run: EngineRun, taken: usize| InstrumentTally {
        instrument,
        beside: run.workload,
        seconds: seconds_per_generation(run.kernel, run.workload.size)
            * run.workload.generations as f64,
        taken,
        most: at_most(READINGS),
    };
    let of_machine = |instrument: Instrument, taken: usize, most: usize| InstrumentTally {
        instrument,
        beside: Workload { size: plan.sizes[0], generations: plan.generations[0] },
        seconds: PROBE_SECONDS,
        taken,
        most: at_most(most),
    };

    let mut tallies: Vec<InstrumentTally> = Vec::new();
    for (run, seconds) in record.instrument_times() {
        let instrument = Instrument::Time(run);
        let is_listed = tallies.iter().any(|tally| tally.instrument == instrument);
        if !is_listed && plan.configuration_of(run).is_none() {
            tallies.push(of_run(instrument, run, seconds.len()));
        }
    }
    for run in workloads::breakdowns(record, rows, seconds) {
        let begun = record.time_shares.iter().find(|shares| shares.is_of(run));
        let taken = begun.map_or(0, |shares| shares.readings.len());
        tallies.push(of_run(Instrument::Breakdown(run), run, taken));
    }
    if record.ladder.is_some() {
        tallies.push(of_machine(Instrument::LogicLimits, 0, READINGS));
    }
    if let Some(costs) = &record.sync_costs {
        for times in &costs.runs {
            if let (None, Some(way)) = (times.kernel, times.sync) {
                let meeting = Instrument::Meeting { way, threads: costs.threads };
                tallies.push(of_machine(meeting, times.seconds.len(), READINGS));
            }
        }
    }
    if plan.threads != [1] {
        let taken = record.thread_start_seconds.len();
        tallies.push(of_machine(Instrument::ThreadStart, taken, THREAD_START_READINGS));
    }
    tallies
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{made_up, plan::Plan};

    #[test]
    fn no_instrument_repeats_a_run_of_the_table_or_takes_on_a_board_that_did_not_fit() {
        let plan = made_up::plan("1000,50000", &[100], &[1, 2]);
        let plan = Plan { kernels: vec![lifebench_engine::Kernel::best()], ..plan };
        let (finished, _) = made_up::sweep(plan.clone(), 2, 1);
        let mut record =
            Record { ladder: None, sync_costs: None, time_shares: Vec::new(), ..finished };
        let tallies = tallies(&mut record, &plan.configurations()[..2], 0.6);
        assert!(tallies.iter().all(|tally| tally.beside.size == plan.sizes[0]));
        let timed = tallies.iter().filter(|tally| matches!(tally.instrument, Instrument::Time(_)));
        // The table has three of the runs, and two instruments share the sequential one of `bytes`.
        assert_eq!(timed.count(), record.instrument_times().len() - 4);
    }
}
