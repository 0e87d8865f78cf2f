//! Stacks rows into frames of a known size.

use std::collections::BTreeMap;

use lifebench_engine::{Board, Size};

use super::rows::{self, Block, Stretch, Symbols, WIDEST_CELL};
use crate::fault::Cause;

type Rows<'a> = Vec<&'a [bool]>;

/// What is known of the output that the rows came from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) threads: usize,
    /// Its beginning was not kept, so its frames are counted off from its end.
    pub(super) is_headless: bool,
}

/// Each frame from one band of each rank, in whatever order the ranks printed them.
fn by_rank(blocks: &[Block], height: usize, source: Source) -> Option<Vec<Option<Rows<'_>>>> {
    let mut of_rank: BTreeMap<usize, Rows<'_>> = BTreeMap::new();
    for block in blocks {
        // Such a rank prints the whole board.
        if block.has_heading && block.rows.len() >= height {
            return None;
        }
        let rank = block.rank.filter(|&rank| rank <= source.threads)?;
        of_rank.entry(rank).or_default().extend(block.rows.iter().map(Vec::as_slice));
    }
    let total: usize = of_rank.values().map(Vec::len).sum();
    let band_of = |rows: &Rows<'_>| (rows.len() * height + total / 2) / total;
    let bands: Vec<usize> = of_rank.values().map(band_of).collect();
    if bands.len() < 2 || bands.contains(&0) || bands.iter().sum::<usize>() != height {
        return None;
    }
    let whole = of_rank.values().zip(&bands).map(|(rows, band)| rows.len() / band).min()?;
    let mut frames = vec![Vec::new(); whole];
    for (rows, &band) in of_rank.values().zip(&bands) {
        let lost = if source.is_headless { rows.len() - whole * band } else { 0 };
        for (frame, own) in frames.iter_mut().zip(rows[lost..].chunks(band)) {
            frame.extend(own);
        }
    }
    Some(frames.into_iter().map(Some).collect())
}

/// A block is a band of a frame, a frame, or several. `None` stands for rows that make no frame.
fn in_order(blocks: Vec<Rows<'_>>, height: usize) -> Vec<Option<Rows<'_>>> {
    let is_ruler = |rows: &Rows<'_>| {
        rows.len() <= 2 && rows.iter().all(|row| row.iter().all(|&cell| cell == row[0]))
    };
    let mut frames = Vec::new();
    let mut bands: Rows<'_> = Vec::new();
    let count = blocks.len();
    for (index, block) in blocks.into_iter().enumerate() {
        if !bands.is_empty() && bands.len() + block.len() > height {
            if !is_ruler(&bands) {
                frames.push(None);
            }
            bands.clear();
        }
        bands.extend(block);
        // The last block may have been cut off anywhere.
        let may_be_torn = index + 1 == count && bands.len() >= 2 * height;
        if bands.len().is_multiple_of(height) || may_be_torn {
            frames.extend(bands.chunks_exact(height).map(|frame| Some(frame.to_vec())));
            bands.clear();
        }
    }
    frames
}

pub(super) fn stack(blocks: &[Block], size: Size, source: Source) -> Vec<Option<Board>> {
    let height = size.rows();
    let frames = by_rank(blocks, height, source).unwrap_or_else(|| {
        let mut all: Vec<Rows<'_>> =
            blocks.iter().map(|block| block.rows.iter().map(Vec::as_slice).collect()).collect();
        if !source.is_headless {
            return in_order(all, height);
        }
        all.reverse();
        all.iter_mut().for_each(|rows| rows.reverse());
        let mut frames = in_order(all, height);
        frames.reverse();
        frames.iter_mut().flatten().for_each(|rows| rows.reverse());
        frames
    });
    let board = |rows: Rows<'_>| Board::from_fn(size, |row, column| rows[row][column]).ok();
    frames.into_iter().map(|rows| rows.and_then(board)).collect()
}

/// The rows of so many cells, however wide each cell is drawn.
fn blocks_of(lines: &[&str], symbols: &Symbols, columns: usize) -> Option<Vec<Block>> {
    let stretches: Vec<Stretch<'_>> = lines.iter().map(|line| symbols.stretch_in(line)).collect();
    for width in rows::widths(&stretches) {
        let step = (width + columns / 2) / columns;
        if !(1..=WIDEST_CELL).contains(&step) || width.abs_diff(step * columns) >= step {
            continue;
        }
        let mut blocks = rows::as_cells(rows::blocks(lines, &stretches, width), step, symbols);
        let rows = blocks.iter_mut().flat_map(|block| &mut block.rows);
        // Without a live cell, nothing shows whether a gap comes before the first.
        rows.for_each(|row| row.resize(columns, false));
        return Some(blocks);
    }
    None
}

/// There is at least one whole frame among them.
pub(super) fn read(
    text: &str,
    symbols: &Symbols,
    size: Size,
    source: Source,
) -> Result<Vec<Option<Board>>, Cause> {
    let no_board = || Cause::NoBoardOfSize { size, objection: None };
    let lines: Vec<&str> = text.lines().collect();
    let blocks = blocks_of(&lines, symbols, size.columns()).ok_or_else(no_board)?;
    let frames = stack(&blocks, size, source);
    if frames.iter().any(Option::is_some) {
        return Ok(frames);
    }
    let heights = || blocks.iter().map(|block| block.rows.len());
    let is_near = |rows: &usize| 4 * rows.abs_diff(size.rows()) < size.rows();
    match [heights().max().unwrap_or(0), heights().sum()].into_iter().find(is_near) {
        Some(actual) => Err(Cause::WrongRowCount { actual, expected: size.rows() }),
        None => Err(no_board()),
    }
}
