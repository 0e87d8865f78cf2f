use std::{fmt, num::IntErrorKind, str::FromStr};

use crate::Error;

/// The most cells that a board may have.
pub const MAX_CELLS: u64 = 1 << 32;

/// A board's rows and columns: both at least 1, with at most [`MAX_CELLS`] cells.
///
/// ```
/// use lifebench_engine::Size;
///
/// assert_eq!("20x40".parse::<Size>()?, Size::new(20, 40)?);
/// assert_eq!("1000".parse::<Size>()?.cells(), 1_000_000);
/// assert!(Size::new(70_000, 70_000).is_err());
/// # Ok::<(), lifebench_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// Checks a size against the limits.
    pub fn new(rows: u64, columns: u64) -> Result<Self, Error> {
        if rows == 0 || columns == 0 {
            return Err(Error::EmptyBoard);
        }
        match (usize::try_from(rows), usize::try_from(columns)) {
            (Ok(height), Ok(width)) if rows.saturating_mul(columns) <= MAX_CELLS => {
                Ok(Self { rows: height, columns: width })
            }
            _ => Err(Error::TooManyCells { rows, columns }),
        }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    pub fn cells(self) -> u64 {
        self.rows as u64 * self.columns as u64
    }

    /// The bytes in one packed row; see [`Board::packed_row`](crate::Board::packed_row).
    pub fn row_bytes(self) -> usize {
        self.columns.div_ceil(8)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |digits: &str| match digits.trim().parse::<u64>() {
            Ok(side) => Ok(side),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
            Err(_) => Err(Error::Parse {
                text: text.to_owned(),
                expected: "a size; write N or ROWSxCOLUMNS, such as 1000 or 20x40",
            }),
        };
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(columns)?)
    }
}
