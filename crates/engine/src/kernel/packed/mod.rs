//! The bit-packed algorithm, generic over the vector type. `docs/performance.md` draws it.

mod blocking;
mod convert;
mod layout;
mod margins;
mod ring;
mod sweep;

use std::sync::atomic::AtomicU64;

use blocking::Blocking;
use convert::Converter;
use layout::Layout;
use ring::Ring;

use super::{
    network::{AnyRule, Network},
    vector::Vector,
};
use crate::{
    Error, Rule, Synchronisation,
    parallel::{Band, Job, Side},
};

/// How every band of a job is cut.
pub(super) struct Tiling<V: Vector> {
    cpu: V::Cpu,
    layout: Layout,
    /// The ghost rows beyond each side that has a neighbour, and the generations in a round.
    depth: usize,
}

impl<V: Vector> Tiling<V> {
    pub(super) fn new(cpu: V::Cpu, job: &Job) -> Self {
        const MOST_GHOST_ROWS_TO_SHED: usize = 8;
        let places = |depth: usize| {
            (0..job.heights.len()).map(|band| places_needed(job, band, depth)).max().unwrap_or(1)
        };
        let (depth, has_ghosts) = (ghost_depth(job), job.neighbour(0, Side::Bottom).is_some());
        let layout = Layout::fastest::<V>(places(depth), job.size.columns(), has_ghosts);
        // A few ghost rows fewer may save a whole line.
        let lines = |depth: usize| layout.lines_for(places(depth));
        let mut shallower = (depth - depth / 3..depth).rev().take(MOST_GHOST_ROWS_TO_SHED);
        let depth = shallower.find(|&fewer| lines(fewer) < lines(depth)).unwrap_or(depth);
        Self { cpu, layout, depth }
    }
}

/// Deeper ghost rows mean fewer meetings but more rows computed twice.
fn ghost_depth(job: &Job) -> usize {
    /// With no ghost rows, a round only sets how often the observer hears.
    const LONE_BAND_ROUND: usize = 32;
    /// The cell updates that one meeting costs, and one exchange of a torus with itself.
    const MEETING_UPDATES: usize = 256_000;
    const SELF_EXCHANGE_UPDATES: usize = 16_000;

    if job.neighbour(0, Side::Bottom).is_none() {
        return LONE_BAND_ROUND;
    }
    if job.heights.len() > 1 && job.synchronisation != Synchronisation::Ghost {
        return 1;
    }
    let thinnest = job.heights.iter().copied().min().unwrap_or(1);
    let round_cost = if job.heights.len() == 1 { SELF_EXCHANGE_UPDATES } else { MEETING_UPDATES };
    // A generation pays `round_cost / depth` for meeting and `depth * columns` for ghost rows.
    let balanced = (round_cost / job.size.columns()).isqrt();
    // A pass cannot outlast a round, so a tall band takes enough rows for a full one.
    let for_blocking = (thinnest / 64).min(blocking::MOST_GENERATIONS_PER_PASS);
    // Ghost rows come from the next band alone.
    balanced.max(for_blocking).clamp(1, thinnest)
}

/// The band's rows, and on each side its ghost rows or one dead row.
fn places_needed(job: &Job, band: usize, depth: usize) -> usize {
    let beyond = Side::BOTH.map(|side| job.neighbour(band, side).map_or(1, |_| depth));
    job.heights[band] + beyond[0] + beyond[1]
}

pub(super) struct PackedBand<V: Vector> {
    cpu: V::Cpu,
    ring: Ring<V>,
    converter: Converter<V>,
    blocking: Blocking,
    rule: Rule,
    rows: usize,
    depth: usize,
    /// The rows just outside a dead edge.
    walls: [Option<usize>; 2],
}

impl<V: Vector> PackedBand<V> {
    fn advance_with(&mut self, network: &impl Network<V>, generations: usize) {
        V::enabled(
            self.cpu,
            #[inline(always)]
            || {
                let mut left = generations;
                // Passes of equal depth, so that none is wastefully shallow.
                for passes in (1..=generations.div_ceil(self.blocking.generations_per_pass)).rev() {
                    let generations = left / passes;
                    self.blocking.pass(network, &mut self.ring, generations, self.walls);
                    left -= generations;
                }
            },
        );
    }
}

impl<V: Vector> Band for PackedBand<V> {
    type Shared = Tiling<V>;

    fn load(
        &Tiling { cpu, layout, depth }: &Tiling<V>,
        job: &Job,
        index: usize,
        packed: &[u8],
    ) -> Result<Self, Error> {
        let lines = layout.lines_for(places_needed(job, index, depth));
        let blocking = Blocking::new::<V>(layout, lines);
        let mut ring = Ring::new(cpu, layout, job.boundary, lines, blocking.generations_per_pass)?;
        let mut converter = Converter::new(cpu, layout)?;
        V::enabled(
            cpu,
            #[inline(always)]
            || converter.load(packed, &mut ring),
        );

        let rows = job.heights[index];
        let wall = |side: Side, row: usize| job.neighbour(index, side).is_none().then_some(row);
        let walls = [wall(Side::Top, ring.places() - 1), wall(Side::Bottom, rows)];
        Ok(Self { cpu, ring, converter, blocking, rule: job.rule, rows, depth, walls })
    }

    fn round_length(&self) -> u64 {
        self.depth as u64
    }

    fn edge_words(&self) -> usize {
        self.depth * self.ring.row_words()
    }

    fn ghost_share(&self) -> f64 {
        let ghosts = self.depth * self.walls.iter().filter(|wall| wall.is_none()).count();
        ghosts as f64 / (self.rows + ghosts) as f64
    }

    fn export(&self, side: Side, edge: &[AtomicU64]) {
        let mut slot = self.ring.slot_of(if side == Side::Top { self.depth } else { self.rows });
        for words in edge.chunks_exact(self.ring.row_words()) {
            slot = self.ring.above(slot);
            self.ring.read_row(slot, words);
        }
    }

    fn import(&mut self, side: Side, edge: &[AtomicU64]) {
        let mut slot =
            self.ring.slot_of(if side == Side::Top { 0 } else { self.rows + self.depth });
        for words in edge.chunks_exact(self.ring.row_words()) {
            slot = self.ring.above(slot);
            self.ring.write_row(slot, words);
        }
    }

    fn advance(&mut self, generations: usize) {
        match self.rule {
            Rule::CONWAY => self.advance_with(&V::Conway::default(), generations),
            rule if V::HAS_SELECT => {
                self.advance_with(&AnyRule::<V, true>::new(self.cpu, rule), generations)
            }
            rule => self.advance_with(&AnyRule::<V, false>::new(self.cpu, rule), generations),
        }
    }

    fn store(&mut self, packed: &mut [u8]) {
        V::enabled(
            self.cpu,
            #[inline(always)]
            || self.converter.store(&mut self.ring, packed),
        );
    }
}
