//! The right final boards, and the runs that did not give them.

use crate::document::{Document, Table};
use crate::{study::Study, units};
use lifebench_programs::profile::Verification;

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    document.heading(2, "Verification");
    let mut text = "Every sample's final board is compared, cell by cell and outside the timer, with that of the plain bytes kernel. The SHA-256 is that of the board's matrix file, as sha256sum prints it.".to_owned();
    for entrant in plan.entrants() {
        text += &match plan.verification(entrant) {
            Verification::Exact => continue,
            Verification::Cropped => format!(
                " The output of {} is cropped to the live cells, so it is compared but for its position.",
                plan.label(entrant)
            ),
            Verification::Unbounded => format!(
                " The output of {} is not compared, since its plane has no edge.",
                plan.label(entrant)
            ),
        };
    }
    let verified = study.rows.iter().filter(|row| study.verified_board(row).is_some());
    let samples: usize = verified.map(|row| row.timings.len()).sum();
    text += &format!(" The verified times rest on {}.", units::count(samples, "sample"));
    document.paragraph(text);
    let mut boards = Table::new(&["Board"], ["Generations", "Population"]).with_words("SHA-256");
    for board in &study.record.final_boards {
        boards.row([
            units::board(board.size)
                + &if board.game() == plan.game() {
                    String::new()
                } else {
                    format!(", {}, {}", board.rule, board.boundary)
                },
            board.generations.to_string(),
            board.population.to_string(),
            board.sha256.clone(),
        ]);
    }
    if boards.has_rows() {
        document.table(boards);
    }

    let mut failures =
        Table::new(&["Program", "Configuration", "Status"], [""; 0]).with_words("Reason");
    for (row, failure) in study.rows.iter().filter_map(|row| Some((row, row.failure.as_ref()?))) {
        let labels = [plan.label(row.configuration.entrant), plan.describe(row.configuration)];
        failures.row(
            labels.into_iter().chain([failure.status().to_string(), failure.reason().to_owned()]),
        );
    }
    if failures.has_rows() {
        document.heading(3, "Failures");
        document.table(failures);
    }
}
