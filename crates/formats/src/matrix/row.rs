//! One line's cells, however they are separated and spelled.

use super::symbols::{Alphabet, DELIMITERS, is_filler};
use crate::{ReadError, bits, error::excerpt};

#[derive(Default)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) packed: Vec<u8>,
    pub(super) cells: u64,
    /// The empty fields before the first cell, as when a sheet starts in column B.
    pub(super) indent: usize,
    /// Blanks or empty fields, which might have been meant as dead cells.
    pub(super) has_gaps: bool,
}

impl Row {
    /// `offset` counts the characters before `text` on its line.
    pub(super) fn parse(
        line: u64,
        offset: usize,
        text: &str,
        alphabet: &mut Alphabet,
    ) -> Result<Self, ReadError> {
        // Every `part` is a slice of `text`, so its address gives its column.
        let refuse = |part: &str, cause: String| {
            let start = part.as_ptr() as usize - text.as_ptr() as usize;
            ReadError::at(line, offset + text[..start].chars().count() + 1, cause)
        };
        let mut row = Self { line, ..Self::default() };
        let cells = without_array_call(text).trim_matches(|c| is_filler(c) && c != '\t');
        // Tabs beside another delimiter only indent.
        let delimiter = DELIMITERS.into_iter().find(|&c| cells.trim_matches('\t').contains(c));
        let is_bracketed = text.contains('[');
        let is_one_word = !cells.contains(is_filler) && delimiter.is_none() && !is_bracketed;
        row.has_gaps = delimiter.is_none() && text.trim_end().contains(' ') && !text.contains('1');

        let mut empty_field = None;
        for field in cells.split(|c| Some(c) == delimiter) {
            let mut words = field.split(is_filler).filter(|word| !word.is_empty()).peekable();
            if words.peek().is_none() {
                row.has_gaps = true;
                match row.cells {
                    0 => row.indent += 1,
                    _ => empty_field = empty_field.or(Some(field)),
                }
            } else if let Some(field) = empty_field {
                return Err(refuse(field, "an empty field; write 0 for a dead cell".to_owned()));
            }
            for word in words {
                if word == "..." && is_bracketed {
                    let cause = "NumPy left cells out here; write the array with numpy.savetxt";
                    return Err(refuse(word, cause.to_owned()));
                }
                match value(word, is_one_word).map_err(|cause| refuse(word, cause))? {
                    Some(digit) => {
                        row.push(alphabet.admit(digit).map_err(|cause| refuse(word, cause))?)?
                    }
                    None => {
                        for (index, symbol) in word.char_indices() {
                            let admitted = alphabet.admit(symbol);
                            row.push(admitted.map_err(|cause| refuse(&word[index..], cause))?)?;
                        }
                    }
                }
            }
        }
        bits::grow(&mut row.packed, row.cells.div_ceil(8) as usize)?;
        Ok(row)
    }

    /// The cells, and the empty fields before them.
    pub(super) fn fields(&self) -> u64 {
        self.indent as u64 + self.cells
    }

    fn push(&mut self, alive: bool) -> Result<(), ReadError> {
        if alive {
            bits::set_run(&mut self.packed, self.cells, 1)?;
        }
        self.cells += 1;
        Ok(())
    }
}

/// Drops the `array(` and `dtype=…` that NumPy prints around the first and last rows.
pub(super) fn without_array_call(text: &str) -> &str {
    let text = text.split_once("array(").map_or(text, |(_, rows)| rows);
    text.split_once("dtype=").map_or(text, |(rows, _)| rows)
}

/// The digit that a whole word stands for, such as `True` or `1.0e+00`. `None` if each character
/// is a cell.
fn value(word: &str, is_whole_row: bool) -> Result<Option<char>, String> {
    if word.len() == 1 {
        return Ok(None);
    }
    if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") {
        return Ok(Some(if word.len() == 4 { '1' } else { '0' }));
    }
    // Alone on its line, `1.` is a live and a dead cell.
    let is_decimal = word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        && word.contains(['.', ',', 'e', 'E'])
        && (!is_whole_row || word.contains('0') && word[1..].starts_with('.'));
    match is_decimal.then(|| word.replace(',', ".").parse::<f64>()) {
        Some(Ok(0.0)) => Ok(Some('0')),
        Some(Ok(1.0)) => Ok(Some('1')),
        Some(Ok(_)) => Err(format!("the value {} is neither 0 nor 1", excerpt(word))),
        _ => Ok(None),
    }
}
