//! Checks a program that makes its own board. We choose none of its cells, so each run is judged from
//! its own output, and the verdict says how much of the rule those happened to show.

mod coverage;
mod plan;
mod procedure;
mod trials;
mod watcher;

pub(super) use procedure::{check, unverifiable};
pub(super) use watcher::{Run, Standing};
