//! Efficiency and serial fractions.

use crate::{
    Language,
    document::{Document, Table},
    figures,
    headings::{self, MOST_THREAD_COLUMNS},
    plan::EntrantId,
    say,
    stats::FEWEST_FOR_INTERVAL,
    study::{Row, Study},
    units,
};

/// An efficiency above this is shown as more than 100%.
const ABOVE_THE_IDEAL: f64 = 1.005;
/// A smaller serial fraction is shown as 0, and so sets no ceiling.
const LEAST_FRACTION: f64 = 0.001;

pub(super) fn write(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    document.heading(2, say!(language, "scaling-heading"));
    if !study.rows.iter().any(Row::is_scaled) {
        return document.paragraph(say!(language, "scaling-not-measured"));
    }
    document.paragraph(say!(language, "scaling-about", is_weak = plan.weak));
    let mut has_fit = false;
    for entrant in plan.entrants().filter(|&entrant| study.rows_of(entrant).any(Row::is_scaled)) {
        if plan.entrants().len() > 1 {
            document.heading(3, headings::program(study, entrant, language));
        }
        write_efficiency(document, study, entrant);
        let fit = fit(study, entrant, language);
        if fit.has_rows() {
            has_fit = true;
            document.paragraph(say!(language, "scaling-fit"));
            document.table(fit);
        }
    }
    document.sentences(notes(study, has_fit, language));
}

fn notes(study: &Study, has_fit: bool, language: Language) -> Vec<String> {
    let with_a_core_each = || study.rows.iter().filter(|row| !row.is_oversubscribed);
    let mut notes = Vec::new();
    if study.rows.iter().any(|row| row.is_oversubscribed) {
        notes.push(say!(language, "scaling-crowded"));
    }
    if !has_fit && !study.plan().weak {
        notes.push(say!(language, "scaling-no-fit"));
    }
    let is_outside_the_model = |row: &Row| {
        let possible = 1.0..=row.configuration.threads as f64;
        row.speedup.is_some_and(|speedup| !possible.contains(&speedup.value))
    };
    if with_a_core_each().any(is_outside_the_model) {
        notes.push(say!(language, "scaling-outside-the-model"));
    }
    let efficiencies =
        || study.rows.iter().filter(|row| row.is_scaled()).filter_map(Row::efficiency);
    if efficiencies().any(|efficiency| efficiency.interval.is_none()) {
        notes.push(say!(language, "scaling-few-samples", fewest = FEWEST_FOR_INTERVAL));
    }
    let mut intervals = study.rows.iter().filter_map(|row| percent_interval(study, row));
    if intervals.any(|(low, _)| low > 100.0) {
        notes.push(say!(language, "scaling-above-the-ideal"));
    } else if efficiencies().any(|efficiency| efficiency.value > ABOVE_THE_IDEAL) {
        notes.push(say!(language, "scaling-perhaps-above-the-ideal"));
    }
    if with_a_core_each().any(|row| row.configuration.threads > study.record.machine.whole_cores())
    {
        notes.push(say!(language, "scaling-shared-cores"));
    }
    notes.extend(control_loop(study, language));
    notes
}

fn control_loop(study: &Study, language: Language) -> Option<String> {
    let widest = |id: EntrantId| study.most_threads_with_a_core_each(id);
    let threads = study.plan().entrants().filter_map(widest).max()?;
    let control = study.control_speedup(threads)?;
    let (speedup, interval) =
        (figures::factor(control.value, language), figures::span(control.interval?, language));
    Some(say!(language, "scaling-control-loop", threads, speedup, interval))
}

fn write_efficiency(document: &mut Document, study: &Study, entrant: EntrantId) {
    let language = document.language;
    for counts in study.plan().threads_of(entrant)[1..].chunks(MOST_THREAD_COLUMNS) {
        let mut table = Table::of_words([say!(language, "column-board")])
            .and_numbers([say!(language, "column-generations")])
            .and_numbers(counts.iter().map(|&threads| headings::threads(study, threads, language)));
        for base in study.plan().bases() {
            let cell = |&threads: &usize| cell(study, study.row(entrant, base, threads)?, language);
            let cells: Vec<Option<String>> = counts.iter().map(cell).collect();
            if cells.iter().any(Option::is_some) {
                let labels = headings::workload_cells(study, base, language);
                table.row(
                    labels.into_iter().chain(cells.into_iter().map(Option::unwrap_or_default)),
                );
            }
        }
        if table.has_rows() {
            document.table(table);
        }
    }
}

/// An efficiency's interval as it is shown: in whole percent, rounded outwards.
fn percent_interval(study: &Study, row: &Row) -> Option<(f64, f64)> {
    let efficiency = study.shown_speedup(row)? / row.configuration.threads as f64;
    let (low, high) = row.efficiency()?.interval?;
    Some(((100.0 * low.min(efficiency)).floor(), (100.0 * high.max(efficiency)).ceil()))
}

fn cell(study: &Study, row: &Row, language: Language) -> Option<String> {
    let (threads, speedup) = (row.configuration.threads, study.shown_speedup(row)?);
    let mut text = figures::percent(speedup / threads as f64);
    let interval = percent_interval(study, row);
    if let Some((low, high)) = interval {
        text += &format!(" ({low:.0}–{high:.0})");
    }
    if row.is_oversubscribed {
        return Some(text);
    }
    let fraction = study.serial_fraction(row, speedup);
    let mut words = serial_fraction(fraction, threads, language);
    let is_clearly_outside_the_model =
        interval.is_some_and(|(low, high)| low > 100.0 || high < 100.0 / threads as f64);
    if !(0.0..=1.0).contains(&fraction) && !is_clearly_outside_the_model {
        words = say!(language, "perhaps", claim = words);
    }
    Some(format!("{text}, {words}"))
}

/// Many threads resolve a smaller fraction.
fn serial_fraction(fraction: f64, threads: usize, language: Language) -> String {
    match fraction {
        ..0.0 => say!(language, "above-the-ideal"),
        ..=1.0 => language.number(format_args!("{fraction:.*}", if threads >= 8 { 3 } else { 2 })),
        _ => say!(language, "slower-than-sequential"),
    }
}

fn fit(study: &Study, entrant: EntrantId, language: Language) -> Table {
    let mut table = Table::of_words([say!(language, "column-board")]).and_numbers([
        say!(language, "column-generations"),
        say!(language, "column-serial-fraction"),
        say!(language, "column-ceiling"),
    ]);
    for base in study.plan().bases() {
        let Some((fraction, most_threads)) = study.amdahl_fit(entrant, base) else { continue };
        let ceiling = if fraction > 1.0 {
            say!(language, "ceiling-does-not-apply")
        } else if fraction > LEAST_FRACTION {
            language.number(units::significant(1.0 / fraction, 2)) + "×"
        } else {
            say!(language, "ceiling-none-seen")
        };
        let mut cells = headings::workload_cells(study, base, language);
        cells.extend([serial_fraction(fraction, most_threads, language), ceiling]);
        table.row(cells);
    }
    table
}
