//! The user's folder and a run's, and copying from one to the other.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::folders;

/// A larger folder is not copied for every run.
pub(in crate::program) const LARGEST_COPY_BYTES: u64 = 32 << 20;

pub(in crate::program) struct Stage<'a> {
    /// Where the command was typed.
    pub(in crate::program) home: &'a Path,
    pub(in crate::program) work: &'a Path,
    /// The run's own input and output, which are never taken from `home`.
    pub(in crate::program) own_files: Vec<PathBuf>,
}

impl Stage<'_> {
    pub(super) fn is_own_file(&self, relative: &Path) -> bool {
        self.own_files.contains(&self.work.join(relative))
    }

    /// Copies what lies at `relative`, and says whether that was possible.
    pub(super) fn copy(&self, relative: &Path) -> io::Result<bool> {
        let from = self.home.join(relative);
        let has_name = relative.is_relative() && relative.file_name().is_some();
        if !has_name || !from.exists() || self.is_own_file(relative) {
            return Ok(false);
        }
        let holds_the_run = self.work.starts_with(&from);
        if holds_the_run || (from.is_dir() && !folders::fits(&from, LARGEST_COPY_BYTES)) {
            return Ok(false);
        }
        match folders::copy(&from, &self.work.join(relative)) {
            Ok(()) => Ok(true),
            // A word may well name something private, without meaning it.
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Ok(false),
            Err(cause) => Err(cause),
        }
    }
}
