//! What each chart shows. `draw` turns one into SVG or TikZ.

mod axis;
mod draw;
mod programs;
mod rows;
mod tikz;

pub(crate) use axis::Axis;
pub(crate) use draw::{Chart, Panel};
use draw::{MOST_SERIES, Marks};
use lifebench_engine::Size;
pub(crate) use programs::{programs, ranking, speedup_of_each_program};

use crate::{
    Language, figures,
    plan::{EntrantId, Plan, Workload},
    stats::Estimate,
    study::{Row, Study},
    units,
};

pub(crate) const SPEEDUP_FILE: &str = "speedup.svg";
pub(crate) const TIME_FILE: &str = "time.svg";
pub(crate) const SAMPLES_FILE: &str = "samples.svg";
pub(crate) const THROUGHPUT_FILE: &str = "throughput.svg";
pub(crate) const RANKING_FILE: &str = "ranking.svg";
pub(crate) const PROGRAMS_FILE: &str = "programs.svg";
pub(crate) const SYNC_FILE: &str = "synchronisation.svg";

pub(crate) type Line = Vec<(f64, Estimate)>;

/// Every chart that a plan's report can have.
pub(crate) fn file_names(plan: &Plan) -> Vec<&'static str> {
    let mut names = vec![SPEEDUP_FILE];
    if plan.subject().is_some() {
        names.extend([TIME_FILE, SAMPLES_FILE, THROUGHPUT_FILE]);
    }
    if plan.entrants().len() > 1 {
        names.extend([RANKING_FILE, PROGRAMS_FILE]);
    }
    if !plan.is_race() {
        names.push(SYNC_FILE);
    }
    names
}

/// Whether a report may have written this file. Earlier releases put a program's name after a `-`.
pub(crate) fn is_chart_name(name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".svg") else { return false };
    let kind = stem.split_once('-').map_or(stem, |(kind, _)| kind);
    let of_one_program = [SPEEDUP_FILE, TIME_FILE, SAMPLES_FILE, THROUGHPUT_FILE];
    [RANKING_FILE, PROGRAMS_FILE, SYNC_FILE].contains(&name)
        || of_one_program.contains(&format!("{kind}.svg").as_str()) && !stem.contains(['/', '\\'])
}

/// As many of `items` as there are colours.
fn spread<T: Copy>(items: &[T]) -> Vec<T> {
    figures::spread(items, MOST_SERIES)
}

/// The chart with the program's name before its title.
fn of_program(study: &Study, id: EntrantId, chart: Chart) -> Chart {
    let name = draw::shortened(&study.plan().label(id));
    Chart { title: format!("{name}: {}", chart.title), ..chart }
}

pub(crate) fn speedup(study: &Study, id: EntrantId) -> Option<Chart> {
    Some(of_program(study, id, scaling(study, id, &Language::default(), false)?))
}

/// Without whiskers, for a reader who has not been told what they are.
pub(crate) fn plain_speedup(study: &Study, id: EntrantId) -> Option<Chart> {
    let mut chart = speedup(study, id)?;
    for line in chart.panels.iter_mut().flat_map(|panel| &mut panel.lines) {
        for (_, speedup) in line {
            speedup.interval = None;
        }
    }
    Some(chart)
}

/// A panel for each size that has a point, with a line for each of the `series`.
fn panels<T: Copy>(
    study: &Study,
    series: &[T],
    title: impl Fn(Size) -> String,
    line: impl Fn(Size, T) -> Line,
) -> Vec<Panel> {
    let panels = study.plan().sizes.iter().map(|&size| Panel {
        title: title(size),
        lines: series.iter().map(|&each| line(size, each)).collect(),
    });
    panels.filter(|panel| panel.lines.iter().any(|line| !line.is_empty())).collect()
}

