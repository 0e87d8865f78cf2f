//! The samples themselves: a warm-up, then rounds.

use std::time::{Duration, Instant};

use lifebench_programs::{Cause, Fault, Stop, Task};

use super::{
    boards::Boards,
    budget::Budget,
    control,
    instruments::{self, Instrument},
    ledger::Ledger,
    outlook::Outlook,
    schedule::{Schedule, Turn},
    timed::Timed,
};
use crate::{
    Error, Result,
    notice::Notice,
    plan::{Configuration, Plan},
    rounds::{Experiment, Wants, take_rounds},
    stats::FEWEST_FOR_INTERVAL,
    store::{Ending, Failure, FinalBoard, FirstRun, Sample, Status, Timing},
};

/// A run this long gains nothing from a warm-up, so its first run counts.
pub(super) const SELF_WARMING_SECONDS: f64 = 1.0;
/// While first runs take a strict budget, this share is held back for intervals on cheap ones.
pub(super) const INTERVAL_RESERVE: f64 = 0.3;
const WARM_UP: u32 = 0;
/// A run with its verification is taken to cost no more than this many times its own time.
const MOST_COST_OVER_TIME: f64 = 1.3;

pub(super) struct Sampler<'a, 'b> {
    pub(super) plan: &'a Plan,
    pub(super) ledger: &'a mut Ledger<'b>,
    pub(super) boards: &'a mut Boards,
    /// In the plan's order.
    pub(super) entrants: &'a [Box<dyn Timed>],
    pub(super) schedule: Schedule,
    pub(super) budget: Budget,
    /// The longest time for one run, if the user chose it.
    pub(super) timeout: Option<f64>,
    pub(super) is_resumed: bool,
    /// It starts out true.
    pub(super) is_scouting: bool,
    pub(super) stop: Stop,
}

impl Experiment for Sampler<'_, '_> {
    type Turn = Turn;

    fn wants(&mut self) -> Wants<Turn> {
        // In every round, since the machine may have slowed since the last.
        self.budget.stretch(self.schedule.seconds_to_reach(FEWEST_FOR_INTERVAL));
        Wants { groups: self.schedule.groups(), seconds_left: self.budget.seconds_left() }
    }

    fn take(&mut self, turn: Turn, round: u32) -> Result<()> {
        match turn {
            Turn::Sample(each) => self.visit(each, round, self.deadline_for(each)),
            Turn::Reading(instrument) => self.read(instrument),
        }
    }
}

impl Sampler<'_, '_> {
    /// Whether a finished sweep was resumed, with no call for more samples.
    pub(super) fn has_nothing_to_add(&self) -> bool {
        let has_run_all =
            self.ledger.record.ending.is_some() && self.schedule.next_cold().next().is_none();
        has_run_all
            && (self.plan.samples.is_none() && !self.budget.is_users()
                || self.schedule.is_complete())
    }

    /// Returns why it stopped.
    pub(super) fn take_samples(&mut self) -> Result<Ending> {
        // A resumed sweep must not repeat the order that it started with.
        let seed = self.plan.seed.wrapping_add(self.ledger.samples.len() as u64);
        self.warm_up()?;
        let mut rows = self.schedule.warm_rows();
        rows.retain(|row| self.plan.contestant(row.entrant).is_none());
        let seconds = self.budget.seconds_per_reading();
        self.schedule.add_instruments(instruments::tallies(
            &mut self.ledger.record,
            &rows,
            seconds,
        ));
        let last_round = self.ledger.samples.iter().map(|sample| sample.round).max();
        take_rounds(self, seed, last_round.unwrap_or(WARM_UP).saturating_add(1))?;
        Ok(if self.schedule.is_complete() { Ending::Complete } else { Ending::OutOfTime })
    }

    /// Runs everything once, the cheapest first, so that each cost is foreseen before it is paid.
    fn warm_up(&mut self) -> Result<()> {
        let reserve_cap = INTERVAL_RESERVE * self.budget.most_seconds_left();
        self.scout(reserve_cap)?;
        self.is_scouting = false;
        let mut foretold = None;
        self.foretell(&mut foretold);
        while let Some((configuration, cost)) = self.cheapest(self.schedule.next_cold()) {
            self.run_first(configuration, cost, reserve_cap)?;
            // A look at every row would cost more than a short run does.
            if foretold.is_none() || cost > SELF_WARMING_SECONDS {
                self.foretell(&mut foretold);
            }
        }
        Ok(())
    }

