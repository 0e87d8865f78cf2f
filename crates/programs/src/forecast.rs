//! Foresees a run's time from the runs so far, as a start-up and then a time for each cell update.
//!
//! Few runs do not tell well how much of their time is start-up. So there are three answers: for a
//! decision to leave a run out, for a plan, and for a time limit.

use std::collections::BTreeMap;

use crate::task::Workload;

/// Two runs that differ by less in their work would show mostly noise as their start-up.
const LEAST_WORK_RATIO: f64 = 2.0;

/// The quickest time of each workload, in the order of their updates.
#[derive(Clone, Default)]
pub struct Forecast(BTreeMap<(u128, Workload), f64>);

/// A run of no generations still reads and writes its board.
fn at_least_one_generation(workload: Workload) -> Workload {
    Workload { generations: workload.generations.max(1), ..workload }
}

impl Forecast {
    pub fn add(&mut self, workload: Workload, seconds: f64) {
        let workload = at_least_one_generation(workload);
        let quickest = self.0.entry((workload.updates() as u128, workload)).or_insert(seconds);
        *quickest = quickest.min(seconds);
    }

    /// From the line through the smallest and the largest run.
    pub fn likely_seconds(&self, workload: Workload) -> Option<f64> {
        let (&(_, smallest), &shortest) = self.0.first_key_value()?;
        let (&(_, largest), &longest) = self.0.last_key_value()?;
        let mut start_up = 0.0;
        if largest.updates() >= LEAST_WORK_RATIO * smallest.updates() {
            let slope = (longest - shortest) / (largest.updates() - smallest.updates());
            start_up = (shortest - slope * smallest.updates()).clamp(0.0, shortest.min(longest));
        }
        let share = at_least_one_generation(workload).updates() / largest.updates();
        Some(start_up + (longest - start_up) * share)
    }

    /// As if the quickest run had been nothing but start-up, going by the run that is most alike.
    pub fn least_seconds(&self, workload: Workload) -> Option<f64> {
        let by_likeness = |a: &Scaled, b: &Scaled| {
            a.factor.total_cmp(&b.factor).then(a.seconds.total_cmp(&b.seconds))
        };
        Some(self.scaled(workload, 0.0).min_by(by_likeness)?.seconds)
    }

    /// As if much of the quickest run had been work.
    pub fn most_seconds(&self, workload: Workload) -> Option<f64> {
        // A lone run does not tell its start-up from its work at all.
        let work_share = if self.0.len() == 1 { 1.0 } else { 0.5 };
        let bounds = self.scaled(workload, work_share).map(|scaled| scaled.seconds);
        Some(bounds.reduce(f64::min)?.max(self.likely_seconds(workload)?))
    }

    /// Each run scaled up to the workload, if `work_share` of the quickest one was work.
    fn scaled(&self, workload: Workload, work_share: f64) -> impl Iterator<Item = Scaled> {
        let quickest = self.0.values().copied().fold(f64::INFINITY, f64::min);
        self.0.iter().map(move |(&(_, seen), &seconds)| {
            let more_cells = workload.size.cells() as f64 / seen.size.cells() as f64;
            let more_generations = workload.generations as f64 / seen.generations as f64;
            let factor = more_cells.max(1.0) * more_generations.max(1.0);
            let work = seconds - quickest + work_share * quickest;
            Scaled { factor, seconds: quickest + work * factor }
        })
    }
}

struct Scaled {
    factor: f64,
    seconds: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The least, the likely and the most time of 1000 generations, after these runs.
    fn after(runs: &[(u64, f64)]) -> [Option<f64>; 3] {
        let workload = |generations| Workload { size: "16".parse().unwrap(), generations };
        let mut forecast = Forecast::default();
        for &(generations, seconds) in runs {
            forecast.add(workload(generations), seconds);
        }
        [Forecast::least_seconds, Forecast::likely_seconds, Forecast::most_seconds]
            .map(|seconds| seconds(&forecast, workload(1000)))
    }

    #[test]
    fn a_start_up_is_not_scaled_with_the_work() {
        assert_eq!(after(&[]), [None; 3]);
        assert_eq!(after(&[(125, 1.0)]), [1.0, 8.0, 9.0].map(Some));
        assert_eq!(after(&[(125, 1.0), (250, 2.0)]), [5.0, 8.0, 8.0].map(Some));
        assert_eq!(after(&[(125, 3.0), (250, 4.0), (250, 9.0)]), [7.0, 10.0, 13.0].map(Some));
    }

    #[test]
    fn noise_gives_no_start_up_beyond_what_was_seen() {
        assert_eq!(after(&[(125, 2.0), (250, 1.0)])[1], Some(1.0));
        assert_eq!(after(&[(125, 1.0), (250, 4.0)])[1], Some(16.0));
        assert_eq!(after(&[(200, 1.0), (250, 1.0)])[1], Some(4.0));
    }
}
