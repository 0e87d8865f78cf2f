//! The word for a ratio of new time to old.

use std::fmt;

use serde::Serialize;

use crate::stats::Estimate;

/// `same` needs the whole interval within this share of 1.
pub const SAME_WITHIN: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Faster,
    Slower,
    Same,
    Unclear,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Faster, Self::Slower, Self::Same, Self::Unclear];

    pub fn of(ratio: Option<Estimate>) -> Self {
        match ratio.and_then(|ratio| ratio.interval) {
            Some((low, _)) if low > 1.0 => Self::Slower,
            Some((_, high)) if high < 1.0 => Self::Faster,
            Some((low, high)) if low >= 1.0 - SAME_WITHIN && high <= 1.0 + SAME_WITHIN => {
                Self::Same
            }
            _ => Self::Unclear,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
