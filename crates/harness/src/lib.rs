//! The internals of the `lifebench` program: plan, measure, store, summarise, report.
//!
//! This crate serves the program and its xtask alone, and has no stable interface. Scripts use the
//! program's flags and files; Rust code uses `lifebench-engine` and `lifebench-formats`.

mod check;
mod compare;
pub mod console;
mod contestant;
mod environment;
mod error;
pub mod files;
pub mod flags;
pub mod interrupt;
#[cfg(test)]
mod made_up;
mod measure;
mod plan;
mod report;
mod stats;
mod store;
mod study;
pub mod units;
mod verify;

use std::process::ExitCode;

pub use check::{CheckFlags, check};
pub use compare::Comparison;
pub use contestant::{Contestant, Protocol, SECONDS_LABEL};
pub use error::{Error, Result};
pub use measure::{Host, bench_table};
pub use report::{latex_of, rebuild_report};

/// Runs a program's `main`, and turns its error into a message and an exit status.
pub fn run_main(main: impl FnOnce() -> Result<()>) -> ExitCode {
    let outcome = contestant::serve_as_launcher().unwrap_or_else(|| {
        interrupt::install();
        main()
    });
    outcome.map_or_else(|error| error.announce(), |()| ExitCode::SUCCESS)
}
