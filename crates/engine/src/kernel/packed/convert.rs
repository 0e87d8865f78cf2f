//! Conversion between packed rows and the tiles, one line at a time.
//!
//! A line's rows are first laid end to end. Each lane then owns `width` words of that string,
//! which are 64 runs of `width` cells, and a bit transpose turns each run into one bit position.

use super::{
    super::vector::{Vector, as_words, as_words_mut},
    layout::Layout,
    ring::{Ring, Slot},
};
use crate::{Error, board::clear_padding, memory};

pub(super) struct Converter<V: Vector> {
    cpu: V::Cpu,
    layout: Layout,
    /// One line's rows, end to end.
    string: Vec<u8>,
    /// The string dealt out to the lanes, and a spare vector so that a run may overhang.
    runs: Vec<V>,
}

impl<V: Vector> Converter<V> {
    pub(super) fn new(cpu: V::Cpu, layout: Layout) -> Result<Self, Error> {
        let string = memory::filled(0, layout.width * size_of::<V>())?;
        Ok(Self { cpu, layout, string, runs: memory::filled(V::splat(cpu, 0), layout.width + 1)? })
    }

    /// The bytes of a packed row, and the room for one in the string.
    fn row_bytes_and_pitch(&self) -> (usize, usize) {
        (self.layout.columns.div_ceil(8), self.layout.segments * self.layout.width / 8)
    }

