//! What one student needs, and nothing about any other.

use lifebench_engine::{Boundary, Rule};
use lifebench_grade::{Evidence, Grade, GradeStatus, OWN_PROFILE, Reason, Recipe, Review, Times};
use lifebench_judge::check::Summary;
use lifebench_programs::{Statement, command::quote};

use super::class::short_reason;
use crate::{
    Language, Words,
    chart::{self, Axis},
    check_text::{self, Messages},
    detect_text::undetected_text,
    document::{Block, Document, Table},
    figures, say,
};

pub(super) const FILE: &str = "feedback.html";

/// From the grades folder.
pub(super) fn path_of(grade: &Grade) -> String {
    format!("{}/{FILE}", grade.folder)
}

pub(super) fn document(grade: &Grade, language: Language) -> Document {
    let mut document = Document::new(language);
    write_opening(&mut document, grade);
    if grade.status == GradeStatus::Missing {
        return document;
    }
    if let Some(summary) = &grade.check {
        write_what_to_mend(&mut document, grade, summary);
    }
    if let (Some(build), Some(log)) = (&grade.build, &grade.build_log) {
        document.heading(2, say!(language, "feedback-build-heading"));
        document.listing(say!(language, "feedback-build-again"), build);
        document.listing(say!(language, "feedback-build-printed"), log);
    }
    if let Some(Statement::Fact(Reason::Undetected(best))) = &grade.reason {
        document.heading(2, say!(language, "feedback-furthest-heading"));
        document.blocks.push(Block::Listing(undetected_text(best, language)));
        // Its advice names flags of `detect`, which `grade` does not have.
        document.listing(say!(language, "feedback-detect-again"), &detect_command());
    }
    // A column of zeros would look like a mark.
    if !grade.has_no_mark || grade.score() > 0.0 {
        write_points(&mut document, grade);
    }
    if let Some(recipe) = &grade.recipe {
        write_recipe(&mut document, grade, recipe);
    }
    if let Some(summary) = &grade.check {
        write_tests(&mut document, grade, summary);
    }
    if let Some(times) = &grade.times {
        write_times(&mut document, grade, times);
    }
    document
}

fn detect_command() -> String {
    format!("lifebench detect . -o {OWN_PROFILE}")
}

fn write_points(document: &mut Document, grade: &Grade) {
    let language = document.language;
    let heading = match (grade.teachers_score(), grade.mark()) {
        (Some(_), _) => say!(language, "feedback-automatic-heading"),
        (None, Some(_)) => say!(language, "column-points"),
        (None, None) => say!(language, "feedback-sure-heading"),
    };
    document.heading(2, heading);
    let mut scores = Table::of_words([say!(language, "column-group")])
        .and_numbers([say!(language, "column-points"), say!(language, "column-of")])
        .and_words([say!(language, "column-why")]);
    for score in &grade.scores {
        let [points, of] = [score.points, score.max_points].map(|points| points.words(language));
        scores.row([score.name.clone(), points, of, score.detail.words(language)]);
    }
    let [sum, of] = [grade.score(), grade.max_of_scores()].map(|points| points.words(language));
    scores.row([say!(language, "feedback-sum"), sum, of]);
    document.table(scores);
}

fn write_recipe(document: &mut Document, grade: &Grade, recipe: &Recipe) {
    let language = document.language;
    let Recipe { folder, files, is_detected, .. } = recipe;
    document.heading(2, say!(language, "feedback-recipe-heading"));
    let mut sentences = Vec::new();
    if !folder.is_empty() {
        sentences.push(say!(language, "feedback-folder", folder));
    }
    if !files.is_empty() {
        sentences.push(say!(
            language,
            "feedback-files",
            is_detected,
            files = language.all_of(files)
        ));
    }
    let (rule, wraps) = (recipe.rule.to_string(), recipe.boundary == Boundary::Torus);
    sentences.push(say!(language, "feedback-game", rule, wraps));
    for question in &grade.review {
        if let Statement::Fact(
            choice @ (Review::SeveralPrograms { .. }
            | Review::UploadReplaced { .. }
            | Review::ArchiveLeftShut(_)),
        ) = question
        {
            sentences.push(say!(language, "feedback-passed-over", choice));
        }
    }
    document.sentences(sentences);
    // A build that failed has been shown with its log.
    if let Some(build) = recipe.build.as_ref().filter(|_| grade.build_log.is_none()) {
        document.listing(say!(language, "feedback-built-by"), build);
    }
    document.listing(say!(language, "feedback-run-by"), &recipe.run);
    let constants = recipe.constants.iter().map(|(name, value)| format!("{name} = {value}\n"));
    document.listing(say!(language, "feedback-constants"), &constants.collect::<String>());
}

