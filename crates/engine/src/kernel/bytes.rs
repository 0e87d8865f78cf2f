//! The plain reference: a byte per cell, two grids, and a meeting every generation.
//!
//! Every other kernel is verified against this one, so it shares no stepping code with them.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::{
    Boundary, Error, Rule, memory,
    parallel::{Band, Job, Side},
};

/// Both grids have a frame one cell wide, which stays dead or mirrors the cells beyond.
pub(super) struct ByteBand {
    current: Vec<u8>,
    next: Vec<u8>,
    rows: usize,
    columns: usize,
    boundary: Boundary,
    rule: Rule,
}

impl ByteBand {
    /// Where the cells of a row lie, without its frame. Row 0 is the frame's top.
    fn cells_of(&self, row: usize) -> Range<usize> {
        let start = row * (self.columns + 2) + 1;
        start..start + self.columns
    }

    fn step(&mut self) {
        let (columns, stride) = (self.columns, self.columns + 2);
        if self.boundary == Boundary::Torus {
            for row in self.current.chunks_exact_mut(stride) {
                row[0] = row[columns];
                row[columns + 1] = row[1];
            }
        }
        // For each count of neighbours: 1 if a dead cell is born, plus 2 if a live one survives.
        let lives: [u8; 9] = std::array::from_fn(|n| {
            u8::from(self.rule.next(false, n as u8)) | u8::from(self.rule.next(true, n as u8)) << 1
        });
        for row in 1..=self.rows {
            let above = &self.current[(row - 1) * stride..][..columns + 2];
            let here = &self.current[row * stride..][..columns + 2];
            let below = &self.current[(row + 1) * stride..][..columns + 2];
            let next = &mut self.next[row * stride + 1..][..columns];
            if self.rule == Rule::CONWAY {
                step_row([above, here, below], next, |cell, n| {
                    u8::from(n == 3) | (u8::from(n == 2) & cell)
                });
            } else {
                // Comparisons, since compilers cannot turn a look-up into vector instructions.
                step_row([above, here, below], next, |cell, n| {
                    let matching =
                        (0..9).zip(lives).map(|(count, bits)| if n == count { bits } else { 0 });
                    u8::from(matching.fold(0, |all, bits| all | bits) & (cell + 1) != 0)
                });
            }
        }
        std::mem::swap(&mut self.current, &mut self.next);
    }
}

/// `rule` gives the next state from a cell and its count of neighbours.
fn step_row([above, here, below]: [&[u8]; 3], next: &mut [u8], rule: impl Fn(u8, u8) -> u8) {
    for (((above, here), below), cell) in
        above.windows(3).zip(here.windows(3)).zip(below.windows(3)).zip(next)
    {
        // Eight cells cannot overflow, and a test build's check for that would stop vector code.
        let neighbours =
            [above[0], above[1], above[2], here[0], here[2], below[0], below[1], below[2]]
                .iter()
                .fold(0, |sum: u8, &cell| sum.wrapping_add(cell));
        *cell = rule(here[1], neighbours);
    }
}

impl Band for ByteBand {
    type Shared = ();

    fn load((): &(), job: &Job, index: usize, packed: &[u8]) -> Result<Self, Error> {
        let (rows, columns) = (job.heights[index], job.size.columns());
        let grid = || memory::filled(0, (rows + 2) * (columns + 2));
        let mut band = Self {
            current: grid()?,
            next: grid()?,
            rows,
            columns,
            boundary: job.boundary,
            rule: job.rule,
        };
        for (row, bytes) in packed.chunks_exact(job.size.row_bytes()).enumerate() {
            let cells = band.cells_of(row + 1);
            for (eight, byte) in band.current[cells].chunks_mut(8).zip(bytes) {
                for (bit, cell) in eight.iter_mut().enumerate() {
                    *cell = byte >> bit & 1;
                }
            }
        }
        Ok(band)
    }

    fn round_length(&self) -> u64 {
        1
    }

    fn edge_words(&self) -> usize {
        self.columns.div_ceil(8)
    }

    fn ghost_share(&self) -> f64 {
        0.0
    }

    fn export(&self, side: Side, edge: &[AtomicU64]) {
        let cells = self.cells_of(if side == Side::Top { 1 } else { self.rows });
        for (eight, word) in self.current[cells].chunks(8).zip(edge) {
            word.store(eight.iter().rfold(0, |word, &cell| word << 8 | u64::from(cell)), Relaxed);
        }
    }

    fn import(&mut self, side: Side, edge: &[AtomicU64]) {
        let cells = self.cells_of(if side == Side::Top { 0 } else { self.rows + 1 });
        for (eight, word) in self.current[cells].chunks_mut(8).zip(edge) {
            for (cell, byte) in eight.iter_mut().zip(word.load(Relaxed).to_le_bytes()) {
                *cell = byte;
            }
        }
    }

    fn advance(&mut self, generations: usize) {
        (0..generations).for_each(|_| self.step());
    }

    fn store(&mut self, packed: &mut [u8]) {
        for (row, bytes) in packed.chunks_exact_mut(self.columns.div_ceil(8)).enumerate() {
            for (eight, byte) in self.current[self.cells_of(row + 1)].chunks(8).zip(bytes) {
                *byte = eight.iter().rfold(0, |byte, cell| byte << 1 | cell);
            }
        }
    }
}
