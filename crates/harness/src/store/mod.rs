//! The results folder: `run.json`, `samples.csv`, and the rules that keep them safe.

mod folder;
mod instruments;
mod migration;
mod record;
mod sample;
mod samples;

pub(crate) use folder::SampleLog;
pub use folder::{Folder, RECORD_FILE, SAMPLES_FILE, load};
pub use instruments::{Ladder, Limit, Rung, SyncCosts, SyncTimes, TimeShares};
pub use record::{Ending, FinalBoard, FirstRun, Record};
pub use sample::{Failure, Outcome, Sample, Status, Timing};
