//! A band's rows in memory, and the top and bottom borders of the tiles.
//!
//! The stretches join end to end into a ring of rows. A sweep writes each row one place higher
//! than it read it, so the band creeps round the ring by one place a generation.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    super::{
        network::Network,
        vector::{Vector, as_words, as_words_mut},
    },
    layout::Layout,
    margins::Margins,
    sweep::sweep,
};
use crate::{Boundary, Error, memory};

/// A place on the ring.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) stretch: usize,
    pub(super) line: usize,
}

pub(super) struct Ring<V: Vector> {
    cpu: V::Cpu,
    pub(super) layout: Layout,
    /// A tile's rows.
    pub(super) lines: usize,
    /// The lines, and after them two seam lines for each generation of a pass.
    vectors: Vec<V>,
    margins: Margins<V>,
    from_next_stretch: V,
    /// The place of row 0, counted along the ring.
    origin: usize,
}

impl<V: Vector> Ring<V> {
    /// A dead ring with row 0 in its first place, and seams for `generations_per_pass`.
    pub(super) fn new(
        cpu: V::Cpu,
        layout: Layout,
        boundary: Boundary,
        lines: usize,
        generations_per_pass: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            cpu,
            layout,
            lines,
            vectors: memory::filled(
                V::splat(cpu, 0),
                (lines + 2 * generations_per_pass) * layout.stride(),
            )?,
            margins: Margins::new(cpu, layout, boundary),
            from_next_stretch: V::rotation(cpu, layout.row_lanes()),
            origin: 0,
        })
    }

    #[inline(always)]
    pub(super) fn places(&self) -> usize {
        self.lines * self.layout.stretches
    }

    /// Where a row is now. Rows above the band are counted back from [`places`](Self::places).
    #[inline(always)]
    pub(super) fn slot_of(&self, row: usize) -> Slot {
        let place = (self.origin + row) % self.places();
        Slot { stretch: place / self.lines, line: place % self.lines }
    }

    /// The row that is in a slot now.
    #[inline(always)]
    pub(super) fn row_at(&self, slot: Slot) -> usize {
        let place = slot.stretch * self.lines + slot.line;
        if place >= self.origin { place - self.origin } else { place + self.places() - self.origin }
    }

    #[inline(always)]
    pub(super) fn above(&self, slot: Slot) -> Slot {
        match slot {
            Slot { stretch: 0, line: 0 } => {
                Slot { stretch: self.layout.stretches - 1, line: self.lines - 1 }
            }
            Slot { stretch, line: 0 } => Slot { stretch: stretch - 1, line: self.lines - 1 },
            Slot { stretch, line } => Slot { stretch, line: line - 1 },
        }
    }

    /// Records that every row has moved up by `generations` places.
    #[inline(always)]
    pub(super) fn creep(&mut self, generations: usize) {
        self.origin = (self.origin + self.places() - generations % self.places()) % self.places();
    }

    #[inline(always)]
    fn span(&self, lines: Range<usize>) -> Range<usize> {
        lines.start * self.layout.stride()..lines.end * self.layout.stride()
    }

    /// A line's vectors without its margins.
    #[inline(always)]
    pub(super) fn cells_mut(&mut self, line: usize) -> &mut [V] {
        &mut self.vectors[line * self.layout.stride() + 1..][..self.layout.width]
    }

    #[inline(always)]
    pub(super) fn fill_margins(&mut self, lines: Range<usize>) {
        let span = self.span(lines);
        self.margins.fill(&mut self.vectors[span]);
    }

    /// Keeps the first two lines for a pass's `generation`, before they are overwritten. Moved by
    /// one stretch, they are what lies below the last line.
    #[inline(always)]
    fn save_seam(&mut self, generation: usize) {
        let (stride, segments) = (self.layout.stride(), self.layout.segments);
        let (lines, seam) = self.vectors.split_at_mut((self.lines + 2 * generation) * stride);
        let pairs = seam.iter_mut().zip(&lines[..2 * stride]);
        if segments >= 64 {
            for (saved, vector) in pairs {
                *saved = vector.permute(self.from_next_stretch);
            }
        } else {
            for (saved, vector) in pairs {
                *saved = vector
                    .shift_right(segments)
                    .or(vector.permute(self.from_next_stretch).shift_left(64 - segments));
            }
        }
    }

    /// Computes a pass's `generation` of some lines.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        network: &impl Network<V>,
        lines: Range<usize>,
        generation: usize,
    ) {
        if lines.start == 0 {
            self.save_seam(generation);
        }
        // The first generation's seam lies right below the last line. It is the first to get
        // there, so the others can take its place in turn.
        if lines.end + 2 > self.lines && generation > 0 {
            let seam = self.lines + 2 * generation;
            let (from, to) = (self.span(seam..seam + 2), self.span(self.lines..self.lines));
            self.vectors.copy_within(from, to.start);
        }
        let inputs = self.span(lines.start..lines.end + 2);
        sweep(network, &mut self.vectors[inputs], self.layout.stride());
        self.fill_margins(lines);
    }

    /// Kills every cell of one row.
    #[inline(always)]
    pub(super) fn clear(&mut self, slot: Slot) {
        let (first_lane, _, mask) = self.layout.field(slot.stretch);
        let lanes = first_lane..first_lane + self.layout.row_lanes();
        let mask = V::from_lanes(self.cpu, |lane| if lanes.contains(&lane) { mask } else { 0 });
        let span = self.span(slot.line..slot.line + 1);
        for vector in &mut self.vectors[span] {
            *vector = vector.and_not(mask);
        }
    }

    /// The words that [`read_row`](Self::read_row) fills.
    pub(super) fn row_words(&self) -> usize {
        self.layout.stride() * self.layout.row_lanes()
    }

    /// Copies out one row with its margins, still in tile order.
    #[inline(always)]
    pub(super) fn read_row(&self, slot: Slot, words: &[AtomicU64]) {
        let (first_lane, bit, mask) = self.layout.field(slot.stretch);
        let line = as_words(&self.vectors[self.span(slot.line..slot.line + 1)]);
        for (lane, words) in (first_lane..V::LANES).zip(words.chunks(self.layout.stride())) {
            for (vector, word) in line.chunks_exact(V::LANES).zip(words) {
                word.store((vector[lane] & mask) >> bit, Relaxed);
            }
        }
    }

    /// Copies in a row from [`read_row`](Self::read_row).
    #[inline(always)]
    pub(super) fn write_row(&mut self, slot: Slot, words: &[AtomicU64]) {
        let (first_lane, bit, mask) = self.layout.field(slot.stretch);
        let span = self.span(slot.line..slot.line + 1);
        let line = as_words_mut(&mut self.vectors[span]);
        for (lane, words) in (first_lane..V::LANES).zip(words.chunks(self.layout.stride())) {
            for (vector, word) in line.chunks_exact_mut(V::LANES).zip(words) {
                vector[lane] = vector[lane] & !mask | word.load(Relaxed) << bit;
            }
        }
    }
}
