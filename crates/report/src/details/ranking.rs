//! Programs side by side: whole process against whole process, and loop against loop.

use lifebench_programs::profile::Verification;

use crate::{
    Language,
    document::{Document, Table},
    figures,
    findings::write_caveats,
    headings,
    plan::{EntrantId, Workload},
    ranking::{Clock, Place, Ranking, Ratio},
    say,
    stats::FEWEST_PAIRS,
    study::{Doubt, Row, Study},
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    if plan.entrants().len() < 2 {
        return;
    }
    document.heading(2, say!(language, "ranking-heading"));
    document.paragraph(say!(language, "ranking-about"));
    if !plan.is_race() {
        return write_places(document, study, Clock::Loop, say!(language, "ranking-of-engines"));
    }
    document.heading(3, say!(language, "ranking-process-heading"));
    write_places(document, study, Clock::Process, say!(language, "ranking-of-processes"));
    let is_contestants = |row: &&Row| plan.contestant(row.configuration.entrant).is_some();
    if study.rows.iter().filter(is_contestants).any(|row| row.loop_time().is_some()) {
        document.heading(3, say!(language, "ranking-loop-heading"));
        write_places(document, study, Clock::Loop, say!(language, "ranking-of-loops"));
        for sentence in plan.entrants().filter_map(|id| doubt(study, id, language)) {
            document.paragraph(sentence);
        }
    }
}

fn doubt(study: &Study, id: EntrantId, language: Language) -> Option<String> {
    let row = study.rows_of(id).rfind(|row| row.loop_time_doubt().is_some())?;
    let (program, time) =
        (study.plan().label(id), figures::seconds(row.loop_time()?.value, 3, language));
    Some(match row.loop_time_doubt()? {
        Doubt::LongerThanItsProcess => {
            say!(
                language,
                "loop-too-long",
                program,
                time,
                whole = figures::time(row.time?, language)
            )
        }
        Doubt::FasterThanAnyCpu => {
            say!(language, "loop-too-short", program, time, workload = row.workload)
        }
    })
}

/// `about` says which times these are.
fn write_places(document: &mut Document, study: &Study, clock: Clock, about: String) {
    let (language, plan) = (document.language, study.plan());
    let Some(ranking) = Ranking::of(study, clock) else {
        return document.paragraph(say!(language, "no-ranking", is_alone = plan.alone));
    };
    let places = &ranking.places;
    let has_finished = |place: &Place, base: Workload| {
        study.group(place.entrant, base).any(|row| study.time_by(row, clock).is_some())
    };
    let finishers = |base| places.iter().filter(|place| has_finished(place, base)).count();
    let Some(workload) = plan.bases().max_by_key(|&base| (finishers(base), base.updates() as u128))
    else {
        return;
    };
    document.sentences([about, say!(language, "ranking-columns", workload)]);

    let mut table =
        Table::of_words([say!(language, "column-rank"), say!(language, "column-program")])
            .and_numbers([
                say!(language, "column-time-over", baseline = plan.label(ranking.baseline)),
                say!(language, "column-interval"),
                say!(language, "column-range"),
                say!(language, "column-workloads"),
                say!(language, "sequential"),
                say!(language, "column-best"),
                say!(language, "column-threads"),
            ]);
    for place in places {
        table.row(cells(study, place, ranking.baseline, workload, clock, language));
    }
    document.table(table);
    if places.iter().any(|place| place.ratio.estimate.interval.is_none()) {
        document.paragraph(say!(language, "ranking-few-samples", fewest = FEWEST_PAIRS));
    }
    write_caveats(document, study, &ranking);

    let is_absent = |&id: &EntrantId| places.iter().all(|place| place.entrant != id);
    let absent: Vec<_> = plan.entrants().filter(is_absent).map(|id| plan.label(id)).collect();
    if !absent.is_empty() {
        document.paragraph(say!(language, "not-ranked", programs = language.all_of(absent)));
    }
}

fn cells(
    study: &Study,
    place: &Place,
    baseline: EntrantId,
    workload: Workload,
    clock: Clock,
    language: Language,
) -> [String; 9] {
    let time = |row: Option<&Row>| {
        let time = row.and_then(|row| study.time_by(row, clock));
        time.map(|each| figures::time_with_uncertainty(each, language)).unwrap_or_default()
    };
    let best = study.best(place.entrant, workload, clock).map(|[best, _]| best);
    let Ratio { estimate, range: (lowest, highest), workloads, .. } = place.ratio;
    // The baseline's own ratio is 1 by definition.
    let (mut interval, mut range) = (String::new(), String::new());
    if place.entrant != baseline {
        interval = estimate.interval.map(|each| figures::span(each, language)).unwrap_or_default();
        if workloads > 1 {
            range = format!(
                "{}–{}",
                figures::ratio(lowest, language),
                figures::ratio(highest, language)
            );
        }
    }
    let is_unbounded = study.plan().verification(place.entrant) == Verification::Unbounded;
    [
        match place.rank {
            Some(rank) => rank.to_string(),
            None if is_unbounded => say!(language, "rank-unbounded"),
            None => say!(language, "no-rank"),
        },
        headings::program(study, place.entrant, language),
        figures::factor(estimate.value, language),
        interval,
        range,
        workloads.to_string(),
        time(study.row(place.entrant, workload, 1)),
        time(best),
        best.map(|row| row.configuration.threads.to_string()).unwrap_or_default(),
    ]
}
