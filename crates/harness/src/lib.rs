//! Plan, measure, store and summarise: sweeps, their statistics, rankings and comparisons.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface. It prints nothing:
//! it tells a listener its [`Notice`]s.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

pub mod compare;
pub mod core_use;
pub mod environment;
mod estimates;
pub mod files;
pub mod findings;
pub mod instruments;
pub mod joining;
pub mod limits;
pub mod losses;
#[cfg(any(test, feature = "made-up"))]
pub mod made_up;
mod notice;
pub mod oddities;
pub mod pages;
pub mod plan;
pub mod ranking;
pub mod rounds;
pub mod shown;
pub mod spreadsheet;
pub mod stats;
pub mod store;
pub mod study;
pub mod sweep;

use lifebench_programs::{Error, Result, as_text, units};
pub use notice::{Notice, Refusal, SweepForecast, Wording};
