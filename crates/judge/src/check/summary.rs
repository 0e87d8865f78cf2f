//! What a check found. Scripts depend on the keys, and on the names of verdicts, statuses and remarks.

use lifebench_programs::{Fault, Statement, profile::Group};
use serde::{Deserialize, Serialize};

use super::{
    case::{Failure, Setting},
    findings::{Bug, Finding},
};

/// `check --json` prints this, with a sentence for each statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub verdict: Verdict,
    pub bugs: Vec<Bug>,
    pub remarks: Vec<Remark>,
    pub tests: Vec<Test>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Statement<Note>>,
}

impl Summary {
    pub fn count(&self, status: Status) -> usize {
        self.tests.iter().filter(|test| test.status == status).count()
    }

    /// For a program that never gave a board.
    pub fn undriven(test: &str, message: TestMessage) -> Self {
        let test = Test {
            name: test.to_owned(),
            group: Group::Rule,
            status: Status::Error,
            message: Some(message.into()),
        };
        Self {
            verdict: Verdict::Error,
            bugs: Vec::new(),
            remarks: Vec::new(),
            tests: vec![test],
            findings: Vec::new(),
            notes: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    /// The program could not be driven at all.
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub name: String,
    pub group: Group,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Statement<TestMessage>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    Error,
    /// An earlier failure left nothing to learn from it.
    Skipped,
    /// It would not have finished in the time allowed, which is no fault.
    Slow,
}

/// Why a test did not pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TestMessage {
    Failed(Failure),
    /// On the random board of this seed.
    FailedWithSeed {
        failure: Failure,
        seed: u64,
    },
    BuildFailed(Fault),
    EarlierRunWasEnded {
        threads: usize,
    },
    WouldTakeTooLong {
        setting: Setting,
        seconds: f64,
    },
}

/// The name of a note that scripts may act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remark {
    IgnoresThreads,
    Slow,
    DiagnosisCutShort,
}

/// Something that was seen, and is no named bug.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    TooSlowFor { tests: Vec<String> },
    IgnoresThreads { seen: usize, fewest: usize, most: usize },
    EveryBoardEmpty,
    VariesOnOneThread(Setting),
    RefusesOblongBoards,
    RefusesUnevenBands,
    NoKnownBug { is_right_on_one_thread: bool },
    DiagnosisRanOutOfTime { seconds: f64 },
}

impl Note {
    pub(super) fn remark(&self) -> Option<Remark> {
        match self {
            Self::TooSlowFor { .. } => Some(Remark::Slow),
            Self::IgnoresThreads { .. } => Some(Remark::IgnoresThreads),
            Self::DiagnosisRanOutOfTime { .. } => Some(Remark::DiagnosisCutShort),
            _ => None,
        }
    }
}
