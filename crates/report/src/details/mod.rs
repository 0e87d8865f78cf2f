//! `details.md`: all that was measured, for look-up. A file per section.

mod breakdown;
mod charts;
mod instruments;
mod ladder;
mod limits;
mod ranking;
mod resources;
mod scaling;
mod setup;
mod synchronisation;
pub(crate) mod timing;
mod verification;

use crate::{Language, document::Document, joined_text, say, study::Study};

pub(crate) fn page(study: &Study, language: Language) -> Document {
    let mut document = Document::new(language);
    document.heading(1, say!(language, "details-title"));
    write_body(&mut document, study);
    document
}

pub(crate) fn write_body(document: &mut Document, study: &Study) {
    ranking::write(document, study);
    resources::write(document, study);
    timing::write(document, study);
    joined_text::write_overlap(document, study);
    charts::write(document, study);
    scaling::write(document, study);
    limits::write(document, study);
    // The instruments are the engine's, and compare only with the rounds that they ran in.
    if !study.plan().alone && !study.is_joined() {
        synchronisation::write(document, study);
        breakdown::write(document, study);
        ladder::write(document, study);
    }
    verification::write(document, study);
    setup::write(document, study);
}
