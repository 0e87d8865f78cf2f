//! Statistics, after Hoefler and Belli, "Scientific Benchmarking of Parallel Computing Systems".

mod median;
mod paired;
pub mod scaling;
mod speedup;

pub use median::{FEWEST_FOR_INTERVAL, median, median_estimate};
pub use paired::{LogRatio, deviations_for};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
pub use speedup::speedup_estimate;

/// A sweep samples until every median is known to within this share.
pub const PRECISION_TARGET: f64 = 0.02;

/// A value, and its 95% interval if there were samples enough for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// The interval's longer side, as a share of the value.
    pub fn uncertainty(self) -> Option<f64> {
        self.interval.map(|(low, high)| (self.value - low).max(high - self.value) / self.value)
    }

    pub fn is_precise(self) -> bool {
        self.uncertainty().is_some_and(|share| share <= PRECISION_TARGET)
    }

    pub fn scaled(self, factor: f64) -> Self {
        let interval = self.interval.map(|(low, high)| (low * factor, high * factor));
        Self { value: self.value * factor, interval }
    }

    /// `amount` divided by this, as a rate is by a time.
    pub fn divide_into(self, amount: f64) -> Self {
        let interval = self.interval.map(|(low, high)| (amount / high, amount / low));
        Self { value: amount / self.value, interval }
    }
}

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