    #[inline(always)]
    pub(super) fn load(&mut self, rows: &[u8], ring: &mut Ring<V>) {
        let (row_bytes, pitch) = self.row_bytes_and_pitch();
        for line in 0..ring.lines {
            for (stretch, room) in self.string.chunks_exact_mut(pitch).enumerate() {
                let start = ring.row_at(Slot { stretch, line }) * row_bytes;
                match rows.get(start..start + row_bytes) {
                    Some(row) => room[..row_bytes].copy_from_slice(row),
                    None => room.fill(0),
                }
            }
            let words = self.string.as_chunks::<8>().0;
            for (lane, words) in (0..V::LANES).zip(words.chunks_exact(self.layout.width)) {
                for (vector, word) in
                    as_words_mut(&mut self.runs).chunks_exact_mut(V::LANES).zip(words)
                {
                    vector[lane] = u64::from_le_bytes(*word);
                }
            }
            match self.layout.width {
                ..=16 => self.runs_to_tiles::<16>(ring.cells_mut(line)),
                17..=32 => self.runs_to_tiles::<32>(ring.cells_mut(line)),
                _ => self.runs_to_tiles::<64>(ring.cells_mut(line)),
            }
            ring.fill_margins(line..line + 1);
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, ring: &mut Ring<V>, rows: &mut [u8]) {
        let (row_bytes, pitch) = self.row_bytes_and_pitch();
        for line in 0..ring.lines {
            match self.layout.width {
                ..=16 => self.tiles_to_runs::<16>(ring.cells_mut(line)),
                17..=32 => self.tiles_to_runs::<32>(ring.cells_mut(line)),
                _ => self.tiles_to_runs::<64>(ring.cells_mut(line)),
            }
            let words = self.string.as_chunks_mut::<8>().0;
            for (lane, words) in (0..V::LANES).zip(words.chunks_exact_mut(self.layout.width)) {
                for (vector, word) in as_words(&self.runs).chunks_exact(V::LANES).zip(words) {
                    *word = vector[lane].to_le_bytes();
                }
            }
            for (stretch, room) in self.string.chunks_exact(pitch).enumerate() {
                let start = ring.row_at(Slot { stretch, line }) * row_bytes;
                if let Some(row) = rows.get_mut(start..start + row_bytes) {
                    row.copy_from_slice(&room[..row_bytes]);
                    clear_padding(row, self.layout.columns);
                }
            }
        }
    }

    /// Takes up to `N` cells of each run at a time. `64 / N` runs share a word of the square.
    #[inline(always)]
    fn runs_to_tiles<const N: usize>(&self, cells: &mut [V]) {
        let mut square = [V::splat(self.cpu, 0); N];
        for (chunk, cells) in cells.chunks_mut(N).enumerate() {
            let mask = V::splat(self.cpu, u64::MAX >> (64 - cells.len()));
            for (index, entry) in square.iter_mut().enumerate() {
                *entry = V::splat(self.cpu, 0);
                for field in 0..64 / N {
                    let start = (field * N + index) * self.layout.width + chunk * N;
                    let (word, bit) = (start / 64, start % 64);
                    let mut run = self.runs[word].shift_right(bit);
                    if bit + cells.len() > 64 {
                        run = run.or(self.runs[word + 1].shift_left(64 - bit));
                    }
                    *entry = entry.or(run.and(mask).shift_left(field * N));
                }
            }
            transpose(self.cpu, &mut square);
            cells.copy_from_slice(&square[..cells.len()]);
        }
    }

    #[inline(always)]
    fn tiles_to_runs<const N: usize>(&mut self, cells: &[V]) {
        let zero = V::splat(self.cpu, 0);
        self.runs.fill(zero);
        let mut square = [zero; N];
        for (chunk, cells) in cells.chunks(N).enumerate() {
            let mask = V::splat(self.cpu, u64::MAX >> (64 - cells.len()));
            square[..cells.len()].copy_from_slice(cells);
            transpose(self.cpu, &mut square);
            for (index, entry) in square.iter().enumerate() {
                for field in 0..64 / N {
                    let start = (field * N + index) * self.layout.width + chunk * N;
                    let (word, bit) = (start / 64, start % 64);
                    let run = entry.shift_right(field * N).and(mask);
                    self.runs[word] = self.runs[word].or(run.shift_left(bit));
                    if bit + cells.len() > 64 {
                        self.runs[word + 1] = self.runs[word + 1].or(run.shift_right(64 - bit));
                    }
                }
            }
        }
    }
}

/// Transposes every `N`-bit field of the square, by swapping ever larger blocks. Three sizes are
/// done on each load of eight vectors, since stores are the bottleneck.
#[inline(always)]
fn transpose<V: Vector, const N: usize>(cpu: V::Cpu, square: &mut [V; N]) {
    swap_blocks::<V, N, 8, 1>(cpu, square);
    match N {
        16 => swap_blocks::<V, N, 2, 8>(cpu, square),
        32 => swap_blocks::<V, N, 4, 8>(cpu, square),
        _ => swap_blocks::<V, N, 8, 8>(cpu, square),
    }
}

/// Swaps blocks of `STEP`, `2 * STEP`, ... bits within each `GROUP` vectors that lie `STEP` apart.
#[inline(always)]
fn swap_blocks<V: Vector, const N: usize, const GROUP: usize, const STEP: usize>(
    cpu: V::Cpu,
    square: &mut [V; N],
) {
    for index in 0..N / GROUP {
        let first = index / STEP * STEP * GROUP + index % STEP;
        let mut group = [square[first]; GROUP];
        for (member, vector) in group.iter_mut().enumerate() {
            *vector = square[first + member * STEP];
        }
        for level in 0..GROUP.ilog2() {
            let (distance, bits) = (1 << level, STEP << level);
            let low_blocks = V::splat(cpu, u64::MAX / ((1 << bits) + 1));
            for member in 0..GROUP {
                if member & distance == 0 {
                    let (upper, lower) = (group[member], group[member + distance]);
                    if V::HAS_SELECT {
                        group[member] = low_blocks.select(upper, lower.shift_left(bits));
                        group[member + distance] =
                            low_blocks.select(upper.shift_right(bits), lower);
                    } else {
                        // Two selects would be eight instructions here, and this swap is six.
                        let differing = upper.shift_right(bits).xor(lower).and(low_blocks);
                        group[member] = upper.xor(differing.shift_left(bits));
                        group[member + distance] = lower.xor(differing);
                    }
                }
            }
        }
        for (member, vector) in group.iter().enumerate() {
            square[first + member * STEP] = *vector;
        }
    }
}
