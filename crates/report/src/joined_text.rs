//! What a study that was joined from several folders must say of that.

use std::collections::HashSet;

use crate::{
    Language, Words,
    document::{Document, Table},
    figures, headings, say,
    study::{Row, Study},
};

/// For a page that is about these `rows`.
pub(crate) fn sentences<'a>(
    study: &'a Study,
    rows: impl Iterator<Item = &'a Row> + Clone,
    language: Language,
) -> Vec<String> {
    if !study.is_joined() {
        return Vec::new();
    }
    let folders = language.all_of(study.sources.iter().map(|source| &source.folder));
    let mut sentences = vec![say!(language, "joined-from", folders)];
    let twice: HashSet<_> = study.left_out.iter().map(|row| row.configuration).collect();
    if let configurations @ 1.. =
        rows.clone().filter(|row| twice.contains(&row.configuration)).count()
    {
        sentences.push(say!(language, "joined-overlap", configurations));
    }
    let is_across = |row: &&Row| row.is_scaled() && study.compares_two_sweeps(row);
    if let speedups @ 1.. = rows.filter(is_across).count() {
        sentences.push(say!(language, "joined-speedups", speedups));
    }
    sentences
}

/// Each configuration that several folders have, with the time that is shown and the one that is not.
pub(crate) fn write_overlap(document: &mut Document, study: &Study) {
    let language = document.language;
    let mut table = Table::of_words([
        say!(language, "column-program"),
        say!(language, "column-configuration"),
        say!(language, "column-shown"),
        say!(language, "column-left-out"),
    ]);
    let cell = |row: &Row| {
        let time = row.time.map(|time| figures::time_with_uncertainty(time, language));
        let time = time.unwrap_or_else(|| row.status().words(language));
        format!("{}: {time}", study.sources[row.source].folder)
    };
    for row in &study.left_out {
        let (id, threads) = (row.configuration.entrant, row.configuration.threads);
        table.row([
            headings::program(study, id, language),
            say!(language, "configuration", workload = row.workload, threads),
            study.row(id, row.configuration.base, threads).map(cell).unwrap_or_default(),
            cell(row),
        ]);
    }
    if table.has_rows() {
        document.heading(2, say!(language, "overlap-heading"));
        document.paragraph(say!(language, "overlap-about"));
        document.table(table);
    }
}
