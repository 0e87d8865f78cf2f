//! The right final boards, and the runs that did not give them.

use super::document::{Document, Table};
use crate::{Protocol, study::Study, units};

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    document.heading(2, "Verification");
    let mut text = "Every sample's final board is compared, cell by cell and outside the timer, with that of the plain bytes kernel. The SHA-256 is that of the board's matrix file, as sha256sum prints it.".to_owned();
    for program in plan.programs() {
        text += &match plan.protocol(program) {
            Protocol::Matrix => continue,
            Protocol::CroppedRle => format!(
                " The output of {} is cropped to the live cells, so it is compared but for its position.",
                plan.label(program)
            ),
            Protocol::UnboundedRle => format!(
                " The output of {} is not compared, since its plane has no edge.",
                plan.label(program)
            ),
        };
    }
    document.paragraph(text);
    let mut boards = Table::new(&["Board"], ["Generations", "Population"]).with_words("SHA-256");
    for board in &study.record.final_boards {
        boards.row([
            units::board(board.size),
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
        let labels = [plan.label(row.configuration.program), plan.describe(row.configuration)];
        failures
            .row(labels.into_iter().chain([failure.status(), failure.reason()].map(str::to_owned)));
    }
    if failures.has_rows() {
        document.heading(3, "Failures");
        document.table(failures);
    }
}
