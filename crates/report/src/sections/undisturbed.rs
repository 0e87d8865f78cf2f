//! The speedups of the rounds that the host left alone, when it disturbed many.

use super::scaling::workload_cells;
use crate::{
    document::{Document, Table},
    figures::{self, MOST_THREAD_COLUMNS},
    stats::median,
    study::{Study, UNDISTURBED_SPEED},
};

const MANY: f64 = 0.25;

/// The share of the rounds that were disturbed, if it is large. Only a core each can be disturbed.
fn disturbed_share(study: &Study) -> Option<f64> {
    let counts = study
        .rows
        .iter()
        .filter(|row| !row.is_oversubscribed)
        .filter_map(|row| study.undisturbed_rounds(row));
    let (calm, all) =
        counts.fold((0, 0), |(calm, all), (rounds, count)| (calm + rounds[0].len(), all + count));
    Some(1.0 - calm as f64 / all as f64).filter(|&share| share > MANY)
}

pub(super) fn finding(study: &Study) -> Option<String> {
    let (share, threads) = (disturbed_share(study)?, study.most_threads_with_a_core_each()?);
    let rows = study
        .rows
        .iter()
        .filter(|row| row.configuration.threads == threads && study.plan().entrants().len() == 1);
    let typical = median(
        &mut rows.filter_map(|row| Some(study.undisturbed_speedup(row)?.value)).collect::<Vec<_>>(),
    );
    let typical = typical.map(|speedup| {
        format!(
            " In the others, the median speedup on {threads} threads is {}.",
            figures::factor(speedup)
        )
    });
    Some(format!(
        "The control loop shows that the host disturbed {} of the rounds, which stay in the table.{}",
        figures::percent(share),
        typical.unwrap_or_default()
    ))
}

pub(super) fn write(document: &mut Document, study: &Study) {
    if disturbed_share(study).is_none() {
        return;
    }
    let plan = study.plan();
    document.heading(2, "Speedups in the undisturbed rounds");
    document.paragraph(format!(
        "These are not the table's speedups, which rest on all samples. A round counts as undisturbed if the control loop had {} of its usual best speed after both the sequential and the threaded run; the runs' own times play no part. Each cell is the speedup in those rounds, and their count.",
        figures::percent(UNDISTURBED_SPEED)
    ));
    for id in plan.entrants() {
        let counts: Vec<usize> =
            plan.threads_of(id).into_iter().filter(|&threads| threads > 1).collect();
        for (index, threads) in counts.chunks(MOST_THREAD_COLUMNS).enumerate() {
            let headings = threads.iter().map(|&threads| figures::thread_heading(study, threads));
            let mut table =
                Table::new(&["Board"], ["Generations".to_owned()].into_iter().chain(headings));
            for base in
                plan.bases().filter(|&base| study.group(id, base).any(|row| row.is_scaled()))
            {
                let cell = |threads: usize| {
                    let row = study.row(id, base, threads)?;
                    let ([calm, _], all) = study.undisturbed_rounds(row)?;
                    let speedup = study
                        .undisturbed_speedup(row)
                        .map_or("none".to_owned(), |speedup| figures::factor(speedup.value));
                    Some(format!("{speedup} ({} of {all})", calm.len()))
                };
                table.row(
                    workload_cells(study, base)
                        .chain(threads.iter().map(|&threads| cell(threads).unwrap_or_default())),
                );
            }
            if table.has_rows() {
                if index == 0 && plan.entrants().len() > 1 {
                    document.heading(3, plan.label(id));
                }
                document.table(table);
            }
        }
    }
}
