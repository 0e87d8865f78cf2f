//! What is odd about a program's runs, beside their times.

use crate::{
    plan::{EntrantId, Workload},
    study::{Row, Study},
};

pub enum Oddity {
    /// It was seen with this many threads, whatever it was given.
    SameThreadsAlways(usize),
    MoreCoresThanThreads,
    MostlyOutsideItsLoop,
}

pub fn of(study: &Study, id: EntrantId, base: Workload) -> Option<Oddity> {
    /// A runtime's own threads keep less than this busy.
    const SPARE_CORES: f64 = 0.5;

    let rows: Vec<&Row> = study.group(id, base).collect();
    // From the threads that it was seen to have, since few busy cores may just be a busy machine.
    let seen = |row: &&Row| study.record.first_run(row.configuration)?.threads_seen;
    if rows.len() > 1
        && let Some(threads) = seen(&rows[0])
        && rows.iter().all(|row| seen(row) == Some(threads))
    {
        return Some(Oddity::SameThreadsAlways(threads));
    }
    if rows
        .iter()
        .any(|row| row.busy_cores() > Some(row.configuration.threads as f64 + SPARE_CORES))
    {
        return Some(Oddity::MoreCoresThanThreads);
    }
    if rows.iter().all(|row| row.share_outside_the_loop() > Some(0.5)) {
        return Some(Oddity::MostlyOutsideItsLoop);
    }
    None
}

/// The largest row whose first run was far slower than all its later ones, with that run's seconds.
pub fn slow_first_run(study: &Study, id: EntrantId) -> Option<(&Row, f64)> {
    const FAR_SLOWER: f64 = 5.0;
    /// Less than this is a page cache or a busy moment.
    const LEAST_SECONDS: f64 = 0.15;

    for row in study.rows_of(id).rev() {
        let later = row.timings.iter().filter(|(round, _)| *round > 0);
        if let Some(slowest) = later.map(|(_, timing)| timing.seconds).reduce(f64::max)
            && let Some(first) = study.record.first_run(row.configuration)
            && first.seconds > (FAR_SLOWER * slowest).max(slowest + LEAST_SECONDS)
        {
            return Some((row, first.seconds));
        }
    }
    None
}
