//! The results folder: `run.json`, `samples.csv`, and the rules that keep them safe.

mod folder;
mod migration;
mod record;
mod samples;
pub mod spreadsheet;

pub(crate) use folder::SampleLog;
pub use folder::{Folder, load};
pub use record::{
    Ending, FinalBoard, FirstRun, Ladder, Limit, Record, Rung, SyncCosts, SyncTimes, TimeShares,
};
pub use samples::{Failure, Outcome, Sample, Status, Timing};

pub const RECORD_FILE: &str = "run.json";
pub const SAMPLES_FILE: &str = "samples.csv";