    /// Takes the few first runs that show how the time grows. The very cheapest may be all start-up.
    fn scout(&mut self, reserve_cap: f64) -> Result<()> {
        /// The forecast waits no longer than this, and takes no more than this share of a budget.
        const LONGEST_SECONDS: f64 = 60.0;
        const BUDGET_SHARE: f64 = 0.25;

        let allowed = LONGEST_SECONDS.min(BUDGET_SHARE * self.budget.most_seconds_left());
        while let Some((configuration, cost)) = self.cheapest(self.schedule.next_scouts())
            && self.budget.seconds_spent() + cost < allowed
        {
            self.run_first(configuration, cost, reserve_cap)?;
        }
        Ok(())
    }

    /// Gives it up instead if its `cost` does not fit a strict budget.
    fn run_first(
        &mut self,
        configuration: Configuration,
        cost: f64,
        reserve_cap: f64,
    ) -> Result<()> {
        self.stop.check()?;
        if !self.budget.is_strict() {
            return self.visit(configuration, WARM_UP, None);
        }
        // A program that hangs must leave the others their turn.
        let untried = self.schedule.untried_entrants();
        let allowed = self.seconds_free_for_first_runs(reserve_cap) / untried.max(1) as f64;
        if cost < allowed {
            return self.visit(configuration, WARM_UP, self.budget.deadline_in(allowed));
        }
        self.schedule.give_up_cold_from(configuration);
        Ok(())
    }

