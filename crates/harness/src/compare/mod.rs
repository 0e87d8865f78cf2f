//! `compare`: what really changed between two sweeps.

mod change;
mod differences;
mod verdict;

use std::collections::HashMap;

pub use change::DRIFT;
pub use differences::{Difference, Side};
use lifebench_engine::{Kernel, Synchronisation};
use serde::Serialize;
pub use verdict::{SAME_WITHIN, Verdict};

use crate::{
    plan::Key,
    spreadsheet::Optional,
    stats::FEWEST_FOR_INTERVAL,
    store::Status,
    study::{Row, Study},
};

/// Two results folders, matched by configuration.
pub struct Comparison {
    pub entries: Vec<Entry>,
    pub differences: Vec<Difference>,
}

#[derive(Debug)]
pub enum Incomparable {
    /// One timed whole processes, and the other the engine alone.
    OtherClocks,
    NothingInCommon(Vec<Difference>),
}

#[derive(Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub key: Key,
    pub ratio: Option<f64>,
    pub ratio_low: Option<f64>,
    pub ratio_high: Option<f64>,
    pub verdict: Verdict,
    pub old_median_s: Option<f64>,
    pub new_median_s: Option<f64>,
    pub old_status: Status,
    pub new_status: Status,
    pub old_kernel: Optional<Kernel>,
    pub old_sync: Optional<Synchronisation>,
    /// Whether both times are of runs that were verified.
    pub verified: bool,
    #[serde(skip)]
    is_broken: bool,
}

/// The old and the new row of each configuration that both sweeps have.
fn matched<'a>(old: &'a Study, new: &'a Study) -> Vec<(&'a Row, &'a Row)> {
    // With one kernel each, as on two machines, the kernels are what is compared. So with the syncs.
    let by_kernel = old.plan().kernels.len() > 1 || new.plan().kernels.len() > 1;
    let by_sync = old.plan().syncs.len() > 1 || new.plan().syncs.len() > 1;
    let key = |study: &Study, row: &Row| {
        let mut key = study.plan().key(row.configuration);
        if !by_kernel {
            key.kernel = Optional(None);
        }
        if !by_sync {
            key.sync = Optional(None);
        }
        key
    };
    let old_rows: HashMap<Key, &Row> = old.rows.iter().map(|row| (key(old, row), row)).collect();
    new.rows.iter().filter_map(|row| Some((*old_rows.get(&key(new, row))?, row))).collect()
}

impl Comparison {
    pub fn of(old: &Study, new: &Study) -> Result<Self, Incomparable> {
        if old.clock() != new.clock() {
            return Err(Incomparable::OtherClocks);
        }
        let mut differences = differences::between(&old.record, &new.record);
        let pairs = matched(old, new);
        if pairs.is_empty() {
            return Err(Incomparable::NothingInCommon(differences));
        }
        let configurations = old.rows.len() + new.rows.len() - 2 * pairs.len();
        if configurations > 0 {
            differences.push(Difference::Unmatched { configurations });
        }

        let ratios = change::ratios(&pairs, old.record.machine.is_same(&new.record.machine));
        let loads = [old.record.was_loaded(), new.record.was_loaded()];
        let mut entries = Vec::new();
        for ((old_row, new_row), ratio) in pairs.into_iter().zip(ratios) {
            let old_key = old.plan().key(old_row.configuration);
            let ratio = ratio.map(|ratio| change::allowing_for_load(ratio, old_key.threads, loads));
            // With too few samples the interval rests on an assumed scatter. That serves to call a
            // gross change, but it is no measurement.
            let has_enough =
                [old_row, new_row].iter().all(|row| row.timings.len() >= FEWEST_FOR_INTERVAL);
            let interval = if has_enough { ratio.and_then(|ratio| ratio.interval) } else { None };
            let (ratio_low, ratio_high) = interval.unzip();
            entries.push(Entry {
                key: new.plan().key(new_row.configuration),
                ratio: ratio.map(|ratio| ratio.value),
                ratio_low,
                ratio_high,
                verdict: Verdict::of(ratio),
                old_median_s: old_row.time.map(|time| time.value),
                new_median_s: new_row.time.map(|time| time.value),
                old_status: old_row.status(),
                new_status: new_row.status(),
                old_kernel: old_key.kernel,
                old_sync: old_key.sync,
                verified: old.is_verified(old_row.configuration.entrant)
                    && new.is_verified(new_row.configuration.entrant),
                is_broken: old_row.failure.is_none() && new_row.failure.is_some(),
            });
        }
        Ok(Self { entries, differences })
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.entries.iter().filter(|entry| entry.verdict == verdict).count()
    }

    /// Whether most configurations are `unclear`, so that a pass means little.
    pub fn has_judged_little(&self) -> bool {
        2 * self.count(Verdict::Unclear) > self.entries.len()
    }

    /// How many configurations are slower, or have begun to fail.
    pub fn regressions(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.verdict == Verdict::Slower || entry.is_broken)
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{made_up, plan::Plan, stats::SeededRandom};

    /// A default sweep, sampled to the usual ±2%, whose times are multiplied, and which drifts by
    /// about 2% as a whole.
    fn drifted(seed: u64, factor: impl Fn(crate::plan::Configuration) -> f64) -> Study {
        let (record, mut samples) =
            made_up::sweep(Plan { samples: Some(30), ..made_up::default_plan() }, 2, seed);
        let drift = 1.0 + 0.02 * made_up::bell(&mut SeededRandom::new(!seed));
        for sample in &mut samples {
            sample.outcome.as_mut().unwrap().seconds *= drift * factor(sample.configuration);
        }
        Study::new(record, &samples)
    }

