//! `compare`'s table and summary.

use lifebench_harness::compare::{Comparison, DRIFT, SAME_WITHIN, Verdict};

use crate::{
    document::{Document, Table},
    figures,
    plan::Key,
    store::Status,
    units,
};

/// Names both if they differ.
fn both<T: PartialEq + ToString>(old: Option<T>, new: Option<T>) -> Option<String> {
    old.zip(new).map(|(old, new)| {
        if old == new {
            new.to_string()
        } else {
            format!("{} → {}", old.to_string(), new.to_string())
        }
    })
}

pub fn comparison_text(comparison: &Comparison) -> String {
    let columns = ["Generations", "Threads", "Old", "New", "New ÷ old", "Interval"];
    let mut table = Table::new(&["Program", "Board"], columns).with_words("Verdict");
    for entry in &comparison.entries {
        let Key { contestant, kernel, rows, columns, generations, threads, sync, .. } = &entry.key;
        let time = |seconds: Option<f64>, status: Status| {
            seconds.map_or(status.to_string(), |s| units::time(s, 3))
        };
        let sync = both(entry.old_sync.0, sync.0).filter(|name| name != "ghost");
        table.row([
            [Some(contestant.clone()), both(entry.old_kernel.0, kernel.0), sync]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" "),
            format!("{rows} × {columns}"),
            generations.to_string(),
            threads.to_string(),
            time(entry.old_median_s, entry.old_status),
            time(entry.new_median_s, entry.new_status),
            entry.ratio.map(figures::ratio).unwrap_or_default(),
            entry.ratio_low.zip(entry.ratio_high).map(figures::span).unwrap_or_default(),
            entry.verdict.to_string(),
        ]);
    }
    let mut document = Document::default();
    document.table(table);
    document.paragraph(format!(
        "{}. The intervals allow for {} of drift, for any change in the machine's own speed or load, and for testing {} at once. `same` means within {}. With fewer than six samples, only a gross change is called.",
        Verdict::ALL.map(|verdict| format!("{} {verdict}", comparison.count(verdict))).join(", "),
        figures::percent(DRIFT),
        units::count(comparison.entries.len(), "configuration"),
        figures::percent(SAME_WITHIN)
    ));
    document.to_plain_text()
}
