//! The kinds of chart that several pages draw.

use lifebench_engine::Size;

use super::{
    axis::Axis,
    draw::{Chart, Line, Marks, Panel},
};
use crate::{
    Language, figures, headings,
    plan::Workload,
    say,
    stats::Estimate,
    study::{Row, Study},
};

/// A sweep's chart before it has axes: a panel for each size that has a point, with named lines.
pub(super) struct Lines {
    pub(super) names: Vec<String>,
    pub(super) panels: Vec<Panel>,
}

impl Lines {
    /// A line for each of the `series`.
    pub(super) fn by_size<T: Copy>(
        study: &Study,
        series: &[T],
        name: impl Fn(T) -> String,
        line: impl Fn(Size, T) -> Line,
        language: Language,
    ) -> Self {
        let mut panels = Vec::new();
        for &size in &study.plan().sizes {
            let lines: Vec<Line> = series.iter().map(|&each| line(size, each)).collect();
            if lines.iter().any(|line| !line.is_empty()) {
                panels.push(Panel { title: headings::board(study, size, language), lines });
            }
        }
        let is_drawn = |place: usize| panels.iter().any(|panel| !panel.lines[place].is_empty());
        let name =
            |(place, &each): (usize, &T)| if is_drawn(place) { name(each) } else { String::new() };
        Self { names: series.iter().enumerate().map(name).collect(), panels }
    }
}

/// The lowest and highest value drawn.
pub(super) fn extent(panels: &[Panel]) -> Option<(f64, f64)> {
    let estimates = panels.iter().flat_map(|panel| panel.lines.iter().flatten());
    let ends = estimates.map(|(_, each)| each.interval.unwrap_or((each.value, each.value)));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

#[derive(Clone, Copy)]
pub(crate) enum Measure {
    Speedup,
    Efficiency,
}

impl Measure {
    pub(super) fn point(self, row: &Row) -> Option<(f64, Estimate)> {
        let value = match self {
            Self::Speedup => row.speedup?,
            Self::Efficiency => row.efficiency()?,
        };
        Some((row.configuration.threads as f64, value))
    }

    /// It stops growing where the cores end.
    fn ideal(self, threads: f64, cores: usize) -> f64 {
        let speedup = threads.min(cores as f64);
        match self {
            Self::Speedup => speedup,
            Self::Efficiency => speedup / threads,
        }
    }
}

/// Puts `lines` on an axis of threads, beside the ideal.
pub(super) fn against_threads(
    study: &Study,
    counts: &[usize],
    measure: Measure,
    lines: Lines,
    language: Language,
) -> Option<Chart> {
    /// The ideal efficiency is a curve, so it needs points between the counts.
    const POINTS_PER_THREAD: usize = 4;
    /// Beyond this, the low counts would crowd together on a linear axis.
    const MOST_ON_LINEAR_AXIS: usize = 8;

    let (cores, most) = (study.record.machine.usable_cores, *counts.last()?);
    let ideal: Vec<(f64, f64)> = (POINTS_PER_THREAD..=POINTS_PER_THREAD * most)
        .map(|point| point as f64 / POINTS_PER_THREAD as f64)
        .map(|threads| (threads, measure.ideal(threads, cores)))
        .collect();
    let highest = ideal.iter().fold(extent(&lines.panels)?.1, |highest, &(_, y)| highest.max(y));
    let (title, y) = match measure {
        Measure::Speedup => {
            let label = |speedup| language.number(format_args!("{speedup}×"));
            (
                say!(language, "speedup-chart"),
                Axis::from_zero(&say!(language, "speedup"), highest, label),
            )
        }
        Measure::Efficiency => {
            let y = Axis::from_zero(&say!(language, "efficiency"), highest, figures::percent);
            (say!(language, "efficiency-chart"), y)
        }
    };
    let places: Vec<f64> = counts.iter().map(|&threads| threads as f64).collect();
    let is_logarithmic = most > MOST_ON_LINEAR_AXIS;
    let x = Axis::at(&say!(language, "column-threads"), &places, is_logarithmic, |x| x.to_string());
    Some(Chart {
        ideal: Some((say!(language, "ideal"), ideal)),
        cores: Some((say!(language, "n-cores", cores), cores)),
        ..Chart::new(&title, x, y, lines.names, lines.panels)
    })
}

/// A point for each generation count that has a `time` on this size.
pub(super) fn times_line(
    study: &Study,
    size: Size,
    time: impl Fn(Workload) -> Option<Estimate>,
) -> Line {
    let point =
        |&generations: &u64| Some((generations as f64, time(Workload { size, generations })?));
    study.plan().generations.iter().filter_map(point).collect()
}

/// Times against generations, on logarithmic axes.
pub(super) fn against_generations(
    study: &Study,
    title: &str,
    lines: Lines,
    language: Language,
) -> Option<Chart> {
    let places: Vec<f64> = study.plan().generations.iter().map(|&count| count as f64).collect();
    let x = Axis::at(&say!(language, "axis-generations"), &places, true, |count| count.to_string());
    let label = |seconds| figures::seconds(seconds, 1, language);
    let y = Axis::logarithmic(&say!(language, "axis-time"), extent(&lines.panels)?, label);
    Some(Chart::new(title, x, y, lines.names, lines.panels))
}

/// Bars from zero, in one panel with no title.
pub(crate) fn bars(
    title: &str,
    x: Axis,
    y_title: &str,
    label: impl Fn(f64) -> String,
    series: Vec<(String, Line)>,
) -> Option<Chart> {
    let (names, lines) = series.into_iter().unzip();
    let panels = vec![Panel { title: String::new(), lines }];
    let y = Axis::from_zero(y_title, extent(&panels)?.1, label);
    Some(Chart { marks: Marks::Bars, ..Chart::new(title, x, y, names, panels) })
}
