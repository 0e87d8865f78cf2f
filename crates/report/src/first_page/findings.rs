//! Single sentences that a reader can check against the table of one program's times.

use super::names;
use crate::{
    figures::{self, Unit},
    plan::EntrantId,
    stats::FEWEST_FOR_INTERVAL,
    store::Status,
    study::{Row, Study},
    units,
};

/// More would not fit one plain sentence.
const MOST_THREAD_COUNTS: usize = 3;

/// Who has a run with no verified time, other than for want of time.
pub(super) fn failures(study: &Study) -> Option<String> {
    let plan = study.plan();
    let kinds = [
        (Status::Wrong, "gave a wrong board"),
        (Status::Failed, "failed to give a board"),
        (Status::Timeout, "timed out"),
    ];
    let mut clauses = Vec::new();
    for (status, words) in kinds {
        let has_it = |&id: &EntrantId| study.rows_of(id).any(|row| row.status() == status);
        let programs = names(plan, plan.entrants().filter(has_it));
        if !programs.is_empty() {
            clauses.push(format!("{programs} {words}"));
        }
    }
    if clauses.is_empty() {
        return None;
    }
    Some(format!("In one or more runs, {}; the details say how.", units::listed(clauses)))
}

pub(super) fn of_one_program(study: &Study, id: EntrantId) -> Vec<String> {
    let plan = study.plan();
    // In a race, the sentence before these names two programs.
    let owner = if plan.is_race() { format!("{}: ", plan.label(id)) } else { String::new() };
    let sentences = [largest_run(study, id), speedup(study, id), beyond_the_cores(study, id)];
    sentences.into_iter().flatten().map(|sentence| format!("{owner}{sentence}")).collect()
}

fn largest_run(study: &Study, id: EntrantId) -> Option<String> {
    let work = |row: &Row| row.configuration.base.updates();
    let timed = study.rows_of(id).filter(|row| row.time.is_some());
    let largest = timed.max_by(|a, b| work(a).total_cmp(&work(b)))?;
    let is_largest_of_all = study.rows_of(id).all(|row| work(row) <= work(largest));
    let base = largest.configuration.base;

    let rows: Vec<&Row> = study.group(id, base).filter(|row| row.time.is_some()).collect();
    let unit = Unit::for_rows(study.rows_of(id));
    let time_of = |row: &Row| {
        let threads = units::count(row.configuration.threads, "thread");
        Some(format!("{} on {threads}", unit.with_symbol(row.time?)))
    };
    let mut times = time_of(rows[0])?;
    if let Some(widest) = rows[1..].iter().rfind(|row| !row.is_oversubscribed) {
        times += &format!(" and {}", time_of(widest)?);
    }
    if rows.iter().any(|row| row.timings.len() < FEWEST_FOR_INTERVAL) {
        times += ", though from too few runs to be sure";
    }
    Some(format!(
        "The largest {}run, {} for {}, takes {times}.",
        if is_largest_of_all { "" } else { "finished " },
        figures::board_heading(study, base.size),
        units::count(base.generations, "generation"),
    ))
}

fn speedup(study: &Study, id: EntrantId) -> Option<String> {
    if study.plan().threads_of(id).first() != Some(&1) {
        return Some("With no run on 1 thread, there is no speedup.".to_owned());
    }
    let threads = study.most_threads_with_a_core_each(id)?;
    let speedups = figures::ordered_speedups(study, id, threads);
    let median = figures::median_speedup(&speedups)?;
    let typical = figures::factor(median);
    let gain = if study.plan().weak {
        format!("do {typical} as much work each second as one")
    } else if median < 1.0 {
        format!("run slower than one, at {typical} its speed")
    } else {
        format!("run {typical} as fast as one")
    };
    let lowest = figures::factor(speedups.first()?.0);
    let highest = figures::factor(speedups.last()?.0);
    Some(if lowest == highest {
        format!("{threads} threads {gain}.")
    } else {
        format!("{threads} threads typically {gain}, with speedups from {lowest} to {highest}.")
    })
}

fn beyond_the_cores(study: &Study, id: EntrantId) -> Option<String> {
    let typical_on =
        |threads: usize| figures::median_speedup(&figures::ordered_speedups(study, id, threads));
    let cores = study.record.machine.usable_cores;
    let crowded: Vec<(usize, f64)> = study
        .plan()
        .threads_of(id)
        .into_iter()
        .filter(|&threads| threads > cores)
        .filter_map(|threads| Some((threads, typical_on(threads)?)))
        .collect();
    if crowded.is_empty() {
        return None;
    }
    let named = figures::spread(&crowded, MOST_THREAD_COUNTS);
    let speedups =
        units::listed(named.into_iter().map(|(threads, speedup)| {
            format!("{} on {threads} threads", figures::factor(speedup))
        }));
    // The typical speedups compare only with a run on every core, and only over the same rows.
    let rows_on = |threads: usize| figures::ordered_speedups(study, id, threads).len();
    let is_no_help = crowded.iter().all(|&(threads, speedup)| {
        rows_on(threads) == rows_on(cores) && Some(speedup) <= typical_on(cores)
    });
    Some(if is_no_help {
        format!(
            "More threads than cores typically bring no further gain: the speedup is {speedups}."
        )
    } else {
        format!("With more threads than cores, the typical speedup is {speedups}.")
    })
}
