//! What to run next, given what the runs so far have cost. It reads no clock.

use std::collections::HashMap;

use crate::{
    plan::{Configuration, Plan},
    stats::{Dice, FEWEST_FOR_INTERVAL, median, median_estimate},
    store::{Failure, Sample},
};

/// Stopping at the first narrow interval would favour lucky ones, so it takes this many.
const FEWEST_TO_STOP: usize = 10;
pub(crate) const MOST_SAMPLES: usize = 100;

#[derive(Default)]
struct Tally {
    seconds: Vec<f64>,
    /// What each run took, with its verification. Empty before the warm-up.
    costs: Vec<f64>,
    has_failed: bool,
    has_timed_out: bool,
    is_out_of_time: bool,
}

pub(super) struct Schedule<'a> {
    plan: &'a Plan,
    configurations: Vec<Configuration>,
    tallies: HashMap<Configuration, Tally>,
    dice: Dice,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(plan: &'a Plan, earlier: &[Sample]) -> Self {
        let configurations = plan.configurations();
        let tallies = configurations.iter().map(|&each| (each, Tally::default())).collect();
        let dice = Dice::new(plan.seed.wrapping_add(earlier.len() as u64));
        let mut schedule = Self { plan, configurations, tallies, dice };
        for sample in earlier {
            schedule.add_sample(sample);
            if let Ok(timing) = sample.outcome {
                schedule.add_cost(sample.configuration, timing.seconds);
            }
        }
        schedule
    }

    pub(super) fn add_sample(&mut self, sample: &Sample) {
        let tally = self.tallies.entry(sample.configuration).or_default();
        match &sample.outcome {
            Ok(timing) => tally.seconds.push(timing.seconds),
            Err(failure) => {
                tally.has_failed = true;
                tally.has_timed_out = matches!(failure, Failure::Timeout(_));
            }
        }
    }

    pub(super) fn add_cost(&mut self, configuration: Configuration, seconds: f64) {
        self.tallies.entry(configuration).or_default().costs.push(seconds);
    }

    pub(super) fn give_up(&mut self, configuration: Configuration) {
        self.tallies.entry(configuration).or_default().is_out_of_time = true;
    }

    pub(super) fn samples(&self, configuration: Configuration) -> usize {
        self.tallies[&configuration].seconds.len()
    }

    fn updates(&self, configuration: Configuration) -> f64 {
        self.plan.workload(configuration).updates()
    }

    fn measured_cost(&self, configuration: Configuration) -> Option<f64> {
        median(&mut self.tallies[&configuration].costs.clone())
    }

    fn is_open(&self, configuration: Configuration) -> bool {
        let tally = &self.tallies[&configuration];
        !tally.has_failed && !tally.is_out_of_time
    }

    /// The configurations that still need their warm-up, each with its likely cost, scaled from
    /// the program's largest run so far. Work that has timed out is not tried at a larger size.
    pub(super) fn cold(&self) -> Vec<(Configuration, f64)> {
        let (mut largest, mut timed_out) = (HashMap::new(), Vec::new());
        for &each in &self.configurations {
            if self.tallies[&each].has_timed_out {
                timed_out.push(each);
            } else if let Some(cost) = self.measured_cost(each).filter(|_| self.is_open(each)) {
                for key in [(each.program, Some(each.threads)), (each.program, None)] {
                    let known: &mut (f64, f64) = largest.entry(key).or_default();
                    if self.updates(each) > known.0 {
                        *known = (self.updates(each), cost);
                    }
                }
            }
        }
        let is_hopeless = |each: Configuration| {
            timed_out.iter().any(|&slow| {
                (slow.program, slow.threads) == (each.program, each.threads)
                    && self.updates(slow) < self.updates(each)
            })
        };
        let cold = self.configurations.iter().copied();
        cold.filter(|&each| {
            self.is_open(each) && self.tallies[&each].costs.is_empty() && !is_hopeless(each)
        })
        .map(|each| {
            let known =
                [Some(each.threads), None].map(|threads| largest.get(&(each.program, threads)));
            let scaled =
                known[0].or(known[1]).map(|(updates, cost)| cost * self.updates(each) / updates);
            (each, scaled.unwrap_or(0.0))
        })
        .collect()
    }

    /// The programs that have not had a run yet.
    pub(super) fn untried_programs(&self) -> usize {
        let is_untried =
            |each: &Configuration| self.is_open(*each) && self.tallies[each].costs.is_empty();
        let programs = self.configurations.chunk_by(|a, b| a.program == b.program);
        programs.filter(|configurations| configurations.iter().all(is_untried)).count()
    }

    /// The time that it takes to bring every warm configuration up to `samples`.
    pub(super) fn seconds_to_reach(&self, samples: usize) -> f64 {
        let open = self.configurations.iter().filter(|&&each| self.is_open(each));
        open.map(|&each| self.seconds_for(each, samples)).sum()
    }

    fn seconds_for(&self, configuration: Configuration, samples: usize) -> f64 {
        let samples = self.plan.samples.map_or(samples, |fixed| samples.min(fixed as usize));
        self.measured_cost(configuration).unwrap_or(0.0)
            * samples.saturating_sub(self.samples(configuration)) as f64
    }

    fn wants_more(&self, configuration: Configuration) -> bool {
        let seconds = &self.tallies[&configuration].seconds;
        match self.plan.samples {
            Some(fixed) => seconds.len() < fixed as usize,
            None if seconds.len() < FEWEST_TO_STOP => true,
            None => {
                let is_precise =
                    median_estimate(seconds.iter().copied()).is_some_and(|time| time.is_precise());
                seconds.len() < MOST_SAMPLES && !is_precise
            }
        }
    }

    /// The workloads that want more samples, each with its thread counts. They stop together, so
    /// that every speedup compares samples from the same rounds.
    fn wanting(&self) -> Vec<Vec<Configuration>> {
        let groups =
            self.configurations.chunk_by(|a, b| (a.program, a.base) == (b.program, b.base));
        groups
            .map(|group| {
                let warm =
                    group.iter().copied().filter(|each| !self.tallies[each].costs.is_empty());
                let open = warm.filter(|&each| self.is_open(each));
                open.filter(|&each| self.plan.samples.is_none() || self.wants_more(each))
                    .collect::<Vec<_>>()
            })
            .filter(|group| group.iter().any(|&each| self.wants_more(each)))
            .collect()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.wanting().is_empty() && !self.tallies.values().any(|tally| tally.is_out_of_time)
    }

    /// The next round, shuffled. When time is short it goes to first samples, then to intervals
    /// for as many workloads as possible, and only then to precision.
    pub(super) fn next_round(&mut self, seconds_left: f64) -> Vec<Configuration> {
        let to_reach = |group: &[Configuration], samples: usize| -> f64 {
            group.iter().map(|&each| self.seconds_for(each, samples)).sum()
        };
        let cost = |group: &[Configuration]| -> f64 {
            group.iter().filter_map(|&each| self.measured_cost(each)).sum()
        };
        let mut groups = self.wanting();
        groups.sort_by(|a, b| cost(a).total_cmp(&cost(b)));

        let (mut chosen, mut left) = (Vec::new(), seconds_left);
        for samples in [1, FEWEST_FOR_INTERVAL, usize::MAX] {
            groups.retain(|group| {
                let is_behind = group.iter().any(|&each| self.samples(each) < samples);
                let claim =
                    if samples == usize::MAX { cost(group) } else { to_reach(group, samples) };
                let is_chosen = is_behind && (samples == 1 || claim <= left);
                if is_chosen {
                    left -= claim;
                    let needy =
                        group.iter().filter(|&&each| samples > 1 || self.samples(each) == 0);
                    chosen.push(needy.copied().collect::<Vec<_>>());
                }
                !is_chosen
            });
        }
        self.dice.shuffle(&mut chosen);
        chosen.iter_mut().for_each(|group| self.dice.shuffle(group));
        chosen.concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        made_up::{self, NOISES, assert_about_95_percent},
        store::Timing,
    };

    /// Runs a sweep on a pretend clock, and returns its rounds and the time that they took.
    fn simulate(
        schedule: &mut Schedule<'_>,
        budget: f64,
        mut seconds_of: impl FnMut(Configuration) -> f64,
    ) -> (Vec<Vec<Configuration>>, f64) {
        for (configuration, _) in schedule.cold() {
            schedule.add_cost(configuration, seconds_of(configuration));
        }
        let (mut rounds, mut spent) = (Vec::new(), 0.0);
        while let round @ [_, ..] = &schedule.next_round(budget - spent)[..] {
            for &configuration in round {
                let timing = Timing { seconds: seconds_of(configuration), ..Timing::default() };
                schedule.add_sample(&Sample { configuration, round: 0, outcome: Ok(timing) });
                spent += timing.seconds;
            }
            rounds.push(round.to_vec());
        }
        (rounds, spent)
    }

    #[test]
    fn rounds_are_shuffled_and_keep_each_workload_together() {
        let plan = made_up::plan("--samples 3");
        let (rounds, _) = simulate(&mut Schedule::new(&plan, &[]), f64::INFINITY, |_| 1.0);
        assert_eq!(rounds.iter().map(Vec::len).collect::<Vec<_>>(), [72; 3]);
        assert!(rounds[0] != rounds[1] && rounds[0] != plan.configurations());
        assert!(rounds.iter().all(|round| round.chunk_by(|a, b| a.base == b.base).count() == 18));
        assert_eq!(rounds, simulate(&mut Schedule::new(&plan, &[]), f64::INFINITY, |_| 1.0).0);
    }

    #[test]
    fn a_short_budget_is_kept_and_buys_intervals_for_the_cheap_workloads() {
        let plan = made_up::plan("--sizes 10 --generations 1,10,100 --threads 1");
        let mut schedule = Schedule::new(&plan, &[]);
        let (_, spent) = simulate(&mut schedule, 170.0, |each| each.base.generations as f64);
        let samples: Vec<usize> =
            plan.configurations().iter().map(|&each| schedule.samples(each)).collect();
        assert_eq!((samples, spent), (vec![10, 6, 1], 170.0));
        assert!(!schedule.is_complete());
    }

    #[test]
    fn sampling_until_precise_keeps_the_coverage() {
        let plan = made_up::plan("--sizes 10 --generations 1 --threads 1");
        for noise in NOISES {
            assert_about_95_percent(500, 0.04, |dice| {
                let mut schedule = Schedule::new(&plan, &[]);
                simulate(&mut schedule, f64::INFINITY, |_| noise(dice));
                let seconds = &schedule.tallies[&plan.configurations()[0]].seconds;
                let time = median_estimate(seconds.iter().copied()).unwrap();
                assert!(time.is_precise() || seconds.len() == MOST_SAMPLES);
                time.interval.is_some_and(|(low, high)| (low..=high).contains(&1.0))
            });
        }
    }

    #[test]
    fn costs_are_scaled_up_and_a_timeout_rules_out_larger_work() {
        let plan = made_up::plan("--sizes 10 --generations 1,10,100 --threads 1");
        let [small, middle, large] = plan.configurations()[..] else { panic!() };
        let mut schedule = Schedule::new(&plan, &[]);
        schedule.add_cost(small, 2.0);
        assert_eq!(schedule.cold(), [(middle, 20.0), (large, 200.0)]);
        let outcome = Err(Failure::Timeout(String::new()));
        schedule.add_sample(&Sample { configuration: middle, round: 0, outcome });
        assert_eq!(schedule.cold(), []);
    }
}
