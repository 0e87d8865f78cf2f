//! Gives a command's relative paths their meaning in a run's own folder, without any link through
//! which the run could change the user's files.

mod script;
mod stage;
mod words;

pub(super) use stage::{LARGEST_COPY_BYTES, Stage};
