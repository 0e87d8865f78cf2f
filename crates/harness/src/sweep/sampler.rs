//! The samples themselves: a warm-up, then rounds.

use std::time::{Duration, Instant};

use lifebench_programs::{Caller, Event, Progress, Task};

use super::{
    Timed,
    boards::Boards,
    budget::Budget,
    control,
    instruments::{self, Instrument},
    ledger::Ledger,
    round::Turn,
    schedule::{MOST_SAMPLES, Schedule},
};
use crate::{
    Error, Result,
    plan::{Configuration, Plan},
    stats::FEWEST_FOR_INTERVAL,
    store::{Ending, Failure, FinalBoard, FirstRun, Outcome, Sample},
    units,
};

/// A run this long gains nothing from a warm-up, so its first run counts.
const SELF_WARMING_SECONDS: f64 = 1.0;
/// While first runs take a strict budget, this share is held back for intervals on cheap ones.
const INTERVAL_RESERVE: f64 = 0.3;
const WARM_UP: u32 = 0;

pub(super) struct Sampler<'a> {
    plan: &'a Plan,
    ledger: &'a mut Ledger,
    boards: &'a mut Boards,
    entrants: &'a [Box<dyn Timed>],
    schedule: Schedule,
    budget: Budget,
    caller: Caller<'a>,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        ledger: &'a mut Ledger,
        boards: &'a mut Boards,
        entrants: &'a [Box<dyn Timed>],
        budget: Budget,
        caller: Caller<'a>,
    ) -> Self {
        Self {
            plan,
            schedule: Schedule::new(plan, &ledger.samples),
            ledger,
            boards,
            entrants,
            budget,
            caller,
        }
    }

    /// Whether a finished sweep was resumed, with no call for more samples.
    pub(super) fn has_nothing_to_add(&self) -> bool {
        let has_run_all =
            self.ledger.record.ending.is_some() && self.schedule.next_cold().next().is_none();
        has_run_all
            && (self.plan.samples.is_none() && !self.budget.is_strict()
                || self.schedule.is_complete())
    }

    /// Returns why it stopped.
    pub(super) fn take_samples(&mut self) -> Result<Ending> {
        self.warm_up()?;
        let mut rows = self.schedule.warm_rows();
        rows.retain(|row| self.plan.contestant(row.entrant).is_none());
        let seconds = self.budget.seconds_per_reading();
        self.schedule.add_instruments(instruments::tallies(
            &mut self.ledger.record,
            &rows,
            seconds,
        ));
        self.take_rounds()?;
        Ok(if self.schedule.is_complete() { Ending::Complete } else { Ending::OutOfTime })
    }

    /// Runs everything once, the cheapest first, so that each cost is foreseen before it is paid.
    fn warm_up(&mut self) -> Result<()> {
        let reserve_cap = INTERVAL_RESERVE * self.budget.seconds_left();
        let mut has_estimated = false;
        while let Some((configuration, cost)) = self.cheapest_cold() {
            self.caller.check()?;
            let untried = self.schedule.untried_entrants();
            if !has_estimated && untried == 0 && cost > 0.1 {
                has_estimated = true;
                self.tell_estimate();
            }
            if !self.budget.is_strict() {
                self.visit(configuration, WARM_UP, None)?;
                continue;
            }
            // A program that hangs must leave the others their turn.
            let allowed = self.seconds_free_for_first_runs(reserve_cap) / untried.max(1) as f64;
            if cost < allowed {
                self.visit(configuration, WARM_UP, self.budget.deadline_in(allowed))?;
            } else {
                self.schedule.give_up_cold_from(configuration);
            }
        }
        Ok(())
    }

    /// With the time that its run and its reference board should take.
    fn cheapest_cold(&self) -> Option<(Configuration, f64)> {
        let reference = |each: Configuration| {
            self.boards.seconds_to_reach(self.plan.game_of(each.entrant), self.plan.workload(each))
        };
        self.schedule
            .next_cold()
            .map(|(each, cost)| (each, cost + reference(each)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn seconds_free_for_first_runs(&self, reserve_cap: f64) -> f64 {
        let for_intervals = self.schedule.seconds_to_reach(FEWEST_FOR_INTERVAL).min(reserve_cap);
        self.budget.seconds_left() - self.schedule.seconds_to_reach(1).max(for_intervals)
    }

    fn tell_estimate(&self) {
        let cold = self.schedule.cold_seconds();
        let once = units::rough_duration(cold + self.schedule.seconds_to_reach(1));
        let advice = match self.budget.is_strict() {
            true if cold > self.budget.seconds_left() => ", so the budget will skip the largest",
            false if cold > 100.0 => "; a time budget would skip the largest",
            _ => "",
        };
        self.caller.sink.tell(Event::News(format!(
            "One run of every configuration should take {once}{advice}."
        )));
    }

    fn take_rounds(&mut self) -> Result<()> {
        let last_round =
            self.ledger.samples.iter().map(|sample| sample.round).max().unwrap_or(WARM_UP);
        for round in last_round.saturating_add(1)..u32::MAX {
            // In every round, since the machine may have slowed since the last.
            self.budget.stretch(self.schedule.seconds_to_reach(FEWEST_FOR_INTERVAL));
            let turns = self.schedule.next_round(self.budget.seconds_left());
            if turns.is_empty() {
                break;
            }
            for turn in turns {
                match turn {
                    Turn::Sample(each) => self.visit(each, round, self.deadline_for(each))?,
                    Turn::Reading(instrument) => self.read(instrument)?,
                }
            }
        }
        Ok(())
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
        let read = |caller| instrument.read(&mut self.ledger.record, self.boards, caller);
        match self.caller.until(self.budget.end(), read)? {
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
        self.caller.sink.progress(&|| self.progress(configuration, round));
        let Some((outcome, cost)) =
            self.caller.until(deadline, |caller| self.run_once(configuration, round, caller))?
        else {
            self.schedule.give_up(configuration);
            return Ok(());
        };
        self.schedule.add_cost(configuration, cost);
        match &outcome {
            Ok(timing) if round == WARM_UP && timing.seconds < SELF_WARMING_SECONDS => {
                return Ok(());
            }
            Ok(_) => {}
            // It ran before, so it has been moved, or the sweep was resumed somewhere else.
            Err(Failure::Failed(reason))
                if reason.starts_with("cannot start")
                    && self.schedule.has_samples_of(configuration.entrant) =>
            {
                return Err(Error::Failed(format!(
                    "{}: {reason}",
                    self.plan.name(configuration.entrant)
                )));
            }
            Err(failure) => self.caller.sink.tell(Event::News(format!(
                "{}: {}: {}",
                failure.status(),
                self.describe(configuration),
                failure.reason()
            ))),
        }
        let sample = Sample { configuration, round, outcome };
        self.schedule.add_sample(&sample);
        self.ledger.add(sample, self.caller)
    }

    /// The outcome, and the seconds that it cost with its verification.
    fn run_once(
        &mut self,
        configuration: Configuration,
        round: u32,
        caller: Caller<'_>,
    ) -> Result<(Outcome, f64)> {
        caller.check()?;
        let (workload, game) =
            (self.plan.workload(configuration), self.plan.game_of(configuration.entrant));
        let ((start, expected), record) =
            (self.boards.pair(game, workload, caller)?, &mut self.ledger.record);
        if record.final_board(game, workload).is_none() {
            let sha256 = lifebench_formats::sha256_observed(expected, |_| caller.flow())
                .ok_or(Error::Stopped)?;
            record.add_final_board(FinalBoard::new(game, workload, expected.population(), sha256));
            self.ledger.is_record_stale = true;
        }

        let started = Instant::now();
        let task = Task {
            counts_threads: round == WARM_UP,
            ..Task::new(start, workload.generations, configuration.threads)
        };
        let (mut outcome, threads_seen) =
            self.entrants[configuration.entrant.0].run(&task, expected, caller)?;
        if let Ok(timing) = &mut outcome {
            timing.machine_speed = control::machine_speed(configuration.threads);
            if round == WARM_UP
                && self.plan.contestant(configuration.entrant).is_some()
                && record.first_run(configuration).is_none()
            {
                record.first_runs.push(FirstRun::new(configuration, timing.seconds, threads_seen));
                self.ledger.is_record_stale = true;
            }
        }
        Ok((outcome, started.elapsed().as_secs_f64()))
    }

    fn describe(&self, configuration: Configuration) -> String {
        format!("{}, {}", self.plan.label(configuration.entrant), self.plan.describe(configuration))
    }

    fn progress(&self, configuration: Configuration, round: u32) -> Progress {
        let stage = if round == WARM_UP { "warm-up".to_owned() } else { format!("round {round}") };
        let (cold, mut budget) = (self.schedule.cold_seconds(), self.budget);
        let to_reach =
            |samples: usize| self.schedule.seconds_to_reach(samples) + cold * samples as f64;
        if round == WARM_UP {
            budget.stretch(to_reach(FEWEST_FOR_INTERVAL));
        }
        let wanted = to_reach(self.plan.samples.map_or(MOST_SAMPLES, |samples| samples as usize));
        let unavoidable = if budget.is_strict() { 0.0 } else { to_reach(1) };
        let seconds_left = Some(wanted.min(budget.seconds_left()).max(unavoidable));
        Progress { task: format!("{stage}, {}", self.describe(configuration)), seconds_left }
    }
}
