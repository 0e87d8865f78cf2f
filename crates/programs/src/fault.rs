//! What can go wrong in a build or a run, through no failure of lifebench's.

use lifebench_engine::{Board, Size};
use serde::{Deserialize, Serialize};

use crate::{as_text, text::Excerpt};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub cause: Cause,
    pub last_words: Option<LastWords>,
    #[serde(default)]
    pub is_of_build: bool,
    /// What came back, or the build's log. It is too long to be stored with every fault.
    #[serde(skip)]
    pub printed: Excerpt,
    /// The whole board that a run had given by the time that it ended badly.
    #[serde(skip)]
    pub board: Option<Box<Board>>,
}

/// The program's own text, as one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LastWords {
    Stderr(String),
    Stdout(String),
}

/// An `objection` is the system's or the board reader's own message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NotStarted {
        program: String,
        objection: String,
        /// A file of this name lies in the working folder, where the system does not look.
        is_in_folder: bool,
    },
    /// The file is there, and the system cannot run it as it is.
    NotRunnable {
        program: String,
        defect: Defect,
    },
    /// Its files, or the names in its profile, do not fit into a run's folder.
    FilesNotPlaced {
        objection: String,
    },
    /// It put something else in the place of its working folder.
    FolderReplaced,
    /// It builds as it is, and not with other values for its constants.
    NotRebuilt,
    ExitStatus(i32),
    /// With the signal's name, Windows' code, or a runtime's name for the exception.
    Crashed(String),
    Killed,
    OutOfTime {
        seconds: f64,
        stall: Stall,
    },
    TooMuchMemory {
        most_bytes: u64,
    },
    /// Its runtime could get no more, under no limit of ours.
    OutOfMemory,
    TooManyProcesses {
        most: usize,
    },
    TooMuchOutput {
        most_bytes: u64,
    },
    TooMuchInFiles {
        most_bytes: u64,
    },
    NothingPrinted,
    NothingOnStderr,
    NoOutputFile,
    EmptyOutputFile,
    Unreadable {
        objection: String,
    },
    NoBoardOfSize {
        #[serde(with = "as_text")]
        size: Size,
        objection: Option<String>,
    },
    WrongSize {
        #[serde(with = "as_text")]
        actual: Size,
        #[serde(with = "as_text")]
        expected: Size,
    },
    WrongRowCount {
        actual: usize,
        expected: usize,
    },
    CellOutside {
        row: i64,
        column: i64,
        #[serde(with = "as_text")]
        size: Size,
    },
    WrongCells {
        wrong: u64,
        cells: u64,
        /// The row and the column of the first, from 0.
        first: (usize, usize),
    },
    /// A frame does not follow from the one before.
    WrongFrame {
        /// From 1. `None` if the frames before it were not kept.
        frame: Option<usize>,
        wrong: u64,
        cells: u64,
        first: (usize, usize),
    },
    WrongCount {
        generation: u64,
        actual: u64,
        expected: u64,
    },
    NoCounts,
    /// There is no board, or no second one, that could be held against another.
    TooFewFrames,
    /// Rows are missing or out of place, as when several ranks or threads print at once.
    Jumbled,
    StoppedEarly {
        shown: u64,
        asked: u64,
    },
    /// The profile has its start as repeatable, and two runs of one generation differ.
    StartVaries,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Defect {
    NoRunBit,
    WindowsLineEnds,
    /// What a script's first line names.
    NoInterpreter(String),
}

/// What is known of a run that had to be ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stall {
    /// It was working, and may have needed the time.
    Working,
    /// None of its threads wanted a core.
    Idle,
    /// It did not finish a single generation either. Only stored grades and sweeps have this.
    EvenOneGeneration,
    /// It had several times what its other runs showed it to need.
    BeyondItsPace,
}

/// The causes that call for the same treatment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    NotStarted,
    /// It chose to end with an error.
    Refused,
    Crashed,
    NoBoard,
    /// The output holds a board, or a part of one, but not of the right size.
    WrongShape,
    WrongCells,
    /// More time would not have helped.
    Hung,
    /// It ran out of the time allowed, and may have needed it.
    Slow,
    OverLimit,
}

impl Cause {
    pub fn kind(&self) -> FaultKind {
        match self {
            Self::NotStarted { .. }
            | Self::NotRunnable { .. }
            | Self::FilesNotPlaced { .. }
            | Self::FolderReplaced
            | Self::NotRebuilt => FaultKind::NotStarted,
            Self::ExitStatus(_) => FaultKind::Refused,
            Self::Crashed(_) | Self::Killed => FaultKind::Crashed,
            Self::OutOfTime { stall: Stall::Working, .. } => FaultKind::Slow,
            Self::OutOfTime { .. } => FaultKind::Hung,
            Self::TooMuchMemory { .. }
            | Self::OutOfMemory
            | Self::TooManyProcesses { .. }
            | Self::TooMuchOutput { .. }
            | Self::TooMuchInFiles { .. } => FaultKind::OverLimit,
            Self::NothingPrinted
            | Self::NothingOnStderr
            | Self::NoOutputFile
            | Self::EmptyOutputFile
            | Self::Unreadable { .. }
            | Self::NoCounts
            | Self::TooFewFrames
            | Self::StoppedEarly { .. }
            | Self::Jumbled
            | Self::StartVaries
            | Self::NoBoardOfSize { .. } => FaultKind::NoBoard,
            Self::WrongSize { .. } | Self::WrongRowCount { .. } | Self::CellOutside { .. } => {
                FaultKind::WrongShape
            }
            Self::WrongCells { .. } | Self::WrongFrame { .. } | Self::WrongCount { .. } => {
                FaultKind::WrongCells
            }
        }
    }

    /// Whether a right program may meet this on a machine that is short of something.
    pub fn may_be_the_machines(&self) -> bool {
        match self {
            // No bug raises this signal. The system sends it when memory runs out.
            Self::Crashed(signal) => signal == "SIGKILL",
            Self::NotStarted { .. } | Self::OutOfMemory => true,
            _ => false,
        }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self {
            cause,
            last_words: None,
            is_of_build: false,
            printed: Excerpt::default(),
            board: None,
        }
    }
}

impl Fault {
    pub fn kind(&self) -> FaultKind {
        self.cause.kind()
    }
}

impl LastWords {
    pub fn text(&self) -> &str {
        let (Self::Stderr(text) | Self::Stdout(text)) = self;
        text
    }
}
