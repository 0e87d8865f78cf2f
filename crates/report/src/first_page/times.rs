//! One program's times: a row per size and generation count, and a column per thread count.

use crate::{
    document::{Document, Table},
    figures::{self, OVERSUBSCRIBED, Unit},
    plan::EntrantId,
    store::Status,
    study::{Row, Study},
};

/// A table with more columns no longer fits a page, so it is continued in another.
const MOST_THREAD_COLUMNS: usize = 8;
pub(super) const WHOLE_PROCESS: &str =
    "A time includes starting the program, and reading and writing the board.";
/// The cell of a run that a program's profile rules out.
pub(super) const NOT_TAKEN: &str = "not taken";

pub(super) fn write(document: &mut Document, study: &Study, id: EntrantId) {
    let plan = study.plan();
    let unit = Unit::for_rows(study.rows_of(id));
    let owner = if plan.is_race() { format!(" of {}", plan.label(id)) } else { String::new() };
    document.heading(2, format!("Times{owner} in {}", unit.name));
    let key = key(study, id);
    if !key.is_empty() {
        document.paragraph(key.join(" "));
    }
    for counts in plan.threads_of(id).chunks(MOST_THREAD_COLUMNS) {
        let mut headings = vec!["Generations".to_owned()];
        headings.extend(counts.iter().map(|&threads| figures::thread_heading(study, threads)));
        let mut table = Table::new(&["Board"], headings);
        for base in plan.bases().filter(|&base| study.group(id, base).next().is_some()) {
            let mut cells = figures::workload_cells(study, base);
            for &threads in counts {
                cells.push(match study.row(id, base, threads) {
                    Some(row) => cell(study, row, unit),
                    None => NOT_TAKEN.to_owned(),
                });
            }
            table.row(cells);
        }
        document.table(table);
    }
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
