//! The `lifebench` program.

mod bench_table;
mod compare;
mod completions;
mod destination;
mod generate;
mod kernels;
mod play;
mod report;
mod run;

use std::{path::Path, process::ExitCode};

use clap::Parser;
use lifebench_engine::Size;
use lifebench_formats::Loaded;
use lifebench_harness::{CheckFlags, Result, console, files, flags::SweepFlags, units};

/// A fast parallel Game of Life, and a trustworthy way to measure one
#[derive(Parser)]
#[command(name = "lifebench", version, max_term_width = 100)]
#[command(after_help = "Examples:
  lifebench generate --size 1000 -o board.txt
  lifebench run board.txt 500 -t 4 -o final.txt
  lifebench bench-table --quick
  lifebench check './life {input} {output} {generations} {threads}'")]
enum Command {
    /// Evolve a board and write the final one
    Run(run::Flags),
    /// Write a random board
    Generate(generate::Flags),
    /// Time a sweep of sizes, generations and threads, and write a verified report
    BenchTable(SweepFlags),
    /// Write a folder's tables and charts again from its samples, measuring nothing
    Report(report::Flags),
    /// Say what really changed between two results folders
    Compare(compare::Flags),
    /// Test somebody's Life program, and name its bug
    Check(CheckFlags),
    /// Watch a board evolve in the console
    Play(play::Flags),
    /// List the kernels that this CPU can run, the default first
    Kernels,
    /// Print a completion script for a shell
    Completions(completions::Flags),
}

fn main() -> ExitCode {
    lifebench_harness::run_main(|| match Command::parse() {
        Command::Run(flags) => run::main(&flags),
        Command::Generate(flags) => generate::main(&flags),
        Command::BenchTable(flags) => bench_table::main(&flags),
        Command::Report(flags) => report::main(&flags),
        Command::Compare(flags) => compare::main(&flags),
        Command::Check(flags) => lifebench_harness::check(&flags),
        Command::Play(flags) => play::main(&flags),
        Command::Kernels => kernels::main(),
        Command::Completions(flags) => completions::main(&flags),
    })
}

/// Reads a board for a command that has `--size`.
fn load_board(path: &Path, size: Option<Size>) -> Result<Loaded> {
    let loaded = files::load_board(path, size)?;
    if loaded.is_bare_pattern {
        let size = units::board(loaded.board.size());
        console::note(format_args!(
            "the board is only the pattern's box, {size}; --size N centres it on a larger one"
        ));
    }
    Ok(loaded)
}
