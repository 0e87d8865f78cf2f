//! What went wrong in a build or a run, as one line with no full stop.

use lifebench_programs::{Cause, Defect, Fault, LastWords, Stall};

use crate::{Language, Words, figures, say};

impl Words for Fault {
    fn words(&self, language: Language) -> String {
        let cause = cause(&self.cause, self.is_of_build, language);
        match &self.last_words {
            None => cause,
            Some(LastWords::Stderr(text)) => say!(language, "fault-with-stderr", cause, text),
            Some(LastWords::Stdout(text)) => say!(language, "fault-with-stdout", cause, text),
        }
    }
}

#[expect(clippy::too_many_lines, reason = "a table with a row for each cause")]
fn cause(cause: &Cause, is_of_build: bool, language: Language) -> String {
    let subject =
        if is_of_build { say!(language, "the-build") } else { say!(language, "the-program") };
    let memory = |bytes: &u64| figures::memory(*bytes, language);
    match cause {
        Cause::NotStarted { program, objection, is_in_folder } => {
            say!(language, "fault-not-started", program, objection, is_in_folder)
        }
        Cause::NotRunnable { program, defect } => match defect {
            Defect::NoRunBit => say!(language, "fault-no-run-bit", program),
            Defect::WindowsLineEnds => say!(language, "fault-windows-line-ends", program),
            Defect::NoInterpreter(interpreter) => {
                say!(language, "fault-no-interpreter", program, interpreter)
            }
        },
        Cause::OutOfMemory => say!(language, "fault-out-of-memory", subject),
        Cause::NothingOnStderr => say!(language, "fault-nothing-on-stderr"),
        Cause::FilesNotPlaced { objection } => say!(language, "fault-files-not-placed", objection),
        Cause::FolderReplaced => say!(language, "fault-folder-replaced"),
        Cause::NotRebuilt => say!(language, "fault-not-rebuilt"),
        Cause::ExitStatus(status) => say!(language, "fault-exit-status", subject, status),
        Cause::Crashed(signal) => say!(language, "fault-crashed", subject, signal),
        Cause::Killed => say!(language, "fault-killed", subject),
        Cause::OutOfTime { seconds, stall } => {
            let time = figures::seconds(*seconds, 2, language);
            match stall {
                Stall::Working | Stall::BeyondItsPace => say!(language, "fault-out-of-time", time),
                Stall::Idle => say!(language, "fault-idle", time),
                Stall::EvenOneGeneration => say!(language, "fault-not-one-generation", time),
            }
        }
        Cause::TooMuchMemory { most_bytes } => {
            say!(language, "fault-memory", subject, mib = most_bytes >> 20)
        }
        Cause::TooManyProcesses { most } => say!(language, "fault-processes", subject, most),
        Cause::TooMuchOutput { most_bytes } => {
            say!(language, "fault-output", limit = memory(most_bytes))
        }
        Cause::TooMuchInFiles { most_bytes } => {
            say!(language, "fault-files", limit = memory(most_bytes))
        }
        Cause::NothingPrinted => say!(language, "fault-nothing-printed"),
        Cause::NoOutputFile => say!(language, "fault-no-output-file"),
        Cause::EmptyOutputFile => say!(language, "fault-empty-output-file"),
        Cause::Unreadable { objection } => say!(language, "fault-unreadable", objection),
        Cause::NoBoardOfSize { size, objection } => {
            let text = say!(language, "fault-no-board", rows = size.rows(), cells = size.columns());
            objection.as_ref().map_or(text.clone(), |objection| format!("{text} ({objection})"))
        }
        Cause::WrongSize { actual, expected } => {
            say!(language, "fault-wrong-size", actual, expected)
        }
        Cause::WrongRowCount { actual, expected } => {
            say!(language, "fault-wrong-row-count", rows = actual, expected)
        }
        Cause::CellOutside { row, column, size } => {
            say!(language, "fault-cell-outside", row, column, size)
        }
        Cause::WrongCells { wrong, cells, first: (row, column) } => {
            say!(language, "fault-wrong-cells", wrong, cells, row = row + 1, column = column + 1)
        }
        Cause::WrongFrame { frame, wrong, cells, first } => {
            let cells = self::cause(
                &Cause::WrongCells { wrong: *wrong, cells: *cells, first: *first },
                false,
                language,
            );
            say!(language, "fault-wrong-frame", frame = frame.unwrap_or(0), cells)
        }
        Cause::WrongCount { generation, actual, expected } => {
            say!(language, "fault-wrong-count", generation, actual, expected)
        }
        Cause::NoCounts => say!(language, "fault-no-counts"),
        Cause::TooFewFrames => say!(language, "fault-too-few-frames"),
        Cause::StoppedEarly { shown, asked } => {
            say!(language, "fault-stopped-early", shown, generations = asked)
        }
        Cause::Jumbled => say!(language, "fault-jumbled"),
        Cause::StartVaries => say!(language, "fault-start-varies"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_counts_of_cells_are_grouped_alike() {
        let words = |wrong: u64, cells: u64| {
            cause(&Cause::WrongCells { wrong, cells, first: (0, 2) }, false, Language::english())
        };
        let place = "the first at row 1, column 3";
        assert_eq!(words(46_656, 46_656), format!("46,656 cells of 46,656 differ, {place}"));
        assert_eq!(words(1, 46_656), format!("1 cell of 46,656 differs, {place}"));
        assert_eq!(words(12, 576), format!("12 cells of 576 differ, {place}"));
    }
}
