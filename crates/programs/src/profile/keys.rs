//! A profile's keys, and what follows from them.

use std::collections::BTreeMap;

use lifebench_engine::{Boundary, Rule, Size};
use serde::{Deserialize, Serialize};

use super::{
    input::{Input, Layout},
    points::Points,
    start::Start,
};
use crate::{
    as_text,
    command::CommandLine,
    error::{Error, Result},
    reference::Game,
};

/// The thread counts of the assignment, for a profile that states none.
pub const DEFAULT_THREADS: [usize; 4] = [1, 2, 3, 4];

/// Few boards that can be tested last longer, and one that has settled cannot show the count.
pub const MOST_BUILT_IN_GENERATIONS: u64 = 5000;

/// A stored grade holds a hash of this as JSON. So a new key is written only where it is not the default,
/// or every class would be graded again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub name: Option<String>,
    /// The program's folder, from the profile's, if they are not the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// A line for the shell.
    pub build: Option<String>,
    /// Empty until a command is given.
    pub run: String,
    /// What is typed at its prompts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    /// What is typed after that, once for each generation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin_each: Option<String>,
    /// What is typed last, to end it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin_last: Option<String>,
    /// A line for the shell that prints the compiler's or the interpreter's version.
    pub version: Option<String>,
    /// Words to put before every build and run, such as a sandbox's.
    pub prefix: Option<String>,
    #[serde(with = "as_text::option")]
    pub boundary: Option<Boundary>,
    #[serde(with = "as_text::option")]
    pub rule: Option<Rule>,
    pub verify: Verification,
    /// For a program that makes its own board, and shows only its last one or counts of its cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// Whether it shows its frames or counts for longer than anybody waits.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub endless: bool,
    /// The size near which `check` runs a program that makes its own board, whose start may need room.
    #[serde(with = "as_text::option", skip_serializing_if = "Option::is_none")]
    pub test_size: Option<Size>,
    /// This and the next are empty if the program takes any.
    #[serde(with = "as_text::list")]
    pub sizes: Vec<Size>,
    pub threads: Vec<usize>,
    /// The number that is built in, for a program that cannot be told one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generations: Option<u64>,
    pub shapes: Shapes,
    pub threads_divide_rows: bool,
    /// Whether a run that gives a board may end with a status other than 0.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub any_exit_status: bool,
    pub env: BTreeMap<String, String>,
    /// The values that names in its sources are given, with placeholders.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub constants: BTreeMap<String, String>,
    pub input: Input,
    pub output: Output,
    pub time: Option<TimeLine>,
    pub limits: Limits,
    pub points: Option<Points>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shapes {
    #[default]
    Square,
    Any,
}

/// How far a program's result can be checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verification {
    #[default]
    Exact,
    /// The output is cut to its live cells, and so has lost its position.
    Cropped,
    /// The program plays on an endless plane. That is another problem, so nothing is checked.
    Unbounded,
    /// It makes its own board and shows it again and again. Each frame must follow from the one before.
    Frames,
    /// It makes its own board, and prints how many cells live.
    Population,
    /// It shows nothing that could be checked, and is timed all the same.
    None,
}

impl Verification {
    pub fn checks_something(self) -> bool {
        !matches!(self, Self::Unbounded | Self::None)
    }
}

/// Where the answer is. What is `None` is left to the tolerant reader.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Output {
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stream: Option<Stream>,
    pub layout: Option<Layout>,
    pub live: Option<String>,
    pub dead: Option<String>,
    /// Accepted so that `[input]`'s keys can be copied. Any separator is read.
    pub separator: Option<String>,
    pub pair: Option<String>,
    pub origin: Option<usize>,
    /// Whether the board comes with its ring of ghost cells, which is then cut off.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ghost_ring: bool,
    /// The lines at a frame's top, bottom, left and right that look like cells and are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margins: Option<[usize; 4]>,
    /// The size of the frames, if they show only a part of the board.
    #[serde(with = "as_text::option", skip_serializing_if = "Option::is_none")]
    pub window: Option<Size>,
    /// The generations from one frame to the next, if more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<u64>,
    /// A pattern for the lines that count the live cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
}

impl Output {
    pub fn margins(&self) -> [usize; 4] {
        self.margins.unwrap_or([usize::from(self.ghost_ring); 4])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeLine {
    /// Its first group is the number.
    pub pattern: String,
    #[serde(default)]
    pub unit: TimeUnit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TimeUnit {
    #[default]
    S,
    Ms,
    Us,
    Ns,
}

impl TimeUnit {
    pub const ALL: [Self; 4] = [Self::S, Self::Ms, Self::Us, Self::Ns];

    pub fn seconds(self) -> f64 {
        [1.0, 1e-3, 1e-6, 1e-9][self as usize]
    }

    /// The unit that a word names, in English or a language close to it.
    pub fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        match word.as_str() {
            "ms" => Some(Self::Ms),
            "us" | "µs" | "μs" => Some(Self::Us),
            "ns" => Some(Self::Ns),
            _ if starts(&["mili", "milli", "msec"]) => Some(Self::Ms),
            _ if starts(&["micro", "mikro", "usec"]) => Some(Self::Us),
            _ if starts(&["nano", "nsec"]) => Some(Self::Ns),
            _ if word == "s" || starts(&["sec", "seg", "sek"]) => Some(Self::S),
            _ => None,
        }
    }
}

/// Where a build or a run is ended. `grade` fills in what is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub build_seconds: Option<f64>,
    pub run_seconds: Option<f64>,
    pub memory_mib: Option<u32>,
    /// What a build or a run may add to its folder, and what it may print.
    pub output_mib: Option<u32>,
}

impl Limits {
    pub fn output_bytes(self) -> Option<u64> {
        self.output_mib.map(|mib| u64::from(mib) << 20)
    }
}

impl Profile {
    /// Today's protocol, for a bare command.
    pub fn of_command(command: &str) -> Self {
        Self { run: command.trim().to_owned(), ..Self::default() }
    }

