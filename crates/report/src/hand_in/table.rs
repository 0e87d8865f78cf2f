//! The assignment's table, on a page and as a sheet.

use lifebench_harness::spreadsheet::Text;

use super::Part;
use crate::{
    Language,
    document::{Document, Table},
    figures::{self, Unit},
    headings::{self, OVERSUBSCRIBED},
    say,
    stats::Estimate,
    store::Status,
    study::Row,
    units,
};

/// The time and its uncertainty, to the same decimal place.
fn time_cells(time: Estimate, unit: Unit, language: Language) -> [String; 2] {
    let text = unit.number(time, Language::english());
    let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let steps = 10_f64.powi(decimals as i32);
    let rounded_up = |reach: f64| (reach / unit.seconds() * steps).ceil().max(1.0) / steps;
    let reach = time.reach().map(|reach| format!("±{:.decimals$}", rounded_up(reach)));
    [text, reach.unwrap_or_default()].map(|cell| language.number(cell))
}

fn threads_cell(row: &Row, language: Language) -> String {
    match row.configuration.threads {
        1 => say!(language, "sequential"),
        threads => threads.to_string(),
    }
}

fn why_untimed(row: &Row, language: Language) -> String {
    match row.status() {
        Status::Wrong => say!(language, "hand-in-wrong"),
        Status::Failed => say!(language, "hand-in-failed"),
        Status::Timeout => say!(language, "hand-in-timeout"),
        Status::Skipped => say!(language, "hand-in-not-run"),
        Status::Ok => say!(language, "no-loop-time"),
    }
}

fn column_names(parts: &[Part<'_>], unit: Unit) -> Vec<String> {
    let (language, unit) = (parts[0].language, unit.symbol());
    let time = if parts.iter().all(|part| part.study.is_verified(part.id)) {
        say!(language, "hand-in-time", unit)
    } else {
        say!(language, "hand-in-time-unverified", unit)
    };
    vec![
        say!(language, "hand-in-size"),
        say!(language, "hand-in-generations"),
        say!(language, "column-threads"),
        time,
    ]
}

/// A column that would be empty is left out, and so is its key.
pub(super) fn write(document: &mut Document, part: Part<'_>) {
    let Part { study, language, .. } = part;
    let unit = Unit::for_rows(part.rows());
    let times = || part.rows().filter_map(|row| row.time);
    let has_intervals = times().any(|time| time.interval.is_some());
    let has_speedups = part.rows().any(Row::is_scaled);

    let mut names = column_names(&[part], unit);
    let mut key = Vec::new();
    if has_intervals {
        names.push(say!(language, "hand-in-uncertainty", unit = unit.symbol()));
        key.push(say!(language, "hand-in-key-uncertainty"));
    }
    if times().any(|time| time.interval.is_none()) {
        key.push(say!(language, "hand-in-key-few-samples", has_intervals));
    }
    if has_speedups {
        names.push(say!(language, "speedup"));
        key.push(say!(language, "hand-in-key-speedup", is_weak = study.plan().weak));
    }
    if part.rows().any(|row| row.is_oversubscribed) {
        key.push(say!(language, "hand-in-key-crowded"));
    }
    key.extend(headings::key_of_estimates(study, part.rows(), language));
    document.heading(2, say!(language, "times"));
    document.sentences(key);

    let mut table = Table::of_words([names.remove(0)]).and_numbers(names);
    for row in part.rows() {
        let mut threads = threads_cell(row, language);
        if row.is_oversubscribed {
            threads += &format!(" {OVERSUBSCRIBED}");
        }
        let [time, uncertainty] = match (row.time, row.estimated_seconds) {
            (Some(time), _) => time_cells(time, unit, language),
            (None, Some(seconds)) => [
                say!(language, "estimated", time = unit.rough_number(seconds, language)),
                String::new(),
            ],
            (None, None) => [why_untimed(row, language), String::new()],
        };
        let mut cells = vec![
            units::board(row.workload.size),
            row.workload.generations.to_string(),
            threads,
            time,
        ];
        if has_intervals {
            cells.push(uncertainty);
        }
        if has_speedups {
            cells.extend(study.shown_speedup(row).map(|speedup| figures::ratio(speedup, language)));
        }
        table.row(cells);
    }
    document.table(table.with_even_columns());
}

/// The assignment's four columns, and further ones only where a row needs them. The student's `notes`
/// follow the table.
pub(super) fn csv(parts: &[Part<'_>], notes: &[String]) -> String {
    /// More than a time is ever known to, so that a sheet's own arithmetic loses nothing.
    const DIGITS: usize = 6;

    let language = parts[0].language;
    let rows = || parts.iter().flat_map(|part| part.rows());
    let unit = Unit::for_rows(rows());
    let lacks_times = rows().any(|row| row.time.is_none());
    let mut names = column_names(parts, unit);
    if lacks_times {
        names.push(say!(language, "hand-in-why-no-time"));
        names.push(say!(language, "hand-in-estimate", unit = unit.symbol()));
    }
    if parts.len() > 1 {
        names.extend([say!(language, "column-folder"), say!(language, "column-program")]);
    }

    let mut lines = vec![names];
    for (part, row) in parts.iter().flat_map(|part| part.rows().map(move |row| (part, row))) {
        let time = row.time.map(|time| units::significant(time.value / unit.seconds(), DIGITS));
        let mut cells = vec![
            format!("{}x{}", row.workload.size.rows(), row.workload.size.columns()),
            row.workload.generations.to_string(),
            threads_cell(row, language),
            language.number(time.unwrap_or_default()),
        ];
        if lacks_times {
            cells.push(if row.time.is_none() { why_untimed(row, language) } else { String::new() });
            let estimate =
                row.estimated_seconds.map(|seconds| unit.rough_number(seconds, language));
            cells.push(estimate.unwrap_or_default());
        }
        if parts.len() > 1 {
            cells.extend([headings::folders(part.study), part.study.plan().name(part.id)]);
        }
        lines.push(cells);
    }
    if !notes.is_empty() {
        lines.extend([vec![], vec![say!(language, "hand-in-notes")]]);
        lines.extend(notes.iter().map(|paragraph| vec![paragraph.clone()]));
    }
    sheet(&lines, language)
}

/// Every line is filled up to the width of the first.
fn sheet(lines: &[Vec<String>], language: Language) -> String {
    let delimiter = say!(language, "csv-delimiter").as_bytes()[0];
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for line in lines {
        let mut cells: Vec<Text> = line.iter().cloned().map(Text).collect();
        cells.resize(lines[0].len(), Text::default());
        writer.serialize(cells).expect("memory takes every write");
    }
    let bytes = writer.into_inner().expect("memory takes every write");
    let text = String::from_utf8_lossy(&bytes);
    // The mark lets Excel see UTF-8, which the Portuguese headings need.
    if text.is_ascii() { text.into_owned() } else { format!("\u{FEFF}{text}") }
}
