//! The class at a glance.

use lifebench_grade::{Grade, GradeStatus, Reason, standings};
use lifebench_harness::compare::DRIFT;
use lifebench_programs::{Fault, Statement};

use super::{feedback, gradebook};
use crate::{
    Language, Words,
    document::{Document, Table},
    figures, say,
    words::{key_of, machine_of},
};

/// The summary and the scores, for the terminal.
pub fn class_text(grades: &[Grade], language: Language) -> String {
    let mut document = Document::new(language);
    document.table(scores(grades, language));
    write_summary(&mut document, grades);
    write_reviews(&mut document, grades);
    document.to_plain_text()
}

pub(super) fn document(grades: &[Grade], language: Language) -> Document {
    let mut document = Document::new(language);
    document.heading(1, say!(language, "class-title"));
    write_summary(&mut document, grades);
    write_reviews(&mut document, grades);
    document.heading(2, say!(language, "class-scores-heading"));
    document.table(scores(grades, language));
    write_bugs(&mut document, grades);
    write_rankings(&mut document, grades);
    document
}

fn write_summary(document: &mut Document, grades: &[Grade]) {
    let language = document.language;
    let with = |status: GradeStatus| {
        Some(grades.iter().filter(|grade| grade.status == status).count())
            .filter(|&count| count > 0)
    };
    let counts = [
        with(GradeStatus::Pass).map(|count| say!(language, "class-passed", count)),
        with(GradeStatus::Fail).map(|count| say!(language, "class-failed", count)),
        with(GradeStatus::Error).map(|count| say!(language, "class-not-run", count)),
        with(GradeStatus::BuildFailed).map(|count| say!(language, "class-not-built", count)),
        with(GradeStatus::Missing).map(|count| say!(language, "class-missing", count)),
    ];
    let counts = language.all_of(counts.iter().flatten());
    let mut sentences = vec![say!(language, "class-summary", submissions = grades.len(), counts)];
    if let Some(score) = standings::median_score(grades) {
        sentences.push(say!(language, "class-median", score, max_score = grades[0].max_score()));
    }
    document.sentences(sentences);
}

/// A program's own last words would not fit the table.
fn short_cause(grade: &Grade, language: Language) -> String {
    match &grade.reason {
        None => gradebook::bug_names(grade),
        Some(Statement::Fact(Reason::Fault(fault))) => {
            Fault { last_words: None, ..fault.clone() }.words(language)
        }
        // An earlier release joined them to the cause with a semicolon.
        Some(Statement::Sentence(stored)) => stored.split("; ").next().unwrap_or(stored).to_owned(),
        Some(reason) => reason.words(language),
    }
}

fn scores(grades: &[Grade], language: Language) -> Table {
    let mut table =
        Table::of_words([say!(language, "column-submission"), say!(language, "column-status")])
            .and_numbers([say!(language, "column-score"), say!(language, "column-tests")])
            .and_words([say!(language, "column-bugs-or-cause")]);
    for grade in grades {
        let (passed, all) = grade.tests();
        table.row([
            grade.submission.clone(),
            key_of(grade.status),
            grade.score().words(language),
            if all > 1 { say!(language, "so-many-of", passed, all) } else { String::new() },
            short_cause(grade, language),
        ]);
        table.link_last_row(0, format!("{}/{}", grade.folder, feedback::FILE));
    }
    table
}

fn write_reviews(document: &mut Document, grades: &[Grade]) {
    let language = document.language;
    let mut table =
        Table::of_words([say!(language, "column-submission"), say!(language, "column-question")]);
    for grade in grades.iter().filter(|grade| !grade.review.is_empty()) {
        table.row([grade.submission.clone(), gradebook::questions(grade, language).join("; ")]);
    }
    if table.has_rows() {
        document.heading(2, say!(language, "class-reviews-heading"));
        document.table(table);
    }
}

fn write_bugs(document: &mut Document, grades: &[Grade]) {
    let language = document.language;
    let mut table = Table::of_words([say!(language, "column-bug")])
        .and_numbers([say!(language, "column-submissions")])
        .and_words([say!(language, "column-meaning")]);
    for (bug, count) in standings::commonest_bugs(grades) {
        table.row([key_of(bug), count.to_string(), bug.words(language)]);
    }
    if table.has_rows() {
        document.heading(2, say!(language, "class-bugs-heading"));
        document.table(table);
    }
}

fn write_rankings(document: &mut Document, grades: &[Grade]) {
    let language = document.language;
    let rankings = standings::rankings(grades);
    if rankings.is_empty() {
        return;
    }
    document.heading(2, say!(language, "class-ranking-heading"));
    document.paragraph(say!(language, "class-ranking-about", drift = figures::percent(DRIFT)));
    for standings::Ranking { workload, places } in rankings {
        let mut table =
            Table::of_words([say!(language, "column-rank"), say!(language, "column-submission")])
                .and_numbers([
                    say!(language, "column-time"),
                    say!(language, "column-threads"),
                    say!(language, "speedup"),
                    say!(language, "column-its-interval"),
                ]);
        for place in &places {
            let speedup = place.grade.timed().and_then(|(times, row, _)| times.speedup(row));
            let [speedup, interval] = figures::speedup_cells(speedup, language);
            let (name, time) = (
                place.grade.submission.clone(),
                figures::time_with_uncertainty(place.time, language),
            );
            table.row([
                place.rank.to_string(),
                name,
                time,
                place.threads.to_string(),
                speedup,
                interval,
            ]);
        }
        let machine = machine_of(places[0].grade, language);
        document.heading(3, say!(language, "class-ranking-on", workload, machine));
        document.table(table);
    }
}
