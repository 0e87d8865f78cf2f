//! Where the time went.

use crate::{
    document::{Document, Table},
    figures,
    study::Study,
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    document.heading(2, "Where the time went");
    if let Some(start) = study.thread_start() {
        document.paragraph(format!(
            "Starting one thread and waiting until it has run takes {}.",
            figures::time_with_uncertainty(start)
        ));
    }
    let all = &study.record.time_shares;
    if all.is_empty() {
        return document.paragraph("Not measured: the sweep ran out of time or stopped early.");
    }
    document.paragraph(
        "Shares of lifebench's time over all its threads, from the instrumented run with the median time. Ghost rows are the neighbours' edge rows, which a thread copies and computes again so that the threads meet less often. Waiting is at the barrier, and with more threads than cores it includes waiting for a core. Start-up is starting the threads and waiting for their end, and converting the board's layout.",
    );
    for shares in all.chunk_by(|a, b| (a.kernel, a.generations) == (b.kernel, b.generations)) {
        let generations = units::count(shares[0].generations, "generation");
        document.paragraph(format!("The {} kernel, {generations}:", shares[0].kernel));
        let mut table =
            Table::new(&["Board", "Threads"], ["Computing", "Ghost rows", "Waiting", "Start-up"]);
        for run in shares {
            let labels = [units::board(run.size), figures::thread_heading(study, run.threads)];
            let parts = [run.computing, run.ghost_rows, run.waiting, run.starting];
            table.row(labels.into_iter().chain(parts.map(figures::percent)));
        }
        document.table(table);
    }
}
