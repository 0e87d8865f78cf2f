//! Recognises the line in which a program prints its own time.

use lifebench_programs::{
    Observation,
    messages::{self, Amount, SECONDS_LABEL},
    profile::{TimeLine, TimeUnit},
    text,
};
use regex_lite::{Regex, escape};

const TIME_WORDS: [&str; 14] = [
    "time",
    "temp",
    "tiemp",
    "zeit",
    "elapsed",
    "took",
    "durat",
    "duraç",
    "czas",
    "čas",
    "tijd",
    "wall",
    "finished in",
    "completed in",
];
const BETTER_WORDS: [&str; 8] =
    ["comput", "parallel", "paralel", "simul", "loop", "exec", "elapsed", "total"];
const WORSE_WORDS: [&str; 11] = [
    "read", "writ", "init", "cpu", "per ", "average", "i/o", "leitura", "comm", "serial", "sequen",
];

/// A longer line is a row of the board.
const LONGEST_LINE: usize = 200;

/// What speaks for a number as the time of the loop. A word against it outweighs a label and a unit.
const FOR_A_TIME_WORD: i32 = 2;
const FOR_A_UNIT: i32 = 1;
const MOST_FOR_BETTER_WORDS: i32 = 2;
const FOR_A_WORSE_WORD: i32 = -3;

/// It only points at the number, which is then read whole.
const NUMBER: &str = "([0-9.,]+(?:[eE][-+]?[0-9]+)?)";

/// One number of a run's output that may be its time.
struct Candidate {
    score: i32,
    line: TimeLine,
    /// What the line gives for that run. `None` if that is 0, or in doubt.
    seconds: Option<f64>,
}

/// `runs` are of one program on different thread counts. The first decides which time is meant, and
/// the others add the words that they print in place of its words.
pub(super) fn find(runs: &[Observation]) -> Option<TimeLine> {
    let (first, others) = runs.split_first()?;
    let Candidate { mut line, seconds, .. } = best(candidates(first))?;
    for run in others {
        if matches(&line, run) {
            continue;
        }
        let mut own = candidates(run);
        // A line that the first run has too is not the one that was reworded.
        if own.iter().any(|each| !matches(&each.line, first)) {
            own.retain(|each| !matches(&each.line, first));
        }
        let Some(other) = best(own) else { continue };
        let pattern = format!("{}|{}", line.pattern, other.line.pattern);
        let either = TimeLine { pattern, unit: line.unit };
        if read(&either, first) == seconds && read(&either, run) == other.seconds {
            line = either;
        }
    }
    Some(line)
}

fn text_of(run: &Observation) -> String {
    [&run.stderr, &run.stdout].map(|stream| text::plain(stream)).join("\n")
}

fn matches(line: &TimeLine, run: &Observation) -> bool {
    Regex::new(&line.pattern).is_ok_and(|pattern| pattern.is_match(&text_of(run)))
}

fn read(line: &TimeLine, run: &Observation) -> Option<f64> {
    messages::time_of_run(Some(line), [&run.stderr, &run.stdout], run.usage.seconds)
}

/// Of equals, the last is the likeliest to be the total.
fn best(candidates: Vec<Candidate>) -> Option<Candidate> {
    candidates.into_iter().max_by_key(|candidate| candidate.score)
}

fn candidates(run: &Observation) -> Vec<Candidate> {
    let text = text_of(run);
    if text.contains(SECONDS_LABEL) {
        return Vec::new();
    }
    let lines = text.lines().map(str::trim);
    let mut found: Vec<(i32, TimeLine, &str)> = Vec::new();
    for line in lines.filter(|line| line.len() < LONGEST_LINE && line.contains(char::is_alphabetic))
    {
        for amount in messages::amounts_in(line) {
            let Some((score, time_line)) = as_time(line, &amount, run.usage.seconds) else {
                continue;
            };
            // A program may print a time for every generation, and only the last is read.
            found.retain(|(_, earlier, _)| earlier.pattern != time_line.pattern);
            found.push((score, time_line, line));
        }
    }
    let mut candidates = Vec::new();
    for (score, mut line, printed) in found {
        let alone =
            messages::time_of_run(Some(&line), [printed.as_bytes(), b""], run.usage.seconds);
        // `Time:` also fits a later `Write Time:`.
        if read(&line, run) != alone {
            line.pattern = format!(r"(?m)^\s*{}", line.pattern);
        }
        candidates.push(Candidate { score, seconds: read(&line, run), line });
    }
    candidates
}

