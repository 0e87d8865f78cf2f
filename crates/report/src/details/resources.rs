//! The cores and the memory that each program used, and what is odd about its runs.

use crate::{
    document::{Document, Table},
    figures,
    plan::{EntrantId, Workload},
    study::{Row, Study},
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    let mut table = Table::new(&["Program", "Workload"], ["Threads", "CPU ÷ wall", "Peak memory"])
        .with_words("Remark");
    for id in plan.entrants() {
        let measured =
            |base: Workload| study.group(id, base).filter(|row| row.busy_cores().is_some());
        let Some(base) = plan
            .bases()
            .max_by_key(|&base| (measured(base).count(), base.updates() as u128))
            .filter(|&base| measured(base).count() > 0)
        else {
            continue;
        };
        let joined =
            |cell: fn(&Row) -> String| measured(base).map(cell).collect::<Vec<_>>().join(" / ");
        table.row([
            plan.label(id),
            base.to_string(),
            joined(|row| row.configuration.threads.to_string()),
            joined(|row| format!("{:.1}", row.busy_cores().unwrap_or_default())),
            study
                .group(id, base)
                .filter_map(Row::peak_bytes)
                .max()
                .map(units::memory)
                .unwrap_or_default(),
            remark(study, id, base).unwrap_or_default(),
        ]);
    }
    if table.has_rows() {
        document.heading(3, "Cores and memory");
        document.paragraph("CPU time over wall time is the number of cores that were busy on average, over all of a program's processes. Peak memory is the resident size of its largest process, and is never below the few MiB of the launcher that starts it.");
        document.table(table);
    }
    plan.entrants()
        .filter_map(|id| slow_first_run(study, id))
        .for_each(|sentence| document.paragraph(sentence));
}

fn remark(study: &Study, id: EntrantId, base: Workload) -> Option<String> {
    let rows = study.group(id, base);
    // From the threads that it was seen to have, since few busy cores may just be a busy machine.
    // The count is taken now and then, so it can miss threads that live briefly.
    let seen: Vec<usize> = rows
        .clone()
        .filter_map(|row| study.record.first_run(row.configuration)?.threads_seen)
        .collect();
    if seen.len() > 1
        && seen.len() == rows.clone().count()
        && seen.iter().all(|&count| count == seen[0])
    {
        return Some(format!(
            "was seen with {} every time: it ignores its thread count, or its threads are brief",
            units::count(seen[0], "thread")
        ));
    }
    if rows.clone().any(|row| row.busy_cores() > Some(row.configuration.threads as f64 + 0.5)) {
        return Some("keeps more cores busy than it is given threads".to_owned());
    }
    let is_mostly_outside = |row: &Row| row.share_outside_the_loop() > Some(0.5);
    rows.clone().all(is_mostly_outside).then(|| "most of its time is start-up and I/O".to_owned())
}

fn slow_first_run(study: &Study, id: EntrantId) -> Option<String> {
    const FAR_SLOWER: f64 = 5.0;
    // Less than this is a page cache or a busy moment.
    const LEAST_SECONDS: f64 = 0.15;

    study.rows_of(id).rev().find_map(|row| {
        let first = study.record.first_run(row.configuration)?.seconds;
        let later = row.timings.iter().filter(|(round, _)| *round > 0).map(|(_, timing)| timing.seconds).reduce(f64::max)?;
        (first > (FAR_SLOWER * later).max(later + LEAST_SECONDS)).then(|| {
            format!(
                "The first run of {} was far slower than all its later ones: {} against a median of {} ({}). It may keep a cache or its answers between runs.",
                study.plan().label(id), units::time(first, 3), row.time.map(figures::time).unwrap_or_default(), study.plan().describe(row.configuration)
            )
        })
    })
}
