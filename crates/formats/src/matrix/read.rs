//! Sorts a file's lines into titles, the header, rows and footers, and checks that they agree.

use std::io::BufRead;

use lifebench_engine::Board;

use super::{
    brackets::{Piece, Splitter},
    header::Header,
    quick,
    row::{Row, without_array_call},
    symbols::{Alphabet, Dialect, is_separator},
};
use crate::{
    Loaded, ReadError,
    bounds::CellLimit,
    error::{count, excerpt},
    lines::Lines,
};

/// More prose than this is some other kind of file, or an endless stream.
const MOST_PROSE_LINES: u64 = 10_000;

pub(crate) fn read(
    mut lines: Lines<impl BufRead>,
    dialect: Dialect,
    limit: CellLimit,
) -> Result<Loaded, ReadError> {
    let alphabet = if dialect.uses_digits { Alphabet::DIGITS } else { Alphabet::default() };
    let mut matrix = Matrix { alphabet, limit, ..Matrix::default() };
    let mut splitter = dialect.brackets.map(Splitter::new);
    while let Some((line, bytes)) = lines.next()? {
        let is_in_row = splitter.as_ref().is_some_and(Splitter::is_in_row);
        if !is_in_row && matrix.take_quickly(line, bytes)? {
            continue;
        }
        let whole = String::from_utf8_lossy(bytes);
        let text = dialect.uncommented(&whole);
        matrix.has_comments |= text.len() < whole.len();
        match splitter.as_mut().filter(|splitter| splitter.concerns(text)) {
            Some(splitter) if is_in_row || !dialect.is_bracketed_prose(text) => {
                splitter.split(line, text, |piece| matrix.take(piece, dialect))?;
            }
            _ if has_matlab_rows(text) => {
                for text in text.split(';') {
                    matrix.take(Piece { line, offset: 0, text, is_row: true }, dialect)?;
                }
            }
            _ => matrix.take(Piece { line, offset: 0, text, is_row: false }, dialect)?,
        }
    }
    splitter.map_or(Ok(()), Splitter::finish)?;
    matrix.finish()
}

/// `[1 1 0; 0 0 1]`, where semicolons end the rows and something else parts the cells.
fn has_matlab_rows(text: &str) -> bool {
    let has_inner_semicolon = text.trim_end_matches(is_separator).contains(';');
    text.contains('[') && has_inner_semicolon && text.contains([' ', ','])
}

/// What the first row sets for all.
#[derive(Clone, Copy)]
struct Shape {
    line: u64,
    columns: u64,
    indent: usize,
}

/// A line of numbers above the rows. One such as `10` may itself be a row; the next row decides.
struct Opening {
    /// With the openings before it.
    header: Header,
    as_row: Result<Row, ReadError>,
}

#[derive(Default)]
struct Matrix {
    openings: Vec<Opening>,
    shape: Option<Shape>,
    alphabet: Alphabet,
    limit: CellLimit,
    packed: Vec<u8>,
    rows: u64,
    first_gap: Option<u64>,
    has_comments: bool,
    prose_lines: u64,
    title: Option<(u64, String)>,
    footer: Option<(u64, String)>,
}

impl Matrix {
    fn header(&self) -> Option<&Header> {
        self.openings.last().map(|opening| &opening.header)
    }

    /// Takes a regular row after the first, and says whether the line was one.
    fn take_quickly(&mut self, number: u64, line: &[u8]) -> Result<bool, ReadError> {
        let (Some(Shape { columns, indent: 0, .. }), None) = (self.shape, &self.footer) else {
            return Ok(false);
        };
        let before = self.packed.len();
        self.packed.try_reserve(line.len().div_ceil(8))?;
        if !quick::pack_row(line, columns as usize, self.alphabet, &mut self.packed) {
            self.packed.truncate(before);
            return Ok(false);
        }
        self.count_row(number, columns).map(|()| true)
    }

