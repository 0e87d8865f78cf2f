//! The order of the work: several generations per pass over the band, a cache-sized block at a time.
//!
//! Line `y` of one generation needs lines `y..y + 3` of the one before, so each generation can
//! follow two lines behind its predecessor, while the block is still in the cache:
//!
//! ```text
//! line           0 2 4 6 8 . . . . . . .
//! generation 1   A A A A B B B B C C C C
//! generation 2   A A A B B B B C C C C D
//! generation 3   A A B B B B C C C C D D      all of A first, then all of B, ...
//! ```
//!
//! Nothing is computed twice.

use super::{
    super::{network::Network, vector::Vector},
    layout::Layout,
    ring::Ring,
};

/// What a block may take of the smallest common L1 data cache, 32 KiB.
const BLOCK_BYTES: usize = 24 << 10;
pub(super) const MOST_GENERATIONS_PER_PASS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Blocking {
    block_lines: usize,
    pub(super) generations_per_pass: usize,
}

impl Blocking {
    pub(super) fn new<V: Vector>(layout: Layout, lines: usize) -> Self {
        let fitting = BLOCK_BYTES / layout.line_bytes::<V>();
        if lines <= fitting {
            return Self { block_lines: lines, generations_per_pass: 1 };
        }
        Self {
            block_lines: (fitting.saturating_sub(2) / 2 * 2).max(4),
            // Each generation adds two seam lines, which must stay a small part of the memory.
            generations_per_pass: (lines / 8).clamp(1, MOST_GENERATIONS_PER_PASS),
        }
    }

    /// Advances the ring by up to `generations_per_pass`, keeping the rows `walls` dead.
    #[inline(always)]
    pub(super) fn pass<V: Vector>(
        self,
        network: &impl Network<V>,
        ring: &mut Ring<V>,
        generations: usize,
        walls: [Option<usize>; 2],
    ) {
        let walls = walls.map(|row| row.map(|row| ring.slot_of(row)));
        let mut front = 0;
        while front < ring.lines + 2 * (generations - 1) {
            let mut walls = walls;
            for generation in 0..generations {
                let lag = 2 * generation;
                let lines = front.saturating_sub(lag)
                    ..(front + self.block_lines).saturating_sub(lag).min(ring.lines);
                if !lines.is_empty() {
                    ring.step(network, lines.clone(), generation);
                }
                for wall in walls.iter_mut().flatten() {
                    *wall = ring.above(*wall);
                    if lines.contains(&wall.line) {
                        ring.clear(*wall);
                    }
                }
            }
            front += self.block_lines;
        }
        ring.creep(generations);
    }
}
