//! What the harness has to tell, as facts.

use std::path::PathBuf;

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
    /// How long one run of every configuration should take.
    Forecast {
        seconds: f64,
        budget: BudgetEffect,
    },
    RunFailed {
        run: RunName,
        fault: Fault,
    },
    /// Round 0 is the warm-up.
    Sampling {
        round: u32,
        run: RunName,
        seconds_left: f64,
    },
}

pub enum BudgetEffect {
    None,
    WillSkipTheLargest,
    /// There is no budget, and the sweep is long.
    WouldSkipTheLargest,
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