fn write_opening(document: &mut Document, grade: &Grade) {
    let language = document.language;
    document.heading(1, say!(language, "feedback-title", name = grade.submission));
    let verdict = match grade.status {
        GradeStatus::Pass => say!(language, "feedback-pass"),
        GradeStatus::Fail => say!(language, "feedback-fail"),
        GradeStatus::Error => say!(language, "feedback-error"),
        GradeStatus::BuildFailed => say!(language, "feedback-build-failed"),
        GradeStatus::Missing => say!(language, "feedback-missing"),
    };
    let max_score = grade.max_score();
    let byline = match (grade.teachers_score(), grade.mark()) {
        (Some(score), _) => say!(language, "feedback-teachers-points", score, max_score, verdict),
        (None, Some(score)) => say!(language, "feedback-points", score, max_score, verdict),
        (None, None) => say!(language, "feedback-no-mark", verdict),
    };
    document.blocks.push(Block::Byline(byline));
    if let Some(mark) = grade.teacher.as_ref().filter(|mark| !mark.comment.is_empty()) {
        let comment = mark.comment.lines().map(String::from);
        let introduction = say!(language, "feedback-teachers-comment");
        document.blocks.push(Block::Lines([introduction].into_iter().chain(comment).collect()));
    }
    if let Some(reason) = &grade.reason {
        // A compiler's last words are mostly a later error than the one to mend, and its log follows.
        let cause = if grade.build_log.is_some() {
            short_reason(grade, language)
        } else {
            reason.words(language)
        };
        document.blocks.push(Block::Warning(say!(language, "the-cause", cause)));
    }
    for question in &grade.review {
        if let Statement::Fact(fact @ (Review::NoThreads | Review::HasEarlierAttempts)) = question {
            document.paragraph(say!(language, "feedback-passed-over", choice = fact));
        }
    }
    for note in &grade.notes {
        document.paragraph(note.words(language));
    }
}

fn write_what_to_mend(document: &mut Document, grade: &Grade, summary: &Summary) {
    let language = document.language;
    if !summary.findings.is_empty() || !summary.notes.is_empty() {
        document.heading(2, say!(language, "feedback-findings-heading"));
        check_text::write_first_finding(document, summary);
    }
    if let Some(evidence) = &grade.evidence {
        write_evidence(document, grade, evidence);
    }
    check_text::write_other_findings(document, summary);
}

fn write_tests(document: &mut Document, grade: &Grade, summary: &Summary) {
    let language = document.language;
    document.heading(2, say!(language, "column-tests"));
    check_text::write_tests(document, summary, Messages::Shown);
    check_text::write_demands(document, summary);
    let has_profile = !grade.profile_name.is_empty();
    let mut command = "lifebench check .".to_owned();
    if has_profile {
        command += &format!(" --profile {}", quote(&format!("../{}", grade.profile_name)));
    }
    if let Some(Recipe { boundary, rule, .. }) = &grade.recipe {
        // Left to itself, `check` takes whichever edges a program has.
        if !has_profile || *boundary != Boundary::Dead {
            command += &format!(" --boundary {boundary}");
        }
        if *rule != Rule::CONWAY {
            command += &format!(" --rule {rule}");
        }
    }
    document.listing(say!(language, "feedback-test-again", has_profile), &command);
}

