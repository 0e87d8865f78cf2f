//! Sorts a file's lines into titles, the size line, rows and footers, and checks that they agree.

use std::io::BufRead;

use lifebench_engine::{Board, MAX_CELLS, Size};

use super::{
    header::Header,
    row::{Row, without_array_call},
    symbols::{Alphabet, Dialect, is_separator},
};
use crate::{
    Loaded, ReadError, bits,
    error::{count, excerpt},
    lines::Lines,
};

/// More prose than this is some other kind of file, or an endless stream.
const MOST_PROSE_LINES: u64 = 10_000;

pub(crate) fn read(mut lines: Lines<impl BufRead>, dialect: Dialect) -> Result<Loaded, ReadError> {
    let alphabet = if dialect.uses_digits { Alphabet::DIGITS } else { Alphabet::default() };
    let mut matrix = Matrix { alphabet, ..Matrix::default() };
    while let Some((number, line)) = lines.next()? {
        if !matrix.take_plain_row(number, line)? {
            matrix.take_line(number, &String::from_utf8_lossy(line), dialect)?;
        }
    }
    matrix.finish()
}

/// What the first row sets for all.
#[derive(Clone, Copy)]
struct Shape {
    line: u64,
    columns: u64,
    indent: usize,
}

#[derive(Default)]
struct Matrix {
    header: Option<Header>,
    /// A first line such as `10`, which is the size or a row. The next row decides.
    undecided: Option<(Header, Row)>,
    /// Likewise the line after a size, which is the columns or a row.
    undecided_second: Option<(Header, Row)>,
    shape: Option<Shape>,
    alphabet: Alphabet,
    packed: Vec<u8>,
    rows: u64,
    first_gap: Option<u64>,
    has_comments: bool,
    prose_lines: u64,
    title: Option<(u64, String)>,
    footer: Option<(u64, String)>,
}

impl Matrix {
    /// The fast path: a full row of nothing but `0` and `1`, after the first.
    fn take_plain_row(&mut self, number: u64, line: &[u8]) -> Result<bool, ReadError> {
        let fits = |shape: Shape| shape.columns == line.len() as u64 && shape.indent == 0;
        let uses_digits = (self.alphabet.dead, self.alphabet.live) == (Some('0'), Some('1'));
        if !(self.shape.is_some_and(fits) && uses_digits && self.footer.is_none()) {
            return Ok(false);
        }
        let before = self.packed.len();
        self.packed.try_reserve(line.len().div_ceil(8))?;
        if !bits::pack_digits(line, &mut self.packed) {
            self.packed.truncate(before);
            return Ok(false);
        }
        self.count_row(number, line.len() as u64).map(|()| true)
    }

    fn take_line(&mut self, number: u64, line: &str, dialect: Dialect) -> Result<(), ReadError> {
        let text = dialect.uncommented(line);
        self.has_comments |= text.len() < line.len();
        if without_array_call(text).chars().all(is_separator) {
            return Ok(());
        }
        let mut alphabet = self.alphabet;
        let row = Row::parse(number, text, &mut alphabet);
        let is_first = self.earlier_header().is_none();
        match (self.as_header(number, text), row) {
            (Some(header), Ok(row)) if !text.trim_start_matches(is_separator).starts_with('0') => {
                let place = if is_first { &mut self.undecided } else { &mut self.undecided_second };
                *place = Some((header, row));
                Ok(())
            }
            (_, Ok(row)) => {
                self.alphabet = alphabet;
                self.take_row(row)
            }
            (Some(header), Err(_)) => {
                (self.header, self.undecided) = (Some(header), None);
                header.check_limits()
            }
            (None, Err(_)) if dialect.is_prose(without_array_call(text)) => {
                self.take_prose(number, text)
            }
            (None, Err(_)) if is_first && self.shape.is_none() && is_three_numbers(text) => {
                let cause = format!("`{}` is not a size; write M, or ROWS COLUMNS", excerpt(text));
                Err(ReadError::at_line(number, cause))
            }
            (None, Err(objection)) => Err(objection),
        }
    }

    fn earlier_header(&self) -> Option<Header> {
        self.header.or(self.undecided.as_ref().map(|(header, _)| *header))
    }

