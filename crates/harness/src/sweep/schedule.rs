//! What to run next, given what the runs so far have cost. It reads no clock.

use std::collections::HashMap;

use super::{
    allotment::Demand,
    instruments::{Instrument, InstrumentTally},
    round::{Group, Rounds, Turn},
};
use crate::{
    plan::{Configuration, EntrantId, Plan},
    stats::{median, median_estimate},
    store::{Failure, Sample},
};

/// Stopping at the first narrow interval would favour lucky ones, so it takes this many.
const FEWEST_TO_STOP: usize = 10;
pub const MOST_SAMPLES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// It still needs its warm-up.
    Cold,
    Warm,
    /// It failed, or smaller work timed out.
    Closed,
    OutOfTime,
}

struct Tally {
    configuration: Configuration,
    updates: f64,
    state: State,
    seconds: Vec<f64>,
    /// What the last runs took, with their verification, and the median of that.
    costs: Vec<f64>,
    cost: f64,
}

pub(super) struct Schedule {
    /// In the plan's order.
    tallies: Vec<Tally>,
    places: HashMap<Configuration, usize>,
    /// For each entrant, the places of its cold tallies, the smallest last.
    cold: Vec<Vec<usize>>,
    /// The updates and the cost of each entrant's largest run, on each thread count and on any.
    largest: HashMap<(EntrantId, Option<usize>), (f64, f64)>,
    fixed_samples: Option<usize>,
    instruments: Vec<InstrumentTally>,
    rounds: Rounds,
}

impl Schedule {
    pub(super) fn new(plan: &Plan, earlier: &[Sample]) -> Self {
        let tally = |configuration| Tally {
            configuration,
            updates: plan.workload(configuration).updates(),
            state: State::Cold,
            seconds: Vec::new(),
            costs: Vec::new(),
            cost: 0.0,
        };
        let tallies: Vec<Tally> = plan.configurations().into_iter().map(tally).collect();
        let mut cold = vec![Vec::new(); plan.entrants().len()];
        (0..tallies.len())
            .rev()
            .for_each(|place| cold[tallies[place].configuration.entrant.0].push(place));
        cold.iter_mut().for_each(|places| {
            places.sort_by(|&a, &b| tallies[b].updates.total_cmp(&tallies[a].updates))
        });
        let mut schedule = Self {
            places: tallies
                .iter()
                .enumerate()
                .map(|(place, tally)| (tally.configuration, place))
                .collect(),
            tallies,
            cold,
            largest: HashMap::new(),
            fixed_samples: plan.samples.map(|samples| samples as usize),
            instruments: Vec::new(),
            rounds: Rounds::new(plan.seed.wrapping_add(earlier.len() as u64)),
        };
        for sample in earlier {
            if let Ok(timing) = sample.outcome {
                schedule.add_cost(sample.configuration, timing.seconds);
            }
            schedule.add_sample(sample);
        }
        schedule
    }

    fn set_state(&mut self, place: usize, state: State) {
        self.tallies[place].state = state;
        let cold = &mut self.cold[self.tallies[place].configuration.entrant.0];
        while cold.pop_if(|place| self.tallies[*place].state != State::Cold).is_some() {}
    }

    pub(super) fn add_cost(&mut self, configuration: Configuration, seconds: f64) {
        const COSTS_KEPT: usize = 15;

        let place = self.places[&configuration];
        let tally = &mut self.tallies[place];
        tally.costs.push(seconds);
        tally.costs.drain(..tally.costs.len().saturating_sub(COSTS_KEPT));
        tally.cost = median(&mut tally.costs.clone()).unwrap_or(seconds);
        for threads in [Some(configuration.threads), None] {
            let known = self.largest.entry((configuration.entrant, threads)).or_default();
            if tally.updates >= known.0 {
                *known = (tally.updates, tally.cost);
            }
        }
        if tally.state == State::Cold {
            self.set_state(place, State::Warm);
        }
    }

    pub(super) fn add_sample(&mut self, sample: &Sample) {
        let (own, place) = (sample.configuration, self.places[&sample.configuration]);
        match &sample.outcome {
            Ok(timing) => return self.tallies[place].seconds.push(timing.seconds),
            Err(_) => self.set_state(place, State::Closed),
        }
        // A failure's cost says nothing of the next run's.
        self.largest.retain(|&(entrant, _), known| {
            entrant != own.entrant
                || known.0 < self.tallies[place].updates
                || known.1 != self.tallies[place].cost
        });
        // Work that has timed out is not tried at a larger size.
        if matches!(sample.outcome, Err(Failure::Timeout(_))) {
            let updates = self.tallies[place].updates;
            self.close_cold(own.entrant, State::Closed, |tally| {
                tally.configuration.threads == own.threads && tally.updates > updates
            });
        }
    }

