//! Recognises the line in which a program prints its own time.

use lifebench_programs::{
    messages::{self, SECONDS_LABEL},
    profile::{TimeLine, TimeUnit},
    text,
};
use regex_lite::{Captures, Regex};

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

/// `streams` are from a run that took so many `seconds`.
pub(super) fn find(streams: [&[u8]; 2], seconds: f64) -> Option<TimeLine> {
    let text = streams.map(text::plain).join("\n");
    if text.contains(SECONDS_LABEL) {
        return None;
    }
    let number_and_word = r"([0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?)\s*([^\s0-9.,;:)\]]*)";
    let number_and_word = Regex::new(number_and_word).expect("the pattern is valid");
    let mut scored = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.len() < LONGEST_LINE && line.contains(char::is_alphabetic) {
            let numbers = number_and_word.captures_iter(line);
            scored.extend(numbers.filter_map(|found| as_time(line, &found, seconds)));
        }
    }
    // Of equals, the last is the likeliest to be the total.
    scored.into_iter().max_by_key(|(score, _)| *score).map(|(_, line)| line)
}

/// How to read one number of a line as a time, with its score. `None` if nothing says that it is one.
fn as_time(line: &str, found: &Captures<'_>, run_seconds: f64) -> Option<(i32, TimeLine)> {
    let (before, word_after) = (&line[..found.get(1)?.start()], &found[2]);
    let unit_after = TimeUnit::named(word_after);
    // A number before any other word counts something else, such as threads.
    if unit_after.is_none() && word_after.starts_with(char::is_alphabetic) {
        return None;
    }
    let label = before.rsplit(|c: char| c.is_ascii_digit()).next()?.to_lowercase();
    let unit_in_label = label.rsplit(|c: char| !c.is_alphabetic()).find_map(TimeUnit::named);
    let has_time_word = TIME_WORDS.iter().any(|word| label.contains(word))
        && !label.contains("step")
        && !label.contains("stamp");
    let value = messages::decimal(&found[1])?;
    let unit = match unit_after.or(unit_in_label) {
        Some(unit) => unit,
        // Without a name, the unit is the largest in which the number fits the run.
        None if has_time_word => {
            TimeUnit::ALL.into_iter().find(|unit| value * unit.seconds() <= run_seconds)?
        }
        None => return None,
    };

    // `thread` holds `read`.
    let words = line.to_lowercase().replace("thread", "");
    let count = |list: &[&str]| list.iter().filter(|word| words.contains(**word)).count() as i32;
    let score = FOR_A_TIME_WORD * i32::from(has_time_word)
        + FOR_A_UNIT * i32::from(unit_after.is_some())
        + count(&BETTER_WORDS).min(MOST_FOR_BETTER_WORDS)
        + FOR_A_WORSE_WORD * count(&WORSE_WORDS);

    let mut pattern = format!("{}([0-9.,]+(?:[eE][-+]?[0-9]+)?)", generalised(before));
    if before.trim().is_empty() {
        pattern += &format!(r"\s*{}", regex_lite::escape(word_after));
    }
    Some((score, TimeLine { pattern, unit }))
}

/// A pattern for the same words with any numbers and any spacing.
fn generalised(text: &str) -> String {
    let varying = Regex::new(r"[0-9]+(?:[.,][0-9]+)?|\s+").expect("the pattern is valid");
    let (mut pattern, mut end) = (String::new(), 0);
    for found in varying.find_iter(text) {
        pattern += &regex_lite::escape(&text[end..found.start()]);
        pattern += if found.as_str().trim().is_empty() { r"\s*" } else { "[0-9.,]+" };
        end = found.end();
    }
    pattern + &regex_lite::escape(&text[end..])
}

#[cfg(test)]
mod tests {
    use super::*;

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
        ] {
            let line = find([b"", output.as_bytes()], 0.05).expect(output);
            let number =
                Regex::new(&line.pattern).unwrap().captures(later).expect(later)[1].to_owned();
            assert_eq!(
                messages::decimal(&number).unwrap() * line.unit.seconds(),
                seconds,
                "{output}"
            );
        }
        assert_eq!(find([b"Generation 40\nTime step 3\n", b"0101"], 0.05), None);
    }
}
