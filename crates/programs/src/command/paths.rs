//! Paths in commands and messages: short and private, since reports are handed in.

use std::{
    env,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use super::{home::with_home, line::CommandLine, quoting::join};

/// The path that a [`shortened`] one stands for.
pub fn expanded(path: &Path) -> PathBuf {
    path.to_str().map_or(path.to_owned(), |text| with_home(text, 1).into())
}

/// With the current folder as `.` and the home folder as `~`, so that it still leads to its file.
pub fn shortened(word: &str, current: Option<&Path>) -> String {
    let start =
        word.find('=').filter(|_| !Path::new(word).is_absolute()).map_or(0, |equals| equals + 1);
    let (before, path) = word.split_at(start);
    let folders = [(current.map(Path::to_owned), "."), (env::home_dir(), "~")];
    let short = folders.into_iter().find_map(|(folder, short)| {
        let folder = folder.filter(|folder| folder.parent().is_some())?;
        Some(format!("{before}{short}/{}", Path::new(path).strip_prefix(folder).ok()?.display()))
    });
    short.unwrap_or_else(|| word.to_owned())
}

/// A command that does the same in the folder `current`, with its paths shortened.
pub fn shortened_command(command: &str, current: Option<&Path>) -> String {
    let Ok(line) = CommandLine::split(command) else { return command.to_owned() };
    let variables = line
        .variables
        .iter()
        .map(|(name, value)| format!("{name}={}", join([shortened(value, current)])));
    let words = join(line.words.iter().map(|word| shortened(word, current)));
    let short = variables.chain([words]).collect::<Vec<_>>().join(" ");
    let has_long_path = line
        .words
        .iter()
        .chain(line.variables.iter().map(|(_, value)| value))
        .any(|word| shortened(word, current) != *word);
    if has_long_path { short } else { command.to_owned() }
}

/// Makes each absolute path in a message relative, or cuts it to its last name.
pub fn redact(text: &str) -> String {
    let mut text = text.to_owned();
    // These may hold blanks, so they go before the text is split.
    for (folder, short) in [(env::current_dir().ok(), "."), (env::home_dir(), "~")] {
        if let Some(folder) = folder.filter(|folder| folder.parent().is_some()) {
            text = text
                .replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), &format!("{short}/"));
        }
    }
    let is_gap =
        |c: char| c.is_whitespace() || "'\"`()[]<>=,;".contains(c) || c == ':' && !cfg!(windows);
    let tokens = text.split_inclusive(is_gap).map(|token| {
        let path = Path::new(token.trim_end_matches(is_gap));
        let is_private = path.is_absolute() && !path.starts_with("/dev");
        let last = token.rsplit(std::path::is_separator).next();
        last.filter(|name| is_private && name.len() + 1 < token.len()).unwrap_or(token)
    });
    tokens.collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_message_keeps_no_absolute_path() {
        let text = "File \"/srv/ana/life.py\", 3 / 4 --x=/opt/a/b >/dev/null";
        assert_eq!(redact(text), "File \"life.py\", 3 / 4 --x=b >/dev/null");
    }

    #[test]
    fn a_shortened_command_still_names_its_files() {
        let home = env::home_dir().unwrap().display().to_string();
        let command = format!("A=/here/a /usr/bin/python3 '{home}/my life.py' /here/x");
        assert_eq!(
            shortened_command(&command, Some(Path::new("/here"))),
            "A=./a /usr/bin/python3 ~/'my life.py' ./x"
        );
    }
}
