//! The class at a glance.

use lifebench_grade::{Grade, GradeStatus, Overview, Reason, Review, standings};
use lifebench_harness::compare::DRIFT;
use lifebench_programs::{Fault, Statement};

use super::{attention, feedback, gradebook};
use crate::{
    Language, Words,
    document::{Document, Table},
    figures, say,
    words::{key_of, machine_of},
};

/// For the terminal, where the end is read first.
pub fn class_text(overview: &Overview, language: Language) -> String {
    let mut document = Document::new(language);
    write_scores(&mut document, &overview.grades);
    write_summary(&mut document, &overview.grades);
    attention::write(&mut document, overview);
    document.to_plain_text()
}

pub(super) fn document(overview: &Overview, language: Language) -> Document {
    let mut document = Document::new(language);
    let grades = &overview.grades;
    document.heading(1, say!(language, "class-title"));
    attention::write(&mut document, overview);
    if !grades.is_empty() {
        document.heading(2, say!(language, "class-scores-heading"));
    }
    write_summary(&mut document, grades);
    write_scores(&mut document, grades);
    write_bugs(&mut document, grades);
    write_rankings(&mut document, grades);
    document
}

fn write_summary(document: &mut Document, grades: &[Grade]) {
    if grades.is_empty() {
        return;
    }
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
    if let Some((score, max_score)) = standings::median_score(grades) {
        sentences.push(say!(language, "class-median", score, max_score));
    }
    document.sentences(sentences);
}

/// A program's own last words would not fit the table.
pub(super) fn short_reason(grade: &Grade, language: Language) -> String {
    match &grade.reason {
        None => gradebook::reason(grade, language),
        Some(Statement::Fact(Reason::Fault(fault))) => {
            Fault { last_words: None, ..fault.clone() }.words(language)
        }
        // An earlier release joined them to the cause with a semicolon.
        Some(Statement::Sentence(stored)) => stored.split("; ").next().unwrap_or(stored).to_owned(),
        Some(reason) => reason.words(language),
    }
}

fn remarks(grade: &Grade, language: Language) -> String {
    let mut remarks = Vec::new();
    if grade.teachers_score().is_some() {
        remarks.push(say!(language, "class-by-teacher", max_score = grade.max_score()));
    } else if grade.is_stale {
        remarks.push(say!(language, "class-stale", max_score = grade.max_score()));
    }
    if grade.is_late {
        remarks.push(say!(language, "class-late"));
    }
    if grade.review.contains(&Review::NoThreads.into()) {
        remarks.push(say!(language, "score-no-threads"));
    }
    remarks.push(gradebook::bug_names(grade));
    // Without a mark, its reason stands among what the teacher must look at.
    match grade.mark() {
        Some(_) => remarks.push(short_reason(grade, language)),
        None => remarks.push(say!(language, "class-no-mark")),
    }
    remarks.retain(|remark| !remark.is_empty());
    remarks.join("; ")
}

fn write_scores(document: &mut Document, grades: &[Grade]) {
    let language = document.language;
    let mut table =
        Table::of_words([say!(language, "column-submission"), say!(language, "column-status")])
            .and_numbers([say!(language, "column-score"), say!(language, "column-tests")])
            .and_words([say!(language, "column-bugs-or-cause")]);
    for grade in grades {
        let (passed, all) = grade.tests();
        table.row([
            grade.submission.clone(),
            key_of(grade.status),
            grade.mark().map(|mark| mark.words(language)).unwrap_or_default(),
            if all > 1 { say!(language, "so-many-of", passed, all) } else { String::new() },
            remarks(grade, language),
        ]);
        table.link_last_row(0, feedback::path_of(grade));
    }
    if table.has_rows() {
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
    let (drift, doubt) = (figures::percent(DRIFT), standings::WITHOUT_INTERVAL);
    document.paragraph(say!(language, "class-ranking-about", drift, doubt));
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
