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

fn is_formula(field: &str) -> bool {
    field.trim_start_matches(['\'', ' ', '\t']).starts_with(['=', '+', '-', '@'])
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(&format_args!(
            "{}{}",
            if is_formula(&self.0) { "'" } else { "" },
            self.0
        ))
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let field = String::deserialize(input)?;
        Ok(Self(
            field.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(&field).to_owned(),
        ))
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
        (!field.is_empty()).then(|| field.parse().map_err(D::Error::custom)).transpose().map(Self)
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
    pub(super) fn value(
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
pub(crate) fn delimiter_of(header: &str) -> u8 {
    let uses = |delimiter: &u8| header.bytes().filter(|byte| byte == delimiter).count();
    [b'|', b'\t', b';', b','].into_iter().max_by_key(uses).unwrap_or(b',')
}

/// The fields of one line, trimmed.
pub(crate) fn split(line: &str, delimiter: u8) -> csv::StringRecord {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .trim(csv::Trim::All)
        .buffer_capacity(line.len().max(1))
        .from_reader(line.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}

pub(crate) fn is_blank(line: &str) -> bool {
    line.trim_matches([',', ';', '\t', ' ', '"', '\x1A']).is_empty()
}
