//! What a launcher is told, what it sees, and what it reports.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{fault::Cause, runner::Usage};

/// The report's path follows. The order comes as one line on standard input.
pub(super) const FIRST_ARGUMENT: &str = "--internal-launch";

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) words: Vec<String>,
    /// A line for the system's shell, which then follows the words.
    pub(crate) script: Option<String>,
    pub(crate) variables: Vec<(String, String)>,
    pub(crate) stdin: Option<PathBuf>,
    pub(crate) seconds: f64,
    pub(crate) memory_bytes: Option<u64>,
    pub(crate) counts_threads: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Ended {
        bad_ending: Option<Cause>,
        usage: Usage,
    },
    /// The launcher itself failed, with the system's message.
    Failed(String),
}

/// The descendants at one moment.
#[derive(Default)]
pub(super) struct Snapshot {
    pub(super) processes: usize,
    /// Memory that several of them share may count once for each.
    pub(super) bytes: u64,
    /// Empty where the system does not tell.
    pub(super) threads: Vec<u32>,
    /// Each thread that is all of a process with children, and whether it wants a core.
    pub(super) parents: Vec<(u32, bool)>,
    pub(super) is_running: bool,
}
