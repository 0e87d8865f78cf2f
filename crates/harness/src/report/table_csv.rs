//! `table.csv`: a row per configuration, in plain numbers and words.

use crate::{
    stats::Estimate,
    store::{KEY_COLUMNS, csv_line, key_fields},
    study::{Row, Study},
};

/// Scripts rely on these, so new columns go at the end.
const VALUE_COLUMNS: [&str; 18] = [
    "samples",
    "median_s",
    "ci_low_s",
    "ci_high_s",
    "speedup",
    "speedup_low",
    "speedup_high",
    "efficiency",
    "cells_per_s",
    "oversubscribed",
    "status",
    "population",
    "sha256",
    "timing",
    "loop_median_s",
    "cpu_over_wall",
    "peak_bytes",
    "reason",
];

pub(super) fn render(study: &Study) -> Vec<u8> {
    let mut text = csv_line(KEY_COLUMNS.iter().chain(&VALUE_COLUMNS));
    for row in &study.rows {
        let key = key_fields(&study.plan().key(row.configuration));
        text.extend(csv_line(
            key.into_iter().chain(values(study, row).map(Option::unwrap_or_default)),
        ));
    }
    text
}

fn values(study: &Study, row: &Row) -> [Option<String>; VALUE_COLUMNS.len()] {
    let fixed =
        |number: Option<f64>, decimals: usize| number.map(|number| format!("{number:.decimals$}"));
    let value = |estimate: Option<Estimate>| estimate.map(|estimate| estimate.value);
    let ends = |estimate: Option<Estimate>| estimate.and_then(|estimate| estimate.interval).unzip();
    let (time, speedup, board) = (ends(row.time), ends(row.speedup), study.verified_board(row));
    [
        Some(row.timings.len().to_string()),
        fixed(value(row.time), 9),
        fixed(time.0, 9),
        fixed(time.1, 9),
        fixed(value(row.speedup), 6),
        fixed(speedup.0, 6),
        fixed(speedup.1, 6),
        fixed(value(row.efficiency()), 6),
        fixed(value(row.cells_per_second()), 0),
        Some(row.is_oversubscribed.to_string()),
        Some(row.status().to_owned()),
        board.map(|board| board.population.to_string()),
        board.map(|board| board.sha256.clone()),
        Some(study.plan().timing().to_owned()),
        fixed(value(row.loop_time()), 9),
        fixed(row.busy_cores(), 3),
        row.peak_bytes().map(|bytes| bytes.to_string()),
        row.failure.as_ref().map(|failure| failure.reason().to_owned()),
    ]
}
