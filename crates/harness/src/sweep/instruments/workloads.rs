//! Which runs the instruments make: the plan's own workloads, as far as the time allows.

use std::collections::BTreeSet;

use lifebench_engine::{Kernel, Size, Synchronisation, usable_cores};

use crate::{
    plan::{Configuration, EngineRun, Plan, Workload},
    store::{Ladder, Record, Rung, SyncCosts, SyncTimes},
};

/// About what the kernels do in a second, on a slow machine.
const BYTES_UPDATES_PER_SECOND: f64 = 2e9;
const PACKED_UPDATES_PER_SECOND: f64 = 5e10;
/// On a larger board, `bytes` would take gigabytes.
const MOST_CELLS_FOR_BYTES: u64 = 1 << 27;
const SYNC_GENERATIONS: u64 = 100;

/// Adds the ladder and the ways of synchronising if the record lacks them. One reading of either may
/// take about `seconds`.
pub(super) fn set_up(record: &mut Record, seconds: f64) {
    let plan = &record.plan;
    if plan.sizes[0].cells() <= MOST_CELLS_FOR_BYTES {
        record.ladder = record.ladder.take().or_else(|| Some(empty_ladder(plan, seconds)));
        record.sync_costs = record.sync_costs.take().or_else(|| empty_sync_costs(plan, seconds));
    }
}

/// The plan's longest run within so many generations, or else a shorter one.
fn generations_within(plan: &Plan, affordable: f64) -> u64 {
    let most = (affordable as u64).max(1);
    plan.generations.iter().copied().rfind(|&generations| generations <= most).unwrap_or(most)
}

pub(super) fn seconds_per_generation(kernel: Kernel, size: Size) -> f64 {
    let rate =
        if kernel == Kernel::Bytes { BYTES_UPDATES_PER_SECOND } else { PACKED_UPDATES_PER_SECOND };
    size.cells() as f64 / rate
}

fn empty_ladder(plan: &Plan, seconds: f64) -> Ladder {
    let size = plan.sizes[0];
    let generations =
        generations_within(plan, seconds / seconds_per_generation(Kernel::Bytes, size));
    let slowest_first = Kernel::available().into_iter().rev();
    let rungs = slowest_first.map(|kernel| Rung { kernel, seconds: Vec::new(), logic_limit: None });
    Ladder { size, generations, rungs: rungs.collect() }
}

/// Each kernel on each size and thread count of `rows`. One reading of all may take about `seconds`.
pub(super) fn breakdowns(record: &Record, rows: &[Configuration], seconds: f64) -> Vec<EngineRun> {
    let plan = &record.plan;
    let boards: BTreeSet<(Size, usize)> =
        rows.iter().map(|&row| (plan.workload(row).size, row.threads)).collect();
    let seconds_per_kernel = seconds / plan.kernels.len() as f64;
    let mut runs = Vec::new();
    for &kernel in &plan.kernels {
        // One generation count for all sizes, so that the rows can be compared.
        let one_generation: f64 =
            boards.iter().map(|&(size, _)| seconds_per_generation(kernel, size)).sum();
        let generations = match record.time_shares.iter().find(|begun| begun.kernel == kernel) {
            Some(begun) => begun.generations,
            None => generations_within(plan, seconds_per_kernel / one_generation),
        };
        for &(size, threads) in &boards {
            let workload = Workload { size, generations };
            runs.push(EngineRun::new(kernel, plan.syncs[0], workload, threads));
        }
    }
    runs
}

/// Each way with the fastest kernel and with `bytes`, on the most threads that have a core each.
fn empty_sync_costs(plan: &Plan, seconds: f64) -> Option<SyncCosts> {
    if plan.is_race() {
        return None;
    }
    let threaded = || plan.threads.iter().copied().filter(|&threads| threads > 1);
    let threads = threaded().rfind(|&threads| threads <= usable_cores()).or(threaded().next())?;
    let size = plan.sizes[0];
    let runs_of_bytes = (1 + Synchronisation::ALL.len()) as f64;
    let affordable = seconds / runs_of_bytes / seconds_per_generation(Kernel::Bytes, size);
    let generations = generations_within(plan, affordable).min(SYNC_GENERATIONS);

    let mut runs = Vec::new();
    for kernel in [Some(Kernel::best()), Some(Kernel::Bytes), None] {
        if kernel.is_some() {
            runs.push(SyncTimes { kernel, sync: None, seconds: Vec::new() });
        }
        for &way in Synchronisation::ALL {
            runs.push(SyncTimes { kernel, sync: Some(way), seconds: Vec::new() });
        }
    }
    Some(SyncCosts { size, generations, threads, runs })
}
