//! What each chart shows. `draw` turns one into SVG.

mod axis;
mod draw;

use axis::Axis;
use draw::{Chart, MOST_SERIES, Panel};

use super::{
    document::{Block, Document},
    figures,
};
use crate::{
    plan::{Program, Workload},
    stats::Estimate,
    study::{Row, Study},
    units,
};

const KINDS: [&str; 4] = ["speedup", "time", "throughput", "programs"];

pub(super) fn is_chart_name(name: &str) -> bool {
    let stem = name
        .strip_suffix(".svg")
        .map(|stem| stem.trim_end_matches(|c: char| c == '-' || c.is_ascii_digit()));
    stem.is_some_and(|stem| KINDS.contains(&stem))
}

/// Adds the charts to the page, and returns their files.
pub(super) fn write(document: &mut Document, study: &Study) -> Vec<(String, Vec<u8>)> {
    let plan = study.plan();
    let [speedup_kind, time_kind, throughput_kind, programs_kind] = KINDS;
    let mut charts = vec![(programs_kind.to_owned(), programs(study))];
    for (index, program) in plan.programs().enumerate() {
        // A program's name could be anything, so its files are numbered.
        let number = if index == 0 { String::new() } else { format!("-{}", index + 1) };
        let own = [
            (speedup_kind, speedup(study, program)),
            (time_kind, time(study, program)),
            (throughput_kind, throughput(study, program)),
        ];
        for (kind, mut chart) in own {
            if let Some(chart) = chart.as_mut().filter(|_| plan.programs().count() > 1) {
                chart.title = format!("{}: {}", draw::shortened(&plan.label(program)), chart.title);
            }
            charts.push((format!("{kind}{number}"), chart));
        }
    }

    document.heading(2, "Charts");
    let mut files = Vec::new();
    for (stem, chart) in charts.into_iter().filter_map(|(stem, chart)| Some((stem, chart?))) {
        let file = format!("{stem}.svg");
        files.push((file.clone(), chart.to_svg().into_bytes()));
        document.blocks.push(Block::Image { description: chart.title, file });
    }
    document.paragraph(if files.is_empty() {
        "There are no times to draw."
    } else {
        "Whiskers are 95% intervals."
    });
    files
}

type Line = Vec<(f64, Estimate)>;

/// As many of `items` as there are colours, evenly spread, with both ends.
fn spread<T: Copy>(items: &[T]) -> Vec<T> {
    let count = items.len().min(MOST_SERIES);
    (0..count).map(|index| items[index * (items.len() - 1) / (count - 1).max(1)]).collect()
}

/// A panel for each size that has a point, with a line for each of the `series`.
fn panels<T: Copy>(
    study: &Study,
    series: &[T],
    line: impl Fn(lifebench_engine::Size, T) -> Line,
) -> Vec<Panel> {
    let panels = study.plan().sizes.iter().map(|&size| Panel {
        title: figures::board_heading(study, size),
        lines: series.iter().map(|&each| line(size, each)).collect(),
    });
    panels.filter(|panel| panel.lines.iter().any(|line| !line.is_empty())).collect()
}

