//! The files of a grades folder.

mod class;
mod feedback;

pub use class::class_text;
use lifebench_harness::{
    files::Named,
    grade::{GRADEBOOK_FILE, Grade, GradeStatus, INDEX_FILE, Publisher},
    store::spreadsheet::{Decimal, Text, to_csv},
};
use serde::Serialize;

use crate::{folder, render::html, sheets};

const FEEDBACK_FILE: &str = "feedback.html";

pub struct GradePages;

impl Publisher for GradePages {
    fn student_files(&self, grade: &Grade) -> Vec<Named> {
        vec![
            (FEEDBACK_FILE.to_owned(), html::render(&feedback::document(grade), "en").into_bytes()),
            ("results.json".to_owned(), gradescope(grade)),
        ]
    }

    fn class_files(&self, grades: &[Grade]) -> Vec<Named> {
        vec![
            (GRADEBOOK_FILE.to_owned(), to_csv(grades.iter().map(GradebookLine::of), true)),
            (INDEX_FILE.to_owned(), html::render(&class::document(grades), "en").into_bytes()),
        ]
    }

    fn is_ours(&self, content: &[u8]) -> bool {
        folder::is_ours(content)
    }
}

fn bug_names(grade: &Grade) -> String {
    grade
        .check
        .iter()
        .flat_map(|check| &check.bugs)
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Scripts rely on the columns, so new ones go at the end.
#[derive(Serialize)]
struct GradebookLine {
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

impl GradebookLine {
    fn of(grade: &Grade) -> Self {
        let (timed, (tests_passed, tests_total)) = (grade.timed(), grade.tests());
        let [speedup, speedup_low, speedup_high] =
            sheets::columns(timed.and_then(|(times, row, _)| times.speedup(row)), 3);
        Self {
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
            machine: Text(if grade.status == GradeStatus::Missing {
                String::new()
            } else {
                grade.machine_name()
            }),
            review: Text(grade.review.join("; ")),
            reason: Text(grade.reason.clone().unwrap_or_default()),
        }
    }
}

/// After Gradescope's "Autograder Specifications". Each output is declared as text, or it would be read as HTML.
fn gradescope(grade: &Grade) -> Vec<u8> {
    let tests = grade.scores.iter().map(|score| {
        let own = grade
            .check
            .iter()
            .flat_map(|check| &check.tests)
            .filter(|test| test.group.to_string() == score.name);
        let failures =
            own.filter_map(|test| Some(format!("\n{}: {}", test.name, test.message.as_ref()?)));
        serde_json::json!({
            "name": score.name,
            "score": score.points,
            "max_score": score.max_points,
            "status": if score.points < score.max_points { "failed" } else { "passed" },
            "output": score.detail.clone() + &failures.collect::<String>(),
            "output_format": "text",
            "visibility": "visible",
        })
    });
    let results = serde_json::json!({
        "extra_data": { "about": folder::MARK, "status": grade.status, "bugs": bug_names(grade), "review": grade.review },
        "score": grade.score(),
        "output": feedback::document(grade).to_plain_text(),
        "output_format": "text",
        "tests": tests.collect::<Vec<_>>(),
    });
    format!("{results:#}\n").into_bytes()
}
