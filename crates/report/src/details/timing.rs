//! The timing tables: one per program and size.

use crate::{
    document::{Document, Table},
    figures::{self, MOST_THREAD_COLUMNS, OVERSUBSCRIBED},
    plan::{EntrantId, Workload},
    stats::FEWEST_FOR_INTERVAL,
    store::Status,
    study::{Row, Study},
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    document.heading(2, "Times");
    document.paragraph(key(study).join(" "));
    for entrant in plan.entrants() {
        for (mut title, table) in tables(study, entrant) {
            if plan.entrants().len() > 1 {
                title = format!("{}: {title}", plan.label(entrant));
            }
            document.heading(3, title);
            document.table(table);
        }
    }
}

/// The sentences that explain the cells.
pub(crate) fn key(study: &Study) -> Vec<String> {
    let (plan, cores) = (study.plan(), study.record.machine.usable_cores);
    let any = |test: fn(&Row) -> bool| study.rows.iter().any(test);
    let time = if plan.is_race() { "time of the whole process" } else { "time" };
    let speedup = match any(Row::is_scaled) {
        false => "",
        true if plan.weak => ", then the scaled speedup (threads × sequential time ÷ time)",
        true => ", then the speedup over the sequential run",
    };
    let notes = [
        (true, format!("Each cell is the median {time} ± its 95% interval{speedup}.")),
        (
            plan.weak,
            "This is weak scaling: the rows grow with the threads, so the ideal time is constant."
                .to_owned(),
        ),
        (
            any(|row| row.is_oversubscribed),
            format!(
                "{OVERSUBSCRIBED} marks more threads than the {}.",
                units::count(cores, "usable core")
            ),
        ),
        (
            any(|row| row.time.is_some_and(|time| time.interval.is_none())),
            format!(
                "A time without ± has fewer than {FEWEST_FOR_INTERVAL} samples, too few for an interval."
            ),
        ),
        (
            any(|row| row.configuration.threads > row.workload.size.rows()),
            "On a board with fewer rows than threads, lifebench uses one thread per row."
                .to_owned(),
        ),
        (any(|row| row.status() == Status::Skipped), figures::why_skipped(study).to_owned()),
        (plan.entrants().any(|id| study.has_runs_ruled_out(id)), figures::WHY_NOT_TAKEN.to_owned()),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
}

/// Each table with its title.
pub(crate) fn tables(study: &Study, entrant: EntrantId) -> Vec<(String, Table)> {
    let plan = study.plan();
    let mut tables = Vec::new();
    for &size in plan.sizes.iter().filter(|&&size| {
        study.group(entrant, Workload { size, generations: plan.generations[0] }).next().is_some()
    }) {
        let problem = if study.is_verified(entrant) { "" } else { " (unbounded, not verified)" };
        for threads in plan.threads_of(entrant).chunks(MOST_THREAD_COLUMNS) {
            let headings = threads.iter().map(|&threads| figures::thread_heading(study, threads));
            let mut table = Table::new(&[], ["Generations".to_owned()].into_iter().chain(headings));
            for &generations in &plan.generations {
                let rows = threads
                    .iter()
                    .map(|&threads| study.row(entrant, Workload { size, generations }, threads));
                // A program's demands may rule a run out.
                table.row([generations.to_string()].into_iter().chain(
                    rows.map(|row| row.map_or("not taken".to_owned(), |row| cell(study, row))),
                ));
            }
            let part = match threads {
                _ if threads.len() == plan.threads_of(entrant).len() => String::new(),
                [first, .., last] => format!(", {first} to {last} threads"),
                _ => format!(", {}", units::count(threads[0], "thread")),
            };
            tables.push((figures::board_heading(study, size) + &part + problem, table));
        }
    }
    tables
}

fn cell(study: &Study, row: &Row) -> String {
    match (row.time, figures::speedup(study, row).filter(|_| row.configuration.threads > 1)) {
        (Some(time), Some(speedup)) => {
            format!("{} ({})", figures::time_with_uncertainty(time), figures::factor(speedup))
        }
        (Some(time), None) => figures::time_with_uncertainty(time),
        (None, _) => row.status().to_string(),
    }
}
