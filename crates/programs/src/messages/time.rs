//! The time that a program prints for its own loop. A pattern only points at it: the number is then
//! read whole, in the unit that stands beside it, or not at all.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use regex_lite::{Captures, Regex};

use super::amount::{amounts_in, unit_of_label};
use crate::{
    profile::{TimeLine, TimeUnit},
    text,
};

/// What a program prints before its loop time, unless its profile names another line.
pub const SECONDS_LABEL: &str = "lifebench-seconds:";

/// The last time that a run of `run_seconds` printed, on the first of the `streams` that has one.
pub fn time_of_run(line: Option<&TimeLine>, streams: [&[u8]; 2], run_seconds: f64) -> Option<f64> {
    let labelled = TimeLine { pattern: format!(r"{SECONDS_LABEL}[ \t]*(\S+)"), unit: TimeUnit::S };
    let line = line.unwrap_or(&labelled);
    let pattern = Regex::new(&line.pattern).ok()?;
    for stream in streams {
        let text = short_lines(stream);
        // Of a pattern with alternatives, only one group takes part.
        let groups =
            pattern.captures_iter(&text).filter_map(|all| all.iter().skip(1).find_map(|g| g));
        let numbers = groups.filter(|group| group.as_str().contains(|c: char| c.is_ascii_digit()));
        if let Some(group) = numbers.last() {
            let seconds = seconds_at(&text, group.range(), line, run_seconds)?;
            return Some(seconds).filter(|seconds| (1e-9..1e9).contains(seconds));
        }
    }
    None
}

/// The whole lines that may hold a time. It is near the start or the end, never inside a large board.
fn short_lines(stream: &[u8]) -> String {
    const REACH: usize = 1 << 18;
    const LONGEST_LINE: usize = 400;

    let mut ends = Cow::from(stream);
    if stream.len() > 2 * REACH {
        let (start, end) = (&stream[..REACH], &stream[stream.len() - REACH..]);
        let is_line_end = |&byte: &u8| byte == b'\n';
        let start = &start[..start.iter().rposition(is_line_end).unwrap_or(0)];
        let end = &end[end.iter().position(is_line_end).unwrap_or(REACH)..];
        ends = [start, end].concat().into();
    }
    let text = text::plain(&ends);
    let mut lines = Vec::new();
    for line in text.lines() {
        // Our own label may follow a board or a row of dots that had no line end.
        let start = if line.len() < LONGEST_LINE { Some(0) } else { line.rfind(SECONDS_LABEL) };
        lines.extend(start.map(|start| &line[start..]));
    }
    lines.join("\n")
}

fn seconds_at(text: &str, group: Range<usize>, line: &TimeLine, run_seconds: f64) -> Option<f64> {
    /// The program's clock may disagree with ours by this much.
    const CLOCKS_SLACK: f64 = 1.05;

    let field = field_round(text, &group, &line.pattern);
    let group = group.start - field.start..group.end - field.start;
    let field = &text[field];
    let plain = seconds_in(field, &group, line.unit);
    let grouped = seconds_in(&with_thousands(field), &group, line.unit);
    match (plain, grouped) {
        // `1,234` has two readings, and only a run too short for the larger settles it.
        (Some(plain), Some(grouped)) if plain != grouped => {
            if grouped > CLOCKS_SLACK * run_seconds { Some(plain) } else { None }
        }
        _ => plain.or(grouped),
    }
}

/// The group's line. A mark that the pattern spells out beside its group, as `^\d+,(\d+)` does,
/// separates fields, so the number ends there.
fn field_round(text: &str, group: &Range<usize>, pattern: &str) -> Range<usize> {
    let (before, after) = (&text[..group.start], &text[group.end..]);
    let mut start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
    let mut end = group.end + after.find('\n').unwrap_or(after.len());
    for mark in [',', ':', '-'] {
        if before.ends_with(mark) && pattern.contains(&format!("{mark}(")) {
            start = group.start;
        }
        if after.starts_with(mark) && pattern.contains(&format!("){mark}")) {
            end = group.end;
        }
    }
    start..end
}

/// With each comma or blank that could group thousands replaced by a mark that can do nothing else.
fn with_thousands(field: &str) -> Cow<'_, str> {
    static GROUPS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(^|[^0-9.,:])([1-9][0-9]{0,2}(?:[, ][0-9]{3})+)($|[^0-9])";
        text::regex(pattern)
    });

    GROUPS.replace_all(field, |found: &Captures<'_>| {
        format!("{}{}{}", &found[1], found[2].replace([',', ' '], "_"), &found[3])
    })
}

