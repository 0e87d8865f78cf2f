//! What can be said when no convention fitted.

use lifebench_engine::Board;
use lifebench_programs::{
    Cause, LastWords, Profile, Result, Task, input_file, profile::Layout, shell_command,
    text::Excerpt,
};

use super::{
    prober::Request,
    tries::{Response, Try},
};

const SENT_LINES: usize = 8;
const RETURNED_LINES: usize = 12;

/// The try that got furthest.
#[derive(Debug)]
pub struct Undetected {
    pub tries: usize,
    pub command: String,
    /// `None` for a raw picture.
    pub sent: Option<Excerpt>,
    pub bad_ending: Option<Cause>,
    pub last_words: Option<LastWords>,
    pub came_back: Excerpt,
    pub hints: Vec<Hint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    NoInputArgument,
    NoGenerationsArgument,
    NoSizeArguments,
    NoSizesGiven,
    AnotherBoardCameBack,
    NoTryFinished,
}

impl Undetected {
    pub(super) fn of(
        best: Try,
        tries: usize,
        profile: &Profile,
        probe: &Board,
        request: &Request,
    ) -> Result<Self> {
        let task = Task::new(probe, best.generations, best.candidate.threads);
        let sent = match profile.input.layout {
            Layout::Pgm => None,
            _ => Some(Excerpt::of(&input_file::to_bytes(profile, &task)?, SENT_LINES)),
        };
        Ok(Self {
            tries,
            command: shell_command(profile, &task, "input.txt", "output.txt")?,
            sent,
            bad_ending: best.bad_ending,
            last_words: best.last_words,
            came_back: Excerpt::of(&best.came_back, RETURNED_LINES),
            hints: hints(best.response, profile, request),
        })
    }
}

fn hints(best: Response, profile: &Profile, request: &Request) -> Vec<Hint> {
    let mut hints = Vec::new();
    if best == Response::NotStarted {
        return hints;
    }
    let arguments = [
        ("{input}", Hint::NoInputArgument),
        ("{generations}", Hint::NoGenerationsArgument),
        ("{rows}", Hint::NoSizeArguments),
    ];
    for (placeholder, hint) in arguments {
        if !profile.passes(placeholder) {
            hints.push(hint);
        }
    }
    if request.sizes.is_empty() {
        hints.push(Hint::NoSizesGiven);
    }
    match best {
        Response::OtherBoard => hints.push(Hint::AnotherBoardCameBack),
        Response::OutOfTime => hints.push(Hint::NoTryFinished),
        _ => {}
    }
    hints
}
