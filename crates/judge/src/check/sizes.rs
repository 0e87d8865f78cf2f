//! Board sizes that suit a program's demands.

use lifebench_engine::Size;
use lifebench_programs::Profile;

/// With fewer rows, a band would have none that is not at a seam.
const FEWEST_ROWS_PER_THREAD: usize = 3;
/// A smaller board has too few cells off its edges and seams to tell them from the rule.
const FEWEST_TELLING_ROWS: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Sizes<'a> {
    pub(super) profile: &'a Profile,
    /// A threaded run is compared with one on this count, so it must divide the board too.
    pub(super) base_threads: usize,
}

fn square(side: u64) -> Option<Size> {
    Size::new(side, side).ok()
}

impl Sizes<'_> {
    pub(super) fn are_fixed(self) -> bool {
        !self.profile.sizes.is_empty()
    }

    /// The smallest of the profile's sizes whose rows the threads divide, or do not divide.
    fn smallest_stated(self, threads: usize, is_divided: bool) -> Option<Size> {
        if self.profile.threads_divide_rows && !is_divided {
            return None;
        }
        let stated = self.profile.sizes.iter().copied();
        let fitting = stated.filter(|size| size.rows().is_multiple_of(threads) == is_divided);
        fitting.min_by_key(|size| (size.rows() < FEWEST_TELLING_ROWS, size.cells()))
    }

    /// The least multiple of both `threads` and the base count that is at least `side`.
    pub(super) fn even_side(self, side: usize, threads: usize) -> u64 {
        // The demand may be that of a manager, which deals the rows out to the others.
        let workers = if self.profile.threads_divide_rows { (threads - 1).max(1) } else { 1 };
        let mut step = threads;
        while !step.is_multiple_of(self.base_threads) || !step.is_multiple_of(workers) {
            step += threads;
        }
        side.max(FEWEST_ROWS_PER_THREAD * threads).next_multiple_of(step) as u64
    }

    /// A square near `side` that the threads divide, or else the smallest of the stated sizes.
    pub(super) fn even(self, side: usize, threads: usize) -> Option<Size> {
        if self.are_fixed() {
            return self.smallest_stated(threads, true).or(self.smallest_stated(threads, false));
        }
        square(self.even_side(side, threads))
    }

    /// A square near `side` that leaves as many rows over as can be, if the program takes one.
    pub(super) fn uneven(self, side: usize, threads: usize) -> Option<Size> {
        if self.are_fixed() {
            return self.smallest_stated(threads, false);
        }
        if threads == 1 || self.profile.threads_divide_rows {
            return None;
        }
        let even = side.max((FEWEST_ROWS_PER_THREAD + 1) * threads).next_multiple_of(threads);
        square(even as u64 - 1)
    }

    /// For the base count: exactly this side, if the program takes any.
    pub(super) fn for_base(self, side: usize) -> Option<Size> {
        if self.base_threads == 1 && !self.are_fixed() {
            return square(side as u64);
        }
        self.even(side, self.base_threads)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_any_size() -> Profile {
        Profile::of_command("life {generations} {threads}")
    }

    #[test]
    fn many_threads_get_a_board_with_three_rows_for_each() {
        let sizes = Sizes { profile: &on_any_size(), base_threads: 1 };
        assert_eq!(sizes.even(24, 16), square(48));
        // Three rows for each, and 15 over.
        assert_eq!(sizes.uneven(24, 16), square(63));
    }

    #[test]
    fn only_one_thread_gets_exactly_the_side_that_is_asked_for() {
        let profile = &on_any_size();
        assert_eq!(Sizes { profile, base_threads: 1 }.for_base(2), square(2));
        assert_eq!(Sizes { profile, base_threads: 2 }.for_base(23), square(24));
    }
}
