//! Single sentences that a reader can check against the table of one program's times.

use super::names;
use crate::{
    figures::{self, Unit},
    plan::EntrantId,
    store::Status,
    study::{Row, Study},
    units,
};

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
    Some(format!("In at least one run, {}; the details say why.", clauses.join("; ")))
}

pub(super) fn of_one_program(study: &Study, id: EntrantId) -> Vec<String> {
    let sentences = [largest_run(study, id), speedup(study, id), beyond_the_cores(study, id)];
    sentences.into_iter().flatten().collect()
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
    Some(format!(
        "{} largest {}run, {} for {}, takes {times}.",
        if study.plan().is_race() { format!("{}'s", study.plan().label(id)) } else { "The".into() },
        if is_largest_of_all { "" } else { "finished " },
        figures::board_heading(study, base.size),
        units::count(base.generations, "generation"),
    ))
}

fn speedup(study: &Study, id: EntrantId) -> Option<String> {
    if study.plan().threads_of(id).first() != Some(&1) {
        return Some("Nothing ran on 1 thread, so there is no speedup.".to_owned());
    }
    let threads = study.most_threads_with_a_core_each(id)?;
    let speedups = figures::ordered_speedups(study, id, threads);
    let typical = figures::factor(figures::median_speedup(&speedups)?);
    let gain = if study.plan().weak {
        format!("do {typical} the work of one in the same time")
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
    let mut ends = vec![*crowded.first()?, *crowded.last()?];
    ends.dedup();
    let speedups =
        units::listed(ends.into_iter().map(|(threads, speedup)| {
            format!("{} on {threads} threads", figures::factor(speedup))
        }));
    // Only a run on exactly as many threads as cores can show that further ones add nothing.
    let adds_nothing =
        typical_on(cores).is_some_and(|full| crowded.iter().all(|&(_, speedup)| speedup <= full));
    Some(if adds_nothing {
        format!("More threads than cores add nothing: the typical speedup is {speedups}.")
    } else {
        format!("With more threads than cores, the typical speedup is {speedups}.")
    })
}
