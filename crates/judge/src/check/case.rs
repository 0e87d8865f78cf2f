//! One board that is put to a program, and what came of it.

use lifebench_engine::{Board, Size};
use lifebench_programs::{Cause, Fault, FaultKind, Profile, Result, Task, Usage, as_text, verify};
use serde::{Deserialize, Serialize};

use super::summary::Status;
use crate::{relation::DENSITY, step::Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub board: Board,
    pub generations: u64,
    pub threads: usize,
    pub poison: Option<u8>,
}

impl Case {
    pub(super) fn random(size: Size, generations: u64, threads: usize, seed: u64) -> Result<Self> {
        Ok(Self { board: Board::random(size, DENSITY, seed)?, generations, threads, poison: None })
    }

    pub fn task(&self) -> Task<'_> {
        Task {
            poison: self.poison,
            forgives_exit_status: true,
            ..Task::new(&self.board, self.generations, self.threads)
        }
    }

    pub(super) fn setting(&self) -> Setting {
        Setting::of(&self.task())
    }

    pub(super) fn is_divided_evenly(&self) -> bool {
        self.board.size().rows().is_multiple_of(self.threads)
    }
}

/// A case without its cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    #[serde(with = "as_text")]
    pub size: Size,
    pub generations: u64,
    pub threads: usize,
    pub is_poisoned: bool,
}

impl Setting {
    pub fn of(task: &Task<'_>) -> Self {
        Self {
            size: task.board.size(),
            generations: task.generations,
            threads: task.threads,
            is_poisoned: task.poison.is_some(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub setting: Setting,
    pub fault: Fault,
}

/// One run of the program.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) case: Case,
    pub(super) expected: Board,
    pub(super) outcome: Result<Board, Fault>,
    pub(super) usage: Usage,
}

impl Trial {
    pub(super) fn board(&self) -> Option<&Board> {
        self.outcome.as_ref().ok()
    }

    /// Its board, also if it then ended badly.
    pub(super) fn shown(&self) -> Option<&Board> {
        self.outcome.as_ref().map_or_else(|fault| fault.board.as_deref(), Some)
    }

    pub(super) fn step(&self) -> Option<Step> {
        Some(Step { before: self.case.board.clone(), after: self.board()?.clone() })
    }

    /// Why it gave no board.
    pub(super) fn fault(&self) -> Option<FaultKind> {
        self.outcome.as_ref().err().map(Fault::kind)
    }

    /// Running out of time is not wrong.
    pub(super) fn is_wrong(&self) -> bool {
        self.board() != Some(&self.expected) && self.fault() != Some(FaultKind::Slow)
    }

    /// For a run that gave no board, through no fault of the program's.
    pub(super) fn status_without_blame(&self, profile: &Profile) -> Option<Status> {
        /// A right program may need more room for a larger board than this machine or a limit allows.
        const MOST_CELLS_THAT_MUST_FIT: u64 = 2 << 20;

        let cause = &self.outcome.as_ref().err()?.cause;
        let is_short_of_room = match cause {
            // Our own limit on output allows every generation in colour, and only a flood passes it.
            Cause::TooMuchOutput { most_bytes } | Cause::TooMuchInFiles { most_bytes } => {
                profile.limits.output_bytes() == Some(*most_bytes)
            }
            Cause::NotStarted { .. } => false,
            _ => cause.kind() == FaultKind::OverLimit || cause.may_be_the_machines(),
        };
        let is_large = self.expected.size().cells() > MOST_CELLS_THAT_MUST_FIT;
        if cause.kind() == FaultKind::Slow || (is_short_of_room && is_large) {
            return Some(Status::Slow);
        }
        cause.may_be_the_machines().then_some(Status::Error)
    }

    /// `None` if it gave the right board.
    pub(super) fn failure(&self) -> Option<Failure> {
        let fault = match &self.outcome {
            Ok(board) => verify::same(board, &self.expected).err()?.into(),
            Err(fault) => fault.clone(),
        };
        Some(Failure { setting: self.case.setting(), fault })
    }
}
