//! How sure the times are, and that their boards were right.

use lifebench_harness::shown::{Margins, sample_counts};
use lifebench_programs::profile::Verification;

use crate::{
    Language,
    document::Document,
    findings::own_verification,
    plan::EntrantId,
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
    sentences.extend(verification(study, &timed, language));
    document.heading(2, say!(language, "certainty-heading"));
    document.sentences(sentences);
}

/// A sentence for each way in which the times were verified, or were not.
fn verification(study: &Study, timed: &[&Row], language: Language) -> Vec<String> {
    let plan = study.plan();
    let mut entrants: Vec<EntrantId> = timed.iter().map(|row| row.configuration.entrant).collect();
    entrants.sort();
    entrants.dedup();
    let is_apart =
        |&id: &EntrantId| plan.has_own_board(id) || plan.verification(id) == Verification::None;
    let (apart, on_our_boards): (Vec<EntrantId>, Vec<EntrantId>) =
        entrants.into_iter().partition(is_apart);
    let mut sentences =
        Vec::from_iter(apart.iter().filter_map(|&id| own_verification(plan, id, language)));
    let verified = on_our_boards.iter().filter(|&&id| study.is_verified(id)).count();
    if on_our_boards.is_empty() {
        return sentences;
    }
    sentences.push(if verified == 0 {
        say!(language, "none-verified")
    } else if verified < on_our_boards.len() {
        say!(language, "verified-but-endless")
    } else if !apart.is_empty() {
        say!(language, "the-others-verified")
    } else if study.failures() > 0 {
        say!(language, "shown-only-if-verified")
    } else {
        say!(language, "all-verified")
    });
    sentences
}