    fn take(&mut self, piece: Piece<'_>, dialect: Dialect) -> Result<(), ReadError> {
        let Piece { line, offset, text, is_row } = piece;
        if without_array_call(text).chars().all(is_separator) {
            return Ok(());
        }
        let mut alphabet = self.alphabet;
        let as_row = Row::parse(line, offset, text, &mut alphabet);
        let width = self.header().and_then(|header| header.readings()[0].columns);
        let starts_with_zero = text.trim_start_matches(is_separator).starts_with('0');
        let is_surely_row =
            as_row.as_ref().is_ok_and(|row| is_row || starts_with_zero || width == Some(row.cells));
        if !is_surely_row && let Some(header) = self.as_header(line, text) {
            self.openings.push(Opening { header, as_row });
            return Ok(());
        }
        match as_row {
            Ok(row) => {
                self.alphabet = alphabet;
                self.take_row(row)
            }
            Err(_) if !is_row && dialect.is_prose(without_array_call(text)) => {
                self.take_prose(line, text)
            }
            Err(objection) => Err(objection),
        }
    }

    /// The header that results if `text` is a part of it.
    fn as_header(&self, number: u64, text: &str) -> Option<Header> {
        let is_below_rows = self.shape.is_some();
        if is_below_rows {
            return None;
        }
        let own = Header::parse(number, text)?;
        match self.header() {
            Some(earlier) => earlier.joined(&own),
            None => Some(own),
        }
    }

    fn take_prose(&mut self, number: u64, text: &str) -> Result<(), ReadError> {
        let place = if self.shape.is_some() { &mut self.footer } else { &mut self.title };
        place.get_or_insert_with(|| (number, excerpt(text)));
        self.prose_lines += 1;
        if self.prose_lines > MOST_PROSE_LINES {
            let cause = format!("more than {MOST_PROSE_LINES} lines of text that are not rows");
            return Err(ReadError::at_line(number, cause));
        }
        Ok(())
    }

    /// Takes the last openings as rows, where they are as wide as the `first` sure one.
    fn settle_openings(&mut self, first: &Row) -> Result<(), ReadError> {
        let columns = first.cells;
        // Empty fields count too, so that a row which starts with one is refused as a row.
        let is_as_wide = |row: &Row| row.cells == columns || row.fields() == first.fields();
        let uses_digits = matches!(self.alphabet.live, None | Some('1'))
            && matches!(self.alphabet.dead, None | Some('0'));
        let mut rows = Vec::new();
        while let Some(last) = self.openings.last()
            && uses_digits
            && last.as_row.as_ref().is_ok_and(is_as_wide)
            && !(self.openings.len() == 1 && last.header.readings()[0].columns == Some(columns))
        {
            rows.extend(self.openings.pop().and_then(|opening| opening.as_row.ok()));
            self.alphabet = Alphabet::DIGITS;
        }
        rows.into_iter().rev().try_for_each(|row| self.append(row))
    }

    fn take_row(&mut self, row: Row) -> Result<(), ReadError> {
        if self.shape.is_none() {
            self.settle_openings(&row)?;
        }
        self.append(row)
    }

    fn append(&mut self, row: Row) -> Result<(), ReadError> {
        if let Some((line, text)) = &self.footer {
            let cause = format!("`{text}` is not a row, yet more rows follow on line {}", row.line);
            return Err(ReadError::at_line(*line, cause));
        }
        let own = Shape { line: row.line, columns: row.cells, indent: row.indent };
        let first = *self.shape.get_or_insert(own);
        let fields = |shape: Shape| shape.indent as u64 + shape.columns;
        if own.columns != first.columns && fields(own) != fields(first) {
            // Blame the row that disagrees with the header.
            let first_is_wrong =
                self.header().is_some_and(|header| header.allows_columns(own.columns));
            let (wrong, right) = if first_is_wrong { (first, own) } else { (own, first) };
            return Err(wrong_width(wrong.line, wrong.columns, right.columns));
        }
        if own.indent != first.indent {
            let line = if own.indent > first.indent { own.line } else { first.line };
            return Err(ReadError::at(line, 1, "an empty field; write 0 for a dead cell"));
        }
        if row.has_gaps {
            self.first_gap.get_or_insert(row.line);
        }
        self.packed.try_reserve(row.packed.len())?;
        self.packed.extend(row.packed);
        self.count_row(row.line, row.cells)
    }

