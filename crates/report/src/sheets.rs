//! `table.csv` and `ranking.csv`. Scripts rely on the columns, so new ones go at the end.

use std::collections::HashMap;

use lifebench_engine::{Kernel, Rule, Synchronisation};
use lifebench_harness::{
    limits,
    spreadsheet::{Decimal, Optional, Text, to_csv},
    store::Status,
};
use lifebench_programs::{as_text, profile::Verification};
use serde::Serialize;

use crate::{
    headings,
    plan::{Configuration, Edges, EntrantId},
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
    estimated_s: Decimal,
    limited_by: String,
    source: Text,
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

pub(crate) fn table(studies: &[Study]) -> Vec<u8> {
    let mut lines = Vec::new();
    for study in studies {
        let splits = study.plan().entrants().flat_map(|id| limits::of(study, id));
        let mut limits: HashMap<Configuration, String> =
            splits.map(|split| (split.row.configuration, split.key())).collect();
        for row in &study.rows {
            let Configuration { entrant, threads, .. } = row.configuration;
            let mut limited_by = limits.remove(&row.configuration).unwrap_or_default();
            let wants_a_cause =
                threads > 1 && row.time.is_some() && study.plan().contestant(entrant).is_some();
            // It has no sequential run to be held against.
            if wants_a_cause && limited_by.is_empty() {
                limited_by = limits::UNCLEAR.to_owned();
            }
            lines.push(table_line(study, row, limited_by));
        }
    }
    to_csv(lines, true)
}

fn table_line<'a>(study: &'a Study, row: &Row, limited_by: String) -> TableLine<'a> {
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
        estimated_s: Decimal::new(row.estimated_seconds, 9),
        limited_by,
        source: Text(study.sources[row.source].folder.clone()),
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
    source: Text,
}

pub(crate) fn ranking(studies: &[Study]) -> Vec<u8> {
    let header = b"contestant,timing,rank,ratio,ratio_low,ratio_high,verified,source\n";
    let races = studies.iter().filter(|study| study.plan().is_race());
    [header.to_vec(), to_csv(races.flat_map(ranking_lines), false)].concat()
}

fn ranking_lines(study: &Study) -> Vec<RankingLine> {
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
                source: Text(headings::folders(study)),
            });
        }
    }
    lines
}
