//! What the harness has to tell, as facts.

use std::path::PathBuf;

use lifebench_engine::Size;
use lifebench_programs::Fault;

use crate::{
    environment::{Build, Hazard, Machine},
    pages::Kept,
    plan::{PlanPart, RunName},
};

pub enum Notice {
    TornLine {
        file: PathBuf,
        line: usize,
    },
    EarlierSamplesMoved {
        to: PathBuf,
    },
    Kept(Kept),
    Resuming {
        samples: usize,
    },
    /// They had been ended sooner than the present time limit.
    Retrying {
        configurations: usize,
    },
    NothingToResume {
        folder: PathBuf,
    },
    Hazard(Hazard),
    Forecast(SweepForecast),
    RunFailed {
        run: RunName,
        fault: Fault,
    },
    /// Round 0 is the warm-up.
    Sampling {
        round: u32,
        run: RunName,
        seconds_left: Option<f64>,
    },
}

/// How long a sweep should take, in seconds from its start, and what would be shorter.
pub struct SweepForecast {
    pub whole: f64,
    /// With a single sample of every configuration.
    pub one_run_each: f64,
    /// The smallest size and its `one_run_each`, if there are others.
    pub smallest_size: Option<(Size, f64)>,
    /// Whether a hard end will leave out the largest runs.
    pub skips_the_largest: bool,
    /// Then only its budget can be changed.
    pub is_resumed: bool,
}

/// Why samples may not be added to those in a folder.
pub enum Refusal {
    /// With the command that resumes the stored sweep.
    PlanDiffers {
        parts: Vec<PlanPart>,
        command: String,
    },
    InputIsMissing {
        command: String,
    },
    OtherMachine(Machine),
    OtherBuild(Build),
    ProgramChanged {
        name: String,
    },
}

/// Puts facts into words, for the stored files that scripts read and for errors. The caller supplies
/// it, since sentences are not this crate's business.
pub trait Wording {
    fn fault(&self, fault: &Fault) -> String;

    fn hazard(&self, hazard: &Hazard) -> String;

    fn refusal(&self, refusal: &Refusal) -> String;
}
