//! The timing tables: one per program and size.

use lifebench_programs::profile::Verification;

use crate::{
    Language,
    document::{Document, Table},
    figures,
    headings::{self, MOST_THREAD_COLUMNS},
    plan::{EntrantId, Workload},
    say,
    stats::FEWEST_FOR_INTERVAL,
    study::{Row, Study},
};

pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) speedup: Option<String>,
}

fn on_one_line(cell: &Cell) -> String {
    match &cell.speedup {
        Some(speedup) => format!("{} ({speedup})", cell.text),
        None => cell.text.clone(),
    }
}

pub(super) fn write(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    document.heading(2, say!(language, "times"));
    document.sentences(key(study, language));
    for entrant in plan.entrants() {
        for (mut title, table) in tables(study, entrant, on_one_line, language) {
            if plan.entrants().len() > 1 {
                title = format!("{}: {title}", headings::program(study, entrant, language));
            }
            document.heading(3, title);
            document.table(table);
        }
    }
}

/// The sentences that explain the cells.
pub(crate) fn key(study: &Study, language: Language) -> Vec<String> {
    let plan = study.plan();
    let any = |test: fn(&Row) -> bool| study.rows.iter().any(test);
    let (is_race, is_weak, has_speedups) = (plan.is_race(), plan.weak, any(Row::is_scaled));
    let mut key = vec![say!(language, "timing-key", is_race, has_speedups, is_weak)];
    if is_weak {
        key.push(say!(language, "timing-key-weak"));
    }
    if any(|row| row.is_oversubscribed) {
        key.push(say!(language, "timing-key-crowded", cores = study.record.machine.usable_cores));
    }
    if any(|row| row.time.is_some_and(|time| time.interval.is_none())) {
        key.push(say!(language, "timing-key-few-samples", fewest = FEWEST_FOR_INTERVAL));
    }
    if !plan.alone && any(|row| row.configuration.threads > row.workload.size.rows()) {
        key.push(say!(language, "timing-key-few-rows"));
    }
    key.extend(headings::key_of_skipped(study, study.rows.iter(), language));
    if plan.entrants().any(|id| study.has_runs_ruled_out(id)) {
        key.push(headings::key_of_not_taken(study, language));
    }
    key
}

/// Each table with its title.
pub(crate) fn tables(
    study: &Study,
    entrant: EntrantId,
    spell: fn(&Cell) -> String,
    language: Language,
) -> Vec<(String, Table)> {
    let plan = study.plan();
    let all_counts = plan.threads_of(entrant);
    let mut tables = Vec::new();
    for &size in &plan.sizes {
        if !study.rows_of(entrant).any(|row| row.configuration.base.size == size) {
            continue;
        }
        for counts in all_counts.chunks(MOST_THREAD_COLUMNS) {
            let mut table = Table::of_numbers([say!(language, "column-generations")]).and_numbers(
                counts.iter().map(|&threads| headings::threads(study, threads, language)),
            );
            for &generations in &plan.generations {
                let base = Workload { size, generations };
                if study.group(entrant, base).next().is_none() {
                    continue;
                }
                let row = |threads| study.row(entrant, base, threads);
                let cells =
                    counts.iter().map(|&threads| spell(&cell(study, row(threads), language)));
                table.row([generations.to_string()].into_iter().chain(cells));
            }
            let board = headings::board(study, size, language);
            let mut title = match *counts {
                _ if counts.len() == all_counts.len() => board,
                [first, .., last] => say!(language, "timing-title-from-to", board, first, last),
                _ => say!(language, "timing-title-one-count", board, threads = counts[0]),
            };
            // Any other program that is not verified has that in its label.
            if study.plan().verification(entrant) == Verification::Unbounded {
                title = say!(language, "timing-title-unverified", title);
            }
            tables.push((title, table));
        }
    }
    tables
}

/// A program's demands may rule a row out.
fn cell(study: &Study, row: Option<&Row>, language: Language) -> Cell {
    let Some(row) = row else { return Cell { text: say!(language, "not-taken"), speedup: None } };
    let text = match row.time {
        Some(time) => figures::time_with_uncertainty(time, language),
        None => headings::untimed(row, |seconds| figures::seconds(seconds, 2, language), language),
    };
    let speedup = if row.is_scaled() { study.shown_speedup(row) } else { None };
    Cell { text, speedup: speedup.map(|each| figures::factor(each, language)) }
}
