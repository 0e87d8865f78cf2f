//! Gives a command's relative paths their meaning in a run's fresh folder, without any link through
//! which the run could change the user's files.
//!
//! A word that is plainly a path is made absolute. A bare name may be a file or just a word, like the
//! `Life` in `java Life`, so it stays, and the run gets a copy of that name. A script is never
//! rewritten, since it may change folders: the run gets a copy of each thing that it names.

use std::{
    env::consts::EXE_SUFFIX,
    io,
    path::{Component, Path, PathBuf, is_separator},
};

use crate::{command, folders, scratch::WORKING_FOLDER};

/// What may stand before a path inside a word, as in `--config=life.ini` or a class path.
const LEADERS: &[char] = if cfg!(windows) { &['=', ';', ','] } else { &['=', ':', ','] };
/// Such a file looks for its neighbours.
const CODE_EXTENSIONS: [&str; 14] =
    ["py", "js", "mjs", "ts", "jar", "dll", "exe", "rb", "pl", "sh", "lua", "jl", "java", "php"];
/// A larger folder is not copied for every run.
pub(super) const LARGEST_COPY_BYTES: u64 = 32 << 20;

pub(super) struct Stage<'a> {
    /// Where the command was typed.
    pub(super) home: &'a Path,
    pub(super) work: &'a Path,
    /// The run's own input and output, which are never taken from `home`.
    pub(super) own_files: Vec<PathBuf>,
}

impl Stage<'_> {
    /// The word that means in the run's folder what `word` meant at home.
    pub(super) fn relocate(&self, word: &str, is_program: bool) -> io::Result<String> {
        let executable = self.home.join(format!("{word}{EXE_SUFFIX}"));
        if cfg!(windows) && is_program && executable.is_file() {
            return Ok(executable.to_string_lossy().into_owned());
        }
        if let Some(absolute) = self.absolute(word) {
            return Ok(absolute);
        }
        if word.contains(char::is_whitespace) && !self.home.join(word).exists() {
            return self.stage_script(word);
        }
        let parts = word.split_inclusive(LEADERS).map(|part| {
            let name = part.trim_end_matches(LEADERS);
            match self.absolute(name) {
                Some(path) => Ok(path + &part[name.len()..]),
                None if name.contains(is_separator) => Ok(part.to_owned()),
                None => self.copy(Path::new(name)).map(|_| part.to_owned()),
            }
        });
        parts.collect()
    }

    fn absolute(&self, text: &str) -> Option<String> {
        // On Windows, a leading slash starts a switch.
        if text.is_empty()
            || text.starts_with('{')
            || text.starts_with(is_separator)
            || Path::new(text).is_absolute()
        {
            return None;
        }
        let relative: PathBuf =
            Path::new(text).components().filter(|part| *part != Component::CurDir).collect();
        let path = self.home.join(&relative);
        let is_path = if text.contains(is_separator) || text == "." || text == ".." {
            // The file itself may be one that the program creates.
            path.exists()
                || !text.contains(char::is_whitespace) && path.parent().is_some_and(Path::is_dir)
        } else {
            is_code(&path) && path.is_file()
        };
        let end =
            if text.ends_with(is_separator) && !relative.as_os_str().is_empty() { "/" } else { "" };
        (is_path && !self.own_files.contains(&self.work.join(relative)))
            .then(|| format!("{}{end}", path.display()))
    }

    /// Copies what lies at `relative`, and says whether that was possible.
    fn copy(&self, relative: &Path) -> io::Result<bool> {
        let (from, to) = (self.home.join(relative), self.work.join(relative));
        let has_name = relative.file_name().is_some() && relative.is_relative();
        let is_wanted = has_name
            && !self.own_files.contains(&to)
            && from.exists()
            && !self.work.starts_with(&from);
        if !is_wanted || from.is_dir() && !folders::fits(&from, LARGEST_COPY_BYTES) {
            return Ok(false);
        }
        match folders::copy(&from, &to) {
            // A word may well name something private, without meaning it.
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Ok(false),
            copied => copied.map(|()| true),
        }
    }

    fn stage_script(&self, script: &str) -> io::Result<String> {
        let is_gap = |c: char| c.is_whitespace() || "'\";()<>|&=".contains(c);
        // The folders that the script may have changed to.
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
                    self.stage_parent(&relative)?;
                    continue;
                }
                is_stranded |= !self.stage_named(&relative)?;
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
    fn stage_parent(&self, relative: &Path) -> io::Result<()> {
        match relative.parent() {
            Some(parent) if is_reachable(parent) && self.home.join(parent).is_dir() => {
                std::fs::create_dir_all(self.work.join(parent))
            }
            _ => Ok(()),
        }
    }

    /// Says whether the run now has what it needs of an existing path.
    fn stage_named(&self, relative: &Path) -> io::Result<bool> {
        if !is_reachable(relative) {
            return Ok(false);
        }
        let from = self.home.join(relative);
        let first_name = relative
            .components()
            .position(|part| part != Component::ParentDir)
            .map_or(0, |index| index + 1);
        let top: PathBuf = relative.components().take(first_name).collect();
        let is_whole = self.copy(&top)?;
        if from.is_dir() {
            std::fs::create_dir_all(self.work.join(relative))?;
        } else if is_code(&from) && top == relative {
            let neighbours = std::fs::read_dir(from.parent().unwrap_or(self.home))?
                .flatten()
                .map(|entry| entry.path());
            for neighbour in neighbours.filter(|path| {
                path.is_file() && (is_code(path) || path.extension().is_some_and(|e| e == "json"))
            }) {
                self.copy(&relative.with_file_name(neighbour.file_name().unwrap_or_default()))?;
            }
        } else if !self.work.join(relative).exists()
            && !self.own_files.contains(&self.work.join(relative))
        {
            return Ok(
                !(from.is_symlink() || !is_whole && is_executable(&from)) && self.copy(relative)?
            );
        }
        Ok(true)
    }
}

