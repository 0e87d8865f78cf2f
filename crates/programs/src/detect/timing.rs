//! Recognises the line in which a program prints its own time.

use regex_lite::Regex;

use crate::{
    SECONDS_LABEL,
    profile::{TimeLine, TimeUnit},
    program, text,
};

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

/// `streams` are from a run that took so many `seconds`.
pub(super) fn find(streams: [&[u8]; 2], seconds: f64) -> Option<TimeLine> {
    let text = streams
        .map(|stream| text::without_escapes(&String::from_utf8_lossy(stream)).into_owned())
        .join("\n");
    if text.contains(SECONDS_LABEL) {
        return None;
    }
    let number = Regex::new(r"([0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?)\s*([^\s0-9.,;:)\]]*)")
        .expect("the pattern is valid");
    let mut best: Option<(i32, TimeLine)> = None;
    for line in text
        .lines()
        .map(str::trim)
        .filter(|line| line.len() < 200 && line.contains(char::is_alphabetic))
    {
        let lower = line.to_lowercase().replace("thread", "");
        let count =
            |words: &[&str]| words.iter().filter(|word| lower.contains(**word)).count() as i32;
        for found in number.captures_iter(line) {
            let (before, named) = (&line[..found.get(1)?.start()], TimeUnit::named(&found[2]));
            let label = before
                .rsplit(|c: char| c.is_ascii_digit())
                .next()
                .unwrap_or_default()
                .to_lowercase();
            let in_label =
                label.split(|c: char| !c.is_alphabetic()).filter_map(TimeUnit::named).next_back();
            let is_labelled = TIME_WORDS.iter().any(|word| label.contains(word))
                && !label.contains("step")
                && !label.contains("stamp");
            // A number before any other word counts something else, such as threads.
            if named.is_none() && found[2].starts_with(char::is_alphabetic) {
                continue;
            }
            let value = program::decimal(&found[1])?;
            // Without a name, the unit is the largest in which the number fits the run.
            let fitting = TimeUnit::ALL.into_iter().find(|unit| value * unit.seconds() <= seconds);
            let Some(unit) = named
                .or(in_label)
                .or(fitting)
                .filter(|_| named.is_some() || is_labelled || in_label.is_some())
            else {
                continue;
            };
            let score = 2 * i32::from(is_labelled)
                + i32::from(named.is_some())
                + count(&BETTER_WORDS).min(2)
                - 3 * count(&WORSE_WORDS);
            if best.as_ref().is_none_or(|(known, _)| score >= *known) {
                let after = if before.trim().is_empty() {
                    format!(r"\s*{}", regex_lite::escape(&found[2]))
                } else {
                    String::new()
                };
                best = Some((
                    score,
                    TimeLine {
                        pattern: format!(
                            "{}([0-9.,]+(?:[eE][-+]?[0-9]+)?){after}",
                            generalised(before)
                        ),
                        unit,
                    },
                ));
            }
        }
    }
    best.map(|(_, line)| line)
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
                program::decimal(&number).unwrap() * line.unit.seconds(),
                seconds,
                "{output}"
            );
        }
        assert_eq!(find([b"Generation 40\nTime step 3\n", b"0101"], 0.05), None);
    }
}
