//! The results folder: `run.json`, `samples.csv`, and the rules that keep them safe.

pub(crate) mod as_text;
mod folder;
mod record;
mod samples;
mod spreadsheet;

pub(crate) use folder::{Folder, load};
pub(crate) use record::{Ending, FinalBoard, Ladder, Limit, Record, Rung, TimeShares};
pub(crate) use samples::{Failure, Outcome, Sample, SampleLog, Timing};
pub(crate) use spreadsheet::{KEY_COLUMNS, csv_line, key_fields};

pub(crate) const RECORD_FILE: &str = "run.json";
pub(crate) const SAMPLES_FILE: &str = "samples.csv";
