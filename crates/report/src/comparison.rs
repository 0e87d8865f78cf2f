//! `compare`'s table and summary.

use lifebench_harness::compare::{Comparison, DRIFT, Entry, SAME_WITHIN, Verdict};

use crate::{
    Language, Words,
    document::{Document, Table},
    figures, say,
    store::Status,
};

/// Names both if they differ.
fn both<T: PartialEq + std::fmt::Display>(old: T, new: T) -> String {
    if old == new { new.to_string() } else { format!("{old} → {new}") }
}

fn program(entry: &Entry, language: Language) -> String {
    let mut name = entry.key.contestant.clone();
    if let (Some(old), Some(new)) = (entry.old_kernel.0, entry.key.kernel.0) {
        name += &format!(" {}", both(old, new));
    }
    if let (Some(old), Some(new)) = (entry.old_sync.0, entry.key.sync.0)
        && (old, new) != Default::default()
    {
        name += &format!(" {}", both(old, new));
    }
    if !entry.verified {
        name += &format!(" ({})", say!(language, "label-not-verified"));
    }
    name
}

pub fn comparison_text(comparison: &Comparison, language: Language) -> String {
    let mut table =
        Table::of_words([say!(language, "column-program"), say!(language, "column-board")])
            .and_numbers([
                say!(language, "column-generations"),
                say!(language, "column-threads"),
                say!(language, "column-old"),
                say!(language, "column-new"),
                say!(language, "column-new-over-old"),
                say!(language, "column-interval"),
            ])
            .and_words([say!(language, "column-verdict")]);
    let time = |seconds: Option<f64>, status: Status| {
        seconds.map_or(status.words(language), |seconds| figures::seconds(seconds, 3, language))
    };
    for entry in &comparison.entries {
        table.row([
            program(entry, language),
            format!("{} × {}", entry.key.rows, entry.key.columns),
            entry.key.generations.to_string(),
            entry.key.threads.to_string(),
            time(entry.old_median_s, entry.old_status),
            time(entry.new_median_s, entry.new_status),
            entry.ratio.map(|each| figures::ratio(each, language)).unwrap_or_default(),
            entry
                .ratio_low
                .zip(entry.ratio_high)
                .map(|each| figures::span(each, language))
                .unwrap_or_default(),
            entry.verdict.to_string(),
        ]);
    }
    let mut document = Document::new(language);
    document.table(table);
    document.paragraph(say!(
        language,
        "comparison-summary",
        counts = Verdict::ALL.map(|each| format!("{} {each}", comparison.count(each))).join(", "),
        drift = figures::percent(DRIFT),
        configurations = comparison.entries.len(),
        same = figures::percent(SAME_WITHIN),
    ));
    document.to_plain_text()
}