/// How to read one number of a line as a time, with its score. `None` if nothing says that it is one.
fn as_time(line: &str, amount: &Amount, run_seconds: f64) -> Option<(i32, TimeLine)> {
    let (before, after) = (&line[..amount.place.start], &line[amount.place.end..]);
    let (written, value) = (&line[amount.place.clone()], amount.value?);
    // A number before any other word counts something else, such as threads.
    let counts_something =
        amount.unit.is_none() && after.trim_start().starts_with(char::is_alphabetic);
    let is_time_of_day = written.contains(':') && value > run_seconds + 1.0;
    if counts_something || is_time_of_day {
        return None;
    }
    let label = before.rsplit(|c: char| c.is_ascii_digit()).next()?.to_lowercase();
    let has_time_word = TIME_WORDS.iter().any(|word| label.contains(word))
        && !label.contains("step")
        && !label.contains("stamp");
    let unit_in_label = label.rsplit(|c: char| !c.is_alphabetic()).find_map(TimeUnit::named);
    let unit = match (amount.unit, unit_in_label) {
        (Some(seconds), _) => TimeUnit::ALL.into_iter().find(|unit| unit.seconds() <= seconds)?,
        (None, Some(unit)) => unit,
        // Without a name, the unit is the largest in which the number fits the run.
        (None, None) if has_time_word => {
            TimeUnit::ALL.into_iter().find(|unit| value * unit.seconds() <= run_seconds)?
        }
        (None, None) => return None,
    };

    // `thread` holds `read`.
    let words = line.to_lowercase().replace("thread", "");
    let count = |list: &[&str]| list.iter().filter(|word| words.contains(**word)).count() as i32;
    let score = FOR_A_TIME_WORD * i32::from(has_time_word)
        + FOR_A_UNIT * i32::from(amount.unit.is_some())
        + count(&BETTER_WORDS).min(MOST_FOR_BETTER_WORDS)
        + FOR_A_WORSE_WORD * count(&WORSE_WORDS);

    let mut pattern = generalised(before) + NUMBER;
    if before.is_empty() {
        // Without a label, only its unit tells the number from the others.
        pattern += &format!(r"\s*{}", any_such_unit(written)?);
    }
    Some((score, TimeLine { pattern, unit }))
}

/// A pattern for the unit that ends an amount. Go and Rust choose a symbol by the size of the time.
fn any_such_unit(amount: &str) -> Option<String> {
    let word =
        amount.rsplit(|c: char| !c.is_alphabetic()).next().filter(|word| !word.is_empty())?;
    let is_symbol = word.ends_with('s') && word.chars().count() <= 2;
    Some(if is_symbol { r"[mµun]?s\b".to_owned() } else { escape(word) })
}

/// A pattern for the same words with any numbers and any spacing.
fn generalised(text: &str) -> String {
    let spaced = |words: &str| {
        let blanks = text::regex(r"\s+");
        blanks.split(words).map(escape).collect::<Vec<_>>().join(r"\s*")
    };
    let (mut pattern, mut end) = (String::new(), 0);
    for Amount { place, .. } in messages::amounts_in(text) {
        pattern += &spaced(&text[end..place.start]);
        let is_count = text[place.clone()].bytes().all(|byte| byte.is_ascii_digit());
        // Another time may change its form and its unit from run to run.
        pattern += if is_count { "[0-9.,]+" } else { ".+?" };
        end = place.end;
    }
    pattern + &spaced(&text[end..])
}

#[cfg(test)]
mod tests {
    use lifebench_programs::Usage;

    use super::*;

    fn run(output: &str, seconds: f64) -> Observation {
        let usage = Usage { seconds, ..Usage::default() };
        Observation { stdout: output.into(), usage, ..Observation::default() }
    }

    #[test]
    fn the_line_and_its_unit_are_found() {
        for (output, later, seconds) in [
            ("Alive: 12\nTempo: 31,5 ms\n", "Tempo: 250,0 ms", 0.25),
            (
                "Read time: 0.001 s\nCompute time with 2 threads: 0.02 s\nWrite time: 0.002",
                "Compute time with 16 threads: 1.5 s",
                1.5,
            ),
            ("Elapsed: 31000", "Elapsed: 500000", 0.5),
            ("time (ms) = 7", "time (ms) = 125", 0.125),
            ("0.02 seconds", "3e-1 seconds", 0.3),
            ("20.5ms", "1.5s", 1.5),
            ("Elapsed: 00:00:00.02\nEnd time: 12:30:45", "Elapsed: 00:01:02.5", 62.5),
            ("took 0m0.02s", "took 1m2.5s", 62.5),
            ("Time: 0.02\nWrite Time: 0.001", "Time: 1.5\nWrite Time: 0.25", 1.5),
            ("setup 900µs, took 20ms", "setup 1.2e-03s, took 1.5s", 1.5),
        ] {
            let line = find(&[run(output, 0.05)]).expect(output);
            assert_eq!(read(&line, &run(later, 100.0)), Some(seconds), "{output}");
        }
        assert_eq!(find(&[run("Generation 40\nTime step 3\n0101", 0.05)]), None);
    }

    #[test]
    fn words_that_change_with_the_threads_are_found_for_both() {
        for outputs in [
            ["Time (parallel): 0.25 s", "Time: 0.5 s"],
            ["Tempo paralelo: 250 ms", "Tempo sequencial: 500 ms"],
            ["2 threads took 0.25", "1 thread took 0.5"],
            ["Parallel time: 0.25 s\nSetup time: 0.1 s", "Serial time: 0.5 s\nSetup time: 0.1 s"],
            ["Serial time: 0.5 s\nParallel time: 0.25 s", "Serial time: 0.5 s"],
        ] {
            let runs = outputs.map(|output| run(output, 1.0));
            let line = find(&runs).unwrap();
            assert_eq!(runs.map(|run| read(&line, &run)), [Some(0.25), Some(0.5)], "{outputs:?}");
        }
    }
}
