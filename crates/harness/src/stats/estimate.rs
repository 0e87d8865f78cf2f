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

#[cfg(test)]
mod tests {
    use super::*;

    fn between(low: f64, value: f64, high: f64) -> Estimate {
        Estimate { value, interval: Some((low, high)) }
    }

    #[test]
    fn the_longer_side_of_the_interval_decides_the_precision() {
        assert_eq!(between(5.0, 8.0, 9.0).uncertainty(), Some(0.375));
        assert_eq!(between(7.0, 8.0, 11.0).uncertainty(), Some(0.375));
        assert!(between(98.0, 100.0, 102.0).is_precise());
        assert!(!between(97.9, 100.0, 100.0).is_precise());
        assert!(!Estimate { value: 1.0, interval: None }.is_precise());
    }

    #[test]
    fn the_interval_follows_its_value_into_other_units() {
        assert_eq!(between(2.0, 4.0, 5.0).scaled(3.0), between(6.0, 12.0, 15.0));
        assert_eq!(between(2.0, 4.0, 5.0).divide_into(40.0), between(8.0, 10.0, 20.0));
    }
}
