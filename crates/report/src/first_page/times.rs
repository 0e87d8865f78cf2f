//! One program's times: a row per size and generation count, and a column per thread count.

use crate::{
    document::{Document, Table},
    figures::{self, OVERSUBSCRIBED, Unit},
    plan::{EntrantId, Workload},
    ranking::BASELINE,
    store::Status,
    study::{Row, Study},
};

/// A table with more columns no longer fits a page, so it is continued in another.
const MOST_COLUMNS_OF_TIMES: usize = 8;
pub(super) const WHOLE_PROCESS: &str =
    "A time includes starting the program, and reading and writing the board.";
/// The cell of a run that a program's profile rules out.
pub(super) const NOT_TAKEN: &str = "not taken";

/// Returns the rows that it shows.
pub(super) fn write<'a>(document: &mut Document, study: &'a Study, id: EntrantId) -> Vec<&'a Row> {
    let plan = study.plan();
    let unit = Unit::for_rows(study.rows_of(id));
    let owner = if plan.is_race() { format!(" of {}", plan.label(id)) } else { String::new() };
    document.heading(2, format!("Times{owner} in {}", unit.name));
    let key = key(study, id);
    if !key.is_empty() {
        document.paragraph(key.join(" "));
    }
    let mut shown: Vec<&Row> = study.rows_of(id).collect();
    let engines_best = |base: Workload| Some(study.best(BASELINE, base, study.clock())?[0]);
    for counts in plan.threads_of(id).chunks(MOST_COLUMNS_OF_TIMES) {
        let mut headings = vec!["Generations".to_owned()];
        headings.extend(counts.iter().map(|&threads| figures::thread_heading(study, threads)));
        if plan.is_race() {
            headings.push(format!("{}'s best", plan.label(BASELINE)));
        }
        let mut table = Table::new(&["Board"], headings);
        for base in plan.bases().filter(|&base| study.group(id, base).next().is_some()) {
            let mut cells = figures::workload_cells(study, base);
            for &threads in counts {
                cells.push(match study.row(id, base, threads) {
                    Some(row) => cell(study, row, unit),
                    None => NOT_TAKEN.to_owned(),
                });
            }
            if plan.is_race() {
                cells.extend(engines_best(base).and_then(|row| Some(unit.number(row.time?))));
                shown.extend(engines_best(base));
            }
            table.row(cells);
        }
        document.table(table);
    }
    shown.sort_by_key(|row| row.configuration);
    shown.dedup_by_key(|row| row.configuration);
    shown
}

fn cell(study: &Study, row: &Row, unit: Unit) -> String {
    let Some(time) = row.time else { return row.status().to_string() };
    match figures::speedup(study, row) {
        Some(speedup) if row.is_scaled() => {
            format!("{} ({})", unit.number(time), figures::factor(speedup))
        }
        _ => unit.number(time),
    }
}

fn key(study: &Study, id: EntrantId) -> Vec<String> {
    let plan = study.plan();
    let mut key: Vec<String> = Vec::new();
    if plan.is_race() {
        key.push(WHOLE_PROCESS.to_owned());
        key.push("Programs are compared on their best numbers of threads.".to_owned());
    }
    if plan.weak {
        key.push("The board grows with the threads, so the ideal time stays the same.".to_owned());
    }
    if study.rows_of(id).any(Row::is_scaled) {
        let factor = if plan.weak { ", times the threads" } else { "" };
        key.push(format!(
            "In brackets is the speedup: the sequential (1-thread) time divided by this one{factor}."
        ));
    }
    if study.rows_of(id).any(|row| row.is_oversubscribed) {
        key.push(format!("{OVERSUBSCRIBED} marks more threads than cores."));
    }
    if study.rows_of(id).any(|row| row.status() == Status::Skipped) {
        key.push(figures::why_skipped(study).to_owned());
    }
    if study.has_runs_ruled_out(id) {
        key.push(figures::WHY_NOT_TAKEN.to_owned());
    }
    key
}
