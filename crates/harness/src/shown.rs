//! Figures rounded as a page shows them, so that a reader's own arithmetic agrees with the page.

use crate::{
    plan::EntrantId,
    stats::{Estimate, median},
    study::{Row, Study},
};

pub fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// A ratio below 1 has two digits, and so about as many decimals as a larger one.
pub fn digits_of_ratio(ratio: f64) -> usize {
    if (0.0..0.995).contains(&ratio) { 2 } else { 3 }
}

pub fn rounded_ratio(ratio: f64) -> f64 {
    if (0.995..1.0).contains(&ratio) { 1.0 } else { to_digits(ratio, digits_of_ratio(ratio)) }
}

/// The digits for an end of a ratio's interval. An end near 1 gets as many as show its side of 1,
/// since a word such as `slower` rests on that.
pub fn digits_of_end(end: f64) -> usize {
    const MOST_DECIMALS: usize = 9;

    let gap = (end - 1.0).abs();
    let shows_gap = |&decimals: &usize| gap * 10_f64.powi(decimals as i32) > 1.0 - 1e-6;
    let decimals = (2..=MOST_DECIMALS).find(shows_gap).unwrap_or(2);
    decimals + usize::from(end >= 1.0)
}

/// An interval of a ratio, rounded so that it still holds all that it held.
pub fn rounded_outwards((low, high): (f64, f64)) -> (f64, f64) {
    let rounded = |end: f64, round: fn(f64) -> f64, could_reach_one: bool| {
        let digits = if could_reach_one { digits_of_end(end) } else { 2 + usize::from(end >= 1.0) };
        let step = 10_f64.powi(end.log10().floor() as i32 + 1 - digits as i32);
        // A value that is a whole number of steps but for the last bits must stay that.
        to_digits(round((end / step * 1e6).round() / 1e6) * step, digits)
    };
    (rounded(low, f64::floor, low > 1.0), rounded(high, f64::ceil, high < 1.0))
}

impl Estimate {
    /// Three, or as many as keep the value inside its own interval.
    pub fn digits(self) -> usize {
        const MOST: usize = 6;

        let is_inside = |&digits: &usize| match self.interval {
            Some((low, high)) if low < high => {
                (low..=high).contains(&to_digits(self.value, digits))
            }
            _ => true,
        };
        (3..MOST).find(is_inside).unwrap_or(MOST)
    }

    pub fn shown(self) -> f64 {
        to_digits(self.value, self.digits())
    }

    /// The distance from the value as it is shown to the further end of the interval.
    pub fn reach(self) -> Option<f64> {
        let (low, high) = self.interval?;
        Some((self.shown() - low).max(high - self.shown()))
    }

    /// The reach in percent, rounded up.
    pub fn margin(self) -> Option<u32> {
        Some((100.0 * self.reach()? / self.shown()).ceil().max(1.0) as u32)
    }
}

/// One program's speedups on one thread count.
#[derive(Clone, Copy)]
pub struct Speedups<'a> {
    pub threads: usize,
    pub rows: usize,
    pub median: f64,
    /// Whether most of the rows are clearly slower than their sequential runs.
    pub is_mostly_slower: bool,
    /// Whether most of the rows have one.
    pub has_intervals: bool,
    /// This and the next are of any of the rows.
    pub fewest_samples: usize,
    pub most_samples: usize,
    pub lowest: (f64, &'a Row),
    pub highest: (f64, &'a Row),
}

impl Study {
    /// A row's speedup, as it follows from the times that are shown.
    pub fn shown_speedup(&self, row: &Row) -> Option<f64> {
        let rounding = |time: Estimate| time.shown() / time.value;
        Some(row.speedup?.value * rounding(self.sequential(row)?.time?) / rounding(row.time?))
    }

    pub fn speedups_on(&self, id: EntrantId, threads: usize) -> Option<Speedups<'_>> {
        let rows = self.rows_of(id).filter(|row| row.configuration.threads == threads);
        let mut all: Vec<(f64, &Row)> =
            rows.filter_map(|row| Some((self.shown_speedup(row)?, row))).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut values: Vec<f64> = all.iter().map(|&(speedup, _)| speedup).collect();
        Some(Speedups {
            threads,
            rows: all.len(),
            median: rounded_ratio(median(&mut values)?),
            is_mostly_slower: 2 * all.iter().filter(|(_, row)| row.is_clearly_slower()).count()
                > all.len(),
            has_intervals: 2 * all.iter().filter_map(|(_, row)| row.speedup?.interval).count()
                > all.len(),
            fewest_samples: all.iter().map(|(_, row)| row.timings.len()).min()?,
            most_samples: all.iter().map(|(_, row)| row.timings.len()).max()?,
            lowest: *all.first()?,
            highest: *all.last()?,
        })
    }
}

/// The margins of some rows' times, in percent.
pub struct Margins {
    pub narrowest: u32,
    pub typical: u32,
    pub widest: u32,
}

impl Margins {
    pub fn of(rows: &[&Row]) -> Option<Self> {
        let margins = || rows.iter().filter_map(|row| row.time?.margin());
        // Rounded up, like the margins themselves.
        let typical = median(&mut margins().map(f64::from).collect::<Vec<_>>())?.ceil() as u32;
        Some(Self { narrowest: margins().min()?, typical, widest: margins().max()? })
    }
}

/// The fewest and the most samples of the rows that have any.
pub fn sample_counts<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<(usize, usize)> {
    let counts = rows.map(|row| row.timings.len()).filter(|&count| count > 0);
    counts.clone().min().zip(counts.max())
}
