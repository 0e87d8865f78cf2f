//! How a program wants its starting board.

use std::{
    io::{self, BufWriter, Write},
    path::{Component, Path},
};

use lifebench_engine::Board;
use lifebench_formats::Format;
use serde::{Deserialize, Serialize};

use super::{Profile, Verification};
use crate::{Task, command};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Grid,
    Pairs,
    Pgm,
    Rle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    pub file: Option<String>,
    /// `None` is the matrix file's size line above a grid, and nothing above pairs.
    pub header: Option<String>,
    pub layout: Layout,
    /// In a PGM, the greatest value.
    pub live: Option<String>,
    pub dead: String,
    pub separator: String,
    pub pair: String,
    /// The number of the first row and column, in pairs.
    pub origin: usize,
}

impl Default for Input {
    fn default() -> Self {
        let [dead, separator, pair] = ["0", "", "{row},{column}"].map(String::from);
        Self {
            file: None,
            header: None,
            layout: Layout::Grid,
            live: None,
            dead,
            separator,
            pair,
            origin: 0,
        }
    }
}

impl Input {
    pub(crate) fn live(&self) -> &str {
        self.live.as_deref().unwrap_or(if self.layout == Layout::Pgm { "255" } else { "1" })
    }

    pub(super) fn validate(&self) -> Result<(), (&'static str, String)> {
        let header = self.header.as_deref().unwrap_or_default();
        command::check_placeholders(header, &[]).map_err(|cause| ("header", cause))?;
        if self.layout == Layout::Pgm && !self.live().parse().is_ok_and(|level: u8| level > 0) {
            return Err(("live", "in a PGM, live is the greatest value, from 1 to 255".to_owned()));
        }
        if self.live() == self.dead || self.live().is_empty() || self.dead.is_empty() {
            return Err(("live", "live and dead must differ, and neither may be empty".to_owned()));
        }
        if self.origin > 1 {
            return Err(("origin", "cells count from 0 or from 1".to_owned()));
        }
        validate_pair(&self.pair)
    }

    pub(crate) fn extension(&self) -> &'static str {
        match self.layout {
            Layout::Grid | Layout::Pairs => "txt",
            Layout::Pgm => "pgm",
            Layout::Rle => "rle",
        }
    }
}

pub(super) fn validate_pair(pair: &str) -> Result<(), (&'static str, String)> {
    let is_whole = pair.contains("{row}") && pair.contains("{column}");
    is_whole.then_some(()).ok_or(("pair", "a pair needs both {row} and {column}".to_owned()))
}

pub(super) fn stays_inside(file: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    Path::new(file).file_name().is_some()
        && Path::new(file).components().all(is_plain)
        && !file.contains('\0')
}

impl Profile {
    /// Writes a task's board as the program wants it.
    pub fn write_input(&self, output: impl Write, task: &Task<'_>) -> io::Result<()> {
        let (input, board, game) = (&self.input, task.board, self.game());
        let (rows, columns) = (board.size().rows(), board.size().columns());
        let mut output = BufWriter::with_capacity(1 << 18, output);
        let size_line = if rows == columns { "{rows}" } else { "{rows} {columns}" };
        let header = input.header.as_deref().unwrap_or(if input.layout == Layout::Grid {
            size_line
        } else {
            ""
        });
        if matches!(input.layout, Layout::Grid | Layout::Pairs) && !header.is_empty() {
            let header = task.fill(header, game);
            writeln!(output, "{}", header.strip_suffix('\n').unwrap_or(&header))?;
        }
        match input.layout {
            Layout::Grid => {
                let cells = [input.dead.as_bytes(), input.live().as_bytes()];
                write_cells(&mut output, board, cells, input.separator.as_bytes(), b"\n")?;
            }
            Layout::Pgm => {
                let level: u8 = input.live().parse().map_err(io::Error::other)?;
                writeln!(output, "P5\n{columns} {rows}\n{level}")?;
                write_cells(&mut output, board, [&[0], &[level]], b"", b"")?;
            }
            Layout::Pairs => {
                let places =
                    (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
                for (row, column) in places.filter(|&(row, column)| board.get(row, column)) {
                    let [row, column] =
                        [row, column].map(|index| (index + input.origin).to_string());
                    writeln!(
                        output,
                        "{}",
                        input.pair.replace("{row}", &row).replace("{column}", &column)
                    )?;
                }
            }
            Layout::Rle => {
                let mut text = Vec::new();
                lifebench_formats::write_with_rule(
                    &mut text,
                    board,
                    game.boundary,
                    game.rule,
                    Format::Rle,
                )?;
                if self.verify == Verification::Unbounded {
                    // The first colon starts the rule's suffix, which names the grid.
                    let suffix = text.iter().position(|&byte| byte == b':').unwrap_or(0);
                    let length = text[suffix..].iter().take_while(|&&byte| byte != b'\n').count();
                    text.drain(suffix..suffix + length);
                }
                output.write_all(&text)?;
            }
        }
        output.flush()
    }
}

/// `cells` is dead, then live.
fn write_cells(
    output: &mut impl Write,
    board: &Board,
    cells: [&[u8]; 2],
    separator: &[u8],
    row_end: &[u8],
) -> io::Result<()> {
    let columns = board.size().columns();
    let spell = |byte: u8, count: usize| -> Vec<u8> {
        (0..count)
            .map(|bit| cells[usize::from(byte >> bit & 1)])
            .collect::<Vec<_>>()
            .join(separator)
    };
    // Eight cells at a time, since a sweep writes a large board before every run.
    let eights: Vec<Vec<u8>> =
        (0..=255).map(|byte| [&spell(byte, 8), separator].concat()).collect();
    for row in 0..board.size().rows() {
        let Some((&last, whole)) = board.packed_row(row).split_last() else { continue };
        whole.iter().try_for_each(|&byte| output.write_all(&eights[usize::from(byte)]))?;
        output.write_all(&spell(last, columns - 8 * whole.len()))?;
        output.write_all(row_end)?;
    }
    Ok(())
}
