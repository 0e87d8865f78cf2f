//! Why a speedup is not the thread count: the machine's causes, and the engine's. Each is given only with
//! this run's figures for it. An outside program's own are its [limits](crate::limits).

use crate::{
    findings::with_a_core_each,
    plan::EntrantId,
    stats::Estimate,
    store::TimeShares,
    study::{Row, Study},
};

/// A control loop that gains this share of its threads shows a machine with whole cores.
const WHOLE_CORES: f64 = 0.9;
/// The machine explains a table only if the control loop lost this share of what the program lost.
const EXPLAINED_LOSS: f64 = 0.5;
/// In a shorter run the threads may meet only once, and that wait counts as their start.
const FEWEST_BREAKDOWN_GENERATIONS: u64 = 20;

/// The lowest and the highest of some shares.
pub type Shares = (f64, f64);

pub enum Loss {
    /// Starting the program, reading and writing, as shares of the sequential time.
    OutsideTheLoop(Shares),
    ThreadStart {
        time: Estimate,
        share_of_shortest: f64,
        is_on_idle_core: bool,
    },
    Meetings {
        shares: Shares,
        generations: u64,
        threads: usize,
    },
    SharedCores {
        physical: usize,
    },
    /// With the shares of waiting in a run of so many generations, if they are known.
    TakingTurns {
        cores: usize,
        waiting: Option<(Shares, u64)>,
    },
    OtherPrograms,
    /// The control loop's speedup.
    Machine {
        threads: usize,
        speedup: f64,
    },
}

pub fn of(study: &Study, id: EntrantId) -> Vec<Loss> {
    if !study.rows_of(id).any(Row::is_scaled) {
        return Vec::new();
    }
    if study.plan().contestant(id).is_some() {
        return Vec::from_iter(machine(study, id));
    }
    let causes = [outside_the_loop, thread_start, meetings, shared_cores, taking_turns, machine];
    causes.into_iter().filter_map(|cause| cause(study, id)).collect()
}

fn range(shares: impl Iterator<Item = f64>) -> Option<Shares> {
    shares.map(|share| (share, share)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn sequential_rows(study: &Study, id: EntrantId) -> impl Iterator<Item = &Row> {
    study.rows_of(id).filter(|row| row.configuration.threads == 1)
}

/// Only a race times a whole process, and only there can a program report its loop.
fn outside_the_loop(study: &Study, id: EntrantId) -> Option<Loss> {
    range(sequential_rows(study, id).filter_map(Row::share_outside_the_loop))
        .map(Loss::OutsideTheLoop)
}

fn thread_start(study: &Study, id: EntrantId) -> Option<Loss> {
    // The thread is lifebench's, and another language's may cost more.
    if study.plan().is_race() {
        return None;
    }
    let time = study.thread_start()?;
    let times = sequential_rows(study, id).filter_map(|row| row.time);
    let shortest = times.min_by(|a, b| a.value.total_cmp(&b.value))?;
    // In a row of very short runs the other core stays awake, and a start then takes less.
    let is_on_idle_core = study.record.machine.usable_cores > 1 && !study.record.was_loaded();
    Some(Loss::ThreadStart {
        time,
        share_of_shortest: time.shown() / shortest.shown(),
        is_on_idle_core,
    })
}

/// The breakdown is of lifebench's engine, and says nothing of another program.
fn breakdown(study: &Study) -> impl Iterator<Item = &TimeShares> {
    let runs = if study.plan().is_race() { &[][..] } else { &study.record.time_shares };
    runs.iter().filter(|run| run.generations >= FEWEST_BREAKDOWN_GENERATIONS)
}

fn meetings(study: &Study, id: EntrantId) -> Option<Loss> {
    let threads = study.most_threads_with_a_core_each(id)?;
    // The sum of the two percentages that the details show.
    let as_shown = |share: f64| (100.0 * share).round() / 100.0;
    let runs = breakdown(study).filter(|run| run.threads == threads);
    let shares = range(runs.map(|run| as_shown(run.ghost_rows) + as_shown(run.waiting)))?;
    Some(Loss::Meetings { shares, generations: breakdown(study).next()?.generations, threads })
}

fn shared_cores(study: &Study, id: EntrantId) -> Option<Loss> {
    let physical = study.record.machine.physical_cores?;
    if study.most_threads_with_a_core_each(id)? <= physical {
        return None;
    }
    Some(Loss::SharedCores { physical })
}

fn taking_turns(study: &Study, id: EntrantId) -> Option<Loss> {
    study.rows_of(id).find(|row| row.is_oversubscribed && row.is_scaled())?;
    let cores = study.record.machine.usable_cores;
    let shares = range(breakdown(study).filter(|run| run.threads > cores).map(|run| run.waiting));
    let generations = breakdown(study).next().map(|run| run.generations);
    Some(Loss::TakingTurns { cores, waiting: shares.zip(generations) })
}

/// The control loop explains the table only if it fell short, and the program did no better, but
/// not far worse.
fn machine(study: &Study, id: EntrantId) -> Option<Loss> {
    if study.record.was_loaded() {
        return Some(Loss::OtherPrograms);
    }
    let program = with_a_core_each(study, id)?;
    let threads = program.threads;
    let control = study.control_speedup(threads)?;
    let (_, at_most) = control.interval?;
    let loss = |speedup: f64| threads as f64 - speedup;
    let fell_short = at_most < WHOLE_CORES * threads as f64;
    let explains = (EXPLAINED_LOSS..=1.0).contains(&(loss(control.value) / loss(program.median)));
    if !fell_short || !explains {
        return None;
    }
    Some(Loss::Machine { threads, speedup: control.value })
}
