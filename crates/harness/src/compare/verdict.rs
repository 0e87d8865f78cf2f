//! placeholder
use std::fmt;

use serde::Serialize;

use crate::study::Row;

pub(super) const SAME_WITHIN: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Faster,
    Slower,
    Same,
    Unclear,
}

impl Verdict {
    pub(super) const ALL: [Self; 4] = [Self::Faster, Self::Slower, Self::Same, Self::Unclear];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

pub(super) struct Change {
    pub(super) ratio: Option<f64>,
    pub(super) interval: Option<(f64, f64)>,
    pub(super) verdict: Verdict,
}

pub(super) fn judge(_pairs: &[(&Row, &Row)]) -> (Vec<Change>, f64) {
    todo!()
}
