//! What each way of keeping the threads in step costs.

use lifebench_engine::{Kernel, Synchronisation};

use super::instruments::when_measured;
use crate::{
    Language,
    chart::{self, Axis, Chart},
    document::{Document, Table},
    figures, headings, say,
    store::SyncCosts,
    study::Study,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let language = document.language;
    let Some(costs) = &study.record.sync_costs else { return };
    document.heading(2, say!(language, "sync-heading"));
    if !costs.is_measured() {
        return document.paragraph(say!(language, "not-measured"));
    }
    let one_generation = |kernel: Kernel| {
        let time = costs.time(Some(kernel), None)?.scaled(1.0 / costs.generations as f64);
        Some(say!(language, "sync-time-with", time = figures::time(time, language), kernel))
    };
    let times = language.all_of(costs.kernels().into_iter().filter_map(one_generation));
    let threads = headings::threads(study, costs.threads, language);
    document.sentences([
        say!(language, "sync-about", threads, workload = costs.workload()),
        when_measured(study, language),
        say!(language, "sync-one-generation", times),
    ]);
    document.table(table(study, costs, language));
    document.chart(chart::SYNC_FILE, bars(study, costs, language));
}

fn table(study: &Study, costs: &SyncCosts, language: Language) -> Table {
    let mut table = Table::of_words([say!(language, "column-way"), say!(language, "column-how")])
        .and_numbers([say!(language, "column-one-meeting")])
        .and_numbers(costs.kernels().iter().map(Kernel::to_string));
    for way in [None].into_iter().chain(Synchronisation::ALL.iter().copied().map(Some)) {
        let how = match way {
            None => String::new(),
            Some(Synchronisation::Ghost) => say!(language, "sync-ghost"),
            Some(Synchronisation::Spin) => say!(language, "sync-spin"),
            Some(Synchronisation::Sleep) => say!(language, "sync-sleep"),
            Some(_) => say!(language, "sync-spawn"),
        };
        let time = |kernel| {
            costs.time(kernel, way).map(|each| figures::time_with_uncertainty(each, language))
        };
        let name = way.map_or(say!(language, "sequential"), |way| way.to_string());
        let mut cells = vec![name, how, time(None).unwrap_or_default()];
        for kernel in costs.kernels() {
            let speedup = way.and_then(|way| study.shown_speedup_of_way(kernel, way));
            cells.push(match (time(Some(kernel)), speedup) {
                (Some(time), Some(speedup)) => {
                    format!("{time} ({})", figures::factor(speedup, language))
                }
                (time, _) => time.unwrap_or_default(),
            });
        }
        table.row(cells);
    }
    table
}

fn bars(study: &Study, costs: &SyncCosts, language: Language) -> Option<Chart> {
    let mut series = Vec::new();
    for kernel in costs.kernels() {
        let ways = Synchronisation::ALL.iter().enumerate();
        let line = ways
            .filter_map(|(place, &way)| Some((place as f64, study.speedup_of_way(kernel, way)?)));
        series.push((kernel.to_string(), line.collect()));
    }
    let names = Synchronisation::ALL.iter().map(Synchronisation::to_string).collect();
    let chart = chart::bars(
        &say!(language, "sync-chart", threads = costs.threads),
        Axis::of_categories(&say!(language, "sync-axis"), names),
        &say!(language, "speedup"),
        |speedup| language.number(speedup) + "×",
        series,
    )?;
    // From the left edge of the first way's bars to the right edge of the last's.
    let even = vec![(-0.5, 1.0), (Synchronisation::ALL.len() as f64 - 0.5, 1.0)];
    Some(Chart { ideal: Some((say!(language, "sync-even"), even)), ..chart })
}
