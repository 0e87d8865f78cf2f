//! A pattern whose extent is not yet known, and its placing on a board.

use lifebench_engine::{Board, Size};

use crate::{Loaded, ReadError, bits, bounds::CellLimit, error::excerpt};

/// A place on the plane. `i128` holds any sum of the 64-bit numbers in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) row: i128,
    pub(crate) column: i128,
}

/// The point that line `number` gives as x and y.
pub(crate) fn coordinates(number: u64, text: &str) -> Result<Point, ReadError> {
    let mut words = text.split([' ', '\t', ',', ';', '\u{A0}']).filter(|word| !word.is_empty());
    let mut next = || words.next().map(str::parse::<i64>);
    match (next(), next(), next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Ok(Point { row: y.into(), column: x.into() }),
        _ => Err(ReadError::at_line(
            number,
            format!("`{}` is not a pair of whole numbers, x and y", excerpt(text)),
        )),
    }
}

/// The cells from `start` up to, but without, the row and column of `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) start: Point,
    pub(crate) end: Point,
}

impl Area {
    pub(crate) fn new(start: Point, rows: u64, columns: u64) -> Self {
        let end =
            Point { row: start.row + i128::from(rows), column: start.column + i128::from(columns) };
        Self { start, end }
    }

    pub(crate) fn of(start: Point, size: Size) -> Self {
        Self::new(start, size.rows() as u64, size.columns() as u64)
    }

    /// The smallest area that holds both.
    pub(crate) fn union(self, other: Option<Self>) -> Self {
        let Self { start, end } = other.unwrap_or(self);
        Self {
            start: Point {
                row: self.start.row.min(start.row),
                column: self.start.column.min(start.column),
            },
            end: Point { row: self.end.row.max(end.row), column: self.end.column.max(end.column) },
        }
    }

    pub(crate) fn size(self, limit: CellLimit) -> Result<Size, String> {
        let side = |length: i128| u64::try_from(length).unwrap_or(u64::MAX);
        limit.admit(side(self.end.row - self.start.row), side(self.end.column - self.start.column))
    }
}

/// Part of a row, from one live cell to another.
struct Strip {
    start: Point,
    first_byte: usize,
}

#[derive(Default)]
pub(crate) struct Sketch {
    limit: CellLimit,
    strips: Vec<Strip>,
    packed: Vec<u8>,
    /// Where the last run of live cells ended.
    pen: Point,
    live: Option<Area>,
    /// The live cells, and the dead ones that the file spells out.
    drawn: Option<Area>,
}

impl Sketch {
    pub(crate) fn new(limit: CellLimit) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Draws `count` cells, at least one, rightwards from `at`.
    pub(crate) fn draw(
        &mut self,
        line: u64,
        at: Point,
        count: u64,
        alive: bool,
    ) -> Result<(), ReadError> {
        // A longer gap starts a new strip, so that memory follows the file and not the gaps.
        const LONGEST_GAP: i128 = 512;

        let run = Area::new(at, 1, count);
        self.drawn = Some(run.union(self.drawn));
        if !alive {
            return Ok(());
        }
        let live = run.union(self.live);
        if self.live != Some(live) {
            live.size(self.limit).map_err(|error| ReadError::at_line(line, error))?;
            self.live = Some(live);
        }
        let follows =
            at.row == self.pen.row && (0..LONGEST_GAP).contains(&(at.column - self.pen.column));
        if self.strips.is_empty() || !follows {
            self.strips.try_reserve(1)?;
            self.strips.push(Strip { start: at, first_byte: self.packed.len() });
        }
        let strip = &self.strips[self.strips.len() - 1];
        let first = 8 * strip.first_byte as u64 + (at.column - strip.start.column) as u64;
        self.pen = Point { row: at.row, column: run.end.column };
        Ok(bits::set_run(&mut self.packed, first, count)?)
    }

    pub(crate) fn live(&self) -> Option<Area> {
        self.live
    }

    pub(crate) fn drawn(&self) -> Option<Area> {
        self.drawn
    }

    /// The board that is the pattern's `area`, or that has `size` and the area in its middle.
    pub(crate) fn place(
        &self,
        area: Option<Area>,
        size: Option<Size>,
        notes: Vec<String>,
    ) -> Result<Loaded, ReadError> {
        let board = match (area, size) {
            (None, None) => {
                return Err(ReadError::invalid("the pattern has no cells, and so no size"));
            }
            (None, Some(size)) => Board::new(size).map_err(ReadError::invalid)?,
            (Some(area), _) => {
                let own = area.size(self.limit).map_err(ReadError::invalid)?;
                let size = size.unwrap_or(own);
                let (above, left) = margins(own, size)?;
                let row = area.start.row - above as i128;
                self.paint(Point { row, column: area.start.column - left as i128 }, size)?
            }
        };
        Ok(Loaded { is_bare_pattern: size.is_none(), ..Loaded::new(board, notes) })
    }

    /// The board whose top-left cell is `corner`. It must hold every live cell.
    pub(crate) fn paint(&self, corner: Point, size: Size) -> Result<Board, ReadError> {
        self.limit.admit(size.rows() as u64, size.columns() as u64).map_err(ReadError::invalid)?;
        let ends =
            self.strips.iter().skip(1).map(|next| next.first_byte).chain([self.packed.len()]);
        let pieces = self.strips.iter().zip(ends).map(|(strip, end)| {
            let row = (strip.start.row - corner.row) as usize;
            let column = (strip.start.column - corner.column) as usize;
            (row, column, &self.packed[strip.first_byte..end])
        });
        assemble(size, pieces)
    }
}

/// Centres a whole board on one of `size`, if that is given.
pub(crate) fn enlarge(loaded: Loaded, size: Option<Size>) -> Result<Loaded, ReadError> {
    let own = loaded.board.size();
    let Some(size) = size.filter(|&size| size != own) else { return Ok(loaded) };
    let (above, left) = margins(own, size)?;
    let rows = (0..own.rows()).map(|row| (above + row, left, loaded.board.packed_row(row)));
    Ok(Loaded { board: assemble(size, rows)?, ..loaded })
}

/// The rows above and the columns left of a centred pattern.
fn margins(pattern: Size, board: Size) -> Result<(usize, usize), ReadError> {
    let spare_rows = board.rows().checked_sub(pattern.rows());
    match (spare_rows, board.columns().checked_sub(pattern.columns())) {
        (Some(rows), Some(columns)) => Ok((rows / 2, columns / 2)),
        _ => Err(ReadError::invalid(format!(
            "the pattern is {} and does not fit a board of {}",
            in_words(pattern),
            in_words(board)
        ))),
    }
}

/// Rows first, as everywhere but in RLE and PBM headers.
pub(crate) fn in_words(size: Size) -> String {
    format!("{} by {}", size.rows(), size.columns())
}

fn assemble<'a>(
    size: Size,
    pieces: impl Iterator<Item = (usize, usize, &'a [u8])>,
) -> Result<Board, ReadError> {
    let mut packed = Vec::new();
    bits::grow(&mut packed, size.rows() * size.row_bytes())?;
    for (row, column, cells) in pieces {
        bits::overlay(&mut packed[row * size.row_bytes()..][..size.row_bytes()], column, cells);
    }
    Board::from_packed_rows(size, packed).map_err(ReadError::invalid)
}
