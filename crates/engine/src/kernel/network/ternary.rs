//! Conway's rule in eight three-input gates. The authors of binary-banter/fast-game-of-life found
//! this network with a SAT solver, so its last four values have no plain meaning.

use super::{super::vector::Vector, Conway, Network};

/// Any function of three inputs in one instruction.
pub(in crate::kernel) trait TernaryLogic: Copy {
    /// Bit `4a + 2b + c` of `TABLE` is the result for inputs `a`, `b` and `c`.
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self;
}

/// With `SHARED_XOR`, three plain XORs do the work of two three-input XORs. That is one instruction
/// more, but faster on CPUs that run three-input gates below their peak rate when the operands vary.
#[derive(Default)]
pub(in crate::kernel) struct Ternary<const SHARED_XOR: bool>;

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Triple<V> {
    /// The two outer cells, in the form that the network wants them.
    sides: [V; 2],
    centre: V,
    low: V,
    high: V,
}

impl<V: Vector + TernaryLogic, const SHARED_XOR: bool> Conway<V> for Ternary<SHARED_XOR> {
    // The limit is set by the smaller form, whichever runs.
    const GATES: f64 = 8.0;
}

impl<V: Vector + TernaryLogic, const SHARED_XOR: bool> Network<V> for Ternary<SHARED_XOR> {
    type Triple = Triple<V>;
    const SWEEP_LINES: usize = 2;

    #[inline(always)]
    fn triple(first: V, centre: V, last: V) -> Triple<V> {
        if SHARED_XOR {
            // Where the sides differ, the centre decides the majority.
            let odd = first.xor(last);
            let high = odd.select(centre, last);
            Triple { sides: [odd, last], centre, low: odd.xor(centre), high }
        } else {
            let high = V::gate::<0xE8>(first, centre, last);
            Triple { sides: [first, last], centre, low: V::gate::<0x96>(first, centre, last), high }
        }
    }

    #[inline(always)]
    fn pair(&self, [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        [Self::next(a, b, c), Self::next(b, c, d)]
    }
}

impl<const SHARED_XOR: bool> Ternary<SHARED_XOR> {
    #[inline(always)]
    fn next<V: Vector + TernaryLogic>(behind: Triple<V>, here: Triple<V>, ahead: Triple<V>) -> V {
        // `p` and `q` are the low and high bits of `behind.low` plus the two sides.
        let [side, last] = here.sides;
        let (p, q) = if SHARED_XOR {
            (side.xor(behind.low), side.select(behind.low, last))
        } else {
            (V::gate::<0x96>(behind.low, side, last), V::gate::<0xE8>(behind.low, side, last))
        };
        let r = V::gate::<0x3E>(ahead.low, p, here.centre);
        let s = V::gate::<0x5B>(r, here.centre, q);
        let t = V::gate::<0x91>(s, ahead.high, behind.high);
        V::gate::<0x58>(t, r, s)
    }
}
