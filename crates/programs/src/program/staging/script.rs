//! A word that is a shell script, as after `sh -c`. It may change folders, so its paths stay as they
//! are, and the run gets a copy of each thing that it names.

use std::{
    fs, io,
    path::{Component, Path, PathBuf, is_separator},
};

use super::stage::Stage;
use crate::{
    command,
    program::file_kinds::{is_code, is_executable},
    scratch::WORKING_FOLDER,
};

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || "'\";()<>|&=".contains(symbol)
}

impl Stage<'_> {
    pub(super) fn stage_script(&self, script: &str) -> io::Result<String> {
        // The folders that the script may have changed to, and the one that it starts in.
        let mut places = vec![PathBuf::new()];
        let mut staged = String::new();
        for token in script.split_inclusive(is_gap) {
            let name = token.trim_end_matches(is_gap);
            if name.is_empty() || !Path::new(name).is_relative() {
                staged += token;
                continue;
            }
            let has_changed_folder = places.len() > 1;
            let follows_cd = staged.trim_end().ends_with("cd");
            let mut is_stranded = false;
            for place in places.clone() {
                let relative = tidied(&place.join(name));
                let from = self.home.join(&relative);
                if !from.exists() {
                    self.make_parent(&relative)?;
                    continue;
                }
                is_stranded |= !self.bring(&relative)?;
                if follows_cd && from.is_dir() && !places.contains(&relative) {
                    places.push(relative);
                }
            }
            // What is too far up or too entangled to copy, such as a virtual environment, is used in place.
            if is_stranded && !has_changed_folder && name.contains(is_separator) {
                staged += &format!("{}/", command::join([self.home.to_string_lossy()]));
            }
            staged += token;
        }
        Ok(staged)
    }

    /// The script may create a file there.
    fn make_parent(&self, relative: &Path) -> io::Result<()> {
        match relative.parent() {
            Some(parent) if is_reachable(parent) && self.home.join(parent).is_dir() => {
                fs::create_dir_all(self.work.join(parent))
            }
            _ => Ok(()),
        }
    }

    /// Says whether the run now has what it needs of an existing path.
    fn bring(&self, relative: &Path) -> io::Result<bool> {
        if !is_reachable(relative) {
            return Ok(false);
        }
        let from = self.home.join(relative);
        let to = self.work.join(relative);
        // A program in a folder may need the rest of that folder.
        let outermost = up_to_first_name(relative);
        let has_whole_folder = self.copy(&outermost)?;
        if from.is_dir() {
            fs::create_dir_all(to)?;
            return Ok(true);
        }
        if is_code(&from) && outermost == relative {
            self.copy_code_beside(relative)?;
            return Ok(true);
        }
        if to.exists() || self.is_own_file(relative) {
            return Ok(true);
        }
        // A lone copy of these would not find what they need.
        if from.is_symlink() || (is_executable(&from) && !has_whole_folder) {
            return Ok(false);
        }
        self.copy(relative)
    }

    /// Its modules, and the settings that a runtime keeps in JSON.
    fn copy_code_beside(&self, relative: &Path) -> io::Result<()> {
        let from = self.home.join(relative);
        for entry in fs::read_dir(from.parent().unwrap_or(self.home))?.flatten() {
            let path = entry.path();
            let is_json = path.extension().is_some_and(|extension| extension == "json");
            if path.is_file() && (is_code(&path) || is_json) {
                self.copy(&relative.with_file_name(entry.file_name()))?;
            }
        }
        Ok(())
    }
}

/// The number of `..` that a tidied path starts with.
fn steps_up(relative: &Path) -> usize {
    relative.components().take_while(|part| *part == Component::ParentDir).count()
}

/// `../bin` of `../bin/life`.
fn up_to_first_name(relative: &Path) -> PathBuf {
    relative.components().take(steps_up(relative) + 1).collect()
}

/// Whether a tidied path stays below the folders that hold the run's own files.
fn is_reachable(relative: &Path) -> bool {
    steps_up(relative) < Path::new(WORKING_FOLDER).components().count()
}

/// Without `.`, and with `..` only at the start.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}
