//! Programs side by side, judged on the rounds that they shared.

use serde::Serialize;

use crate::{
    plan::{EntrantId, Workload},
    stats::{Estimate, LogRatio},
    store::Status,
    study::{Row, Study},
};

/// Every ratio is over this entrant's time.
pub const BASELINE: EntrantId = EntrantId(0);
const CHANCE: f64 = 0.05;
/// What two copies of one program may differ by for ever, through their files' places in memory.
const BIAS: f64 = 0.01;

/// Which of a row's times is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    /// What lifebench measured round a whole process.
    Process,
    /// The engine alone, or what a program reports for its own loop.
    Loop,
}

impl Study {
    /// The clock of the table's times.
    pub fn clock(&self) -> Clock {
        if self.plan().is_race() { Clock::Process } else { Clock::Loop }
    }

    pub fn time_by(&self, row: &Row, clock: Clock) -> Option<Estimate> {
        if clock == self.clock() {
            row.time
        } else if row.loop_time_doubt().is_none() {
            row.loop_time()
        } else {
            None
        }
    }

    /// Per cell update, since with weak scaling the thread counts do unequal work.
    fn series(&self, row: &Row, clock: Clock) -> Vec<(u32, f64)> {
        let seconds = row.timings.iter().filter_map(|(round, timing)| {
            Some((
                *round,
                if clock == self.clock() { timing.seconds } else { timing.loop_seconds? },
            ))
        });
        seconds.map(|(round, seconds)| (round, seconds / row.workload.updates())).collect()
    }

    /// The row with the fewest threads that no other clearly beats, and the one with the lowest time.
    pub fn best(&self, entrant: EntrantId, base: Workload, clock: Clock) -> Option<[&Row; 2]> {
        let timed: Vec<(&Row, f64)> = self
            .group(entrant, base)
            .filter_map(|row| Some((row, self.time_by(row, clock)?.value / row.workload.updates())))
            .collect();
        let &(lowest, _) = timed.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_beaten = |&&(row, time): &&(&Row, f64)| {
            timed.iter().filter(|(_, other)| *other < time).any(|(other, _)| {
                LogRatio::paired(&self.series(row, clock), &self.series(other, clock))
                    .is_some_and(|ratio| ratio.interval(CHANCE, 0.0).0 > 1.0)
            })
        };
        Some([timed.iter().find(|each| !is_beaten(each)).map_or(lowest, |(row, _)| row), lowest])
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub entrant: EntrantId,
    /// `None` for a program that solves another problem.
    pub rank: Option<usize>,
    /// Its time over the baseline's.
    pub ratio: Ratio,
}

/// A geometric mean over the workloads that both programs finished.
#[derive(Clone, Debug)]
pub struct Ratio {
    pub estimate: Estimate,
    /// The lowest and the highest ratio of one workload.
    pub range: (f64, f64),
    pub workloads: usize,
}

pub struct Ranking<'a> {
    study: &'a Study,
    clock: Clock,
    /// By entrant, then by workload.
    best: Vec<Vec<Option<[&'a Row; 2]>>>,
    /// What one interval may miss by, so that all of them hold together.
    chance: f64,
    /// The fastest first.
    pub places: Vec<Place>,
}

impl<'a> Ranking<'a> {
    /// `None` unless the baseline and another program have sound times.
    pub fn of(study: &'a Study, clock: Clock) -> Option<Self> {
        let plan = study.plan();
        let is_sound = |&id: &EntrantId| {
            study.rows_of(id).all(|row| !matches!(row.status(), Status::Wrong | Status::Failed))
        };
        let best = plan
            .entrants()
            .map(|id| plan.bases().map(|base| study.best(id, base, clock)).collect())
            .collect();
        let mut ranking = Self { study, clock, best, chance: CHANCE, places: Vec::new() };
        let entrants: Vec<EntrantId> = plan
            .entrants()
            .filter(is_sound)
            .filter(|&id| ranking.ratio(id, BASELINE).is_some())
            .collect();
        if entrants.len() < 2 || entrants[0] != BASELINE {
            return None;
        }
        ranking.chance = CHANCE / (entrants.len() * (entrants.len() - 1) / 2) as f64;

        // Each pair is judged on its own workloads, so a slow program takes none from the others.
        let (verified, others): (Vec<EntrantId>, Vec<EntrantId>) =
            entrants.iter().partition(|&&id| study.is_verified(id));
        let ratios: Vec<Vec<Option<Estimate>>> = verified
            .iter()
            .map(|&a| verified.iter().map(|&b| Some(ranking.ratio(a, b)?.estimate)).collect())
            .collect();
        let losses =
            |index: usize| ratios[index].iter().flatten().filter(|ratio| ratio.value > 1.0).count();
        let mut order: Vec<usize> = (0..verified.len()).collect();
        order.sort_by_cached_key(|&index| losses(index));
        let is_faster = |a: usize, b: usize| {
            ratios[order[a]][order[b]]
                .and_then(|ratio| ratio.interval)
                .is_some_and(|(_, high)| high < 1.0)
        };
        let ranked = order
            .iter()
            .zip(shared_ranks(order.len(), is_faster))
            .map(|(&index, rank)| (verified[index], Some(rank)));
        let places = ranked.chain(others.into_iter().map(|id| (id, None)));
        ranking.places = places
            .filter_map(|(entrant, rank)| {
                Some(Place { entrant, rank, ratio: ranking.ratio(entrant, BASELINE)? })
            })
            .collect();
        Some(ranking)
    }

