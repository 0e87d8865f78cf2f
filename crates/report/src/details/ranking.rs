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

/// `4.80× as long (interval 4.41–5.20; from 3.90× to 6.10× over 4 workloads)`.
fn in_words(ratio: &Ratio) -> String {
    let interval = ratio.estimate.interval.map(|ends| format!("interval {}", figures::span(ends)));
    let range = (ratio.workloads > 1).then(|| {
        format!(
            "from {} to {} over {} workloads",
            figures::factor(ratio.range.0),
            figures::factor(ratio.range.1),
            ratio.workloads
        )
    });
    format!(
        "{} as long ({})",
        figures::factor(ratio.estimate.value),
        interval.into_iter().chain(range).collect::<Vec<_>>().join("; ")
    )
}

pub(super) fn findings(study: &Study) -> Vec<String> {
    let Some(ranking) = Ranking::of(study, study.clock()) else { return Vec::new() };
    let (plan, time) =
        (study.plan(), if study.plan().is_race() { "whole-process time" } else { "time" });
    let ranked: Vec<_> = ranking.places.iter().filter(|place| place.rank.is_some()).collect();
    let groups: Vec<_> = ranked.chunk_by(|a, b| a.rank == b.rank).collect();
    let mut findings = Vec::new();
    if let [[first], [second, ..], ..] = groups[..] {
        let next = ranking.ratio(second.entrant, first.entrant).map(|ratio| {
            format!(" The next, {}, takes {}.", plan.label(second.entrant), in_words(&ratio))
        });
        findings.push(format!(
            "Of the verified programs, {} has the lowest {time}.{}",
            plan.label(first.entrant),
            next.unwrap_or_default()
        ));
    }
    findings.extend(groups.iter().filter(|group| group.len() > 1).map(|group| {
        let names = units::listed(group.iter().map(|place| plan.label(place.entrant)));
        format!(
            "By {time}, these cannot be told apart, and share rank {}: {names}.",
            group[0].rank.unwrap_or_default()
        )
    }));
    findings
}

pub(crate) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    if plan.entrants().len() < 2 {
        return;
    }
    document.heading(2, "Ranking");
    document.paragraph("Each program runs at its best thread count, which is the fewest threads that no other count clearly beats. A ratio is a geometric mean over the workloads that both programs finished, and its range is that of those workloads. The intervals come from the rounds that the two shared, and all hold together with 95% confidence. Programs that cannot be told apart share a rank.");
    if !plan.is_race() {
        return write_places(document, study, Clock::Loop, "The time");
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
