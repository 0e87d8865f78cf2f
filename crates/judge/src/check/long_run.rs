//! How long a run must be for a race to show in this program.

use lifebench_programs::{FaultKind, Result};

use super::{case::Case, examiner::Examiner};

/// Below 256², so that a 16-bit index does not pass for a race.
pub(super) const LONG_RUN_SIDE: usize = 216;
pub(super) const LONG_RUN_SEED: u64 = 3;
/// A race needs work that lasts long enough for the threads to overlap, and so does counting them.
const LONG_RUN_SECONDS: f64 = 0.06;
const FEWEST_GENERATIONS: u64 = 4;
const MOST_LONG_RUN_GENERATIONS: u64 = 4000;

/// Enough generations that the work outlasts the start-up by [`LONG_RUN_SECONDS`], or few for a slow program.
pub(super) fn long_run_generations(examiner: &mut Examiner<'_>) -> Result<u64> {
    /// A short run's work is mostly noise, so it is not trusted for a larger step.
    const LARGEST_GROWTH: f64 = 8.0;
    /// Aims a little beyond the wanted time.
    const OVERSHOOT: f64 = 1.2;
    const SLOW_START_SECONDS: f64 = 1.0;

    if let Some(built_in) = examiner.driver.profile.generations {
        return Ok(built_in);
    }
    let short = examiner.base_case(LONG_RUN_SIDE, 1, LONG_RUN_SEED)?;
    if examiner.has_hung(examiner.base_threads) || examiner.is_too_slow(&short) {
        return Ok(2);
    }
    let start_up = examiner.run(short.clone())?.usage.seconds;
    if start_up >= SLOW_START_SECONDS {
        return Ok(FEWEST_GENERATIONS);
    }
    // The work must stand out from the start-up's own scatter.
    let wanted = LONG_RUN_SECONDS.max(start_up / 4.0);
    let (mut generations, mut taken) = (FEWEST_GENERATIONS, 1);
    loop {
        let trial = examiner.run(Case { generations, ..short.clone() })?;
        // A program may have a most that it takes.
        if trial.fault() == Some(FaultKind::Refused) {
            return Ok(taken);
        }
        taken = generations;
        let work = trial.usage.seconds - start_up;
        if work >= wanted || trial.outcome.is_err() || generations == MOST_LONG_RUN_GENERATIONS {
            return Ok(generations);
        }
        let growth = (OVERSHOOT * wanted / work.max(f64::MIN_POSITIVE)).min(LARGEST_GROWTH);
        generations = ((generations as f64 * growth).ceil() as u64).min(MOST_LONG_RUN_GENERATIONS);
    }
}