    fn count_row(&mut self, line: u64, columns: u64) -> Result<(), ReadError> {
        self.rows += 1;
        self.limit
            .admit(self.rows, columns)
            .map(drop)
            .map_err(|cause| ReadError::at_line(line, cause))
    }

    fn finish(mut self) -> Result<Loaded, ReadError> {
        if self.shape.is_none()
            && self.openings.len() > 1
            && let Some(Opening { as_row: Ok(row), .. }) =
                self.openings.pop_if(|last| last.as_row.is_ok())
        {
            self.take_row(row)?;
        }
        let Some(Shape { columns, .. }) = self.shape else { return Err(self.why_no_rows()) };
        let size = self.limit.admit(self.rows, columns).map_err(ReadError::invalid)?;
        let board = Board::from_packed_rows(size, std::mem::take(&mut self.packed))
            .map_err(ReadError::invalid)?;
        if let Some(header) = self.header() {
            return match header.fitting(self.rows, columns) {
                Some(reading) => {
                    Ok(Loaded::new(board, Vec::from_iter(reading.note(self.rows, columns))))
                }
                None => Err(self.why_no_fit(columns)),
            };
        }
        if let Some(line) = self.first_gap
            && board.population() == size.cells()
        {
            return Err(ReadError::at_line(
                line,
                "the gaps may be dead cells or only separators; write 0 for dead, or add a size line",
            ));
        }
        let mut notes =
            vec![format!("no size line; the board is read as {} by {columns}", self.rows)];
        for (line, text) in self.title.iter().chain(&self.footer) {
            notes.push(format!("line {line} (`{text}`) is taken as text, not as a row"));
        }
        Ok(Loaded::new(board, notes))
    }

    /// There must be a header. A row too spoilt to be recognised is the likeliest cause of a missing one.
    fn why_no_fit(mut self, columns: u64) -> ReadError {
        let Opening { header, as_row } = self.openings.pop().expect("there is a header");
        let would_fit_as_row =
            self.header().is_some_and(|shorter| shorter.fitting(self.rows + 1, columns).is_some());
        let is_second_side = self.header().is_some_and(|shorter| shorter.is_one_number())
            && header.readings()[0].columns == Some(columns);
        if would_fit_as_row && !is_second_side {
            return match as_row {
                Ok(row) => wrong_width(row.line, row.cells, columns),
                Err(objection) => objection,
            };
        }
        let error = match header.check_limit(self.limit) {
            Err(too_large) if !header.allows_columns(columns) => too_large,
            _ => header.mismatch(self.rows, columns),
        };
        match self.footer.or(self.title.filter(|(line, _)| *line > header.line)) {
            Some((line, text)) => {
                ReadError::invalid(format!("{error}; line {line} (`{text}`) is not a row"))
            }
            None => error,
        }
    }

    fn why_no_rows(self) -> ReadError {
        match (self.openings.last(), self.title) {
            (_, Some((line, text))) => ReadError::at_line(
                line,
                format!("`{text}` is not a row of 0 and 1, and no board follows it"),
            ),
            (Some(Opening { as_row: Ok(row), .. }), _) => ReadError::at_line(
                row.line,
                format!(
                    "this is either a size with no rows after it, or a board of one row; for the latter, put `1 {}` above it",
                    row.cells
                ),
            ),
            (Some(Opening { header, .. }), _) => {
                let too_large = header.check_limit(self.limit).err();
                too_large.unwrap_or_else(|| {
                    ReadError::at_line(header.line, "no rows follow the size line")
                })
            }
            _ if self.has_comments => ReadError::invalid("the file has only comments"),
            _ => ReadError::invalid("the file is empty"),
        }
    }
}

fn wrong_width(line: u64, cells: u64, columns: u64) -> ReadError {
    ReadError::invalid(format!("line {line} has {}, not {columns}", count(cells, "cell")))
}
