//! Efficiency and serial fractions.

use crate::{
    document::{Document, Table},
    figures::{self, MOST_THREAD_COLUMNS},
    plan::EntrantId,
    stats::scaling::{amdahl_fit, gustafson, karp_flatt},
    study::{Row, Study},
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    document.heading(2, "Scaling");
    if !study.rows.iter().any(Row::is_scaled) {
        return document.paragraph(
            "Scaling needs a sequential run and one with more threads, which this sweep lacks.",
        );
    }
    document.paragraph(if plan.weak {
        "This is weak scaling. Each cell is the efficiency (sequential time ÷ time) with its 95% interval, then Gustafson's serial fraction. Karp–Flatt and Amdahl's law describe a fixed board, and do not apply."
    } else {
        "This is strong scaling: the board stays the same as threads are added. Each cell is the efficiency (speedup ÷ threads) with its 95% interval, then the Karp–Flatt serial fraction: the share of the work that behaves as if it could not be divided. A fraction that grows with the threads points to the cost of keeping them in step."
    });
    let mut has_fit = false;
    for entrant in plan.entrants().filter(|&entrant| study.rows_of(entrant).any(Row::is_scaled)) {
        if plan.entrants().len() > 1 {
            document.heading(3, plan.label(entrant));
        }
        write_efficiency(document, study, entrant);
        has_fit |= write_fit(document, study, entrant);
    }

    let mut notes = Vec::new();
    if study.rows.iter().any(|row| row.is_oversubscribed) {
        notes.push("Threads without a core each (†) get no serial fraction, and enter no fit.");
    }
    if !has_fit && !plan.weak {
        notes.push("There is no Amdahl fit, which needs three thread counts with a core each.");
    }
    if study.rows.iter().any(|row| {
        !row.is_oversubscribed
            && row.speedup.is_some_and(|speedup| {
                !(1.0..=row.configuration.threads as f64).contains(&speedup.value)
            })
    }) {
        notes.push("A serial fraction lies between 0 and 1, so the model does not apply to a run that is slower than the sequential one, or faster than the ideal.");
    }
    let efficiencies =
        || study.rows.iter().filter(|row| row.is_scaled()).filter_map(Row::efficiency);
    if efficiencies().any(|efficiency| efficiency.interval.is_some_and(|(low, _)| low > 1.0)) {
        notes.push("Some speedups are above the ideal. The usual cause is cache: each core brings its own, so a band can fit where the whole board does not.");
    } else if efficiencies().any(|efficiency| efficiency.value > 1.005) {
        notes.push("An efficiency above 100% may be noise here, or cache: a band can fit a core's cache where the whole board does not.");
    }
    let machine = &study.record.machine;
    let shares_a_core = |row: &Row| {
        !row.is_oversubscribed
            && machine.physical_cores.is_some_and(|cores| row.configuration.threads > cores)
    };
    if study.rows.iter().any(shares_a_core) {
        notes.push("Beyond the physical cores, threads share a core's logic units, which one vector kernel already keeps busy.");
    }
    let control = control_loop(study);
    notes.extend(control.as_deref());
    if !notes.is_empty() {
        document.paragraph(notes.join(" "));
    }
}

fn control_loop(study: &Study) -> Option<String> {
    let widest = |id: EntrantId| study.most_threads_with_a_core_each(id);
    let threads = study.plan().entrants().filter_map(widest).max()?;
    let speedup = study.control_speedup(threads)?;
    Some(format!(
        "A brief control loop that shares nothing runs after each sample. Set round by round against its own sequential run, its median speedup on {threads} threads was {} (interval {}). That describes the machine in those moments, and is no ceiling for a program.",
        figures::factor(speedup.value),
        figures::span(speedup.interval?)
    ))
}

fn write_efficiency(document: &mut Document, study: &Study, entrant: EntrantId) {
    for threads in study.plan().threads_of(entrant)[1..].chunks(MOST_THREAD_COLUMNS) {
        let headings = threads.iter().map(|&threads| figures::thread_heading(study, threads));
        let mut table =
            Table::new(&["Board"], ["Generations".to_owned()].into_iter().chain(headings));
        for base in study.plan().bases() {
            let cells = threads
                .iter()
                .map(|&threads| study.row(entrant, base, threads).and_then(|row| cell(study, row)));
            let cells: Vec<Option<String>> = cells.collect();
            if cells.iter().any(Option::is_some) {
                table.row(
                    figures::workload_cells(study, base)
                        .into_iter()
                        .chain(cells.into_iter().map(Option::unwrap_or_default)),
                );
            }
        }
        if table.has_rows() {
            document.table(table);
        }
    }
}

fn cell(study: &Study, row: &Row) -> Option<String> {
    let (threads, speedup) = (row.configuration.threads, figures::speedup(study, row)?);
    let efficiency = speedup / threads as f64;
    let mut text = figures::percent(efficiency);
    if let Some((low, high)) = row.efficiency()?.interval {
        text += &format!(
            " ({:.0}–{:.0})",
            (100.0 * low.min(efficiency)).floor(),
            (100.0 * high.max(efficiency)).ceil()
        );
    }
    if !row.is_oversubscribed {
        let fraction = if study.plan().weak { gustafson } else { karp_flatt };
        text += &format!(", {}", serial_fraction(fraction(threads, speedup), threads));
    }
    Some(text)
}

/// Many threads resolve a smaller fraction.
fn serial_fraction(fraction: f64, threads: usize) -> String {
    match fraction {
        ..0.0 => "above the ideal".to_owned(),
        ..=1.0 => format!("{fraction:.*}", if threads >= 8 { 3 } else { 2 }),
        _ => "slower than sequential".to_owned(),
    }
}

/// Says whether there was a fit to show.
fn write_fit(document: &mut Document, study: &Study, entrant: EntrantId) -> bool {
    let mut table = Table::new(&["Board"], ["Generations", "Serial fraction", "Speedup ceiling"]);
    for base in study.plan().bases().filter(|_| !study.plan().weak) {
        let rows = study.group(entrant, base).filter(|row| !row.is_oversubscribed);
        let speedups: Vec<(usize, f64)> =
            rows.filter_map(|row| Some((row.configuration.threads, row.speedup?.value))).collect();
        if let Some((fraction, &(most_threads, _))) = amdahl_fit(&speedups).zip(speedups.last()) {
            let ceiling = if fraction > 1.0 {
                "does not apply".to_owned()
            } else if fraction > 0.001 {
                format!("{}×", units::significant(1.0 / fraction, 2))
            } else {
                "none seen".to_owned()
            };
            table.row(
                figures::workload_cells(study, base)
                    .into_iter()
                    .chain([serial_fraction(fraction, most_threads), ceiling]),
            );
        }
    }
    let has_fit = table.has_rows();
    if has_fit {
        document.paragraph(
            "Amdahl's law, fitted by least squares to the thread counts that have a core each:",
        );
        document.table(table);
    }
    has_fit
}
