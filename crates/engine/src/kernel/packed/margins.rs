//! The left and right borders of the tiles, and of the board.

use super::{super::vector::Vector, layout::Layout};
use crate::Boundary;

/// Gives the cells at both ends of a line their neighbours.
#[derive(Clone, Copy)]
pub(super) struct Margins<V> {
    width: usize,
    spans_lanes: bool,
    torus: bool,
    /// The vector and the bit in its lane that hold the board's last column.
    last_vector: usize,
    last_bit: usize,
    first_segment: V,
    last_segment: V,
    from_previous_lane: V,
    from_next_lane: V,
    from_first_segment: V,
    from_last_segment: V,
}

impl<V: Vector> Margins<V> {
    pub(super) fn new(cpu: V::Cpu, layout: Layout, boundary: Boundary) -> Self {
        let last_segment = (layout.columns - 1) / layout.width;
        Self {
            width: layout.width,
            spans_lanes: layout.spans_lanes(),
            torus: boundary == Boundary::Torus,
            last_vector: 1 + (layout.columns - 1) % layout.width,
            last_bit: last_segment % 64,
            first_segment: layout.segment_mask(cpu, 0),
            last_segment: layout.segment_mask(cpu, last_segment),
            from_previous_lane: V::rotation(cpu, V::LANES - 1),
            from_next_lane: V::rotation(cpu, 1),
            from_first_segment: V::rotation(cpu, V::LANES - last_segment / 64),
            from_last_segment: V::rotation(cpu, last_segment / 64),
        }
    }

    /// Fills a line's two margins, and sets the cells just outside the board. Those cut the board
    /// off from the padding, so nothing born there can feed back.
    #[inline(always)]
    pub(super) fn fill(&self, lines: &mut [V]) {
        // Decided once, outside the loop over the lines.
        match (self.spans_lanes, self.torus) {
            (false, false) => self.fill_as::<false, false>(lines),
            (false, true) => self.fill_as::<false, true>(lines),
            (true, false) => self.fill_as::<true, false>(lines),
            (true, true) => self.fill_as::<true, true>(lines),
        }
    }

    #[inline(always)]
    fn fill_as<const SPANS_LANES: bool, const TORUS: bool>(&self, mut lines: &mut [V]) {
        while let Some((line, rest)) = lines.split_at_mut_checked(self.width + 2) {
            lines = rest;
            let (first, last) = (line[1], line[self.width]);
            let (mut left, mut right) = (last.shift_left(1), first.shift_right(1));
            if SPANS_LANES {
                left = left.or(last.permute(self.from_previous_lane).shift_right(63));
                right = right.or(first.permute(self.from_next_lane).shift_left(63));
            }
            line[self.width + 1] = right;
            let outside = self.last_vector + 1;
            if TORUS {
                let (mut first_column, mut last_column) = (first, line[self.last_vector]);
                if SPANS_LANES {
                    first_column = first_column.permute(self.from_first_segment);
                    last_column = last_column.permute(self.from_last_segment);
                }
                line[0] = self.first_segment.select(last_column.shift_right(self.last_bit), left);
                line[outside] =
                    self.last_segment.select(first_column.shift_left(self.last_bit), line[outside]);
            } else {
                line[0] = left.and_not(self.first_segment);
                line[outside] = line[outside].and_not(self.last_segment);
            }
        }
    }
}
