//! A failure's boards, side by side.

use lifebench_engine::Board;

use super::trials::Trial;
use crate::verify;

/// Four boards of this side fit a terminal of 80 columns.
const WINDOW: usize = 17;

pub(super) fn side_by_side(trial: &Trial) -> String {
    let size = trial.expected.size();
    let first_wrong =
        trial.board().and_then(|actual| verify::differences(actual, &trial.expected).next());
    let window = |centre: usize, side: usize| {
        let start = centre.saturating_sub(WINDOW / 2).min(side.saturating_sub(WINDOW));
        start..side.min(start + WINDOW)
    };
    let (row, column) = first_wrong.unwrap_or_default();
    let (rows, columns) = (window(row, size.rows()), window(column, size.columns()));

    let draw = |cell: &dyn Fn(usize, usize) -> char| -> Vec<String> {
        rows.clone().map(|row| columns.clone().map(|column| cell(row, column)).collect()).collect()
    };
    let digits =
        |board: &Board| draw(&|row, column| if board.get(row, column) { '1' } else { '0' });
    let mut panels =
        vec![("input", digits(&trial.case.board)), ("expected", digits(&trial.expected))];
    if let Some(actual) = trial.board() {
        let marks = draw(&|row, column| {
            if actual.get(row, column) == trial.expected.get(row, column) { '.' } else { 'X' }
        });
        panels.extend([("actual", digits(actual)), ("X = differs", marks)]);
    }

    let width = columns.len().max("expected".len());
    let line = |cells: Vec<&str>| {
        let padded: Vec<String> = cells.iter().map(|cell| format!("{cell:width$}")).collect();
        format!("{}\n", padded.join("   ").trim_end())
    };
    let mut text = line(panels.iter().map(|(name, _)| *name).collect());
    text.extend(
        (0..rows.len())
            .map(|index| line(panels.iter().map(|(_, lines)| lines[index].as_str()).collect())),
    );
    if size.rows().max(size.columns()) > WINDOW {
        text += &format!(
            "(rows {} to {}, columns {} to {})\n",
            rows.start + 1,
            rows.end,
            columns.start + 1,
            columns.end
        );
    }
    text
}
