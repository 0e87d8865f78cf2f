//! Where a board goes, and in which format.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use lifebench_engine::{Board, Boundary};
use lifebench_formats::Format;
use lifebench_harness::{Error, Result, files};

#[derive(Args)]
pub struct Destination {
    /// File for the board; its extension picks the format [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// matrix, rle, cells, pbm, png or gif [default: by the extension, or else matrix]
    #[arg(long)]
    format: Option<Format>,
}

impl Destination {
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !files::is_standard_stream(path))
    }

    pub fn format(&self) -> Format {
        self.format.or(self.file().map(Format::for_path)).unwrap_or_default()
    }

    /// Fails before any long work if writing would fail after it.
    pub fn check(&self) -> Result<()> {
        let is_binary = matches!(self.format(), Format::Pbm | Format::Png | Format::Gif);
        match self.file() {
            Some(path) => files::check_writable(path),
            None if is_binary && io::stdout().is_terminal() => {
                Err(Error::Usage("a picture would garble the terminal; add -o FILE".to_owned()))
            }
            None => Ok(()),
        }
    }

    pub fn write_with(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match self.file() {
            Some(path) => files::save(path, write),
            None => write(&mut io::stdout().lock()),
        }
    }

    pub fn write(&self, board: &Board, boundary: Boundary) -> Result<()> {
        self.write_with(|output| {
            lifebench_formats::write(output, board, boundary, self.format())
                .map_err(|cause| self.cannot_write(cause))
        })
    }

    pub fn cannot_write(&self, cause: io::Error) -> Error {
        Error::cannot("write", self.file().unwrap_or(Path::new("standard output")).display(), cause)
    }
}