    /// The time of `a` over that of `b`, each at its best thread count.
    pub fn ratio(&self, a: EntrantId, b: EntrantId) -> Option<Ratio> {
        let (study, clock) = (self.study, self.clock);
        let shared: Vec<_> =
            self.best[a.0].iter().zip(&self.best[b.0]).filter_map(|(a, b)| a.zip(*b)).collect();
        let per_update =
            |row: &Row| Some(study.time_by(row, clock)?.value / row.workload.updates());
        let each: Vec<f64> = shared
            .iter()
            .filter_map(|(a, b)| Some(per_update(a[0])? / per_update(b[0])?))
            .collect();
        let range =
            (each.iter().copied().reduce(f64::min)?, each.iter().copied().reduce(f64::max)?);
        let value = (each.iter().map(|ratio| ratio.ln()).sum::<f64>() / each.len() as f64).exp();
        // Noise can tip the choice of thread counts, so a difference must hold for either choice.
        let mut interval = (value, value);
        let choices = if a == b { 0..0 } else { 0..2 };
        for choice in choices {
            let series = |rows: &[&Row; 2]| study.series(rows[choice], clock);
            let parts: Vec<LogRatio> = shared
                .iter()
                .filter_map(|(a, b)| LogRatio::paired(&series(a), &series(b)))
                .collect();
            let (low, high) = LogRatio::mean(&parts)?.interval(self.chance, BIAS);
            interval = (interval.0.min(low), interval.1.max(high));
        }
        Some(Ratio {
            estimate: Estimate { value, interval: Some(interval) },
            range,
            workloads: each.len(),
        })
    }
}

/// The ranks of `count` things in order. A new rank starts only where all before are clearly ahead
/// of all after, so two that cannot be told apart never get different ones.
pub fn shared_ranks(count: usize, is_clearly_ahead: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut ranks, mut rank, mut tied_until) = (Vec::new(), 1, 0);
    for index in 0..count {
        if index > tied_until {
            rank = index + 1;
        }
        ranks.push(rank);
        tied_until = (index + 1..count)
            .rfind(|&later| !is_clearly_ahead(index, later))
            .unwrap_or(index)
            .max(tied_until);
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        made_up::{self, NOISES},
        stats::SeededRandom,
    };

    /// A race of programs whose times are these multiples of the engine's, on a drifting machine.
    fn race(factors: &[f64], seed: u64) -> (crate::store::Record, Vec<crate::store::Sample>) {
        let mut plan = made_up::plan("500", &[100, 1000], &[1, 2, 3]);
        plan.contestants = (0..factors.len())
            .map(|index| made_up::contestant(&index.to_string(), "./a"))
            .collect();
        let ((record, mut samples), mut random) =
            (made_up::sweep(plan, 2, seed), SeededRandom::new(!seed));
        for sample in &mut samples {
            let factor =
                sample.configuration.entrant.0.checked_sub(1).map_or(1.0, |index| factors[index]);
            sample.outcome.as_mut().unwrap().seconds *=
                factor * (1.0 + f64::from(sample.round % 3) / 4.0) * NOISES[2](&mut random);
        }
        (record, samples)
    }

    fn places((record, samples): (crate::store::Record, Vec<crate::store::Sample>)) -> Vec<Place> {
        let mut places = Ranking::of(&Study::new(record, &samples), Clock::Process).unwrap().places;
        places.sort_by_key(|place| place.entrant);
        places
    }

    #[test]
    fn copies_tie_and_a_real_difference_does_not() {
        let ranks = |seed: u64| {
            places(race(&[2.0, 2.0, 2.0, 2.6], seed))
                .iter()
                .map(|place| place.rank.unwrap())
                .collect::<Vec<_>>()
        };
        let right = (0..40).filter(|&seed| ranks(seed) == [1, 2, 2, 2, 5]).count();
        assert!(right >= 38, "{right}");
    }

    #[test]
    fn intervals_hold_the_true_ratio() {
        let covers = |seed: u64| {
            places(race(&[3.0], seed))[1]
                .ratio
                .estimate
                .interval
                .is_some_and(|(low, high)| (low..=high).contains(&3.0) && high / low < 1.4)
        };
        assert!((0..40).filter(|&seed| covers(seed)).count() >= 38);
    }

    #[test]
    fn a_slow_program_takes_no_workload_from_the_others() {
        let (record, mut samples) = race(&[2.0, 90.0], 1);
        samples.retain(|sample| {
            sample.configuration.entrant.0 < 2
                || sample.configuration.base.generations == 100 && sample.round == 1
        });
        let seen: Vec<_> = places((record, samples))
            .iter()
            .map(|place| (place.rank, place.ratio.workloads))
            .collect();
        assert_eq!(seen, [(Some(1), 2), (Some(2), 2), (Some(3), 1)]);
    }

    #[test]
    fn the_best_thread_count_is_the_fewest_not_clearly_beaten() {
        let on_two = (0..20).filter(|&seed| {
            let (record, samples) = race(&[], seed);
            let study = Study::new(record, &samples);
            study.best(BASELINE, study.plan().bases().next().unwrap(), Clock::Loop).unwrap()[0]
                .configuration
                .threads
                == 2
        });
        assert!(on_two.count() >= 18);
    }

    #[test]
    fn a_chain_of_ties_shares_one_rank() {
        assert_eq!(shared_ranks(4, |a, b| b - a > 1 || b == 3), [1, 1, 1, 4]);
    }
}
