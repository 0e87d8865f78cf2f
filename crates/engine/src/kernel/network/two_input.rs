//! Conway's rule in two-input gates, found by simulated annealing over correct circuits. Its inner
//! values have no plain meaning.

use super::{super::vector::Vector, Conway, Network};

/// With two `LINES` at once there are fewer gates, but more values than 16 registers hold.
#[derive(Default)]
pub(in crate::kernel) struct TwoInput<const LINES: usize>;

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Triple<V> {
    centre: V,
    odd: V,
    /// Set unless the three cells are equal.
    mixed: V,
}

impl<V: Vector, const LINES: usize> Conway<V> for TwoInput<LINES> {
    // A triple takes 4 and a cell 8. A pair shares 10 more, and two lines share one XOR.
    const GATES: f64 = if LINES == 2 { 16.5 } else { 17.0 };
}

impl<V: Vector, const LINES: usize> Network<V> for TwoInput<LINES> {
    type Triple = Triple<V>;
    const SWEEP_LINES: usize = LINES;

    #[inline(always)]
    fn triple(first: V, centre: V, last: V) -> Triple<V> {
        let (upper, lower) = (first.xor(centre), centre.xor(last));
        Triple { centre, odd: upper.xor(last), mixed: upper.or(lower) }
    }

    #[inline(always)]
    fn pair(&self, [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        let (odd, m) = (b.odd.xor(c.odd), b.mixed.xor(c.mixed));
        let k = m.xor(odd);
        let (i, j) = (b.mixed.and_not(k), b.odd.and_not(k.and_not(m)));
        let (u, v) = (i.xor(j), i.or(m));
        let shared = [odd, u, v, u.and(v).xor(odd)];
        [next(shared, a, b.centre), next(shared, d, c.centre)]
    }
}

#[inline(always)]
fn next<V: Vector>([odd, u, v, w]: [V; 4], far: Triple<V>, cell: V) -> V {
    let t = odd.xor(far.odd);
    let e = w.and_not(t);
    t.or(cell).and_not(e.xor(v).xor(far.mixed)).and_not(u.and_not(e))
}
