//! What the sections on the instruments have in common.

use crate::{Language, say, study::Study};

/// Where the instruments' times come from, which decides how far they compare with the table's.
pub(super) fn when_measured(study: &Study, language: Language) -> String {
    let (is_race, in_rounds) = (study.plan().is_race(), study.record.instruments_in_rounds);
    say!(language, "when-measured", is_race, in_rounds)
}
