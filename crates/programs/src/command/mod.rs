//! A program's command: split as a shell would split it, and run without one.

mod home;
mod line;
pub mod paths;
mod quoting;

pub use line::CommandLine;
pub(crate) use line::check_placeholders;
pub use quoting::{join, quote};
