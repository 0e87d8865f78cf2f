//! What the values in a profile must satisfy.

use std::path::{Component, Path};

use lifebench_engine::MAX_THREADS;
use regex_lite::Regex;

use super::{
    input::{Input, Layout},
    keys::{Limits, MOST_BUILT_IN_GENERATIONS, Output, Profile, TimeLine, Verification},
    points::{Group, Points, SpeedupPoints},
    start::Start,
};
use crate::{
    command::{self, CommandLine},
    scratch::MOST_STEPS_UP,
};

pub struct Mistake {
    pub key: &'static str,
    pub cause: String,
}

type Validated = Result<(), Mistake>;

fn mistake(key: &'static str, cause: &str) -> Validated {
    Err(Mistake { key, cause: cause.to_owned() })
}

fn under<T>(key: &'static str, outcome: Result<T, String>) -> Result<T, Mistake> {
    outcome.map_err(|cause| Mistake { key, cause })
}

impl Profile {
    pub fn validate(&self) -> Validated {
        if !self.run.is_empty() {
            under("run", CommandLine::parse(&self.run))?;
        }
        if let Some(answers) = self.typed(1) {
            under("stdin", command::check_placeholders(&answers, &[]))?;
        }
        for value in self.constants.values() {
            under("[constants]", command::check_placeholders(value, &[]))?;
        }
        if let Some(prefix) = &self.prefix {
            under("prefix", CommandLine::split(prefix))?;
        }
        if let Some(name) = &self.name
            && (name.trim().is_empty() || name.contains(char::is_control))
        {
            return mistake("name", "the name must be one line of text");
        }
        if !self.threads.iter().all(|count| (1..=MAX_THREADS).contains(count)) {
            return mistake("threads", "the limit is 1 to 1024 threads");
        }
        // Only a program that reads a board is run for its count again and again.
        let is_tested_often = self.verify != Verification::None && !self.makes_its_board();
        match self.generations {
            Some(0) => return mistake("generations", "the least is 1 generation"),
            Some(count) if count > MOST_BUILT_IN_GENERATIONS && is_tested_often => {
                return mistake("generations", "the limit is 1 to 5000 generations");
            }
            Some(1_000_001..) => {
                return mistake("generations", "the limit is a million generations");
            }
            _ => {}
        }
        validate_own_board(self)?;
        for (name, value) in &self.env {
            if name.is_empty() || name.contains(['=', '\0']) || value.contains('\0') {
                return mistake("[env]", "a variable's name is empty, or holds = or a zero byte");
            }
        }
        self.input.file.iter().chain(&self.output.file).try_for_each(|file| validate_file(file))?;
        validate_input(&self.input)?;
        validate_output(&self.output, self.makes_its_board())?;
        self.time.iter().try_for_each(validate_time)?;
        validate_limits(self.limits)?;
        self.points.iter().try_for_each(validate_points)
    }
}

fn validate_own_board(profile: &Profile) -> Validated {
    /// It is repeated for each generation.
    const LONGEST_ANSWER_BYTES: usize = 32;
    if profile.stdin_each.as_ref().is_some_and(|answer| answer.len() > LONGEST_ANSWER_BYTES) {
        return mistake("stdin_each", "the limit is 32 bytes");
    }
    let output = &profile.output;
    match (profile.verify, &profile.start) {
        (Verification::Population, None | Some(Start::Repeatable)) => {
            return mistake("verify", "counts need a `start`: \"printed\", or a board");
        }
        (Verification::Exact, Some(Start::Repeatable)) if !profile.sets_generations() => {
            return mistake("start", "a repeatable start needs {generations} in the command");
        }
        (Verification::Exact | Verification::Population, _) | (_, None) => {}
        (_, Some(_)) => {
            return mistake("start", "only a last board or counts need a start, so leave it out");
        }
    }
    if profile.makes_its_board() && profile.passes("{input}") {
        return mistake("run", "a program that makes its own board is given no {input}");
    }
    if profile.endless && !matches!(profile.verify, Verification::Frames | Verification::Population)
    {
        return mistake("endless", "an endless program must show frames or counts");
    }
    if output.margins().iter().any(|&lines| lines > 9) {
        return mistake("margins", "the limit is 9 lines at each side");
    }
    if output.window.is_some() && profile.verify != Verification::Frames {
        return mistake("window", "a window goes with verify = \"frames\"");
    }
    if output.every.is_some_and(|every| !(1..=MOST_BUILT_IN_GENERATIONS).contains(&every)) {
        return mistake("every", "the limit is 1 to 5000 generations");
    }
    match &output.count {
        Some(count) => {
            let pattern = under("count", Regex::new(count).map_err(|error| error.to_string()))?;
            if !pattern.capture_names().any(|name| name == Some("count")) {
                return mistake("count", r"the number needs a group such as (?<count>\d+)");
            }
            Ok(())
        }
        None if profile.verify == Verification::Population => {
            mistake("verify", "counts need a pattern for their lines, as `count` under [output]")
        }
        None => Ok(()),
    }
}

