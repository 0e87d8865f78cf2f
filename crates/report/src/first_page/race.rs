//! Several programs: who is ahead, and a row of times for each.

use super::{
    names,
    times::{NOT_TAKEN, WHOLE_PROCESS},
};
use crate::{
    document::{Document, Table},
    figures::{self, Unit},
    plan::{EntrantId, Workload},
    ranking::{BASELINE, Place, Ranking},
    store::Status,
    study::{Row, Study},
};

/// More columns would not fit a page.
const MOST_WORKLOADS: usize = 4;

pub(super) fn findings(study: &Study, ranking: &Ranking<'_>) -> Vec<String> {
    let plan = study.plan();
    let ranked: Vec<&Place> = ranking.places.iter().filter(|place| place.rank.is_some()).collect();
    let ranks: Vec<&[&Place]> = ranked.chunk_by(|a, b| a.rank == b.rank).collect();
    let mut findings = Vec::new();
    if let [[first], [second, ..], ..] = ranks[..] {
        findings.push(winner(study, first, second));
    }
    let unverified = names(plan, plan.entrants().filter(|&id| !study.is_verified(id)));
    if !unverified.is_empty() {
        findings.push(format!(
            "{unverified} played another game, on an endless board, and so got no rank."
        ));
    }
    for tied in ranks.into_iter().filter(|places| places.len() > 1) {
        findings.push(format!(
            "{} share rank {}, since these runs cannot put them in a sure order.",
            names(plan, tied.iter().map(|place| place.entrant)),
            tied[0].rank.unwrap_or_default()
        ));
    }
    findings
}

/// Its ratio is to the baseline whoever wins, since those are the ratios that the page shows.
fn winner(study: &Study, first: &Place, second: &Place) -> String {
    let name = |id: EntrantId| study.plan().label(id);
    let ratio = |place: &Place| figures::factor(place.ratio.estimate.value);
    let comparison = if first.entrant == BASELINE {
        format!("and {} takes {} as long", name(second.entrant), ratio(second))
    } else {
        format!("and takes {} as long as {}", ratio(first), name(BASELINE))
    };
    format!("{} ranks first, {comparison} on average.", name(first.entrant))
}

/// Returns the rows that it shows.
pub(super) fn write_table<'a>(
    document: &mut Document,
    study: &'a Study,
    ranking: Option<&Ranking<'_>>,
) -> Vec<&'a Row> {
    let plan = study.plan();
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

    let mut headings = vec![format!("Time ÷ {}", plan.label(BASELINE))];
    headings.extend(workloads.iter().map(|&base| workload_heading(study, base)));
    let mut table = Table::new(&["Rank", "Program"], headings);
    for id in programs {
        let place = place_of(id);
        let rank = place.and_then(|place| place.rank);
        let mut cells = vec![
            rank.map_or("none".to_owned(), |rank| rank.to_string()),
            plan.label(id),
            place.map(|place| figures::factor(place.ratio.estimate.value)).unwrap_or_default(),
        ];
        for &base in &workloads {
            cells.push(match row_to_show(study, id, base) {
                Some(row) => cell(row, unit),
                None => NOT_TAKEN.to_owned(),
            });
        }
        table.row(cells);
    }
    document.heading(2, format!("Times in {}", unit.name));
    document.paragraph(key(study, &shown, workloads.len()).join(" "));
    document.table(table);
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

fn cell(row: &Row, unit: Unit) -> String {
    match row.time {
        Some(time) => format!("{} on {}", unit.number(time), row.configuration.threads),
        None => row.status().to_string(),
    }
}

/// `1000², 100 gen.`, which is short so that four fit a terminal.
fn workload_heading(study: &Study, base: Workload) -> String {
    let board = if base.size.rows() == base.size.columns() && !study.plan().weak {
        format!("{}²", base.size.rows())
    } else {
        figures::board_heading(study, base.size)
    };
    format!("{board}, {} gen.", base.generations)
}

/// A program's best row. A wrong or failed one comes first, since it takes the program's rank away.
fn row_to_show(study: &Study, id: EntrantId, base: Workload) -> Option<&Row> {
    let rows = || study.group(id, base);
    let broken = rows().find(|row| matches!(row.status(), Status::Wrong | Status::Failed));
    let best = study.best(id, base, study.clock()).map(|[best, _]| best);
    broken.or(best).or_else(|| rows().next())
}

fn key(study: &Study, shown: &[&Row], columns: usize) -> Vec<String> {
    let plan = study.plan();
    let mut key: Vec<String> = Vec::new();
    key.push(
        "Each cell is a time, on the fewest threads that no other number of threads clearly beat."
            .to_owned(),
    );
    if plan.is_race() {
        key.push(WHOLE_PROCESS.to_owned());
    }
    if plan.weak {
        key.push("The board grows with the threads, so the ratio is of times per cell.".to_owned());
    }
    let workloads = plan.bases().count();
    if workloads > 1 {
        key.push("The ratio is an average (a geometric mean) over the boards and generation counts that both programs finished.".to_owned());
    }
    if workloads > columns {
        key.push(format!(
            "The table shows {columns} of the {workloads} pairs of a board and a generation count."
        ));
    }
    if shown.iter().any(|row| row.status() == Status::Skipped) {
        key.push(figures::why_skipped(study).to_owned());
    }
    if shown.len() < columns * plan.entrants().len() {
        key.push(figures::WHY_NOT_TAKEN.to_owned());
    }
    key
}
