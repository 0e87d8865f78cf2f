//! Other people's programs: how they are named, started, watched and read.

mod launcher;
mod paths;
mod process;
mod stderr;
mod usage;

use std::{
    fs::{self, File},
    io,
    path::Path,
    str::FromStr,
    time::Duration,
};

pub(crate) use launcher::serve_as_launcher;
use lifebench_engine::{Board, Boundary, Kernel};
use lifebench_formats::Format;
use process::Scratch;
use serde::{Deserialize, Serialize};
pub use stderr::SECONDS_LABEL;

use crate::{
    Error, Result, environment,
    plan::OWN_NAME,
    store::{Failure, Outcome, Timing},
    verify,
};

const PLACEHOLDERS: [&str; 6] = ["input", "output", "generations", "threads", "rows", "columns"];

/// A program and its command. It parses from `NAME=COMMAND`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contestant {
    pub(crate) name: String,
    /// For people, with absolute paths cut short.
    pub(crate) command: String,
    /// Identifies the command as typed.
    command_sha256: String,
    pub(crate) protocol: Protocol,
    #[serde(skip)]
    words: Vec<String>,
    /// Whether the command that repeats the run must name this contestant.
    #[serde(skip)]
    pub(crate) is_from_flag: bool,
}

/// What a program reads, and how far its result can be verified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// It reads a matrix, and every cell of its output is checked.
    Matrix,
    /// It has one thread, reads RLE on a bounded grid, and crops its output to the live cells.
    CroppedRle,
    /// It has one thread and reads RLE, on an endless plane. That is another problem, so its result
    /// is not checked.
    UnboundedRle,
}

impl PartialEq for Contestant {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.command_sha256) == (&other.name, &other.command_sha256)
    }
}

impl FromStr for Contestant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A name may itself start with `=`.
        let text = text.trim();
        let name_start = text.len() - text.trim_start_matches('=').len();
        let end = text[name_start..].find('=').map(|end| name_start + end);
        let end = end.filter(|&end| !text[..end].contains('{')).ok_or(
            "write NAME=COMMAND, such as 'mine=./life {input} {output} {generations} {threads}'",
        )?;
        let name = text[..end].trim_end();
        if name.contains(char::is_control) {
            return Err("the name must be one line of text".to_owned());
        }
        if name == OWN_NAME {
            return Err(format!("the name {OWN_NAME} is taken by the built-in engine"));
        }
        let words = split_command(&text[end + 1..])?;
        Ok(Self { is_from_flag: true, ..Self::new(name, words, Protocol::Matrix) })
    }
}

/// Splits as a shell would, and refuses what would need a real shell.
pub(crate) fn split_command(command: &str) -> Result<Vec<String>, String> {
    // A backslash separates folders on Windows.
    let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    let words = shlex::split(&escaped).ok_or("the command has a quote that is not closed")?;
    if words.is_empty() {
        return Err("the command is empty".to_owned());
    }
    let is_operator = |word: &&String| ["<", ">", ">>", "|", "&&", "2>&1"].contains(&word.as_str());
    if let Some(operator) = words
        .iter()
        .filter(is_operator)
        .find(|word| command.split_whitespace().any(|bare| bare == *word))
    {
        return Err(format!(
            "the command runs without a shell, so `{operator}` needs sh -c '…' around it"
        ));
    }
    for word in &words {
        let name = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        if name.is_some_and(|name| {
            !name.is_empty()
                && name.chars().all(char::is_alphabetic)
                && !PLACEHOLDERS.contains(&name)
        }) {
            return Err(format!("{word} is not one of {{{}}}", PLACEHOLDERS.join("}, {")));
        }
    }
    Ok(words)
}

impl Contestant {
    /// A contestant from the words of its command, the program first.
    pub fn new(name: &str, words: Vec<String>, protocol: Protocol) -> Self {
        Self {
            name: name.to_owned(),
            command: paths::join(words.iter().map(|word| paths::redact(word))),
            command_sha256: environment::sha256(words.join("\0")),
            protocol,
            words,
            is_from_flag: false,
        }
    }

    /// It writes to standard output, since `-o` would wait for the disk, as no contestant does.
    pub(crate) fn lifebench(program: &Path, kernel: Kernel, boundary: Boundary) -> Self {
        let arguments = format!(
            "run {{input}} {{generations}} --threads {{threads}} --kernel {kernel} --boundary {boundary} --print-seconds"
        );
        let words = [program.to_string_lossy().as_ref()]
            .into_iter()
            .chain(arguments.split(' '))
            .map(String::from)
            .collect();
        Self::new(OWN_NAME, words, Protocol::Matrix)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    /// A shell command that does the `job` with these files, where the user stands.
    pub(crate) fn shell_command(&self, job: &Job<'_>, input: &str, output: &str) -> String {
        let mut command = paths::join(self.words.iter().map(|word| job.fill(word, input, output)));
        if !self.mentions("{threads}") {
            command = format!("OMP_NUM_THREADS={} {command}", job.threads);
        }
        if !self.mentions("{input}") {
            command += &format!(" < {}", paths::join([input]));
        }
        command
    }
}

/// One run's task.
pub(crate) struct Job<'a> {
    pub(crate) board: &'a Board,
    pub(crate) boundary: Boundary,
    pub(crate) generations: u64,
    pub(crate) threads: usize,
    pub(crate) timeout: Duration,
}

