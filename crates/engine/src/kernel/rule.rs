//! Conway's rule as networks of logic gates, one for each kind of instruction set.
//!
//! A neighbourhood is three triples of cells side by side. Each triple is summed once, and the
//! sum serves the three neighbourhoods that contain it.

use super::vector::Vector;

/// Three cells in a line, and their sum as two bits. Every bit position is a separate place.
#[derive(Clone, Copy)]
pub(super) struct Triple<V> {
    /// The two outer cells, in the form that the network wants them.
    sides: [V; 2],
    centre: V,
    low: V,
    high: V,
}

pub(super) trait Network<V> {
    /// The instructions per vector of cells: one [`sum`](Self::sum) and one [`next`](Self::next).
    const GATES: usize;

    fn sum(first: V, centre: V, last: V) -> Triple<V>;

    /// The next state of `here`'s centre cell.
    fn next(behind: Triple<V>, here: Triple<V>, ahead: Triple<V>) -> V;
}

/// Any function of three inputs in one instruction.
#[cfg(target_arch = "x86_64")]
pub(super) trait TernaryLogic: Copy {
    /// Bit `4a + 2b + c` of `TABLE` is the result for inputs `a`, `b` and `c`.
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self;
}

/// Eight three-input gates. The authors of binary-banter/fast-game-of-life found this network
/// with a SAT solver, so its last four values have no plain meaning.
///
/// With `SHARED_XOR`, three plain XORs do the work of its two three-input XORs. That is one
/// instruction more, but faster on CPUs that run three-input gates below their peak rate when the
/// operands vary.
#[cfg(target_arch = "x86_64")]
pub(super) struct Ternary<const SHARED_XOR: bool>;

#[cfg(target_arch = "x86_64")]
impl<V: Vector + TernaryLogic, const SHARED_XOR: bool> Network<V> for Ternary<SHARED_XOR> {
    // The limit is set by the smallest network, whichever form runs.
    const GATES: usize = 8;

    #[inline(always)]
    fn sum(first: V, centre: V, last: V) -> Triple<V> {
        let high = V::gate::<0xE8>(first, centre, last);
        if SHARED_XOR {
            let odd = first.xor(last);
            Triple { sides: [odd, last], centre, low: odd.xor(centre), high }
        } else {
            Triple { sides: [first, last], centre, low: V::gate::<0x96>(first, centre, last), high }
        }
    }

    #[inline(always)]
    fn next(behind: Triple<V>, here: Triple<V>, ahead: Triple<V>) -> V {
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

/// Nineteen two-input gates, which equals the best count in rokicki/lifealg.
pub(super) struct TwoInput;

impl<V: Vector> Network<V> for TwoInput {
    const GATES: usize = 19;

    #[inline(always)]
    fn sum(first: V, centre: V, last: V) -> Triple<V> {
        let (odd, both) = (first.xor(last), first.and(last));
        Triple { sides: [odd, both], centre, low: odd.xor(centre), high: both.or(odd.and(centre)) }
    }

    #[inline(always)]
    fn next(behind: Triple<V>, here: Triple<V>, ahead: Triple<V>) -> V {
        let [side_one, side_two] = here.sides;
        let Triple { low: ones, high: carry, .. } = Self::sum(behind.low, side_one, ahead.low);
        // There are 2 or 3 neighbours when exactly one of the four twos is set: an odd number of
        // them, all in the same pair.
        let odd_twos = behind.high.xor(ahead.high).xor(side_two.xor(carry));
        let one_pair = behind.high.or(ahead.high).xor(side_two.or(carry));
        odd_twos.and(one_pair).and(ones.or(here.centre))
    }
}

/// Fourteen gates, where a bitwise select is one instruction and gives each carry.
#[cfg(any(test, all(target_arch = "aarch64", target_endian = "little")))]
pub(super) struct WithSelect;

#[cfg(any(test, all(target_arch = "aarch64", target_endian = "little")))]
impl<V: Vector> Network<V> for WithSelect {
    const GATES: usize = 14;

    #[inline(always)]
    fn sum(first: V, centre: V, last: V) -> Triple<V> {
        let odd = first.xor(last);
        Triple {
            sides: [odd, first.and(last)],
            centre,
            low: odd.xor(centre),
            high: odd.select(centre, first),
        }
    }

    #[inline(always)]
    fn next(behind: Triple<V>, here: Triple<V>, ahead: Triple<V>) -> V {
        let ones = Self::sum(behind.low, here.sides[0], ahead.low);
        let twos = Self::sum(behind.high, here.sides[1], ahead.high);
        let two_or_three = twos.low.xor(ones.high).and_not(twos.high);
        two_or_three.and(ones.low.or(here.centre))
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::vector::{Portable, as_words},
        *,
    };

    #[cfg(target_arch = "x86_64")]
    impl TernaryLogic for Portable {
        fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
            let bit = |input: Self| as_words(&[input])[0] & 1;
            Self::splat((), (TABLE >> (4 * bit(a) + 2 * bit(b) + bit(c)) & 1) as u64)
        }
    }

    fn check<N: Network<Portable>>() {
        for cells in 0..512_u64 {
            let cell = |index: u64| Portable::splat((), cells >> index & 1);
            let triple = |first: u64| N::sum(cell(first), cell(first + 1), cell(first + 2));
            let (alive, neighbours) = (cells >> 4 & 1 == 1, (cells & !(1 << 4)).count_ones());
            let expected = neighbours == 3 || (alive && neighbours == 2);
            assert_eq!(
                as_words(&[N::next(triple(0), triple(3), triple(6))])[0],
                u64::from(expected),
                "{cells:09b}"
            );
        }
    }

    #[test]
    fn every_network_is_conways_rule_on_all_512_neighbourhoods() {
        #[cfg(target_arch = "x86_64")]
        check::<Ternary<false>>();
        #[cfg(target_arch = "x86_64")]
        check::<Ternary<true>>();
        check::<TwoInput>();
        check::<WithSelect>();
    }
}
