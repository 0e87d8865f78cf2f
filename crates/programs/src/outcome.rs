//! What an observation says, when it is read as the profile describes.

use lifebench_engine::Board;

use crate::{
    answer,
    command::paths,
    fault::{Cause, Fault, FaultKind, LastWords},
    messages,
    own_board::Series,
    profile::{Layout, Profile, Stream, Verification},
    runner::{AnswerFile, Observation, Question, Usage},
    runtimes,
    text::Excerpt,
    verify,
};

/// Standard output of less than this is a message, and no board.
const LONGEST_REFUSAL_BYTES: usize = 300;
const EXCERPT_LINES: usize = 12;

pub type Outcome = Result<Answer, Fault>;

/// A run that ended well, whether or not it is right.
#[derive(Clone, Debug)]
pub struct Answer {
    pub shown: Shown,
    pub usage: Usage,
    /// The time that the program reports for its own loop.
    pub loop_seconds: Option<f64>,
    /// One other than 0, which was forgiven.
    pub exit_status: Option<i32>,
    pub last_words: Option<LastWords>,
}

/// What a run gives that can be held against the right result.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Board(Board),
    /// A board that is cut to its live cells, and so has lost its position.
    CroppedBoard(Board),
    /// The frames or the counts of a board that the program has made itself.
    Series(Series),
    /// The profile asks for nothing, as on an endless plane.
    Nothing,
}

impl Answer {
    pub fn into_board(self) -> Option<Board> {
        match self.shown {
            Shown::Board(board) => Some(board),
            Shown::CroppedBoard(_) | Shown::Series(_) | Shown::Nothing => None,
        }
    }

    /// Fails if what was shown contradicts the `expected` board.
    pub fn verify(&self, expected: &Board) -> Result<(), Fault> {
        let compared = match &self.shown {
            Shown::Board(board) => verify::same(board, expected),
            Shown::CroppedBoard(board) => verify::same_when_cropped(board, expected),
            Shown::Series(_) => {
                unreachable!("a program that makes its board is verified against that")
            }
            Shown::Nothing => Ok(()),
        };
        compared.map_err(|cause| Fault { last_words: self.last_words.clone(), ..cause.into() })
    }
}

impl Observation {
    pub fn outcome(&self, question: &Question<'_>) -> Outcome {
        let profile = question.profile;
        if profile.makes_its_board() || profile.verify == Verification::None {
            return self.outcome_without_our_board(question);
        }
        let board =
            if profile.verify.checks_something() { Some(self.board(question)) } else { None };
        if let Some(cause) = self.ending(profile) {
            // Any text reads as an empty list of cells.
            let board = board.and_then(Result::ok).filter(|board| board.population() > 0);
            // A program that refuses its task may have shown the start first.
            let is_forgiven = (profile.any_exit_status || question.task.forgives_exit_status)
                && cause.kind() == FaultKind::Refused
                && board.as_ref().is_some_and(|board| board != question.task.board);
            if !is_forgiven {
                let board = board.map(Box::new);
                return Err(Fault { board, ..self.fault(cause, &self.stdout) });
            }
            return self.with_board(profile, board);
        }
        self.with_board(profile, board.transpose()?)
    }

    fn outcome_without_our_board(&self, question: &Question<'_>) -> Outcome {
        let profile = question.profile;
        if let Some(fault) = self.fault_at_its_end(profile) {
            let forgives = profile.any_exit_status || question.task.forgives_exit_status;
            if !(forgives && fault.kind() == FaultKind::Refused) {
                return Err(fault);
            }
        }
        let shown = match profile.verify {
            Verification::None => Shown::Nothing,
            _ => Shown::Series(self.series(question)?),
        };
        Ok(self.answer(profile, shown))
    }

    pub fn fault_at_its_end(&self, profile: &Profile) -> Option<Fault> {
        Some(self.fault(self.ending(profile)?, &self.stdout))
    }

