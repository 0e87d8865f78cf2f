//! The class at a glance.

use std::collections::BTreeMap;

use lifebench_harness::{
    compare::DRIFT,
    grade::{Grade, GradeStatus},
};
use lifebench_programs::check::Bug;

use super::{FEEDBACK_FILE, bug_names};
use crate::{
    document::{Document, Table},
    figures,
    plan::Workload,
    ranking::shared_ranks,
    stats::{Estimate, median},
    units,
};

/// The summary and the scores, for the terminal.
pub fn class_text(grades: &[Grade]) -> String {
    let mut document = Document::default();
    document.table(scores(grades));
    document.paragraph(summary(grades));
    write_reviews(&mut document, grades);
    document.to_plain_text()
}

pub(super) fn document(grades: &[Grade]) -> Document {
    let mut document = Document::default();
    document.heading(1, "Game of Life: the class");
    document.paragraph(summary(grades));
    write_reviews(&mut document, grades);
    document.heading(2, "Scores");
    document.table(scores(grades));
    write_bugs(&mut document, grades);
    write_rankings(&mut document, grades);
    document
}

fn summary(grades: &[Grade]) -> String {
    let statuses = [
        (GradeStatus::Pass, "passed"),
        (GradeStatus::Fail, "failed"),
        (GradeStatus::Error, "could not be run"),
        (GradeStatus::BuildFailed, "did not build"),
        (GradeStatus::Missing, "missing"),
    ];
    let counts = statuses.into_iter().map(|(status, words)| {
        (grades.iter().filter(|grade| grade.status == status).count(), words)
    });
    let counts = units::listed(
        counts.filter(|(count, _)| *count > 0).map(|(count, words)| format!("{count} {words}")),
    );
    let mut handed_in: Vec<f64> = grades
        .iter()
        .filter(|grade| grade.status != GradeStatus::Missing)
        .map(Grade::score)
        .collect();
    let typical = median(&mut handed_in).map(|score| {
        format!(
            " Of those handed in, the median score is {} of {}.",
            (100.0 * score).round() / 100.0,
            grades[0].max_score()
        )
    });
    format!(
        "{}: {counts}.{}",
        units::count(grades.len(), "submission"),
        typical.unwrap_or_default()
    )
}

fn scores(grades: &[Grade]) -> Table {
    let mut table =
        Table::new(&["Submission", "Status"], ["Score", "Tests"]).with_words("Bugs or cause");
    for grade in grades {
        let (passed, all) = grade.tests();
        let cause = grade.reason.as_ref().map_or_else(
            || bug_names(grade),
            |reason| reason.split("; ").next().unwrap_or(reason).to_owned(),
        );
        table.row([
            grade.submission.clone(),
            grade.status.to_string(),
            grade.score().to_string(),
            if all > 1 { format!("{passed} of {all}") } else { String::new() },
            cause,
        ]);
        table.link_last_row(0, format!("{}/{FEEDBACK_FILE}", grade.folder));
    }
    table
}

fn write_reviews(document: &mut Document, grades: &[Grade]) {
    let mut table = Table::new(&["Submission", "Question"], [""; 0]);
    grades
        .iter()
        .filter(|grade| !grade.review.is_empty())
        .for_each(|grade| table.row([grade.submission.clone(), grade.review.join("; ")]));
    if table.has_rows() {
        document.heading(2, "For you to decide");
        document.table(table);
    }
}

fn write_bugs(document: &mut Document, grades: &[Grade]) {
    let mut counts: BTreeMap<Bug, usize> = BTreeMap::new();
    grades
        .iter()
        .flat_map(|grade| &grade.check)
        .flat_map(|check| &check.bugs)
        .for_each(|&bug| *counts.entry(bug).or_default() += 1);
    let mut counts: Vec<(Bug, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut table = Table::new(&["Bug"], ["Submissions"]).with_words("Meaning");
    counts.into_iter().for_each(|(bug, count)| {
        table.row([bug.to_string(), count.to_string(), bug.explanation().0.to_owned()])
    });
    if table.has_rows() {
        document.heading(2, "The most common bugs");
        document.table(table);
    }
}

fn write_rankings(document: &mut Document, grades: &[Grade]) {
    // A time of a few runs may be off by this factor.
    const WITHOUT_INTERVAL: f64 = 1.5;

    type BestTimeAndThreads<'a> = (&'a Grade, Estimate, usize);

    let mut groups: BTreeMap<(String, Workload), Vec<BestTimeAndThreads<'_>>> = BTreeMap::new();
    for (grade, times) in grades.iter().filter_map(|grade| Some((grade, grade.times.as_ref()?))) {
        let best = times
            .rows
            .iter()
            .filter_map(|row| Some((grade, row.time()?, row.threads)))
            .min_by(|a, b| a.1.value.total_cmp(&b.1.value));
        groups
            .entry((
                grade.machine_name(),
                Workload { size: times.size, generations: times.generations },
            ))
            .or_default()
            .extend(best);
    }
    if groups.is_empty() {
        return;
    }
    document.heading(2, "Ranking by time");
    document.paragraph(format!(
        "The whole process of each right program, at its faster thread count. They were timed one after another, so each interval is widened by {} for drift, and programs whose intervals then meet share a rank. Each machine has a ranking of its own.",
        figures::percent(DRIFT)
    ));
    for ((machine, workload), mut timed) in groups {
        timed.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let ends = |index: usize| {
            timed[index].1.interval.unwrap_or((
                timed[index].1.value / WITHOUT_INTERVAL,
                timed[index].1.value * WITHOUT_INTERVAL,
            ))
        };
        let ranks =
            shared_ranks(timed.len(), |a, b| ends(a).1 * (1.0 + DRIFT) < ends(b).0 / (1.0 + DRIFT));
        let mut table =
            Table::new(&["Rank", "Submission"], ["Time", "Threads", "Speedup", "Its interval"]);
        for (rank, (grade, time, threads)) in ranks.into_iter().zip(&timed) {
            let speedup = grade.timed().and_then(|(times, row, _)| times.speedup(row));
            let speedup = speedup.into_iter().flat_map(|speedup| {
                [
                    figures::factor(speedup.value),
                    speedup.interval.map(figures::span).unwrap_or_default(),
                ]
            });
            table.row(
                [
                    rank.to_string(),
                    grade.submission.clone(),
                    figures::time_with_uncertainty(*time),
                    threads.to_string(),
                ]
                .into_iter()
                .chain(speedup),
            );
        }
        document.heading(3, format!("{workload}, on {machine}"));
        document.table(table);
    }
}
