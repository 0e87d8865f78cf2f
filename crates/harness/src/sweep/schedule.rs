//! What to run next, given what the runs so far have cost. It reads no clock.

use std::collections::{BTreeMap, HashMap};

use lifebench_programs::{Forecast, Workload};

use super::instruments::{Instrument, InstrumentTally};
use crate::{
    plan::{Configuration, EntrantId, Plan},
    rounds::{Demand, Group},
    stats::{median, median_estimate},
    store::{Sample, Status},
};

/// Stopping at the first narrow interval would favour lucky ones, so it takes this many.
const FEWEST_TO_STOP: usize = 10;
pub const MOST_SAMPLES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    Sample(Configuration),
    Reading(Instrument),
}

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
    workload: Workload,
    state: State,
    seconds: Vec<f64>,
    /// What the last runs took, with their verification, and the median of that.
    costs: Vec<f64>,
    cost: f64,
}

pub(super) struct OpenRow {
    pub(super) configuration: Configuration,
    /// Of one run, as measured or foreseen.
    pub(super) cost: f64,
    pub(super) samples: usize,
    pub(super) is_cold: bool,
}

pub(super) struct Schedule {
    /// In the plan's order.
    tallies: Vec<Tally>,
    places: HashMap<Configuration, usize>,
    /// For each entrant, the places of its cold tallies, the smallest last.
    cold: Vec<Vec<usize>>,
    /// Of each entrant's costs, on each thread count and on any.
    forecasts: HashMap<(EntrantId, Option<usize>), Forecast>,
    fixed_samples: Option<usize>,
    instruments: Vec<InstrumentTally>,
}

