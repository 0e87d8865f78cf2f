//! Finds a grid in some output without being told its size or its symbols.

use std::cmp::Reverse;

use lifebench_engine::Size;

use crate::text;

/// A smaller grid is more likely a few lines of numbers.
const FEWEST_CELLS_A_SIDE: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub size: Size,
    /// One or two, the commoner first.
    pub symbols: Vec<char>,
}

/// Lines that follow each other, with the same number of cells.
struct Block {
    rows: usize,
    columns: usize,
    counts: Vec<(char, usize)>,
}

impl Block {
    /// `None` if the line has more symbols than two.
    fn of_line(cells: impl Iterator<Item = char>) -> Option<Self> {
        let mut block = Self { rows: 1, columns: 0, counts: Vec::new() };
        for cell in cells {
            block.columns += 1;
            block.count(cell, 1)?;
        }
        Some(block)
    }

    fn count(&mut self, symbol: char, times: usize) -> Option<()> {
        match self.counts.iter().position(|&(known, _)| known == symbol) {
            Some(place) => self.counts[place].1 += times,
            None if self.counts.len() < 2 => self.counts.push((symbol, times)),
            None => return None,
        }
        Some(())
    }

    fn joined(&self, next: &Self) -> Option<Self> {
        let mut both = Self { rows: self.rows + 1, counts: self.counts.clone(), ..*self };
        for &(symbol, times) in &next.counts {
            both.count(symbol, times)?;
        }
        if self.columns == next.columns { Some(both) } else { None }
    }

    fn into_shape(mut self) -> Option<Shape> {
        if self.rows.min(self.columns) < FEWEST_CELLS_A_SIDE {
            return None;
        }
        self.counts.sort_by_key(|&(_, count)| Reverse(count));
        let symbols = self.counts.iter().map(|&(symbol, _)| symbol).collect();
        Some(Shape { size: Size::new(self.rows as u64, self.columns as u64).ok()?, symbols })
    }
}

pub fn last_shape(bytes: &[u8]) -> Option<Shape> {
    let text = text::plain(bytes);
    let text = super::with_whole_numbers(&text);
    let is_bar = |c: char| "|│".contains(c);
    let is_mark = |c: char| !c.is_whitespace() && !",;[]".contains(c) && !is_bar(c);
    // Blanks part the cells, or else they are the dead ones.
    last_with(&text, is_mark).or_else(|| last_with(&text, |c| !is_bar(c)))
}

fn last_with(text: &str, is_cell: impl Fn(char) -> bool) -> Option<Shape> {
    let mut last = None;
    let mut block: Option<Block> = None;
    for line in text.lines() {
        // A row may follow the number of its rank.
        let line = line.rsplit_once(": ").map_or(line, |(_, row)| row);
        let row = Block::of_line(line.chars().filter(|&c| is_cell(c)));
        let longer = block.as_ref().zip(row.as_ref()).and_then(|(block, row)| block.joined(row));
        if longer.is_none() {
            last = block.and_then(Block::into_shape).or(last);
        }
        block = longer.or(row);
    }
    block.and_then(Block::into_shape).or(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape_of(text: &str) -> Option<(String, String)> {
        let shape = last_shape(text.as_bytes())?;
        Some((shape.size.to_string(), shape.symbols.iter().collect()))
    }

    #[test]
    fn a_grid_is_found_with_its_size_and_symbols() {
        let spaced = format!("Final 5:\n{}Time: 3\n", "- * - - - -\n".repeat(5));
        assert_eq!(shape_of(&spaced), Some(("5x6".into(), "-*".into())));
        assert_eq!(shape_of(&"|x      |\n".repeat(6)), Some(("6x7".into(), " x".into())));
        assert_eq!(shape_of(&"Time: 0.25\n".repeat(9)), None);
        assert_eq!(shape_of(&"1 0\n".repeat(9)), None);
    }
}
