//! Why the speedup is not the thread count. Each cause is given only with this run's figures for it.

use crate::{
    document::{Block, Document},
    figures::{self, Unit},
    plan::EntrantId,
    store::TimeShares,
    study::{Row, Study},
    units,
};

/// A control loop that gains this share of its threads shows a machine with whole cores.
const WHOLE_CORES: f64 = 0.9;
/// The machine explains a table only if the control loop lost this share of what the program lost.
const EXPLAINED_LOSS: f64 = 0.5;
/// In a shorter run the threads may meet only once, and that wait counts as their start.
const FEWEST_BREAKDOWN_GENERATIONS: u64 = 20;

pub(super) fn write(document: &mut Document, study: &Study, id: EntrantId) {
    if !study.rows_of(id).any(Row::is_scaled) {
        return;
    }
    let causes = [
        outside_the_loop(study, id),
        thread_start(study, id),
        meetings(study, id),
        shared_cores(study, id),
        beyond_the_cores(study, id),
        machine(study, id),
    ];
    let causes: Vec<String> = causes.into_iter().flatten().collect();
    if !causes.is_empty() {
        document.heading(2, "Why the speedup is not the thread count");
        document.blocks.push(Block::List(causes));
    }
}

fn sequential_rows(study: &Study, id: EntrantId) -> impl Iterator<Item = &Row> {
    study.rows_of(id).filter(|row| row.configuration.threads == 1)
}

/// Only a race times a whole process, and only there can a program report its loop.
fn outside_the_loop(study: &Study, id: EntrantId) -> Option<String> {
    let shares = sequential_rows(study, id).filter_map(Row::share_outside_the_loop);
    Some(format!(
        "Starting the program, reading and writing take {} of the sequential time.",
        figures::percent_range(shares)?
    ))
}

fn thread_start(study: &Study, id: EntrantId) -> Option<String> {
    // The thread is lifebench's, and another language's may cost more.
    if study.plan().is_race() {
        return None;
    }
    let start = study.thread_start()?;
    let times = sequential_rows(study, id).filter_map(|row| row.time);
    let shortest = times.min_by(|a, b| a.value.total_cmp(&b.value))?;
    let beside = match figures::rounded(start).0 / figures::rounded(shortest).0 {
        ..0.01 => "under 1% of".to_owned(),
        share @ ..1.0 => format!("{} of", figures::percent(share)),
        factor => figures::factor(factor),
    };
    let unit = Unit::for_rows(study.rows_of(id)).at_most_milliseconds();
    // In a row of very short runs the other core stays awake, and a start then takes less.
    let has_idle_core = study.record.machine.usable_cores > 1 && !study.record.was_loaded();
    let place = if has_idle_core { " on an idle core" } else { "" };
    Some(format!(
        "Starting one thread{place} takes {}: {beside} the shortest sequential time.",
        unit.with_symbol(start)
    ))
}

/// The breakdown is of lifebench's engine, and says nothing of another program.
fn breakdown(study: &Study) -> impl Iterator<Item = &TimeShares> {
    let runs = if study.plan().is_race() { &[][..] } else { &study.record.time_shares };
    runs.iter().filter(|run| run.generations >= FEWEST_BREAKDOWN_GENERATIONS)
}

fn meetings(study: &Study, id: EntrantId) -> Option<String> {
    let threads = study.most_threads_with_a_core_each(id)?;
    // The sum of the two percentages that the details show.
    let as_shown = |share: f64| (100.0 * share).round() / 100.0;
    let shares = breakdown(study)
        .filter(|run| run.threads == threads)
        .map(|run| as_shown(run.ghost_rows) + as_shown(run.waiting));
    Some(format!(
        "Swapping border rows and waiting for each other take {} of a {}-generation run on {threads} threads.",
        figures::percent_range(shares)?,
        breakdown(study).next()?.generations
    ))
}

fn shared_cores(study: &Study, id: EntrantId) -> Option<String> {
    let physical = study.record.machine.physical_cores?;
    if study.most_threads_with_a_core_each(id)? <= physical {
        return None;
    }
    Some(format!(
        "The processor has only {}, so beyond that two threads share one core's circuits.",
        units::count(physical, "physical core")
    ))
}

fn beyond_the_cores(study: &Study, id: EntrantId) -> Option<String> {
    study.rows_of(id).find(|row| row.is_oversubscribed && row.is_scaled())?;
    let cores = study.record.machine.usable_cores;
    let shares = breakdown(study).filter(|run| run.threads > cores).map(|run| run.waiting);
    let waiting = match figures::percent_range(shares).zip(breakdown(study).next()) {
        Some((range, run)) => {
            format!(", and spend {range} of a {}-generation run waiting", run.generations)
        }
        None => String::new(),
    };
    let running = units::count(cores, "thread");
    Some(format!("Only {running} can run at a time. Any more take turns{waiting}."))
}

/// The control loop explains the table only if it fell short, and the program did no better, but
/// not far worse.
fn machine(study: &Study, id: EntrantId) -> Option<String> {
    if study.record.was_loaded() {
        return Some("Other programs were using the cores too.".to_owned());
    }
    let threads = study.most_threads_with_a_core_each(id)?;
    let control = study.control_speedup(threads)?;
    let (_, at_most) = control.interval?;
    let typical = figures::median_speedup(&figures::ordered_speedups(study, id, threads))?;
    let loss = |speedup: f64| threads as f64 - speedup;
    let fell_short = at_most < WHOLE_CORES * threads as f64;
    let explains = (EXPLAINED_LOSS..=1.0).contains(&(loss(control.value) / loss(typical)));
    if !fell_short || !explains {
        return None;
    }
    Some(format!(
        "This machine holds threads back: even {threads} independent test threads typically ran only {} as fast as one.",
        figures::factor(control.value)
    ))
}
