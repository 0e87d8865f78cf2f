//! The inner loop: one generation of a few lines, left to right, in place.

use super::super::{
    rule::{Network, Triple},
    vector::Vector,
};

/// Computes the next generation of all but the first and last of `lines`, and writes each result
/// over the line above its own.
///
/// A line's last reader is the one that overwrites it, so no second grid is needed. Margins are
/// read but not written.
#[inline(always)]
pub(super) fn sweep<V: Vector>(mut lines: &mut [V], stride: usize) {
    assert!(stride >= 3 && stride <= lines.len());
    while V::SWEEP_LINES == 2 && lines.len() >= 4 * stride {
        // SAFETY: there are four lines of at least three vectors.
        unsafe { Sweep::<V, 2> { start: lines.as_mut_ptr(), stride }.run() };
        lines = &mut lines[2 * stride..];
    }
    while lines.len() >= 3 * stride {
        // SAFETY: there are three lines of at least three vectors.
        unsafe { Sweep::<V, 1> { start: lines.as_mut_ptr(), stride }.run() };
        lines = &mut lines[stride..];
    }
}

/// Computes `N` lines from `N + 2`. For every method, `start` must point to that many lines of
/// `stride` vectors, which nothing else uses, and `stride` must be at least 3.
struct Sweep<V, const N: usize> {
    start: *mut V,
    stride: usize,
}

impl<V: Vector, const N: usize> Sweep<V, N> {
    #[inline(always)]
    unsafe fn run(&self) {
        // SAFETY: the loop stops before any step's `x + 1` reaches `stride`.
        unsafe {
            let (mut a, mut b) = (self.sums(0), self.sums(1));
            // Three steps bring the names back to their registers, so nothing has to be moved.
            let mut x = 1;
            loop {
                let c = self.step(x, &a, &b);
                if x + 2 == self.stride {
                    break;
                }
                a = self.step(x + 1, &b, &c);
                if x + 3 == self.stride {
                    break;
                }
                b = self.step(x + 2, &c, &a);
                if x + 4 == self.stride {
                    break;
                }
                x += 3;
            }
        }
    }

    /// The vertical triples at `x`, which must be below `stride`.
    #[inline(always)]
    unsafe fn sums(&self, x: usize) -> [Triple<V>; N] {
        // SAFETY: `line` is below `N + 2`, and the caller keeps `x` inside it.
        let cell = |line: usize| unsafe { self.start.add(line * self.stride + x).read() };
        let mut sums = [V::Network::sum(cell(0), cell(1), cell(2)); N];
        for (line, sum) in sums.iter_mut().enumerate().skip(1) {
            *sum = V::Network::sum(cell(line), cell(line + 1), cell(line + 2));
        }
        sums
    }

    /// Writes the results at `x`, and returns the triples at `x + 1`, which must be below `stride`.
    #[inline(always)]
    unsafe fn step(
        &self,
        x: usize,
        behind: &[Triple<V>; N],
        here: &[Triple<V>; N],
    ) -> [Triple<V>; N] {
        // SAFETY: `line` is below `N`, and the caller keeps `x + 1` inside it.
        unsafe {
            let ahead = self.sums(x + 1);
            for line in 0..N {
                let next = V::Network::next(behind[line], here[line], ahead[line]);
                self.start.add(line * self.stride + x).write(next);
            }
            ahead
        }
    }
}
