//! The charts of one program's runs.

use super::{
    axis::Axis,
    draw::{Chart, Line, MOST_SERIES, Marks, Panel, shortened},
    layouts::{Lines, Measure, against_generations, against_threads, extent, times_line},
};
use crate::{
    Language, figures, headings,
    plan::{EntrantId, Workload},
    say,
    stats::Estimate,
    study::{Row, Study},
    units,
};

/// As many of `items` as there are colours.
fn spread<T: Copy>(items: &[T]) -> Vec<T> {
    figures::spread(items, MOST_SERIES)
}

/// The chart with the program's name before its title.
fn named(chart: Chart, study: &Study, id: EntrantId, language: Language) -> Chart {
    let name = shortened(&headings::program(study, id, language));
    Chart { title: format!("{name}: {}", chart.title), ..chart }
}

/// Without whiskers, for a reader who has not been told what they are.
pub(crate) fn plain_speedup(study: &Study, id: EntrantId, language: Language) -> Option<Chart> {
    let mut chart = named(scaling(study, id, Measure::Speedup, language)?, study, id, language);
    for line in chart.panels.iter_mut().flat_map(|panel| &mut panel.lines) {
        for (_, speedup) in line {
            speedup.interval = None;
        }
    }
    Some(chart)
}

/// Against the threads, with a line per generation count.
pub(crate) fn scaling(
    study: &Study,
    id: EntrantId,
    measure: Measure,
    language: Language,
) -> Option<Chart> {
    study.rows_of(id).find(|row| row.is_scaled())?;
    let name = |generations: u64| say!(language, "n-generations", generations);
    let line = |size, generations| {
        study
            .group(id, Workload { size, generations })
            .filter_map(|row| measure.point(row))
            .collect()
    };
    let lines = Lines::by_size(study, &spread(&study.plan().generations), name, line, language);
    against_threads(study, &study.plan().threads_of(id), measure, lines, language)
}

pub(crate) fn time(study: &Study, id: EntrantId, language: Language) -> Option<Chart> {
    let name = |threads| headings::threads(study, threads, language);
    let line = |size, threads| times_line(study, size, |base| study.row(id, base, threads)?.time);
    let lines = Lines::by_size(study, &spread(&study.plan().threads_of(id)), name, line, language);
    let chart = against_generations(study, &say!(language, "time-chart"), lines, language)?;
    Some(named(chart, study, id, language))
}

/// Every sample as a dot, over the median of its own configuration.
pub(crate) fn samples(study: &Study, id: EntrantId, language: Language) -> Option<Chart> {
    let counts = spread(&study.plan().generations);
    let dots = |size, threads| {
        let mut dots = Line::new();
        for (place, &generations) in counts.iter().enumerate() {
            let row = study.row(id, Workload { size, generations }, threads);
            // A lone sample is its own median.
            let Some(Row { timings, time: Some(median), .. }) =
                row.filter(|row| row.timings.len() > 1)
            else {
                continue;
            };
            for (_, timing) in timings {
                dots.push((
                    place as f64,
                    Estimate { value: timing.seconds / median.value, interval: None },
                ));
            }
        }
        dots
    };
    let name = |threads| headings::threads(study, threads, language);
    let lines = Lines::by_size(study, &spread(&study.plan().threads_of(id)), name, dots, language);
    let label = |ratio: f64| language.number(ratio) + "×";
    let places = counts.iter().map(u64::to_string).collect();
    let x = Axis::of_categories(&say!(language, "column-generations"), places);
    let y = Axis::around_one(&say!(language, "axis-over-median"), extent(&lines.panels)?, label);
    let chart = Chart::new(&say!(language, "samples-chart"), x, y, lines.names, lines.panels);
    Some(named(Chart { marks: Marks::Dots, ..chart }, study, id, language))
}

/// On the generation count with the most times, and of those the longest.
pub(crate) fn throughput(study: &Study, id: EntrantId, language: Language) -> Option<Chart> {
    let plan = study.plan();
    let times = |generations: &u64| {
        let timed = study.rows_of(id).filter(|row| row.time.is_some());
        timed.filter(|row| row.workload.generations == *generations).count()
    };
    let generations = plan.generations.iter().copied().max_by_key(times)?;
    let series = spread(&plan.threads_of(id));
    let line = |&threads: &usize| -> Line {
        let rate =
            |size| study.row(id, Workload { size, generations }, threads)?.cells_per_second();
        let sizes = plan.sizes.iter().enumerate();
        sizes.filter_map(|(place, &size)| Some((place as f64, rate(size)?))).collect()
    };
    let title = say!(language, "n-generations", generations);
    let panels = vec![Panel { title, lines: series.iter().map(line).collect() }];

    let highest = extent(&panels)?.1;
    let is_in_billions = highest >= 1e9;
    let scale = if is_in_billions { 1e9 } else { 1e6 };
    let sizes = plan.sizes.iter().map(|&size| units::board(size)).collect();
    let x = Axis::of_categories(&say!(language, "axis-board", is_weak = plan.weak), sizes);
    let y_title = say!(language, "axis-rate", is_in_billions);
    let y = Axis::from_zero(&y_title, highest, |rate| language.number(rate / scale));
    let names = series.iter().map(|&threads| headings::threads(study, threads, language)).collect();
    let chart = Chart::new(&say!(language, "throughput-chart"), x, y, names, panels);
    Some(named(chart, study, id, language))
}
