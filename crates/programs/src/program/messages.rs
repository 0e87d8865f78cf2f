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
pub(crate) fn cause_in(stream: &[u8]) -> String {
    const LINES: usize = 5;
    const CHARACTERS: usize = 400;

    let end = String::from_utf8_lossy(&stream[stream.len().saturating_sub(1 << 14)..]);
    let text = paths::redact(&text::without_escapes(&end));
    let is_from_mpi = text.contains("mpirun")
        || text.contains("mpiexec")
        || text.contains("MPI")
        || text.contains("prterun");
    let (mut own, mut advice, mut is_in_advice) = (Vec::new(), Vec::new(), false);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_ruler = line.len() >= 40 && line.bytes().all(|byte| byte == b'-' || byte == b'=');
        // Open MPI starts its own lines with `[host:process]`.
        let is_tagged = line
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']')?.0.rsplit_once(':'))
            .is_some_and(|(_, number)| number.parse::<u32>().is_ok());
        if is_ruler {
            is_in_advice = is_from_mpi && !is_in_advice;
        } else if is_in_advice
            || is_from_mpi
                && (is_tagged && !line.contains("Signal:") && !line.contains("MPI_ERR")
                    || line.starts_with('='))
        {
            advice.push(line);
        } else if !line.starts_with(SECONDS_LABEL)
            && !line.starts_with("at ")
            && own.last() != Some(&line)
        {
            own.push(line);
        }
    }
    // If the program never started, mpirun's first words are the cause.
    let is_about_start = advice.first().is_some_and(|line| {
        ["unable to", "not enough", "as root"].iter().any(|words| line.contains(words))
    });
    let lines = if own.is_empty() && is_about_start {
        &advice[..advice.len().min(2)]
    } else {
        &own[own.len().saturating_sub(LINES)..]
    };
    let joined = lines.join(" / ");
    let surplus = joined.chars().count().saturating_sub(CHARACTERS);
    text::printable(&joined.chars().skip(surplus).collect::<String>()).trim().to_owned()
}

/// A failure's cause, with the end of standard error if there is any.
pub(super) fn explain(cause: &str, remark: &str) -> String {
    if remark.is_empty() {
        cause.to_owned()
    } else {
        format!("{cause}; standard error ends: {remark}")
    }
}

/// A number with a decimal point or, as Java and C# print it in many places, a decimal comma.
pub(crate) fn decimal(number: &str) -> Option<f64> {
    let number = number.trim().trim_end_matches(['.', ',']);
    let mark =
        number.rfind(['.', ',']).filter(|&last| number.matches(&number[last..=last]).count() == 1);
    let (whole, fraction) =
        mark.map_or((number, ""), |mark| (&number[..mark], &number[mark + 1..]));
    let point = if mark.is_some() { "." } else { "" };
    format!("{}{point}{fraction}", whole.replace(['.', ','], "")).parse().ok()
}

/// The last time that the program printed, on the first of the `streams` that has one.
pub(super) fn own_time(line: Option<&TimeLine>, streams: [&[u8]; 2]) -> Option<f64> {
    /// A timing line is near the start or the end, never inside a large board.
    const REACH: usize = 1 << 18;

    let seconds = streams.into_iter().find_map(|stream| {
        let ends = if stream.len() > 2 * REACH {
            [&stream[..REACH], &stream[stream.len() - REACH..]].concat()
        } else {
            stream.to_vec()
        };
        let text = String::from_utf8_lossy(&ends);
        let text = text::without_escapes(&text);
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
    decimal(&found[1]).filter(|_| !is_longer_unit).map(|number| number * unit.seconds())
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
        assert_eq!(cause_in(stderr.as_bytes()), "7 rows do not divide");
        assert_eq!(
            cause_in(b"java.lang.Error: -1\n\tat Life.step(Life.java:7)\n"),
            "java.lang.Error: -1"
        );
    }
}