    /// The header that results if `text` is the size line or its second half. A line as long as
    /// the board is wide is a row, faulty or not.
    fn as_header(&self, number: u64, text: &str) -> Option<Header> {
        if self.shape.is_some() || self.undecided_second.is_some() {
            return None;
        }
        let header = Header::parse(number, text)?;
        match self.earlier_header() {
            Some(earlier) if earlier.columns == Some(text.trim().len() as u64) => None,
            Some(earlier) => earlier.completed_by(header),
            None => Some(header),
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

    fn take_row(&mut self, row: Row) -> Result<(), ReadError> {
        if let Some((header, second)) = self.undecided_second.take() {
            if header.columns == Some(row.cells) && second.cells != row.cells {
                (self.header, self.undecided) = (Some(header), None);
            } else {
                self.take_row(second)?;
            }
        }
        if let Some((header, first)) = self.undecided.take() {
            let uses_digits = matches!(self.alphabet.live, None | Some('1'))
                && matches!(self.alphabet.dead, None | Some('0'));
            if uses_digits && first.cells == row.cells && header.columns != Some(row.cells) {
                self.alphabet = Alphabet::DIGITS;
                self.take_row(first)?;
            } else {
                self.header = Some(header);
            }
        }
        if let Some((line, text)) = &self.footer {
            let cause = format!("`{text}` is not a row, yet more rows follow on line {}", row.line);
            return Err(ReadError::at_line(*line, cause));
        }
        let own = Shape { line: row.line, columns: row.cells, indent: row.indent };
        let first = *self.shape.get_or_insert(own);
        let fields = |shape: Shape| shape.indent as u64 + shape.columns;
        if own.columns != first.columns && fields(own) != fields(first) {
            // Blame the row that disagrees with the header.
            let first_is_wrong = self.header.and_then(|header| header.columns) == Some(own.columns);
            let (wrong, right) = if first_is_wrong { (first, own) } else { (own, first) };
            return Err(ReadError::invalid(format!(
                "line {} has {}, not {}",
                wrong.line,
                count(wrong.columns, "cell"),
                right.columns
            )));
        }
        if own.indent != first.indent {
            let line = if own.indent > first.indent { own.line } else { first.line };
            return Err(ReadError::at(line, 1, "an empty field; write 0 for a dead cell"));
        }
        self.first_gap = self.first_gap.or(row.has_gaps.then_some(row.line));
        self.packed.try_reserve(row.packed.len())?;
        self.packed.extend(row.packed);
        self.count_row(row.line, row.cells)
    }

    fn count_row(&mut self, line: u64, columns: u64) -> Result<(), ReadError> {
        self.rows += 1;
        if self.rows.saturating_mul(columns) > MAX_CELLS {
            return Err(ReadError::at_line(line, "the board passes the size limit of 2^32 cells"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Loaded, ReadError> {
        if let Some((_, row)) = self.undecided_second.take() {
            self.take_row(row)?;
        }
        let Some(Shape { columns, .. }) = self.shape else { return Err(self.why_no_rows()) };
        let size = Size::new(self.rows, columns).map_err(ReadError::invalid)?;
        let board = Board::from_packed_rows(size, self.packed).map_err(ReadError::invalid)?;
        let mut notes = Vec::new();
        if let Some(header) = self.header {
            // A row too spoilt to be recognised is the likelier cause of a missing row.
            let skipped = self.footer.or(self.title.filter(|(line, _)| *line > header.line));
            header.check_against(self.rows, columns).map_err(|error| match skipped {
                Some((line, text)) => {
                    ReadError::invalid(format!("{error}; line {line} (`{text}`) is not a row"))
                }
                None => error,
            })?;
        } else {
            if let Some(line) = self.first_gap.filter(|_| board.population() == size.cells()) {
                return Err(ReadError::at_line(
                    line,
                    "the gaps may be dead cells or only separators; write 0 for dead, or add a size line",
                ));
            }
            notes.push(format!("no size line; the board is read as {} by {columns}", self.rows));
            for (line, text) in self.title.iter().chain(&self.footer) {
                notes.push(format!("line {line} (`{text}`) is taken as text, not as a row"));
            }
        }
        Ok(Loaded::new(board, notes))
    }

    fn why_no_rows(self) -> ReadError {
        match (self.undecided, self.header, self.title) {
            (.., Some((line, text))) => ReadError::at_line(
                line,
                format!("`{text}` is not a row of 0 and 1, and no board follows it"),
            ),
            (Some((_, row)), ..) => ReadError::at_line(
                row.line,
                format!(
                    "this is either a size with no rows after it, or a board of one row; for the latter, put `1 {}` above it",
                    row.cells
                ),
            ),
            (_, Some(header), _) => ReadError::at_line(header.line, "no rows follow the size line"),
            _ if self.has_comments => ReadError::invalid("the file has only comments"),
            _ => ReadError::invalid("the file is empty"),
        }
    }
}

/// A size line with something more, such as the generations.
fn is_three_numbers(text: &str) -> bool {
    let words: Vec<&str> =
        text.split(is_separator).filter(|word| !word.is_empty()).take(4).collect();
    words.len() == 3 && words.iter().all(|word| word.parse::<u64>().is_ok_and(|number| number > 1))
}
