//! The sweep itself: a warm-up, rounds of samples, then the ladder and the breakdown.

use std::time::{Duration, Instant};

use super::{
    boards::Boards,
    budget::Budget,
    control,
    extras::Extras,
    runner::Runner,
    schedule::{MOST_SAMPLES, Schedule},
};
use crate::{
    Result,
    console::Progress,
    interrupt,
    plan::{Configuration, Plan, Program, Workload},
    stats::FEWEST_FOR_INTERVAL,
    store::{Ending, FinalBoard, Folder, Record, Sample, SampleLog},
    units,
};

/// A run this long gains nothing from a warm-up, so its first run counts.
const SELF_WARMING_SECONDS: f64 = 1.0;
/// While first runs take a strict budget, this share is held back for intervals on cheap ones.
const INTERVAL_RESERVE: f64 = 0.3;

pub(super) fn run(
    folder: &Folder,
    record: &mut Record,
    samples: &mut Vec<Sample>,
    boards: Boards,
    runner: &Runner<'_>,
    budget: Budget,
) -> Result<()> {
    let plan = &record.plan.clone();
    let schedule = Schedule::new(plan, samples);
    let has_run_all = record.ending.is_some() && schedule.cold().is_empty();
    if has_run_all && (plan.samples.is_none() && !budget.is_strict() || schedule.is_complete()) {
        return SampleLog::start(folder.path(), plan, samples).map(drop);
    }
    record.ending = None;
    folder.save_record(record)?;
    let log = SampleLog::start(folder.path(), plan, samples)?;
    let progress = Progress::start(Duration::from_secs(1));
    let mut sweep =
        Sweep { plan, folder, record, samples, log, boards, runner, schedule, budget, progress };
    sweep.warm_up()?;
    sweep.take_rounds()?;
    sweep.finish()
}

struct Sweep<'a> {
    plan: &'a Plan,
    folder: &'a Folder,
    record: &'a mut Record,
    samples: &'a mut Vec<Sample>,
    log: SampleLog,
    boards: Boards,
    runner: &'a Runner<'a>,
    schedule: Schedule<'a>,
    budget: Budget,
    progress: Progress,
}

