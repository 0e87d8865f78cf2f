//! What a check found. Scripts depend on the keys, and on the names of verdicts, statuses and remarks.

use lifebench_programs::{
    Fault, Profile, Statement,
    profile::{Group, Verification},
};
use serde::{Deserialize, Serialize};

use super::{
    case::{Failure, Setting},
    demands::Demand,
    findings::{Bug, Finding},
};
use crate::relation::Doubt;

/// `check --json` prints this, with a sentence for each statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub verdict: Verdict,
    /// `None` in a grade that was stored without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Basis>,
    pub bugs: Vec<Bug>,
    pub remarks: Vec<Remark>,
    pub tests: Vec<Test>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Statement<Note>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub demands: Vec<Statement<Demand>>,
}

/// What a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    Board,
    Frames,
    Population,
    None,
}

impl Basis {
    pub fn of(profile: &Profile) -> Self {
        match profile.verify {
            Verification::Exact | Verification::Cropped => Self::Board,
            Verification::Frames => Self::Frames,
            Verification::Population => Self::Population,
            Verification::Unbounded | Verification::None => Self::None,
        }
    }
}

impl Summary {
    pub fn count(&self, status: Status) -> usize {
        self.tests.iter().filter(|test| test.status == status).count()
    }

    /// Whether the tests were begun. If not, only the first board or the build is listed.
    pub fn was_driven(&self) -> bool {
        self.verdict != Verdict::Error || self.tests.len() > 1
    }

    /// For a program that never gave a board that follows from its input.
    pub fn undriven(test: &str, message: TestMessage) -> Self {
        let test = Test {
            name: test.to_owned(),
            group: Group::Rule,
            status: Status::Error,
            message: Some(message.into()),
        };
        Self {
            verdict: Verdict::Error,
            evidence: Some(Basis::None),
            bugs: Vec::new(),
            remarks: Vec::new(),
            tests: vec![test],
            findings: Vec::new(),
            notes: Vec::new(),
            demands: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    /// The program could not be driven, or too little of it could be tested.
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
    /// It did not fit the time or the memory allowed, which is no fault.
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
    /// The profile says that nothing in its output can be verified.
    ShowsNothing,
    /// Every run had just the right rows, and none in the right order.
    RowsInAnotherOrder,
    /// No profile was found for it.
    NotDetected,
    /// Its runs go wrong only in the way that another test fails for.
    OnlyAnothersFault,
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
    Stalled,
    ExitStatus,
    WeakStart,
    CountsOnly,
}

/// Something that was seen, and is no named bug.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    TooSlowFor {
        tests: Vec<String>,
    },
    IgnoresThreads {
        seen: usize,
        fewest: usize,
        most: usize,
    },
    /// Only stored grades have this.
    EveryBoardEmpty,
    NotUnderstood(Doubt),
    /// The groups of tests, and the thread counts, in which no run finished.
    NeverFinished {
        groups: Vec<String>,
        threads: Vec<usize>,
    },
    Stalled {
        stalls: usize,
        runs: usize,
        is_fault: bool,
    },
    ExitStatus(i32),
    FailsAfterTheRightBoard,
    VariesOnOneThread(Setting),
    RefusesOblongBoards,
    RefusesUnevenBands,
    OnlyUnevenBandsFail,
    NoKnownBug {
        is_right_on_one_thread: bool,
    },
    DiagnosisRanOutOfTime {
        seconds: f64,
    },
    /// This and the rest are for a program that makes its own board.
    CasesSeen {
        generations: u64,
        starts: usize,
        /// The counts of neighbours that no live cell had.
        unseen_when_live: Vec<u8>,
        unseen_when_dead: Vec<u8>,
        /// Whether some of them are common on a random board.
        is_weak: bool,
    },
    StartTooWeak,
    OnlyCounts,
    /// The run showed nothing that could be held for or against the program.
    NotTested(Failure),
    WrongInSomeRuns {
        wrong: usize,
        runs: usize,
    },
}

impl Note {
    pub(super) fn remark(&self) -> Option<Remark> {
        match self {
            Self::TooSlowFor { .. } => Some(Remark::Slow),
            Self::IgnoresThreads { .. } => Some(Remark::IgnoresThreads),
            Self::DiagnosisRanOutOfTime { .. } => Some(Remark::DiagnosisCutShort),
            Self::Stalled { is_fault: false, .. } => Some(Remark::Stalled),
            Self::ExitStatus(_) => Some(Remark::ExitStatus),
            Self::CasesSeen { is_weak: true, .. } => Some(Remark::WeakStart),
            Self::OnlyCounts => Some(Remark::CountsOnly),
            _ => None,
        }
    }
}
