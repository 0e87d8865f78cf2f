//! Bracketed text, as Python, JSON, NumPy and C write it. A closing bracket ends a row, wherever the
//! lines end.

use crate::ReadError;

/// A row with its brackets, or the text between rows.
pub(super) struct Piece<'a> {
    pub(super) line: u64,
    /// The characters before it on its line.
    pub(super) offset: usize,
    pub(super) text: &'a str,
    pub(super) is_row: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Pair(char, char);

impl Pair {
    /// The brackets that hold the rows, going by a file's first lines.
    pub(super) fn of(lines: &[&str]) -> Option<Self> {
        let opened =
            |open: char| lines.iter().map(|line| line.matches(open).count()).sum::<usize>();
        // `[0][1][0]` is one row, with brackets round each cell.
        let is_round_cells = |Self(open, close): Self| {
            lines.iter().any(|line| {
                let start: Vec<char> =
                    line.chars().filter(|c| !c.is_whitespace()).take(4).collect();
                matches!(start[..], [a, _, b, c] if a == open && b == close && c == open)
            })
        };
        let pairs = [Self('[', ']'), Self('{', '}'), Self('(', ')')];
        pairs.into_iter().find(|pair| opened(pair.0) >= 2).filter(|&pair| !is_round_cells(pair))
    }
}

pub(super) struct Splitter {
    pair: Pair,
    depth: usize,
    /// The text since the last bracket, and where it began.
    text: String,
    start: (u64, usize),
    /// Whether that bracket opened.
    is_in_row: bool,
}

impl Splitter {
    pub(super) fn new(pair: Pair) -> Self {
        Self { pair, depth: 0, text: String::new(), start: (0, 0), is_in_row: false }
    }

    /// Whether a line has to come through [`split`](Self::split).
    pub(super) fn concerns(&self, line: &str) -> bool {
        self.is_in_row || line.contains([self.pair.0, self.pair.1])
    }

    pub(super) fn is_in_row(&self) -> bool {
        self.is_in_row
    }

    /// Hands `take` each piece that ends on this line.
    pub(super) fn split(
        &mut self,
        number: u64,
        line: &str,
        mut take: impl FnMut(Piece<'_>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        if !self.is_in_row {
            self.start = (number, 0);
        }
        self.text.try_reserve(line.len() + 1)?;
        for (index, character) in line.chars().enumerate() {
            let Pair(open, close) = self.pair;
            if character == open {
                self.depth += 1;
                if self.depth > 2 {
                    let cause = "a third level of brackets; a board has only rows and columns";
                    return Err(ReadError::at(number, index + 1, cause));
                }
                self.flush(false, (number, index), &mut take)?;
                self.is_in_row = true;
                self.text.push('[');
            } else if character == close {
                self.depth = self.depth.saturating_sub(1);
                let is_row = std::mem::take(&mut self.is_in_row);
                self.flush(is_row, (number, index + 1), &mut take)?;
            } else {
                self.text.push(character);
            }
        }
        if self.is_in_row {
            self.text.push(' ');
            return Ok(());
        }
        self.flush(false, (number, 0), &mut take)
    }

    fn flush(
        &mut self,
        is_row: bool,
        next: (u64, usize),
        take: &mut impl FnMut(Piece<'_>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let (line, offset) = std::mem::replace(&mut self.start, next);
        take(Piece { line, offset, text: &self.text, is_row })?;
        self.text.clear();
        Ok(())
    }

    pub(super) fn finish(self) -> Result<(), ReadError> {
        if self.depth == 0 {
            return Ok(());
        }
        let cause = format!("the file ends before the closing {}", self.pair.1);
        Err(ReadError::at_line(self.start.0, cause))
    }
}
