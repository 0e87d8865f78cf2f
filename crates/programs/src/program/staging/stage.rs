//! The user's folder and a run's, and copying from one to the other.

use std::{
    collections::VecDeque,
    fs, io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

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

    /// Makes empty folders like those round `home`, since a program may write to `out/` or `../logs/`
    /// without making it.
    pub(in crate::program) fn mirror_folders(&self) {
        // Each has its own limit, so that a class's many folders do not crowd out the program's own.
        for (top, depth) in [(".", usize::MAX), ("..", 1)] {
            for folder in self.folders_in(Path::new(top), depth) {
                // One that cannot be made is missed only by a program that would have used it.
                let _ = fs::create_dir(self.work.join(folder));
            }
        }
    }

    /// The nearest folders below `top`, each after its parent. All paths are relative to `home`.
    fn folders_in(&self, top: &Path, depth: usize) -> Vec<PathBuf> {
        /// `home` may be a folder as large as the user's own.
        const MOST_ENTRIES: usize = 1000;
        const MOST_FOLDERS: usize = 24;

        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.file_type().is_dir() && !entry.file_name().to_string_lossy().starts_with('.')
        };
        let mut found: Vec<PathBuf> = Vec::new();
        let mut unlisted = VecDeque::from([(top.to_owned(), 1)]);
        while found.len() < MOST_FOLDERS
            && let Some((parent, level)) = unlisted.pop_front()
        {
            let entries = WalkDir::new(self.home.join(&parent)).min_depth(1).max_depth(1);
            let mut folders: Vec<PathBuf> =
                (entries.into_iter().flatten().take(MOST_ENTRIES).filter(is_wanted))
                    .map(|entry| parent.join(entry.file_name()))
                    .filter(|folder| !self.is_own_file(folder))
                    .collect();
            folders.sort();
            if level < depth {
                unlisted.extend(folders.iter().map(|folder| (folder.clone(), level + 1)));
            }
            found.extend(folders);
        }
        found.truncate(MOST_FOLDERS);
        found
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn a_run_gets_the_folders_round_the_program_and_none_of_their_files() {
        let project = tempfile::tempdir().unwrap();
        for folder in ["build/out/frames", "build/.git", "logs"] {
            fs::create_dir_all(project.path().join(folder)).unwrap();
        }
        for student in 0..30 {
            fs::create_dir(project.path().join(format!("student-{student}"))).unwrap();
        }
        fs::write(project.path().join("build/out/old.txt"), "").unwrap();
        let scratch = Scratch::new().unwrap();
        let (home, work) = (project.path().join("build"), scratch.working_folder());
        Stage { home: &home, work: &work, own_files: Vec::new() }.mirror_folders();
        let exists =
            ["out/frames", "../logs", ".git", "out/old.txt"].map(|path| work.join(path).exists());
        assert_eq!(exists, [true, true, false, false]);
    }
}
