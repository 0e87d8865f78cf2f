//! Somebody's Life program: describe it, build it, run it, read its answer, and diagnose it.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface. It prints nothing:
//! it reports to the [`Caller`] that it is given.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

mod answer;
pub mod as_text;
mod caller;
pub mod check;
pub mod command;
pub mod detect;
mod error;
pub mod folders;
mod process;
pub mod profile;
mod program;
pub mod reference;
pub mod text;
pub mod units;
pub mod verify;

pub use caller::{Caller, Event, Progress, Silent, Sink, StopToken};
pub use error::{Error, Result};
pub use process::{Launcher, Usage, serve_as_launcher};
pub use profile::Profile;
pub use program::{Answer, BuildFailure, Fault, FaultKind, Outcome, Program, SECONDS_LABEL, Task};
