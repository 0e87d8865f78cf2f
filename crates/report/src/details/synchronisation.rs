//! What each way of keeping the threads in step costs.

use lifebench_engine::{Kernel, Synchronisation};

use super::when_measured;
use crate::{
    chart::{self, Axis, Line},
    document::{Document, Table},
    figures,
    plan::{EngineRun, Workload},
    stats::{Estimate, median_estimate, speedup_estimate},
    store::{SyncCosts, SyncTimes},
    study::{Row, Study},
    units,
};

fn seconds(costs: &SyncCosts, kernel: Option<Kernel>, sync: Option<Synchronisation>) -> &[f64] {
    costs
        .runs
        .iter()
        .find(|run| (run.kernel, run.sync) == (kernel, sync))
        .map_or(&[], |run| &run.seconds)
}

fn time(
    costs: &SyncCosts,
    kernel: Option<Kernel>,
    sync: Option<Synchronisation>,
) -> Option<Estimate> {
    median_estimate(seconds(costs, kernel, sync).iter().copied())
}

/// The table's row for a way, if the sweep has one. Its speedup is over that way's own sequential row.
/// With weak scaling that row has a smaller board, so its speedup is another quantity.
fn table_row<'a>(
    study: &'a Study,
    costs: &SyncCosts,
    kernel: Kernel,
    way: Synchronisation,
) -> Option<&'a Row> {
    if study.plan().weak {
        return None;
    }
    let workload = Workload { size: costs.size, generations: costs.generations };
    let each =
        study.plan().configuration_of(EngineRun::new(kernel, way, workload, costs.threads))?;
    study.row(each.entrant, each.base, each.threads)
}

/// As the table shows it if it has the run, and else as it follows from the two times shown here.
fn speedup(study: &Study, costs: &SyncCosts, kernel: Kernel, way: Synchronisation) -> Option<f64> {
    let in_table =
        table_row(study, costs, kernel, way).and_then(|row| figures::speedup(study, row));
    let shown = |sync| Some(figures::rounded(time(costs, Some(kernel), sync)?).0);
    in_table.or_else(|| Some(shown(None)? / shown(Some(way))?))
}

pub(super) fn write(document: &mut Document, study: &Study) {
    let Some(costs) = &study.record.sync_costs else { return };
    let is_read = |run: &SyncTimes| !run.seconds.is_empty();
    let has_sequential = costs.runs.iter().any(|run| run.sync.is_none() && is_read(run));
    let has_meeting = costs.runs.iter().any(|run| run.kernel.is_none() && is_read(run));
    if !has_sequential || !has_meeting {
        document.heading(2, "Synchronisation");
        return document.paragraph("Not measured: the sweep ran out of time or stopped early.");
    }
    let mut kernels: Vec<Kernel> = costs.runs.iter().filter_map(|run| run.kernel).collect();
    let mut seen = std::collections::HashSet::new();
    kernels.retain(|&kernel| seen.insert(kernel));
    let workload = Workload { size: costs.size, generations: costs.generations };
    let generation = kernels.iter().filter_map(|&kernel| {
        Some(format!(
            "{} with {kernel}",
            figures::time(time(costs, Some(kernel), None)?.scaled(1.0 / costs.generations as f64))
        ))
    });
    document.heading(2, "Synchronisation");
    document.paragraph(format!(
        "Four ways to keep {} in step, on {workload}. {} One generation takes {} on one thread. Threads help only while a meeting costs much less than the work between two meetings. A meeting is timed in a long series with no work between, so no core has time to fall idle.",
        figures::thread_heading(study, costs.threads),
        when_measured(study),
        units::listed(generation)
    ));

    let headings =
        ["One meeting".to_owned()].into_iter().chain(kernels.iter().map(Kernel::to_string));
    let mut table = Table::new(&["Way", "How the threads meet"], headings);
    for sync in [None].into_iter().chain(Synchronisation::ALL.iter().copied().map(Some)) {
        let how = match sync {
            None => "",
            Some(Synchronisation::Ghost) => "a spinning barrier, every few generations",
            Some(Synchronisation::Spin) => "that barrier, every generation",
            Some(Synchronisation::Sleep) => "a mutex and a condition variable",
            Some(_) => "new threads for every generation",
        };
        let cell = |kernel: Option<Kernel>| {
            let mut text = figures::time_with_uncertainty(time(costs, kernel, sync)?);
            let speedup =
                kernel.zip(sync).and_then(|(kernel, way)| speedup(study, costs, kernel, way));
            if let Some(speedup) = speedup {
                text += &format!(" ({})", figures::factor(speedup));
            }
            Some(text)
        };
        let cells = [None]
            .into_iter()
            .chain(kernels.iter().copied().map(Some))
            .map(|kernel| cell(kernel).unwrap_or_default());
        table.row(
            [sync.map_or("Sequential".to_owned(), |sync| sync.to_string()), how.to_owned()]
                .into_iter()
                .chain(cells),
        );
    }
    document.table(table);

    let speedups = |kernel: Kernel| -> Line {
        // The readings keep no round, so the bootstrap cancels no drift, and its interval errs wide.
        let by_round = |sync| {
            (0..).zip(seconds(costs, Some(kernel), sync).iter().copied()).collect::<Vec<_>>()
        };
        let ways = Synchronisation::ALL.iter().enumerate();
        ways.filter_map(|(place, &sync)| {
            let in_table = table_row(study, costs, kernel, sync).and_then(|row| row.speedup);
            let own = || speedup_estimate(&by_round(None), &by_round(Some(sync)));
            Some((place as f64, in_table.or_else(own)?))
        })
        .collect()
    };
    let ways = Axis::of_categories(
        "Way of synchronising",
        Synchronisation::ALL.iter().map(Synchronisation::to_string).collect(),
    );
    let series = kernels.iter().map(|&kernel| (kernel.to_string(), speedups(kernel))).collect();
    let bars = chart::bars(
        &format!("lifebench: Speedup on {} threads, by way of synchronising", costs.threads),
        ways,
        "Speedup",
        |speedup| format!("{speedup}×"),
        series,
    );
    let even = Some(("as fast as one thread".to_owned(), vec![(-0.5, 1.0), (3.5, 1.0)]));
    document.chart(chart::SYNC_FILE, bars.map(|chart| chart::Chart { ideal: even, ..chart }));
}
