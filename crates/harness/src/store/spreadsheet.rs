//! CSV that is safe to open in a spreadsheet, and that still reads after one has saved it.

use std::borrow::Cow;

use crate::plan::Key;

pub(crate) const KEY_COLUMNS: [&str; 7] =
    ["contestant", "kernel", "boundary", "rows", "columns", "generations", "threads"];

pub(crate) fn key_fields(key: &Key) -> Vec<String> {
    let numbers = [key.rows as u64, key.columns as u64, key.generations, key.threads as u64];
    let words = [&key.contestant, &key.kernel, &key.boundary].map(String::clone);
    words.into_iter().chain(numbers.map(|number| number.to_string())).collect()
}

/// One line. No field may be a negative number, which would be taken for a formula.
pub(crate) fn csv_line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let fields = fields.into_iter().map(|field| defused(field.as_ref()).into_owned());
    writer.write_record(fields).expect("memory takes every write");
    writer.into_inner().expect("memory takes every write")
}

/// An apostrophe makes a spreadsheet show a formula as text.
fn defused(field: &str) -> Cow<'_, str> {
    if is_formula(field) { format!("'{field}").into() } else { field.into() }
}

pub(super) fn restored(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(field)
}

fn is_formula(field: &str) -> bool {
    field.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// UTF-8 or marked UTF-16, or else the code page of Western Excel; every line end becomes LF.
pub(super) fn decode(bytes: &[u8]) -> String {
    // A torn last line may end inside a character.
    let whole_lines = &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)];
    let is_utf_8 = std::str::from_utf8(whole_lines).is_ok();
    let encoding = if is_utf_8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The delimiter of a line of column names.
pub(super) fn delimiter_of(header: &str) -> u8 {
    let uses = |delimiter: &u8| header.bytes().filter(|byte| byte == delimiter).count();
    [b'|', b'\t', b';', b','].into_iter().max_by_key(uses).unwrap_or(b',')
}

/// The fields of one line, trimmed.
pub(super) fn split(line: &str, delimiter: u8) -> csv::StringRecord {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .trim(csv::Trim::All)
        .buffer_capacity(line.len().max(1))
        .from_reader(line.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}
