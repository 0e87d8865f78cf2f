//! The charts that set programs side by side.

use lifebench_programs::profile::Verification;

use super::{
    axis::Axis,
    draw::{Chart, Line, MOST_SERIES, Marks, Panel, shortened},
    layouts::{Lines, Measure, against_generations, against_threads, extent, times_line},
};
use crate::{
    Language, headings,
    plan::{EntrantId, Workload},
    ranking::Ranking,
    say,
    study::{Row, Study},
};

/// Each program's time over the baseline's, the first at the top.
pub(crate) fn ranking(study: &Study, ranking: &Ranking<'_>, language: Language) -> Option<Chart> {
    let name = |id: EntrantId| shortened(&headings::program(study, id, language));
    let mut names: Vec<String> = Vec::new();
    let mut ranked = Line::new();
    let mut unranked = Line::new();
    for place in ranking.places.iter().rev() {
        let line = if place.rank.is_some() { &mut ranked } else { &mut unranked };
        line.push((names.len() as f64, place.ratio.estimate));
        names.push(name(place.entrant));
    }
    let mut series = Vec::new();
    if !unranked.is_empty() {
        let plan = study.plan();
        let is_endless = plan.entrants().all(|id| plan.verification(id) != Verification::None);
        series =
            vec![say!(language, "series-ranked"), say!(language, "series-not-ranked", is_endless)];
    }
    let panels = vec![Panel { title: String::new(), lines: vec![ranked, unranked] }];
    let has_intervals = ranking
        .places
        .iter()
        .any(|place| place.entrant != ranking.baseline && place.ratio.estimate.interval.is_some());
    let x_title = say!(language, "axis-ratio", has_intervals);
    let x = Axis::from_zero(&x_title, extent(&panels)?.1, |ratio| language.number(ratio) + "×");
    let title = say!(language, "ranking-chart", baseline = name(ranking.baseline));
    let chart = Chart::new(&title, x, Axis::of_categories("", names), series, panels);
    Some(Chart { marks: Marks::Rows, language, ..chart })
}

/// Those with such a row, unless a class of dozens would make the chart a tangle.
fn programs_with(study: &Study, is_wanted: fn(&Row) -> bool) -> Option<Vec<EntrantId>> {
    let programs: Vec<EntrantId> =
        study.plan().entrants().filter(|&id| study.rows_of(id).any(is_wanted)).collect();
    if programs.len() > MOST_SERIES { None } else { Some(programs) }
}

pub(crate) fn programs(study: &Study, language: Language) -> Option<Chart> {
    let series = programs_with(study, |row| row.time.is_some())?;
    if series.len() < 2 || study.plan().weak {
        return None;
    }
    let name = |id| headings::program(study, id, language);
    let line =
        |size, id| times_line(study, size, |base| study.best(id, base, study.clock())?[0].time);
    let lines = Lines::by_size(study, &series, name, line, language);
    against_generations(study, &say!(language, "programs-chart"), lines, language)
}

/// On the generation count with the most speedups, and of those the longest.
pub(crate) fn speedup_of_each_program(study: &Study, language: Language) -> Option<Chart> {
    let plan = study.plan();
    let speedups = |generations: &u64| {
        let scaled = study.rows.iter().filter(|row| row.is_scaled());
        scaled.filter(|row| row.workload.generations == *generations).count()
    };
    let generations = plan.generations.iter().copied().max_by_key(speedups)?;
    let name = |id| headings::program(study, id, language);
    let line = |size, id| {
        let rows = study.group(id, Workload { size, generations });
        rows.filter_map(|row| Measure::Speedup.point(row)).collect()
    };
    let lines = Lines::by_size(study, &programs_with(study, Row::is_scaled)?, name, line, language);
    let chart = against_threads(study, &plan.threads, Measure::Speedup, lines, language)?;
    let title = format!("{}, {}", chart.title, say!(language, "n-generations", generations));
    Some(Chart { title, ..chart })
}
