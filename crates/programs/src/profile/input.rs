//! How a program wants its starting board.

use lifebench_engine::Size;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Grid,
    Pairs,
    Pgm,
    Rle,
    /// A byte for each cell, row by row, and nothing between them.
    Bytes,
    /// A line for each row, with the length and the symbol of each run of cells.
    Runs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    pub file: Option<String>,
    /// `None` is the matrix file's size line above a grid, and nothing above pairs.
    pub header: Option<String>,
    /// The lines below the cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footer: Option<String>,
    /// Whether the file's last line has a line end.
    #[serde(skip_serializing_if = "is_true")]
    pub last_newline: bool,
    pub layout: Layout,
    /// In a PGM, the greatest value, and among bytes, a live cell's.
    pub live: Option<String>,
    pub dead: String,
    pub separator: String,
    pub pair: String,
    /// The number of the first row and column, in pairs.
    pub origin: usize,
}

fn is_true(value: &bool) -> bool {
    *value
}

impl Default for Input {
    fn default() -> Self {
        Self {
            file: None,
            header: None,
            footer: None,
            last_newline: true,
            layout: Layout::Grid,
            live: None,
            dead: "0".to_owned(),
            separator: String::new(),
            pair: "{row},{column}".to_owned(),
            origin: 0,
        }
    }
}

impl Input {
    pub fn live(&self) -> &str {
        self.live.as_deref().unwrap_or(if self.layout == Layout::Pgm { "255" } else { "1" })
    }

    /// PGM and RLE have headers of their own.
    pub fn header_for(&self, size: Size) -> &str {
        match (self.layout, &self.header) {
            (Layout::Pgm | Layout::Rle, _) | (Layout::Pairs | Layout::Bytes, None) => "",
            (_, Some(header)) => header,
            (Layout::Grid | Layout::Runs, None) if size.rows() == size.columns() => "{rows}",
            (Layout::Grid | Layout::Runs, None) => "{rows} {columns}",
        }
    }

    pub fn extension(&self) -> &'static str {
        match self.layout {
            Layout::Grid | Layout::Pairs | Layout::Runs => "txt",
            Layout::Pgm => "pgm",
            Layout::Rle => "rle",
            Layout::Bytes => "bin",
        }
    }
}
