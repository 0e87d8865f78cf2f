//! The kernel ladder, and the share of the logic limit.

use super::instruments::when_measured;
use crate::{
    document::{Document, Table},
    figures, say,
    study::Study,
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let language = document.language;
    document.heading(2, say!(language, "ladder-heading"));
    let ladder = study.record.ladder.as_ref();
    let Some((workload, steps)) = ladder.and_then(|each| Some((each.workload(), each.steps()?)))
    else {
        return document.paragraph(say!(language, "ladder-not-measured"));
    };
    document.sentences([say!(language, "ladder-about", workload), when_measured(study, language)]);

    let mut table = Table::of_words([say!(language, "column-kernel")]).and_numbers([
        say!(language, "column-time"),
        say!(language, "column-rate"),
        say!(language, "column-over-bytes"),
        say!(language, "column-share-of-limit"),
    ]);
    let mut limits = Vec::new();
    for step in &steps {
        let share = step.limit.map(|limit| step.rate.value / limit.cells_per_second);
        table.row([
            step.kernel.to_string(),
            figures::time_with_uncertainty(step.time, language),
            figures::rate(step.rate, language),
            figures::factor(steps[0].time.shown() / step.time.shown(), language),
            share.map(figures::percent).unwrap_or_default(),
        ]);
        let Some(limit) = step.limit else { continue };
        limits.push(say!(
            language,
            "ladder-limit",
            kernel = step.kernel,
            instructions = units::large(limit.instructions_per_second, 3, language),
            cells = limit.cells_per_vector,
            gates = limit.exact_gates.unwrap_or(limit.gates as f64),
            updates = units::large(limit.cells_per_second, 3, language),
        ));
    }
    document.table(table);
    if !limits.is_empty() {
        document.sentences([say!(language, "ladder-logic-limit")].into_iter().chain(limits));
    }
}
