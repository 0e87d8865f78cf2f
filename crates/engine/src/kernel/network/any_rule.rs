//! Any Life-like rule: count the nine cells into four bit planes, then let those and the cell itself
//! pick the result from the rule's table, through a tree of choices.

use super::{super::vector::Vector, Network};
use crate::Rule;

/// Without `SELECTS`, a choice is `zero ^ (bit & difference)`, which takes two gates where a select
/// takes three. The table then holds the differences.
pub(in crate::kernel) struct AnyRule<V, const SELECTS: bool> {
    /// By twice the count of nine, plus the cell. Each entry is all ones or all zeros.
    table: [V; 20],
}

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Triple<V> {
    centre: V,
    low: V,
    high: V,
}

impl<V: Vector, const SELECTS: bool> AnyRule<V, SELECTS> {
    #[inline(always)]
    pub(in crate::kernel) fn new(cpu: V::Cpu, rule: Rule) -> Self {
        let mut lives: [bool; 20] = std::array::from_fn(|index| {
            let (nine, cell) = (index as u8 / 2, index as u8 % 2);
            rule.next(cell == 1, nine.saturating_sub(cell))
        });
        for bit in [1, 2, 4, 8, 16].into_iter().filter(|_| !SELECTS) {
            (0..20).filter(|index| index & bit != 0).for_each(|i| lives[i] ^= lives[i ^ bit]);
        }
        Self { table: lives.map(|lives| V::splat(cpu, if lives { u64::MAX } else { 0 })) }
    }

    #[inline(always)]
    fn choose(bit: V, zero: V, one: V) -> V {
        if SELECTS { bit.select(one, zero) } else { zero.xor(bit.and(one)) }
    }

    /// The choice among the four entries from `first` on.
    #[inline(always)]
    fn among_four(&self, first: usize, cell: V, ones: V) -> V {
        let even = Self::choose(cell, self.table[first], self.table[first + 1]);
        Self::choose(ones, even, Self::choose(cell, self.table[first + 2], self.table[first + 3]))
    }

    /// `six` is the count of the two shared triples, in three planes.
    #[inline(always)]
    fn next(&self, six: [V; 3], far: Triple<V>, cell: V) -> V {
        let ones = six[0].xor(far.low);
        let twos = Self::triple(six[0].and(far.low), six[1], far.high);
        let (fours, eights) = (six[2].xor(twos.high), six[2].and(twos.high));
        let below_four =
            Self::choose(twos.low, self.among_four(0, cell, ones), self.among_four(4, cell, ones));
        let from_four =
            Self::choose(twos.low, self.among_four(8, cell, ones), self.among_four(12, cell, ones));
        let below_eight = Self::choose(fours, below_four, from_four);
        Self::choose(eights, below_eight, self.among_four(16, cell, ones))
    }
}

impl<V: Vector, const SELECTS: bool> Network<V> for AnyRule<V, SELECTS> {
    type Triple = Triple<V>;
    const SWEEP_LINES: usize = 1;

    #[inline(always)]
    fn triple(first: V, centre: V, last: V) -> Triple<V> {
        let differ = first.xor(last);
        Triple { centre, low: differ.xor(centre), high: differ.select(centre, first) }
    }

    #[inline(always)]
    fn pair(&self, [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        let twos = Self::triple(b.high, b.low.and(c.low), c.high);
        let six = [b.low.xor(c.low), twos.low, twos.high];
        [self.next(six, a, b.centre), self.next(six, d, c.centre)]
    }
}
