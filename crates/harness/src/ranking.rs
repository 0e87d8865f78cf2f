//! Programs side by side, judged on the rounds that they shared.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    plan::{EntrantId, Workload},
    shown::rounded_outwards,
    stats::{Estimate, LogRatio},
    store::Status,
    study::{Row, Study},
};

/// The engine, in a plan that has it.
pub const ENGINE: EntrantId = EntrantId(0);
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
        let seconds = self.seconds_by(row, clock).into_iter();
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
    /// It has no interval unless the two shared enough rounds of each workload.
    pub estimate: Estimate,
    /// The interval, or with too few rounds one that assumes their scatter. That is never shown.
    bounds: (f64, f64),
    /// The lowest and the highest ratio of one workload.
    pub range: (f64, f64),
    pub workloads: usize,
}

/// Why two programs' ranks do not follow from the ratios and intervals that are shown beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caveat {
    /// One is clearly ahead, but a chain of close calls gives both one rank.
    Chained,
    /// Their intervals overlap, and their own rounds still set them apart.
    Paired,
    /// Their ratios are over different workloads.
    OtherWorkloads,
}

pub struct Ranking<'a> {
    study: &'a Study,
    clock: Clock,
    /// By entrant, then by workload.
    best: Vec<Vec<Option<[&'a Row; 2]>>>,
    /// What one interval may miss by, so that all of them hold together.
    chance: f64,
    /// Every ratio is over this entrant's time: the engine's, or without it the first sound program's.
    pub baseline: EntrantId,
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
        let has_time =
            |&id: &EntrantId| study.rows_of(id).any(|row| study.time_by(row, clock).is_some());
        let baseline =
            if plan.alone { plan.entrants().filter(is_sound).find(has_time)? } else { ENGINE };
        let mut ranking = Self { study, clock, best, chance: CHANCE, baseline, places: Vec::new() };
        let entrants: Vec<EntrantId> = plan
            .entrants()
            .filter(is_sound)
            .filter(|&id| ranking.ratio(id, baseline).is_some())
            .collect();
        if entrants.len() < 2 || entrants[0] != baseline {
            return None;
        }
        ranking.chance = CHANCE / (entrants.len() * (entrants.len() - 1) / 2) as f64;

        let (verified, others): (Vec<EntrantId>, Vec<EntrantId>) =
            entrants.iter().partition(|&&id| study.is_verified(id));
        let place = |entrant: EntrantId| {
            Some(Place { entrant, rank: None, ratio: ranking.ratio(entrant, baseline)? })
        };
        let mut places: Vec<Place> = verified.iter().copied().filter_map(place).collect();
        places.sort_by(|a, b| a.ratio.estimate.value.total_cmp(&b.ratio.estimate.value));
        // Each pair is judged on its own workloads, so a slow program takes none from the others.
        places.sort_by_cached_key(|place| {
            let ratios = verified.iter().filter_map(|&other| ranking.ratio(place.entrant, other));
            ratios.filter(|ratio| ratio.estimate.value > 1.0).count()
        });
        let ranks = shared_ranks(places.len(), |a, b| ranking.is_ahead(&places[a], &places[b]));
        for (place, rank) in places.iter_mut().zip(ranks) {
            place.rank = Some(rank);
        }
        places.extend(others.into_iter().filter_map(place));
        ranking.places = places;
        Some(ranking)
    }

    /// Whether `a` is clearly faster. Any evidence will do that a reader could find on the page.
    fn is_ahead(&self, a: &Place, b: &Place) -> bool {
        let Some(direct) = self.ratio(a.entrant, b.entrant) else { return false };
        let is_apart_as_shown =
            self.have_same_workloads(a, b) && a.ratio.bounds.1 < b.ratio.bounds.0;
        direct.bounds.1 < 1.0 || is_apart_as_shown
    }

    fn have_same_workloads(&self, a: &Place, b: &Place) -> bool {
        let finished = |place: &Place| self.best[place.entrant.0].iter().map(Option::is_some);
        finished(a).eq(finished(b))
    }

    /// Each caveat that applies, with the first two programs that it applies to.
    pub fn caveats(&self) -> BTreeMap<Caveat, [EntrantId; 2]> {
        let ranked: Vec<&Place> = self.places.iter().filter(|place| place.rank.is_some()).collect();
        let mut caveats = BTreeMap::new();
        for (index, a) in ranked.iter().enumerate() {
            for b in &ranked[index + 1..] {
                if let Some(caveat) = self.caveat(a, b) {
                    caveats.entry(caveat).or_insert([a.entrant, b.entrant]);
                }
            }
        }
        caveats
    }

    /// `a` is listed before `b`.
    fn caveat(&self, a: &Place, b: &Place) -> Option<Caveat> {
        if self.ratio(a.entrant, b.entrant).is_none() {
            return Some(Caveat::OtherWorkloads);
        }
        let is_tied = a.rank == b.rank;
        if is_tied && self.is_ahead(a, b) {
            return Some(Caveat::Chained);
        }
        let (a_shown, b_shown) = (a.ratio.estimate, b.ratio.estimate);
        let agrees = match a_shown.interval.zip(b_shown.interval) {
            Some((a, b)) if is_tied => a.0 <= b.1 && b.0 <= a.1,
            Some((a, b)) => rounded_outwards(a).1 < rounded_outwards(b).0,
            None => is_tied || a_shown.value < b_shown.value,
        };
        if agrees {
            None
        } else if self.have_same_workloads(a, b) {
            Some(Caveat::Paired)
        } else {
            Some(Caveat::OtherWorkloads)
        }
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
        let mut bounds = (value, value);
        let mut is_assumed = false;
        for choice in 0..2 {
            let series = |rows: &[&Row; 2]| study.series(rows[choice], clock);
            let parts: Vec<LogRatio> = shared
                .iter()
                .filter_map(|(a, b)| LogRatio::paired(&series(a), &series(b)))
                .collect();
            is_assumed |= parts.iter().any(LogRatio::is_assumed);
            // A program's ratio to itself is exactly 1.
            if a != b {
                let (low, high) = LogRatio::mean(&parts)?.interval(self.chance, BIAS);
                bounds = (bounds.0.min(low), bounds.1.max(high));
            }
        }
        Some(Ratio {
            estimate: Estimate { value, interval: if is_assumed { None } else { Some(bounds) } },
            bounds,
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
            study.best(ENGINE, study.plan().bases().next().unwrap(), Clock::Loop).unwrap()[0]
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

    /// A race on one workload, with each entrant's seconds by round. The first is the engine.
    fn study_of(seconds: &[&[f64]]) -> Study {
        let mut plan = made_up::plan("500", &[100], &[1]);
        plan.samples = Some(seconds[0].len() as u32);
        plan.contestants = (1..seconds.len())
            .map(|index| made_up::contestant(&index.to_string(), "./a"))
            .collect();
        let (record, mut samples) = made_up::sweep(plan, 2, 1);
        for sample in &mut samples {
            let own = seconds[sample.configuration.entrant.0];
            sample.outcome.as_mut().unwrap().seconds = own[sample.round as usize - 1];
        }
        Study::new(record, &samples)
    }

    #[test]
    fn a_gross_difference_is_ranked_however_few_the_samples_and_one_gives_no_interval() {
        for (fast, slow, ranks) in [
            (&[1.0][..], &[2.9][..], [1, 2, 3]),
            (&[1.0], &[1.2], [1, 2, 2]),
            (&[1.0, 1.4, 1.1], &[2.9, 4.06, 3.19], [1, 2, 3]),
        ] {
            let study = study_of(&[&vec![0.01; fast.len()], fast, slow]);
            let places = Ranking::of(&study, Clock::Process).unwrap().places;
            assert!(places.iter().map(|place| place.rank).eq(ranks.map(Some)), "{slow:?}");
            for place in places {
                assert_eq!(place.ratio.estimate.interval.is_none(), fast.len() == 1);
            }
        }
    }

    #[test]
    fn ranks_follow_the_intervals_unless_a_caveat_says_why_not() {
        let caveats = |seconds: &[&[f64]]| -> Vec<Caveat> {
            let study = study_of(seconds);
            Ranking::of(&study, Clock::Process).unwrap().caveats().into_keys().collect()
        };
        let unsteady = [1.0, 4.0, 1.0, 4.0, 1.0, 4.0];
        assert_eq!(caveats(&[&[0.01; 6], &[1.0; 6], &[1.0; 6], &[3.0; 6]]), []);
        assert_eq!(caveats(&[&[0.01; 6], &[1.8; 6], &unsteady, &[3.0; 6]]), [Caveat::Chained]);
        assert_eq!(caveats(&[&unsteady, &[50.0; 6], &[55.0; 6]]), [Caveat::Paired]);
    }

    #[test]
    fn runs_from_different_rounds_give_no_interval() {
        let mut plan = made_up::plan("500", &[100], &[1]);
        plan.contestants = vec![made_up::contestant("retried", "./a")];
        let (record, mut samples) = made_up::sweep(plan, 2, 1);
        for sample in samples.iter_mut().filter(|each| each.configuration.entrant != ENGINE) {
            sample.round += 1000;
        }
        let study = Study::new(record, &samples);
        let ratio = Ranking::of(&study, Clock::Process).unwrap().ratio(EntrantId(1), ENGINE);
        assert_eq!(ratio.unwrap().estimate.interval, None);
    }

    #[test]
    fn ratios_over_different_workloads_get_a_caveat() {
        let mut plan = made_up::plan("500", &[100, 200], &[1]);
        plan.samples = Some(6);
        plan.contestants = ["a", "b"].map(|name| made_up::contestant(name, "./a")).into();
        let (record, mut samples) = made_up::sweep(plan, 2, 1);
        // `a` is ahead where both ran, and its ratio is the worse for a workload that `b` lacks.
        let seconds = [[Some(1.0), Some(1.0)], [Some(2.0), Some(50.0)], [Some(3.0), None]];
        samples.retain_mut(|sample| {
            let is_long = sample.configuration.base.generations == 200;
            let own = seconds[sample.configuration.entrant.0][usize::from(is_long)];
            sample.outcome.as_mut().unwrap().seconds = own.unwrap_or_default();
            own.is_some()
        });
        let study = Study::new(record, &samples);
        let caveats = Ranking::of(&study, Clock::Process).unwrap().caveats();
        assert_eq!(caveats, [(Caveat::OtherWorkloads, [EntrantId(1), EntrantId(2)])].into());
    }

    #[test]
    fn programs_that_share_no_workload_get_a_caveat() {
        let mut plan = made_up::plan("500", &[100, 200], &[1]);
        plan.samples = Some(6);
        plan.contestants = ["a", "b"].map(|name| made_up::contestant(name, "./a")).into();
        plan.contestants[0].profile.generations = Some(100);
        plan.contestants[1].profile.generations = Some(200);
        let (record, mut samples) = made_up::sweep(plan, 2, 1);
        samples.iter_mut().for_each(|sample| sample.outcome.as_mut().unwrap().seconds = 1.0);
        let study = Study::new(record, &samples);
        let caveats = Ranking::of(&study, Clock::Process).unwrap().caveats();
        assert_eq!(caveats, [(Caveat::OtherWorkloads, [EntrantId(1), EntrantId(2)])].into());
    }

    #[test]
    fn intervals_that_do_not_overlap_are_never_a_tie() {
        for seed in 0..300 {
            let mut random = SeededRandom::new(seed);
            let mut runs = |time: f64| [(); 6].map(|()| time * NOISES[2](&mut random));
            let study = study_of(&[&runs(0.01), &runs(1.0), &runs(1.1)]);
            let places = Ranking::of(&study, Clock::Process).unwrap().places;
            let [a, b] = [1, 2].map(|index| places[index].ratio.estimate.interval.unwrap());
            assert!(a.1 >= b.0 || places[1].rank < places[2].rank, "{seed}");
        }
    }
}
