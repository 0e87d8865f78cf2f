//! A sweep's samples, summarised per configuration.

use std::{collections::HashMap, path::Path};

use crate::{
    Protocol, Result,
    plan::{Configuration, Plan, Program, Workload},
    stats::{Estimate, median_estimate, speedup_estimate},
    store::{self, Failure, FinalBoard, Record, Sample, Timing},
};

pub(crate) struct Study {
    pub(crate) record: Record,
    /// In the plan's order.
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) configuration: Configuration,
    pub(crate) workload: Workload,
    pub(crate) is_oversubscribed: bool,
    /// One failed sample voids all the configuration's times.
    pub(crate) failure: Option<Failure>,
    /// With their rounds, in order.
    pub(crate) timings: Vec<(u32, Timing)>,
    pub(crate) time: Option<Estimate>,
    /// With weak scaling, the scaled speedup: threads × sequential time ÷ time.
    pub(crate) speedup: Option<Estimate>,
}

impl Study {
    pub(crate) fn load(folder: &Path) -> Result<Self> {
        store::load(folder).map(|(record, samples)| Self::new(record, &samples))
    }

    pub(crate) fn new(record: Record, samples: &[Sample]) -> Self {
        let mut grouped: HashMap<Configuration, Vec<&Sample>> = HashMap::new();
        for sample in samples {
            grouped.entry(sample.configuration).or_default().push(sample);
        }
        let mut sequential = Vec::new();
        let rows = record.plan.configurations().into_iter().map(|configuration| {
            let mut row = Row::new(
                &record,
                configuration,
                grouped.remove(&configuration).unwrap_or_default(),
            );
            let threads = configuration.threads;
            // The thread counts ascend, so a workload's sequential row comes just before the rest.
            if threads == 1 {
                sequential = row.seconds();
                row.speedup = row.time.map(|time| Estimate {
                    value: 1.0,
                    interval: time.interval.map(|_| (1.0, 1.0)),
                });
            } else if record.plan.threads[0] == 1 {
                let factor = if record.plan.weak { threads as f64 } else { 1.0 };
                row.speedup =
                    speedup_estimate(&sequential, &row.seconds()).map(|ratio| ratio.scaled(factor));
            }
            row
        });
        Self { rows: rows.collect(), record }
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.record.plan
    }

    pub(crate) fn rows_of(
        &self,
        program: Program,
    ) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.rows.iter().filter(move |row| row.configuration.program == program)
    }

    /// One workload's rows, by thread count.
    pub(crate) fn group(&self, program: Program, base: Workload) -> impl Iterator<Item = &Row> {
        self.rows_of(program).filter(move |row| row.configuration.base == base)
    }

    pub(crate) fn row(&self, program: Program, base: Workload, threads: usize) -> Option<&Row> {
        self.group(program, base).find(|row| row.configuration.threads == threads)
    }

    pub(crate) fn is_verified(&self, program: Program) -> bool {
        self.plan().protocol(program) != Protocol::UnboundedRle
    }

    /// The board that the row's samples were seen to give.
    pub(crate) fn verified_board(&self, row: &Row) -> Option<&FinalBoard> {
        let is_verified = row.time.is_some() && self.is_verified(row.configuration.program);
        self.record.final_board(row.workload).filter(|_| is_verified)
    }

    /// The speedup that the control loop got from the most threads that have a core each. Its
    /// threads share nothing, so a program bound by the same units cannot expect more.
    pub(crate) fn machine_ceiling(&self) -> Option<(usize, f64)> {
        let threads = self.most_threads_with_a_core_each()?;
        let speed = |threads: usize| {
            let rows = self.rows.iter().filter(|row| row.configuration.threads == threads);
            median_estimate(
                rows.flat_map(|row| &row.timings).filter_map(|(_, timing)| timing.machine_speed),
            )
        };
        Some((threads, threads as f64 * speed(threads)?.value / speed(1)?.value))
    }

    /// `None` if that is only one.
    pub(crate) fn most_threads_with_a_core_each(&self) -> Option<usize> {
        let cores = self.record.machine.usable_cores;
        self.plan().threads.iter().copied().rfind(|threads| (2..=cores).contains(threads))
    }

    pub(crate) fn count(&self, status: &str) -> usize {
        self.rows.iter().filter(|row| row.status() == status).count()
    }

    pub(crate) fn failures(&self) -> usize {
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

    pub(crate) fn status(&self) -> &'static str {
        self.failure
            .as_ref()
            .map_or(if self.time.is_some() { "ok" } else { "skipped" }, Failure::status)
    }

    /// Whether the row has a speedup other than the sequential run's own 1.
    pub(crate) fn is_scaled(&self) -> bool {
        self.configuration.threads > 1 && self.speedup.is_some()
    }

    pub(crate) fn efficiency(&self) -> Option<Estimate> {
        self.speedup.map(|speedup| speedup.scaled(1.0 / self.configuration.threads as f64))
    }

    pub(crate) fn cells_per_second(&self) -> Option<Estimate> {
        self.time.map(|time| time.divide_into(self.workload.updates()))
    }

    /// What the program says its loop took.
    pub(crate) fn loop_time(&self) -> Option<Estimate> {
        median_estimate(self.timings.iter().filter_map(|(_, timing)| timing.loop_seconds))
    }

    /// CPU time over wall time: the cores that were busy on average.
    pub(crate) fn busy_cores(&self) -> Option<f64> {
        let ratios = self.timings.iter().filter_map(|(_, t)| Some(t.cpu_seconds? / t.seconds));
        median_estimate(ratios).map(|ratio| ratio.value)
    }

    pub(crate) fn peak_bytes(&self) -> Option<u64> {
        self.timings.iter().filter_map(|(_, timing)| timing.peak_bytes).max()
    }
}