    fn count(old: &Study, new: &Study, verdict: Verdict) -> usize {
        Comparison::of(old, new).unwrap().count(verdict)
    }

    #[test]
    fn drift_is_no_change_and_a_quarter_is() {
        for seed in 0..5 {
            let (old, again) = (drifted(seed, |_| 1.0), drifted(seed + 100, |_| 1.0));
            let false_calls =
                count(&old, &again, Verdict::Slower) + count(&old, &again, Verdict::Faster);
            assert!(false_calls <= 72 * 5 / 100, "{false_calls} with seed {seed}");
            let slower = drifted(seed + 100, |_| 1.25);
            assert_eq!(count(&old, &slower, Verdict::Slower), 72);
            assert_eq!(count(&slower, &old, Verdict::Faster), 72);
        }
    }

    #[test]
    fn a_slower_machine_is_no_regression_and_does_not_hide_a_large_one() {
        let run = |seed: u64, time: f64, machine_speed: f64| {
            let (record, mut samples) = made_up::sweep(made_up::default_plan(), 2, seed);
            for timing in samples.iter_mut().map(|sample| sample.outcome.as_mut().unwrap()) {
                (timing.seconds, timing.machine_speed) =
                    (timing.seconds * time, Some(machine_speed));
            }
            Study::new(record, &samples)
        };
        let old = run(1, 1.0, 6.0);
        assert_eq!(count(&old, &run(2, 1.5, 4.0), Verdict::Unclear), 72);
        assert_eq!(count(&old, &run(2, 1.5 * 1.4, 4.0), Verdict::Slower), 72);
        // A program that the slower machine did not touch has not become faster.
        assert_eq!(count(&old, &run(2, 1.0, 4.0), Verdict::Unclear), 72);
    }

    #[test]
    fn a_neighbour_that_comes_and_goes_neither_hides_nor_fakes_a_change() {
        // It halves the machine's speed in so many of the 20 rounds.
        let run = |seed: u64, factor: f64, busy_rounds: u32| {
            let (record, mut samples) =
                made_up::sweep(Plan { samples: Some(20), ..made_up::default_plan() }, 2, seed);
            for sample in &mut samples {
                let speed = if sample.round <= busy_rounds { 0.5 } else { 1.0 };
                let timing = sample.outcome.as_mut().unwrap();
                (timing.seconds, timing.machine_speed) =
                    (timing.seconds * factor / speed, Some(speed));
            }
            Study::new(record, &samples)
        };
        let old = run(1, 1.0, 8);
        assert_eq!(count(&old, &run(2, 1.25, 8), Verdict::Slower), 72);
        assert_eq!(count(&old, &run(2, 1.0, 12), Verdict::Unclear), 72);
    }

    #[test]
    fn a_gross_change_is_called_with_few_samples_and_load_is_not() {
        let run = |factor: f64, busy_cores: f64| {
            let (mut record, mut samples) = made_up::sweep(
                Plan { samples: Some(5), ..made_up::plan("500", &[9], &[1, 2]) },
                2,
                1,
            );
            record.busy_cores = Some(busy_cores);
            samples
                .iter_mut()
                .for_each(|sample| sample.outcome.as_mut().unwrap().seconds *= factor);
            Study::new(record, &samples)
        };
        let slower = |factor: f64, busy_cores: f64| {
            count(&run(1.0, 0.0), &run(factor, busy_cores), Verdict::Slower)
        };
        assert_eq!(
            [slower(29.0, 0.0), slower(1.2, 0.0), slower(4.0, 1.4), slower(29.0, 1.4)],
            [2, 0, 0, 1]
        );
        let gross = Comparison::of(&run(1.0, 0.0), &run(29.0, 0.0)).unwrap();
        assert!(gross.entries.iter().all(|entry| entry.ratio_low.or(entry.ratio_high).is_none()));
        assert!(Comparison::of(&run(1.0, 0.0), &run(4.0, 1.4)).unwrap().has_judged_little());
    }

    #[test]
    fn a_lone_regression_stands_out() {
        let is_hit =
            |each: crate::plan::Configuration| each.threads == 3 && each.base.updates() == 1e8;
        let (old, new) =
            (drifted(1, |_| 1.0), drifted(1, |each| if is_hit(each) { 1.5 } else { 1.0 }));
        assert_eq!(count(&old, &new, Verdict::Slower), 1);
        assert_eq!(count(&old, &new, Verdict::Same), 71);
    }

    #[test]
    fn few_samples_are_unclear_failures_regress_and_other_machines_are_noted() {
        let plan = Plan { samples: Some(3), ..made_up::plan("500", &[9], &[1]) };
        let (old_record, old_samples) = made_up::sweep(plan.clone(), 2, 1);
        let (record, mut samples) = made_up::sweep(plan, 1, 2);
        samples[0].outcome = made_up::failure(Status::Wrong, "");
        let (old, new) = (Study::new(old_record, &old_samples), Study::new(record, &samples));
        let comparison = Comparison::of(&old, &new).unwrap();
        assert_eq!((count(&old, &new, Verdict::Unclear), comparison.regressions()), (1, 1));
        assert!(matches!(comparison.differences[0], Difference::Machines(_)));
    }
}
