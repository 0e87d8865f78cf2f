//! Game of Life boards from bytes and back.
//!
//! [`read`] recognises a format by its content. [`write()`] takes a [`Format`]. Both are for
//! Conway's rule; [`Reader`] and [`write_with_rule`] take any Life-like one.
//!
//! ```
//! use lifebench_engine::Boundary;
//! use lifebench_formats::{Format, read, write};
//!
//! let glider = read("x = 3, y = 3\nbo$2bo$3o!".as_bytes(), None)?.board;
//! let mut text = Vec::new();
//! write(&mut text, &glider, Boundary::Dead, Format::Matrix)?;
//! assert_eq!(text, b"3\n010\n001\n111\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod bounds;
mod cells;
mod detect;
mod error;
mod format;
mod gzip;
mod life;
mod lines;
mod loaded;
mod matrix;
mod netpbm;
mod npy;
mod output;
mod pairs;
mod picture;
mod reader;
mod rle;
mod sketch;

use std::io::{self, BufWriter, Read, Write};

pub use error::ReadError;
pub use format::{Format, UnknownFormat};
use lifebench_engine::{Board, Boundary, Rule, Size};

pub use loaded::Loaded;
pub use matrix::{sha256, sha256_observed};
pub use output::OutputFile;
pub use pairs::{PairOrder, UnknownPairOrder};
pub use picture::Animation;
pub use reader::Reader;

/// Reads a board in any known format. With a `size`, its cells are centred on a board that large.
///
/// The input is streamed, and needs no buffer of its own. A file that names another rule than
/// Conway's is refused; [`Reader`] reads it.
pub fn read(input: impl Read, size: Option<Size>) -> Result<Loaded, ReadError> {
    let loaded = Reader::new().size(size).read(input)?;
    match loaded.rule {
        Some(rule) if rule != Rule::CONWAY => Err(ReadError::invalid(format!(
            "the rule {rule} is not Conway's Life (B3/S23), the only one here"
        ))),
        _ => Ok(loaded),
    }
}

/// Writes a board, and flushes `output`. Only RLE records the `boundary`.
///
/// A GIF gets one frame; [`Animation`] writes more.
pub fn write(
    output: impl Write,
    board: &Board,
    boundary: Boundary,
    format: Format,
) -> io::Result<()> {
    write_with_rule(output, board, boundary, Rule::CONWAY, format)
}

/// Like [`write()`], and RLE and Life 1.06 record the `rule`.
pub fn write_with_rule(
    mut output: impl Write,
    board: &Board,
    boundary: Boundary,
    rule: Rule,
    format: Format,
) -> io::Result<()> {
    write_buffered(&mut output, board, boundary, rule, format)
}

/// Not generic, so that the writers are compiled once, with this crate's optimisation.
fn write_buffered(
    output: &mut dyn Write,
    board: &Board,
    boundary: Boundary,
    rule: Rule,
    format: Format,
) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 18, output);
    match format {
        Format::Matrix => matrix::write(&mut output, board)?,
        Format::Rle => rle::write(&mut output, board, boundary, rule)?,
        Format::Cells => cells::write(&mut output, board)?,
        Format::Pbm => netpbm::write_pbm(&mut output, board)?,
        Format::Pgm => netpbm::write_pgm(&mut output, board)?,
        Format::Npy => npy::write(&mut output, board)?,
        Format::Lif => life::write_106(&mut output, board, rule)?,
        Format::Png => picture::write_png(&mut output, board)?,
        Format::Gif => Animation::start(&mut output, board)?.finish()?,
    }
    output.flush()
}
