//! Programs with the conventions that students' programs have, from the command line to the last board.

pub mod draw;
mod printing;
pub mod process;
mod reading;

use lifebench_judge::detect::Request;
use lifebench_programs::{Cause, Observation, Question};
use process::Process;

use crate::pretend::{Ending, Job, right};

/// Something that a program is told, by an argument or by its file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Input,
    Output,
    Generations,
    Threads,
    /// Of a square.
    Side,
    Rows,
    Columns,
    /// The count of pairs.
    Population,
    /// A number that it reads and does not need.
    Spare,
    /// The word `P1`.
    Magic,
}

impl Field {
    /// Its flag, its name in a usage message, and its placeholder.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Input => ["-i", "<input file>", "{input}"],
            Self::Output => ["-o", "<output file>", "{output}"],
            Self::Generations => ["-g", "<iterations>", "{generations}"],
            Self::Threads => ["-t", "<threads>", "{threads}"],
            Self::Side => ["-n", "<size>", "{rows}"],
            Self::Rows => ["-r", "<height>", "{rows}"],
            Self::Columns => ["-c", "<width>", "{columns}"],
            Self::Population | Self::Spare | Self::Magic => panic!("{self:?} is no argument"),
        }
    }
}

/// Where a board is, if no argument names its file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Standard input or standard output.
    Standard,
    StandardError,
    File(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cells {
    /// Each from its place in the line.
    Grid {
        live: char,
        dead: char,
        is_spaced: bool,
    },
    /// Read by `scanf("%d")`, across the lines.
    Numbers,
    /// Read by `scanf(" %c")`, across the lines.
    Characters {
        live: char,
        dead: char,
    },
    Pairs {
        is_row_first: bool,
        origin: usize,
        gap: char,
    },
    /// A binary PGM, with this level for a live cell.
    Picture(u8),
}

pub const DIGITS: Cells = Cells::Grid { live: '1', dead: '0', is_spaced: false };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dressing {
    Bare,
    /// Below a line with the size.
    Sized,
    /// The start, and then the last board.
    StartAndEnd,
    /// Each generation under a heading, and a count of the live cells at the end.
    EveryGeneration,
    /// Each generation, with a blank line after it.
    BlankLines,
    /// In a box, with colour codes round each cell.
    Framed,
    /// Each row after the number of its thread.
    Ranked,
}

/// What it does with input that is not as it should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Care {
    Refuses,
    /// What is missing or unknown is dead.
    Ignores,
    /// Like `Ignores`, and an unknown symbol is printed again where it was.
    CopiesThrough,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub arguments: Vec<Field>,
    pub has_flags: bool,
    /// Without one, it crashes if an argument is missing.
    pub has_usage_message: bool,
    pub source: Place,
    pub sink: Place,
    pub header: Vec<Field>,
    pub has_count_below: bool,
    pub fixed_size: Option<(usize, usize)>,
    pub fixed_generations: Option<usize>,
    pub reads: Cells,
    pub prints: Cells,
    pub dressing: Dressing,
    pub care: Care,
    pub wants_even_bands: bool,
    pub exit_status: i32,
    pub evolve: fn(Job) -> Ending,
}

/// The values of the fields, as far as they have been read.
#[derive(Default)]
struct Settings {
    input: Option<String>,
    output: Option<String>,
    generations: usize,
    threads: usize,
    rows: usize,
    columns: usize,
    population: Option<usize>,
}

impl Settings {
    fn set(&mut self, field: Field, number: usize) {
        match field {
            Field::Generations => self.generations = number,
            Field::Threads => self.threads = number,
            Field::Side => (self.rows, self.columns) = (number, number),
            Field::Rows => self.rows = number,
            Field::Columns => self.columns = number,
            Field::Population => self.population = Some(number),
            Field::Input | Field::Output | Field::Spare | Field::Magic => {}
        }
    }
}

fn crash() -> Cause {
    Cause::Crashed("SIGSEGV".to_owned())
}

impl Student {
    /// A right program with the course's own conventions.
    pub fn plain() -> Self {
        Self {
            arguments: vec![Field::Generations, Field::Threads, Field::Input, Field::Output],
            has_flags: false,
            has_usage_message: true,
            source: Place::Standard,
            sink: Place::Standard,
            header: vec![Field::Side],
            has_count_below: false,
            fixed_size: None,
            fixed_generations: None,
            reads: DIGITS,
            prints: DIGITS,
            dressing: Dressing::Bare,
            care: Care::Ignores,
            wants_even_bands: false,
            exit_status: 0,
            evolve: right,
        }
    }

