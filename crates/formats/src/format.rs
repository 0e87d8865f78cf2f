use std::{path::Path, str::FromStr};

/// A format that boards are written in. It parses from its lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A size line, then a line of `0` and `1` per row.
    #[default]
    Matrix,
    /// Golly's run-length encoding, on a bounded grid.
    Rle,
    /// Plaintext: `.` and `O`.
    Cells,
    /// Netpbm's raw bitmap, a pixel per cell.
    Pbm,
    /// A picture, scaled to a viewable size.
    Png,
    /// Like `Png`, and it can hold an animation.
    Gif,
    /// Netpbm's raw greymap: 255 for live and 0 for dead.
    Pgm,
    /// A NumPy array of `uint8`.
    Npy,
    /// Life 1.06: a coordinate pair per live cell, without the board's size.
    Lif,
}

/// A name that is not a [`Format`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a format; choose matrix, rle, cells, lif, pbm, pgm, npy, png or gif")]
pub struct UnknownFormat(String);

impl Format {
    /// The format that a file's extension names, or else the matrix.
    pub fn for_path(path: &Path) -> Self {
        path.extension().and_then(|name| name.to_str()?.parse().ok()).unwrap_or_default()
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        match name.to_ascii_lowercase().as_str() {
            "matrix" => Ok(Self::Matrix),
            "rle" => Ok(Self::Rle),
            "cells" => Ok(Self::Cells),
            "pbm" => Ok(Self::Pbm),
            "pgm" => Ok(Self::Pgm),
            "npy" => Ok(Self::Npy),
            "lif" => Ok(Self::Lif),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => Err(UnknownFormat(name.to_owned())),
        }
    }
}
