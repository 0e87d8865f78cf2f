//! The choices that a reader can be given, and the way to each format's parser.

use std::io::Read;

use lifebench_engine::{MAX_CELLS, Size};

use crate::{
    Loaded, PairOrder, ReadError, cells,
    detect::{self, Kind},
    life,
    lines::Lines,
    matrix, netpbm, npy, pairs, rle, sketch,
};

/// Reads boards under any Life-like rule. The caller must heed [`Loaded::rule`].
///
/// ```
/// use lifebench_formats::{PairOrder, Reader};
///
/// let loaded = Reader::new().read("x = 3, y = 1, rule = B36/S23\n3o!".as_bytes())?;
/// assert_eq!(loaded.rule, Some("B36/S23".parse()?));
///
/// let reader = Reader::new().pairs(Some(PairOrder::RowFirst)).size(Some("2x3".parse()?));
/// assert_eq!(reader.read("0,2\n1,0\n".as_bytes())?.board.to_string(), "--*\n*--\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) size: Option<Size>,
    pairs: Option<PairOrder>,
    pub(crate) limit: CellLimit,
}

impl Reader {
    /// A reader that takes each board as its file gives it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Centres the cells on a board of this size. Bare pairs are positions on it instead.
    pub fn size(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    /// Reads lines of numbers as a list of live cells, whose coordinates come in this order.
    pub fn pairs(self, pairs: Option<PairOrder>) -> Self {
        Self { pairs, ..self }
    }

    /// Refuses a board with more cells than this, before memory is reserved for it.
    pub fn most_cells(self, cells: u64) -> Self {
        Self { limit: CellLimit(cells), ..self }
    }

    /// Reads a board in any known format. The input is streamed, and needs no buffer of its own.
    pub fn read(&self, mut input: impl Read) -> Result<Loaded, ReadError> {
        let (kind, input) = detect::recognise(&mut input)?;
        let whole_board = match (kind, self.pairs) {
            (Kind::Matrix { .. } | Kind::BlankIsDead, Some(order)) => {
                return pairs::read(Lines::new(input), order, self);
            }
            (Kind::Matrix { dialect, resembles_pairs }, None) => {
                match matrix::read(Lines::new(input), dialect, self.limit) {
                    Err(ReadError::Invalid(why)) if resembles_pairs => {
                        return Err(pairs::need_order(&why));
                    }
                    outcome => outcome?,
                }
            }
            (Kind::BlankIsDead, None) => matrix::read_with_blanks(Lines::new(input), self.limit)?,
            (Kind::Netpbm, _) => netpbm::read(input, self.limit)?,
            (Kind::Npy, _) => npy::read(input, self.limit)?,
            (Kind::Rle { has_header }, _) => return rle::read(Lines::new(input), has_header, self),
            (Kind::Cells, _) => return cells::read(Lines::new(input), self),
            (Kind::Life105, _) => return life::read_105(Lines::new(input), self),
            (Kind::Life106, _) => return life::read_106(Lines::new(input), self),
        };
        sketch::enlarge(whole_board, self.size)
    }
}

/// The most cells that the caller will take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellLimit(u64);

impl Default for CellLimit {
    fn default() -> Self {
        Self(MAX_CELLS)
    }
}

impl CellLimit {
    pub(crate) fn admit(self, rows: u64, columns: u64) -> Result<Size, String> {
        let size = Size::new(rows, columns).map_err(|error| error.to_string())?;
        if size.cells() > self.0 {
            return Err(format!(
                "a board of {rows} by {columns} is past the limit of {} cells",
                self.0
            ));
        }
        Ok(size)
    }
}
