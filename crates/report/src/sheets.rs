//! `table.csv` and `ranking.csv`. Scripts rely on the columns, so new ones go at the end.

use lifebench_engine::{Kernel, Rule, Synchronisation};
use lifebench_harness::store::{
    Status,
    spreadsheet::{Decimal, Optional, Text, to_csv},
};
use lifebench_programs::as_text;
use serde::Serialize;

use crate::{
    plan::{Edges, Key},
    ranking::{Clock, Ranking},
    stats::Estimate,
    study::Study,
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
}

/// The value, and the low and the high end.
pub(crate) fn columns(estimate: Option<Estimate>, decimals: usize) -> [Decimal; 3] {
    let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
    [estimate.map(|estimate| estimate.value), low, high]
        .map(|number| Decimal::new(number, decimals))
}

pub(crate) fn table(study: &Study) -> Vec<u8> {
    let value = |estimate: Option<Estimate>, decimals: usize| {
        Decimal::new(estimate.map(|estimate| estimate.value), decimals)
    };
    let lines = study.rows.iter().map(|row| {
        let Key {
            contestant,
            kernel,
            boundary,
            rows,
            columns: width,
            generations,
            threads,
            rule,
            sync,
        } = study.plan().key(row.configuration);
        let ([median_s, ci_low_s, ci_high_s], [speedup, speedup_low, speedup_high]) =
            (columns(row.time, 9), columns(row.speedup, 6));
        let board = study.verified_board(row);
        TableLine {
            contestant: Text(contestant),
            kernel,
            boundary,
            rows,
            columns: width,
            generations,
            threads,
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
            reason: Text(row.failure.as_ref().map_or("", |failure| failure.reason()).to_owned()),
            rule,
            sync,
        }
    });
    to_csv(lines, true)
}

#[derive(Serialize)]
struct RankingLine {
    contestant: Text,
    timing: Clock,
    rank: Option<usize>,
    ratio: Decimal,
    ratio_low: Decimal,
    ratio_high: Decimal,
}

pub(crate) fn ranking(study: &Study) -> Vec<u8> {
    let lines = [Clock::Process, Clock::Loop].into_iter().flat_map(|timing| {
        Ranking::of(study, timing).into_iter().flat_map(|ranking| ranking.places).map(
            move |place| {
                let [ratio, ratio_low, ratio_high] = columns(Some(place.ratio.estimate), 6);
                RankingLine {
                    contestant: Text(study.plan().name(place.entrant)),
                    timing,
                    rank: place.rank,
                    ratio,
                    ratio_low,
                    ratio_high,
                }
            },
        )
    });
    [b"contestant,timing,rank,ratio,ratio_low,ratio_high\n".to_vec(), to_csv(lines, false)].concat()
}
