//! A command's variables, words and placeholders.

use super::{home::with_home, quoting};

const PLACEHOLDERS: [&str; 10] = [
    "input",
    "output",
    "generations",
    "frames",
    "threads",
    "rows",
    "columns",
    "population",
    "rule",
    "boundary",
];
const OPERATORS: [&str; 8] = ["<", ">", ">>", "|", "&&", "||", "2>&1", "2>"];

#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    /// From the leading `NAME=value` words.
    pub(crate) variables: Vec<(String, String)>,
    /// The program, then its arguments.
    pub words: Vec<String>,
}

impl CommandLine {
    /// Refuses an unknown placeholder, and what would need a real shell.
    pub fn parse(command: &str) -> Result<Self, String> {
        let line = Self::split(command)?;
        let is_one_name = |word: &&String| word.starts_with('{') && word.ends_with('}');
        line.words.iter().filter(is_one_name).try_for_each(|word| check_placeholders(word, &[]))?;
        Ok(line)
    }

    pub(crate) fn split(command: &str) -> Result<Self, String> {
        let mut line = Self { variables: Vec::new(), words: Vec::new() };
        for word in quoting::split(command, cfg!(windows))? {
            if word.bare_start == word.text && OPERATORS.contains(&word.text.as_str()) {
                return Err(format!(
                    "the command runs without a shell, so `{}` needs sh -c '…' around it",
                    word.text
                ));
            }
            let is_name = |name: &&str| {
                name.starts_with(|c: char| !c.is_ascii_digit())
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            let name = word.bare_start.split_once('=').map(|(name, _)| name).filter(is_name);
            let text = with_home(&word.text, word.bare_start.len());
            match name.filter(|_| line.words.is_empty()) {
                Some(name) => {
                    line.variables.push((name.to_owned(), text[name.len() + 1..].to_owned()))
                }
                None => line.words.push(text),
            }
        }
        if line.words.is_empty() { Err("the command is empty".to_owned()) } else { Ok(line) }
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.words
            .iter()
            .chain(self.variables.iter().map(|(_, value)| value))
            .any(|word| word.contains(placeholder))
    }
}

/// Fails if a name in braces is neither a placeholder nor one of the `extra` ones.
pub(crate) fn check_placeholders(text: &str, extra: &[&str]) -> Result<(), String> {
    let mut names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_unknown = |name: &&str| {
        !name.is_empty()
            && name.chars().all(|c| c.is_alphabetic() || c == '_')
            && !PLACEHOLDERS.contains(name)
            && !extra.contains(name)
    };
    names.find(is_unknown).map_or(Ok(()), |name| {
        Err(format!("{{{name}}} is not one of {{{}}}", PLACEHOLDERS.join("}, {")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_and_the_home_folder_work_as_in_a_shell() {
        let home = std::env::home_dir().unwrap().display().to_string();
        let line = CommandLine::parse("A=1 B='x y' C=~/c ~/life D=2 '~/kept' '>'").unwrap();
        let variables = [("A", "1"), ("B", "x y"), ("C", &format!("{home}/c"))];
        assert_eq!(
            line.variables,
            variables.map(|(name, value)| (name.to_owned(), value.to_owned()))
        );
        assert_eq!(line.words, [&format!("{home}/life"), "D=2", "~/kept", ">"]);
    }

    #[test]
    fn what_cannot_run_is_refused() {
        for (command, words) in [
            ("A=1", "empty"),
            ("life 'open", "quote"),
            ("life > {output}", "without a shell"),
            ("life {gens}", "{gens} is not one of {input}"),
        ] {
            assert!(CommandLine::parse(command).unwrap_err().contains(words), "{command}");
        }
    }
}
