//! What `check` found, for the terminal and for a student's feedback.

use lifebench_judge::check::{
    Basis, Checked, Example, Finding, Status, Summary, TestMessage, Verdict,
};
use lifebench_programs::{Profile, Task};

use crate::{
    Language, Words,
    document::{Block, Document, Table, indented},
    say,
    words::{advice_on, key_of, summary_in_words},
};

pub fn check_json(summary: &Summary, language: Language) -> String {
    let mut summary = summary.clone();
    summary_in_words(&mut summary, language);
    serde_json::to_string_pretty(&summary).expect("a summary has only string keys") + "\n"
}

fn write_finding(document: &mut Document, finding: &Finding) {
    let language = document.language;
    let advice = advice_on(finding.bug, language);
    document.blocks.push(Block::Lines(vec![
        say!(language, "check-bug", bug = finding.bug, advice),
        say!(language, "check-evidence", evidence = finding.evidence),
    ]));
}

/// The one thing to mend first, which the smallest failure shows. Without a named bug, the notes say most.
pub(crate) fn write_first_finding(document: &mut Document, summary: &Summary) {
    match summary.findings.first() {
        Some(finding) => write_finding(document, finding),
        None => write_notes(document, summary),
    }
}

/// All that [`write_first_finding`] leaves.
pub(crate) fn write_other_findings(document: &mut Document, summary: &Summary) {
    let Some((_, others)) = summary.findings.split_first() else { return };
    if !others.is_empty() {
        document.paragraph(say!(document.language, "check-then-mend"));
    }
    others.iter().for_each(|finding| write_finding(document, finding));
    write_notes(document, summary);
}

fn write_notes(document: &mut Document, summary: &Summary) {
    for note in &summary.notes {
        document.paragraph(note.words(document.language));
    }
}

pub(crate) fn write_demands(document: &mut Document, summary: &Summary) {
    let language = document.language;
    if !summary.demands.is_empty() {
        let demands: Vec<String> =
            summary.demands.iter().map(|demand| demand.words(language)).collect();
        document.paragraph(format!("{} {}.", say!(language, "check-demands"), demands.join("; ")));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Messages {
    Shown,
    LeftOut,
}

pub(crate) fn write_tests(document: &mut Document, summary: &Summary, messages: Messages) {
    let language = document.language;
    let mut table =
        Table::of_words([say!(language, "column-test"), say!(language, "column-result")]);
    if messages == Messages::Shown && summary.tests.iter().any(|test| test.message.is_some()) {
        table = table.and_words([say!(language, "column-what-happened")]);
    }
    for test in &summary.tests {
        let message = test.message.as_ref().map(|message| message.words(language));
        table.row([test.name.clone(), key_of(test.status), message.unwrap_or_default()]);
    }
    document.table(table);
}

/// All but how to reproduce the failure, which depends on where it is saved.
pub fn check_text(Checked { summary, example, runs }: &Checked, language: Language) -> String {
    let mut document = Document::new(language);
    let tests = summary.tests.len();
    match summary.verdict {
        Verdict::Pass => {
            let passing = summary.tests.iter().filter(|test| test.status == Status::Pass);
            let names = language.all_of(passing.map(|test| &test.name));
            let passed = summary.count(Status::Pass);
            let evidence = key_of(summary.evidence.unwrap_or(Basis::Board));
            document.paragraph(say!(language, "check-pass", passed, tests, runs, names, evidence));
        }
        Verdict::Fail => {
            let failed = summary.count(Status::Fail);
            document.paragraph(say!(language, "check-fail", failed, tests));
        }
        Verdict::Error if summary.was_driven() => {
            document.paragraph(say!(language, "check-unfinished"))
        }
        Verdict::Error if summary.tests[0].message == Some(TestMessage::ShowsNothing.into()) => {
            document.paragraph(say!(language, "check-not-verified"))
        }
        Verdict::Error => document.paragraph(say!(language, "check-error")),
    }
    write_first_finding(&mut document, summary);
    match example {
        Some(example) => write_example(&mut document, example, summary.verdict),
        None => {
            // The others mostly repeat the first, and the table below names them.
            let errors = summary
                .tests
                .iter()
                .filter(|test| matches!(test.status, Status::Error | Status::Fail));
            if let Some(cause) = errors.flat_map(|test| &test.message).next() {
                document.paragraph(say!(language, "the-cause", cause));
            }
        }
    }
    write_other_findings(&mut document, summary);
    if summary.verdict != Verdict::Pass && summary.was_driven() {
        write_tests(&mut document, summary, Messages::LeftOut);
    }
    write_demands(&mut document, summary);
    document.to_plain_text()
}

fn write_example(document: &mut Document, example: &Example, verdict: Verdict) {
    let (language, failure) = (document.language, &example.failure);
    if verdict == Verdict::Error {
        document.blocks.push(Block::Lines(vec![say!(language, "check-first-run", failure)]));
        // Raw bytes would show as junk.
        if !example.input.contains(&0) {
            document.listing(say!(language, "input-was-sent"), &example.input_excerpt());
        }
        if example.picture.actual.is_some() {
            document.blocks.push(Block::Listing(example.picture.words(language)));
        }
    } else {
        let is_own_board = example.is_own_board;
        document.blocks.push(Block::Lines(vec![say!(
            language,
            "check-smallest-failure",
            failure,
            is_own_board
        )]));
        document.blocks.push(Block::Listing(example.picture.words(language)));
    }
    document.listing(say!(language, "this-came-back"), &failure.fault.printed);
}

/// How to see a failure again.
pub struct Reproduction<'a> {
    pub has_build: bool,
    pub saved_input: &'a str,
    /// The name under which the program opens its input, if no argument gives it.
    pub input_name: Option<String>,
    pub command: String,
    /// `None` if lifebench could not read the saved input.
    pub command_for_right_board: Option<String>,
}

pub fn reproduction_text(steps: &Reproduction<'_>, language: Language) -> String {
    let (saved, has_build) = (steps.saved_input, steps.has_build);
    let introduction = match &steps.input_name {
        Some(file) => say!(language, "reproduce-with-copy", saved, has_build, file),
        None => say!(language, "reproduce", saved, has_build),
    };
    let mut text = format!("\n{introduction}\n{}", indented(&steps.command));
    if let Some(command) = &steps.command_for_right_board {
        text += &format!("{}\n{}", say!(language, "for-the-right-board"), indented(command));
    }
    text
}

/// For a program that makes its own board, so that there is no input to save.
pub fn own_reproduction_text(
    profile: &Profile,
    task: &Task<'_>,
    command: &str,
    language: Language,
) -> String {
    let values = profile
        .constants
        .iter()
        .map(|(name, value)| format!("{name} = {}", task.fill(value, profile.game())));
    let introduction = match profile.constants.is_empty() {
        true => say!(language, "reproduce-own", has_build = profile.build.is_some()),
        false => say!(language, "reproduce-with-constants", constants = language.all_of(values)),
    };
    format!("\n{introduction}\n{}", indented(command))
}
