//! A profile: all that it takes to drive one program. `docs/contestants.md` describes the keys.

mod input;
mod points;

use std::{collections::BTreeMap, fs, path::Path};

pub use input::{Input, Layout};
use lifebench_engine::{Boundary, MAX_THREADS, Rule, Size};
pub use points::{Group, Points, SpeedupPoints};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, as_text, command::CommandLine, reference::Game, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub name: Option<String>,
    /// A line for the shell.
    pub build: Option<String>,
    /// Empty until a command is given.
    pub run: String,
    /// A line for the shell that prints the compiler's or the interpreter's version.
    pub version: Option<String>,
    /// Words to put before every build and run, such as a sandbox's.
    pub prefix: Option<String>,
    #[serde(with = "as_text::option")]
    pub boundary: Option<Boundary>,
    #[serde(with = "as_text::option")]
    pub rule: Option<Rule>,
    pub verify: Verification,
    /// This and the next are empty if the program takes any.
    #[serde(with = "as_text::list")]
    pub sizes: Vec<Size>,
    pub threads: Vec<usize>,
    pub shapes: Shapes,
    pub threads_divide_rows: bool,
    pub env: BTreeMap<String, String>,
    pub input: Input,
    pub output: Output,
    pub time: Option<TimeLine>,
    pub limits: Limits,
    pub points: Option<Points>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shapes {
    #[default]
    Square,
    Any,
}

/// How far a program's result can be checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verification {
    #[default]
    Exact,
    /// The output is cut to its live cells, and so has lost its position.
    Cropped,
    /// The program plays on an endless plane. That is another problem, so nothing is checked.
    Unbounded,
}

/// Where the answer is. What is `None` is left to the tolerant reader.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Output {
    pub file: Option<String>,
    pub layout: Option<Layout>,
    pub live: Option<String>,
    pub dead: Option<String>,
    /// Accepted so that `[input]`'s keys can be copied. Any separator is read.
    pub separator: Option<String>,
    pub pair: Option<String>,
    pub origin: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeLine {
    /// Its first group is the number.
    pub pattern: String,
    #[serde(default)]
    pub unit: TimeUnit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TimeUnit {
    #[default]
    S,
    Ms,
    Us,
    Ns,
}

impl TimeUnit {
    pub const ALL: [Self; 4] = [Self::S, Self::Ms, Self::Us, Self::Ns];

    pub fn seconds(self) -> f64 {
        [1.0, 1e-3, 1e-6, 1e-9][self as usize]
    }

    /// The unit that a word names, in English or a language close to it.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        match word.as_str() {
            "ms" => Some(Self::Ms),
            "us" | "µs" | "μs" => Some(Self::Us),
            "ns" => Some(Self::Ns),
            _ if starts(&["mili", "milli", "msec"]) => Some(Self::Ms),
            _ if starts(&["micro", "mikro", "usec"]) => Some(Self::Us),
            _ if starts(&["nano", "nsec"]) => Some(Self::Ns),
            _ if word == "s" || starts(&["sec", "seg", "sek"]) => Some(Self::S),
            _ => None,
        }
    }
}

/// Where a build or a run is ended. `grade` fills in what is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub build_seconds: Option<f64>,
    pub run_seconds: Option<f64>,
    pub memory_mib: Option<u32>,
    /// What a build or a run may add to its folder, and what it may print.
    pub output_mib: Option<u32>,
}

impl Profile {
    /// The keys that count in a submission's own profile.
    pub const SUBMISSION_KEYS: [&str; 5] = ["build", "run", "input", "output", "time"];

    /// Today's protocol, for a bare command.
    pub fn of_command(command: &str) -> Self {
        Self { run: command.trim().to_owned(), ..Self::default() }
    }

    pub fn load(path: &Path) -> Result<Self> {
        let mut profile = read(path)
            .and_then(|text| Self::parse(&text))
            .map_err(|cause| Error::in_file(path, cause))?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        profile.name.get_or_insert_with(|| text::printable(&stem));
        Ok(profile)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let profile: Self = toml::from_str(text).map_err(|error| located(text, &error))?;
        profile.validate().map_err(|(key, cause)| at_key(text, key, &cause))?;
        Ok(profile)
    }

    /// This profile with a submission's own keys, and the names of the keys that it may not set.
    pub fn with_submissions(&self, path: &Path) -> Result<(Self, Vec<String>), String> {
        #[derive(Deserialize)]
        struct Own {
            build: Option<String>,
            run: Option<String>,
            input: Option<Input>,
            output: Option<Output>,
            time: Option<TimeLine>,
        }

        let text = read(path)?;
        let own: Own = toml::from_str(&text).map_err(|error| located(&text, &error))?;
        let keys = toml::from_str::<toml::Table>(&text)
            .unwrap_or_default()
            .into_iter()
            .map(|(key, _)| key);
        let base = self.clone();
        let merged = Self {
            build: own.build.or(base.build),
            run: own.run.unwrap_or(base.run),
            input: own.input.unwrap_or(base.input),
            output: own.output.unwrap_or(base.output),
            time: own.time.or(base.time),
            ..base
        };
        merged.validate().map_err(|(key, cause)| at_key(&text, key, &cause))?;
        Ok((merged, keys.filter(|key| !Self::SUBMISSION_KEYS.contains(&key.as_str())).collect()))
    }

