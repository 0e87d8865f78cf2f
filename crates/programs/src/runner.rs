//! The seam between those who ask a program something and the means of running it.

use serde::{Deserialize, Serialize};

use crate::{error::Result, fault::Cause, profile::Profile, stop::Stop, task::Task};

/// The real one starts a process. A test supplies a closure.
pub trait Runner: Sync {
    /// An error is lifebench's own. All that the program does wrong is in the observation.
    fn run(&self, question: &Question<'_>, stop: Stop) -> Result<Observation>;

    /// The number that the program's sources give to a key of `[constants]`.
    fn as_written(&self, _key: &str) -> Option<u64> {
        None
    }
}

impl<F: Fn(&Question<'_>) -> Observation + Sync> Runner for F {
    fn run(&self, question: &Question<'_>, _: Stop) -> Result<Observation> {
        Ok(self(question))
    }
}

/// One run.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// How the task is put to the program, and where its answer should be.
    pub profile: &'a Profile,
    pub task: Task<'a>,
    pub seconds: f64,
    /// Further file names to give the board under.
    pub other_input_names: &'a [String],
    /// Whether the output file exists, empty, before the run.
    pub makes_output_file: bool,
    /// Whether to bring back every file that the run writes.
    pub wants_written_files: bool,
    /// The program need not end. It prints to a terminal, where it holds nothing back, and the beginning
    /// of its output is kept. It is ended when that is enough.
    pub is_watched: bool,
}

impl<'a> Question<'a> {
    pub fn new(profile: &'a Profile, task: Task<'a>, seconds: f64) -> Self {
        Self {
            profile,
            task,
            seconds,
            other_input_names: &[],
            makes_output_file: false,
            wants_written_files: false,
            is_watched: false,
        }
    }
}

/// All that a run left behind, before anything is read into it. Long outputs keep only their ends.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    /// `None` if it ended by itself, with status 0.
    pub bad_ending: Option<Cause>,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Those at the beginning of the output, or of the answer's file, that were not kept.
    pub lost_bytes: u64,
    /// How long it had printed nothing when it ended.
    pub quiet_seconds: f64,
    pub answer_file: AnswerFile,
    pub written: WrittenFiles,
}

impl Observation {
    /// On both streams, and in the answer's file.
    pub fn printed_bytes(&self) -> usize {
        let in_file =
            if let AnswerFile::Found(bytes) = &self.answer_file { bytes.len() } else { 0 };
        self.stdout.len() + self.stderr.len() + in_file
    }
}

/// The file in which the profile expects the answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum AnswerFile {
    /// The answer is expected on standard output.
    #[default]
    NotExpected,
    Missing,
    Found(Vec<u8>),
}

#[derive(Clone, Debug, Default)]
pub struct WrittenFiles {
    pub files: Vec<WrittenFile>,
    /// Whether it made a name from a part of its input's path, which no profile could state.
    pub has_unnameable: bool,
}

#[derive(Clone, Debug)]
pub struct WrittenFile {
    /// As a profile's `[output] file` would give it. `None` is the `{output}` argument itself.
    pub name: Option<String>,
    pub content: Vec<u8>,
}

/// What a run took, with all its descendants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    /// The different threads that were seen in all its processes, if they were counted often enough.
    pub threads_seen: Option<usize>,
}
