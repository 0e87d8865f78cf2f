//! `details.md`: all that was measured, for look-up. A file per section.

mod breakdown;
mod charts;
mod instruments;
mod ladder;
mod ranking;
mod resources;
mod scaling;
mod setup;
mod synchronisation;
pub(crate) mod timing;
mod verification;

use crate::{Language, document::Document, say, study::Study};

pub(crate) fn page(study: &Study, language: Language) -> Document {
    let sections = [
        ranking::write,
        resources::write,
        timing::write,
        charts::write,
        scaling::write,
        synchronisation::write,
        breakdown::write,
        ladder::write,
        verification::write,
        setup::write,
    ];
    let mut document = Document::new(language);
    document.heading(1, say!(language, "details-title"));
    for write in sections {
        write(&mut document, study);
    }
    document
}
