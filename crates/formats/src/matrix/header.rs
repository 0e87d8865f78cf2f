//! The size line: `4`, `4 4`, `4 x 4`, `M = 4`, `rows: 2, columns: 3`.

use lifebench_engine::Size;

use super::symbols::is_separator;
use crate::{ReadError, error::count, lines::whole_number};

/// What a file says of its size. A side is `None` until a line names it.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) line: u64,
    pub(super) rows: Option<u64>,
    pub(super) columns: Option<u64>,
    /// One number stands for both sides, unless a second follows.
    is_single: bool,
}

impl Header {
    pub(super) fn parse(line: u64, text: &str) -> Option<Self> {
        const LONGEST: usize = 200;
        let text = text.trim_matches(is_separator);
        let has_empty_field = [",,", ";;"].iter().any(|gap| text.contains(gap));
        if text.len() > LONGEST || has_empty_field {
            return None;
        }
        let text = text.to_lowercase();
        let single = |side| Self { line, rows: Some(side), columns: Some(side), is_single: true };
        let thousands = [",000", ".000", " 000"].iter().find_map(|end| text.strip_suffix(end));
        if let Some(thousands) = thousands.and_then(whole_number) {
            return Some(single(thousands.saturating_mul(1000)));
        }

        let mut header = Self { line, rows: None, columns: None, is_single: false };
        let (mut unnamed, mut label) = (Vec::new(), None);
        let words = text.split(|c| is_separator(c) || "=:x×*".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            match (word, number(word)) {
                (_, Some(side)) => match label.take() {
                    Some("rows" | "height") => header.rows = Some(side),
                    Some(_) => header.columns = Some(side),
                    None => unnamed.push(side),
                },
                ("rows" | "height" | "columns" | "cols" | "width", _) => label = Some(word),
                ("m" | "n" | "size" | "by" | "dimension" | "dimensions", _) => {}
                _ => return None,
            }
        }
        match (&unnamed[..], header.rows.or(header.columns), label) {
            ([], Some(_), None) => Some(header),
            (&[side], None, None) => Some(single(side)),
            (&[rows, columns], None, None) => {
                Some(Self { rows: Some(rows), columns: Some(columns), ..header })
            }
            _ => None,
        }
    }

    /// This header completed by a `later` line, if the two give one side each.
    pub(super) fn completed_by(self, later: Self) -> Option<Self> {
        let (rows, columns) = match (self.rows, self.columns, later.rows, later.columns) {
            _ if self.is_single && later.is_single => (self.rows, later.columns),
            (rows, None, None, columns) | (None, columns, rows, None) => (rows, columns),
            _ => return None,
        };
        Some(Self { rows, columns, is_single: false, ..self })
    }

    pub(super) fn check_limits(self) -> Result<(), ReadError> {
        Size::new(self.rows.unwrap_or(1), self.columns.unwrap_or(1))
            .map(drop)
            .map_err(|error| ReadError::at_line(self.line, error))
    }

    pub(super) fn check_against(self, rows: u64, columns: u64) -> Result<(), ReadError> {
        let said = (self.rows.unwrap_or(rows), self.columns.unwrap_or(columns));
        let cause = if said == (rows, columns) {
            return Ok(());
        } else if said.1 == columns {
            format!("the board has {}, not {} as the header says", count(rows, "row"), said.0)
        } else {
            let hint = if said == (columns, rows) { "; the rows come first" } else { "" };
            format!(
                "the header says {} by {}, the board is {rows} by {columns}{hint}",
                said.0, said.1
            )
        };
        Err(ReadError::at_line(self.line, cause))
    }
}

/// `4`, or `4.0` as a spreadsheet or NumPy writes it.
fn number(word: &str) -> Option<u64> {
    whole_number(word).or_else(|| {
        let value: f64 = word.parse().ok().filter(|_| word.contains('.'))?;
        (value >= 1.0 && value.fract() == 0.0).then_some(value as u64)
    })
}
