//! What a program says beside its board: the cause of a failure, and its own time.

use regex_lite::Regex;

use crate::{
    command::paths,
    profile::{TimeLine, TimeUnit},
    text,
};

/// What a program prints before its loop time, unless its profile names another line.
pub const SECONDS_LABEL: &str = "lifebench-seconds:";

/// The last lines that say something, as one. Stack frames and mpirun's advice say nothing.
pub(crate) fn last_words(stream: &[u8]) -> Option<String> {
    const BYTES_READ: usize = 1 << 14;
    const LINES: usize = 5;
    const LINES_OF_ADVICE: usize = 2;
    const CHARACTERS: usize = 400;

    let text = paths::redact(&text::plain(&stream[stream.len().saturating_sub(BYTES_READ)..]));
    let (own, advice) = own_lines_and_mpi_advice(&text);
    // If the program never started, mpirun's first words are the cause.
    let is_about_start = advice.first().is_some_and(|line| {
        ["unable to", "not enough", "as root"].iter().any(|words| line.contains(words))
    });
    let lines = if own.is_empty() && is_about_start {
        &advice[..advice.len().min(LINES_OF_ADVICE)]
    } else {
        &own[own.len().saturating_sub(LINES)..]
    };
    let joined = lines.join(" / ");
    let surplus = joined.chars().count().saturating_sub(CHARACTERS);
    let end = text::printable(&joined.chars().skip(surplus).collect::<String>());
    Some(end.trim().to_owned()).filter(|words| !words.is_empty())
}

fn own_lines_and_mpi_advice(text: &str) -> (Vec<&str>, Vec<&str>) {
    const SHORTEST_RULER: usize = 40;

    let is_from_mpi =
        ["mpirun", "mpiexec", "MPI", "prterun"].iter().any(|name| text.contains(name));
    let mut own = Vec::new();
    let mut advice = Vec::new();
    let mut is_between_rulers = false;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_stack_frame = line.starts_with("at ");
        if line.len() >= SHORTEST_RULER && line.bytes().all(|byte| b"-=".contains(&byte)) {
            is_between_rulers = !is_between_rulers;
        } else if is_from_mpi && (is_between_rulers || is_mpi_chatter(line)) {
            advice.push(line);
        } else if !line.starts_with(SECONDS_LABEL) && !is_stack_frame && own.last() != Some(&line) {
            own.push(line);
        }
    }
    (own, advice)
}

/// Open MPI starts its own lines with `[host:process]`, and MPICH with `=`.
fn is_mpi_chatter(line: &str) -> bool {
    let tag = line.strip_prefix('[').and_then(|rest| rest.split_once(']')?.0.rsplit_once(':'));
    let is_tagged = tag.is_some_and(|(_, process)| process.parse::<u32>().is_ok());
    let names_the_cause = line.contains("Signal:") || line.contains("MPI_ERR");
    is_tagged && !names_the_cause || line.starts_with('=')
}

/// A number with a decimal point or, as Java and C# print it in many places, a decimal comma.
pub fn decimal(number: &str) -> Option<f64> {
    let number = number.trim().trim_end_matches(['.', ',']);
    let mark =
        number.rfind(['.', ',']).filter(|&last| number.matches(&number[last..=last]).count() == 1);
    let (whole, fraction) =
        mark.map_or((number, ""), |mark| (&number[..mark], &number[mark + 1..]));
    let point = if mark.is_some() { "." } else { "" };
    format!("{}{point}{fraction}", whole.replace(['.', ','], "")).parse().ok()
}

/// The last time that the program printed, on the first of the `streams` that has one.
pub(crate) fn own_time(line: Option<&TimeLine>, streams: [&[u8]; 2]) -> Option<f64> {
    /// A timing line is near the start or the end, never inside a large board.
    const REACH: usize = 1 << 18;

    let seconds = streams.into_iter().find_map(|stream| {
        let ends = if stream.len() > 2 * REACH {
            [&stream[..REACH], &stream[stream.len() - REACH..]].concat()
        } else {
            stream.to_vec()
        };
        let text = text::plain(&ends);
        let Some(line) = line else {
            return labelled(text.rsplit_once(SECONDS_LABEL)?.1.lines().next()?);
        };
        let pattern = Regex::new(&line.pattern).ok()?;
        let worded = text.lines().filter(|line| line.len() < 400).collect::<Vec<_>>().join("\n");
        Some(
            decimal(pattern.captures_iter(&worded).last()?.get(1)?.as_str())? * line.unit.seconds(),
        )
    });
    seconds.filter(|seconds| (1e-9..1e9).contains(seconds))
}

/// The seconds in `1.25`, `1,25s` or `12 ms`. A longer unit is left out, not misread.
fn labelled(rest: &str) -> Option<f64> {
    let found =
        Regex::new(r"^\s*([0-9.,]+(?:[eE][-+]?[0-9]+)?)\s*([^\s.,;)]*)").ok()?.captures(rest)?;
    let is_longer_unit = ["m", "h"].contains(&&found[2]) || found[2].starts_with("min");
    let unit = TimeUnit::named(&found[2]).unwrap_or_default();
    if is_longer_unit { None } else { Some(decimal(&found[1])? * unit.seconds()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_keeps_its_unit() {
        for (text, seconds) in [
            ("1,25\nchatter", Some(1.25)),
            ("12 ms", Some(0.012)),
            ("2.5e-3s", Some(0.0025)),
            ("1,250.5", Some(1250.5)),
            ("2 min", None),
            ("-1", None),
        ] {
            assert_eq!(
                own_time(None, [format!("{SECONDS_LABEL} {text}").as_bytes(), b""]),
                seconds,
                "{text}"
            );
        }
        let line = TimeLine { pattern: "Tempo: ([0-9.,]+)".to_owned(), unit: TimeUnit::Ms };
        assert_eq!(own_time(Some(&line), [b"", b"Tempo: 1\n\x1B[1mTempo: 250,0 ms"]), Some(0.25));
    }

    #[test]
    fn the_cause_is_kept_and_the_boilerplate_is_not() {
        let ruler = "-".repeat(74);
        let stderr = format!(
            "\x1B[31m7 rows do not divide\x1B[0m\n{ruler}\nMPI_ABORT was invoked on rank 0\n{ruler}\n[node:71] 1 more process has sent help\n"
        );
        assert_eq!(last_words(stderr.as_bytes()).unwrap(), "7 rows do not divide");
        assert_eq!(
            last_words(b"java.lang.Error: -1\n\tat Life.step(Life.java:7)\n").unwrap(),
            "java.lang.Error: -1"
        );
    }
}