impl Job<'_> {
    fn fill(&self, word: &str, input: &str, output: &str) -> String {
        let size = self.board.size();
        let numbers =
            [self.generations, self.threads as u64, size.rows() as u64, size.columns() as u64];
        let values =
            [input.to_owned(), output.to_owned()].into_iter().chain(numbers.map(|n| n.to_string()));
        let pairs = PLACEHOLDERS.iter().zip(values);
        pairs.fold(word.to_owned(), |word, (name, value)| {
            word.replace(&format!("{{{name}}}"), &value)
        })
    }
}

/// A run that ended well, whether or not its board is right.
pub(crate) struct Finished {
    /// `None` on an endless plane.
    pub(crate) board: Option<Board>,
    timing: Timing,
    stderr_tail: String,
}

impl Finished {
    pub(crate) fn verified(self, protocol: Protocol, expected: &Board) -> Outcome {
        let compare =
            if protocol == Protocol::CroppedRle { verify::same_when_cropped } else { verify::same };
        let verdict = self.board.as_ref().map_or(Ok(()), |board| compare(board, expected));
        verdict.map_err(|cause| Failure::Wrong(stderr::explain(&cause, &self.stderr_tail)))?;
        Ok(self.timing)
    }
}

/// Runs a contestant once, in a fresh folder. The outer error is the harness's own.
pub(crate) fn run(contestant: &Contestant, job: &Job<'_>) -> Result<Result<Finished, Failure>> {
    let own_fault =
        |cause: io::Error| Error::cannot("prepare a run in", std::env::temp_dir().display(), cause);
    let scratch = Scratch::new(if contestant.protocol == Protocol::Matrix { "txt" } else { "rle" })
        .map_err(own_fault)?;
    write_input(&scratch.input, contestant.protocol, job).map_err(own_fault)?;
    let (timing, stderr_tail) = match process::run(contestant, job, &scratch)? {
        Ok(ended) => ended,
        Err(failure) => return Ok(Err(failure)),
    };
    if contestant.protocol == Protocol::UnboundedRle {
        return Ok(Ok(Finished { board: None, timing, stderr_tail }));
    }
    Ok(match read_output(&scratch.output, contestant.mentions("{output}")) {
        Ok(board) => Ok(Finished { board: Some(board), timing, stderr_tail }),
        Err(cause) => Err(Failure::Failed(stderr::explain(&cause, &stderr_tail))),
    })
}

fn write_input(path: &Path, protocol: Protocol, job: &Job<'_>) -> io::Result<()> {
    let format = if protocol == Protocol::Matrix { Format::Matrix } else { Format::Rle };
    if protocol != Protocol::UnboundedRle {
        return lifebench_formats::write(File::create(path)?, job.board, job.boundary, format);
    }
    let mut text = Vec::new();
    lifebench_formats::write(&mut text, job.board, job.boundary, format)?;
    // The first colon starts the rule's suffix, which names the grid.
    let suffix = text.iter().position(|&byte| byte == b':').unwrap_or(0);
    let length = text[suffix..].iter().take_while(|&&byte| byte != b'\n').count();
    text.drain(suffix..suffix + length);
    fs::write(path, text)
}

fn read_output(path: &Path, is_named: bool) -> Result<Board, String> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() && found.len() > 0 => {}
        Ok(found) if found.is_file() && is_named => {
            return Err("the output file is empty".to_owned());
        }
        _ if is_named => return Err("no output file was written".to_owned()),
        _ => {
            return Err(
                "no board came on standard output, and the command has no {output}".to_owned()
            );
        }
    }
    let loaded =
        File::open(path).map_err(Into::into).and_then(|file| lifebench_formats::read(file, None));
    loaded.map(|loaded| loaded.board).map_err(|cause| format!("the output is not a board: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_commands_are_split() {
        let parsed: Contestant = "=a b=./life --in={input} 'two words'".parse().unwrap();
        assert_eq!(parsed.name, "=a b");
        assert_eq!(parsed.words, ["./life", "--in={input}", "two words"]);
        for (text, words) in [
            ("./life {input} --n={rows}", "NAME=COMMAND"),
            ("=./life", "NAME=COMMAND"),
            ("a=", "empty"),
            ("a=life 'open", "quote"),
            ("a=life > {output}", "without a shell"),
            ("a=life {gens}", "{gens} is not one of {input}"),
            ("lifebench=life", "taken"),
        ] {
            let error = text.parse::<Contestant>().unwrap_err();
            assert!(error.contains(words), "{text}: {error}");
        }
    }
}
