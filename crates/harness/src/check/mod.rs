//! `check`: tests somebody's Life program, shrinks its failure and names its bug.

mod bugs;
mod diagnosis;
mod picture;
mod shrink;

use std::{path::PathBuf, time::Duration};

use clap::Args;
use lifebench_engine::{Board, Boundary, Engine, Kernel, Size};
use lifebench_formats::Format;

use crate::{
    Contestant, Error, Protocol, Result, console,
    console::Progress,
    contestant::{self, Job},
    files, flags, interrupt,
    plan::Workload,
    store::Failure,
    units,
};

/// Sides and generations. The prime sides leave rows over for any thread count, and 65 is just past
/// a machine word.
const BATTERY: [(u64, u64); 9] =
    [(8, 1), (13, 1), (12, 2), (23, 1), (17, 3), (31, 4), (65, 1), (48, 11), (101, 30)];
/// A race needs work that lasts long enough for the threads to overlap.
const RACE_CASE: (u64, u64) = (211, 40);
const RACE_REPEATS: usize = 3;
/// Dense enough that every edge and seam has life on it.
const DENSITY: f64 = 0.4;

/// The program to test, and how.
#[derive(Args, Clone, Debug)]
pub struct CheckFlags {
    /// The program and its arguments, in quotes
    ///
    /// It may hold {input}, {output}, {generations}, {threads}, {rows} and {columns}. Without
    /// {input} the board comes on standard input; without {output} it is read from standard output.
    pub command: String,
    /// What the program should have beyond the edges: dead or torus
    #[arg(long, default_value_t)]
    pub boundary: Boundary,
    /// Thread counts to try
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = flags::threads, default_value = "1,2,3,4")]
    pub threads: Vec<usize>,
    /// Longest time for one run
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = "20")]
    pub timeout: f64,
    /// Where to save a failing board [default: failing-board.txt, numbered if that exists]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(Clone, PartialEq)]
struct Case {
    board: Board,
    generations: u64,
    threads: usize,
}

impl Case {
    fn random(side: u64, generations: u64, threads: usize, seed: u64) -> Result<Self> {
        Ok(Self {
            board: Board::random(Size::new(side, side)?, DENSITY, seed)?,
            generations,
            threads,
        })
    }

    fn side(&self) -> usize {
        self.board.size().rows()
    }

    fn describe(&self) -> String {
        let workload = Workload { size: self.board.size(), generations: self.generations };
        workload.describe_on(self.threads)
    }
}

/// One run of the program.
#[derive(Clone)]
struct Trial {
    case: Case,
    expected: Board,
    /// The output, if it is a board of the right size.
    actual: Option<Board>,
    failure: Option<Failure>,
}

struct Subject<'a> {
    program: Contestant,
    flags: &'a CheckFlags,
}

impl Subject<'_> {
    fn job<'a>(&self, case: &'a Case) -> Job<'a> {
        let Case { board, generations, threads } = case;
        let timeout = Duration::from_secs_f64(self.flags.timeout);
        Job {
            board,
            boundary: self.flags.boundary,
            generations: *generations,
            threads: *threads,
            timeout,
        }
    }

    fn run(&self, case: Case) -> Result<Trial> {
        let mut expected = case.board.clone();
        Engine::new()
            .kernel(Kernel::Bytes)
            .boundary(self.flags.boundary)
            .evolve(&mut expected, case.generations)?;
        let finished = contestant::run(&self.program, &self.job(&case))?;
        let actual = finished
            .as_ref()
            .ok()
            .and_then(|run| run.board.clone())
            .filter(|board| board.size() == expected.size());
        let failure = finished.and_then(|run| run.verified(Protocol::Matrix, &expected)).err();
        Ok(Trial { case, expected, actual, failure })
    }

    /// Runs on after a wrong board, since a diagnosis needs all the evidence, but not after a run
    /// that gives none.
    fn run_battery(&self) -> Result<Vec<Trial>> {
        let repeats = std::iter::repeat_n(RACE_CASE, RACE_REPEATS);
        let mut cases = Vec::new();
        for (side, generations) in BATTERY.into_iter().chain(repeats) {
            for &threads in self.flags.threads.iter().filter(|&&threads| threads as u64 <= side) {
                cases.push(Case::random(side, generations, threads, side)?);
            }
        }
        let (mut trials, count) = (Vec::new(), cases.len());
        let mut progress = Progress::start(Duration::from_secs(2));
        for (done, case) in cases.into_iter().enumerate() {
            progress.update(|elapsed| {
                (
                    case.describe(),
                    elapsed.as_secs_f64() * (count - done) as f64 / done.max(1) as f64,
                )
            });
            trials.push(self.run(case)?);
            if trials[done].actual.is_none() {
                break;
            }
        }
        Ok(trials)
    }
}

