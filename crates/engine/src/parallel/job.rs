//! One call to the engine, and its division into bands.

use super::placement::Placement;
use crate::{Boundary, Engine, Rule, Size, Synchronisation};

pub(crate) struct Job {
    pub(crate) size: Size,
    pub(crate) boundary: Boundary,
    pub(crate) rule: Rule,
    pub(crate) synchronisation: Synchronisation,
    pub(crate) generations: u64,
    /// The rows of each band, top to bottom. None is 0.
    pub(crate) heights: Vec<usize>,
    pub(super) placement: Placement,
    pub(super) profiled: bool,
}

impl Job {
    pub(crate) fn new(engine: Engine, size: Size, generations: u64, profiled: bool) -> Self {
        let Engine { threads, boundary, rule, synchronisation, .. } = engine;
        let bands = threads.min(size.rows());
        let placement = Placement::new(bands);
        let heights = band_heights(size.rows(), bands, placement.shares());
        Self { size, boundary, rule, synchronisation, generations, heights, placement, profiled }
    }

    /// The band beyond `side`, or `None` at a dead edge.
    pub(crate) fn neighbour(&self, band: usize, side: Side) -> Option<usize> {
        let bands = self.heights.len();
        let (neighbour, wraps) = match side {
            Side::Top => ((band + bands - 1) % bands, band == 0),
            Side::Bottom => ((band + 1) % bands, band + 1 == bands),
        };
        (!wraps || self.boundary == Boundary::Torus).then_some(neighbour)
    }
}

/// Gives every core the same work: equal bands, or equal rows for each group that `shares` a core.
fn band_heights(rows: usize, bands: usize, shares: Option<Vec<usize>>) -> Vec<usize> {
    let split = |rows: usize, parts: usize| (0..parts).map(move |part| (rows + part) / parts);
    match shares {
        Some(shares) if rows >= 2 * bands => split(rows, shares.len())
            .zip(shares)
            .flat_map(|(rows, share)| split(rows, share))
            .collect(),
        _ => split(rows, bands).collect(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Top, Self::Bottom];

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_core_gets_the_same_rows() {
        assert_eq!(band_heights(1000, 3, None), [333, 333, 334]);
        assert_eq!(band_heights(1000, 3, Some(vec![1, 2])), [500, 250, 250]);
    }

    #[test]
    fn bands_cover_the_board_and_none_is_empty() {
        for (cores, bands) in
            (1..20).flat_map(|cores| (cores + 1..40).map(move |bands| (cores, bands)))
        {
            for rows in bands..100 {
                let shares = (0..cores).map(|core| (bands + core) / cores).collect();
                let heights = band_heights(rows, bands, Some(shares));
                assert_eq!((heights.len(), heights.iter().sum()), (bands, rows));
                assert!(!heights.contains(&0));
            }
        }
    }
}