    fn close_cold(&mut self, entrant: EntrantId, state: State, is_meant: impl Fn(&Tally) -> bool) {
        for place in self.cold[entrant.0].clone() {
            if self.tallies[place].state == State::Cold && is_meant(&self.tallies[place]) {
                self.set_state(place, state);
            }
        }
    }

    pub(super) fn give_up(&mut self, configuration: Configuration) {
        self.set_state(self.places[&configuration], State::OutOfTime);
    }

    /// Gives up a cold configuration, and the larger ones on as many threads, which would not fit either.
    pub(super) fn give_up_cold_from(&mut self, configuration: Configuration) {
        self.close_cold(configuration.entrant, State::OutOfTime, |tally| {
            tally.configuration.threads == configuration.threads
        });
    }

    /// The configurations that have run, and can run again.
    pub(super) fn warm_rows(&self) -> Vec<Configuration> {
        self.in_state(State::Warm).map(|tally| tally.configuration).collect()
    }

    pub(super) fn add_instruments(&mut self, instruments: Vec<InstrumentTally>) {
        self.instruments.extend(instruments);
    }

    pub(super) fn add_reading(&mut self, instrument: Instrument, seconds: f64) {
        for tally in self.instruments.iter_mut().filter(|tally| tally.instrument == instrument) {
            tally.taken += 1;
            tally.seconds = seconds;
        }
    }

    pub(super) fn give_up_instrument(&mut self, instrument: Instrument) {
        self.instruments.retain(|tally| tally.instrument != instrument);
    }

    pub(super) fn samples(&self, configuration: Configuration) -> usize {
        self.tallies[self.places[&configuration]].seconds.len()
    }

    pub(super) fn has_samples_of(&self, entrant: EntrantId) -> bool {
        self.tallies
            .iter()
            .any(|tally| tally.configuration.entrant == entrant && !tally.seconds.is_empty())
    }

    /// As measured, or else scaled from the entrant's largest run so far.
    pub(super) fn likely_cost(&self, configuration: Configuration) -> f64 {
        let tally = &self.tallies[self.places[&configuration]];
        let known = [Some(configuration.threads), None]
            .into_iter()
            .find_map(|threads| self.largest.get(&(configuration.entrant, threads)));
        if tally.costs.is_empty() {
            known.map_or(0.0, |(updates, cost)| cost * tally.updates / updates)
        } else {
            tally.cost
        }
    }

    /// Each entrant's smallest configuration that still needs its warm-up, with its likely cost.
    pub(super) fn next_cold(&self) -> impl Iterator<Item = (Configuration, f64)> {
        let next =
            self.cold.iter().filter_map(|places| Some(self.tallies[*places.last()?].configuration));
        next.map(|configuration| (configuration, self.likely_cost(configuration)))
    }

    /// The likely time of all the warm-ups that are left.
    pub(super) fn cold_seconds(&self) -> f64 {
        self.in_state(State::Cold).map(|tally| self.likely_cost(tally.configuration)).sum()
    }

    /// The entrants that have not had a run yet.
    pub(super) fn untried_entrants(&self) -> usize {
        self.next_cold()
            .filter(|(each, _)| !self.largest.contains_key(&(each.entrant, None)))
            .count()
    }

    fn in_state(&self, state: State) -> impl Iterator<Item = &Tally> {
        self.tallies.iter().filter(move |tally| tally.state == state)
    }

    /// The time that it takes to bring every warm configuration up to `samples`.
    pub(super) fn seconds_to_reach(&self, samples: usize) -> f64 {
        self.in_state(State::Warm).map(|tally| self.seconds_for(tally, samples)).sum()
    }

    fn seconds_for(&self, tally: &Tally, samples: usize) -> f64 {
        let samples = self.fixed_samples.map_or(samples, |fixed| samples.min(fixed));
        tally.cost * samples.saturating_sub(tally.seconds.len()) as f64
    }

    fn wants_more(&self, tally: &Tally) -> bool {
        let is_precise =
            || median_estimate(tally.seconds.iter().copied()).is_some_and(|time| time.is_precise());
        match (self.fixed_samples, tally.seconds.len()) {
            (Some(fixed), count) => count < fixed,
            (None, count) => count < FEWEST_TO_STOP || count < MOST_SAMPLES && !is_precise(),
        }
    }

    /// Until this is false every row goes on, even a precise one. A row that stopped early would
    /// show only the start of the sweep, and the machine may have been faster or slower then.
    fn wants_more_samples(&self) -> bool {
        self.in_state(State::Warm).any(|tally| self.wants_more(tally))
    }

