//! Programs that make their own board.

mod console;
mod known_start;
mod length;
mod ranks;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use lifebench_engine::{Board, Size};
use lifebench_judge::{
    check::{Bug, Summary, Verdict},
    detect::Request,
};
use lifebench_programs::{Observation, Profile, Question, Result, Runner, Stop, Usage};

use crate::{
    pretend::{Grid, Job, Program},
    support::{profile_of, request, summary_of_runs},
};

fn random_grid(rows: isize, columns: isize, seed: u64) -> Grid {
    let size = Size::new(rows as u64, columns as u64).unwrap();
    let board = Board::random(size, 0.3, seed).unwrap();
    grid_of(rows, columns, &[]).map(|row, column| board.get(row as usize, column as usize))
}

fn grid_of(rows: isize, columns: isize, live: &[(isize, isize)]) -> Grid {
    Grid { rows, columns, cells: Vec::new() }.map(|row, column| live.contains(&(row, column)))
}

/// Another seed for each run, as from a clock.
#[derive(Default)]
struct Clock(AtomicU64);

impl Clock {
    fn seed(&self) -> u64 {
        self.0.fetch_add(1, Relaxed)
    }
}

fn after(program: &impl Program, grid: &Grid, generations: u64, threads: isize) -> Grid {
    program(Job { grid: grid.clone(), generations, threads, is_poisoned: false }).unwrap()
}

fn rows_of(grid: &Grid, live: &str, dead: &str) -> Vec<String> {
    let row_of =
        |cells: &[bool]| cells.iter().map(|&cell| if cell { live } else { dead }).collect();
    grid.cells.chunks(grid.columns as usize).map(row_of).collect()
}

fn drawn(grid: &Grid, live: &str, dead: &str) -> String {
    rows_of(grid, live, dead).join("\n") + "\n"
}

/// The numbers on its command line.
fn numbers(question: &Question<'_>) -> Vec<isize> {
    let line = question.task.fill(&question.profile.run, question.profile.game());
    line.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// The lines that are typed at its prompts.
fn answers(question: &Question<'_>) -> Vec<String> {
    let typed = question.profile.typed(question.task.generations).unwrap_or_default();
    question.task.fill(&typed, question.profile.game()).lines().map(String::from).collect()
}

fn printing(text: String) -> Observation {
    let usage = Usage { seconds: 0.001, ..Usage::default() };
    Observation { stdout: text.into_bytes(), usage, ..Observation::default() }
}

/// A program whose sources give this number to each of its constants.
struct Written<R>(u64, R);

impl<R: Runner> Runner for Written<R> {
    fn run(&self, question: &Question<'_>, stop: Stop) -> Result<Observation> {
        self.1.run(question, stop)
    }

    fn as_written(&self, _: &str) -> Option<u64> {
        Some(self.0)
    }
}

/// `code` stands for its sources, which show that it opens no file.
fn request_for(command: &str, code: &str) -> Request {
    Request { program_texts: vec![code.into()], ..request(command) }
}

#[track_caller]
fn detect_and_check(
    request: &Request,
    program: impl Runner + Send + 'static,
) -> (Profile, Summary) {
    let profile = profile_of(request, &program);
    assert!(profile.validate().is_ok(), "{profile:?}");
    (profile.clone(), summary_of_runs(profile, program))
}

#[track_caller]
fn assert_named(summary: &Summary, bugs: &[Bug]) {
    let verdict = if bugs.is_empty() { Verdict::Pass } else { Verdict::Fail };
    assert_eq!((summary.verdict, &summary.bugs[..]), (verdict, bugs), "{summary:#?}");
}
