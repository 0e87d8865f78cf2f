//! An axis whose ticks and labels are chosen here, since plotters would put 1.5 among the threads.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

/// From picoseconds to more cell updates than any run has.
const EXPONENTS: Range<i32> = -12..20;

#[derive(Clone)]
pub(crate) struct Axis {
    pub(super) title: String,
    pub(super) range: Range<f64>,
    is_logarithmic: bool,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    fn new(
        title: &str,
        range: Range<f64>,
        is_logarithmic: bool,
        ticks: &[f64],
        label: impl Fn(f64) -> String,
    ) -> Self {
        let ticks = ticks.iter().map(|&tick| (tick, label(tick))).collect();
        Self { title: title.to_owned(), range, is_logarithmic, ticks }
    }

    /// A tick at each of the ascending `values`, and a margin beyond both ends.
    pub(crate) fn at(
        title: &str,
        values: &[f64],
        is_logarithmic: bool,
        label: impl Fn(f64) -> String,
    ) -> Self {
        const MARGIN: f64 = 0.1;
        let (first, last) = (values[0], values[values.len() - 1]);
        let range = if is_logarithmic {
            let margin = (last / first).max(2.0).powf(MARGIN);
            first / margin..last * margin
        } else {
            let margin = (last - first).max(1.0) * MARGIN;
            first - margin..last + margin
        };
        Self::new(title, range, is_logarithmic, values, label)
    }

    /// The places 0, 1, 2 and so on, each with its name and room on both sides.
    pub(crate) fn of_categories(title: &str, names: Vec<String>) -> Self {
        let places: Vec<f64> = (0..names.len()).map(|place| place as f64).collect();
        Self::new(title, -0.5..names.len() as f64 - 0.5, false, &places, |place| {
            names[place as usize].clone()
        })
    }

    /// From nothing to the whole.
    pub(crate) fn of_shares(title: &str, label: impl Fn(f64) -> String) -> Self {
        Self::new(title, 0.0..1.0, false, &[0.0, 0.25, 0.5, 0.75, 1.0], label)
    }

    /// A logarithmic axis for ratios near 1.
    pub(crate) fn around_one(
        title: &str,
        (low, high): (f64, f64),
        label: impl Fn(f64) -> String,
    ) -> Self {
        /// Beyond this span, the marks below would crowd or run out.
        const WIDEST_SPAN: f64 = 30.0;
        const MARGIN: f64 = 1.04;
        /// The axis always has a mark on each side of 1.
        const LEAST_RANGE: Range<f64> = 0.89..1.11;

        if high / low > WIDEST_SPAN {
            return Self::logarithmic(title, (low, high), label);
        }
        let marks: &[f64] = if high / low < 2.0 {
            &[0.5, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0]
        } else {
            &[0.1, 0.2, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0]
        };
        let range = (low / MARGIN).min(LEAST_RANGE.start)..(high * MARGIN).max(LEAST_RANGE.end);
        let ticks: Vec<f64> = marks.iter().copied().filter(|mark| range.contains(mark)).collect();
        Self::new(title, range, true, &ticks, label)
    }

    /// Equal steps of a round number, up to just above `highest`.
    pub(crate) fn from_zero(title: &str, highest: f64, label: impl Fn(f64) -> String) -> Self {
        const MOST_STEPS: f64 = 6.0;
        const HEADROOM: f64 = 1.05;

        let top = highest * HEADROOM;
        let (digit, exponent) = round_numbers()
            .find(|&(digit, exponent)| number(digit, exponent) * MOST_STEPS >= top)
            .unwrap_or((1, EXPONENTS.end));
        let steps = (top / number(digit, exponent)).ceil().clamp(1.0, MOST_STEPS) as u32;
        let ticks: Vec<f64> = (0..=steps).map(|step| number(step * digit, exponent)).collect();
        Self::new(title, 0.0..ticks[ticks.len() - 1], false, &ticks, label)
    }

    /// From the round number below `low` to the one above `high`.
    pub(crate) fn logarithmic(
        title: &str,
        (low, high): (f64, f64),
        label: impl Fn(f64) -> String,
    ) -> Self {
        /// Beyond this span, there is room only for the powers of ten.
        const WIDE_SPAN: f64 = 300.0;

        let is_wide = high / low > WIDE_SPAN;
        let marks = round_numbers().filter(|&(digit, _)| digit == 1 || !is_wide);
        let marks: Vec<f64> = marks.map(|(digit, exponent)| number(digit, exponent)).collect();
        let first = marks.iter().rposition(|&mark| mark < low).unwrap_or(0);
        let last = marks.iter().position(|&mark| mark > high).unwrap_or(marks.len() - 1);
        Self::new(title, marks[first]..marks[last], true, &marks[first..=last], label)
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let scale = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        (scale(value) - scale(self.range.start)) / (scale(self.range.end) - scale(self.range.start))
    }

    /// Without the ticks whose labels would touch, on an axis so many characters long. The last
    /// tick always stays.
    pub(crate) fn thinned(&self, characters: f64) -> Self {
        /// In characters, between two labels.
        const GAP: f64 = 0.4;

        let mut ticks: Vec<(f64, String)> = Vec::new();
        for (value, label) in self.ticks.iter().rev() {
            let has_room = ticks.last().is_none_or(|(next, next_label)| {
                let needed =
                    (label.chars().count() + next_label.chars().count()) as f64 / 2.0 + GAP;
                (self.share(*next) - self.share(*value)) * characters >= needed
            });
            if has_room {
                ticks.push((*value, label.clone()));
            }
        }
        ticks.reverse();
        Self { ticks, ..self.clone() }
    }
}

/// 1, 2 and 5 times each power of ten, ascending.
fn round_numbers() -> impl Iterator<Item = (u32, i32)> {
    EXPONENTS.flat_map(|exponent| [1, 2, 5].map(|digit| (digit, exponent)))
}

/// Parsed, because arithmetic would give 0.30000000000000004.
fn number(digits: u32, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().expect("it is a number")
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.share(*value).clamp(0.0, 1.0) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        // plotters asks once for the labelled lines, and once for faint ones between them.
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|(value, _)| *value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks
            .iter()
            .find(|(tick, _)| tick == value)
            .map(|(_, label)| label.clone())
            .unwrap_or_default()
    }
}
