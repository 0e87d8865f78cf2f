//! The lines above the rows: `4`, `4 x 4`, `M = 4`, `rows: 2, columns: 3`, and perhaps a generation
//! count among them. The rows decide which numbers are the size.

use super::symbols::is_separator;
use crate::{ReadError, bounds::CellLimit, error::count, lines::whole_number};

/// Rows, columns and generations.
const MOST_NUMBERS: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Header {
    pub(super) line: u64,
    /// The sides that the file names as such.
    rows: Option<u64>,
    columns: Option<u64>,
    unnamed: Vec<u64>,
}

/// One way to read a header's numbers. A side is `None` if the file leaves it out.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) rows: Option<u64>,
    pub(super) columns: Option<u64>,
    generations: Option<u64>,
}

impl Reading {
    fn fits(self, rows: u64, columns: u64) -> bool {
        (self.rows.unwrap_or(rows), self.columns.unwrap_or(columns)) == (rows, columns)
    }

    pub(super) fn note(self, rows: u64, columns: u64) -> Option<String> {
        self.generations.map(|generations| {
            format!("the board is {rows} by {columns}, so the header's {generations} is taken for a generation count, and is not used")
        })
    }
}

impl Header {
    pub(super) fn parse(line: u64, text: &str) -> Option<Self> {
        const LONGEST: usize = 200;

        let text = text.trim_matches(is_separator);
        if text.len() > LONGEST || [",,", ";;"].iter().any(|gap| text.contains(gap)) {
            return None;
        }
        let text = text.to_lowercase();
        let mut header = Self { line, ..Self::default() };
        let thousands = [",000", ".000", " 000"].iter().find_map(|end| text.strip_suffix(end));
        if let Some(thousands) = thousands.and_then(whole_number) {
            return Some(Self { unnamed: vec![thousands.saturating_mul(1000)], ..header });
        }
        let mut label = None;
        let words = text.split(|c| is_separator(c) || "=:x×*".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            match (word, number(word)) {
                (_, Some(side)) => match label.take() {
                    Some("rows" | "height") => header.rows = Some(side),
                    Some(_) => header.columns = Some(side),
                    None => header.unnamed.push(side),
                },
                ("rows" | "height" | "columns" | "cols" | "width", _) => label = Some(word),
                ("m" | "n" | "size" | "by" | "dimension" | "dimensions", _) => {}
                ("generations" | "steps" | "iterations", _) if header.numbers() > 0 => {}
                _ => return None,
            }
        }
        (label.is_none() && (1..=MOST_NUMBERS).contains(&header.numbers())).then_some(header)
    }

    pub(super) fn is_one_number(&self) -> bool {
        self.numbers() == 1
    }

    fn numbers(&self) -> usize {
        self.unnamed.len() + self.rows.iter().chain(&self.columns).count()
    }

    /// This header with a `later` line, unless that makes too many numbers.
    pub(super) fn joined(&self, later: &Self) -> Option<Self> {
        let joined = Self {
            line: self.line,
            rows: self.rows.or(later.rows),
            columns: self.columns.or(later.columns),
            unnamed: [&self.unnamed[..], &later.unnamed].concat(),
        };
        let all = self.numbers() + later.numbers();
        (joined.numbers() == all && all <= MOST_NUMBERS).then_some(joined)
    }

    /// The likeliest first, and never none.
    pub(super) fn readings(&self) -> Vec<Reading> {
        let reading = |rows, columns, generations| Reading {
            rows: Some(rows),
            columns: Some(columns),
            generations,
        };
        match self.unnamed[..] {
            [n] if self.numbers() == 1 => vec![reading(n, n, None)],
            [a, b] if self.numbers() == 2 => {
                vec![reading(a, b, None), reading(a, a, Some(b)), reading(b, b, Some(a))]
            }
            [a, b, c] => vec![reading(a, b, Some(c)), reading(b, c, Some(a))],
            _ => vec![Reading {
                rows: self.rows,
                columns: self.columns,
                generations: self.unnamed.first().copied(),
            }],
        }
    }

    pub(super) fn allows_columns(&self, columns: u64) -> bool {
        self.readings().iter().any(|reading| reading.columns == Some(columns))
    }

    pub(super) fn fitting(&self, rows: u64, columns: u64) -> Option<Reading> {
        self.readings().into_iter().find(|reading| reading.fits(rows, columns))
    }

    /// Fails if the likeliest reading is past the limit.
    pub(super) fn check_limit(&self, limit: CellLimit) -> Result<(), ReadError> {
        let Reading { rows, columns, .. } = self.readings()[0];
        let size = limit.admit(rows.unwrap_or(1), columns.unwrap_or(1));
        size.map(drop).map_err(|cause| ReadError::at_line(self.line, cause))
    }

    /// Why no reading fits a board of this size.
    pub(super) fn mismatch(&self, rows: u64, columns: u64) -> ReadError {
        let readings = self.readings();
        let is_swapped = readings[0].fits(columns, rows);
        let same_width = readings.iter().find(|each| each.columns.unwrap_or(columns) == columns);
        if !is_swapped && let Some(Reading { rows: Some(said), .. }) = same_width {
            let found = count(rows, "row");
            let cause = format!("the board has {found}, not {said} as the header says");
            return ReadError::at_line(self.line, cause);
        }
        let cause = format!(
            "the header says {} by {}, the board is {rows} by {columns}{}",
            readings[0].rows.unwrap_or(rows),
            readings[0].columns.unwrap_or(columns),
            if is_swapped { "; the rows come first" } else { "" }
        );
        ReadError::at_line(self.line, cause)
    }
}

/// `4`, or `4.0` as a spreadsheet or NumPy writes it.
fn number(word: &str) -> Option<u64> {
    if !word.contains('.') {
        return whole_number(word);
    }
    let value: f64 = word.parse().ok()?;
    if value >= 1.0 && value.fract() == 0.0 { Some(value as u64) } else { None }
}