/// Tests a program, prints what was found, and fails if the program is wrong.
pub fn check(flags: &CheckFlags) -> Result<()> {
    const CONFIRMATIONS: usize = 4;

    let words = contestant::split_command(&flags.command).map_err(Error::Usage)?;
    if flags.threads.iter().any(|&threads| threads as u64 > RACE_CASE.0) {
        return Err(Error::Usage(format!(
            "check takes at most {} threads, its largest board's rows",
            RACE_CASE.0
        )));
    }
    flags.save.as_deref().map(files::check_writable).transpose()?;
    let subject =
        Subject { program: Contestant::new("the program", words, Protocol::Matrix), flags };
    let deferred = interrupt::Deferred::start();
    let mut trials = subject.run_battery()?;
    let Some(first) = trials.iter().find(|trial| trial.failure.is_some()).cloned() else {
        return console::print(format_args!(
            "PASS: all {0} gave the right board, up to {1} × {1} cells, with {2} threads.\n",
            units::count(trials.len(), "run"),
            RACE_CASE.0,
            units::listed(&flags.threads),
        ));
    };
    let (runs, failures) =
        (trials.len(), trials.iter().filter(|trial| trial.failure.is_some()).count());
    if !matches!(first.failure, Some(Failure::Timeout(_))) {
        for _ in 0..CONFIRMATIONS {
            trials.push(subject.run(first.case.clone())?);
        }
    }
    let findings = diagnosis::name_bugs(&trials, flags.boundary)?;
    let smallest = shrink::shrink(&subject, first)?;
    drop(deferred);

    let mut text = format!("FAIL: {failures} of {} went wrong.\n\n", units::count(runs, "run"));
    for finding in findings {
        text += &format!("{finding}\n\n");
    }
    let reason = smallest.failure.as_ref().map_or("", Failure::reason);
    text += &format!("The smallest failure found is {}: {reason}.\n\n", smallest.case.describe());
    text += &picture::side_by_side(&smallest);
    let saved = save(&subject, &smallest.case);
    // A closed pipe must not turn the failure into a success.
    let _ = console::print(text + saved.as_deref().unwrap_or_default());
    saved.and(Err(Error::Failed("the program is not right".to_owned())))
}

/// Saves the case's board, and says how to run it again.
fn save(subject: &Subject<'_>, case: &Case) -> Result<String> {
    let path = subject
        .flags
        .save
        .clone()
        .unwrap_or_else(|| files::unused_name("failing-board", "txt").into());
    files::save_board(&path, &case.board, subject.flags.boundary, Format::Matrix)?;
    let (name, output) = (path.to_string_lossy(), files::unused_name("actual-board", "txt"));
    let boundary = if subject.flags.boundary == Boundary::Dead { "" } else { " --boundary torus" };
    Ok(format!(
        "\nThe input is saved as {name}. To reproduce:\n  {}\nFor the right board:\n  lifebench run {} {}{boundary}\n",
        subject.program.shell_command(&subject.job(case), &name, &output),
        shlex::try_quote(&name).unwrap_or(name.clone()),
        case.generations
    ))
}
