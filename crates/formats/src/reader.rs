//! The choices that a reader can be given, and the way to each format's parser.

use std::io::Read;

use lifebench_engine::Size;

use crate::{
    Loaded, PairOrder, ReadError,
    bounds::{Bounds, CellLimit},
    cells,
    detect::{self, Kind},
    gzip,
    life::{self, Version},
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
    bounds: Bounds,
    pairs: Option<PairOrder>,
}

impl Reader {
    /// A reader that takes each board as its file gives it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Centres the cells on a board of this size. Bare pairs are positions on it instead.
    pub fn size(self, size: Option<Size>) -> Self {
        Self { bounds: Bounds { size, ..self.bounds }, ..self }
    }

    /// Reads lines of numbers as a list of live cells, whose coordinates come in this order.
    pub fn pairs(self, pairs: Option<PairOrder>) -> Self {
        Self { pairs, ..self }
    }

    /// Refuses a board with more cells than this, before memory is reserved for it.
    pub fn most_cells(self, cells: u64) -> Self {
        Self { bounds: Bounds { limit: CellLimit(cells), ..self.bounds }, ..self }
    }

    /// Reads a board in any known format. The input is streamed, and needs no buffer of its own.
    pub fn read(&self, mut input: impl Read) -> Result<Loaded, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(gzip::SIGNATURE.len() as u64).read_to_end(&mut start)?;
        let mut input = start.as_slice().chain(input);
        if start == gzip::SIGNATURE {
            gzip::read(input, |unpacked| self.read_unpacked(unpacked))
        } else {
            self.read_unpacked(&mut input)
        }
    }

    fn read_unpacked(&self, input: &mut dyn Read) -> Result<Loaded, ReadError> {
        let bounds = self.bounds;
        let (kind, input) = detect::recognise(input)?;
        let whole_board = match (kind, self.pairs) {
            (Kind::Matrix { .. } | Kind::BlankIsDead, Some(order)) => {
                return pairs::read(Lines::new(input), order, bounds);
            }
            (Kind::Matrix { dialect, resembles_pairs }, None) => {
                match matrix::read(Lines::new(input), dialect, bounds.limit) {
                    Err(ReadError::Invalid(why)) if resembles_pairs => {
                        return Err(pairs::need_order(&why));
                    }
                    outcome => outcome?,
                }
            }
            (Kind::BlankIsDead, None) => matrix::read_with_blanks(Lines::new(input), bounds.limit)?,
            (Kind::Netpbm, _) => netpbm::read(input, bounds.limit)?,
            (Kind::Npy, _) => npy::read(input, bounds.limit)?,
            (Kind::Rle { has_header }, _) => {
                return rle::read(Lines::new(input), has_header, bounds);
            }
            (Kind::Cells, _) => return cells::read(Lines::new(input), bounds),
            (Kind::Life(Version::Life105), _) => return life::read_105(Lines::new(input), bounds),
            (Kind::Life(Version::Life106), _) => return life::read_106(Lines::new(input), bounds),
        };
        sketch::enlarge(whole_board, bounds.size)
    }
}
