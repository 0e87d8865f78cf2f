//! `gradebook.csv`. Scripts rely on the columns, so new ones go at the end.

use lifebench_grade::{Grade, GradeStatus};
use lifebench_harness::spreadsheet::{Decimal, Text, to_csv};
use serde::Serialize;

use crate::{
    Language, Words, sheets,
    words::{key_of, machine_of},
};

#[derive(Serialize)]
struct Line {
    submission: Text,
    status: GradeStatus,
    score: String,
    max_score: String,
    tests_passed: usize,
    tests_total: usize,
    bugs: String,
    threads: Option<usize>,
    seconds: Decimal,
    speedup: Decimal,
    speedup_low: Decimal,
    speedup_high: Decimal,
    machine: Text,
    review: Text,
    reason: Text,
}

pub(super) fn bug_names(grade: &Grade) -> String {
    let bugs = grade.check.iter().flat_map(|check| &check.bugs);
    bugs.map(key_of).collect::<Vec<_>>().join(" ")
}

pub(super) fn questions(grade: &Grade, language: Language) -> Vec<String> {
    grade.review.iter().map(|question| question.words(language)).collect()
}

pub(super) fn sheet(grades: &[Grade], language: Language) -> Vec<u8> {
    to_csv(grades.iter().map(|grade| line(grade, language)), true)
}

fn line(grade: &Grade, language: Language) -> Line {
    let timed = grade.timed();
    let (tests_passed, tests_total) = grade.tests();
    let [speedup, speedup_low, speedup_high] =
        sheets::columns(timed.and_then(|(times, row, _)| times.speedup(row)), 3);
    let has_run_somewhere = grade.status != GradeStatus::Missing;
    Line {
        submission: Text(grade.submission.clone()),
        status: grade.status,
        score: grade.score().to_string(),
        max_score: grade.max_score().to_string(),
        tests_passed,
        tests_total,
        bugs: bug_names(grade),
        threads: timed.map(|(_, row, _)| row.threads),
        seconds: Decimal::new(timed.map(|(.., time)| time.value), 6),
        speedup,
        speedup_low,
        speedup_high,
        machine: Text(if has_run_somewhere { machine_of(grade, language) } else { String::new() }),
        review: Text(questions(grade, language).join("; ")),
        reason: Text(
            grade.reason.as_ref().map(|reason| reason.words(language)).unwrap_or_default(),
        ),
    }
}
