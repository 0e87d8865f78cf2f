//! Plan, measure, store and summarise: sweeps, comparisons and grades.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface. It prints nothing:
//! it reports to the [`Caller`](lifebench_programs::Caller) that it is given.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

pub mod compare;
pub mod environment;
pub mod files;
pub mod grade;
#[cfg(any(test, feature = "made-up"))]
pub mod made_up;
pub mod plan;
pub mod ranking;
pub mod stats;
pub mod store;
pub mod study;
pub mod sweep;

use lifebench_programs::{Error, Result, as_text, units};
