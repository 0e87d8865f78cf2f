//! What several pages call a sweep's programs, boards and thread counts.

use std::collections::BTreeSet;

use lifebench_engine::Size;

use crate::{
    Language, Words,
    plan::{EntrantId, Plan, Workload},
    say,
    store::Status,
    study::{Row, Study},
};

pub(crate) const OVERSUBSCRIBED: &str = "†";
/// A wider table no longer fits a page, so it is split.
pub(crate) const MOST_THREAD_COLUMNS: usize = 5;

pub(crate) fn program(study: &Study, id: EntrantId, language: Language) -> String {
    study.plan().label(id).words(language)
}

/// `a, b and c`, or only their number if a sentence could not hold them. `None` for none.
pub(crate) fn programs(
    plan: &Plan,
    ids: impl Iterator<Item = EntrantId>,
    language: Language,
) -> Option<String> {
    const MOST_NAMES: usize = 4;

    let labels: Vec<_> = ids.map(|id| plan.label(id)).collect();
    match labels.len() {
        0 => None,
        1..=MOST_NAMES => Some(language.all_of(labels)),
        programs => Some(say!(language, "n-programs", programs)),
    }
}

/// With weak scaling, a plan's size is one thread's share.
pub(crate) fn board(study: &Study, size: Size, language: Language) -> String {
    if study.plan().weak { say!(language, "per-thread", size) } else { size.words(language) }
}

/// The first two cells of a row: `1000 × 1000` and `100`.
pub(crate) fn workload_cells(study: &Study, base: Workload, language: Language) -> Vec<String> {
    vec![board(study, base.size, language), base.generations.to_string()]
}

/// `Sequential`, `2 threads`, `4 threads †`.
pub(crate) fn threads(study: &Study, threads: usize, language: Language) -> String {
    if threads == 1 {
        return say!(language, "sequential");
    }
    let heading = say!(language, "n-threads", threads);
    if threads > study.record.machine.usable_cores {
        format!("{heading} {OVERSUBSCRIBED}")
    } else {
        heading
    }
}

/// `1000², 100 gen.`
pub(crate) fn short_workload(
    Workload { size, generations }: Workload,
    language: Language,
) -> String {
    let is_square = size.rows() == size.columns();
    let board = if is_square { format!("{}²", size.rows()) } else { size.words(language) };
    say!(language, "race-column", board, generations)
}

/// `night-1 + night-2`.
pub(crate) fn folders(study: &Study) -> String {
    let names: Vec<&str> = study.sources.iter().map(|source| source.folder.as_str()).collect();
    names.join(" + ")
}

/// The days on which the study's sweeps started.
pub(crate) fn dates(study: &Study, language: Language) -> String {
    let days: BTreeSet<&str> = study.sources.iter().map(|source| source.date.as_str()).collect();
    language.all_of(days.into_iter().map(|day| {
        let mut parts = day.split('-');
        let [year, month, day] = [(); 3].map(|()| parts.next().unwrap_or_default());
        say!(language, "date", year, month, day)
    }))
}

/// What stands in the place of a row's time. `spell` writes seconds as the table does.
pub(crate) fn untimed(row: &Row, spell: impl Fn(f64) -> String, language: Language) -> String {
    match (row.estimated_seconds, row.status()) {
        (Some(seconds), _) => say!(language, "estimated", time = spell(seconds)),
        (None, Status::Ok) => say!(language, "no-loop-time"),
        (None, status) => status.words(language),
    }
}

pub(crate) fn key_of_estimates<'a>(
    study: &Study,
    rows: impl Iterator<Item = &'a Row>,
    language: Language,
) -> Vec<String> {
    let estimated = rows.filter(|row| row.estimated_seconds.is_some());
    let programs: BTreeSet<EntrantId> = estimated.map(|row| row.configuration.entrant).collect();
    let mut key = Vec::new();
    if !programs.is_empty() {
        key.push(say!(language, "key-estimate"));
    }
    if programs.into_iter().any(|id| study.has_blind_estimates(id)) {
        key.push(say!(language, "key-blind-estimate"));
    }
    key
}

/// The sentences that explain those of a table's `rows` that were not run.
pub(crate) fn key_of_skipped<'a>(
    study: &Study,
    rows: impl Iterator<Item = &'a Row> + Clone,
    language: Language,
) -> Vec<String> {
    let mut key = key_of_estimates(study, rows.clone(), language);
    if rows.into_iter().any(|row| row.status() == Status::Skipped) {
        key.push(why_skipped(study, language));
    }
    key
}

pub(crate) fn key_of_not_taken(study: &Study, language: Language) -> String {
    say!(language, "key-not-taken", is_joined = study.is_joined())
}

fn why_skipped(study: &Study, language: Language) -> String {
    if study.record.ending.is_none() {
        say!(language, "skipped-by-interruption")
    } else if study.rows.iter().any(|row| row.status() == Status::Timeout) {
        say!(language, "skipped-by-budget-or-timeout")
    } else {
        say!(language, "skipped-by-budget")
    }
}
