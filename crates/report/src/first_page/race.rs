//! Several programs: who is ahead, and a row of times for each.

use lifebench_programs::profile::Verification;

use crate::{
    Language,
    document::{Document, Table},
    figures::{self, Unit},
    findings::write_caveats,
    headings,
    plan::{EntrantId, Workload},
    ranking::{ENGINE, Place, Ranking},
    say,
    store::Status,
    study::{Row, Study},
};

/// More columns would not fit a page.
const MOST_WORKLOADS: usize = 4;

pub(super) fn findings(study: &Study, ranking: &Ranking<'_>, language: Language) -> Vec<String> {
    let plan = study.plan();
    let ranked: Vec<&Place> = ranking.places.iter().filter(|place| place.rank.is_some()).collect();
    let ranks: Vec<&[&Place]> = ranked.chunk_by(|a, b| a.rank == b.rank).collect();
    let mut findings = Vec::new();
    if let [[first], [second, ..], ..] = ranks[..] {
        findings.push(winner(study, ranking.baseline, [first, second], language));
    }
    let with = |kind: Verification| {
        headings::programs(
            plan,
            plan.entrants().filter(|&id| plan.verification(id) == kind),
            language,
        )
    };
    findings.extend(
        with(Verification::Unbounded)
            .map(|programs| say!(language, "race-endless-board", programs)),
    );
    findings.extend(
        with(Verification::None).map(|programs| say!(language, "race-not-verified", programs)),
    );
    for tied in ranks.into_iter().filter(|places| places.len() > 1) {
        let programs = headings::programs(plan, tied.iter().map(|place| place.entrant), language);
        let (programs, rank) = (programs.unwrap_or_default(), tied[0].rank.unwrap_or_default());
        findings.push(say!(language, "race-tie", programs, rank, is_pair = tied.len() == 2));
    }
    findings
}

/// How a single program compares with the engine, if its times rank at all.
pub(super) fn beside_the_engine(
    ranking: &Ranking<'_>,
    id: EntrantId,
    language: Language,
) -> Option<String> {
    let place = ranking.places.iter().find(|place| place.entrant == id && place.rank.is_some())?;
    let ratio = figures::factor(place.ratio.estimate.value, language);
    Some(say!(language, "finding-beside-the-engine", ratio))
}

/// Its ratio is to the baseline whoever wins, since those are the ratios that the page shows.
fn winner(
    study: &Study,
    baseline: EntrantId,
    [first, second]: [&Place; 2],
    language: Language,
) -> String {
    let ratio = |place: &Place| figures::factor(place.ratio.estimate.value, language);
    let label = |id: EntrantId| study.plan().label(id);
    let is_baseline_first = first.entrant == baseline;
    let baseline = label(baseline);
    if is_baseline_first {
        say!(
            language,
            "race-baseline-wins",
            baseline,
            second = label(second.entrant),
            ratio = ratio(second)
        )
    } else {
        say!(
            language,
            "race-other-wins",
            first = label(first.entrant),
            ratio = ratio(first),
            baseline
        )
    }
}

/// Returns the rows that it shows.
pub(super) fn write_table<'a>(
    document: &mut Document,
    study: &'a Study,
    ranking: Option<&Ranking<'_>>,
) -> Vec<&'a Row> {
    let (language, plan) = (document.language, study.plan());
    let places = ranking.map_or(&[][..], |ranking| &ranking.places);
    let place_of = |id: EntrantId| places.iter().find(|place| place.entrant == id);
    let mut programs: Vec<EntrantId> = places.iter().map(|place| place.entrant).collect();
    programs.extend(plan.entrants().filter(|&id| place_of(id).is_none()));
    let workloads = workloads_to_show(study);

    let mut shown: Vec<&Row> = Vec::new();
    for &id in &programs {
        shown.extend(workloads.iter().filter_map(|&base| row_to_show(study, id, base)));
    }
    let unit = Unit::for_rows(shown.iter().copied());

    let baseline = plan.label(ranking.map_or(ENGINE, |ranking| ranking.baseline));
    let mut table =
        Table::of_words([say!(language, "column-rank"), say!(language, "column-program")])
            .and_numbers([say!(language, "column-time-over", baseline)])
            .and_numbers(workloads.iter().map(|&base| workload_heading(study, base, language)));
    for id in programs {
        let place = place_of(id);
        let rank = place.and_then(|place| place.rank);
        let mut cells = vec![
            rank.map_or(say!(language, "no-rank"), |rank| rank.to_string()),
            headings::program(study, id, language),
            place
                .map(|place| figures::factor(place.ratio.estimate.value, language))
                .unwrap_or_default(),
        ];
        cells.extend(
            workloads.iter().map(|&base| cell(row_to_show(study, id, base), unit, language)),
        );
        table.row(cells);
    }
    document.heading(2, say!(language, "times-heading", unit = unit.name(language)));
    document.sentences(key(study, &shown, workloads.len(), language));
    document.table(table);
    if let Some(ranking) = ranking {
        write_caveats(document, study, ranking);
    }
    shown
}

/// Those that at least two programs got to, if there are any, since only they compare.
fn workloads_to_show(study: &Study) -> Vec<Workload> {
    let plan = study.plan();
    let has_run = |id: EntrantId, base: Workload| {
        study.group(id, base).any(|row| row.status() != Status::Skipped)
    };
    let is_shared = |&base: &Workload| plan.entrants().filter(|&id| has_run(id, base)).count() > 1;
    let mut workloads: Vec<Workload> = plan.bases().filter(is_shared).collect();
    if workloads.is_empty() {
        workloads = plan.bases().collect();
    }
    figures::spread(&workloads, MOST_WORKLOADS)
}

fn cell(row: Option<&Row>, unit: Unit, language: Language) -> String {
    let Some(row) = row else { return say!(language, "not-taken") };
    let Some(time) = row.time else {
        return headings::untimed(row, |seconds| unit.rough_number(seconds, language), language);
    };
    say!(
        language,
        "race-cell",
        time = unit.number(time, language),
        threads = row.configuration.threads
    )
}

/// `1000², 100 gen.`, which is short so that four fit a terminal.
fn workload_heading(study: &Study, base: Workload, language: Language) -> String {
    if !study.plan().weak {
        return headings::short_workload(base, language);
    }
    let board = headings::board(study, base.size, language);
    say!(language, "race-column", board, generations = base.generations)
}

/// A program's best row. A wrong or failed one comes first, since it takes the program's rank away.
fn row_to_show(study: &Study, id: EntrantId, base: Workload) -> Option<&Row> {
    let rows = || study.group(id, base);
    let broken = rows().find(|row| matches!(row.status(), Status::Wrong | Status::Failed));
    let best = study.best(id, base, study.clock()).map(|[best, _]| best);
    broken.or(best).or_else(|| rows().next())
}

fn key(study: &Study, shown: &[&Row], columns: usize, language: Language) -> Vec<String> {
    let plan = study.plan();
    let mut key = vec![say!(language, "race-key-cell")];
    if plan.is_race() {
        key.push(say!(language, "key-whole-process"));
    }
    if plan.weak {
        key.push(say!(language, "race-key-weak"));
    }
    let workloads = plan.bases().count();
    if workloads > 1 {
        key.push(say!(language, "race-key-mean"));
    }
    if workloads > columns {
        key.push(say!(language, "race-key-columns", columns, workloads));
    }
    key.extend(headings::key_of_skipped(study, shown.iter().copied(), language));
    if shown.len() < columns * plan.entrants().len() {
        key.push(headings::key_of_not_taken(study, language));
    }
    key
}
