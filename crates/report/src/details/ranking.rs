//! Programs side by side: whole process against whole process, and loop against loop.

use super::resources;
use crate::{
    document::{Document, Table},
    figures,
    plan::Workload,
    ranking::{BASELINE, Clock, Ranking, Ratio},
    study::{Doubt, Study},
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    if plan.entrants().len() < 2 {
        return;
    }
    document.heading(2, "Ranking");
    document.paragraph("Each program runs at its best thread count, which is the fewest threads that no other count clearly beats. A ratio is a geometric mean over the workloads that both programs finished, and its range is that of those workloads. The intervals come from the rounds that the two shared, and all hold together with 95% confidence. Programs that cannot be told apart share a rank.");
    if !plan.is_race() {
        return write_places(
            document,
            study,
            Clock::Loop,
            "These are the engine's times, in memory",
        );
    }
    document.heading(3, "By the whole process");
    write_places(
        document,
        study,
        Clock::Process,
        "The time from start to exit, with reading and writing the board",
    );
    if study.rows.iter().any(|row| {
        plan.contestant(row.configuration.entrant).is_some() && row.loop_time().is_some()
    }) {
        document.heading(3, "By the loop alone");
        write_places(
            document,
            study,
            Clock::Loop,
            "The time that each program reports for its own loop",
        );
        write_doubts(document, study);
    }
    resources::write(document, study);
}

fn write_doubts(document: &mut Document, study: &Study) {
    for id in study.plan().entrants() {
        let Some((doubt, row, inner, whole)) = study
            .rows_of(id)
            .rev()
            .find_map(|row| Some((row.loop_time_doubt()?, row, row.loop_time()?, row.time?)))
        else {
            continue;
        };
        let (name, inner) = (study.plan().label(id), units::time(inner.value, 3));
        document.paragraph(match doubt {
            Doubt::LongerThanItsProcess => format!("Loop times longer than their process are left out: {name} reports {inner} within {}. It may be printing CPU time, or another unit.", figures::time(whole)),
            Doubt::FasterThanAnyCpu => format!("Loop times that no CPU could reach are left out: {name} reports {inner} for {}.", row.workload),
        });
    }
}

fn write_places(document: &mut Document, study: &Study, clock: Clock, what: &str) {
    let plan = study.plan();
    let Some(Ranking { places, .. }) = Ranking::of(study, clock) else {
        return document.paragraph("There is no ranking, since it needs a workload with sound times from lifebench and another program.");
    };
    let finishers = |base: Workload| {
        places
            .iter()
            .filter(|place| {
                study.group(place.entrant, base).any(|row| study.time_by(row, clock).is_some())
            })
            .count()
    };
    let Some(shown) = plan.bases().max_by_key(|&base| (finishers(base), base.updates() as u128))
    else {
        return;
    };
    document.paragraph(format!("{what}. The last three columns are for {shown}."));

    let ratio = format!("Time ÷ {}", plan.label(BASELINE));
    let mut table = Table::new(
        &["Rank", "Program"],
        [ratio.as_str(), "Interval", "Range", "Workloads", "Sequential", "Best", "Threads"],
    );
    for place in &places {
        let time = |row: Option<_>| {
            row.and_then(|row| study.time_by(row, clock))
                .map(figures::time_with_uncertainty)
                .unwrap_or_default()
        };
        let (best, Ratio { estimate, range, workloads }) =
            (study.best(place.entrant, shown, clock).map(|[best, _]| best), &place.ratio);
        let is_other = place.entrant != BASELINE;
        table.row([
            place.rank.map_or("unbounded".to_owned(), |rank| rank.to_string()),
            plan.label(place.entrant),
            figures::factor(estimate.value),
            estimate.interval.filter(|_| is_other).map(figures::span).unwrap_or_default(),
            if is_other && *workloads > 1 {
                format!("{}–{}", figures::ratio(range.0), figures::ratio(range.1))
            } else {
                String::new()
            },
            workloads.to_string(),
            time(study.row(place.entrant, shown, 1)),
            time(best),
            best.map(|row| row.configuration.threads.to_string()).unwrap_or_default(),
        ]);
    }
    document.table(table);
    let absent = units::listed(
        plan.entrants()
            .filter(|&id| places.iter().all(|place| place.entrant != id))
            .map(|id| plan.label(id)),
    );
    if !absent.is_empty() {
        document.paragraph(format!(
            "Not ranked, for a failed run or for want of such a time: {absent}."
        ));
    }
}
