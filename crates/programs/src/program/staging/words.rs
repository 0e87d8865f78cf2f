//! A word that is plainly a path is made absolute. A bare name may be a file or just a word, like the
//! `Life` in `java Life`, so it stays, and the run gets a copy of that name.

use std::{
    io,
    path::{Component, Path, PathBuf, is_separator},
};

use super::stage::Stage;
use crate::program::file_kinds::{is_code, shell_script};

/// What may stand before a path inside a word, as in `--config=life.ini` or a class path.
const LEADERS: &[char] = if cfg!(windows) { &['=', ';', ','] } else { &['=', ':', ','] };

impl Stage<'_> {
    /// The word that means in the run's folder what `word` meant at home.
    pub(in crate::program) fn relocate(&self, word: &str) -> io::Result<String> {
        // A script's file stays where it is, but the paths in it start at the run's folder.
        if Path::new(word).is_relative()
            && let Some(script) = shell_script(&self.home.join(word))
        {
            self.stage_script(&script)?;
        }
        if let Some(absolute) = self.absolute(word) {
            return Ok(absolute);
        }
        if word.contains(char::is_whitespace) && !self.home.join(word).exists() {
            return self.stage_script(word);
        }
        let mut relocated = String::new();
        for part in word.split_inclusive(LEADERS) {
            let name = part.trim_end_matches(LEADERS);
            let leader = &part[name.len()..];
            if let Some(absolute) = self.absolute(name) {
                relocated += &(absolute + leader);
                continue;
            }
            if !name.contains(is_separator) {
                self.copy(Path::new(name))?;
            }
            relocated += part;
        }
        Ok(relocated)
    }

    /// The word for a run that has a copy of all of `home`. What a copy leaves out, such as a virtual
    /// environment, is used in place.
    pub(in crate::program) fn beside_copy(&self, word: &str) -> String {
        let is_left_out = self.home.join(word).is_file() && !self.work.join(word).exists();
        if is_left_out && let Some(absolute) = self.absolute(word) {
            return absolute;
        }
        word.to_owned()
    }

    /// An earlier word may have named a folder to start in, as in `mpirun --wdir build ./life`.
    fn lies_in_a_copied_folder(&self, relative: &Path) -> bool {
        let mut entries = self.work.read_dir().into_iter().flatten().flatten();
        entries.any(|entry| entry.path().join(relative).is_file())
    }

    /// `None` unless `text` is plainly a relative path.
    fn absolute(&self, text: &str) -> Option<String> {
        // On Windows, a leading slash starts a switch.
        let is_rooted = text.starts_with(is_separator) || Path::new(text).is_absolute();
        let starts_with_placeholder = text.starts_with('{');
        if text.is_empty() || is_rooted || starts_with_placeholder {
            return None;
        }
        let relative: PathBuf =
            Path::new(text).components().filter(|part| *part != Component::CurDir).collect();
        let path = self.home.join(&relative);
        if !is_plainly_a_path(text, &path) || self.is_own_file(&relative) {
            return None;
        }
        if !path.exists() && self.lies_in_a_copied_folder(&relative) {
            return None;
        }
        // A program may append a name to it. With nothing joined to `home`, the slash is there already.
        let needs_slash = text.ends_with(is_separator) && !relative.as_os_str().is_empty();
        Some(format!("{}{}", path.display(), if needs_slash { "/" } else { "" }))
    }
}

/// `at_home` is what `text` names, if it is a path.
fn is_plainly_a_path(text: &str, at_home: &Path) -> bool {
    let is_bare_name = !text.contains(is_separator) && text != "." && text != "..";
    if is_bare_name {
        return is_code(at_home) && at_home.is_file();
    }
    // The file itself may be one that the program creates.
    let could_be_created =
        !text.contains(char::is_whitespace) && at_home.parent().is_some_and(Path::is_dir);
    at_home.exists() || could_be_created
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
            ("bin", "bin"),
            ("./life", "./life"),
            ("B3/S23", "B3/S23"),
            ("/threads:4", "/threads:4"),
            ("./out.txt", "./out.txt"),
            (
                "python3 life.py out.txt; cd bin && ../top",
                "python3 life.py out.txt; cd bin && ../top",
            ),
        ] {
            assert_eq!(
                stage.relocate(word).unwrap().replace(home.path().to_str().unwrap(), "HOME"),
                expected
            );
        }
        for copy in ["Life", "life.py", "helper.py", "bin/life", "top"] {
            assert!(fs::symlink_metadata(work.join(copy)).unwrap().is_file(), "{copy}");
        }
        assert!(!work.join("out.txt").exists());
    }
}
