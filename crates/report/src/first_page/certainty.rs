//! How sure the times are, and that their boards were right.

use crate::{
    document::Document,
    figures,
    stats::{FEWEST_FOR_INTERVAL, median},
    study::{Row, Study},
};

/// `shown` are the rows behind the page's table.
pub(super) fn write(document: &mut Document, study: &Study, shown: &[&Row]) {
    let timed: Vec<&Row> = shown.iter().copied().filter(|row| row.time.is_some()).collect();
    if timed.is_empty() {
        return document.paragraph("No verified time was measured.");
    }
    document.heading(2, "How sure these figures are");
    let sentences = [Some(runs(&timed)), margins(&timed), few_runs(&timed)];
    let mut sentences: Vec<String> = sentences.into_iter().flatten().collect();
    sentences.push(verification(study, &timed).to_owned());
    document.paragraph(sentences.join(" "));
}

fn runs(timed: &[&Row]) -> String {
    let counts = || timed.iter().map(|row| row.timings.len());
    match (counts().min().unwrap_or(0), counts().max().unwrap_or(0)) {
        (_, 1) => "Each time is that of a single run.".to_owned(),
        (fewest, most) if fewest == most => format!("Each time is the median of {most} runs."),
        (fewest, most) => format!("Each time is the median of {fewest} to {most} runs."),
    }
}

fn margins(timed: &[&Row]) -> Option<String> {
    let mut margins: Vec<f64> =
        timed.iter().filter_map(|row| figures::margin(row.time?)).map(f64::from).collect();
    let widest = margins.iter().copied().reduce(f64::max)?;
    // Rounded up, like the margins themselves.
    let typical = median(&mut margins)?.ceil();
    let size = if margins.iter().all(|&margin| margin == widest) {
        format!("±{widest}%")
    } else {
        format!("typically ±{typical}%, and at worst ±{widest}%")
    };
    Some(format!("The margin of error, at 95% confidence, is {size}."))
}

fn few_runs(timed: &[&Row]) -> Option<String> {
    let unsure = timed.iter().filter(|row| row.timings.len() < FEWEST_FOR_INTERVAL).count();
    match unsure {
        0 => None,
        _ if unsure == timed.len() => Some("That is too few to give it a margin of error.".into()),
        _ => Some(format!(
            "That leaves out {unsure} of the {} times, for too few runs.",
            timed.len()
        )),
    }
}

fn verification(study: &Study, timed: &[&Row]) -> &'static str {
    let verified = timed.iter().filter(|row| study.is_verified(row.configuration.entrant)).count();
    if study.failures() > 0 && verified == timed.len() {
        "A time is shown only where every run gave the same final board as a plain reference program."
    } else if verified == timed.len() {
        "Every timed run's final board matched a plain reference program's."
    } else if verified > 0 {
        "Except on the endless board, every run behind a time gave the same final board as a plain reference program."
    } else {
        "These runs are on an endless board, and were not verified."
    }
}
