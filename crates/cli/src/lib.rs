//! The `lifebench` program: flags, console, signals and exit statuses, with a file per command.
//!
//! It is a library only so that the checkout's xtask can call it, and has no stable interface.
//! Scripts use the program; Rust code uses `lifebench-engine` and `lifebench-formats`.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

pub mod bench_table;
mod check;
mod compare;
mod completions;
pub mod console;
mod destination;
mod detect;
mod detection;
mod files;
mod generate;
mod grade;
mod kernels;
mod language_flag;
mod launcher;
mod play;
mod report;
mod run;
mod signals;
mod source;
mod sweep_flags;
mod target;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
pub use lifebench_programs::{Error, Result};
use lifebench_report::units;
pub use sweep_flags::SweepFlags;

/// A fast parallel Game of Life, and a trustworthy way to measure one
#[derive(Parser)]
#[command(name = "lifebench", version, max_term_width = 100)]
#[command(after_help = "Examples:
  lifebench generate --size 1000 -o board.txt
  lifebench run board.txt 500 -t 4 -o final.txt
  lifebench bench-table --quick
  lifebench check .
  lifebench detect . -o lifebench.toml
  lifebench bench-table --profile lifebench.toml
  lifebench grade submissions --profile course.toml")]
enum Command {
    /// Evolve a board and write the final one
    Run(run::Flags),
    /// Write a random board
    Generate(generate::Flags),
    /// Time a sweep of sizes, generations and threads, and write a verified report
    BenchTable(Box<SweepFlags>),
    /// Write a folder's report again from its samples, or a short one to hand in
    Report(report::Flags),
    /// Say what really changed between two results folders
    Compare(compare::Flags),
    /// Find how somebody's Life program takes and gives a board, and print its profile
    Detect(detect::Flags),
    /// Test somebody's Life program, and name its bugs
    Check(check::Flags),
    /// Build, check, time and score a folder of submissions
    Grade(grade::Flags),
    /// Watch a board evolve in the console
    Play(play::Flags),
    /// List the kernels that this CPU can run, the default first
    Kernels,
    /// Print a completion script for a shell
    Completions(completions::Flags),
}

pub fn main() -> ExitCode {
    run_main(|| match Command::parse() {
        Command::Run(flags) => run::main(&flags),
        Command::Generate(flags) => generate::main(&flags),
        Command::BenchTable(flags) => bench_table::main(&flags),
        Command::Report(flags) => report::main(&flags),
        Command::Compare(flags) => compare::main(&flags),
        Command::Detect(flags) => detect::main(&flags),
        Command::Check(flags) => check::main(&flags),
        Command::Grade(flags) => grade::main(&flags),
        Command::Play(flags) => play::main(&flags),
        Command::Kernels => kernels::main(),
        Command::Completions(flags) => completions::main(&flags, Command::command()),
    })
}

/// Runs a program's `main`, and turns its error into a message and an exit status.
pub fn run_main(main: impl FnOnce() -> Result<()>) -> ExitCode {
    if let Some(status) = lifebench_programs::serve_as_launcher() {
        return status;
    }
    signals::install();
    let Err(error) = main() else { return ExitCode::SUCCESS };
    let status = match &error {
        _ if signals::stop().check().is_err() => return signals::exit_status(),
        Error::Stopped => return signals::exit_status(),
        Error::OutputClosed => return ExitCode::SUCCESS,
        Error::Io { .. } | Error::Failed(_) => 1,
        Error::BadRequest(_) => 2,
    };
    console::error(error);
    ExitCode::from(status)
}