/// The lowest and highest value drawn.
pub(crate) fn extent(panels: &[Panel]) -> Option<(f64, f64)> {
    let estimates = panels.iter().flat_map(|panel| panel.lines.iter().flatten());
    let ends = estimates.map(|(_, each)| each.interval.unwrap_or((each.value, each.value)));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// One program's speedup or efficiency against the threads, with a line per generation count.
pub(crate) fn scaling(
    study: &Study,
    id: EntrantId,
    language: &Language,
    is_efficiency: bool,
) -> Option<Chart> {
    let plan = study.plan();
    study.rows_of(id).find(|row| row.is_scaled())?;
    let series = spread(&plan.generations);
    let title = |size: Size| {
        if plan.weak {
            language.say("per_thread", &[("size", &units::board(size))])
        } else {
            units::board(size)
        }
    };
    let panels = panels(study, &series, title, |size, generations| {
        let rows = study.group(id, Workload { size, generations });
        rows.filter_map(|row| {
            Some((
                row.configuration.threads as f64,
                if is_efficiency { row.efficiency()? } else { row.speedup? },
            ))
        })
        .collect()
    });
    let names = series.iter().map(|count| language.say("series", &[("count", count)])).collect();
    scaling_chart(study, &plan.threads_of(id), language, is_efficiency, names, panels)
}

/// Puts `panels` on axes of threads, beside the ideal. That stops growing where the cores end.
fn scaling_chart(
    study: &Study,
    threads: &[usize],
    language: &Language,
    is_efficiency: bool,
    names: Vec<String>,
    panels: Vec<Panel>,
) -> Option<Chart> {
    let threads: Vec<f64> = threads.iter().map(|&threads| threads as f64).collect();
    let (cores, most) = (study.record.machine.usable_cores, *threads.last()?);
    let ideal: Vec<(f64, f64)> = (4..=4 * most as usize)
        .map(|quarters| quarters as f64 / 4.0)
        .map(|threads| {
            (threads, threads.min(cores as f64) / if is_efficiency { threads } else { 1.0 })
        })
        .collect();
    let highest = ideal.iter().fold(extent(&panels)?.1, |highest, &(_, y)| highest.max(y));
    let y = match is_efficiency {
        true => Axis::from_zero(&language.word("efficiency"), highest, figures::percent),
        false => Axis::from_zero(&language.word("speedup"), highest, |speedup| {
            language.number(format_args!("{speedup}×"))
        }),
    };
    let x =
        Axis::at(&language.word("threads"), &threads, most > 8.0, |threads| threads.to_string());
    Some(Chart {
        ideal: Some((language.word("ideal"), ideal)),
        cores: Some((language.say("cores", &[("count", &cores)]), cores)),
        ..Chart::new(
            &language.word(if is_efficiency { "efficiency_chart" } else { "speedup_chart" }),
            x,
            y,
            names,
            panels,
        )
    })
}

/// Times against generations, on logarithmic axes.
fn times_chart<T: Copy>(
    study: &Study,
    title: &str,
    series: &[T],
    name: impl Fn(T) -> String,
    time: impl Fn(T, Workload) -> Option<Estimate>,
) -> Option<Chart> {
    let counts = &study.plan().generations;
    let panels = panels(
        study,
        series,
        |size| figures::board_heading(study, size),
        |size, each| {
            counts
                .iter()
                .filter_map(|&generations| {
                    Some((generations as f64, time(each, Workload { size, generations })?))
                })
                .collect()
        },
    );
    let x = Axis::at(
        "Generations (log scale)",
        &counts.iter().map(|&count| count as f64).collect::<Vec<_>>(),
        true,
        |count| count.to_string(),
    );
    let y =
        Axis::logarithmic("Time (log scale)", extent(&panels)?, |seconds| units::time(seconds, 1));
    Some(Chart::new(title, x, y, series.iter().map(|&each| name(each)).collect(), panels))
}

pub(crate) fn time(study: &Study, id: EntrantId) -> Option<Chart> {
    let series = spread(&study.plan().threads_of(id));
    let chart = times_chart(
        study,
        "Time against generations",
        &series,
        |threads| figures::thread_heading(study, threads),
        |threads, base| study.row(id, base, threads)?.time,
    )?;
    Some(of_program(study, id, chart))
}

/// Every sample as a dot, over the median of its own configuration.
pub(crate) fn samples(study: &Study, id: EntrantId) -> Option<Chart> {
    let (series, counts) =
        (spread(&study.plan().threads_of(id)), spread(&study.plan().generations));
    let panels = panels(
        study,
        &series,
        |size| figures::board_heading(study, size),
        |size, threads| {
            let rows = counts.iter().enumerate().filter_map(|(place, &generations)| {
                Some((place, study.row(id, Workload { size, generations }, threads)?))
            });
            let dots = rows.filter(|(_, row)| row.timings.len() > 1).flat_map(|(place, row)| {
                row.timings.iter().filter_map(move |(_, timing)| {
                    Some((
                        place as f64,
                        Estimate { value: timing.seconds / row.time?.value, interval: None },
                    ))
                })
            });
            dots.collect()
        },
    );
    let (low, high) = extent(&panels)?;
    let x = Axis::of_categories("Generations", counts.iter().map(u64::to_string).collect());
    let y = Axis::around_one("Time ÷ its median (log scale)", low, high);
    let names = series.iter().map(|&threads| figures::thread_heading(study, threads)).collect();
    let chart = Chart { marks: Marks::Dots, ..Chart::new("Every sample", x, y, names, panels) };
    Some(of_program(study, id, chart))
}

pub(crate) fn throughput(study: &Study, id: EntrantId) -> Option<Chart> {
    let plan = study.plan();
    let timed = |generations: u64| {
        study
            .rows_of(id)
            .filter(|row| row.workload.generations == generations && row.time.is_some())
            .count()
    };
    let generations =
        plan.generations.iter().copied().max_by_key(|&generations| timed(generations))?;
    let series = spread(&plan.threads_of(id));
    let line = |&threads: &usize| -> Line {
        let rows =
            plan.sizes.iter().map(|&size| study.row(id, Workload { size, generations }, threads));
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
    let x = Axis::of_categories(
        if plan.weak { "Board per thread" } else { "Board" },
        plan.sizes.iter().map(|&size| units::board(size)).collect(),
    );
    let y = Axis::from_zero(&format!("{unit} cell updates a second"), highest, |rate| {
        (rate / scale).to_string()
    });
    let names = series.iter().map(|&threads| figures::thread_heading(study, threads)).collect();
    Some(of_program(study, id, Chart::new("Throughput by size", x, y, names, panels)))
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
    Some(Chart {
        marks: Marks::Bars,
        ..Chart::new(title, x, Axis::from_zero(y_title, extent(&panels)?.1, label), names, panels)
    })
}
