//! Where a board goes, and in which format.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use lifebench_engine::Board;
use lifebench_formats::Format;
use lifebench_harness::files::check_writable;
use lifebench_programs::reference::Game;

use crate::{Error, Result, console, files};

#[derive(Args)]
pub struct Destination {
    /// File for the board; its extension picks the format [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// matrix, rle, cells, lif, pbm, pgm, npy, png or gif [default: by the extension, or else matrix]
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
        const OTHER_FORMATS: [&str; 21] = [
            "jpg", "jpeg", "bmp", "svg", "webp", "tif", "tiff", "ppm", "pdf", "json", "csv", "tsv",
            "xlsx", "npz", "mat", "mc", "mcl", "gz", "zip", "mp4", "html",
        ];

        let extension = self
            .file()
            .and_then(Path::extension)
            .map(|extension| extension.to_string_lossy().to_lowercase());
        if let Some(extension) = extension.filter(|extension| {
            self.format.is_none() && OTHER_FORMATS.contains(&extension.as_str())
        }) {
            console::note(format_args!(
                "lifebench does not write .{extension} files, so this one gets the matrix text; --format lists the choices"
            ));
        }
        if self.format() == Format::Lif {
            console::note("Life 1.06 lists the live cells, and does not keep the board's size");
        }
        let is_binary = matches!(
            self.format(),
            Format::Pbm | Format::Pgm | Format::Npy | Format::Png | Format::Gif
        );
        match self.file() {
            Some(path) => check_writable(path),
            None if is_binary && io::stdout().is_terminal() => Err(Error::BadRequest(
                "this format would garble the terminal; add -o FILE".to_owned(),
            )),
            None => Ok(()),
        }
    }

    pub fn write_with(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match self.file() {
            Some(path) => files::save(path, write),
            None => write(&mut io::stdout().lock()),
        }
    }

    pub fn write(&self, board: &Board, game: Game) -> Result<()> {
        self.write_with(|output| {
            lifebench_formats::write_with_rule(
                output,
                board,
                game.boundary,
                game.rule,
                self.format(),
            )
            .map_err(|cause| self.cannot_write(cause))
        })
    }

    pub fn cannot_write(&self, cause: io::Error) -> Error {
        Error::cannot_write(self.file().unwrap_or(Path::new("standard output")), cause)
    }
}
