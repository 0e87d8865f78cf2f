//! `detect` and `check`: questions put to a [`Runner`](lifebench_programs::Runner), and what the
//! answers show. It knows nothing of processes or folders, and gives facts, never sentences.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

pub mod check;
pub mod detect;
mod history;
mod persistence;
mod relation;
mod seams;
mod step;

pub use relation::Doubt;
