//! The full report, a file per section.

mod breakdown;
mod findings;
mod ladder;
pub(crate) mod ranking;
mod resources;
mod scaling;
mod setup;
mod synchronisation;
pub(crate) mod timing;
mod undisturbed;
mod verification;

pub(crate) use findings::{median_speedup, ordered_speedups};

use crate::{chart, document::Document, study::Study};

pub(crate) fn full_report(study: &Study) -> Document {
    let sections = [
        findings::write,
        ranking::write,
        timing::write,
        undisturbed::write,
        chart::write,
        scaling::write,
        synchronisation::write,
        breakdown::write,
        ladder::write,
        verification::write,
        setup::write,
    ];
    let mut document = Document::default();
    sections.iter().for_each(|write| write(&mut document, study));
    document
}
