//! Where the time of each outside program's parallel runs went.

use lifebench_harness::limits::{self, Verdict};

use crate::{
    document::{Document, Table},
    figures, headings, say,
    study::Study,
    words::names_of_shares,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    let mut all: Vec<_> = plan.entrants().map(|id| (id, limits::of(study, id))).collect();
    all.retain(|(_, splits)| !splits.is_empty());
    if all.is_empty() {
        return;
    }
    document.heading(2, say!(language, "limits-heading"));
    document.paragraph(say!(language, "limits-about", is_weak = plan.weak));
    for (id, splits) in all {
        if plan.entrants().len() > 1 {
            document.heading(3, headings::program(study, id, language));
        }
        let mut table = Table::of_words([say!(language, "column-board")])
            .and_numbers([say!(language, "column-generations"), say!(language, "column-threads")])
            .and_numbers(names_of_shares(language))
            .and_words([say!(language, "column-limited-by")]);
        for split in splits {
            let mut cells = headings::workload_cells(study, split.row.configuration.base, language);
            cells.push(split.row.configuration.threads.to_string());
            cells.extend(split.shares().into_iter().map(figures::percent));
            cells.push(match &split.verdict {
                Verdict::Nothing => say!(language, "limited-by-nothing"),
                Verdict::Unclear => say!(language, "share-unclear"),
                Verdict::LimitedBy(parts) => {
                    let causes: Vec<String> =
                        parts.iter().map(|part| language.any_of(&part.limits)).collect();
                    causes.join("; ")
                }
            });
            table.row(cells);
        }
        document.table(table);
    }
}
