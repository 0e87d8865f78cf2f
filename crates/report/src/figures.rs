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

    pub(crate) fn number(self, time: Estimate, language: Language) -> String {
        language.number(units::significant(time.shown() / self.seconds(), time.digits()))
    }

    pub(crate) fn with_symbol(self, time: Estimate, language: Language) -> String {
        format!("{} {}", self.number(time, language), self.symbol())
    }

    /// For a time that was not measured, or follows from others only roughly.
    pub(crate) fn rough_number(self, seconds: f64, language: Language) -> String {
        language.number(units::significant(seconds / self.seconds(), 2))
    }
}

/// `12.3 ms`.
pub(crate) fn seconds(seconds: f64, digits: usize, language: Language) -> String {
    language.number(units::time(seconds, digits))
}

pub(crate) fn time(estimate: Estimate, language: Language) -> String {
    seconds(estimate.value, estimate.digits(), language)
}

/// `12.3 ms ±2%`.
pub(crate) fn time_with_uncertainty(estimate: Estimate, language: Language) -> String {
    match estimate.margin() {
        Some(margin) => format!("{} ±{margin}%", time(estimate, language)),
        None => time(estimate, language),
    }
}

/// `1.82`, `0.75` or `23.4`.
pub(crate) fn ratio(value: f64, language: Language) -> String {
    language.number(units::significant(shown::rounded_ratio(value), shown::digits_of_ratio(value)))
}

pub(crate) fn factor(value: f64, language: Language) -> String {
    ratio(value, language) + "×"
}

/// `1.78–1.91`, rounded outwards so that it holds what it should.
pub(crate) fn span(interval: (f64, f64), language: Language) -> String {
    let (low, high) = shown::rounded_outwards(interval);
    let [low, high] = [low, high].map(|end| units::significant(end, shown::digits_of_end(end)));
    language.number(format_args!("{low}–{high}"))
}

/// Two cells: a speedup, and its interval.
pub(crate) fn speedup_cells(speedup: Option<Estimate>, language: Language) -> [String; 2] {
    let Some(speedup) = speedup else { return Default::default() };
    let interval = speedup.interval.map(|interval| span(interval, language));
    [factor(speedup.value, language), interval.unwrap_or_default()]
}

pub(crate) fn memory(bytes: u64, language: Language) -> String {
    language.number(units::memory(bytes))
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

    fn span(interval: (f64, f64)) -> String {
        super::span(interval, Language::english())
    }

    #[test]
    fn what_is_shown_lies_inside_its_interval_and_covers_it() {
        let shown = |value: f64, low: f64, high: f64| {
            time_with_uncertainty(
                Estimate { value, interval: Some((low, high)) },
                Language::english(),
            )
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
