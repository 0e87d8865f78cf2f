//! `details.md`: all that was measured, for look-up. A file per section.

mod breakdown;
mod charts;
mod ladder;
mod ranking;
mod resources;
mod scaling;
mod setup;
mod synchronisation;
pub(crate) mod timing;
mod verification;

use crate::{document::Document, study::Study};

pub(crate) fn page(study: &Study) -> Document {
    let sections = [
        ranking::write,
        timing::write,
        charts::write,
        scaling::write,
        synchronisation::write,
        breakdown::write,
        ladder::write,
        verification::write,
        setup::write,
    ];
    let mut document = Document::default();
    document.heading(1, "Game of Life: the details");
    for write in sections {
        write(&mut document, study);
    }
    document
}

/// Where the instruments' times come from, which decides how far they compare with the table's.
fn when_measured(study: &Study) -> String {
    let shared = if study.plan().is_race() {
        "These times are from one warm process, unlike the race's."
    } else {
        "Where the table has the same run, the figures are the table's."
    };
    let others = if study.record.instruments_in_rounds {
        "The runs made for this section took their turns in the table's rounds."
    } else {
        "The runs made for this section came after the sweep, so a ratio to a time of the table includes the machine's drift."
    };
    format!("{shared} {others}")
}
