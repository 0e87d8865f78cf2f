//! CSV that is safe to open in a spreadsheet, and that still reads after one has saved it.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A line for each row, after the column names if `has_header`. Those come from a row, so they are
/// missing if there is none.
pub fn to_csv(rows: impl IntoIterator<Item = impl Serialize>, has_header: bool) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().has_headers(has_header).from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| writer.serialize(row))
        .expect("a row is flat, and memory takes every write");
    writer.into_inner().expect("memory takes every write")
}

/// Somebody's words. An apostrophe in front makes a spreadsheet show a formula as text.
#[derive(Clone, Debug, Default)]
pub struct Text(pub String);

/// A spreadsheet that is set to another delimiter than the comma starts a new cell after each of these.
const OTHER_CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches(['\'', '"', ' ']).starts_with(['=', '+', '-', '@'])
}

impl Text {
    pub fn guarded(&self) -> String {
        let mut field = String::new();
        for cell in self.0.split_inclusive(OTHER_CELL_ENDS) {
            if is_formula(cell) {
                field.push('\'');
            }
            field += cell;
        }
        field
    }

    pub fn unguarded(field: &str) -> Self {
        let cells =
            field.split_inclusive(OTHER_CELL_ENDS).map(|cell| match cell.strip_prefix('\'') {
                Some(rest) if is_formula(rest) => rest,
                _ => cell,
            });
        Self(cells.collect())
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&self.guarded())
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self::unguarded(&String::deserialize(input)?))
    }
}

/// A value by its name, or an empty field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Optional<T>(pub Option<T>);

impl<T: Display> Serialize for Optional<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().map(ToString::to_string).unwrap_or_default().serialize(output)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Optional<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let field = String::deserialize(input)?;
        if field.is_empty() {
            return Ok(Self(None));
        }
        Ok(Self(Some(field.parse().map_err(D::Error::custom)?)))
    }
}

/// A number as it stands in the file, or an empty field.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Decimal(String);

impl Decimal {
    pub fn new(number: Option<f64>, decimals: usize) -> Self {
        Self(number.map(|number| format!("{number:.decimals$}")).unwrap_or_default())
    }

    /// A file has one `decimal_mark`. A second is a thousands separator that a spreadsheet put in.
    pub(crate) fn value(
        &self,
        name: &str,
        decimal_mark: &mut Option<char>,
    ) -> Result<Option<f64>, String> {
        const LARGEST: f64 = 1e9;

        let text = &self.0;
        if text.is_empty() {
            return Ok(None);
        }
        let mut marks = text.chars().filter(|c| matches!(c, '.' | ','));
        if marks.next().is_some_and(|mark| *decimal_mark.get_or_insert(mark) != mark)
            || marks.next().is_some()
        {
            return Err(format!(
                "`{name}` is {text:?}; a spreadsheet seems to have taken decimal points for thousands separators"
            ));
        }
        let value = text.replace(',', ".").parse().ok().filter(|s| (0.0..LARGEST).contains(s));
        value.map(Some).ok_or(format!("`{name}` is {text:?}, not a positive number"))
    }
}

/// The delimiter of a line of column names.
pub fn delimiter_of(header: &str) -> u8 {
    let uses = |delimiter: &u8| header.bytes().filter(|byte| byte == delimiter).count();
    [b'|', b'\t', b';', b','].into_iter().max_by_key(uses).unwrap_or(b',')
}

/// The fields of one line, trimmed.
pub fn split(line: &str, delimiter: u8) -> csv::StringRecord {
    let mut fields = split_untrimmed(line, delimiter);
    fields.trim();
    fields
}

pub fn split_untrimmed(line: &str, delimiter: u8) -> csv::StringRecord {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(line.len().max(1))
        .from_reader(line.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}

pub fn is_blank(line: &str) -> bool {
    line.trim_matches([',', ';', '\t', ' ', '"', '\x1A']).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_no_formula_whichever_delimiter_splits_it_and_reads_back_whole() {
        for text in ["=1", "ana;=1+1;", "a\t @b", "a;\"+1\"", "a;'=1", "a\n-1", "a;b-1", "'a"] {
            let line = String::from_utf8(to_csv([(0, Text(text.to_owned()))], false)).unwrap();
            for cell in line[2..].split(OTHER_CELL_ENDS) {
                assert!(!cell.trim_matches(['"', ' ']).starts_with(['=', '+', '-', '@']), "{line}");
            }
            let (_, read): (u8, Text) = split(&line, b',').deserialize(None).unwrap();
            assert_eq!(read.0, text);
        }
    }
}
