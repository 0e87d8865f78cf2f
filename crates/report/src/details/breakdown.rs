//! Where the time went.

use crate::{
    document::{Document, Table},
    figures, headings, say,
    study::Study,
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let language = document.language;
    document.heading(2, say!(language, "breakdown-heading"));
    if let Some(start) = study.thread_start() {
        let time = figures::time_with_uncertainty(start, language);
        document.paragraph(say!(language, "breakdown-thread-start", time));
    }
    let all = &study.record.time_shares;
    if all.is_empty() {
        return document.paragraph(say!(language, "not-measured"));
    }
    document.paragraph(say!(language, "breakdown-about"));
    for shares in all.chunk_by(|a, b| (a.kernel, a.generations) == (b.kernel, b.generations)) {
        let (kernel, generations) = (shares[0].kernel, shares[0].generations);
        document.paragraph(say!(language, "breakdown-kernel", kernel, generations));
        let mut table =
            Table::of_words([say!(language, "column-board"), say!(language, "column-threads")])
                .and_numbers([
                    say!(language, "column-computing"),
                    say!(language, "column-ghost-rows"),
                    say!(language, "column-waiting"),
                    say!(language, "column-start-up"),
                ]);
        for run in shares {
            let labels = [units::board(run.size), headings::threads(study, run.threads, language)];
            let parts = [run.computing, run.ghost_rows, run.waiting, run.starting];
            table.row(labels.into_iter().chain(parts.map(figures::percent)));
        }
        document.table(table);
    }
}
