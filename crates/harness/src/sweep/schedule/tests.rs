//! Sweeps on a pretend clock.

use super::*;
use crate::{
    made_up::{self, NOISES, assert_about_95_percent},
    rounds::{Experiment, Wants, take_rounds},
    store::Timing,
};

struct Simulation<'a, F> {
    schedule: &'a mut Schedule,
    seconds_of: F,
    budget: f64,
    spent: f64,
    rounds: Vec<Vec<Configuration>>,
    log: Vec<(f64, Turn)>,
}

impl<F: FnMut(Configuration) -> f64> Experiment for Simulation<'_, F> {
    type Turn = Turn;

    fn wants(&mut self) -> Wants<Turn> {
        Wants { groups: self.schedule.groups(), seconds_left: self.budget - self.spent }
    }

    fn take(&mut self, turn: Turn, round: u32) -> crate::Result<()> {
        const READING_SECONDS: f64 = 0.05;

        self.rounds.resize(round as usize + 1, Vec::new());
        self.log.push((self.spent, turn));
        match turn {
            Turn::Sample(configuration) => {
                let seconds = (self.seconds_of)(configuration);
                let outcome = Ok(Timing { seconds, ..Timing::default() });
                self.schedule.add_sample(&Sample { configuration, round, outcome });
                self.rounds[round as usize].push(configuration);
                self.spent += seconds;
            }
            Turn::Reading(instrument) => {
                self.schedule.add_reading(instrument, READING_SECONDS);
                self.spent += READING_SECONDS;
            }
        }
        Ok(())
    }
}

/// Returns each round's samples, and each turn with its start.
fn simulate_seeded(
    schedule: &mut Schedule,
    seed: u64,
    budget: f64,
    mut seconds_of: impl FnMut(Configuration) -> f64,
) -> (Vec<Vec<Configuration>>, Vec<(f64, Turn)>) {
    while let Some((configuration, _)) = { schedule.next_cold().next() } {
        schedule.add_cost(configuration, seconds_of(configuration));
    }
    let mut simulation = Simulation {
        schedule,
        seconds_of,
        budget,
        spent: 0.0,
        rounds: Vec::new(),
        log: Vec::new(),
    };
    take_rounds(&mut simulation, seed, 0).unwrap();
    assert!(simulation.spent <= budget, "{}", simulation.spent);
    (simulation.rounds, simulation.log)
}

fn simulate(
    schedule: &mut Schedule,
    budget: f64,
    seconds_of: impl FnMut(Configuration) -> f64,
) -> (Vec<Vec<Configuration>>, Vec<(f64, Turn)>) {
    simulate_seeded(schedule, 1, budget, seconds_of)
}

#[test]
fn scouts_step_up_on_each_thread_count_until_the_work_shows() {
    let plan = made_up::plan("100", &[10, 20, 50, 100, 200, 500, 1000], &[1, 2]);
    let mut schedule = Schedule::new(&plan, &[]);
    let mut taken = Vec::new();
    while let Some(&(next, _)) = schedule.next_scouts().first() {
        // A second of start-up hides the work of up to 200 generations.
        schedule.add_cost(next, 1.0 + next.base.generations as f64 / 80.0);
        taken.push((next.threads, next.base.generations));
    }
    assert_eq!(taken, [(1, 10), (1, 50), (1, 200), (2, 10), (2, 50), (2, 200)]);
}

#[test]
fn cheap_rows_get_many_samples_and_every_row_and_instrument_spans_the_sweep() {
    const BUDGET: f64 = 48.0;
    for seed in 0..10 {
        let plan = made_up::default_plan();
        let mut schedule = Schedule::new(&plan, &[]);
        let instrument = Instrument::ThreadStart;
        let beside = plan.bases().next().unwrap();
        schedule.instruments =
            vec![InstrumentTally { instrument, beside, seconds: 0.05, taken: 0, most: 8 }];
        // Without noise the cheap rows are precise at once, and must go on all the same.
        let (_, log) = simulate_seeded(&mut schedule, seed, BUDGET, |each| {
            1e-3 + each.base.updates() / 1.6e11
        });

        let rows = plan.configurations();
        assert!(schedule.samples(rows[0]) >= 90 && schedule.samples(rows[71]) >= 6);
        for turn in rows.into_iter().map(Turn::Sample).chain([Turn::Reading(instrument)]) {
            let starts = log.iter().filter(|(_, each)| *each == turn).map(|&(start, _)| start);
            let moments: Vec<f64> = [0.0].into_iter().chain(starts).chain([BUDGET]).collect();
            let longest_gap = moments.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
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
    let outcome = made_up::failure(Status::Timeout, "");
    schedule.add_sample(&Sample { configuration: middle, round: 0, outcome });
    assert_eq!(schedule.next_cold().next(), None);
}