    pub fn command(&self) -> Result<CommandLine> {
        CommandLine::parse(&self.run).map_err(Error::BadRequest)
    }

    /// Whether the command, a constant or what is typed at its prompts holds this placeholder.
    pub fn passes(&self, placeholder: &str) -> bool {
        let mut others = self.stdin.iter().chain(self.constants.values());
        others.any(|text| text.contains(placeholder))
            || self.command().is_ok_and(|command| command.mentions(placeholder))
    }

    /// Whether the command, or the text round the input's cells, holds this placeholder.
    pub fn sets(&self, placeholder: &str) -> bool {
        let mut round_the_cells = self.input.header.iter().chain(&self.input.footer);
        self.passes(placeholder) || round_the_cells.any(|text| text.contains(placeholder))
    }

    pub fn sets_generations(&self) -> bool {
        self.sets("{generations}") || self.sets("{frames}") || self.stdin_each.is_some()
    }

    pub fn knows_its_generations(&self) -> bool {
        self.generations.is_some() || self.sets_generations()
    }

    /// Whether it is told its thread count in another way than every program is.
    pub fn sets_threads(&self) -> bool {
        self.sets("{threads}") || self.env.values().any(|value| value.contains("{threads}"))
    }

    /// Whether it is given no board, and is verified against one that it has made itself.
    pub fn makes_its_board(&self) -> bool {
        self.start.is_some()
            || matches!(self.verify, Verification::Frames | Verification::Population)
    }

    /// Why no time of this program could be put in a table's row, if that is so.
    pub fn reason_not_to_time(&self) -> Option<&'static str> {
        let is_sent_a_board =
            self.passes("{input}") || self.input.file.is_some() || self.reads_standard_input();
        if !self.makes_its_board() && self.verify != Verification::None {
            None
        } else if self.endless {
            Some(
                "the program does not end by itself, so it has no time; have it take its number of generations as an argument or from a constant",
            )
        } else if self.sizes.is_empty() && !self.sets("{rows}") && !is_sent_a_board {
            Some("the program is not told its size, so `sizes` must state it")
        } else if !self.knows_its_generations() {
            Some(
                "the program is not told its number of generations, so `generations` must state it",
            )
        } else {
            None
        }
    }

    pub fn runs_under_mpi(&self) -> bool {
        self.run.contains("mpirun") || self.run.contains("mpiexec")
    }

    /// All that is typed at its prompts in a run of so many generations, with its placeholders.
    pub fn typed(&self, generations: u64) -> Option<String> {
        /// A program that asks more often than this is no longer being timed for its own work.
        const MOST_ANSWERS: u64 = 1 << 22;
        let each = self
            .stdin_each
            .as_ref()
            .map(|answer| answer.repeat(generations.min(MOST_ANSWERS) as usize));
        [self.stdin.clone(), each, self.stdin_last.clone()]
            .into_iter()
            .flatten()
            .reduce(|a, b| a + &b)
    }

    pub fn can_run_for(&self, generations: u64) -> bool {
        self.generations.is_none_or(|built_in| built_in == generations)
    }

    pub fn reads_standard_input(&self) -> bool {
        self.typed(0).is_none()
            && self.input.file.is_none()
            && !self.passes("{input}")
            && !self.makes_its_board()
    }

    /// The thread counts that the program takes, ascending.
    pub fn thread_counts(&self) -> Vec<usize> {
        if self.threads.is_empty() {
            return DEFAULT_THREADS.to_vec();
        }
        let mut counts = self.threads.clone();
        counts.sort();
        counts.dedup();
        counts
    }

    pub fn game(&self) -> Game {
        Game { rule: self.rule.unwrap_or_default(), boundary: self.boundary.unwrap_or_default() }
    }

    /// The games that its boards may follow. A program's own board may never have reached an edge while
    /// `detect` watched, so without a stated boundary either will do.
    pub fn games(&self) -> Vec<Game> {
        let mut games = vec![self.game()];
        if self.boundary.is_none() && self.makes_its_board() {
            games.push(Game { boundary: Boundary::Torus, ..self.game() });
        }
        games
    }

    /// Whether the program's stated demands allow this run.
    pub fn allows(&self, size: Size, threads: usize) -> bool {
        let is_square = size.rows() == size.columns();
        let takes_size = match self.sizes[..] {
            [] => is_square || self.shapes == Shapes::Any,
            _ => self.sizes.contains(&size),
        };
        takes_size
            && (self.threads.is_empty() || self.threads.contains(&threads))
            && (!self.threads_divide_rows || size.rows().is_multiple_of(threads))
    }
}
