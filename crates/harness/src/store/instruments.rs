//! The part of `run.json` that the instruments fill.

use lifebench_engine::{Kernel, LogicLimit, Size, Synchronisation};
use serde::{Deserialize, Serialize};

use crate::{
    as_text,
    plan::{EngineRun, Workload},
};

/// Each way of synchronising on one workload and thread count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SyncCosts {
    #[serde(with = "as_text")]
    pub size: Size,
    pub generations: u64,
    pub threads: usize,
    pub runs: Vec<SyncTimes>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SyncTimes {
    /// `None` for the time of one meeting with no work before it.
    #[serde(with = "as_text::option")]
    pub kernel: Option<Kernel>,
    /// `None` for the sequential run.
    #[serde(with = "as_text::option")]
    pub sync: Option<Synchronisation>,
    pub seconds: Vec<f64>,
}

/// The instrumented run with the median time. Its four shares add up to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeShares {
    #[serde(with = "as_text")]
    pub kernel: Kernel,
    #[serde(with = "as_text")]
    pub size: Size,
    pub generations: u64,
    pub threads: usize,
    pub computing: f64,
    pub ghost_rows: f64,
    pub waiting: f64,
    pub starting: f64,
    /// Every instrumented run: the seconds of its four parts, in the order above.
    #[serde(default)]
    pub readings: Vec<[f64; 4]>,
}

impl TimeShares {
    /// From one or more `readings`, none of which took no time at all.
    pub fn of(run: EngineRun, readings: Vec<[f64; 4]>) -> Self {
        let total = |parts: &[f64; 4]| parts.iter().sum::<f64>();
        let mut sorted = readings.clone();
        sorted.sort_by(|a, b| total(a).total_cmp(&total(b)));
        let middle = sorted[sorted.len() / 2];
        let [computing, ghost_rows, waiting, starting] = middle.map(|part| part / total(&middle));
        Self {
            kernel: run.kernel,
            size: run.workload.size,
            generations: run.workload.generations,
            threads: run.threads,
            computing,
            ghost_rows,
            waiting,
            starting,
            readings,
        }
    }

    pub fn is_of(&self, run: EngineRun) -> bool {
        let workload = Workload { size: self.size, generations: self.generations };
        (self.kernel, workload, self.threads) == (run.kernel, run.workload, run.threads)
    }
}

/// Every kernel on one workload and one thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    #[serde(with = "as_text")]
    pub size: Size,
    pub generations: u64,
    pub rungs: Vec<Rung>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rung {
    #[serde(with = "as_text")]
    pub kernel: Kernel,
    pub seconds: Vec<f64>,
    pub logic_limit: Option<Limit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub instructions_per_second: f64,
    pub cells_per_vector: usize,
    pub gates: usize,
    pub cells_per_second: f64,
    /// `gates` without rounding up.
    #[serde(default)]
    pub exact_gates: Option<f64>,
}

impl From<LogicLimit> for Limit {
    fn from(limit: LogicLimit) -> Self {
        let LogicLimit { instructions_per_second, cells_per_vector, gates, exact_gates, .. } =
            limit;
        Self {
            instructions_per_second,
            cells_per_vector,
            gates,
            cells_per_second: limit.cells_per_second(),
            exact_gates: Some(exact_gates),
        }
    }
}