    /// Of some runs and their costs, with the time that it and its reference board should take.
    fn cheapest(
        &self,
        runs: impl IntoIterator<Item = (Configuration, f64)>,
    ) -> Option<(Configuration, f64)> {
        let reference = |each: Configuration| {
            self.boards
                .seconds_to_reach(self.plan.reference_game(each.entrant), self.plan.workload(each))
        };
        let costs = runs.into_iter().map(|(each, cost)| (each, cost + reference(each)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn seconds_free_for_first_runs(&self, reserve_cap: f64) -> f64 {
        let for_intervals = self.schedule.seconds_to_reach(FEWEST_FOR_INTERVAL).min(reserve_cap);
        self.budget.most_seconds_left() - self.schedule.seconds_to_reach(1).max(for_intervals)
    }

    fn outlook(&self) -> Outlook<'_> {
        Outlook::new(self.plan, &self.schedule, self.boards, self.budget, self.timeout)
    }

    /// Says how long the sweep will take, and again if that changes much. `foretold` is the whole time
    /// as it was last told.
    fn foretell(&self, foretold: &mut Option<f64>) {
        const CHANGE: f64 = 1.33;
        /// A shorter sweep is over before a forecast would be of use.
        const SHORTEST_SECONDS: f64 = 5.0;

        if self.schedule.untried_entrants() > 0 {
            return;
        }
        let forecast = self.outlook().forecast(self.is_resumed);
        if foretold
            .is_some_and(|before| (before / CHANGE..before * CHANGE).contains(&forecast.whole))
        {
            return;
        }
        *foretold = Some(forecast.whole);
        if !self.plan.quick && forecast.whole.max(forecast.one_run_each) > SHORTEST_SECONDS {
            self.ledger.listener.tell(Notice::Forecast(forecast));
        }
    }

    /// A first sample was paid for in the warm-up, so it may run a little over the budget.
    fn deadline_for(&self, configuration: Configuration) -> Option<Instant> {
        const GRACE_SECONDS: f64 = 0.5;

        let end = self.budget.end()?;
        if self.schedule.samples(configuration) > 0 {
            return Some(end);
        }
        let grace = self.schedule.likely_cost(configuration) + GRACE_SECONDS;
        Some(end + Duration::from_secs_f64(grace))
    }

    fn read(&mut self, instrument: Instrument) -> Result<()> {
        // With a wrong engine, the instrumented runs would only repeat the news.
        let has_engine_failed = self.ledger.samples.iter().any(|sample| {
            sample.outcome.is_err() && self.plan.contestant(sample.configuration.entrant).is_none()
        });
        if has_engine_failed {
            self.schedule.give_up_instrument(instrument);
            return Ok(());
        }
        let read = |stop| instrument.read(&mut self.ledger.record, self.boards, stop);
        match self.stop.until(self.budget.end(), read)? {
            Some(seconds) => self.schedule.add_reading(instrument, seconds),
            None => self.schedule.give_up_instrument(instrument),
        }
        Ok(())
    }

    fn visit(
        &mut self,
        configuration: Configuration,
        round: u32,
        deadline: Option<Instant>,
    ) -> Result<()> {
        self.ledger.listener.progress(&|| self.progress(configuration, round));
        let outcome =
            match self.stop.until(deadline, |stop| self.run_once(configuration, round, stop))? {
                None => {
                    self.schedule.give_up(configuration);
                    return Ok(());
                }
                Some(Ok(timing)) if round == WARM_UP && timing.seconds < SELF_WARMING_SECONDS => {
                    return Ok(());
                }
                Some(Ok(timing)) => Ok(timing.as_stored()),
                Some(Err(fault)) => Err(self.failure(configuration, fault)?),
            };
        let sample = Sample { configuration, round, outcome };
        self.schedule.add_sample(&sample);
        self.ledger.add(sample)
    }

    /// Fails if the fault is none of the program's.
    fn failure(&self, configuration: Configuration, fault: Fault) -> Result<Failure> {
        let reason = self.ledger.wording.fault(&fault);
        // It ran before, so it has been moved, or the sweep was resumed somewhere else.
        if matches!(fault.cause, Cause::NotStarted { .. })
            && self.schedule.has_samples_of(configuration.entrant)
        {
            let name = self.plan.name(configuration.entrant);
            return Err(Error::Failed(format!("{name}: {reason}")));
        }
        let run = self.plan.run_name(configuration);
        self.ledger.listener.tell(Notice::RunFailed { run, fault: fault.clone() });
        Ok(Failure { status: Status::of(&fault), fault: Some(fault), reason })
    }

    fn run_once(
        &mut self,
        configuration: Configuration,
        round: u32,
        stop: Stop,
    ) -> Result<Result<Timing, Fault>> {
        stop.check()?;
        let workload = self.plan.workload(configuration);
        let game = self.plan.reference_game(configuration.entrant);
        let (start, expected) = self.boards.pair(game, workload, stop)?;
        let record = &mut self.ledger.record;
        if record.final_board(game, workload).is_none() {
            let sha256 = lifebench_formats::sha256_observed(expected, |_| stop.flow());
            let sha256 = sha256.ok_or(Error::Stopped)?;
            record.add_final_board(FinalBoard::new(game, workload, expected.population(), sha256));
            self.ledger.is_record_stale = true;
        }

        let started = Instant::now();
        let mut task = Task::new(start, workload.generations, configuration.threads);
        task.counts_threads = round == WARM_UP;
        if self.timeout.is_none() {
            task.foreseen_seconds = self.schedule.likely_cost(configuration);
        }
        let mut measured =
            match self.entrants[configuration.entrant.0].time(task, expected, stop)? {
                Ok(measured) => measured,
                Err(fault) => return Ok(Err(fault)),
            };
        measured.timing.machine_speed = control::machine_speed(configuration.threads);
        let mut cost = started.elapsed().as_secs_f64();
        let contestant = self.plan.contestant(configuration.entrant);
        // Its first run includes a build for its constants, which neither comes again nor grows with the work.
        if round == WARM_UP && contestant.is_some_and(|own| !own.profile.constants.is_empty()) {
            cost = cost.min(MOST_COST_OVER_TIME * measured.timing.seconds);
        }
        self.schedule.add_cost(configuration, cost);

        if round == WARM_UP && contestant.is_some() && record.first_run(configuration).is_none() {
            let seconds = measured.timing.seconds;
            record.first_runs.push(FirstRun::new(configuration, seconds, measured.threads_seen));
            self.ledger.is_record_stale = true;
        }
        Ok(Ok(measured.timing))
    }

    fn progress(&self, configuration: Configuration, round: u32) -> Notice {
        // Until then, the time left would be a wild guess.
        let is_known = self.schedule.untried_entrants() == 0 && !self.is_scouting;
        let seconds_left = is_known.then(|| self.outlook().seconds_left());
        Notice::Sampling { round, run: self.plan.run_name(configuration), seconds_left }
    }
}