fn validate_file(file: &str) -> Validated {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let path = Path::new(file);
    let steps_up = path.components().take_while(|part| *part == Component::ParentDir).count();
    let is_within_reach =
        steps_up <= MOST_STEPS_UP && path.components().skip(steps_up).all(is_plain);
    if path.file_name().is_none() || !is_within_reach || file.contains('\0') {
        return mistake(
            "file",
            "the file must lie inside the run's own folder, or at most two folders up",
        );
    }
    under("file", command::check_placeholders(file, &["input_stem"]))
}

fn validate_input(input: &Input) -> Validated {
    for (key, text) in [("header", &input.header), ("footer", &input.footer)] {
        under(key, command::check_placeholders(text.as_deref().unwrap_or_default(), &[]))?;
    }
    let is_binary = matches!(input.layout, Layout::Pgm | Layout::Bytes);
    if is_binary && !input.live().parse().is_ok_and(|level: u8| level > 0) {
        return mistake("live", "in a PGM or among bytes, live is a value from 1 to 255");
    }
    if input.live() == input.dead || input.live().is_empty() || input.dead.is_empty() {
        return mistake("live", "live and dead must differ, and neither may be empty");
    }
    let is_one_mark = |symbol: &str| symbol.chars().count() == 1 && symbol.parse::<u8>().is_err();
    if input.layout == Layout::Runs && !(is_one_mark(input.live()) && is_one_mark(&input.dead)) {
        return mistake("live", "in runs, live and dead are each one character, and no digit");
    }
    if input.origin > 1 {
        return mistake("origin", "cells count from 0 or from 1");
    }
    validate_pair(&input.pair)
}

fn validate_output(output: &Output, makes_its_board: bool) -> Validated {
    if output.file.is_some() && output.stream.is_some() {
        return mistake(
            "stream",
            "the answer is in a file or on a stream, so give only one of them",
        );
    }
    output.pair.iter().try_for_each(|pair| validate_pair(pair))?;
    // Only the reader of frames can take blanks for live cells.
    let is_blank = |symbol: &str| symbol.trim().is_empty();
    let may_be_blank = makes_its_board && !output.dead.as_deref().is_none_or(is_blank);
    if let Some(live) = &output.live
        && ((is_blank(live) && !may_be_blank) || output.live == output.dead)
    {
        return mistake("live", "live must be visible, and differ from dead");
    }
    Ok(())
}

fn validate_pair(pair: &str) -> Validated {
    if !pair.contains("{row}") || !pair.contains("{column}") {
        return mistake("pair", "a pair needs both {row} and {column}");
    }
    Ok(())
}

fn validate_time(time: &TimeLine) -> Validated {
    let pattern = under("pattern", Regex::new(&time.pattern).map_err(|error| error.to_string()))?;
    if pattern.captures_len() < 2 {
        return mistake("pattern", "the number needs a group round it, such as ([0-9.,]+)");
    }
    Ok(())
}

fn validate_limits(limits: Limits) -> Validated {
    /// More seconds than this would not fit a `Duration` once they are multiplied.
    const LARGEST: f64 = 1e9;

    let Limits { build_seconds, run_seconds, memory_mib, output_mib } = limits;
    let amounts =
        [build_seconds, run_seconds, memory_mib.map(f64::from), output_mib.map(f64::from)];
    if !amounts.into_iter().flatten().all(|amount| amount > 0.0 && amount <= LARGEST) {
        return mistake("[limits]", "each limit must be above 0");
    }
    Ok(())
}

fn validate_points(points: &Points) -> Validated {
    let SpeedupPoints { at_least, threads, generations, .. } = points.speedup;
    let mut amounts = Group::ALL.map(|group| points.of(group)).to_vec();
    amounts.extend([points.speedup.points, at_least]);
    if !amounts.iter().all(|amount| (0.0..=1e6).contains(amount)) {
        return mistake("[points]", "points and speedups are numbers from 0 to a million");
    }
    if generations == 0 || threads.is_some_and(|threads| !(2..=MAX_THREADS).contains(&threads)) {
        return mistake(
            "[points]",
            "a speedup needs at least one generation, and 2 to 1024 threads",
        );
    }
    Ok(())
}
