//! A teacher's CSV file or list, read so that it can be written again in its own layout.

use std::{fs, path::Path};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use lifebench_harness::spreadsheet::{Text, is_blank, split_untrimmed};
use lifebench_programs::{Error, Result, text};

/// Stands for the delimiter of a list, whose lines are not split.
const NO_DELIMITER: u8 = 0x1F;

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) rows: Vec<Row>,
    delimiter: u8,
    /// Its first line, if that names the delimiter for Excel.
    declaration: Option<String>,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    line_end: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// From 1.
    pub(crate) line: usize,
    /// With any blanks round them.
    pub(crate) cells: Vec<String>,
}

impl Row {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim())
    }

    pub(crate) fn filled_cells(&self) -> usize {
        self.texts().filter(|cell| !cell.is_empty()).count()
    }

    pub(crate) fn set(&mut self, column: usize, value: String) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = value;
    }
}

/// With either decimal mark.
pub(crate) fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The lines that say something, each with its number. A line break inside quotes belongs to its cell.
fn content_lines(text: &str) -> Vec<(usize, &str)> {
    // After a stray quote, all the rest would be one line.
    let has_paired_quotes = text.matches('"').count().is_multiple_of(2);
    let (mut is_quoted, mut previous) = (false, '\n');
    let ends_line = |c: char| {
        // A quote in the middle of a cell, as in `5" disk`, opens nothing.
        let may_open = has_paired_quotes && "\n,;\t|\"".contains(previous);
        if c == '"' {
            is_quoted = !is_quoted && may_open;
        }
        previous = c;
        c == '\n' && !is_quoted
    };
    let (mut lines, mut number) = (Vec::new(), 1);
    for line in text.split(ends_line) {
        let is_comment = line.trim_start().starts_with("# ") || line.starts_with("```");
        if !is_blank(line) && !is_comment {
            lines.push((number, line));
        }
        number += 1 + line.matches('\n').count();
    }
    lines
}

fn cells_of(line: &str, delimiter: u8) -> Vec<String> {
    split_untrimmed(line, delimiter).iter().map(String::from).collect()
}

/// The one that splits the most lines, and then into the most cells. A comma comes last, since names and
/// numbers hold commas too.
fn delimiter_of(lines: &[(usize, &str)]) -> u8 {
    let split_lines = |&delimiter: &u8| {
        lines.iter().filter(|(_, line)| cells_of(line, delimiter).len() > 1).count()
    };
    // Of several that are equal, the last is taken.
    let best = [b',', b'|', b';', b'\t'].into_iter().max_by_key(split_lines).unwrap_or(b',');
    if split_lines(&best) == 0 { NO_DELIMITER } else { best }
}

impl Sheet {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(|cause| Error::cannot_read(path, cause))?;
        Self::parse(&bytes).map_err(|cause| Error::in_file(path, cause))
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = text::decode(bytes);
        if text.contains('\0') || text.starts_with("PK\x03") {
            return Err("it is not text; save it as CSV".to_owned());
        }
        let mut lines = content_lines(&text);
        let is_declared =
            lines.first().is_some_and(|(_, line)| line.to_lowercase().starts_with("sep="));
        let declaration = is_declared.then(|| lines.remove(0).1.to_owned());
        let delimiter = delimiter_of(&lines);
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let row = |&(line, text): &(usize, &str)| Row { line, cells: cells_of(text, delimiter) };
        Ok(Self {
            rows: lines.iter().map(row).filter(|row| row.filled_cells() > 0).collect(),
            delimiter,
            declaration,
            encoding: marked.unwrap_or(if str::from_utf8(bytes).is_ok() {
                UTF_8
            } else {
                WINDOWS_1252
            }),
            has_byte_order_mark: marked.is_some(),
            line_end: if bytes.contains(&b'\r') { "\r\n" } else { "\n" },
        })
    }

    /// In a list of names such as `Silva, Ana`, the comma ends no cell.
    pub(crate) fn join_names_split_at_commas(&mut self) {
        let is_a_name = |row: &Row| match &row.cells[..] {
            [_] => true,
            [_, first_name] => {
                first_name.starts_with(' ')
                    && !row.cells.concat().contains(|c: char| c == '@' || c.is_ascii_digit())
            }
            _ => false,
        };
        if self.delimiter == b',' && self.rows.iter().all(is_a_name) {
            self.rows.iter_mut().for_each(|row| row.cells = vec![row.cells.join(",")]);
        }
    }

    pub(crate) fn is_split_at_commas(&self) -> bool {
        self.delimiter == b','
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// Such numbers are the rows' own, and pass to other students when one leaves the class.
    pub(crate) fn counts_its_rows_in(&self, column: usize) -> bool {
        let numbers: Vec<f64> =
            self.rows.iter().filter_map(|row| number_in(row.cell(column))).collect();
        numbers.first().is_some_and(|&first| first <= 1.0) && numbers.is_sorted_by(|a, b| a < b)
    }

    /// A spreadsheet separates by semicolons where the comma is taken.
    pub(crate) fn usual_decimal_mark(&self) -> char {
        if self.delimiter == b';' { ',' } else { '.' }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut text = String::from(if self.has_byte_order_mark { "\u{FEFF}" } else { "" });
        if let Some(declaration) = &self.declaration {
            text += &format!("{declaration}{}", self.line_end);
        }
        let delimiter = if self.delimiter == NO_DELIMITER { b',' } else { self.delimiter };
        let terminator = match self.line_end {
            "\n" => csv::Terminator::Any(b'\n'),
            _ => csv::Terminator::CRLF,
        };
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(delimiter)
            .terminator(terminator)
            .from_writer(Vec::new());
        for row in &self.rows {
            writer
                .write_record(row.cells.iter().map(|cell| as_text(cell)))
                .expect("memory takes it");
        }
        text += &String::from_utf8_lossy(&writer.into_inner().expect("memory takes it"));
        // The library reads UTF-16, and does not write it.
        match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }
}

/// A platform reads its own `-` and its negative numbers again, and neither is a formula.
fn as_text(cell: &str) -> String {
    let digits = cell.trim().strip_prefix(['-', '+']).unwrap_or(cell);
    if digits.chars().all(|c| c.is_ascii_digit() || ['.', ',', ' '].contains(&c)) {
        return cell.to_owned();
    }
    Text(cell.to_owned()).guarded()
}