    pub fn with_generations_built_in(mut self, generations: usize) -> Self {
        self.arguments.retain(|&field| field != Field::Generations);
        self.header.retain(|&field| field != Field::Generations);
        Self { has_count_below: false, fixed_generations: Some(generations), ..self }
    }

    /// `which` picks one of each field's names.
    fn spelt(&self, which: usize) -> String {
        let mut words = vec!["./life"];
        for field in &self.arguments {
            words.extend(self.has_flags.then_some(field.names()[0]));
            words.push(field.names()[which]);
        }
        words.join(" ")
    }

    /// With its placeholders.
    pub fn command(&self) -> String {
        self.spelt(2)
    }

    pub fn request(&self, command: &str) -> Request {
        let names = match self.source {
            Place::File(name) => vec![name.as_bytes().to_vec()],
            Place::Standard | Place::StandardError => Vec::new(),
        };
        Request { program_texts: names, ..crate::support::request(command) }
    }

    pub fn observe(&self, question: &Question<'_>) -> Observation {
        process::observe(question, |process| self.main(process))
    }

    pub fn main(&self, process: &mut Process) -> Result<(), Cause> {
        /// More than this is taken for a mistake, as an allocation that fails.
        const MOST_CELLS: usize = 1 << 20;
        const MOST_THREADS: usize = 64;

        let mut settings = self.settings(process)?;
        let name = match self.source {
            Place::File(name) => settings.input.as_deref().or(Some(name)),
            Place::Standard | Place::StandardError => settings.input.as_deref(),
        };
        let file = name.map_or(Some(process.stdin.clone()), |name| process.read(name));
        let file = file.ok_or_else(|| process.refuse("could not open the file"))?;
        let mut reader = reading::Reader::new(self, &file);
        reader.header(&mut settings).ok_or_else(|| process.refuse("bad header"))?;
        let cells = settings.rows.saturating_mul(settings.columns);
        if !(1..=MOST_CELLS).contains(&cells) || !(1..=MOST_THREADS).contains(&settings.threads) {
            return Err(crash());
        }
        if self.wants_even_bands && !settings.rows.is_multiple_of(settings.threads) {
            return Err(process.refuse("the threads must divide the rows"));
        }
        let start = reader.board(&mut settings).ok_or_else(|| process.refuse("bad board"))?;
        process.spend(cells as f64 * settings.generations as f64)?;
        process.threads += settings.threads;

        let job = Job {
            grid: start.grid,
            generations: settings.generations as u64,
            threads: settings.threads as isize,
            is_poisoned: process.is_poisoned,
        };
        let answer = printing::answer(self, job, &start.unknown_symbols)?;
        match (&settings.output, self.sink) {
            (Some(name), _) => process.write(name, answer),
            (None, Place::File(name)) => process.write(name, answer),
            (None, Place::Standard) => process.stdout = answer,
            (None, Place::StandardError) => process.stderr = answer,
        }
        if self.exit_status == 0 { Ok(()) } else { Err(Cause::ExitStatus(self.exit_status)) }
    }

    fn settings(&self, process: &mut Process) -> Result<Settings, Cause> {
        let (rows, columns) = self.fixed_size.unwrap_or_default();
        let generations = self.fixed_generations.unwrap_or_default();
        let mut settings =
            Settings { rows, columns, generations, threads: 1, ..Settings::default() };
        let words = process.arguments.clone();
        for (place, &field) in self.arguments.iter().enumerate() {
            let after_flag = words.iter().skip_while(|word| *word != field.names()[0]).nth(1);
            let Some(word) = (if self.has_flags { after_flag } else { words.get(place) }) else {
                let usage = format!("Usage: {}", self.spelt(1));
                return Err(if self.has_usage_message { process.refuse(&usage) } else { crash() });
            };
            match field {
                Field::Input => settings.input = Some(word.clone()),
                Field::Output => settings.output = Some(word.clone()),
                // As `atoi` does.
                _ => settings.set(field, word.parse().unwrap_or(0)),
            }
        }
        Ok(settings)
    }
}