    pub(super) fn is_complete(&self) -> bool {
        !self.wants_more_samples() && self.in_state(State::OutOfTime).next().is_none()
    }

    /// Each is one entrant's thread counts on one workload. They are always sampled together, so that
    /// a speedup compares samples from the same rounds.
    fn groups_of_rows(&self) -> Vec<Group> {
        let most = self.fixed_samples.unwrap_or(MOST_SAMPLES);
        let open: Vec<&Tally> =
            self.in_state(State::Warm).filter(|tally| tally.seconds.len() < most).collect();
        let owner = |tally: &Tally| (tally.configuration.entrant, tally.configuration.base);
        let mut groups = Vec::new();
        for rows in open.chunk_by(|a, b| owner(a) == owner(b)) {
            let taken = rows.iter().map(|row| row.seconds.len()).min().unwrap_or(0);
            // A first sample may overrun the budget, so the rows that have one do not run with it.
            let due = rows.iter().filter(|row| taken > 0 || row.seconds.is_empty());
            let seconds = due.clone().map(|row| row.cost).sum();
            groups.push(Group {
                workload: rows[0].configuration.base,
                turns: due.map(|row| Turn::Sample(row.configuration)).collect(),
                demand: Demand { seconds, taken, most, is_essential: true },
            });
        }
        groups
    }