impl Schedule {
    pub(super) fn new(plan: &Plan, earlier: &[Sample]) -> Self {
        let tally = |configuration| Tally {
            configuration,
            workload: plan.workload(configuration),
            state: State::Cold,
            seconds: Vec::new(),
            costs: Vec::new(),
            cost: 0.0,
        };
        let tallies: Vec<Tally> = plan.configurations().into_iter().map(tally).collect();
        let mut cold = vec![Vec::new(); plan.entrants().len()];
        for (place, tally) in tallies.iter().enumerate().rev() {
            cold[tally.configuration.entrant.0].push(place);
        }
        let updates = |place: usize| tallies[place].workload.updates();
        for places in &mut cold {
            places.sort_by(|&a, &b| updates(b).total_cmp(&updates(a)));
        }
        let mut schedule = Self {
            places: tallies
                .iter()
                .enumerate()
                .map(|(place, tally)| (tally.configuration, place))
                .collect(),
            tallies,
            cold,
            forecasts: HashMap::new(),
            fixed_samples: plan.samples.map(|samples| samples as usize),
            instruments: Vec::new(),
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

    /// For a run that succeeded, since a failure's cost says nothing of the next run's.
    pub(super) fn add_cost(&mut self, configuration: Configuration, seconds: f64) {
        const COSTS_KEPT: usize = 15;

        let place = self.places[&configuration];
        let tally = &mut self.tallies[place];
        tally.costs.push(seconds);
        tally.costs.drain(..tally.costs.len().saturating_sub(COSTS_KEPT));
        tally.cost = median(&mut tally.costs.clone()).unwrap_or(seconds);
        for threads in [Some(configuration.threads), None] {
            let forecast = self.forecasts.entry((configuration.entrant, threads)).or_default();
            forecast.add(tally.workload, seconds);
        }
        if tally.state == State::Cold {
            self.set_state(place, State::Warm);
        }
    }

    pub(super) fn add_sample(&mut self, sample: &Sample) {
        let own = sample.configuration;
        let place = self.places[&own];
        let failure = match &sample.outcome {
            Ok(timing) => return self.tallies[place].seconds.push(timing.seconds),
            Err(failure) => failure,
        };
        self.set_state(place, State::Closed);
        // Work that has timed out is not tried at a larger size.
        if failure.status == Status::Timeout {
            let updates = self.tallies[place].workload.updates();
            self.close_cold(own.entrant, State::Closed, |tally| {
                tally.configuration.threads == own.threads && tally.workload.updates() > updates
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

    /// As measured, or else foreseen from the entrant's other runs.
    pub(super) fn likely_cost(&self, configuration: Configuration) -> f64 {
        let tally = &self.tallies[self.places[&configuration]];
        if !tally.costs.is_empty() {
            return tally.cost;
        }
        let forecast = |threads| self.forecasts.get(&(configuration.entrant, threads));
        let closest = forecast(Some(configuration.threads)).or(forecast(None));
        closest.and_then(|forecast| forecast.likely_seconds(tally.workload)).unwrap_or(0.0)
    }

    /// Each entrant's smallest configuration that still needs its warm-up, with its likely cost.
    pub(super) fn next_cold(&self) -> impl Iterator<Item = (Configuration, f64)> {
        let next =
            self.cold.iter().filter_map(|places| Some(self.tallies[*places.last()?].configuration));
        next.map(|configuration| (configuration, self.likely_cost(configuration)))
    }

    /// Each configuration that may still run, in the plan's order.
    pub(super) fn open_rows(&self) -> impl Iterator<Item = OpenRow> {
        let open =
            self.tallies.iter().filter(|tally| matches!(tally.state, State::Cold | State::Warm));
        open.map(|tally| OpenRow {
            configuration: tally.configuration,
            cost: self.likely_cost(tally.configuration),
            samples: tally.seconds.len(),
            is_cold: tally.state == State::Cold,
        })
    }

    /// The cold configurations that a forecast waits for: for each entrant and thread count whose work
    /// has not shown yet, the next that is clearly larger than its largest so far.
    pub(super) fn next_scouts(&self) -> Vec<(Configuration, f64)> {
        const LEAST_STEP: f64 = 4.0;
        /// A fast program can afford a run this long, which may show that its board has outgrown the cache.
        const LEAST_SECONDS: f64 = 0.75;

        let is_known = |forecast: &Forecast| {
            forecast.has_seen_work() && forecast.longest_seconds() >= LEAST_SECONDS
        };
        let generations = || self.tallies.iter().map(|tally| tally.workload.generations);
        let (shortest, longest) =
            (generations().min().unwrap_or(0), generations().max().unwrap_or(0));
        let mut scouts: BTreeMap<(EntrantId, usize), Configuration> = BTreeMap::new();
        // From the largest down, so the smallest that is large enough stays.
        for tally in self.cold.iter().flatten().map(|&place| &self.tallies[place]) {
            let Configuration { entrant, threads, .. } = tally.configuration;
            let forecast = self.forecasts.get(&(entrant, Some(threads)));
            let seen = forecast.map_or(0.0, Forecast::most_updates);
            let updates = tally.workload.updates();
            if tally.state != State::Cold || updates <= seen || forecast.is_some_and(is_known) {
                continue;
            }
            // Only more generations tell the work from the reading and writing of a larger board.
            let is_longer =
                seen == 0.0 || tally.workload.generations > shortest || shortest == longest;
            if (is_longer && updates >= LEAST_STEP * seen)
                || !scouts.contains_key(&(entrant, threads))
            {
                scouts.insert((entrant, threads), tally.configuration);
            }
        }
        scouts.into_values().map(|each| (each, self.likely_cost(each))).collect()
    }

    /// The entrants that have not had a run yet.
    pub(super) fn untried_entrants(&self) -> usize {
        self.next_cold()
            .filter(|(each, _)| !self.forecasts.contains_key(&(each.entrant, None)))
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
    fn groups_of_rows(&self) -> Vec<Group<Turn>> {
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

    /// All that wants another round.
    pub(super) fn groups(&self) -> Vec<Group<Turn>> {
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
        groups
    }
}

#[cfg(test)]
mod tests;
