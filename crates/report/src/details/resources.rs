//! The cores and the memory that each program used, and what is odd about its runs.

use lifebench_harness::oddities::{self, Oddity};

use crate::{
    Language, Words,
    document::{Document, Table},
    figures, headings,
    plan::{EntrantId, Workload},
    say,
    study::{Row, Study},
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    let mut table =
        Table::of_words([say!(language, "column-program"), say!(language, "column-workload")])
            .and_numbers([
                say!(language, "column-threads"),
                say!(language, "column-busy-cores"),
                say!(language, "column-peak-memory"),
            ])
            .and_words([say!(language, "column-remark")]);
    for cells in plan.entrants().filter_map(|id| cells(study, id, language)) {
        table.row(cells);
    }
    if table.has_rows() {
        document.heading(2, say!(language, "resources-heading"));
        document.paragraph(say!(language, "resources-about"));
        document.table(table);
    }
    for (row, first) in plan.entrants().filter_map(|id| oddities::slow_first_run(study, id)) {
        let (workload, threads) = (row.workload, row.configuration.threads);
        document.paragraph(say!(
            language,
            "slow-first-run",
            program = plan.label(row.configuration.entrant),
            first = figures::seconds(first, 3, language),
            median = row.time.map(|each| figures::time(each, language)).unwrap_or_default(),
            run = say!(language, "configuration", workload, threads),
        ));
    }
}

/// For the workload that has the most thread counts, and of those the largest.
fn cells(study: &Study, id: EntrantId, language: Language) -> Option<[String; 6]> {
    let measured = |base: Workload| study.group(id, base).filter(|row| row.busy_cores().is_some());
    let base = study
        .plan()
        .bases()
        .max_by_key(|&base| (measured(base).count(), base.updates() as u128))?;
    measured(base).next()?;
    let joined =
        |cell: fn(&Row) -> String| measured(base).map(cell).collect::<Vec<_>>().join(" / ");
    let peak = measured(base).filter_map(Row::peak_bytes).max();
    let remark = match oddities::of(study, id, base) {
        Some(Oddity::SameThreadsAlways(threads)) => say!(language, "remark-same-threads", threads),
        Some(Oddity::MoreCoresThanThreads) => say!(language, "remark-more-cores"),
        Some(Oddity::MostlyOutsideItsLoop) => say!(language, "remark-outside-the-loop"),
        None => String::new(),
    };
    Some([
        headings::program(study, id, language),
        base.words(language),
        joined(|row| row.configuration.threads.to_string()),
        language.number(joined(|row| format!("{:.1}", row.busy_cores().unwrap_or_default()))),
        peak.map(|bytes| figures::memory(bytes, language)).unwrap_or_default(),
        remark,
    ])
}
