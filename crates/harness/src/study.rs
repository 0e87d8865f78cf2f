//! A sweep's samples, summarised per configuration.

use std::{collections::HashMap, path::Path};

use lifebench_programs::Listener;

use crate::{
    Result,
    notice::Notice,
    plan::{Configuration, EntrantId, Plan, Workload},
    stats::{Estimate, median_estimate, scaling, speedup_estimate},
    store::{self, Failure, FinalBoard, Record, Sample, Status, Timing},
};

pub struct Study {
    pub record: Record,
    /// In the plan's order.
    pub rows: Vec<Row>,
}

/// Why a time that a program reports for its own loop cannot be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It may have added up its threads' CPU time.
    LongerThanItsProcess,
    FasterThanAnyCpu,
}

pub struct Row {
    pub configuration: Configuration,
    pub workload: Workload,
    pub is_oversubscribed: bool,
    /// One failed sample voids all the configuration's times.
    pub failure: Option<Failure>,
    /// With their rounds, in order.
    pub timings: Vec<(u32, Timing)>,
    pub time: Option<Estimate>,
    /// With weak scaling, the scaled speedup: threads × sequential time ÷ time.
    pub speedup: Option<Estimate>,
}

impl Study {
    pub fn load(folder: &Path, listener: &dyn Listener<Notice>) -> Result<Self> {
        store::load(folder, listener).map(|(record, samples)| Self::new(record, &samples))
    }

    pub fn new(mut record: Record, samples: &[Sample]) -> Self {
        record.reconcile(samples);
        let mut grouped: HashMap<Configuration, Vec<&Sample>> = HashMap::new();
        for sample in samples {
            grouped.entry(sample.configuration).or_default().push(sample);
        }
        let mut sequential: Option<(Configuration, Vec<(u32, f64)>)> = None;
        let rows = record.plan.configurations().into_iter().map(|configuration| {
            let mut row = Row::new(
                &record,
                configuration,
                grouped.remove(&configuration).unwrap_or_default(),
            );
            let threads = configuration.threads;
            // The thread counts ascend, so a workload's sequential row comes just before the rest.
            if threads == 1 {
                sequential = Some((configuration, row.seconds()));
                row.speedup = row.time.map(|time| Estimate {
                    value: 1.0,
                    interval: time.interval.map(|_| (1.0, 1.0)),
                });
            } else if let Some((_, seconds)) = sequential
                .as_ref()
                .filter(|(own, _)| *own == Configuration { threads: 1, ..configuration })
            {
                let factor = if record.plan.weak { threads as f64 } else { 1.0 };
                row.speedup =
                    speedup_estimate(seconds, &row.seconds()).map(|ratio| ratio.scaled(factor));
            }
            row
        });
        Self { rows: rows.collect(), record }
    }

    pub fn plan(&self) -> &Plan {
        &self.record.plan
    }

    pub fn rows_of(&self, entrant: EntrantId) -> std::slice::Iter<'_, Row> {
        let start = self.rows.partition_point(|row| row.configuration.entrant < entrant);
        self.rows[start..self.rows.partition_point(|row| row.configuration.entrant <= entrant)]
            .iter()
    }

    /// One workload's rows, by thread count.
    pub fn group(&self, entrant: EntrantId, base: Workload) -> impl Iterator<Item = &Row> + Clone {
        let (rows, order) =
            (self.rows_of(entrant).as_slice(), |base: Workload| (base.size.cells(), base));
        let start = rows.partition_point(|row| order(row.configuration.base) < order(base));
        rows[start..].iter().take_while(move |row| row.configuration.base == base)
    }

    pub fn row(&self, entrant: EntrantId, base: Workload, threads: usize) -> Option<&Row> {
        self.group(entrant, base).find(|row| row.configuration.threads == threads)
    }

    pub fn sequential(&self, row: &Row) -> Option<&Row> {
        self.row(row.configuration.entrant, row.configuration.base, 1)
    }

    pub fn is_verified(&self, entrant: EntrantId) -> bool {
        self.plan().verification(entrant).checks_something()
    }

    /// The board that the row's samples were seen to give.
    pub fn verified_board(&self, row: &Row) -> Option<&FinalBoard> {
        let entrant = row.configuration.entrant;
        self.record.final_board(self.plan().game_of(entrant), row.workload).filter(|_| {
            row.time.is_some() && self.is_verified(entrant) && !self.plan().has_own_board(entrant)
        })
    }

    /// The control loop's own speedup on so many threads, found as the table's are: each reading on
    /// those threads is set against the one after the sequential run of the same workload and round.
    pub fn control_speedup(&self, threads: usize) -> Option<Estimate> {
        let mut speedups = Vec::new();
        for row in self.rows.iter().filter(|row| row.configuration.threads == threads) {
            let Some(sequential) = self.sequential(row) else { continue };
            for &(round, _) in &row.timings {
                if let (Some(each), Some(alone)) =
                    (row.machine_speed_in(round), sequential.machine_speed_in(round))
                {
                    speedups.push(threads as f64 * each / alone);
                }
            }
        }
        median_estimate(speedups)
    }

    /// The most threads on which a program has a speedup, and had a core for each.
    pub fn most_threads_with_a_core_each(&self, entrant: EntrantId) -> Option<usize> {
        let rows = self.rows_of(entrant).filter(|row| row.is_scaled() && !row.is_oversubscribed);
        rows.map(|row| row.configuration.threads).max()
    }

    /// The share of a row's work that behaves as if it could not be divided, given its `speedup`.
    pub fn serial_fraction(&self, row: &Row, speedup: f64) -> f64 {
        let law = if self.plan().weak { scaling::gustafson } else { scaling::karp_flatt };
        law(row.configuration.threads, speedup)
    }

    /// Amdahl's serial fraction over the thread counts that had a core each, and the most of those.
    pub fn amdahl_fit(&self, entrant: EntrantId, base: Workload) -> Option<(f64, usize)> {
        if self.plan().weak {
            return None;
        }
        let rows = self.group(entrant, base).filter(|row| !row.is_oversubscribed);
        let speedups: Vec<(usize, f64)> =
            rows.filter_map(|row| Some((row.configuration.threads, row.speedup?.value))).collect();
        Some((scaling::amdahl_fit(&speedups)?, speedups.last()?.0))
    }

    pub fn thread_start(&self) -> Option<Estimate> {
        median_estimate(self.record.thread_start_seconds.iter().copied())
    }

    /// Whether a program's demands leave a gap among the thread counts of some workload.
    pub fn has_runs_ruled_out(&self, entrant: EntrantId) -> bool {
        let thread_counts = self.plan().threads_of(entrant).len();
        self.plan()
            .bases()
            .any(|base| (1..thread_counts).contains(&self.group(entrant, base).count()))
    }

    pub fn failures(&self) -> usize {
        self.rows.iter().filter(|row| row.failure.is_some()).count()
    }
}

