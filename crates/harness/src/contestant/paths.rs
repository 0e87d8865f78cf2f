//! Paths in a contestant's command: keeping their meaning, and keeping them private.

use std::{
    env,
    path::{Component, Path},
};

/// What may stand before a path inside a word, as in `--config=life.ini` or a class path.
const LEADERS: &[char] = if cfg!(windows) { &['=', ';', ','] } else { &['=', ':', ','] };

/// The word that means in `scratch` what `word` meant in `home`, where the user typed it.
///
/// A path is made absolute. A bare name may be a file or just a word, like the `Life` in
/// `java Life`, so it stays, and `scratch` gets a link of that name. So do the names in a script.
pub(super) fn relocate(word: &str, home: &Path, scratch: &Path) -> String {
    if let Some(absolute) = absolute_if_path(word, home, scratch) {
        return absolute;
    }
    if word.contains(char::is_whitespace) {
        return relocate_script(word, home, scratch);
    }
    let parts = word.split_inclusive(LEADERS).map(|part| {
        let name = part.trim_end_matches(LEADERS);
        absolute_if_path(name, home, scratch)
            .map_or(part.to_owned(), |path| path + &part[name.len()..])
    });
    parts.collect()
}

fn absolute_if_path(text: &str, home: &Path, scratch: &Path) -> Option<String> {
    if text.is_empty() || text.starts_with('{') || Path::new(text).is_absolute() {
        return None;
    }
    let path =
        home.join(text.strip_prefix("./").filter(|rest| !rest.starts_with('/')).unwrap_or(text));
    let is_path = if text.contains(std::path::is_separator) || text == "." || text == ".." {
        // The file itself may be one that the program creates.
        path.exists()
            || !text.contains(char::is_whitespace) && path.parent().is_some_and(Path::is_dir)
    } else {
        path.exists() && !link(text, home, scratch)
    };
    is_path.then(|| path.to_string_lossy().into_owned())
}

fn relocate_script(script: &str, home: &Path, scratch: &Path) -> String {
    let is_gap = |c: char| c.is_whitespace() || "'\";()<>|&=".contains(c);
    let tokens = script.split_inclusive(is_gap).map(|token| {
        let mut components = Path::new(token.trim_end_matches(is_gap)).components();
        match components.find(|component| *component != Component::CurDir) {
            Some(Component::ParentDir) => {
                return format!("{}/{token}", join([home.to_string_lossy()]));
            }
            Some(Component::Normal(name)) if home.join(name).exists() => {
                link(&name.to_string_lossy(), home, scratch);
            }
            _ => {}
        }
        token.to_owned()
    });
    tokens.collect()
}

#[cfg(unix)]
fn link(name: &str, home: &Path, scratch: &Path) -> bool {
    std::os::unix::fs::symlink(home.join(name), scratch.join(name)).is_ok()
        || scratch.join(name).exists()
}

/// Links need privileges here.
#[cfg(not(unix))]
fn link(_: &str, _: &Path, _: &Path) -> bool {
    false
}

/// Makes each absolute path relative, or cuts it to its last name, since reports are handed in.
pub(super) fn redact(text: &str) -> String {
    let mut text = text.to_owned();
    // These may hold blanks, so they go before the text is split.
    for (folder, short) in [(env::current_dir().ok(), "."), (env::home_dir(), "~")] {
        if let Some(folder) = folder.filter(|folder| folder.parent().is_some()) {
            let separator = std::path::MAIN_SEPARATOR;
            text = text.replace(&format!("{}{separator}", folder.display()), &format!("{short}/"));
        }
    }
    let is_gap = |c: char| c.is_whitespace() || "'\"`()[]<>".contains(c) || LEADERS.contains(&c);
    let tokens = text.split_inclusive(is_gap).map(|token| {
        let path = Path::new(token.trim_end_matches(is_gap));
        let is_private = path.is_absolute() && !path.starts_with("/dev");
        token
            .rsplit(std::path::is_separator)
            .next()
            .filter(|name| is_private && name.len() + 1 < token.len())
            .unwrap_or(token)
    });
    tokens.collect()
}

/// Words as a shell would read them back. Placeholders need no quotes.
pub(super) fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = words.into_iter().map(|word| {
        let word = word.as_ref();
        let is_plain = !word.is_empty()
            && word.chars().all(|c| c.is_alphanumeric() || "{}=./_-:~".contains(c));
        shlex::try_quote(word).ok().filter(|_| !is_plain).map_or(word.to_owned(), String::from)
    });
    quoted.collect::<Vec<_>>().join(" ")
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn paths_move_and_words_stay() {
        let (home, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::create_dir(home.path().join("bin")).unwrap();
        for file in ["Life", "bin/life", "my life.py", "life.py"] {
            fs::write(home.path().join(file), "").unwrap();
        }
        for (word, expected) in [
            ("bin/life", "HOME/bin/life"),
            ("./my life.py", "HOME/my life.py"),
            ("--log=bin/new.log", "--log=HOME/bin/new.log"),
            (".:bin/life", "HOME/.:HOME/bin/life"),
            ("Life", "Life"),
            ("B3/S23", "B3/S23"),
            ("{output}", "{output}"),
            ("python3 life.py {input} && ../after", "python3 life.py {input} && HOME/../after"),
        ] {
            let moved = relocate(word, home.path(), scratch.path());
            assert_eq!(moved.replace(home.path().to_str().unwrap(), "HOME"), expected);
        }
        assert!(scratch.path().join("Life").is_file() && scratch.path().join("life.py").is_file());
    }

    #[test]
    fn no_absolute_path_is_kept() {
        let text = "File \"/srv/ana/life.py\", 3 / 4 --x=/opt/a/b >/dev/null";
        assert_eq!(redact(text), "File \"life.py\", 3 / 4 --x=b >/dev/null");
    }
}
