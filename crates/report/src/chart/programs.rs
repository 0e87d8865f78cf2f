//! The charts that set programs side by side.

use super::{
    Axis, Chart, Line, Panel,
    draw::{MOST_SERIES, Marks, shortened},
    extent, panels, scaling_chart, times_chart,
};
use crate::{
    Language, figures,
    plan::{EntrantId, Workload},
    ranking::{BASELINE, Ranking},
    study::{Row, Study},
    units,
};

/// Each program's time over the baseline's, the first at the top.
pub(crate) fn ranking(study: &Study, ranking: &Ranking<'_>) -> Option<Chart> {
    let plan = study.plan();
    let mut names: Vec<String> = Vec::new();
    let (mut ranked, mut unranked): (Line, Line) = (Vec::new(), Vec::new());
    for place in ranking.places.iter().rev() {
        let line = if place.rank.is_some() { &mut ranked } else { &mut unranked };
        line.push((names.len() as f64, place.ratio.estimate));
        names.push(shortened(&plan.label(place.entrant)));
    }
    let series = if unranked.is_empty() {
        Vec::new()
    } else {
        vec!["ranked".to_owned(), "endless board, not ranked".to_owned()]
    };
    let panels = vec![Panel { title: String::new(), lines: vec![ranked, unranked] }];
    let x = Axis::from_zero(
        "Shorter is faster. A black line shows how far off the ratio may be.",
        extent(&panels)?.1,
        |ratio| format!("{ratio}×"),
    );
    let title = format!("Time ÷ that of {}", shortened(&plan.label(BASELINE)));
    let chart = Chart::new(&title, x, Axis::of_categories("", names), series, panels);
    Some(Chart { marks: Marks::Rows, ..chart })
}

/// Those with such a row, unless a class of dozens would make the chart a tangle.
fn programs_with(study: &Study, is_wanted: fn(&Row) -> bool) -> Option<Vec<EntrantId>> {
    let programs: Vec<EntrantId> =
        study.plan().entrants().filter(|&id| study.rows_of(id).any(is_wanted)).collect();
    (1..=MOST_SERIES).contains(&programs.len()).then_some(programs)
}

pub(crate) fn programs(study: &Study) -> Option<Chart> {
    let plan = study.plan();
    let series = programs_with(study, |row| row.time.is_some())?;
    if series.len() < 2 || plan.weak {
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

/// On the generation count with the most speedups, and of those the longest.
pub(crate) fn speedup_of_each_program(study: &Study) -> Option<Chart> {
    let plan = study.plan();
    let series = programs_with(study, Row::is_scaled)?;
    let speedups = |generations: u64| {
        let scaled = study.rows.iter().filter(|row| row.is_scaled());
        scaled.filter(|row| row.workload.generations == generations).count()
    };
    let generations = plan.generations.iter().copied().max_by_key(|&count| speedups(count))?;
    let title = |size| figures::board_heading(study, size);
    let panels = panels(study, &series, title, |size, id| {
        let rows = study.group(id, Workload { size, generations });
        rows.filter_map(|row| Some((row.configuration.threads as f64, row.speedup?))).collect()
    });
    let names = series.iter().map(|&id| plan.label(id)).collect();
    let chart = scaling_chart(study, &plan.threads, &Language::default(), false, names, panels)?;
    let title = format!("{}, {}", chart.title, units::count(generations, "generation"));
    Some(Chart { title, ..chart })
}