pub(super) fn is_code(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| CODE_EXTENSIONS.iter().any(|known| extension == *known))
}

pub(super) fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|found| {
        std::os::unix::fs::PermissionsExt::mode(&found.permissions()) & 0o100 != 0
    });
    #[cfg(not(unix))]
    is_code(path)
}

/// Whether a tidied path stays below the folders that hold the run's own files.
fn is_reachable(relative: &Path) -> bool {
    relative.components().filter(|part| *part == Component::ParentDir).count()
        < Path::new(WORKING_FOLDER).components().count()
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

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn paths_move_and_words_and_scripts_stay() {
        let home = tempfile::tempdir().unwrap();
        let scratch = crate::scratch::Scratch::new().unwrap();
        let work = scratch.working_folder();
        fs::create_dir(home.path().join("bin")).unwrap();
        for file in ["Life", "bin/life", "my life.py", "life.py", "helper.py", "out.txt", "top"] {
            fs::write(home.path().join(file), "").unwrap();
        }
        let stage = Stage { home: home.path(), work: &work, own_files: vec![work.join("out.txt")] };
        for (word, expected) in [
            ("bin/life", "HOME/bin/life"),
            ("./my life.py", "HOME/my life.py"),
            ("--log=bin/new.log", "--log=HOME/bin/new.log"),
            (".:bin/life", "HOME/:HOME/bin/life"),
            ("Life", "Life"),
            ("B3/S23", "B3/S23"),
            ("/threads:4", "/threads:4"),
            ("./out.txt", "./out.txt"),
            (
                "python3 life.py out.txt; cd bin && ../top",
                "python3 life.py out.txt; cd bin && ../top",
            ),
        ] {
            assert_eq!(
                stage.relocate(word, false).unwrap().replace(home.path().to_str().unwrap(), "HOME"),
                expected
            );
        }
        for copy in ["Life", "life.py", "helper.py", "bin/life", "top"] {
            assert!(fs::symlink_metadata(work.join(copy)).unwrap().is_file(), "{copy}");
        }
        assert!(!work.join("out.txt").exists());
    }
}
