//! The right final boards, and the runs that did not give them.

use lifebench_programs::profile::Verification;

use crate::{
    Words,
    document::{Document, Table},
    findings::own_verification,
    headings, say,
    study::Study,
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    let has_exceptions = plan.entrants().any(|id| own_verification(plan, id, language).is_some());
    let mut sentences = vec![say!(language, "verification-about")];
    if has_exceptions {
        sentences.push(say!(language, "verification-exceptions"));
    }
    for entrant in plan.entrants() {
        let program = plan.label(entrant);
        match plan.verification(entrant) {
            Verification::Cropped => {
                sentences.push(say!(language, "verification-cropped", program))
            }
            Verification::Unbounded => sentences.push(say!(language, "verification-none", program)),
            _ => sentences.extend(own_verification(plan, entrant, language)),
        }
    }
    let verified = study.rows.iter().filter(|row| study.is_verified(row.configuration.entrant));
    let samples: usize = verified.map(|row| row.timings.len()).sum();
    sentences.push(say!(language, "verification-samples", samples));
    document.heading(2, say!(language, "verification-heading"));
    document.sentences(sentences);
    if study.rows.iter().any(|row| study.verified_board(row).is_some()) {
        write_boards(document, study);
    }
    write_failures(document, study);
}

fn write_boards(document: &mut Document, study: &Study) {
    let language = document.language;
    let mut table = Table::of_words([say!(language, "column-board")])
        .and_numbers([say!(language, "column-generations"), say!(language, "column-population")])
        .and_words(["SHA-256".to_owned()]);
    for board in &study.record.final_boards {
        let mut name = units::board(board.size);
        if board.game() != study.plan().game() {
            name += &format!(", {}, {}", board.rule, board.boundary);
        }
        let (generations, population) =
            (board.generations.to_string(), board.population.to_string());
        table.row([name, generations, population, board.sha256.clone()]);
    }
    if table.has_rows() {
        document.table(table);
    }
}

fn write_failures(document: &mut Document, study: &Study) {
    let language = document.language;
    let mut table = Table::of_words([
        say!(language, "column-program"),
        say!(language, "column-configuration"),
        say!(language, "column-status"),
        say!(language, "column-reason"),
    ]);
    for row in &study.rows {
        let Some(failure) = &row.failure else { continue };
        table.row([
            headings::program(study, row.configuration.entrant, language),
            say!(
                language,
                "configuration",
                workload = row.workload,
                threads = row.configuration.threads
            ),
            failure.status.words(language),
            failure.words(language),
        ]);
    }
    if table.has_rows() {
        document.heading(3, say!(language, "failures-heading"));
        document.table(table);
    }
}