impl Sweep<'_> {
    /// Runs everything once, the cheapest first, so that each cost is foreseen before it is paid.
    fn warm_up(&mut self) -> Result<()> {
        let reserve_cap = INTERVAL_RESERVE * self.budget.seconds_left_for_samples();
        let mut has_estimated = false;
        loop {
            let cold = self.schedule.cold();
            let with_reference = cold.iter().map(|&(each, cost)| {
                (each, cost + self.boards.seconds_to_reach(self.plan.workload(each)))
            });
            let Some((configuration, cost)) = with_reference.min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                return Ok(());
            };
            let untried = self.schedule.untried_programs();
            if !has_estimated && untried == 0 && cost > 0.1 {
                has_estimated = true;
                self.tell_estimate(cold.iter().map(|(_, cost)| cost).sum());
            }
            let for_intervals =
                self.schedule.seconds_to_reach(FEWEST_FOR_INTERVAL).min(reserve_cap);
            let reserve = self.schedule.seconds_to_reach(1).max(for_intervals);
            // A program that hangs must leave the others their turn.
            let allowed =
                (self.budget.seconds_left_for_samples() - reserve) / untried.max(1) as f64;
            if self.budget.is_strict() && cost >= allowed {
                self.schedule.give_up(configuration);
            } else {
                self.visit(configuration, 0, self.budget.deadline_in(allowed))?;
            }
        }
    }

    fn tell_estimate(&self, cold_seconds: f64) {
        let once = units::rough_duration(cold_seconds + self.schedule.seconds_to_reach(1));
        let left = self.budget.seconds_left_for_samples();
        let advice = match self.budget.is_strict() {
            true if cold_seconds > left => ", so the budget will skip the largest",
            false if cold_seconds > 100.0 => "; --budget SECONDS skips the largest",
            _ => "",
        };
        self.progress
            .tell(format_args!("One run of every configuration should take {once}{advice}."));
    }

    fn take_rounds(&mut self) -> Result<()> {
        self.budget.stretch(self.schedule.seconds_to_reach(FEWEST_FOR_INTERVAL));
        let last_round = self.samples.iter().map(|sample| sample.round).max().unwrap_or(0);
        for round in last_round.saturating_add(1)..u32::MAX {
            let configurations = self.schedule.next_round(self.budget.seconds_left_for_samples());
            if configurations.is_empty() {
                break;
            }
            for configuration in configurations {
                // A first sample was paid for in the warm-up, so it is not cut short.
                let deadline =
                    self.budget.end().filter(|_| self.schedule.samples(configuration) > 0);
                self.visit(configuration, round, deadline)?;
            }
        }
        Ok(())
    }

    /// Round 0 is the warm-up.
    fn visit(
        &mut self,
        configuration: Configuration,
        round: u32,
        deadline: Option<Instant>,
    ) -> Result<()> {
        interrupt::check()?;
        self.show_progress(configuration, round);
        let workload = self.plan.workload(configuration);
        let Some(pair) = self.boards.pair(workload, deadline)? else {
            self.schedule.give_up(configuration);
            return Ok(());
        };
        if self.record.final_board(workload).is_none() {
            let Workload { size, generations } = workload;
            let (population, sha256) = (pair.1.population(), lifebench_formats::sha256(pair.1));
            self.record.final_boards.push(FinalBoard { size, generations, population, sha256 });
            self.record
                .final_boards
                .sort_by_key(|board| (board.size.cells(), board.size, board.generations));
            self.folder.save_record(self.record)?;
        }

        let started = Instant::now();
        let Some(mut outcome) = self.runner.run(configuration, pair, deadline)? else {
            self.schedule.give_up(configuration);
            return Ok(());
        };
        if let Ok(timing) = &mut outcome {
            timing.machine_speed = control::machine_speed(configuration.threads);
        }
        self.schedule.add_cost(configuration, started.elapsed().as_secs_f64());
        match &outcome {
            Ok(timing) if round == 0 && timing.seconds < SELF_WARMING_SECONDS => return Ok(()),
            Ok(_) => {}
            Err(failure) => {
                let what = self.describe(configuration);
                self.progress.tell(format_args!(
                    "{}: {what}: {}",
                    failure.status(),
                    failure.reason()
                ));
            }
        }
        let sample = Sample { configuration, round, outcome };
        self.log.append(self.plan, &sample)?;
        self.schedule.add_sample(&sample);
        self.samples.push(sample);
        Ok(())
    }

    fn describe(&self, configuration: Configuration) -> String {
        format!("{}, {}", self.plan.label(configuration.program), self.plan.describe(configuration))
    }

    fn show_progress(&mut self, configuration: Configuration, round: u32) {
        let stage = if round == 0 { "warm-up".to_owned() } else { format!("round {round}") };
        let task = format!("{stage}, {}", self.describe(configuration));
        let (schedule, budget, fixed) = (&self.schedule, self.budget, self.plan.samples);
        self.progress.update(|_| {
            let cold: f64 = schedule.cold().iter().map(|(_, cost)| cost).sum();
            let to_reach =
                |samples: usize| schedule.seconds_to_reach(samples) + cold * samples as f64;
            let mut budget = budget;
            if round == 0 {
                budget.stretch(to_reach(FEWEST_FOR_INTERVAL));
            }
            let wanted = to_reach(fixed.map_or(MOST_SAMPLES, |samples| samples as usize));
            let unavoidable = if budget.is_strict() { 0.0 } else { to_reach(1) };
            (task, wanted.min(budget.seconds_left_for_samples()).max(unavoidable))
        });
    }

    fn finish(mut self) -> Result<()> {
        self.log.sync()?;
        let seconds = self.budget.seconds_for_extras();
        self.progress.update(|_| ("the kernel ladder and the time breakdown".to_owned(), seconds));
        // With a wrong engine, the instrumented runs would only repeat the news.
        let is_engine_right = self.samples.iter().all(|sample| {
            sample.outcome.is_ok() || matches!(sample.configuration.program, Program::Contestant(_))
        });
        if is_engine_right {
            let deadline = self.budget.end();
            let mut extras = Extras {
                plan: self.plan,
                boards: &mut self.boards,
                runner: self.runner,
                seconds: seconds / 2.0,
                deadline,
            };
            self.record.ladder = extras.ladder()?.or(self.record.ladder.take());
            let shares = extras.time_shares()?;
            if shares.len() >= self.record.time_shares.len() {
                self.record.time_shares = shares;
            }
        }
        self.record.ending =
            Some(if self.schedule.is_complete() { Ending::Complete } else { Ending::OutOfTime });
        self.folder.save_record(self.record)
    }
}
