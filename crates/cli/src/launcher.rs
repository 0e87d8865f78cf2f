//! This program as the launcher of other people's.

use std::path::PathBuf;

use lifebench_programs::{Error, Launcher, Result, Scratch};

pub(crate) fn own_path() -> Result<PathBuf> {
    std::env::current_exe().map_err(|cause| Error::cannot("find", "this program", cause))
}

/// Every command that runs programs also clears away what a killed one left behind.
pub(crate) fn get() -> Result<Launcher> {
    Scratch::remove_abandoned();
    own_path().map(Launcher)
}
