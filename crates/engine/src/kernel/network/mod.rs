//! Rules as networks of logic gates: Conway's for each kind of instruction set, and any other.
//!
//! A neighbourhood is three triples of cells side by side. Each triple is summed once, and serves
//! the three neighbourhoods that contain it. Two cells side by side also share two of their
//! triples, so a network computes a pair of cells at a time.

mod any_rule;
#[cfg(target_arch = "x86_64")]
mod ternary;
mod two_input;
#[cfg(any(test, all(target_arch = "aarch64", target_endian = "little")))]
mod with_select;

pub(super) use any_rule::AnyRule;
#[cfg(target_arch = "x86_64")]
pub(super) use ternary::{Ternary, TernaryLogic};
pub(super) use two_input::TwoInput;
#[cfg(any(test, all(target_arch = "aarch64", target_endian = "little")))]
pub(super) use with_select::WithSelect;

/// Every bit position of a vector `V` is a separate place on the board.
pub(super) trait Network<V> {
    /// Three cells in a column, summed in whatever form suits the network.
    type Triple: Copy;

    /// The lines that one sweep computes: 1, or 2 if the registers hold their sums.
    const SWEEP_LINES: usize;

    fn triple(first: V, centre: V, last: V) -> Self::Triple;

    /// The next states of the centre cells of the second and the third triple.
    fn pair(&self, triples: [Self::Triple; 4]) -> [V; 2];
}

/// A network for Conway's rule alone.
pub(super) trait Conway<V>: Network<V> + Default {
    /// The instructions per vector of cells.
    const GATES: f64;
}

#[cfg(test)]
mod tests {
    use super::{
        super::vector::{Portable, Vector, as_words},
        *,
    };
    use crate::Rule;

    #[cfg(target_arch = "x86_64")]
    impl TernaryLogic for Portable {
        fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
            let bit = |input: Self| as_words(&[input])[0] & 1;
            Self::splat((), (TABLE >> (4 * bit(a) + 2 * bit(b) + bit(c)) & 1) as u64)
        }
    }

    fn check_all_4096_blocks<N: Network<Portable>>(network: N, rule: Rule) {
        for block in 0..4096_u64 {
            let cell = |index: u64| Portable::splat((), block >> index & 1);
            let triples = [0, 3, 6, 9].map(|i| N::triple(cell(i), cell(i + 1), cell(i + 2)));
            let expected = [block & 511, block >> 3].map(|cells| {
                rule.next(cells >> 4 & 1 == 1, (cells & !(1 << 4)).count_ones() as u8)
            });
            let actual = network.pair(triples).map(|next| as_words(&[next])[0] & 1 == 1);
            assert_eq!(actual, expected, "{rule}, {block:012b}");
        }
    }

    #[test]
    fn each_of_conways_networks_is_right() {
        #[cfg(target_arch = "x86_64")]
        check_all_4096_blocks(Ternary::<false>, Rule::CONWAY);
        #[cfg(target_arch = "x86_64")]
        check_all_4096_blocks(Ternary::<true>, Rule::CONWAY);
        check_all_4096_blocks(TwoInput::<1>, Rule::CONWAY);
        check_all_4096_blocks(WithSelect, Rule::CONWAY);
    }

    #[test]
    fn both_forms_of_the_general_network_are_right() {
        let single_counts = (0..=8).flat_map(|n| [format!("B{n}/S"), format!("B/S{n}")]);
        for name in single_counts.chain(["B36/S23", "B012345678/S012345678"].map(String::from)) {
            let rule = name.parse().unwrap();
            check_all_4096_blocks(AnyRule::<Portable, false>::new((), rule), rule);
            check_all_4096_blocks(AnyRule::<Portable, true>::new((), rule), rule);
        }
    }
}
