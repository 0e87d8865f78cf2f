//! The kernel ladder, and the share of the logic limit.

use lifebench_engine::Kernel;

use super::when_measured;
use crate::{
    document::{Document, Table},
    figures,
    plan::Workload,
    stats::{Estimate, median_estimate},
    store::Rung,
    study::Study,
    units,
};

struct Step<'a> {
    rung: &'a Rung,
    time: Estimate,
    rate: Estimate,
}

impl Step<'_> {
    fn share_of_limit(&self) -> Option<String> {
        Some(figures::percent(self.rate.value / self.rung.logic_limit?.cells_per_second))
    }
}

/// From `bytes` upwards.
fn steps(study: &Study) -> Option<(Workload, Vec<Step<'_>>)> {
    let ladder = study.record.ladder.as_ref()?;
    let workload = Workload { size: ladder.size, generations: ladder.generations };
    let steps = ladder.rungs.iter().filter_map(|rung| {
        let time = median_estimate(rung.seconds.iter().copied())?;
        Some(Step { rung, time, rate: time.divide_into(workload.updates()) })
    });
    let steps: Vec<Step<'_>> = steps.collect();
    // Every ratio is over the first rung, so a ladder without that one says nothing.
    (steps.first()?.rung.kernel == Kernel::Bytes).then_some((workload, steps))
}

pub(super) fn write(document: &mut Document, study: &Study) {
    document.heading(2, "Kernel ladder");
    let Some((workload, steps)) = steps(study) else {
        return document.paragraph("Not measured: the sweep ran out of time or stopped early, or its board is too large for the bytes kernel.");
    };
    document.paragraph(format!(
        "Each of lifebench's kernels on one thread, from memory to memory: {workload}. {}",
        when_measured(study)
    ));
    let mut table = Table::new(
        &["Kernel"],
        ["Time", "Cell updates a second", "Over bytes", "Share of its logic limit"],
    );
    for step in &steps {
        table.row([
            step.rung.kernel.to_string(),
            figures::time_with_uncertainty(step.time),
            figures::rate(step.rate),
            figures::factor(figures::rounded(steps[0].time).0 / figures::rounded(step.time).0),
            step.share_of_limit().unwrap_or_default(),
        ]);
    }
    document.table(table);
    let limits = steps.iter().filter_map(|step| {
        let limit = step.rung.logic_limit?;
        Some(format!(
            " For {} it is {} instructions a second × {} cells ÷ {} gates = {} updates a second.",
            step.rung.kernel,
            units::large(limit.instructions_per_second, 3),
            limit.cells_per_vector,
            limit.exact_gates.unwrap_or(limit.gates as f64),
            units::large(limit.cells_per_second, 3)
        ))
    });
    let limits: String = limits.collect();
    if !limits.is_empty() {
        document.paragraph(format!(
            "The logic limit is the speed of a core that does nothing but the rule's logic gates, at the peak rate measured in this run.{limits}"
        ));
    }
}
