//! Foresees a run's time from the runs so far, as a start-up and then a time for each cell update. The
//! start-up has a fixed part, and one for each cell that is read and written.
//!
//! Few runs do not tell well how much of their time is start-up. So there are three answers: for a
//! decision to leave a run out, for a plan, and for a time limit.

use std::{collections::BTreeMap, sync::OnceLock};

use crate::{least_squares, task::Workload};

/// Two runs that differ by less in their work would show mostly noise as their start-up.
const LEAST_WORK_RATIO: f64 = 2.0;

/// With fewer runs, a start-up for each cell could be fitted to any noise.
const FEWEST_RUNS_FOR_TWO_PARTS: usize = 4;

#[derive(Clone, Default)]
pub struct Forecast {
    /// The quickest time of each workload, in the order of their updates.
    runs: BTreeMap<(u128, Workload), f64>,
    /// Fitted when it is first needed.
    start_up: OnceLock<StartUp>,
}

#[derive(Clone, Copy, Default)]
struct StartUp {
    fixed_seconds: f64,
    seconds_per_cell: f64,
}

/// A run of no generations still reads and writes its board.
fn at_least_one_generation(workload: Workload) -> Workload {
    Workload { generations: workload.generations.max(1), ..workload }
}

impl Forecast {
    pub fn add(&mut self, workload: Workload, seconds: f64) {
        let workload = at_least_one_generation(workload);
        let quickest = self.runs.entry((workload.updates() as u128, workload)).or_insert(seconds);
        *quickest = quickest.min(seconds);
        self.start_up.take();
    }

    /// The largest run, with its start-up and its work each scaled to the workload.
    pub fn likely_seconds(&self, workload: Workload) -> Option<f64> {
        let (&(_, largest), &longest) = self.runs.last_key_value()?;
        let fitted = self.start_up.get_or_init(|| self.fit_start_up());
        let start_up = |workload: Workload| {
            fitted.fixed_seconds + fitted.seconds_per_cell * workload.size.cells() as f64
        };
        let share = at_least_one_generation(workload).updates() / largest.updates();
        // Noise may have made the largest run shorter than the start-up that the others show.
        let scale = (longest / start_up(largest)).min(1.0);
        Some(scale * start_up(workload) + (longest - scale * start_up(largest)) * share)
    }

    fn fit_start_up(&self) -> StartUp {
        let updates = || self.runs.keys().map(|(_, workload)| workload.updates());
        if updates().next_back() < updates().next().map(|least| LEAST_WORK_RATIO * least) {
            return StartUp::default();
        }
        let has_two_parts = self.runs.len() >= FEWEST_RUNS_FOR_TWO_PARTS;
        let mut points = Vec::new();
        for (&(_, workload), &seconds) in &self.runs {
            let cells = if has_two_parts { workload.size.cells() as f64 } else { 0.0 };
            points.push(([workload.updates(), 1.0, cells], seconds));
        }
        let [_, fixed_seconds, seconds_per_cell] = least_squares::non_negative(&points);
        StartUp { fixed_seconds, seconds_per_cell }
    }

    /// Whether the runs so far have shown its work apart from its start-up, as a much longer run needs.
    pub fn has_seen_work(&self) -> bool {
        /// A shorter run is mostly noise.
        const SHORTEST_SECONDS: f64 = 0.2;
        const LEAST_RATIO: f64 = 3.0;
        /// A runtime starts in less time than this, as a few runs will have shown.
        const LONGEST_START_UP_SECONDS: f64 = 2.5;
        const FEW_RUNS: usize = 3;
        /// So long a run is mostly work, even if it is the only one.
        const LONG_SECONDS: f64 = 10.0;

        let quickest = self.runs.values().copied().fold(f64::INFINITY, f64::min);
        let longest = self.longest_seconds();
        longest >= (LEAST_RATIO * quickest).clamp(SHORTEST_SECONDS, LONG_SECONDS)
            || (longest >= LONGEST_START_UP_SECONDS && self.runs.len() >= FEW_RUNS)
    }

    pub fn longest_seconds(&self) -> f64 {
        self.runs.values().copied().fold(0.0, f64::max)
    }

    pub fn most_updates(&self) -> f64 {
        self.runs.last_key_value().map_or(0.0, |((_, largest), _)| largest.updates())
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
        let work_share = if self.runs.len() == 1 { 1.0 } else { 0.5 };
        let bounds = self.scaled(workload, work_share).map(|scaled| scaled.seconds);
        Some(bounds.reduce(f64::min)?.max(self.likely_seconds(workload)?))
    }

    /// Each run scaled up to the workload, if `work_share` of the quickest one was work.
    fn scaled(&self, workload: Workload, work_share: f64) -> impl Iterator<Item = Scaled> {
        let quickest = self.runs.values().copied().fold(f64::INFINITY, f64::min);
        self.runs.iter().map(move |(&(_, seen), &seconds)| {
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
            .map(|seconds| seconds.map(|seconds| (seconds * 1e6).round() / 1e6))
    }

    #[test]
    fn a_start_up_is_not_scaled_with_the_work() {
        assert_eq!(after(&[]), [None; 3]);
        assert_eq!(after(&[(125, 1.0)]), [1.0, 8.0, 9.0].map(Some));
        assert_eq!(after(&[(125, 1.0), (250, 2.0)]), [5.0, 8.0, 8.0].map(Some));
        assert_eq!(after(&[(125, 3.0), (250, 4.0), (250, 9.0)]), [7.0, 10.0, 13.0].map(Some));
    }

    #[test]
    fn reading_and_writing_grow_with_the_board_and_not_with_the_generations() {
        let workload = |side: u64, generations: u64| Workload {
            size: side.to_string().parse().unwrap(),
            generations,
        };
        let truth = |each: Workload| 0.5 + 1e-7 * each.size.cells() as f64 + 1e-9 * each.updates();
        let mut forecast = Forecast::default();
        for (side, generations) in [(1000, 100), (1000, 200), (2000, 100), (3000, 100)] {
            forecast.add(workload(side, generations), truth(workload(side, generations)));
        }
        for large in [workload(3000, 3000), workload(1000, 3000)] {
            assert!((forecast.likely_seconds(large).unwrap() / truth(large) - 1.0).abs() < 1e-6);
        }
    }

    #[test]
    fn noise_gives_no_start_up_beyond_what_was_seen() {
        assert_eq!(after(&[(125, 2.0), (250, 1.0)])[1], Some(1.0));
        assert_eq!(after(&[(125, 1.0), (250, 4.0)])[1], Some(16.0));
        assert_eq!(after(&[(200, 1.0), (250, 1.0)])[1], Some(4.0));
    }
}
