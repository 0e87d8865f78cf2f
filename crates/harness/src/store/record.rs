//! `run.json`: all that a report needs beside the samples.

use lifebench_engine::{Kernel, Size};
use serde::{Deserialize, Serialize};

use super::as_text;
use crate::{
    environment::{Build, Machine},
    plan::{Plan, Workload},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) format_version: u64,
    /// The day that the sweep started, in UTC.
    pub(crate) date: String,
    pub(crate) command: String,
    pub(crate) plan: Plan,
    pub(crate) machine: Machine,
    pub(crate) build: Build,
    pub(crate) warnings: Vec<String>,
    /// `None` until the sweep has finished.
    pub(crate) ending: Option<Ending>,
    pub(crate) final_boards: Vec<FinalBoard>,
    pub(crate) time_shares: Vec<TimeShares>,
    pub(crate) ladder: Option<Ladder>,
}

/// Why sampling stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    /// Every configuration was precise enough, or had all the samples that it may have.
    Complete,
    OutOfTime,
}

/// The `bytes` kernel's result for a workload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinalBoard {
    #[serde(with = "as_text")]
    pub(crate) size: Size,
    pub(crate) generations: u64,
    pub(crate) population: u64,
    pub(crate) sha256: String,
}

/// One instrumented run. The four shares add up to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TimeShares {
    #[serde(with = "as_text")]
    pub(crate) kernel: Kernel,
    #[serde(with = "as_text")]
    pub(crate) size: Size,
    pub(crate) generations: u64,
    pub(crate) threads: usize,
    pub(crate) computing: f64,
    pub(crate) ghost_rows: f64,
    pub(crate) waiting: f64,
    pub(crate) starting: f64,
}

/// Every kernel on one workload and one thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ladder {
    #[serde(with = "as_text")]
    pub(crate) size: Size,
    pub(crate) generations: u64,
    pub(crate) rungs: Vec<Rung>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rung {
    #[serde(with = "as_text")]
    pub(crate) kernel: Kernel,
    pub(crate) seconds: Vec<f64>,
    pub(crate) logic_limit: Option<Limit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limit {
    pub(crate) instructions_per_second: f64,
    pub(crate) cells_per_vector: usize,
    pub(crate) gates: usize,
    pub(crate) cells_per_second: f64,
}

impl Record {
    /// Raise this when a change would make an older release misread the folder, and teach
    /// [`parse`](Self::parse) to migrate the older versions.
    pub(crate) const FORMAT_VERSION: u64 = 1;

    pub(crate) fn new(command: String, plan: Plan, machine: Machine, build: Build) -> Self {
        Self {
            format_version: Self::FORMAT_VERSION,
            date: jiff::Timestamp::now().strftime("%Y-%m-%d").to_string(),
            command,
            plan,
            machine,
            build,
            warnings: Vec::new(),
            ending: None,
            final_boards: Vec::new(),
            time_shares: Vec::new(),
            ladder: None,
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let damaged =
            |error: serde_json::Error| format!("not a lifebench record, or damaged: {error}");
        let Versioned { format_version } = serde_json::from_str(text).map_err(damaged)?;
        if format_version != Self::FORMAT_VERSION {
            return Err(format!(
                "its format version is {format_version}, and this lifebench reads version {}; use a newer lifebench",
                Self::FORMAT_VERSION
            ));
        }
        let record: Self = serde_json::from_str(text).map_err(damaged)?;
        record.plan.validate()?;
        Ok(record)
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let json = serde_json::to_string_pretty(self).expect("a record has only string keys");
        (json + "\n").into_bytes()
    }

    pub(crate) fn final_board(&self, workload: Workload) -> Option<&FinalBoard> {
        let key = (workload.size, workload.generations);
        self.final_boards.iter().find(|board| (board.size, board.generations) == key)
    }
}