    /// What it showed of its own board, however it then ended.
    pub fn series(&self, question: &Question<'_>) -> Result<Series, Fault> {
        let bytes = self.answer_bytes(question.profile).map_err(|fault| match fault.cause {
            // Its words are about an `{output}` that such a program does not have.
            Cause::NothingPrinted => {
                let size = question.task.board.size();
                Fault { cause: Cause::NoBoardOfSize { size, objection: None }, ..fault }
            }
            _ => fault,
        })?;
        Series::read(bytes, self.lost_bytes, question).map_err(|cause| self.fault(cause, bytes))
    }

    fn with_board(&self, profile: &Profile, board: Option<Board>) -> Outcome {
        let shown = match board {
            None => Shown::Nothing,
            Some(board) if profile.verify == Verification::Cropped => Shown::CroppedBoard(board),
            Some(board) => Shown::Board(board),
        };
        Ok(self.answer(profile, shown))
    }

    fn answer(&self, profile: &Profile, shown: Shown) -> Answer {
        let is_board_on_stderr = profile.output.stream == Some(Stream::Stderr);
        Answer {
            shown,
            usage: self.usage,
            loop_seconds: messages::time_of_run(
                profile.time.as_ref(),
                [&self.stderr, &self.stdout],
                self.usage.seconds,
            ),
            exit_status: match self.bad_ending {
                Some(Cause::ExitStatus(status)) => Some(status),
                _ => None,
            },
            last_words: if is_board_on_stderr { None } else { self.last_words_on_stderr() },
        }
    }

    /// The bad ending, as the program's runtime explains it.
    pub fn ending(&self, profile: &Profile) -> Option<Cause> {
        let ending = self.bad_ending.clone()?;
        Some(self.runtimes_cause(profile).unwrap_or(ending))
    }

    fn runtimes_cause(&self, profile: &Profile) -> Option<Cause> {
        let program = &profile.command().ok()?.words[0];
        let status = match self.bad_ending {
            _ if self.stderr.is_empty() => return None,
            None => 0,
            Some(Cause::ExitStatus(status)) => status,
            // `mpirun` ends a failed start with a status that looks like a signal.
            Some(Cause::Crashed(_)) => return runtimes::failed_start_in(&self.stderr, program),
            Some(_) => return None,
        };
        runtimes::cause_in(&self.stderr, status, program)
    }

    pub fn last_words_on_stderr(&self) -> Option<LastWords> {
        messages::last_words(&self.stderr).map(LastWords::Stderr)
    }

    /// The stream or the file in which the profile expects the answer.
    fn answer_bytes(&self, profile: &Profile) -> Result<&[u8], Fault> {
        // An exception in a worker thread, or one that is caught and printed, leaves the status at 0.
        let missing =
            |cause: Cause| self.fault(self.runtimes_cause(profile).unwrap_or(cause), &self.stdout);
        let (bytes, if_empty) = match (profile.output.stream, &self.answer_file) {
            (Some(Stream::Stderr), _) => (&self.stderr, Cause::NothingOnStderr),
            (Some(Stream::Stdout), _) | (None, AnswerFile::NotExpected) => {
                (&self.stdout, Cause::NothingPrinted)
            }
            (None, AnswerFile::Found(bytes)) => (bytes, Cause::EmptyOutputFile),
            (None, AnswerFile::Missing) => return Err(missing(Cause::NoOutputFile)),
        };
        // An empty list of pairs is a dead board.
        if bytes.is_empty() && profile.output.layout != Some(Layout::Pairs) {
            return Err(missing(if_empty));
        }
        Ok(bytes)
    }

    fn board(&self, question: &Question<'_>) -> Result<Board, Fault> {
        let profile = question.profile;
        let bytes = self.answer_bytes(profile)?;
        answer::find(bytes, question.task.board.size(), profile)
            .map_err(|cause| self.fault(self.runtimes_cause(profile).unwrap_or(cause), bytes))
    }

    fn fault(&self, cause: Cause, came_back: &[u8]) -> Fault {
        let mut last_words = self.last_words_on_stderr();
        if last_words.is_none() && self.stdout.len() < LONGEST_REFUSAL_BYTES {
            last_words = messages::last_words(&self.stdout).map(LastWords::Stdout);
        }
        let printed = Excerpt::of(came_back, EXCERPT_LINES).map(paths::redact);
        Fault { last_words, printed, ..cause.into() }
    }
}
