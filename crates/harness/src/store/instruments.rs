//! The part of `run.json` that the instruments fill.

use lifebench_engine::{Breakdown, Kernel, LogicLimit, Size, Synchronisation};
use serde::{Deserialize, Serialize};

use crate::{
    as_text,
    plan::{EngineRun, Plan, Workload},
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

/// The instrumented run with the median time. Its four shares add up to 1, or to 0 before a reading.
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
    pub fn unread(kernel: Kernel, workload: Workload, threads: usize) -> Self {
        Self {
            kernel,
            size: workload.size,
            generations: workload.generations,
            threads,
            computing: 0.0,
            ghost_rows: 0.0,
            waiting: 0.0,
            starting: 0.0,
            readings: Vec::new(),
        }
    }

    pub fn is_read(&self) -> bool {
        self.computing + self.ghost_rows + self.waiting + self.starting > 0.0
    }

    pub fn run(&self, plan: &Plan) -> EngineRun {
        let workload = Workload { size: self.size, generations: self.generations };
        EngineRun::new(self.kernel, plan.syncs[0], workload, self.threads)
    }

    pub fn add(&mut self, run: Breakdown) {
        let parts = [run.computing, run.ghost_rows, run.waiting, run.starting];
        self.readings.push(parts.map(|part| part.as_secs_f64()));
        let total = |parts: &[f64; 4]| parts.iter().sum::<f64>();
        let mut sorted = self.readings.clone();
        sorted.sort_by(|a, b| total(a).total_cmp(&total(b)));
        let middle = sorted[sorted.len() / 2];
        // A coarse clock may not tick during a tiny run.
        if total(&middle) > 0.0 {
            [self.computing, self.ghost_rows, self.waiting, self.starting] =
                middle.map(|part| part / total(&middle));
        }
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
