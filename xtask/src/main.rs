//! `cargo xtask`: the tasks that need a checkout.

mod ci;
mod emulate;
mod peers;
mod tools;

use std::process::ExitCode;

use clap::Parser;
use lifebench_harness::{Host, Result, flags::SweepFlags};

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
}

fn main() -> ExitCode {
    lifebench_harness::run_main(|| match Task::parse() {
        Task::BenchTable(flags) => sweep(&flags, "cargo xtask bench-table", "results"),
        Task::Peers(flags) => sweep(&peers::enter(flags)?, "cargo xtask peers", "results/peers"),
        Task::Ci(flags) => ci::main(&flags),
        Task::Emulate => emulate::main(),
    })
}

fn sweep(flags: &SweepFlags, command: &str, default_out: &str) -> Result<()> {
    let host = Host {
        command,
        default_out: &tools::in_checkout(default_out),
        data_folder: Some(&tools::in_checkout("data")),
        lifebench: &tools::build_lifebench,
    };
    lifebench_harness::bench_table(flags, &host)
}
