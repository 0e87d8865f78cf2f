//! A program that keeps the same number of cores busy, whatever number of threads it is given.

use crate::{
    plan::EntrantId,
    study::{Row, Study},
};

/// Busy cores and speedups that differ by less than this are the same.
const TOLERANCE: f64 = 0.15;
/// A JIT compiler's threads keep less busy than this, in a run that is mostly its generations.
pub(crate) const LEAST_CORES_OF_SEVERAL: f64 = 1.6;
/// Without a loop time, only so long a run is known not to be mostly start-up and a JIT's warm-up.
const LONG_RUN_SECONDS: f64 = 0.2;

#[derive(Clone, Copy)]
pub struct FixedCoreUse {
    /// On average, with the most threads.
    pub busy_cores: f64,
    pub most_threads: usize,
}

impl FixedCoreUse {
    /// Then even its run on "1 thread" is parallel.
    pub fn is_several(self) -> bool {
        self.busy_cores >= LEAST_CORES_OF_SEVERAL
    }
}

/// Judged on the workload with the longest sequential run, where start-up hides the least.
pub fn of(study: &Study, id: EntrantId) -> Option<FixedCoreUse> {
    study.plan().contestant(id)?;
    if study.record.machine.usable_cores < 2 || study.record.was_loaded() {
        return None;
    }
    let seconds = |row: &Row| row.time.map_or(0.0, |time| time.value);
    let scaled = study.rows_of(id).filter(|row| row.is_scaled());
    let sequential = scaled
        .filter_map(|row| study.sequential(row))
        .max_by(|a, b| seconds(a).total_cmp(&seconds(b)))?;
    let alone = sequential.busy_cores()?;
    let is_mostly_generations = match sequential.share_outside_the_loop() {
        Some(share) => share < 0.5,
        None => seconds(sequential) >= LONG_RUN_SECONDS && alone > 1.0 - TOLERANCE,
    };
    let mut found = None;
    for row in study.group(id, sequential.configuration.base).filter(|row| row.is_scaled()) {
        let busy_cores = row.busy_cores()?;
        if busy_cores > alone + TOLERANCE || row.speedup?.value > 1.0 + TOLERANCE {
            return None;
        }
        found = Some(FixedCoreUse { busy_cores, most_threads: row.configuration.threads });
    }
    let is_one = |own: &FixedCoreUse| (own.busy_cores - 1.0).abs() <= TOLERANCE;
    let is_several = |own: &FixedCoreUse| own.is_several() && alone >= LEAST_CORES_OF_SEVERAL;
    found.filter(|own| is_mostly_generations && (is_one(own) || is_several(own)))
}