    /// Fails with the key at fault, and the cause.
    pub fn validate(&self) -> Result<(), (&'static str, String)> {
        let demand = |is_so: bool, key: &'static str, cause: &str| {
            is_so.then_some(()).ok_or((key, cause.to_owned()))
        };
        if !self.run.is_empty() {
            CommandLine::parse(&self.run).map_err(|cause| ("run", cause))?;
        }
        self.prefix
            .as_deref()
            .map(CommandLine::split)
            .transpose()
            .map_err(|cause| ("prefix", cause))?;
        let is_one_line =
            |name: &String| !name.trim().is_empty() && !name.contains(char::is_control);
        demand(
            self.name.as_ref().is_none_or(is_one_line),
            "name",
            "the name must be one line of text",
        )?;
        let are_threads = self.threads.iter().all(|count| (1..=MAX_THREADS).contains(count));
        demand(are_threads, "threads", "the limit is 1 to 1024 threads")?;
        let is_variable = |(name, value): (&String, &String)| {
            !name.is_empty() && !name.contains(['=', '\0']) && !value.contains('\0')
        };
        demand(
            self.env.iter().all(is_variable),
            "[env]",
            "a variable's name is empty, or holds = or a zero byte",
        )?;
        for file in self.input.file.iter().chain(&self.output.file) {
            demand(
                input::stays_inside(file),
                "file",
                "the file must lie inside the run's own folder",
            )?;
            crate::command::check_placeholders(file, &["input_stem"])
                .map_err(|cause| ("file", cause))?;
        }
        self.input.validate()?;
        self.output.pair.as_deref().map(input::validate_pair).transpose()?;
        let Output { live, dead, .. } = &self.output;
        let is_visible = live.as_ref().is_none_or(|live| !live.trim().is_empty());
        demand(
            is_visible && (live.is_none() || live != dead),
            "live",
            "live must be visible, and differ from dead",
        )?;
        if let Some(time) = &self.time {
            let pattern =
                Regex::new(&time.pattern).map_err(|error| ("pattern", error.to_string()))?;
            demand(
                pattern.captures_len() > 1,
                "pattern",
                "the number needs a group round it, such as ([0-9.,]+)",
            )?;
        }
        let Limits { build_seconds, run_seconds, memory_mib, output_mib } = self.limits;
        let amounts =
            [build_seconds, run_seconds, memory_mib.map(f64::from), output_mib.map(f64::from)];
        demand(
            amounts.iter().flatten().all(|&n| n > 0.0 && n <= 1e9),
            "[limits]",
            "each limit must be above 0",
        )?;
        self.points.as_ref().map_or(Ok(()), Points::validate).map_err(|cause| ("[points]", cause))
    }

    pub fn game(&self) -> Game {
        Game { rule: self.rule.unwrap_or_default(), boundary: self.boundary.unwrap_or_default() }
    }

    /// Whether the program's stated demands allow this run.
    pub fn allows(&self, size: Size, threads: usize) -> bool {
        let is_square = size.rows() == size.columns();
        let takes_size = match self.sizes[..] {
            [] => is_square || self.shapes == Shapes::Any,
            _ => self.sizes.contains(&size),
        };
        takes_size
            && (self.threads.is_empty() || self.threads.contains(&threads))
            && (!self.threads_divide_rows || size.rows().is_multiple_of(threads))
    }
}

fn read(path: &Path) -> Result<String, String> {
    const LARGEST_BYTES: u64 = 1 << 20;

    let mut bytes = Vec::new();
    let whole = fs::File::open(path).and_then(|file| {
        std::io::Read::read_to_end(&mut std::io::Read::take(file, LARGEST_BYTES), &mut bytes)
    });
    match whole.map_err(|cause| format!("cannot read it: {cause}"))? as u64 {
        LARGEST_BYTES => Err("it is too large to be a profile".to_owned()),
        _ => Ok(text::decode(&bytes)),
    }
}

fn located(text: &str, error: &toml::de::Error) -> String {
    let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start).min(text.len())];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let cause = text::printable(error.message()).replace("unknown field", "unknown key");
    let has_curly_quotes =
        text.lines().nth(line - 1).is_some_and(|line| line.contains(['“', '”', '‘', '’']));
    format!(
        "line {line}: {cause}{}",
        if has_curly_quotes { "; write straight quotes, not curly ones" } else { "" }
    )
}

fn at_key(text: &str, key: &str, cause: &str) -> String {
    let is_key = |line: &str| {
        line.trim()
            .strip_prefix(key)
            .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('='))
    };
    match text.lines().position(is_key) {
        Some(index) => format!("line {}: {cause}", index + 1),
        None => format!("{key}: {cause}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, words) in [
            ("run = 'a'\nboundry = 'torus'", "line 2: unknown key `boundry`"),
            ("run = 'a'\n[input]\n\nheadr = ''", "line 4: unknown key `headr`"),
            ("\nrun = 'a {gens}'", "line 2: {gens} is not one of"),
            ("run = 'a'\nrule = 'B9'", "line 2: `B9` is not"),
            ("run = “a”", "straight quotes"),
            ("run = 'a'\n[output]\nfile = '../x'", "line 3: the file must lie inside"),
            ("run = 'a'\n[input]\nheader = '{size}'", "line 3: {size} is not one of"),
            ("run = 'a'\n[time]\npattern = 'Time'", "line 3: the number needs a group"),
            ("run = 'a'\n[points]\nrule = -1", "line 2: "),
        ] {
            let error = Profile::parse(text).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }

    #[test]
    fn sizes_may_be_numbers_and_demands_are_kept() {
        let profile = Profile::parse("sizes = [360, '20x40']\nthreads_divide_rows = true").unwrap();
        let allows = |size: &str, threads| profile.allows(size.parse().unwrap(), threads);
        assert_eq!(
            [allows("360", 5), allows("20x40", 4), allows("360", 7), allows("100", 1)],
            [true, true, false, false]
        );
    }
}