fn write_evidence(document: &mut Document, grade: &Grade, evidence: &Evidence) {
    let language = document.language;
    let has_run = grade.status == GradeStatus::Fail;
    let heading = match has_run && evidence.is_own_board {
        true => say!(language, "feedback-own-board-heading"),
        false => say!(language, "feedback-evidence-heading", has_run),
    };
    document.heading(2, heading);
    document.paragraph(format!(
        "{}: {}.",
        evidence.what.words(language),
        evidence.reason.words(language)
    ));
    if has_run {
        document.blocks.push(Block::Listing(evidence.picture.words(language)));
    }
    document.listing(say!(language, "this-came-back"), &evidence.printed);
    if evidence.is_own_board {
        document.listing(say!(language, "feedback-was-run"), &evidence.command);
    } else if evidence.is_input_whole {
        document.listing(say!(language, "feedback-save-input"), &evidence.input);
        let commands: Vec<String> =
            grade.build.iter().chain([&evidence.command]).cloned().collect();
        document.listing(say!(language, "feedback-then-run"), &commands.join("\n"));
    } else {
        document.listing(say!(language, "feedback-large-input"), &evidence.input);
        document.listing(say!(language, "feedback-was-run"), &evidence.command);
    }
    if !has_run {
        document.paragraph(say!(language, "feedback-try-detect"));
    }
}

fn write_times(document: &mut Document, grade: &Grade, times: &Times) {
    let language = document.language;
    let timed: Vec<_> = times.rows.iter().filter_map(|row| Some((row, row.time()?))).collect();
    let Some((first, first_time)) = timed.first() else { return };
    document.heading(2, say!(language, "times"));
    document.paragraph(say!(
        language,
        "feedback-times",
        workload = times.workload(),
        runs = first.seconds.len(),
        has_interval = first_time.interval.is_some(),
        seed = times.seed.to_string(),
        is_own_board = times.is_own_board,
        machine = grade.machine,
    ));
    let mut table = Table::of_numbers([
        say!(language, "column-threads"),
        say!(language, "column-time"),
        say!(language, "speedup"),
        say!(language, "column-its-interval"),
    ]);
    for &(row, time) in &timed {
        let [speedup, interval] = figures::speedup_cells(times.speedup(row), language);
        table.row([
            row.threads.to_string(),
            figures::time_with_uncertainty(time, language),
            speedup,
            interval,
        ]);
    }
    document.table(table);

    let counts: Vec<String> = timed.iter().map(|(row, _)| row.threads.to_string()).collect();
    let line = timed.iter().enumerate().map(|(place, (_, time))| (place as f64, *time)).collect();
    let bars = chart::bars(
        &say!(language, "feedback-chart"),
        Axis::of_categories(&say!(language, "column-threads"), counts.clone()),
        &say!(language, "column-time"),
        |seconds| {
            if seconds == 0.0 { "0".to_owned() } else { figures::seconds(seconds, 2, language) }
        },
        vec![(grade.submission.clone(), line)],
    );
    document.chart("times.svg", bars);

    let (size, generations, threads) = (times.size, times.generations, counts.join(","));
    let flags = format!("--sizes {size} --generations {generations} --threads {threads}");
    let sweep =
        |profile: &str| format!("lifebench bench-table --profile {} {flags}", quote(profile));
    if grade.recipe.as_ref().is_some_and(|recipe| recipe.is_detected) {
        let commands = format!("{}\n{}", detect_command(), sweep(OWN_PROFILE));
        document.listing(say!(language, "feedback-time-here"), &commands);
    } else if grade.profile_name.is_empty() {
        document.listing(say!(language, "feedback-time-here"), &sweep(OWN_PROFILE));
    } else {
        document.listing(say!(language, "feedback-time-again"), &sweep(&grade.profile_name));
    }
}

#[cfg(test)]
mod tests {
    use lifebench_grade::made_up;

    use super::*;

    fn words_for_rounds(rounds: usize) -> String {
        let times = Some(made_up::times([0.6, 0.7], rounds));
        let grade = Grade { times, ..made_up::grade("ana", 2, [0.6, 0.7]) };
        let text = document(&grade, Language::english()).to_plain_text();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_interval_is_promised_only_where_there_is_one() {
        assert!(words_for_rounds(6).contains("of 6 runs with its 95% interval. Each"));
        assert!(words_for_rounds(5).contains("of 5 runs, which is too few for an interval. Each"));
    }
}
