//! Where each cell lives, chosen so that all eight neighbours are the same bit of nearby vectors.
//!
//! A band is cut into as many tiles as a vector has bits: `stretches` down by `segments` across.
//! Bit `stretch * segments + segment` of every vector belongs to that tile, and vector `x` of
//! line `y` holds cell (`y`, `x`) of all tiles. Bits move only at the tiles' borders.

use super::super::vector::Vector;

/// The shape that all bands of a job share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// The board's columns. The tiles may cover more, and what lives there is ignored.
    pub(super) columns: usize,
    /// Tiles across: a power of two.
    pub(super) segments: usize,
    /// Tiles down.
    pub(super) stretches: usize,
    /// A tile's columns, and so the vectors of cells in a line.
    pub(super) width: usize,
}

impl Layout {
    pub(super) fn new<V: Vector>(columns: usize, segments: usize) -> Self {
        // Each row starts on a byte, so that conversion can copy it whole.
        let width = columns.next_multiple_of(8).div_ceil(segments);
        Self { columns, segments, stretches: V::BITS / segments, width }
    }

    /// The cut that computes `rows` rows soonest. A thin board gets many stretches and a flat one
    /// many segments, so both keep the vectors full.
    pub(super) fn fastest<V: Vector>(rows: usize, columns: usize, has_ghosts: bool) -> Self {
        let cost = |layout: &Self| layout.cost::<V>(rows, has_ghosts);
        (0..=V::BITS.ilog2())
            .map(|power| Self::new::<V>(columns, 1 << power))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .expect("the range is not empty")
    }

    /// The time of one generation, in vectors computed. The weights are fitted to measurements.
    fn cost<V: Vector>(self, rows: usize, has_ghosts: bool) -> f64 {
        const SEAM_LINES: usize = 3;
        const LONGEST_LINE_IN_L1: f64 = 3072.0;
        let ghost_copies = match has_ghosts {
            false => 0,
            true if self.segments < 64 => 3,
            true => 2 * self.row_lanes(),
        };
        let line_ends = if self.spans_lanes() { 5 } else { 3 };
        let lines = (self.lines_for(rows) + SEAM_LINES + ghost_copies) as f64;
        let cache_misses =
            0.1 * (self.line_bytes::<V>() as f64 / LONGEST_LINE_IN_L1).log2().max(0.0);
        lines * (self.width + line_ends) as f64 * (1.0 + cache_misses)
    }

    /// The lines that hold `rows` rows. The seam needs at least two.
    pub(super) fn lines_for(self, rows: usize) -> usize {
        rows.div_ceil(self.stretches).max(2)
    }

    /// The vectors in a line: its cells, and a margin at each end for the neighbouring tiles.
    #[inline(always)]
    pub(super) fn stride(self) -> usize {
        self.width + 2
    }

    pub(super) fn line_bytes<V: Vector>(self) -> usize {
        self.stride() * size_of::<V>()
    }

    /// Whether one row's segments take more than one 64-bit lane.
    #[inline(always)]
    pub(super) fn spans_lanes(self) -> bool {
        self.segments > 64
    }

    /// The lanes of each vector that one row touches.
    #[inline(always)]
    pub(super) fn row_lanes(self) -> usize {
        self.segments.div_ceil(64)
    }

    /// The first lane of a stretch, its first bit there, and the mask of its bits in its lanes.
    #[inline(always)]
    pub(super) fn field(self, stretch: usize) -> (usize, usize, u64) {
        let (lane, bit) = (stretch * self.segments / 64, stretch * self.segments % 64);
        (lane, bit, u64::MAX >> (64 - self.segments.min(64)) << bit)
    }

    /// The bits of every row's segment number `segment`.
    pub(super) fn segment_mask<V: Vector>(self, cpu: V::Cpu, segment: usize) -> V {
        let in_lane =
            (segment % 64..64).step_by(self.segments).fold(0, |mask, bit| mask | 1 << bit);
        V::from_lanes(cpu, |lane| if lane % self.row_lanes() == segment / 64 { in_lane } else { 0 })
    }
}
