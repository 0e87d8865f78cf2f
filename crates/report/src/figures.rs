//! Estimates in words, rounded so that a reader's arithmetic agrees with them.

use crate::{
    stats::Estimate,
    study::{Row, Study},
    units,
};

pub(crate) const OVERSUBSCRIBED: &str = "†";
/// A wider table no longer fits a page, so it is split.
pub(crate) const MOST_THREAD_COLUMNS: usize = 5;

/// The value as it is shown, and its digits: three, or as many as keep it inside its own interval.
pub(crate) fn rounded(estimate: Estimate) -> (f64, usize) {
    let to = |digits: usize| {
        (units::significant(estimate.value, digits).parse().unwrap_or(estimate.value), digits)
    };
    let is_inside = |&(value, _): &(f64, usize)| {
        estimate.interval.is_none_or(|(low, high)| high <= low || (low..=high).contains(&value))
    };
    (3..6).map(to).find(is_inside).unwrap_or_else(|| to(6))
}

/// The distance from the value as it is shown to the further end of its interval.
pub(crate) fn reach(estimate: Estimate, shown: f64) -> Option<f64> {
    estimate.interval.map(|(low, high)| (shown - low).max(high - shown))
}

pub(crate) fn time(estimate: Estimate) -> String {
    units::time(estimate.value, rounded(estimate).1)
}

/// `12.3 ms ±2%`. The uncertainty is rounded up.
pub(crate) fn time_with_uncertainty(estimate: Estimate) -> String {
    let (shown, _) = rounded(estimate);
    match reach(estimate, shown) {
        Some(reach) => {
            format!("{} ±{:.0}%", time(estimate), (100.0 * reach / shown).ceil().max(1.0))
        }
        None => time(estimate),
    }
}

/// A row's speedup, as it follows from the times that are shown.
pub(crate) fn speedup(study: &Study, row: &Row) -> Option<f64> {
    let (sequential, own) = (study.sequential(row)?.time?, row.time?);
    Some(
        row.speedup?.value * (rounded(sequential).0 / sequential.value)
            / (rounded(own).0 / own.value),
    )
}

/// `1.82`, `0.75` or `23.4`.
pub(crate) fn ratio(value: f64) -> String {
    units::significant(value, if (0.0..0.995).contains(&value) { 2 } else { 3 })
}

pub(crate) fn factor(value: f64) -> String {
    ratio(value) + "×"
}

/// `1.78–1.91`, rounded outwards so that it holds what it should.
pub(crate) fn span((low, high): (f64, f64)) -> String {
    let outwards = |value: f64, round: fn(f64) -> f64| {
        let step = 10_f64.powi(value.log10().floor() as i32 - if value < 1.0 { 1 } else { 2 });
        ratio(round((value / step * 1e6).round() / 1e6) * step)
    };
    format!("{}–{}", outwards(low, f64::floor), outwards(high, f64::ceil))
}

pub(crate) fn rate(estimate: Estimate) -> String {
    units::large(
        estimate.value,
        if estimate.uncertainty().is_some_and(|share| share < 0.05) { 3 } else { 2 },
    )
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `Sequential`, `2 threads`, `4 threads †`.
pub(crate) fn thread_heading(study: &Study, threads: usize) -> String {
    match threads {
        1 => "Sequential".to_owned(),
        _ if threads > study.record.machine.usable_cores => {
            format!("{threads} threads {OVERSUBSCRIBED}")
        }
        _ => format!("{threads} threads"),
    }
}

/// With weak scaling, a plan's size is one thread's share.
pub(crate) fn board_heading(study: &Study, size: lifebench_engine::Size) -> String {
    units::board(size) + if study.plan().weak { " per thread" } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_shown_lies_inside_its_interval_and_covers_it() {
        let shown = |value: f64, low: f64, high: f64| {
            time_with_uncertainty(Estimate { value, interval: Some((low, high)) })
        };
        assert_eq!(shown(0.011_41, 0.011_19, 0.012_12), "11.4 ms ±7%");
        assert_eq!(shown(0.120_42, 0.120_31, 0.120_49), "120.4 ms ±1%");
        assert_eq!(
            [span((1.786, 1.9)), span((0.994, 1.001)), span((23.41, 396.2))],
            ["1.78–1.90", "0.99–1.01", "23.4–397"]
        );
    }
}
