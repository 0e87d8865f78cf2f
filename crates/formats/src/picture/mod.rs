//! Pictures of boards: live cells dark on white.

mod raster;

use std::{
    borrow::Cow,
    io::{self, Write},
};

use lifebench_engine::{Board, Size};
use raster::Raster;

const LONGEST_PNG_SIDE: usize = 2048;
const LONGEST_GIF_SIDE: usize = 1024;
const FRAME_CENTISECONDS: u16 = 8;

pub(crate) fn write_png(output: impl Write, board: &Board) -> io::Result<()> {
    let raster = Raster::of(board, LONGEST_PNG_SIDE);
    let mut encoder = png::Encoder::new(output, raster.width.into(), raster.height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(raster::palette());
    let write = || {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&raster.shades)?;
        writer.finish()
    };
    write().map_err(|error| match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}

/// A looping GIF, written a frame at a time.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    size: Size,
}

impl<W: Write> Animation<W> {
    /// Starts with `first` as the first frame.
    pub fn start(output: W, first: &Board) -> io::Result<Self> {
        let raster = Raster::of(first, LONGEST_GIF_SIDE);
        let mut encoder =
            gif::Encoder::new(output, raster.width, raster.height, &raster::palette())
                .map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        let mut animation = Self { encoder, size: first.size() };
        animation.write(&raster)?;
        Ok(animation)
    }

    /// Adds a frame. The board must have the first one's size.
    pub fn add(&mut self, board: &Board) -> io::Result<()> {
        if board.size() != self.size {
            let cause = format!("a {} frame in a {} animation", board.size(), self.size);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        self.write(&Raster::of(board, LONGEST_GIF_SIDE))
    }

    /// Ends the file and flushes it.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(gif_error)?.flush()
    }

    fn write(&mut self, raster: &Raster) -> io::Result<()> {
        let frame = gif::Frame {
            width: raster.width,
            height: raster.height,
            delay: FRAME_CENTISECONDS,
            buffer: Cow::Borrowed(&raster.shades),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(gif_error)
    }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
