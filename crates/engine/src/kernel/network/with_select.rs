//! Conway's rule where a bitwise select is one instruction, found by simulated annealing.

use super::{super::vector::Vector, Conway, Network};

#[derive(Default)]
pub(in crate::kernel) struct WithSelect;

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Triple<V> {
    centre: V,
    low: V,
    high: V,
}

impl<V: Vector> Conway<V> for WithSelect {
    // A triple takes 3 and a cell 6. A pair shares 6 more, and two lines share one XOR.
    const GATES: f64 = 11.5;
}

impl<V: Vector> Network<V> for WithSelect {
    type Triple = Triple<V>;
    const SWEEP_LINES: usize = 2;

    #[inline(always)]
    fn triple(first: V, centre: V, last: V) -> Triple<V> {
        let differ = centre.xor(last);
        Triple { centre, low: first.xor(differ), high: differ.select(first, centre) }
    }

    #[inline(always)]
    fn pair(&self, [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        let (odd, m) = (b.low.xor(c.low), b.high.xor(c.high));
        let carry = b.low.and_not(odd);
        let (u, v) = (carry.xor(m), m.select(carry, b.high));
        let shared = [odd, u, v, u.xor(v)];
        [next(shared, a, b.centre), next(shared, d, c.centre)]
    }
}

#[inline(always)]
fn next<V: Vector>([odd, u, v, w]: [V; 4], far: Triple<V>, cell: V) -> V {
    let t = u.xor(far.high);
    let f = t.select(far.low, w).select(cell, odd);
    odd.select(f, far.low).select(t.and_not(v), f)
}
