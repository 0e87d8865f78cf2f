//! Estimates as text.

use lifebench_harness::shown;

use crate::{Language, say, stats::Estimate, study::Row, units};

/// The one unit of a table of times.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Seconds,
    Milliseconds,
    Microseconds,
}

impl Unit {
    pub(crate) fn seconds(self) -> f64 {
        [1.0, 1e-3, 1e-6][self as usize]
    }

    pub(crate) fn symbol(self) -> &'static str {
        ["s", "ms", "µs"][self as usize]
    }

    pub(crate) fn name(self, language: Language) -> String {
        match self {
            Self::Seconds => say!(language, "seconds"),
            Self::Milliseconds => say!(language, "milliseconds"),
            Self::Microseconds => say!(language, "microseconds"),
        }
    }

    /// The largest in which the shortest time still has a digit near the point.
    pub(crate) fn for_rows<'a>(rows: impl Iterator<Item = &'a Row>) -> Self {
        let shortest = rows.filter_map(|row| Some(row.time?.value)).fold(f64::INFINITY, f64::min);
        let suits = |unit: &Self| shortest >= unit.seconds() / 10.0;
        [Self::Seconds, Self::Milliseconds].into_iter().find(suits).unwrap_or(Self::Microseconds)
    }

    pub(crate) fn at_most_milliseconds(self) -> Self {
        if let Self::Seconds = self { Self::Milliseconds } else { self }
    }

    pub(crate) fn number(self, time: Estimate) -> String {
        units::significant(time.shown() / self.seconds(), time.digits())
    }

    pub(crate) fn with_symbol(self, time: Estimate) -> String {
        format!("{} {}", self.number(time), self.symbol())
    }
}

pub(crate) fn time(estimate: Estimate) -> String {
    units::time(estimate.value, estimate.digits())
}

/// `12.3 ms ±2%`.
pub(crate) fn time_with_uncertainty(estimate: Estimate) -> String {
    match estimate.margin() {
        Some(margin) => format!("{} ±{margin}%", time(estimate)),
        None => time(estimate),
    }
}

/// `1.82`, `0.75` or `23.4`.
pub(crate) fn ratio(value: f64) -> String {
    units::significant(shown::rounded_ratio(value), shown::digits_of_ratio(value))
}

pub(crate) fn factor(value: f64) -> String {
    ratio(value) + "×"
}

/// `1.78–1.91`, rounded outwards so that it holds what it should.
pub(crate) fn span(interval: (f64, f64)) -> String {
    let (low, high) = shown::rounded_outwards(interval);
    let [low, high] = [low, high].map(|end| units::significant(end, shown::digits_of_end(end)));
    format!("{low}–{high}")
}

/// Two cells: a speedup, and its interval.
pub(crate) fn speedup_cells(speedup: Option<Estimate>) -> [String; 2] {
    let Some(speedup) = speedup else { return Default::default() };
    [factor(speedup.value), speedup.interval.map(span).unwrap_or_default()]
}

pub(crate) fn rate(estimate: Estimate, language: Language) -> String {
    /// With a wider interval, a third digit would mean nothing.
    const PRECISE: f64 = 0.05;

    let is_precise = estimate.uncertainty().is_some_and(|share| share < PRECISE);
    units::large(estimate.value, if is_precise { 3 } else { 2 }, language)
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `12–26%`, or `12%` if both ends are that.
pub(crate) fn percent_range((lowest, highest): (f64, f64)) -> String {
    if percent(lowest) == percent(highest) {
        return percent(highest);
    }
    format!("{:.0}–{}", 100.0 * lowest, percent(highest))
}

/// At most so many of `items`, evenly spread, with both ends.
pub(crate) fn spread<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    let count = items.len().min(most);
    (0..count).map(|index| items[index * (items.len() - 1) / (count - 1).max(1)]).collect()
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

    #[test]
    fn an_interval_that_leaves_out_1_is_shown_to() {
        assert_eq!(
            [(1.004, 1.2), (0.8, 0.9996), (1.0, 1.0), (0.9, 1.0)].map(span),
            ["1.004–1.20", "0.80–0.9996", "1.00–1.00", "0.90–1.00"]
        );
    }
}
