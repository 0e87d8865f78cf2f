//! What each chart shows. `draw` turns one into SVG or TikZ.

mod axis;
mod draw;
mod tikz;

pub(crate) use axis::Axis;
pub(crate) use draw::{Chart, Panel};
use draw::{MOST_SERIES, Marks};
use lifebench_engine::Size;

use crate::{
    Language,
    document::Document,
    figures,
    plan::{EntrantId, OWN_NAME, Plan, Workload},
    stats::Estimate,
    study::{Row, Study},
    units,
};

/// Each program has one of each.
const KINDS: [&str; 4] = ["speedup", "time", "samples", "throughput"];
const PROGRAMS_FILE: &str = "programs.svg";
pub(crate) const SYNC_FILE: &str = "synchronisation.svg";

pub(crate) type Line = Vec<(f64, Estimate)>;

pub(crate) fn is_chart_name(name: &str) -> bool {
    let kind = name
        .strip_suffix(".svg")
        .filter(|stem| !stem.contains(['/', '\\']))
        .and_then(|stem| stem.split('-').next());
    [PROGRAMS_FILE, SYNC_FILE].contains(&name) || kind.is_some_and(|kind| KINDS.contains(&kind))
}

/// What follows the kind in each entrant's file names. The first is lifebench, and has nothing.
fn name_endings(plan: &Plan) -> Vec<String> {
    let mut endings = vec![String::new()];
    for id in plan.entrants().skip(1) {
        let name = plan.name(id).to_lowercase().replace('#', "sharp").replace("++", "pp");
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let slug: String =
            words.flat_map(|word| ['-'].into_iter().chain(word.chars())).take(40).collect();
        endings.push(if endings.contains(&slug) { format!("{slug}--{}", id.0 + 1) } else { slug });
    }
    endings
}

/// Every chart that a plan's report can have.
pub(crate) fn file_names(plan: &Plan) -> Vec<String> {
    let own = name_endings(plan)
        .into_iter()
        .flat_map(|ending| KINDS.map(|kind| format!("{kind}{ending}.svg")));
    let shared = [
        (plan.entrants().len() > 1).then_some(PROGRAMS_FILE),
        (!plan.is_race()).then_some(SYNC_FILE),
    ];
    own.chain(shared.into_iter().flatten().map(String::from)).collect()
}

pub(crate) fn write(document: &mut Document, study: &Study) {
    let (plan, english) = (study.plan(), Language::default());
    document.heading(2, "Charts");
    let before = document.blocks.len();
    document.chart(PROGRAMS_FILE, programs(study));
    for (id, ending) in plan.entrants().zip(name_endings(plan)) {
        let own = [
            scaling(study, id, &english, false),
            time(study, id),
            samples(study, id),
            throughput(study, id),
        ];
        let name = if plan.entrants().len() > 1 {
            draw::shortened(&plan.label(id))
        } else {
            OWN_NAME.to_owned()
        };
        for (kind, chart) in KINDS.into_iter().zip(own) {
            document.chart(
                &format!("{kind}{ending}.svg"),
                chart.map(|chart| Chart { title: format!("{name}: {}", chart.title), ..chart }),
            );
        }
    }
    document.paragraph(if document.blocks.len() == before {
        "There are no times to draw."
    } else {
        "Whiskers are 95% intervals. In a chart of every sample, a second cluster of dots shows runs that the machine disturbed."
    });
}

/// As many of `items` as there are colours, evenly spread, with both ends.
fn spread<T: Copy>(items: &[T]) -> Vec<T> {
    let count = items.len().min(MOST_SERIES);
    (0..count).map(|index| items[index * (items.len() - 1) / (count - 1).max(1)]).collect()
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

/// The speedup or the efficiency against the threads. The ideal stops growing where the cores end.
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
    let threads: Vec<f64> = plan.threads_of(id).into_iter().map(|threads| threads as f64).collect();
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
    let names = series.iter().map(|count| language.say("series", &[("count", count)])).collect();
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

fn time(study: &Study, id: EntrantId) -> Option<Chart> {
    let series = spread(&study.plan().threads_of(id));
    times_chart(
        study,
        "Time against generations",
        &series,
        |threads| figures::thread_heading(study, threads),
        |threads, base| study.row(id, base, threads)?.time,
    )
}

fn programs(study: &Study) -> Option<Chart> {
    let plan = study.plan();
    let series: Vec<EntrantId> =
        plan.entrants().filter(|&id| study.rows_of(id).any(|row| row.time.is_some())).collect();
    // A class of dozens would be a tangle, and the ranking says it better.
    if !(2..=MOST_SERIES).contains(&series.len()) || plan.weak {
        return None;
    }
    times_chart(
        study,
        "Each program at its best thread count",
        &series,
        |id| plan.label(id),
        |id, base| study.best(id, base, study.clock())?[0].time,
    )
}

/// Every sample as a dot, over the median of its own configuration.
fn samples(study: &Study, id: EntrantId) -> Option<Chart> {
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
    Some(Chart { marks: Marks::Dots, ..Chart::new("Every sample", x, y, names, panels) })
}

fn throughput(study: &Study, id: EntrantId) -> Option<Chart> {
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
    Some(Chart::new(
        "Throughput by size",
        x,
        y,
        series.iter().map(|&threads| figures::thread_heading(study, threads)).collect(),
        panels,
    ))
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
