//! Estimates in words, with no more digits than their precision allows.

use crate::{stats::Estimate, study::Study, units};

pub(super) const OVERSUBSCRIBED: &str = "†";
/// A wider table no longer fits a page, so it is split.
pub(super) const MOST_THREAD_COLUMNS: usize = 5;

fn digits(estimate: Estimate) -> usize {
    if estimate.uncertainty().is_some_and(|share| share < 0.05) { 3 } else { 2 }
}

pub(super) fn time(estimate: Estimate) -> String {
    units::time(estimate.value, digits(estimate))
}

/// `12.3 ms ±2%`. The uncertainty is rounded up.
pub(super) fn time_with_uncertainty(estimate: Estimate) -> String {
    match estimate.uncertainty() {
        Some(share) => format!("{} ±{:.0}%", time(estimate), (100.0 * share).ceil().max(1.0)),
        None => time(estimate),
    }
}

/// `1.82×`.
pub(super) fn factor(estimate: Estimate) -> String {
    format!(
        "{}×",
        units::significant(
            estimate.value,
            digits(estimate).min(if estimate.value < 1.0 { 2 } else { 3 })
        )
    )
}

/// A ratio that has no interval.
pub(super) fn rough_factor(value: f64) -> String {
    factor(Estimate { value, interval: None })
}

pub(super) fn rate(estimate: Estimate) -> String {
    units::large(estimate.value, digits(estimate))
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `Sequential`, `2 threads`, `4 threads †`.
pub(super) fn thread_heading(study: &Study, threads: usize) -> String {
    match threads {
        1 => "Sequential".to_owned(),
        _ if threads > study.record.machine.usable_cores => {
            format!("{threads} threads {OVERSUBSCRIBED}")
        }
        _ => format!("{threads} threads"),
    }
}

/// With weak scaling, a plan's size is one thread's share.
pub(super) fn board_heading(study: &Study, size: lifebench_engine::Size) -> String {
    units::board(size) + if study.plan().weak { " per thread" } else { "" }
}
