//! `cargo xtask`: the tasks that need a checkout.

mod ci;
mod emulate;
mod oldest_rust;
mod peers;
mod released_api;
mod tools;
mod wine;

use std::process::ExitCode;

use clap::Parser;
use lifebench::{
    Error, Result, SweepFlags,
    bench_table::{self, Invocation},
};

use crate::oldest_rust::OldestRust;

/// The tasks that need a checkout of lifebench
#[derive(Parser)]
#[command(bin_name = "cargo xtask", max_term_width = 100)]
enum Task {
    /// Generate the matrices under data/, time the sweep, and write results/
    BenchTable(SweepFlags),
    /// Race lifebench against the example contestants, Golly and lifelib, and write results/peers/
    Peers(SweepFlags),
    /// Run every check that CI runs
    Ci(ci::Flags),
    /// Run the engine's tests for Arm and for older x86 CPUs, under QEMU
    Emulate,
    /// Build for Windows, and run the program's tests under Wine
    Wine,
    /// Check that the engine and the formats keep every released item
    ReleasedApi,
}

fn main() -> ExitCode {
    lifebench::run_main(|| match Task::parse() {
        Task::BenchTable(flags) => sweep(&flags, "cargo xtask bench-table", "results"),
        Task::Peers(flags) => sweep(&peers::enter(flags)?, "cargo xtask peers", "results/peers"),
        Task::Ci(flags) => ci::main(&flags),
        Task::Emulate => emulate::main(&OldestRust::find().map_err(Error::Failed)?),
        Task::Wine => wine::main(&OldestRust::find().map_err(Error::Failed)?),
        Task::ReleasedApi => released_api::main(),
    })
}

fn sweep(flags: &SweepFlags, command: &str, default_out: &str) -> Result<()> {
    let invocation = Invocation {
        command,
        default_out: &tools::in_checkout(default_out),
        data_folder: Some(&tools::in_checkout("data")),
        lifebench: &tools::build_lifebench,
    };
    bench_table::run(flags, &invocation)
}
