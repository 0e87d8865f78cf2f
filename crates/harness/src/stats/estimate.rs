//! A value with its interval.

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
