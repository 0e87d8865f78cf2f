//! `table.csv` and `ranking.csv`. Scripts rely on the columns, so new ones go at the end.

use lifebench_engine::{Kernel, Rule, Synchronisation};
use lifebench_harness::{
    spreadsheet::{Decimal, Optional, Text, to_csv},
    store::Status,
};
use lifebench_programs::{as_text, profile::Verification};
use serde::Serialize;

use crate::{
    plan::{Edges, EntrantId},
    ranking::{Clock, Ranking},
    stats::Estimate,
    study::{Row, Study},
};

#[derive(Serialize)]
struct TableLine<'a> {
    contestant: Text,
    kernel: Optional<Kernel>,
    #[serde(with = "as_text")]
    boundary: Edges,
    rows: usize,
    columns: usize,
    generations: u64,
    threads: usize,
    samples: usize,
    median_s: Decimal,
    ci_low_s: Decimal,
    ci_high_s: Decimal,
    speedup: Decimal,
    speedup_low: Decimal,
    speedup_high: Decimal,
    efficiency: Decimal,
    cells_per_s: Decimal,
    oversubscribed: bool,
    status: Status,
    population: Option<u64>,
    sha256: Option<&'a str>,
    timing: Clock,
    loop_median_s: Decimal,
    cpu_over_wall: Decimal,
    peak_bytes: Option<u64>,
    reason: Text,
    #[serde(with = "as_text")]
    rule: Rule,
    sync: Optional<Synchronisation>,
    verified: &'static str,
}

/// What an entrant's times are verified by.
fn verified(study: &Study, entrant: EntrantId) -> &'static str {
    match study.plan().verification(entrant) {
        Verification::Exact | Verification::Cropped => "board",
        Verification::Frames => "frames",
        Verification::Population => "population",
        Verification::Unbounded | Verification::None => "no",
    }
}

/// The value, and the low and the high end.
pub(crate) fn columns(estimate: Option<Estimate>, decimals: usize) -> [Decimal; 3] {
    let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
    [estimate.map(|estimate| estimate.value), low, high]
        .map(|number| Decimal::new(number, decimals))
}

pub(crate) fn table(study: &Study) -> Vec<u8> {
    to_csv(study.rows.iter().map(|row| table_line(study, row)), true)
}

fn table_line<'a>(study: &'a Study, row: &Row) -> TableLine<'a> {
    let value = |estimate: Option<Estimate>, decimals: usize| {
        Decimal::new(estimate.map(|estimate| estimate.value), decimals)
    };
    let key = study.plan().key(row.configuration);
    let [median_s, ci_low_s, ci_high_s] = columns(row.time, 9);
    let [speedup, speedup_low, speedup_high] = columns(row.speedup, 6);
    let board = study.verified_board(row);
    TableLine {
        contestant: Text(key.contestant),
        kernel: key.kernel,
        boundary: key.boundary,
        rows: key.rows,
        columns: key.columns,
        generations: key.generations,
        threads: key.threads,
        samples: row.timings.len(),
        median_s,
        ci_low_s,
        ci_high_s,
        speedup,
        speedup_low,
        speedup_high,
        efficiency: value(row.efficiency(), 6),
        cells_per_s: value(row.cells_per_second(), 0),
        oversubscribed: row.is_oversubscribed,
        status: row.status(),
        population: board.map(|board| board.population),
        sha256: board.map(|board| board.sha256.as_str()),
        timing: study.clock(),
        loop_median_s: value(row.loop_time(), 9),
        cpu_over_wall: Decimal::new(row.busy_cores(), 3),
        peak_bytes: row.peak_bytes(),
        reason: Text(
            row.failure.as_ref().map(|failure| failure.reason.clone()).unwrap_or_default(),
        ),
        rule: key.rule,
        sync: key.sync,
        verified: if row.time.is_some() {
            verified(study, row.configuration.entrant)
        } else {
            "no"
        },
    }
}

#[derive(Serialize)]
struct RankingLine {
    contestant: Text,
    timing: Clock,
    rank: Option<usize>,
    ratio: Decimal,
    ratio_low: Decimal,
    ratio_high: Decimal,
    verified: &'static str,
}

pub(crate) fn ranking(study: &Study) -> Vec<u8> {
    let mut lines = Vec::new();
    for timing in [Clock::Process, Clock::Loop] {
        for place in Ranking::of(study, timing).into_iter().flat_map(|ranking| ranking.places) {
            let [ratio, ratio_low, ratio_high] = columns(Some(place.ratio.estimate), 6);
            let contestant = Text(study.plan().name(place.entrant));
            lines.push(RankingLine {
                contestant,
                timing,
                rank: place.rank,
                ratio,
                ratio_low,
                ratio_high,
                verified: verified(study, place.entrant),
            });
        }
    }
    [b"contestant,timing,rank,ratio,ratio_low,ratio_high,verified\n".to_vec(), to_csv(lines, false)]
        .concat()
}