/// The time of the one amount that the group touches.
fn seconds_in(field: &str, group: &Range<usize>, usual_unit: TimeUnit) -> Option<f64> {
    let amounts = amounts_in(field);
    let first = amounts.iter().position(|amount| amount.place.end > group.start)?;
    if amounts.get(first + 1).is_some_and(|next| next.place.start < group.end) {
        return None;
    }
    let amount = &amounts[first];
    let label_start = amounts[..first].last().map_or(0, |earlier| earlier.place.end);
    let label = &field[label_start..amount.place.start];
    let unit = amount.unit.or_else(|| unit_of_label(label)).unwrap_or(usual_unit.seconds());
    Some(amount.value? * unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOCUMENTED: &str = "Tempo: ([0-9.,]+)";

    /// In milliseconds, which is also the profile's unit, and to nine digits.
    fn read(pattern: &str, output: &str, run_seconds: f64) -> Option<f64> {
        let line = TimeLine { pattern: pattern.to_owned(), unit: TimeUnit::Ms };
        let seconds = time_of_run(Some(&line), [b"", output.as_bytes()], run_seconds)?;
        format!("{:.8e}", 1e3 * seconds).parse().ok()
    }

    #[test]
    fn a_time_is_read_whole_and_in_the_unit_beside_it() {
        for (text, milliseconds) in [
            ("2.5e-04 ms", 0.000_25),
            ("2,5E+02", 250.0),
            ("0.25D+01", 2.5),
            ("1.e-1", 0.1),
            (".5", 0.5),
            ("12.", 12.0),
            ("12, with 4 threads", 12.0),
            ("12 sections", 12.0),
            ("1.5 s", 1500.0),
            ("1.5 (segundos)", 1500.0),
            ("250µs", 0.25),
            ("2 min", 120_000.0),
            ("1:23.4", 83_400.0),
            ("00:00:01.2500000", 1250.0),
            ("1m3.2s", 63_200.0),
            ("1 minuto e 3 segundos", 63_000.0),
            ("0h 0m 2s 50ms", 2050.0),
            ("1.5 s 1500 ms", 1500.0),
            ("1,250.5", 1250.5),
            ("1.250,5", 1250.5),
            ("1,234,567 us", 1234.567),
            ("1'250", 1250.0),
            ("1\u{202F}250,5 ms", 1250.5),
            ("0,250", 0.25),
            ("1\n\x1B[1mTempo: 250,0 ms", 250.0),
        ] {
            let output = format!("Tempo: {text}");
            assert_eq!(read(DOCUMENTED, &output, 200.0), Some(milliseconds), "{text}");
        }
    }

    #[test]
    fn what_cannot_be_read_whole_is_not_read() {
        for text in ["1.2.3", "12,34,56", "1.5k", "0x1p-3", "2.5e-", "1:234", "1:75", "2 s, 20 ms"]
        {
            let output = format!("Tempo: 7\nTempo: {text}");
            assert_eq!(read(DOCUMENTED, &output, 200.0), None, "{text}");
        }
        assert_eq!(read("([0-9.]+) ms", "Tempo: -2.5 ms", 1.0), None);
        assert_eq!(read("Tempo: (.*)", "Tempo: 2 of 3", 1.0), None);
    }

    #[test]
    fn a_match_that_starts_or_ends_inside_a_number_takes_all_of_it() {
        for (pattern, output, milliseconds) in [
            ("([0-9.]+) ms", "2.5e-04 ms", 0.000_25),
            ("([0-9]+) ms", "took 12,5 ms", 12.5),
            ("Tempo.*([0-9.]+)", "Tempo: 123.5", 123.5),
            ("Tempo: ([0-9]+)", "Tempo: 1.75", 1.75),
            ("([0-9.]+)S", "PT1M3.2S", 63_200.0),
            ("([0-9.]+)elapsed", "0.5user 1:01.5elapsed", 61_500.0),
            (": ([0-9.]+)", "Time (s): 1.5", 1500.0),
            (": ([0-9.]+)", "Parallel section: 1.5", 1.5),
            ("([0-9.]+)$", "Running...25", 25.0),
            // These patterns say where the number's field starts and ends.
            (r"^\d+,(\d+),", "4,250,100", 250.0),
            (r"rank \d+:([0-9.]+)", "rank 1:12.5", 12.5),
            ("time-([0-9.]+)", "time-12.5", 12.5),
        ] {
            assert_eq!(read(pattern, output, 200.0), Some(milliseconds), "{output}");
        }
    }

    #[test]
    fn a_mark_that_may_group_thousands_is_read_only_if_the_run_was_too_short_for_that() {
        assert_eq!(read(DOCUMENTED, "Tempo: 1,234 ms", 0.01), Some(1.234));
        assert_eq!(read(DOCUMENTED, "Tempo: 1,234 ms", 1.3), None);
        assert_eq!(read(DOCUMENTED, "Tempo: 1 234 ms", 1.3), None);
        assert_eq!(read("([0-9]+) ms", "threads 4 234 ms", 0.3), Some(234.0));
    }

    #[test]
    fn our_own_label_needs_no_profile() {
        let after_a_board = format!("{}{SECONDS_LABEL} 2", "01".repeat(500));
        assert_eq!(time_of_run(None, [after_a_board.as_bytes(), b""], 600.0), Some(2.0));
        for (text, seconds) in [
            ("1,25\nchatter", Some(1.25)),
            ("12 ms", Some(0.012)),
            ("2.5e-3s", Some(0.0025)),
            ("-1", None),
        ] {
            let output = format!("{SECONDS_LABEL} {text}");
            assert_eq!(time_of_run(None, [output.as_bytes(), b""], 600.0), seconds, "{text}");
        }
    }
}
