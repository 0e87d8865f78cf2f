//! Made-up programs with one cause each, under seeded noise.

use super::*;
use crate::{
    core_use,
    made_up::{self, Cause, NOISES},
    plan::Plan,
    stats::SeededRandom,
    store::{Record, Sample, Timing},
};

const PROGRAM: EntrantId = EntrantId(0);

fn plan(sizes: &str, generations: &[u64], threads: &[usize], samples: u32) -> Plan {
    Plan { samples: Some(samples), ..made_up::plan(sizes, generations, threads) }
}

fn usual_plan() -> Plan {
    plan("200,800", &[500, 2000], &[1, 4], 6)
}

fn key_of_focus((record, samples): (Record, Vec<Sample>)) -> String {
    let study = Study::new(record, &samples);
    focus(&study, &of(&study, PROGRAM)).unwrap().key()
}

fn changed(
    mut sweep: (Record, Vec<Sample>),
    mut change: impl FnMut(usize, &mut Timing),
) -> (Record, Vec<Sample>) {
    for sample in &mut sweep.1 {
        change(sample.configuration.threads, sample.outcome.as_mut().unwrap());
    }
    sweep
}

#[test]
fn each_cause_is_named_with_or_without_a_loop_time() {
    for (cause, key) in [
        (None, "nothing"),
        (Some(Cause::SleepAtTheStart), "start-up"),
        (Some(Cause::NewThreadsEachGeneration), "meetings"),
        (Some(Cause::OneLargeBand), "uneven-work"),
        (Some(Cause::OneLargeBandAndSpinning), "contention uneven-work"),
        (Some(Cause::LockPerCell), "contention"),
    ] {
        for seed in 0..10 {
            let sweep = || made_up::program_with(cause, usual_plan(), 4, seed);
            assert_eq!(key_of_focus(sweep()), key, "seed {seed}");
            let silent = changed(sweep(), |_, timing| timing.loop_seconds = None);
            assert_eq!(key_of_focus(silent), key, "seed {seed}, with no loop time");
        }
    }
}

#[test]
fn the_shares_are_those_that_were_planted_and_add_up() {
    let (record, samples) = made_up::program_with(Some(Cause::OneLargeBand), usual_plan(), 4, 1);
    let study = Study::new(record, &samples);
    for split in of(&study, PROGRAM).iter().filter(|split| split.row.workload.size.rows() == 800) {
        let [ideal, _, _, uneven, ..] = split.shares()[..] else { panic!() };
        // One band has 80% of the rows, where a quarter would be ideal.
        assert!(
            (ideal - 0.25 / 0.8).abs() < 0.03 && (uneven - 0.55 / 0.8).abs() < 0.08,
            "{:?}",
            split.shares()
        );
        assert!((split.shares().iter().sum::<f64>() - 1.0).abs() < 0.01);
    }
}

#[test]
fn threads_beyond_the_cores_are_their_lack_only_if_more_cores_would_help() {
    let key_on_eight = |cause, cores| {
        let plan = plan("200,800", &[500, 2000], &[1, 2, 8], 6);
        let (record, samples) = made_up::program_with(cause, plan, cores, 1);
        let study = Study::new(record, &samples);
        of(&study, PROGRAM).last().unwrap().key()
    };
    assert_eq!(key_on_eight(None, 2), "too-few-cores");
    assert_eq!(key_on_eight(None, 1), "too-few-cores");
    assert_eq!(key_on_eight(Some(Cause::LockPerCell), 2), "contention");
    assert_eq!(key_on_eight(Some(Cause::IgnoresThreads), 2), "uneven-work");
}

#[test]
fn weak_scaling_is_held_against_a_constant_time() {
    for (cause, key) in [(None, "nothing"), (Some(Cause::OneLargeBand), "uneven-work")] {
        let plan = Plan { weak: true, ..usual_plan() };
        assert_eq!(key_of_focus(made_up::program_with(cause, plan, 4, 1)), key);
    }
}

#[test]
fn one_workload_names_each_cause_that_it_cannot_tell_apart() {
    let sweep =
        |cause, sizes| made_up::program_with(Some(cause), plan(sizes, &[2000], &[1, 4], 6), 4, 1);
    assert_eq!(key_of_focus(sweep(Cause::OneLargeBand, "200")), "uneven-work meetings");
    assert_eq!(key_of_focus(sweep(Cause::OneLargeBand, "2000")), "uneven-work");
    let silent =
        |sizes| changed(sweep(Cause::OneLargeBand, sizes), |_, timing| timing.loop_seconds = None);
    assert_eq!(key_of_focus(silent("2000")), "uneven-work start-up");
    assert_eq!(key_of_focus(silent("200")), "unclear");
}