impl Row {
    fn new(record: &Record, configuration: Configuration, mut samples: Vec<&Sample>) -> Self {
        samples.sort_by_key(|sample| sample.round);
        let timings: Result<Vec<(u32, Timing)>, Failure> =
            samples.iter().map(|sample| Ok((sample.round, sample.outcome.clone()?))).collect();
        let (failure, timings) = (timings.as_ref().err().cloned(), timings.unwrap_or_default());
        Self {
            configuration,
            workload: record.plan.workload(configuration),
            is_oversubscribed: configuration.threads > record.machine.usable_cores,
            failure,
            time: median_estimate(timings.iter().map(|(_, timing)| timing.seconds)),
            timings,
            speedup: None,
        }
    }

    fn seconds(&self) -> Vec<(u32, f64)> {
        self.timings.iter().map(|(round, timing)| (*round, timing.seconds)).collect()
    }

    fn machine_speed_in(&self, round: u32) -> Option<f64> {
        let index = self.timings.binary_search_by_key(&round, |&(round, _)| round).ok()?;
        self.timings[index].1.machine_speed
    }

    pub fn status(&self) -> Status {
        match (&self.failure, self.time) {
            (Some(failure), _) => failure.status,
            (None, Some(_)) => Status::Ok,
            (None, None) => Status::Skipped,
        }
    }

    /// Whether the row has a speedup other than the sequential run's own 1.
    pub fn is_scaled(&self) -> bool {
        self.configuration.threads > 1 && self.speedup.is_some()
    }

    /// Whether the whole interval of its speedup lies below 1.
    pub fn is_clearly_slower(&self) -> bool {
        self.speedup.and_then(|speedup| speedup.interval).is_some_and(|(_, high)| high < 1.0)
    }

    pub fn efficiency(&self) -> Option<Estimate> {
        self.speedup.map(|speedup| speedup.scaled(1.0 / self.configuration.threads as f64))
    }

    pub fn cells_per_second(&self) -> Option<Estimate> {
        self.time.map(|time| time.divide_into(self.workload.updates()))
    }

    /// What the program says its loop took. Whether a time can be read may depend on its size, as
    /// with `0 ms` or `1,012 ms`, so the median needs nearly every sample's.
    pub fn loop_time(&self) -> Option<Estimate> {
        const LEAST_SHARE_READ: f64 = 0.9;

        let read = || self.timings.iter().filter_map(|(_, timing)| timing.loop_seconds);
        if (read().count() as f64) < LEAST_SHARE_READ * self.timings.len() as f64 {
            return None;
        }
        median_estimate(read())
    }

    pub fn loop_time_doubt(&self) -> Option<Doubt> {
        // Several times the logic limit of the fastest core, and less than any clock can time.
        const MOST_UPDATES_PER_THREAD_SECOND: f64 = 3e12;
        const SHORTEST_SECONDS: f64 = 1e-7;
        /// The two clocks may disagree by this much.
        const CLOCKS_SLACK: f64 = 1.05;

        let inner = self.loop_time()?.value;
        let fastest = MOST_UPDATES_PER_THREAD_SECOND * self.configuration.threads as f64;
        if inner > CLOCKS_SLACK * self.time?.value {
            Some(Doubt::LongerThanItsProcess)
        } else if inner < (self.workload.updates() / fastest).max(SHORTEST_SECONDS) {
            Some(Doubt::FasterThanAnyCpu)
        } else {
            None
        }
    }

    /// The share of a process's time that is not its loop, if it reports a loop time that can be true.
    pub fn share_outside_the_loop(&self) -> Option<f64> {
        if self.loop_time_doubt().is_some() {
            return None;
        }
        Some((1.0 - self.loop_time()?.value / self.time?.value).max(0.0))
    }

    /// CPU time over wall time: the cores that were busy on average.
    pub fn busy_cores(&self) -> Option<f64> {
        let ratios = self.timings.iter().filter_map(|(_, t)| Some(t.cpu_seconds? / t.seconds));
        median_estimate(ratios).map(|ratio| ratio.value)
    }

    pub fn peak_bytes(&self) -> Option<u64> {
        self.timings.iter().filter_map(|(_, timing)| timing.peak_bytes).max()
    }
}
