//! One program's times: a row per size and generation count, and a column per thread count.

use crate::{
    Language,
    document::{Document, Table},
    figures::{self, Unit},
    headings,
    plan::{EntrantId, Workload},
    ranking::ENGINE,
    say,
    study::{Row, Study},
};

/// A table with more columns no longer fits a page, so it is continued in another.
pub(crate) const MOST_COLUMNS_OF_TIMES: usize = 8;

/// Returns the rows that it shows.
pub(super) fn write<'a>(document: &mut Document, study: &'a Study, id: EntrantId) -> Vec<&'a Row> {
    let (language, plan) = (document.language, study.plan());
    let unit = Unit::for_rows(study.rows_of(id));
    let heading = if plan.is_race() {
        say!(language, "times-of-heading", program = plan.label(id), unit = unit.name(language))
    } else {
        say!(language, "times-heading", unit = unit.name(language))
    };
    document.heading(2, heading);
    document.sentences(key(study, id, language));

    let mut shown: Vec<&Row> = study.rows_of(id).collect();
    let has_engines_column = plan.is_race() && !plan.alone;
    let engines_best = |base: Workload| Some(study.best(ENGINE, base, study.clock())?[0]);
    for counts in plan.threads_of(id).chunks(MOST_COLUMNS_OF_TIMES) {
        let mut table = Table::of_words([say!(language, "column-board")])
            .and_numbers([say!(language, "column-generations")])
            .and_numbers(counts.iter().map(|&threads| headings::threads(study, threads, language)));
        if has_engines_column {
            table = table.and_numbers([say!(
                language,
                "column-best-of",
                baseline = plan.label(ENGINE)
            )]);
        }
        for base in plan.bases().filter(|&base| study.group(id, base).next().is_some()) {
            let mut cells = headings::workload_cells(study, base, language);
            for &threads in counts {
                cells.push(cell(study, study.row(id, base, threads), unit, language));
            }
            if has_engines_column {
                cells.extend(
                    engines_best(base).and_then(|row| Some(unit.number(row.time?, language))),
                );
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

pub(crate) fn cell(study: &Study, row: Option<&Row>, unit: Unit, language: Language) -> String {
    let Some(row) = row else { return say!(language, "not-taken") };
    let Some(time) = row.time else {
        return headings::untimed(row, |seconds| unit.rough_number(seconds, language), language);
    };
    match study.shown_speedup(row) {
        Some(speedup) if row.is_scaled() => {
            format!("{} ({})", unit.number(time, language), figures::factor(speedup, language))
        }
        _ => unit.number(time, language),
    }
}

fn key(study: &Study, id: EntrantId, language: Language) -> Vec<String> {
    let plan = study.plan();
    let mut key = Vec::new();
    if plan.is_race() {
        key.push(say!(language, "key-whole-process"));
    }
    if plan.is_race() && !plan.alone {
        key.push(say!(language, "key-best-threads"));
    }
    if plan.weak {
        key.push(say!(language, "key-weak"));
    }
    if study.rows_of(id).any(Row::is_scaled) {
        key.push(say!(language, "key-speedup", is_weak = plan.weak));
    }
    if study.rows_of(id).any(|row| row.is_oversubscribed) {
        key.push(say!(language, "key-crowded"));
    }
    key.extend(headings::key_of_skipped(study, study.rows_of(id), language));
    if study.has_runs_ruled_out(id) {
        key.push(headings::key_of_not_taken(study, language));
    }
    key
}
