//! Starts a command through the launcher, measures it, and ends it at its limits.

mod census;
mod defects;
mod ending;
mod launcher;
mod order;
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tree;

pub use launcher::serve_as_launcher;
pub(crate) use order::Order;
pub use supervisor::Launcher;
pub(crate) use supervisor::OutputLimits;
pub(crate) use tree::allow_many_open_files;
