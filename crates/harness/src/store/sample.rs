//! What one timed run gave.

use std::fmt;

use lifebench_programs::{Cause, Fault, FaultKind};
use serde::{Deserialize, Serialize};

use crate::plan::Configuration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Wrong,
    Failed,
    Timeout,
    /// Of a configuration without a sample.
    Skipped,
}

impl Status {
    pub fn of(fault: &Fault) -> Self {
        match fault.kind() {
            _ if fault.is_of_build => Self::Failed,
            FaultKind::WrongShape | FaultKind::WrongCells => Self::Wrong,
            FaultKind::Hung | FaultKind::Slow => Self::Timeout,
            _ => Self::Failed,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub configuration: Configuration,
    /// Samples of one workload and round were taken close together.
    pub round: u32,
    pub outcome: Outcome,
}

pub type Outcome = std::result::Result<Timing, Failure>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    pub seconds: f64,
    /// This and the next two are known only for a whole process.
    pub loop_seconds: Option<f64>,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    /// The control loop's rate just after the run, in billions of instructions a second.
    pub machine_speed: Option<f64>,
}

impl Timing {
    pub(super) const SECONDS_DECIMALS: usize = 9;
    pub(super) const SPEED_DECIMALS: usize = 4;

    /// Rounded as `samples.csv` rounds it. A sweep's first report comes from memory and every later
    /// one from that file, so one digit more in memory could make them differ.
    pub(crate) fn as_stored(self) -> Self {
        let rounded = |number: f64, decimals: usize| {
            let scale = 10_u64.pow(decimals as u32) as f64;
            (number * scale).round() / scale
        };
        let in_nanoseconds = |seconds: f64| rounded(seconds, Self::SECONDS_DECIMALS);
        let speed = self.machine_speed.map(|speed| rounded(speed, Self::SPEED_DECIMALS));
        Self {
            seconds: in_nanoseconds(self.seconds),
            loop_seconds: self.loop_seconds.map(in_nanoseconds),
            cpu_seconds: self.cpu_seconds.map(in_nanoseconds),
            peak_bytes: self.peak_bytes,
            // A speed of 0 has no ratio to another.
            machine_speed: speed.filter(|&speed| speed > 0.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub status: Status,
    /// `None` in the folders of earlier releases.
    pub fault: Option<Fault>,
    /// The fault in English, as one line, for scripts.
    pub reason: String,
}

impl Failure {
    /// The seconds after which the run was ended, if it was.
    pub fn time_limit(&self) -> Option<f64> {
        match self.fault.as_ref()?.cause {
            Cause::OutOfTime { seconds, .. } => Some(seconds),
            _ => None,
        }
    }
}
