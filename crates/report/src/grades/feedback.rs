//! What one student needs, and nothing about any other.

use lifebench_harness::grade::{Evidence, Grade, GradeStatus, Times};
use lifebench_programs::command::quote;

use crate::{
    chart::{self, Axis},
    check,
    document::{Block, Document, Table},
    figures,
    plan::Workload,
    units,
};

pub(super) fn document(grade: &Grade) -> Document {
    let mut document = Document::default();
    document.heading(1, format!("Feedback for {}", grade.submission));
    let verdict = match grade.status {
        GradeStatus::Pass => "Every board that your program gave was right.",
        GradeStatus::Fail => "Your program ran, but failed some tests.",
        GradeStatus::Error => "Your program gave no board, so it could not be tested.",
        GradeStatus::BuildFailed => "Your program did not build.",
        GradeStatus::Missing => "There is no submission.",
    };
    document.blocks.push(Block::Byline(format!(
        "{} of {} points. {verdict}",
        grade.score(),
        grade.max_score()
    )));
    grade
        .reason
        .iter()
        .for_each(|reason| document.blocks.push(Block::Warning(format!("The cause: {reason}."))));
    grade.notes.iter().for_each(|note| document.paragraph(note));
    if grade.status == GradeStatus::Missing {
        return document;
    }
    let mut scores = Table::new(&["Group"], ["Points", "Of"]).with_words("Why");
    grade.scores.iter().for_each(|score| {
        scores.row([
            score.name.clone(),
            score.points.to_string(),
            score.max_points.to_string(),
            score.detail.clone(),
        ])
    });
    document.table(scores);

    if let Some((build, log)) = grade.build.as_ref().zip(grade.build_log.as_ref()) {
        document.heading(2, "The build");
        document.listing("To reproduce, run this in your submission's folder:", build);
        document.listing("It printed:", log);
    }
    if let Some(summary) = &grade.check {
        if !summary.findings.is_empty() || !summary.notes.is_empty() {
            document.heading(2, "What was found");
            check::write_findings(&mut document, summary);
        }
        grade.evidence.iter().for_each(|evidence| write_evidence(&mut document, grade, evidence));
        document.heading(2, "Tests");
        check::write_tests(
            &mut document,
            summary,
            summary.tests.iter().any(|test| test.message.is_some()),
        );
        let command = format!("lifebench grade . --profile {}", quote(&grade.profile_name));
        document.listing("To run all the tests again, put the course's profile beside your submission's folder, and run this there:", &command);
    }
    grade.times.iter().for_each(|times| write_times(&mut document, grade, times));
    document
}

fn write_evidence(document: &mut Document, grade: &Grade, evidence: &Evidence) {
    let has_run = grade.status == GradeStatus::Fail;
    document.heading(2, if has_run { "The smallest failure" } else { "The first run" });
    document.paragraph(format!("{}: {}.", evidence.what, evidence.reason));
    document.blocks.extend(has_run.then(|| Block::Listing(evidence.picture.clone())));
    document.listing("This came back:", &evidence.printed);
    if evidence.is_input_whole {
        document.listing(
            "To reproduce, save this input under the name in the command below:",
            &evidence.input,
        );
        document.listing(
            "Then run:",
            &grade.build.iter().chain([&evidence.command]).cloned().collect::<Vec<_>>().join("\n"),
        );
    } else {
        document.listing("The input is a random board, too large to show whole:", &evidence.input);
        document.listing("It was run like this:", &evidence.command);
    }
    if !has_run {
        document.paragraph("If your program takes or gives its board in another form, `lifebench detect` finds a profile for it. Hand that in as lifebench.toml.");
    }
}

fn write_times(document: &mut Document, grade: &Grade, times: &Times) {
    let timed: Vec<_> = times.rows.iter().filter_map(|row| Some((row, row.time()?))).collect();
    let Some((first, _)) = timed.first() else { return };
    document.heading(2, "Times");
    document.paragraph(format!(
        "The whole process on {}, as the median of {} with its 95% interval. Each run had a fresh board, with the seeds from {} on. Machine: {}.",
        Workload { size: times.size, generations: times.generations }, units::count(first.seconds.len(), "run"), times.seed, grade.machine.summary()
    ));
    let mut table = Table::new(&[], ["Threads", "Time", "Speedup", "Its interval"]);
    for (row, time) in &timed {
        let speedup = times.speedup(row).into_iter().flat_map(|speedup| {
            [
                figures::factor(speedup.value),
                speedup.interval.map(figures::span).unwrap_or_default(),
            ]
        });
        table.row(
            [row.threads.to_string(), figures::time_with_uncertainty(*time)]
                .into_iter()
                .chain(speedup),
        );
    }
    document.table(table);
    let counts: Vec<String> = timed.iter().map(|(row, _)| row.threads.to_string()).collect();
    let line = timed.iter().enumerate().map(|(place, (_, time))| (place as f64, *time)).collect();
    let label =
        |seconds: f64| if seconds == 0.0 { "0".to_owned() } else { units::time(seconds, 2) };
    document.chart(
        "times.svg",
        chart::bars(
            "Time by thread count",
            Axis::of_categories("Threads", counts.clone()),
            "Time",
            label,
            vec![(grade.submission.clone(), line)],
        ),
    );
    let command = format!(
        "lifebench bench-table --profile {} --sizes {} --generations {} --threads {}",
        quote(&grade.profile_name),
        times.size,
        times.generations,
        counts.join(",")
    );
    document.listing(
        "To time it yourself, copy the profile into your submission's folder, and run:",
        &command,
    );
}
