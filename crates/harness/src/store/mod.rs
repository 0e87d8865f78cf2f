//! The results folder: `run.json`, `samples.csv`, and the rules that keep them safe.

mod folder;
mod instruments;
mod migration;
mod record;
mod samples;
pub mod spreadsheet;

pub(crate) use folder::SampleLog;
pub use folder::{Folder, load};
pub use instruments::{Ladder, Limit, Rung, SyncCosts, SyncTimes, TimeShares};
pub use record::{Ending, FinalBoard, FirstRun, Record};
pub use samples::{Failure, Outcome, Sample, Status, Timing};

pub const RECORD_FILE: &str = "run.json";
pub const SAMPLES_FILE: &str = "samples.csv";