/// The lowest and highest value drawn.
fn extent(panels: &[Panel]) -> Option<(f64, f64)> {
    let estimates = panels.iter().flat_map(|panel| panel.lines.iter().flatten());
    let ends = estimates.map(|(_, each)| each.interval.unwrap_or((each.value, each.value)));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn speedup(study: &Study, program: Program) -> Option<Chart> {
    let plan = study.plan();
    study.rows_of(program).find(|row| row.is_scaled())?;
    let series = spread(&plan.generations);
    let panels = panels(study, &series, |size, generations| {
        let rows = study.group(program, Workload { size, generations });
        rows.filter_map(|row| Some((row.configuration.threads as f64, row.speedup?))).collect()
    });
    let (cores, most_threads) = (study.record.machine.usable_cores, *plan.threads.last()?);
    let threads: Vec<f64> = plan.threads.iter().map(|&threads| threads as f64).collect();
    let kind = if plan.weak { "Scaled speedup" } else { "Speedup" };
    Some(Chart {
        title: format!("{kind} over the sequential run"),
        x: Axis::at("Threads", &threads, most_threads > 8, |threads| threads.to_string()),
        y: Axis::from_zero(
            kind,
            extent(&panels)?.1.max(cores.min(most_threads) as f64),
            |speedup| format!("{speedup}×"),
        ),
        series: series.iter().map(|&generations| units::count(generations, "generation")).collect(),
        panels,
        has_ideal_line: true,
        cores: Some(cores),
    })
}

/// Times against generations, on logarithmic axes.
fn times_chart(
    study: &Study,
    title: &str,
    series: Vec<String>,
    panels: Vec<Panel>,
) -> Option<Chart> {
    let generations: Vec<f64> =
        study.plan().generations.iter().map(|&count| count as f64).collect();
    Some(Chart {
        title: title.to_owned(),
        x: Axis::at("Generations (log scale)", &generations, true, |count| count.to_string()),
        y: Axis::logarithmic("Time (log scale)", extent(&panels)?, |seconds| {
            units::time(seconds, 1)
        }),
        series,
        panels,
        has_ideal_line: false,
        cores: None,
    })
}

fn by_generations(
    study: &Study,
    size: lifebench_engine::Size,
    time: impl Fn(Workload) -> Option<Estimate>,
) -> Line {
    let generations = study.plan().generations.iter();
    generations
        .filter_map(|&generations| {
            Some((generations as f64, time(Workload { size, generations })?))
        })
        .collect()
}

fn thread_names(study: &Study, threads: &[usize]) -> Vec<String> {
    threads.iter().map(|&threads| figures::thread_heading(study, threads)).collect()
}

fn time(study: &Study, program: Program) -> Option<Chart> {
    let series = spread(study.plan().threads_of(program));
    let panels = panels(study, &series, |size, threads| {
        by_generations(study, size, |base| study.row(program, base, threads)?.time)
    });
    times_chart(study, "Time against generations", thread_names(study, &series), panels)
}

fn programs(study: &Study) -> Option<Chart> {
    let plan = study.plan();
    let timed =
        plan.programs().filter(|&program| study.rows_of(program).any(|row| row.time.is_some()));
    let series: Vec<Program> = timed.collect();
    // A class of dozens would be a tangle, and the ranking says it better.
    if !(2..=MOST_SERIES).contains(&series.len()) || plan.weak {
        return None;
    }
    let panels = panels(study, &series, |size, program| {
        by_generations(study, size, |base| {
            study
                .group(program, base)
                .filter_map(|row| row.time)
                .min_by(|a, b| a.value.total_cmp(&b.value))
        })
    });
    let names = series.iter().map(|&program| plan.label(program)).collect();
    times_chart(study, "Each program at its best thread count", names, panels)
}

fn throughput(study: &Study, program: Program) -> Option<Chart> {
    let plan = study.plan();
    let timed = |generations: u64| {
        study
            .rows_of(program)
            .filter(|row| row.workload.generations == generations && row.time.is_some())
            .count()
    };
    let generations =
        plan.generations.iter().copied().max_by_key(|&generations| timed(generations))?;
    let series = spread(plan.threads_of(program));
    let line = |&threads: &usize| -> Line {
        let rows = plan
            .sizes
            .iter()
            .map(|&size| study.row(program, Workload { size, generations }, threads));
        rows.enumerate()
            .filter_map(|(index, row)| Some((index as f64, row.and_then(Row::cells_per_second)?)))
            .collect()
    };
    let panels = vec![Panel {
        title: units::count(generations, "generation"),
        lines: series.iter().map(line).collect(),
    }];
    let highest = extent(&panels)?.1;
    let (scale, unit) = if highest >= 1e9 { (1e9, "Billion") } else { (1e6, "Million") };
    let places: Vec<f64> = (0..plan.sizes.len()).map(|index| index as f64).collect();
    let board = if plan.weak { "Board per thread" } else { "Board" };
    Some(Chart {
        title: "Throughput by size".to_owned(),
        x: Axis::at(board, &places, false, |index| units::board(plan.sizes[index as usize])),
        y: Axis::from_zero(&format!("{unit} cell updates a second"), highest, |rate| {
            (rate / scale).to_string()
        }),
        series: thread_names(study, &series),
        panels,
        has_ideal_line: false,
        cores: None,
    })
}
