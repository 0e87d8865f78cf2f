//! What `check` found, for the terminal and for a student's feedback.

use lifebench_programs::check::{Checked, Status, Summary, Verdict};

use crate::{
    document::{Block, Document, Table},
    units,
};

pub(crate) fn write_findings(document: &mut Document, summary: &Summary) {
    for finding in &summary.findings {
        let (name, advice) = finding.bug.explanation();
        document.blocks.push(Block::Lines(vec![
            format!("Bug: {name}. {advice}."),
            format!("Evidence: {}.", finding.evidence),
        ]));
    }
    summary.notes.iter().for_each(|note| document.paragraph(note));
}

pub(crate) fn write_tests(document: &mut Document, summary: &Summary, has_messages: bool) {
    let mut table = Table::new(
        &["Test", "Result", "What happened"][..if has_messages { 3 } else { 2 }],
        [""; 0],
    );
    for test in &summary.tests {
        table.row([
            test.name.clone(),
            format!("{:?}", test.status).to_lowercase(),
            test.message.clone().unwrap_or_default(),
        ]);
    }
    document.table(table);
}

/// All but how to reproduce the failure, which depends on where it is saved.
pub fn check_text(Checked { summary, example, runs }: &Checked) -> String {
    let mut document = Document::default();
    let names = |status: Status| {
        summary.tests.iter().filter(move |test| test.status == status).map(|test| &test.name)
    };
    let (passed, all) = (summary.count(Status::Pass), units::count(summary.tests.len(), "test"));
    match summary.verdict {
        Verdict::Pass => document.paragraph(format!(
            "PASS: {passed} of {all} gave the right boards, in {}: {}.",
            units::count(*runs, "run"),
            units::listed(names(Status::Pass))
        )),
        Verdict::Fail => {
            document
                .paragraph(format!("FAIL: {} of {all} went wrong.", summary.count(Status::Fail)));
            write_tests(&mut document, summary, false);
        }
        Verdict::Error => document.paragraph(
            "ERROR: the program could not be driven, so nothing is known of whether it is right.",
        ),
    }
    write_findings(&mut document, summary);
    match example {
        Some(example) if summary.verdict == Verdict::Error => {
            document.blocks.push(Block::Lines(vec![format!(
                "The first run, {}: {}.",
                example.what, example.reason
            )]));
            document.listing("This input was sent:", &example.input_excerpt());
            document.listing("This came back:", &example.printed);
        }
        Some(example) => {
            document.blocks.push(Block::Lines(vec![format!(
                "The smallest failure found is {}: {}.",
                example.what, example.reason
            )]));
            document.blocks.push(Block::Listing(example.picture.clone()));
            document.listing("This came back:", &example.printed);
        }
        None => summary
            .tests
            .iter()
            .filter(|test| test.status == Status::Error)
            .flat_map(|test| &test.message)
            .for_each(|message| document.paragraph(format!("The cause: {message}."))),
    }
    document.to_plain_text()
}
