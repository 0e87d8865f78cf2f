//! What the teacher must look at, and why.

use std::collections::BTreeMap;

use lifebench_grade::{Concern, Grade, Overview, Review};
use lifebench_programs::Statement;

use super::{class::short_reason, feedback};
use crate::{
    Language, Words,
    document::{Block, Document, Table},
    say,
};

/// All that there is to say about one submission or file.
#[derive(Default)]
struct Row<'a> {
    grade: Option<&'a Grade>,
    reasons: Vec<String>,
}

impl Row<'_> {
    fn has_a_mark(&self) -> bool {
        self.grade.is_some_and(|grade| grade.mark().is_some())
    }
}

/// Each of a grade's open questions, with its cause where it has no mark.
fn questions(grade: &Grade, language: Language) -> Vec<String> {
    let with_cause = |question: &Statement<Review>| match question {
        Statement::Fact(Review::NoMark) => {
            format!("{}: {}", question.words(language), short_reason(grade, language))
        }
        _ => question.words(language),
    };
    grade.open_questions().iter().map(with_cause).collect()
}

fn table(overview: &Overview, language: Language) -> Table {
    let mut rows: BTreeMap<&str, Row<'_>> = BTreeMap::new();
    for grade in &overview.grades {
        rows.insert(
            &grade.submission,
            Row { grade: Some(grade), reasons: questions(grade, language) },
        );
    }
    for concern in &overview.concerns {
        if let Some(subject) = concern.subject() {
            rows.entry(subject).or_default().reasons.push(concern.words(language));
        }
    }
    let mut rows: Vec<(&str, Row<'_>)> = rows.into_iter().collect();
    rows.retain(|(_, row)| !row.reasons.is_empty());
    // Those without a mark cannot go back until the teacher has acted, so they come first.
    rows.sort_by_key(|(_, row)| row.has_a_mark());

    let mut table =
        Table::of_words([say!(language, "column-submission"), say!(language, "column-why")]);
    for (name, row) in rows {
        table.row([name.to_owned(), row.reasons.join("; ")]);
        if let Some(grade) = row.grade {
            table.link_last_row(0, feedback::path_of(grade));
        }
    }
    table
}

pub(super) fn write(document: &mut Document, overview: &Overview) {
    let language = document.language;
    let of_the_class: Vec<&Concern> =
        overview.concerns.iter().filter(|concern| concern.subject().is_none()).collect();
    let table = table(overview, language);
    if of_the_class.is_empty() && !table.has_rows() {
        document.paragraph(say!(language, "class-nothing-to-review"));
        return;
    }
    document.heading(2, say!(language, "class-reviews-heading"));
    for concern in of_the_class {
        document.blocks.push(Block::Warning(concern.words(language)));
    }
    if table.has_rows() {
        document.table(table);
    }
    if overview.grades.iter().any(|grade| !grade.open_questions().is_empty()) {
        document.paragraph(say!(language, "class-how-to-settle"));
    }
}
