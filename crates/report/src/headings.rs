//! What several pages call a sweep's programs, boards and thread counts.

use lifebench_engine::Size;

use crate::{
    Language, Words,
    plan::{EntrantId, Plan, Workload},
    say,
    store::Status,
    study::Study,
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

pub(crate) fn why_skipped(study: &Study, language: Language) -> String {
    if study.record.ending.is_none() {
        say!(language, "skipped-by-interruption")
    } else if study.rows.iter().any(|row| row.status() == Status::Timeout) {
        say!(language, "skipped-by-budget-or-timeout")
    } else {
        say!(language, "skipped-by-budget")
    }
}
