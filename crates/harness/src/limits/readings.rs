//! A program's wall and CPU times, each with how far off it may be.

use std::collections::BTreeMap;

use crate::{
    plan::{EntrantId, Workload},
    ranking::Clock,
    stats::{FEWEST_FOR_INTERVAL, median},
    study::{Row, Study},
};

/// With too few samples for an interval, one run is assumed to scatter by at least these shares. A
/// slower machine lengthens wall and CPU time alike, so their ratio is steadier than either.
const ASSUMED_SCATTER_OF_TIMES: f64 = 0.15;
const ASSUMED_SCATTER_OF_RATIOS: f64 = 0.05;

/// The medians of one row, in seconds.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) wall: f64,
    /// This and the next are always of the whole process.
    pub(super) cpu: Option<f64>,
    pub(super) busy_cores: Option<f64>,
    /// The part of `wall` that lies outside the loop that the program times itself.
    pub(super) outside: Option<f64>,
    /// The standard errors of `wall`, of `cpu ÷ wall` and of `outside ÷ wall`, each as a share.
    errors: [f64; 3],
}

/// The median, and its standard error as a share of it.
fn median_and_error(mut values: Vec<f64>, assumed_scatter: f64) -> Option<(f64, f64)> {
    /// The median's standard error is this many times the quartiles' distance over the root of the
    /// count. For normal noise it would be 0.93, but a few samples understate their scatter.
    const ERROR_PER_QUARTILE_RANGE: f64 = 1.2;

    let middle = median(&mut values)?;
    let (count, size) = (values.len(), middle.max(f64::MIN_POSITIVE));
    // The quartiles leave out a disturbed run, which does not move the median either.
    let mut scatter =
        ERROR_PER_QUARTILE_RANGE * (values[count - 1 - count / 4] - values[count / 4]) / size;
    if count < FEWEST_FOR_INTERVAL {
        scatter = scatter.max(assumed_scatter);
    }
    Some((middle, scatter / (count as f64).sqrt()))
}

impl Reading {
    fn of(study: &Study, row: &Row) -> Option<Self> {
        row.time?;
        let times = study.seconds_by(row, study.clock()).into_iter().map(|(_, seconds)| seconds);
        let (wall, wall_error) = median_and_error(times.collect(), ASSUMED_SCATTER_OF_TIMES)?;
        let timings = || row.timings.iter().map(|(_, timing)| timing);
        let process = row.process_seconds()?;

        let busy = timings().filter_map(|timing| Some(timing.cpu_seconds? / timing.seconds));
        let busy = median_and_error(busy.collect(), ASSUMED_SCATTER_OF_RATIOS);
        let mut outside = None;
        if study.clock() == Clock::Loop {
            outside = Some((0.0, 0.0));
        } else if row.share_outside_the_loop().is_some() {
            let shares = timings()
                .filter_map(|timing| Some((1.0 - timing.loop_seconds? / timing.seconds).max(0.0)));
            outside = median_and_error(shares.collect(), ASSUMED_SCATTER_OF_RATIOS);
        }
        let error = |estimate: Option<(f64, f64)>| estimate.map_or(0.0, |(_, error)| error);
        Some(Self {
            wall,
            cpu: busy.map(|(cores, _)| cores * process),
            busy_cores: busy.map(|(cores, _)| cores),
            outside: outside.map(|(share, _)| share * wall),
            errors: [wall_error, error(busy), error(outside)].map(|error| error.min(0.9)),
        })
    }

    pub(super) fn scaled(self, factor: f64) -> Self {
        Self {
            wall: self.wall * factor,
            cpu: self.cpu.map(|seconds| seconds * factor),
            outside: self.outside.map(|seconds| seconds * factor),
            ..self
        }
    }

    /// For each of its three errors, the reading as it would be that much lower and that much higher.
    pub(super) fn nudged(self) -> [[Self; 2]; 3] {
        let [wall, cpu, outside] = self.errors.map(|error| [1.0 - error, 1.0 + error]);
        [
            wall.map(|factor| self.scaled(factor)),
            cpu.map(|factor| Self { cpu: self.cpu.map(|seconds| seconds * factor), ..self }),
            outside.map(|factor| Self { outside: self.outside.map(|own| own * factor), ..self }),
        ]
    }
}

/// A workload and a thread count.
pub(super) type Place = (Workload, usize);

pub(super) fn of(study: &Study, id: EntrantId) -> BTreeMap<Place, Reading> {
    let reading = |row: &Row| {
        Some(((row.configuration.base, row.configuration.threads), Reading::of(study, row)?))
    };
    study.rows_of(id).filter_map(reading).collect()
}
