//! Writing the files that the user names.

use std::{fs, io::Write, path::Path};

use lifebench_engine::Board;
use lifebench_formats::{Format, OutputFile};
use lifebench_programs::reference::Game;

use crate::{Error, Result, signals};

/// Whether a path is `-`, for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Replaces `path` with what `write` writes. Any error, and Ctrl-C, leave the old file whole.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let stop = signals::stop();
    let unwritable = |cause| Error::cannot_write(path, cause);
    let work = || {
        let mut file = OutputFile::create(path).map_err(unwritable)?;
        write(&mut stop.stoppable(&mut file))?;
        file.sync().map_err(unwritable)?;
        stop.check()?;
        file.commit().map_err(unwritable)
    };
    // A write to a pipe may wait for ever, and leaves no draft to remove.
    if fs::metadata(path).map_or(true, |found| found.is_file()) {
        signals::deferred(work)
    } else {
        work()
    }
}

pub fn save_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    save(path, |file| file.write_all(bytes).map_err(|cause| Error::cannot_write(path, cause)))
}

pub fn save_board(path: &Path, board: &Board, game: Game, format: Format) -> Result<()> {
    save(path, |file| {
        lifebench_formats::write_with_rule(file, board, game.boundary, game.rule, format)
            .map_err(|cause| Error::cannot_write(path, cause))
    })
}

/// The first of `stem.extension`, `stem-2.extension`, … that does not exist yet.
pub fn unused_name(stem: &str, extension: &str) -> String {
    let numbered = (2u64..).map(|number| format!("{stem}-{number}.{extension}"));
    std::iter::once(format!("{stem}.{extension}"))
        .chain(numbered)
        .find(|name| fs::symlink_metadata(name).is_err())
        .expect("the numbers do not run out")
}
