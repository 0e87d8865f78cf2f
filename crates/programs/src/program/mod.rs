//! A program that is ready to run, and what comes of one run.

mod build;
mod messages;
mod once;
mod pace;
mod scratch;
mod staging;

use std::{
    path::Path,
    sync::{Mutex, OnceLock},
};

pub use build::BuildFailure;
use build::Home;
use lifebench_engine::Board;
pub use messages::SECONDS_LABEL;
pub(crate) use messages::{cause_in, decimal};
pub(crate) use once::Execution;
use pace::Pace;
pub(crate) use scratch::{WORKING_FOLDER, read_end};

use crate::{
    Caller, Error, Launcher, Profile, Result, Usage,
    command::{self, CommandLine},
    profile::Verification,
    reference::Game,
    verify,
};

/// What one run is to do.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub board: &'a Board,
    pub generations: u64,
    pub threads: usize,
    /// Has the C library fill new memory with the complement of this byte.
    pub poison: Option<u8>,
    pub counts_threads: bool,
}

impl<'a> Task<'a> {
    pub fn new(board: &'a Board, generations: u64, threads: usize) -> Self {
        Self { board, generations, threads, poison: None, counts_threads: false }
    }

    /// Replaces every placeholder but those of the files.
    pub(crate) fn fill(&self, text: &str, game: Game) -> String {
        let size = self.board.size();
        let population = text.contains("{population}").then(|| self.board.population());
        let values = [
            ("{generations}", self.generations.to_string()),
            ("{threads}", self.threads.to_string()),
            ("{rows}", size.rows().to_string()),
            ("{columns}", size.columns().to_string()),
            ("{population}", population.unwrap_or(0).to_string()),
            ("{rule}", game.rule.to_string()),
            ("{boundary}", game.boundary.to_string()),
        ];
        values.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
    }
}

/// A run that ended well, whether or not its board is right.
#[derive(Clone, Debug)]
pub struct Answer {
    /// `None` on an endless plane.
    pub board: Option<Board>,
    pub usage: Usage,
    /// The time that the program reports for its own loop.
    pub loop_seconds: Option<f64>,
    /// The last words on standard error, as one line.
    pub remark: String,
}

/// A run that gave no board.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    /// One line.
    pub reason: String,
    /// The start and the end of what came back.
    pub printed: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    NotStarted,
    /// It chose to end with an error.
    Refused,
    Crashed,
    NoBoard,
    /// The output holds a board, or a part of one, but not of the right size.
    WrongShape,
    /// It ran far longer than it had shown any need to, or stood still.
    Hung,
    /// It ran out of the time allowed, and may have needed it.
    Slow,
    OverLimit,
}

pub type Outcome = std::result::Result<Answer, Fault>;

pub struct Program {
    pub profile: Profile,
    pub(crate) command: CommandLine,
    home: Home,
    launcher: Launcher,
    pace: Mutex<Pace>,
    /// Whether the output file must exist before the run. Unknown until a run has given a board.
    wants_output_file: OnceLock<bool>,
}

impl Program {
    /// Builds the program, if its profile says how. Its relative paths start at `folder`.
    pub fn new(
        profile: Profile,
        folder: &Path,
        launcher: &Launcher,
        caller: Caller<'_>,
    ) -> Result<Result<Self, BuildFailure>> {
        let home = match profile.build {
            Some(_) => Home::copy_of(folder)?,
            None => Home::Users(
                std::path::absolute(folder.join("."))
                    .map_err(|cause| Error::cannot_read(folder, cause))?,
            ),
        };
        Self::at(home, profile, launcher)?.built(caller)
    }

    /// Like [`new`](Self::new), for a folder that lifebench has just filled and may build in.
    pub fn in_own_folder(
        profile: Profile,
        folder: tempfile::TempDir,
        launcher: &Launcher,
        caller: Caller<'_>,
    ) -> Result<Result<Self, BuildFailure>> {
        Self::at(Home::Own(folder), profile, launcher)?.built(caller)
    }

    fn at(home: Home, profile: Profile, launcher: &Launcher) -> Result<Self> {
        let command = CommandLine::parse(&profile.run).map_err(Error::BadRequest)?;
        let (pace, wants_output_file) = Default::default();
        Ok(Self { profile, command, home, launcher: launcher.clone(), pace, wants_output_file })
    }

    /// Why an answer is not the `expected` board, if it is not.
    pub fn judge(&self, answer: &Answer, expected: &Board) -> Result<(), String> {
        let compare = if self.profile.verify == Verification::Cropped {
            verify::same_when_cropped
        } else {
            verify::same
        };
        let verdict = answer.board.as_ref().map_or(Ok(()), |board| compare(board, expected));
        verdict.map_err(|cause| messages::explain(&cause, &answer.remark))
    }

    /// A line for this system's shell that does the `task` with these files, where the program was built.
    pub fn shell_command(&self, task: &Task<'_>, input: &str, output: &str) -> String {
        let input = self.profile.input.file.as_deref().unwrap_or(input);
        let fill = |text: &str| {
            task.fill(text, self.profile.game())
                .replace("{input}", input)
                .replace("{output}", output)
        };
        let mut variables = self.own_variables(task);
        if !self.command.mentions("{threads}") {
            variables.insert(0, ("OMP_NUM_THREADS".to_owned(), task.threads.to_string()));
        }
        let variables = variables.iter().map(|(name, value)| match cfg!(windows) {
            true => format!("set \"{name}={}\" &&", fill(value)),
            false => format!("{name}={}", command::quote(&fill(value))),
        });
        let words = self.command.words.iter().enumerate().map(|(index, word)| {
            // `cmd` takes a slash in a program's name for the start of a switch.
            let word =
                if cfg!(windows) && index == 0 { word.replace('/', "\\") } else { word.clone() };
            command::quote(&fill(&word))
        });
        let redirection =
            self.reads_standard_input().then(|| format!("< {}", command::quote(input)));
        variables.chain(words).chain(redirection).collect::<Vec<_>>().join(" ")
    }

    fn reads_standard_input(&self) -> bool {
        self.profile.input.file.is_none() && !self.command.mentions("{input}")
    }

    /// The variables that the profile, the command and the task set.
    fn own_variables(&self, task: &Task<'_>) -> Vec<(String, String)> {
        let poison = task.poison.map(|byte| match cfg!(target_os = "macos") {
            true => ("MallocPreScribble".to_owned(), "1".to_owned()),
            false => ("MALLOC_PERTURB_".to_owned(), byte.to_string()),
        });
        // glibc hands out small blocks from a cache, without filling them.
        let no_cache = poison.iter().filter(|_| cfg!(target_os = "linux"));
        let no_cache: Vec<_> = no_cache
            .map(|_| ("GLIBC_TUNABLES".to_owned(), "glibc.malloc.tcache_count=0".to_owned()))
            .collect();
        self.profile
            .env
            .clone()
            .into_iter()
            .chain(self.command.variables.clone())
            .chain(poison)
            .chain(no_cache)
            .collect()
    }
}
