//! The inner loop: one generation of a few lines, left to right, in place.

use super::super::{network::Network, vector::Vector};

/// Computes the next generation of all but the first and last of `lines`, and writes each result
/// over the line above its own.
///
/// A line's last reader is the one that overwrites it, so no second grid is needed. Margins are
/// read but not written.
#[inline(always)]
pub(super) fn sweep<V: Vector, N: Network<V>>(network: &N, mut lines: &mut [V], stride: usize) {
    assert!(stride >= 3 && stride <= lines.len());
    while N::SWEEP_LINES == 2 && lines.len() >= 4 * stride {
        // SAFETY: there are four lines of at least three vectors.
        unsafe { Sweep::<V, N, 2> { network, start: lines.as_mut_ptr(), stride }.run() };
        lines = &mut lines[2 * stride..];
    }
    while lines.len() >= 3 * stride {
        // SAFETY: there are three lines of at least three vectors.
        unsafe { Sweep::<V, N, 1> { network, start: lines.as_mut_ptr(), stride }.run() };
        lines = &mut lines[stride..];
    }
}

/// Computes `LINES` lines from `LINES + 2`. For every method, `start` must point to that many lines
/// of `stride` vectors, which nothing else uses, and `stride` must be at least 3.
struct Sweep<'a, V, N, const LINES: usize> {
    network: &'a N,
    start: *mut V,
    stride: usize,
}

/// The triples at two neighbouring places, for each line.
type Columns<T, const LINES: usize> = [[T; LINES]; 2];

impl<V: Vector, N: Network<V>, const LINES: usize> Sweep<'_, V, N, LINES> {
    #[inline(always)]
    unsafe fn run(&self) {
        // SAFETY: each condition keeps the last place that its steps read below `stride`.
        unsafe {
            let (mut behind, mut x) = ([self.triples(0), self.triples(1)], 1);
            // Two steps bring the names back to their registers, so nothing has to be moved.
            while x + 4 < self.stride {
                let between = self.step(x, &behind);
                behind = self.step(x + 2, &between);
                x += 4;
            }
            if x + 2 < self.stride {
                behind = self.step(x, &behind);
                x += 2;
            }
            if x + 1 < self.stride {
                let ([a, b], c) = (behind, self.triples(x + 1));
                for line in 0..LINES {
                    let [last, _] = self.network.pair([a[line], b[line], c[line], c[line]]);
                    self.start.add(line * self.stride + x).write(last);
                }
            }
        }
    }

    /// The vertical triples at `x`, which must be below `stride`.
    #[inline(always)]
    unsafe fn triples(&self, x: usize) -> [N::Triple; LINES] {
        // SAFETY: `line` is below `LINES + 2`, and the caller keeps `x` inside it.
        let cell = |line: usize| unsafe { self.start.add(line * self.stride + x).read() };
        let mut triples = [N::triple(cell(0), cell(1), cell(2)); LINES];
        if LINES == 2 {
            // Upside down, so that both lines start from the XOR of the two cells that they share.
            triples[LINES - 1] = N::triple(cell(3), cell(2), cell(1));
        }
        triples
    }

    /// Writes the results at `x` and `x + 1`, given the triples at `x - 1` and `x`. Returns those at
    /// `x + 1` and `x + 2`, which must be below `stride`.
    #[inline(always)]
    unsafe fn step(
        &self,
        x: usize,
        [a, b]: &Columns<N::Triple, LINES>,
    ) -> Columns<N::Triple, LINES> {
        // SAFETY: `line` is below `LINES`, and the caller keeps `x + 2` inside it.
        unsafe {
            let (c, d) = (self.triples(x + 1), self.triples(x + 2));
            for line in 0..LINES {
                let next = self.network.pair([a[line], b[line], c[line], d[line]]);
                self.start.add(line * self.stride + x).cast::<[V; 2]>().write(next);
            }
            [c, d]
        }
    }
}