    /// Empty when the sweep is over.
    pub(super) fn next_round(&mut self, seconds_left: f64) -> Vec<Turn> {
        let mut groups = self.groups_of_rows();
        if !self.wants_more_samples() {
            // The rows go on only to run beside the instruments' last readings.
            let lacking = self.instruments.iter().map(|each| each.most.saturating_sub(each.taken));
            let rounds = lacking.max().unwrap_or(0);
            for demand in groups.iter_mut().map(|group| &mut group.demand) {
                demand.most = demand.most.min(demand.taken + rounds);
            }
        }
        for &InstrumentTally { instrument, beside, seconds, taken, most } in &self.instruments {
            groups.push(Group {
                workload: beside,
                turns: vec![Turn::Reading(instrument)],
                demand: Demand { seconds, taken, most, is_essential: false },
            });
        }
        self.rounds.next(groups, seconds_left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        made_up::{self, NOISES, assert_about_95_percent},
        store::Timing,
    };

    /// Runs a sweep on a pretend clock. Returns each round's samples, and each turn with its start.
    fn simulate(
        schedule: &mut Schedule,
        budget: f64,
        mut seconds_of: impl FnMut(Configuration) -> f64,
    ) -> (Vec<Vec<Configuration>>, Vec<(f64, Turn)>) {
        const READING_SECONDS: f64 = 0.05;

        while let Some((configuration, _)) = { schedule.next_cold().next() } {
            schedule.add_cost(configuration, seconds_of(configuration));
        }
        let (mut rounds, mut log, mut spent) = (Vec::new(), Vec::new(), 0.0);
        while let turns @ [_, ..] = &schedule.next_round(budget - spent)[..] {
            let mut round = Vec::new();
            for &turn in turns {
                log.push((spent, turn));
                match turn {
                    Turn::Sample(configuration) => {
                        let seconds = seconds_of(configuration);
                        let outcome = Ok(Timing { seconds, ..Timing::default() });
                        schedule.add_sample(&Sample { configuration, round: 0, outcome });
                        round.push(configuration);
                        spent += seconds;
                    }
                    Turn::Reading(instrument) => {
                        schedule.add_reading(instrument, READING_SECONDS);
                        spent += READING_SECONDS;
                    }
                }
            }
            rounds.push(round);
        }
        assert!(spent <= budget, "{spent}");
        (rounds, log)
    }

    #[test]
    fn cheap_rows_get_many_samples_and_every_row_and_instrument_spans_the_sweep() {
        const BUDGET: f64 = 48.0;
        for seed in 0..10 {
            let plan = Plan { seed, ..made_up::default_plan() };
            let mut schedule = Schedule::new(&plan, &[]);
            let instrument = Instrument::ThreadStart;
            let beside = plan.bases().next().unwrap();
            schedule.instruments =
                vec![InstrumentTally { instrument, beside, seconds: 0.05, taken: 0, most: 8 }];
            // Without noise the cheap rows are precise at once, and must go on all the same.
            let (_, log) =
                simulate(&mut schedule, BUDGET, |each| 1e-3 + each.base.updates() / 1.6e11);

            let rows = plan.configurations();
            assert!(schedule.samples(rows[0]) >= 90 && schedule.samples(rows[71]) >= 6);
            for turn in rows.into_iter().map(Turn::Sample).chain([Turn::Reading(instrument)]) {
                let starts = log.iter().filter(|(_, each)| *each == turn).map(|&(start, _)| start);
                let moments: Vec<f64> = [0.0].into_iter().chain(starts).chain([BUDGET]).collect();
                let longest_gap =
                    moments.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
                assert!(longest_gap < BUDGET / 3.0, "{turn:?} with seed {seed}: {moments:?}");
            }
        }
    }

    #[test]
    fn a_table_that_is_precise_early_runs_beside_every_reading_and_then_stops() {
        let plan = made_up::plan("10", &[1], &[1]);
        let mut schedule = Schedule::new(&plan, &[]);
        let (instrument, beside) = (Instrument::ThreadStart, plan.bases().next().unwrap());
        schedule.instruments =
            vec![InstrumentTally { instrument, beside, seconds: 0.05, taken: 0, most: 8 }];
        let (rounds, _) = simulate(&mut schedule, f64::INFINITY, |_| 1.0);
        assert!(rounds.iter().all(|samples| samples.len() == 1));
        assert!(rounds.len() < FEWEST_TO_STOP + 8 && schedule.instruments[0].taken == 8);
    }

    #[test]
    fn a_slow_program_runs_only_in_rounds_with_the_fast_one() {
        let contestants = vec![made_up::contestant("slow", "./a")];
        let plan = Plan { contestants, ..made_up::plan("10", &[1, 10], &[1]) };
        let seconds_of = |each: Configuration| {
            each.base.generations as f64 * if each.entrant.0 == 0 { 0.1 } else { 1.0 }
        };
        let (rounds, _) = simulate(&mut Schedule::new(&plan, &[]), 130.0, seconds_of);
        let [_, fast, _, slow] = plan.configurations()[..] else { panic!() };
        let count = |wanted: &[Configuration]| {
            rounds.iter().filter(|round| wanted.iter().all(|each| round.contains(each))).count()
        };
        assert_eq!(count(&[slow]), count(&[slow, fast]));
        assert!(count(&[slow]) >= 6 && count(&[fast]) > 2 * count(&[slow]));
    }

    #[test]
    fn rounds_are_shuffled_and_keep_each_workload_together() {
        let plan = Plan { samples: Some(3), ..made_up::default_plan() };
        let (rounds, _) = simulate(&mut Schedule::new(&plan, &[]), f64::INFINITY, |_| 1.0);
        assert_eq!(rounds.iter().map(Vec::len).collect::<Vec<_>>(), [72; 3]);
        assert!(rounds[0] != rounds[1] && rounds[0] != plan.configurations());
        assert!(rounds.iter().all(|round| round.chunk_by(|a, b| a.base == b.base).count() == 18));
        assert_eq!(rounds, simulate(&mut Schedule::new(&plan, &[]), f64::INFINITY, |_| 1.0).0);
    }

    #[test]
    fn a_short_budget_is_kept_and_buys_intervals_for_the_cheap_workloads() {
        let plan = made_up::plan("10", &[1, 10, 100], &[1]);
        let mut schedule = Schedule::new(&plan, &[]);
        simulate(&mut schedule, 170.0, |each| each.base.generations as f64);
        let samples: Vec<usize> =
            plan.configurations().iter().map(|&each| schedule.samples(each)).collect();
        assert_eq!(samples, [10, 6, 1]);
        assert!(!schedule.is_complete());
    }

    #[test]
    fn sampling_until_precise_keeps_the_coverage() {
        let plan = made_up::plan("10", &[1], &[1]);
        for noise in NOISES {
            assert_about_95_percent(500, 0.04, |random| {
                let mut schedule = Schedule::new(&plan, &[]);
                simulate(&mut schedule, f64::INFINITY, |_| noise(random));
                let seconds = &schedule.tallies[0].seconds;
                let time = median_estimate(seconds.iter().copied()).unwrap();
                assert!(time.is_precise() || seconds.len() == MOST_SAMPLES);
                time.interval.is_some_and(|(low, high)| (low..=high).contains(&1.0))
            });
        }
    }

    #[test]
    fn costs_are_scaled_up_and_a_timeout_rules_out_larger_work() {
        let plan = made_up::plan("10", &[1, 10, 100], &[1]);
        let [small, middle, large] = plan.configurations()[..] else { panic!() };
        let mut schedule = Schedule::new(&plan, &[]);
        schedule.add_cost(small, 2.0);
        assert_eq!(
            (schedule.next_cold().next(), schedule.likely_cost(large)),
            (Some((middle, 20.0)), 200.0)
        );
        let outcome = Err(Failure::Timeout(String::new()));
        schedule.add_sample(&Sample { configuration: middle, round: 0, outcome });
        assert_eq!(schedule.next_cold().next(), None);
    }
}
