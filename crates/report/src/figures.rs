//! Estimates in words, rounded so that a reader's arithmetic agrees with them.

use crate::{
    plan::{EntrantId, Workload},
    stats::{Estimate, median},
    store::Status,
    study::{Row, Study},
    units,
};

pub(crate) const OVERSUBSCRIBED: &str = "†";
/// A wider table no longer fits a page, so it is split.
pub(crate) const MOST_THREAD_COLUMNS: usize = 5;

pub(crate) const WHY_NOT_TAKEN: &str =
    "A run that is not taken is one that the program's profile rules out.";

/// The one unit of a table of times.
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    pub(crate) seconds: f64,
    pub(crate) symbol: &'static str,
    pub(crate) name: &'static str,
}

impl Unit {
    const SECONDS: Self = Self { seconds: 1.0, symbol: "s", name: "seconds" };
    const MILLISECONDS: Self = Self { seconds: 1e-3, symbol: "ms", name: "milliseconds" };
    const MICROSECONDS: Self = Self { seconds: 1e-6, symbol: "µs", name: "microseconds" };

    /// The largest in which the shortest time still has a digit near the point.
    pub(crate) fn for_rows<'a>(rows: impl Iterator<Item = &'a Row>) -> Self {
        let shortest = rows.filter_map(|row| Some(row.time?.value)).fold(f64::INFINITY, f64::min);
        let suits = |unit: &Self| shortest >= unit.seconds / 10.0;
        [Self::SECONDS, Self::MILLISECONDS].into_iter().find(suits).unwrap_or(Self::MICROSECONDS)
    }

    pub(crate) fn at_most_milliseconds(self) -> Self {
        if self.seconds > Self::MILLISECONDS.seconds { Self::MILLISECONDS } else { self }
    }

    pub(crate) fn number(self, time: Estimate) -> String {
        let (shown, digits) = rounded(time);
        units::significant(shown / self.seconds, digits)
    }

    pub(crate) fn with_symbol(self, time: Estimate) -> String {
        format!("{} {}", self.number(time), self.symbol)
    }
}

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

/// The longer side of the interval, in percent of the value as it is shown, and rounded up.
pub(crate) fn margin(estimate: Estimate) -> Option<u32> {
    let (shown, _) = rounded(estimate);
    Some((100.0 * reach(estimate, shown)? / shown).ceil().max(1.0) as u32)
}

/// `12.3 ms ±2%`.
pub(crate) fn time_with_uncertainty(estimate: Estimate) -> String {
    match margin(estimate) {
        Some(margin) => format!("{} ±{margin}%", time(estimate)),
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

/// The speedups with this many threads, the lowest first.
pub(crate) fn ordered_speedups(study: &Study, id: EntrantId, threads: usize) -> Vec<(f64, &Row)> {
    let rows = study.rows_of(id).filter(|row| row.configuration.threads == threads);
    let mut speedups: Vec<(f64, &Row)> =
        rows.filter_map(|row| Some((speedup(study, row)?, row))).collect();
    speedups.sort_by(|a, b| a.0.total_cmp(&b.0));
    speedups
}

/// Rounded as it is shown, so that what follows from it agrees with it.
pub(crate) fn median_speedup(speedups: &[(f64, &Row)]) -> Option<f64> {
    let mut values: Vec<f64> = speedups.iter().map(|&(speedup, _)| speedup).collect();
    ratio(median(&mut values)?).parse().ok()
}

/// `1.82`, `0.75` or `23.4`.
pub(crate) fn ratio(value: f64) -> String {
    match value {
        0.0..0.995 => units::significant(value, 2),
        0.995..1.0 => "1.00".to_owned(),
        _ => units::significant(value, 3),
    }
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

/// `12–26%`, or `12%` if all the shares are that. `None` if there are none.
pub(crate) fn percent_range(shares: impl Iterator<Item = f64>) -> Option<String> {
    let ends = shares.map(|share| (share, share)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let (lowest, highest) = (percent(ends.0), percent(ends.1));
    Some(if lowest == highest {
        highest
    } else {
        format!("{}–{highest}", lowest.trim_end_matches('%'))
    })
}

/// At most so many of `items`, evenly spread, with both ends.
pub(crate) fn spread<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    let count = items.len().min(most);
    (0..count).map(|index| items[index * (items.len() - 1) / (count - 1).max(1)]).collect()
}

pub(crate) fn why_skipped(study: &Study) -> &'static str {
    if study.record.ending.is_none() {
        "A skipped run had not been timed before the interruption."
    } else if study.rows.iter().any(|row| row.status() == Status::Timeout) {
        "A skipped run did not fit the time allowed, or a smaller one had timed out."
    } else {
        "A skipped run did not fit the time allowed; a larger --budget measures it."
    }
}

/// The first two cells of a row: `1000 × 1000` and `100`.
pub(crate) fn workload_cells(study: &Study, base: Workload) -> Vec<String> {
    vec![board_heading(study, base.size), base.generations.to_string()]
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
