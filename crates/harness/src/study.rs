//! A sweep's samples, summarised per configuration.

use std::{collections::HashMap, path::Path};

use lifebench_programs::Listener;

use crate::{
    Result, estimates,
    notice::Notice,
    plan::{Configuration, DEFAULT_TIMEOUT_SECONDS, EntrantId, Plan, Workload},
    ranking::Clock,
    stats::{Estimate, median, median_estimate, scaling, speedup_estimate},
    store::{self, Ending, Failure, FinalBoard, Record, Sample, Status, Timing},
};

pub struct Study {
    pub record: Record,
    /// In the plan's order.
    pub rows: Vec<Row>,
    /// One, unless the study was [joined](crate::joining) from several sweeps.
    pub sources: Vec<Source>,
    /// Rows of a joined study that gave way to the same configuration from another source.
    pub left_out: Vec<Row>,
    clock: Clock,
}

/// The sweep that some rows are from.
#[derive(Clone)]
pub struct Source {
    /// As the user named it. It is empty in the report that lies in the sweep's own folder.
    pub folder: String,
    pub date: String,
    pub command: String,
    pub command_for_the_rest: Option<String>,
    pub ending: Option<Ending>,
}

/// Why a time that a program reports for its own loop cannot be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It may have added up its threads' CPU time.
    LongerThanItsProcess,
    FasterThanAnyCpu,
}

#[derive(Clone)]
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
    /// The foreseen time of a row that was not run. It is only ever shown, and nothing is computed from it.
    pub estimated_seconds: Option<f64>,
    /// Its place among the study's sources.
    pub source: usize,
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
        let mut rows = Vec::new();
        for configuration in record.plan.configurations() {
            let samples = grouped.remove(&configuration).unwrap_or_default();
            rows.push(Row::new(&record, configuration, samples));
        }
        let source = Source {
            folder: String::new(),
            date: record.date.clone(),
            command: record.command.clone(),
            command_for_the_rest: record.command_for_the_rest.clone(),
            ending: record.ending,
        };
        Self::of_rows(record, rows, vec![source])
    }

    /// `rows` are in the plan's order.
    pub(crate) fn of_rows(record: Record, rows: Vec<Row>, sources: Vec<Source>) -> Self {
        let clock = if record.plan.is_race() { Clock::Process } else { Clock::Loop };
        let mut study = Self { record, rows, sources, left_out: Vec::new(), clock };
        study.summarise();
        study
    }

    /// The same study with the times that the programs report for their own loops. A row that has no
    /// such time that can be true stays `ok`, and has no time.
    pub fn by_loop_times(mut self) -> Self {
        if self.clock == Clock::Process {
            for row in self.rows.iter_mut().chain(&mut self.left_out) {
                row.time = if row.loop_time_doubt().is_none() { row.loop_time() } else { None };
            }
            self.clock = Clock::Loop;
            self.summarise();
        }
        self
    }

    /// Fills in what follows for each row from the others.
    fn summarise(&mut self) {
        let estimates = estimates::of(&self.rows);
        for (place, estimate) in estimates.into_iter().enumerate() {
            self.rows[place].speedup = self.speedup_of(&self.rows[place]);
            self.rows[place].estimated_seconds = estimate;
        }
    }

    fn speedup_of(&self, row: &Row) -> Option<Estimate> {
        let (time, threads) = (row.time?, row.configuration.threads);
        if threads == 1 {
            return Some(Estimate { value: 1.0, interval: time.interval.map(|_| (1.0, 1.0)) });
        }
        let sequential = self.sequential(row).filter(|sequential| sequential.time.is_some())?;
        let [alone, together] = [sequential, row].map(|row| self.seconds_by(row, self.clock));
        let mut ratio = speedup_estimate(&alone, &together)?;
        // Two sweeps differ by more than their samples show.
        if self.compares_two_sweeps(row) {
            ratio.interval = None;
        }
        Some(ratio.scaled(if self.plan().weak { threads as f64 } else { 1.0 }))
    }

    /// Whether the row's sequential run was measured in another sweep than the row itself.
    pub fn compares_two_sweeps(&self, row: &Row) -> bool {
        self.sequential(row).is_some_and(|sequential| sequential.source != row.source)
    }

    /// The clock of the table's times.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// A row's samples, each with its round.
    pub(crate) fn seconds_by(&self, row: &Row, clock: Clock) -> Vec<(u32, f64)> {
        let is_self_reported = self.plan().is_race() && clock == Clock::Loop;
        let seconds = |timing: &Timing| {
            if is_self_reported { timing.loop_seconds } else { Some(timing.seconds) }
        };
        row.timings.iter().filter_map(|(round, timing)| Some((*round, seconds(timing)?))).collect()
    }

    /// For the sweep at this place among the sources. What timed out gets a longer limit, since it
    /// would keep every larger run from being tried.
    pub fn command_for_the_rest(&self, source: usize) -> Option<String> {
        const AMPLE: f64 = 3.0;

        let command = self.sources[source].command_for_the_rest.clone()?;
        let rows = || self.rows.iter().filter(|row| row.source == source);
        let limits = rows().filter_map(|row| row.failure.as_ref()?.time_limit());
        let Some(longest_limit) = limits.reduce(f64::max) else { return Some(command) };
        let need = rows().filter_map(|row| row.estimated_seconds).fold(longest_limit, f64::max);
        Some(format!("{command} --timeout {:.0}", (AMPLE * need).max(DEFAULT_TIMEOUT_SECONDS)))
    }

    /// Whether its runs were too short to tell its start-up from its work, so that its estimates may be
    /// wrong many times over.
    pub fn has_blind_estimates(&self, entrant: EntrantId) -> bool {
        estimates::are_blind(self.rows_of(entrant))
    }

    pub fn is_joined(&self) -> bool {
        self.sources.len() > 1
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

    /// Whether there is a gap in a program's table, for its demands or between joined sweeps.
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
            estimated_seconds: None,
            source: 0,
        }
    }

    fn machine_speed_in(&self, round: u32) -> Option<f64> {
        let index = self.timings.binary_search_by_key(&round, |&(round, _)| round).ok()?;
        self.timings[index].1.machine_speed
    }

    pub fn status(&self) -> Status {
        match &self.failure {
            Some(failure) => failure.status,
            None if self.timings.is_empty() => Status::Skipped,
            None => Status::Ok,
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

    /// The median of what lifebench measured, which is `time` unless the study is by loop times.
    pub(crate) fn process_seconds(&self) -> Option<f64> {
        median(&mut self.timings.iter().map(|(_, timing)| timing.seconds).collect::<Vec<_>>())
    }

    pub fn loop_time_doubt(&self) -> Option<Doubt> {
        // Several times the logic limit of the fastest core, and less than any clock can time.
        const MOST_UPDATES_PER_THREAD_SECOND: f64 = 3e12;
        const SHORTEST_SECONDS: f64 = 1e-7;
        /// The two clocks may disagree by this much.
        const CLOCKS_SLACK: f64 = 1.05;

        let inner = self.loop_time()?.value;
        let fastest = MOST_UPDATES_PER_THREAD_SECOND * self.configuration.threads as f64;
        if inner > CLOCKS_SLACK * self.process_seconds()? {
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
        Some((1.0 - self.loop_time()?.value / self.process_seconds()?).max(0.0))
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
