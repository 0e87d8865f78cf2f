//! Where a program's files are between its runs.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    folders,
    scratch::Scratch,
};

pub(super) const LARGEST_SOURCES_BYTES: u64 = 1 << 30;

pub(super) enum Home {
    /// The user's own folder, which is only read.
    Users(PathBuf),
    /// A temporary folder, with the files in its working folder.
    Own(Scratch),
}

impl Home {
    pub(super) fn copy_of(folder: &Path) -> Result<Self> {
        let folder = folder.join(".");
        if !folders::fits(&folder, LARGEST_SOURCES_BYTES) {
            let cause = "a build runs in a copy of the profile's folder, and this one is over 1 GiB; move the profile beside the sources, or build first and leave out `build`";
            return Err(Error::in_file(&folder, cause));
        }
        let scratch = Scratch::new()?;
        // If it is the temporary folder, it holds the copy itself.
        let holds_copy =
            fs::canonicalize(&folder).is_ok_and(|real| scratch.root().starts_with(real));
        let copy = if holds_copy { copy_loose_files } else { folders::copy };
        copy(&folder, &scratch.working_folder())
            .map_err(|cause| Error::cannot("copy", folder.display(), cause))?;
        Ok(Self::Own(scratch))
    }

    pub(super) fn path(&self) -> PathBuf {
        match self {
            Self::Users(path) => path.clone(),
            Self::Own(scratch) => scratch.working_folder(),
        }
    }
}

fn copy_loose_files(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_file() {
            folders::copy(&entry.path(), &to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
