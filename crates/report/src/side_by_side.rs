//! Studies that cannot share a table: their times next to each other, and then each by itself.

use lifebench_harness::joining::{self, Apart};

use crate::{
    Language, Words, details,
    document::{Document, Table},
    figures::Unit,
    first_page::{self, times},
    headings,
    plan::{EntrantId, Workload},
    say,
    study::{Row, Study},
};

impl Words for Apart {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Machine => say!(language, "apart-machine"),
            Self::Programs => say!(language, "apart-programs"),
            Self::Version => say!(language, "apart-version"),
            Self::UnknownVersion => say!(language, "apart-unknown-version"),
            Self::Boards => say!(language, "apart-boards"),
            Self::Engine => say!(language, "apart-engine"),
        }
    }
}

pub(crate) fn first_page(studies: &[Study], language: Language) -> Document {
    let mut document = Document::new(language);
    document.heading(1, say!(language, "side-by-side-title"));
    let mut programs = Vec::new();
    for study in studies {
        let plan = study.plan();
        let is_shown = |id: &EntrantId| plan.subject().is_none_or(|subject| subject == *id);
        programs.extend(plan.entrants().filter(is_shown).map(|id| (study, id)));
    }
    write_overview(&mut document, &programs);
    write_each(&mut document, studies, first_page::write_body);
    first_page::write_ending(&mut document, studies);
    document
}

pub(crate) fn details(studies: &[Study], language: Language) -> Document {
    let mut document = Document::new(language);
    document.heading(1, say!(language, "details-title"));
    write_each(&mut document, studies, details::write_body);
    document
}

fn write_each(document: &mut Document, studies: &[Study], write: fn(&mut Document, &Study)) {
    for (number, study) in (1..).zip(studies) {
        let mut part = Document::new(document.language);
        write(&mut part, study);
        document.section(headings::folders(study), part, number);
    }
}

/// What sets the studies of these programs apart, and their times in one table.
pub(crate) fn write_overview(document: &mut Document, programs: &[(&Study, EntrantId)]) {
    let language = document.language;
    let mut studies: Vec<&Study> = programs.iter().map(|&(study, _)| study).collect();
    studies.dedup_by(|a, b| std::ptr::eq(*a, *b));
    let mut table = Table::of_words([
        say!(language, "column-folder"),
        say!(language, "column-machine"),
        say!(language, "setup-date"),
        say!(language, "column-differs", folder = headings::folders(studies[0])),
    ]);
    for (place, study) in studies.iter().enumerate() {
        let mut differences = Vec::new();
        if place > 0 {
            differences = joining::differences(&studies[0].record, &study.record);
        }
        table.row([
            headings::folders(study),
            study.record.machine.words(language),
            headings::dates(study, language),
            language.all_of(differences),
        ]);
    }
    document.paragraph(say!(language, "side-by-side-about"));
    document.table(table);
    write_times(document, programs);
}

/// Under each workload, a row for each program that has it.
fn write_times(document: &mut Document, programs: &[(&Study, EntrantId)]) {
    let language = document.language;
    let rows = || programs.iter().flat_map(|&(study, id)| study.rows_of(id));
    let unit = Unit::for_rows(rows());
    let mut counts: Vec<usize> = rows().map(|row| row.configuration.threads).collect();
    counts.sort_unstable();
    counts.dedup();
    let mut workloads: Vec<Workload> = rows().map(|row| row.configuration.base).collect();
    workloads.sort_by_key(|&base| (base.size.cells(), base));
    workloads.dedup();

    document.heading(2, say!(language, "side-by-side-times", unit = unit.name(language)));
    let mut key = vec![say!(language, "side-by-side-key")];
    if programs.iter().any(|(study, _)| study.plan().weak) {
        key.push(say!(language, "side-by-side-key-weak"));
    }
    if programs.iter().any(|(study, _)| study.clock() != programs[0].0.clock()) {
        key.push(say!(language, "side-by-side-key-clocks"));
    }
    if rows().any(|row| row.is_oversubscribed && row.time.is_some()) {
        key.push(say!(language, "key-crowded"));
    }
    if rows().any(|row| row.estimated_seconds.is_some()) {
        key.push(say!(language, "key-estimate"));
    }
    document.sentences(key);
    for counts in counts.chunks(times::MOST_COLUMNS_OF_TIMES) {
        let mut table = Table::of_words([say!(language, "column-board")])
            .and_numbers([say!(language, "column-generations")])
            .and_words([say!(language, "column-folder"), say!(language, "column-program")])
            .and_numbers(counts.iter().map(|&threads| say!(language, "n-threads", threads)));
        for &base in &workloads {
            for &(study, id) in programs {
                if study.group(id, base).next().is_none() {
                    continue;
                }
                let cell =
                    |&threads: &usize| cell(study, study.row(id, base, threads), unit, language);
                let mut cells = headings::workload_cells(study, base, language);
                cells.extend([headings::folders(study), headings::program(study, id, language)]);
                table.row(cells.into_iter().chain(counts.iter().map(cell)));
            }
        }
        document.table(table);
    }
}

/// The machines may differ in their cores, so the mark of too many threads goes in the cell.
fn cell(study: &Study, row: Option<&Row>, unit: Unit, language: Language) -> String {
    let Some(row) = row else { return String::new() };
    let text = times::cell(study, Some(row), unit, language);
    if row.is_oversubscribed && row.time.is_some() {
        format!("{text} {}", headings::OVERSUBSCRIBED)
    } else {
        text
    }
}
