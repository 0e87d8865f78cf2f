//! How a made-up program reads its file: as `scanf` and `fgets` do, and mostly without a check.

use super::{Care, Cells, Field, Settings, Student};
use crate::pretend::Grid;

pub(super) struct Start {
    pub(super) grid: Grid,
    /// By cell, for a program that copies them through.
    pub(super) unknown_symbols: Vec<Option<char>>,
}

/// Each method returns `None` where the program refuses the file.
pub(super) struct Reader<'a> {
    student: &'a Student,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub(super) fn new(student: &'a Student, file: &'a [u8]) -> Self {
        Self { student, rest: file }
    }

    fn take_while(&mut self, is_taken: impl Fn(&u8) -> bool) -> &'a [u8] {
        let (taken, rest) =
            self.rest.split_at(self.rest.iter().take_while(|&byte| is_taken(byte)).count());
        self.rest = rest;
        taken
    }

    fn line(&mut self) -> &'a [u8] {
        let line = self.take_while(|&byte| byte != b'\n');
        self.rest = self.rest.get(1..).unwrap_or_default();
        line
    }

    fn character(&mut self) -> Option<char> {
        self.rest = self.rest.trim_ascii_start();
        self.rest.split_off_first().map(|&byte| char::from(byte))
    }

    fn number(&mut self) -> Option<usize> {
        self.rest = self.rest.trim_ascii_start();
        str::from_utf8(self.take_while(u8::is_ascii_digit)).ok()?.parse().ok()
    }

    /// What a careless program makes of something that may be missing.
    fn or_ignored<T>(&self, found: Option<T>, instead: T) -> Option<T> {
        if self.student.care == Care::Refuses { found } else { found.or(Some(instead)) }
    }

    pub(super) fn header(&mut self, settings: &mut Settings) -> Option<()> {
        if let Cells::Picture(live) = self.student.reads {
            let is_picture = self.line() == b"P5";
            (settings.columns, settings.rows) = (self.number()?, self.number()?);
            let is_its_level = self.number()? == usize::from(live);
            self.line();
            return (is_picture && is_its_level).then_some(());
        }
        for &field in &self.student.header {
            if field == Field::Magic {
                (self.line() == b"P1").then_some(())?;
            } else {
                let number = self.number();
                settings.set(field, self.or_ignored(number, 0)?);
            }
        }
        if !self.student.header.is_empty() {
            self.line();
        }
        Some(())
    }

    pub(super) fn board(&mut self, settings: &mut Settings) -> Option<Start> {
        let Settings { rows, columns, .. } = *settings;
        let grid = Grid { rows: rows as isize, columns: columns as isize, cells: Vec::new() };
        let mut start = Start { grid, unknown_symbols: Vec::new() };
        let count = rows * columns;
        match self.student.reads {
            Cells::Grid { live, dead, is_spaced } => {
                for _ in 0..rows {
                    let line = self.line();
                    for column in 0..columns {
                        let byte = line.get(if is_spaced { 2 * column } else { column });
                        self.add(&mut start, byte.map(|&byte| char::from(byte)), [dead, live])?;
                    }
                }
            }
            Cells::Characters { live, dead } => {
                for _ in 0..count {
                    let symbol = self.character();
                    self.add(&mut start, symbol, [dead, live])?;
                }
            }
            Cells::Numbers => {
                for _ in 0..count {
                    let digit = self.number().and_then(|number| ['0', '1'].get(number).copied());
                    self.add(&mut start, digit, ['0', '1'])?;
                }
            }
            Cells::Pairs { .. } => start.grid.cells = self.pairs(settings)?,
            Cells::Picture(_) => {
                start.grid.cells = self.rest.get(..count)?.iter().map(|&level| level > 0).collect();
            }
        }
        if self.student.has_count_below {
            let number = self.number();
            settings.generations = self.or_ignored(number, 0)?;
        }
        Some(start)
    }

    fn add(&self, start: &mut Start, symbol: Option<char>, [dead, live]: [char; 2]) -> Option<()> {
        let is_known = |symbol: &char| [dead, live].contains(symbol);
        start.grid.cells.push(self.or_ignored(symbol.filter(is_known), dead)? == live);
        let is_copied = self.student.care == Care::CopiesThrough;
        start.unknown_symbols.push(symbol.filter(|symbol| is_copied && !is_known(symbol)));
        Some(())
    }

    fn pairs(&mut self, settings: &Settings) -> Option<Vec<bool>> {
        let Cells::Pairs { is_row_first, origin, gap } = self.student.reads else { return None };
        let mut cells = vec![false; settings.rows * settings.columns];
        for _ in 0..settings.population.unwrap_or(usize::MAX) {
            let Some(first) = self.number() else { break };
            if gap != ' ' && self.character() != Some(gap) {
                return self.or_ignored(None, cells);
            }
            let Some(second) = self.number() else { break };
            let (row, column) = if is_row_first { (first, second) } else { (second, first) };
            let (row, column) = (row.wrapping_sub(origin), column.wrapping_sub(origin));
            let is_inside = row < settings.rows && column < settings.columns;
            if self.or_ignored(is_inside.then_some(true), false)? {
                cells[row * settings.columns + column] = true;
            }
        }
        Some(cells)
    }
}