#[test]
fn noise_is_hardly_ever_blamed_on_a_program_that_scales() {
    for samples in [1, 3, 6] {
        let is_blamed = |&seed: &u64| {
            let mut random = SeededRandom::new(!seed);
            let sweep = made_up::program_with(
                None,
                plan("400,800", &[500, 2000], &[1, 4], samples),
                4,
                seed,
            );
            let noisy = changed(sweep, |_, timing| {
                let factor = NOISES[1](&mut random).powi(2);
                timing.seconds *= factor;
                timing.cpu_seconds = timing.cpu_seconds.map(|seconds| seconds * factor);
                timing.loop_seconds = timing.loop_seconds.map(|seconds| seconds * factor);
            });
            !["nothing", "unclear"].contains(&key_of_focus(noisy).as_str())
        };
        let blamed = (0..100).filter(is_blamed).count();
        assert!(blamed <= 5, "{blamed} of 100, with {samples} samples");
    }
}

#[test]
fn a_machine_whose_cores_are_shared_is_not_held_against_the_program() {
    let sweep = || made_up::program_with(Some(Cause::OneLargeBand), usual_plan(), 4, 1);
    let shared = changed(sweep(), |threads, timing| {
        timing.machine_speed = Some(if threads == 1 { 10.0 } else { 6.0 });
    });
    assert_eq!(key_of_focus(shared), "unclear");
    for (other_programs, key) in [(1.5, "unclear"), (0.45, "unclear"), (0.1, "uneven-work")] {
        let mut loaded = made_up::program_with(
            Some(Cause::OneLargeBand),
            plan("200,800", &[500, 2000], &[1, 2], 6),
            2,
            1,
        );
        loaded.0.busy_cores = Some(other_programs);
        assert_eq!(key_of_focus(loaded), key);
    }
}

#[test]
fn a_program_that_is_always_parallel_is_not_called_uneven() {
    let sweep = made_up::program_with(Some(Cause::IgnoresThreads), usual_plan(), 4, 1);
    let always_two = changed(sweep, |_, timing| timing.cpu_seconds = Some(1.9 * timing.seconds));
    let study = Study::new(always_two.0.clone(), &always_two.1);
    assert!(core_use::of(&study, PROGRAM).unwrap().is_several());
    assert_eq!(key_of_focus(always_two), "unclear");
}

#[test]
fn a_slower_night_is_not_held_against_the_program() {
    let night = |threads: usize, factor: f64| {
        let sweep = made_up::program_with(None, plan("200,800", &[500, 2000], &[threads], 6), 4, 1);
        let (record, samples) = changed(sweep, |_, timing| {
            timing.seconds *= factor;
            timing.cpu_seconds = timing.cpu_seconds.map(|seconds| seconds * factor);
            timing.loop_seconds = timing.loop_seconds.map(|seconds| seconds * factor);
        });
        (threads.to_string(), Study::new(record, &samples))
    };
    let study = crate::joining::join(vec![night(1, 1.0), night(2, 1.5)]).unwrap().remove(0);
    assert_eq!(focus(&study, &of(&study, PROGRAM)).unwrap().key(), "unclear");
}

#[test]
fn the_loops_own_time_has_no_start_up_outside_it() {
    let (record, samples) = made_up::program_with(Some(Cause::SleepAtTheStart), usual_plan(), 4, 1);
    let study = Study::new(record, &samples).by_loop_times();
    assert_eq!(focus(&study, &of(&study, PROGRAM)).unwrap().key(), "nothing");
}

#[test]
fn a_program_is_said_to_use_one_core_only_if_it_always_does() {
    for (cause, uses_one) in [
        (Some(Cause::IgnoresThreads), true),
        (Some(Cause::OneLargeBand), false),
        (Some(Cause::SleepAtTheStart), false),
        (None, false),
    ] {
        let (record, samples) = made_up::program_with(cause, usual_plan(), 4, 1);
        assert_eq!(core_use::of(&Study::new(record, &samples), PROGRAM).is_some(), uses_one);
    }
}
