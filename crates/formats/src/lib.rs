//! Game of Life boards from bytes and back.
//!
//! [`read`] recognises a format by its content. [`write()`] takes a [`Format`].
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
mod cells;
mod detect;
mod error;
mod format;
mod life;
mod lines;
mod matrix;
mod npy;
mod output;
mod pbm;
mod picture;
mod rle;
mod sketch;

use std::io::{self, BufWriter, Read, Write};

use detect::Kind;
pub use error::ReadError;
pub use format::{Format, UnknownFormat};
use lifebench_engine::{Board, Boundary, Size};
use lines::Lines;
pub use matrix::sha256;
pub use output::OutputFile;
pub use picture::Animation;

/// A board, and what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The board.
    pub board: Board,
    /// The boundary, if the file names one.
    pub boundary: Option<Boundary>,
    /// Whether the file holds a pattern with no board of its own, so that the board is only the
    /// pattern's box.
    pub is_bare_pattern: bool,
    /// What the reader had to assume or leave out. Show these to the user.
    pub notes: Vec<String>,
}

impl Loaded {
    fn new(board: Board, notes: Vec<String>) -> Self {
        Self { board, boundary: None, is_bare_pattern: false, notes }
    }
}

/// Reads a board in any known format. With a `size`, its cells are centred on a board that large.
///
/// The input is streamed, and needs no buffer of its own.
pub fn read(mut input: impl Read, size: Option<Size>) -> Result<Loaded, ReadError> {
    let (kind, input) = detect::recognise(&mut input)?;
    let whole_board = match kind {
        Kind::Matrix(dialect) => matrix::read(Lines::new(input), dialect)?,
        Kind::Pbm => pbm::read(input)?,
        Kind::Npy => npy::read(input)?,
        Kind::Rle { has_header } => return rle::read(Lines::new(input), has_header, size),
        Kind::Cells => return cells::read(Lines::new(input), size),
        Kind::Life105 => return life::read_105(Lines::new(input), size),
        Kind::Life106 => return life::read_106(Lines::new(input), size),
    };
    sketch::enlarge(whole_board, size)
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
    let mut output = BufWriter::with_capacity(1 << 18, output);
    match format {
        Format::Matrix => matrix::write(&mut output, board)?,
        Format::Rle => rle::write(&mut output, board, boundary)?,
        Format::Cells => cells::write(&mut output, board)?,
        Format::Pbm => pbm::write(&mut output, board)?,
        Format::Png => picture::write_png(&mut output, board)?,
        Format::Gif => Animation::start(&mut output, board)?.finish()?,
    }
    output.flush()
}
