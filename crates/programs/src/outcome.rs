//! What an observation says, when it is read as the profile describes.

use lifebench_engine::Board;

use crate::{
    answer,
    command::paths,
    fault::{Cause, Fault, FaultKind, LastWords},
    messages,
    profile::{Layout, Verification},
    runner::{AnswerFile, Observation, Question, Usage},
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
    pub last_words: Option<LastWords>,
}

/// What a run gives that can be held against the right result.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Board(Board),
    /// A board that is cut to its live cells, and so has lost its position.
    CroppedBoard(Board),
    /// The profile asks for nothing, as on an endless plane.
    Nothing,
}

impl Answer {
    pub fn into_board(self) -> Option<Board> {
        match self.shown {
            Shown::Board(board) => Some(board),
            Shown::CroppedBoard(_) | Shown::Nothing => None,
        }
    }

    /// Fails if what was shown contradicts the `expected` board.
    pub fn verify(&self, expected: &Board) -> Result<(), Fault> {
        let compared = match &self.shown {
            Shown::Board(board) => verify::same(board, expected),
            Shown::CroppedBoard(board) => verify::same_when_cropped(board, expected),
            Shown::Nothing => Ok(()),
        };
        compared.map_err(|cause| Fault { last_words: self.last_words.clone(), ..cause.into() })
    }
}

impl Observation {
    pub fn outcome(&self, question: &Question<'_>) -> Outcome {
        if let Some(cause) = &self.bad_ending {
            return Err(self.fault(cause.clone(), &self.stdout));
        }
        let profile = question.profile;
        let shown = match profile.verify {
            Verification::Exact => Shown::Board(self.board(question)?),
            Verification::Cropped => Shown::CroppedBoard(self.board(question)?),
            Verification::Unbounded => Shown::Nothing,
        };
        Ok(Answer {
            shown,
            usage: self.usage,
            loop_seconds: messages::own_time(profile.time.as_ref(), [&self.stderr, &self.stdout]),
            last_words: self.last_words_on_stderr(),
        })
    }

    pub fn last_words_on_stderr(&self) -> Option<LastWords> {
        messages::last_words(&self.stderr).map(LastWords::Stderr)
    }

    fn board(&self, question: &Question<'_>) -> Result<Board, Fault> {
        // An empty list of pairs is a dead board.
        let may_be_empty = question.profile.output.layout == Some(Layout::Pairs);
        let bytes = match &self.answer_file {
            AnswerFile::Found(bytes) => bytes,
            AnswerFile::Missing => return Err(self.fault(Cause::NoOutputFile, &self.stdout)),
            AnswerFile::NotExpected if self.stdout.is_empty() && !may_be_empty => {
                return Err(self.fault(Cause::NothingPrinted, &[]));
            }
            AnswerFile::NotExpected => &self.stdout,
        };
        answer::find(bytes, question.task.board.size(), question.profile).map_err(|cause| {
            if bytes.is_empty() && cause.kind() == FaultKind::NoBoard {
                self.fault(Cause::EmptyOutputFile, &self.stdout)
            } else {
                self.fault(cause, bytes)
            }
        })
    }

    fn fault(&self, cause: Cause, came_back: &[u8]) -> Fault {
        let mut last_words = self.last_words_on_stderr();
        if last_words.is_none() && self.stdout.len() < LONGEST_REFUSAL_BYTES {
            last_words = messages::last_words(&self.stdout).map(LastWords::Stdout);
        }
        let printed = Excerpt::of(came_back, EXCERPT_LINES).map(paths::redact);
        Fault { cause, last_words, is_of_build: false, printed }
    }
}
