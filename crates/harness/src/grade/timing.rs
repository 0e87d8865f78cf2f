//! Times a right submission. Every run gets a board that no program has seen.

use std::{
    hash::{BuildHasher, RandomState},
    time::Instant,
};

use lifebench_engine::{Board, Size};
use lifebench_programs::{Caller, Program, Task, check::DEFAULT_THREADS, profile::SpeedupPoints};

use super::{Times, TimesOn, score};
use crate::{
    Result,
    environment::Machine,
    plan::{DEFAULT_DENSITY, Workload},
    stats::{FEWEST_FOR_INTERVAL, SeededRandom},
    store::Failure,
    sweep::{Timed, control, timed::Process},
    units,
};

const SIDE: usize = 1000;
const FEWEST_ROUNDS: usize = 8;
/// Further rounds are taken only while they may yet decide the speedup's points.
const MOST_ROUNDS: usize = 24;
const SECONDS_FOR_FURTHER_ROUNDS: f64 = 20.0;
/// A slow program gets fewer rounds, and so no interval.
const MOST_SECONDS: f64 = 90.0;

pub(super) enum Miss {
    /// Through no fault of the program's.
    Untimed(String),
    Wrong(String),
}

/// Two threads on one physical core do not have a core each.
pub(super) fn whole_cores(machine: &Machine) -> usize {
    machine.physical_cores.unwrap_or(usize::MAX).min(machine.usable_cores)
}

pub(super) fn measure(
    program: Program,
    goal: &SpeedupPoints,
    machine: &Machine,
    timeout: f64,
    caller: Caller<'_>,
) -> Result<Result<Times, Miss>> {
    let profile = program.profile.clone();
    let mut allowed =
        if profile.threads.is_empty() { DEFAULT_THREADS.to_vec() } else { profile.threads.clone() };
    allowed.sort();
    let most = goal
        .threads
        .or(allowed.iter().copied().rfind(|&threads| threads <= whole_cores(machine)))
        .unwrap_or(allowed[0]);
    let side =
        if profile.threads_divide_rows { SIDE.next_multiple_of(most * allowed[0]) } else { SIDE }
            as u64;
    let size = goal
        .size
        .or(profile.sizes.iter().copied().max_by_key(|size| size.cells()))
        .map_or_else(|| Size::new(side, side), Ok)?;
    let mut counts = vec![allowed[0].min(most), most];
    counts.dedup();
    counts.retain(|&threads| !profile.threads_divide_rows || size.rows().is_multiple_of(threads));

    // The standard library keys its hasher from the system. Fifteen digits survive any JSON reader.
    let seed = RandomState::new().hash_one(0) % 1_000_000_000_000_000;
    let rows = counts.iter().map(|&threads| TimesOn {
        threads,
        seconds: Vec::new(),
        machine_speeds: Vec::new(),
    });
    let mut times = Times { seed, size, generations: goal.generations, rows: rows.collect() };
    let workload = Workload { size, generations: goal.generations };
    let too_slow = || {
        Miss::Untimed(format!(
            "{workload} takes it longer than the limit of {}",
            units::time(timeout, 2)
        ))
    };
    if program
        .likely_seconds(&Task::new(&Board::new(size)?, goal.generations, 1))
        .is_some_and(|seconds| seconds > 30.0 * timeout)
    {
        return Ok(Err(too_slow()));
    }
    let (process, started, mut order, mut seeds) =
        (Process { program, timeout }, Instant::now(), SeededRandom::new(seed), seed..);
    for round in 0..MOST_ROUNDS {
        let elapsed = started.elapsed().as_secs_f64();
        let is_open = goal.points > 0.0
            && elapsed < SECONDS_FOR_FURTHER_ROUNDS
            && score::is_speedup_open(&times, goal);
        let is_enough = round >= FEWEST_ROUNDS
            || round >= FEWEST_FOR_INTERVAL && elapsed > SECONDS_FOR_FURTHER_ROUNDS / 4.0;
        if is_enough && !is_open || elapsed > MOST_SECONDS {
            break;
        }
        let mut rows: Vec<&mut TimesOn> = times.rows.iter_mut().collect();
        order.shuffle(&mut rows);
        for (row, seed) in rows.into_iter().zip(&mut seeds) {
            let board = Board::random(size, DEFAULT_DENSITY, seed)?;
            let expected = profile.game().evolve(&board, goal.generations, caller)?;
            match process
                .run(&Task::new(&board, goal.generations, row.threads), &expected, caller)?
                .0
            {
                Ok(timing) => row.seconds.push(timing.seconds),
                Err(Failure::Timeout(reason)) if !reason.starts_with(Process::HANGS) => {
                    return Ok(Err(too_slow()));
                }
                Err(Failure::Failed(reason)) if reason.contains("passed the limit") => {
                    return Ok(Err(Miss::Untimed(reason)));
                }
                Err(failure) => {
                    return Ok(Err(Miss::Wrong(format!(
                        "{workload}, {}, seed {seed}: {}",
                        units::count(row.threads, "thread"),
                        failure.reason()
                    ))));
                }
            }
            row.machine_speeds.extend(control::machine_speed(row.threads));
        }
    }
    Ok(Ok(times))
}
