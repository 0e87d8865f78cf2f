//! Seeded shuffling and resampling.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

/// Random choices that are the same on every platform and in every release.
pub struct SeededRandom(Xoshiro256PlusPlus);

impl SeededRandom {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(rand::Rng::next_u64(&mut self.0)) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
