//! How sure the times are, and that their boards were right.

use lifebench_harness::shown::{Margins, sample_counts};

use crate::{
    Language,
    document::Document,
    say,
    stats::FEWEST_FOR_INTERVAL,
    study::{Row, Study},
};

/// `shown` are the rows behind the page's table.
pub(super) fn write(document: &mut Document, study: &Study, shown: &[&Row]) {
    let language = document.language;
    let timed: Vec<&Row> = shown.iter().copied().filter(|row| row.time.is_some()).collect();
    let Some((fewest, most)) = sample_counts(timed.iter().copied()) else {
        return document.paragraph(say!(language, "no-verified-time"));
    };
    let mut sentences = Vec::new();
    if fewest == most {
        sentences.push(say!(language, "runs-each", runs = most));
    } else {
        sentences.push(say!(language, "runs-from-to", fewest, most));
    }
    match Margins::of(&timed) {
        Some(Margins { narrowest, widest, .. }) if narrowest == widest => {
            sentences.push(say!(language, "margin", widest));
        }
        Some(Margins { typical, widest, .. }) => {
            sentences.push(say!(language, "margins", typical, widest));
        }
        None => {}
    }
    match timed.iter().filter(|row| row.timings.len() < FEWEST_FOR_INTERVAL).count() {
        0 => {}
        unsure if unsure == timed.len() => sentences.push(say!(language, "no-margin")),
        unsure => sentences.push(say!(language, "some-without-margin", unsure, all = timed.len())),
    }
    sentences.push(verification(study, &timed, language));
    document.heading(2, say!(language, "certainty-heading"));
    document.sentences(sentences);
}

fn verification(study: &Study, timed: &[&Row], language: Language) -> String {
    let verified = timed.iter().filter(|row| study.is_verified(row.configuration.entrant)).count();
    if verified == 0 {
        say!(language, "none-verified")
    } else if verified < timed.len() {
        say!(language, "verified-but-endless")
    } else if study.failures() > 0 {
        say!(language, "shown-only-if-verified")
    } else {
        say!(language, "all-verified")
    }
}
