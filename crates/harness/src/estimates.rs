//! The foreseen times of the rows that were not run.

use std::collections::BTreeMap;

use lifebench_programs::Forecast;

use crate::{store::Status, study::Row};

/// From the quickest of `rows` on each workload.
fn forecast_of<'a>(rows: impl Iterator<Item = &'a Row>) -> Forecast {
    let mut forecast = Forecast::default();
    for row in rows {
        if let Some(time) = row.time {
            forecast.add(row.workload, time.value);
        }
    }
    forecast
}

/// Of one program's rows.
pub(crate) fn are_blind<'a>(rows: impl Iterator<Item = &'a Row>) -> bool {
    !forecast_of(rows).has_seen_work()
}

/// For each of a study's `rows`, in their order.
pub(crate) fn of(rows: &[Row]) -> Vec<Option<f64>> {
    let mut estimates = Vec::new();
    for program in rows.chunk_by(|a, b| a.configuration.entrant == b.configuration.entrant) {
        let on_any = forecast_of(program.iter());
        let mut columns: BTreeMap<usize, Column<'_>> = BTreeMap::new();
        for row in program {
            let threads = row.configuration.threads;
            let column = columns.entry(threads).or_insert_with(|| Column::of(program, threads));
            estimates.push(column.estimate(row, &on_any));
        }
    }
    estimates
}

/// One program's rows on one thread count.
struct Column<'a> {
    forecast: Forecast,
    largest_timed: Option<&'a Row>,
    failed: Vec<&'a Row>,
}

impl<'a> Column<'a> {
    fn of(program: &'a [Row], threads: usize) -> Self {
        let rows = || program.iter().filter(|row| row.configuration.threads == threads);
        let timed = rows().filter(|row| row.time.is_some());
        Self {
            forecast: forecast_of(rows()),
            largest_timed: timed.max_by_key(|row| row.workload.updates() as u128),
            failed: rows().filter(|row| row.failure.is_some()).collect(),
        }
    }

    /// `on_any` is the program's forecast from all its thread counts.
    fn estimate(&self, row: &Row, on_any: &Forecast) -> Option<f64> {
        if row.status() != Status::Skipped {
            return None;
        }
        let seconds = match self.largest_timed {
            Some(_) if self.forecast.has_seen_work() => {
                self.forecast.likely_seconds(row.workload)?
            }
            // A few short runs would give each column a growth of its own, which is only their noise.
            Some(largest) => {
                let growth = on_any.likely_seconds(row.workload)?
                    / on_any.likely_seconds(largest.workload)?;
                growth * largest.time?.value
            }
            None if self.failed.is_empty() => on_any.likely_seconds(row.workload)?,
            // Other thread counts say nothing of one on which the program has only ever failed.
            None => return None,
        };
        // A run that was ended at its time limit is known to need longer, and so are the larger ones.
        let contradicts = |smaller: &&Row| {
            smaller.status() == Status::Timeout
                && smaller.workload.updates() <= row.workload.updates()
                && smaller
                    .failure
                    .as_ref()
                    .and_then(|own| own.time_limit())
                    .is_none_or(|limit| seconds < limit)
        };
        (seconds.is_finite() && !self.failed.iter().any(contradicts)).then_some(seconds)
    }
}

#[cfg(test)]
mod tests {
    use lifebench_programs::{Cause, Stall};

    use super::*;
    use crate::{made_up, store::Failure, study::Study};

    /// Of the longest run, after one of 0.4 s and a tenfold one that was ended at `limit`.
    fn after_a_timeout(limit: f64) -> Option<f64> {
        let plan = made_up::plan("2000", &[100, 1000, 2000], &[1]);
        let (record, mut samples) = made_up::program_with(None, plan, 2, 1);
        samples.truncate(2);
        let fault = Some(Cause::OutOfTime { seconds: limit, stall: Stall::Working }.into());
        samples[1].outcome = Err(Failure { status: Status::Timeout, fault, reason: String::new() });
        Study::new(record, &samples).rows[2].estimated_seconds
    }

    #[test]
    fn no_estimate_contradicts_a_timeout() {
        assert!(after_a_timeout(2.0).is_some_and(|seconds| (7.0..9.0).contains(&seconds)));
        assert_eq!(after_a_timeout(600.0), None);
    }

    #[test]
    fn runs_that_are_all_start_up_give_like_estimates_that_are_called_blind() {
        let plan = made_up::plan("1000", &[100, 200, 3000], &[1, 2]);
        let (record, mut samples) = made_up::program_with(None, plan, 2, 1);
        samples.truncate(4);
        for (sample, seconds) in samples.iter_mut().zip([0.9, 1.0, 0.8, 1.5]) {
            sample.outcome.as_mut().unwrap().seconds = seconds;
        }
        let study = Study::new(record, &samples);
        let [one, two] = [4, 5].map(|place| study.rows[place].estimated_seconds.unwrap());
        assert!(two / one < 2.0 && are_blind(study.rows.iter()), "{one} and {two}");
    }
}
