//! What a study shows of one program, for the report and the hand-in alike. A reader can check each
//! finding against the table.

use crate::{
    core_use::{self, FixedCoreUse},
    plan::{EntrantId, Workload},
    shown::Speedups,
    stats::{Estimate, FEWEST_FOR_INTERVAL},
    store::Status,
    study::{Row, Study},
};

pub enum Finding<'a> {
    FixedCoreUse(FixedCoreUse),
    LargestRun(LargestRun),
    NoSequentialRun,
    /// On the most threads that had a core each.
    Speedup(Speedups<'a>),
    BeyondTheCores {
        each_count: Vec<Speedups<'a>>,
        is_no_help: bool,
    },
    Efficiency(Speedups<'a>),
    Extremes(Speedups<'a>),
    ClearlySlower {
        rows: usize,
        of: usize,
    },
    Failures {
        rows: usize,
        of: usize,
    },
    NotRun {
        rows: usize,
        of: usize,
    },
}

pub struct LargestRun {
    pub base: Workload,
    /// Otherwise a larger one has no time.
    pub is_largest_of_all: bool,
    /// This and the next are a thread count and its time.
    pub fewest: (usize, Estimate),
    pub most_with_a_core_each: Option<(usize, Estimate)>,
    pub has_too_few_samples: bool,
}

/// The few that a first page has room for.
pub fn headlines(study: &Study, id: EntrantId) -> Vec<Finding<'_>> {
    let mut findings = Vec::from_iter(core_use::of(study, id).map(Finding::FixedCoreUse));
    findings.extend(largest_run(study, id).map(Finding::LargestRun));
    if study.plan().threads_of(id).first() != Some(&1) {
        findings.push(Finding::NoSequentialRun);
    }
    findings.extend(with_a_core_each(study, id).map(Finding::Speedup));
    findings.extend(beyond_the_cores(study, id));
    findings
}

pub fn all(study: &Study, id: EntrantId) -> Vec<Finding<'_>> {
    let mut findings = headlines(study, id);
    if let Some(speedups) = with_a_core_each(study, id) {
        findings.push(Finding::Efficiency(speedups));
        let interval = |(_, row): (f64, &Row)| row.speedup?.interval;
        // Otherwise the next sweep might name two others.
        if interval(speedups.lowest)
            .zip(interval(speedups.highest))
            .is_some_and(|(low, high)| low.1 < high.0)
        {
            findings.push(Finding::Extremes(speedups));
        }
    }
    let count = |is_meant: fn(&Row) -> bool| study.rows_of(id).filter(|row| is_meant(row)).count();
    if let rows @ 1.. = count(Row::is_clearly_slower) {
        findings.push(Finding::ClearlySlower { rows, of: count(Row::is_scaled) });
    }
    let of = study.rows_of(id).len();
    if let rows @ 1.. = count(|row| row.failure.is_some()) {
        findings.push(Finding::Failures { rows, of });
    }
    if let rows @ 1.. = count(|row| row.status() == Status::Skipped) {
        findings.push(Finding::NotRun { rows, of });
    }
    findings
}

pub(crate) fn with_a_core_each(study: &Study, id: EntrantId) -> Option<Speedups<'_>> {
    study.speedups_on(id, study.most_threads_with_a_core_each(id)?)
}

fn largest_run(study: &Study, id: EntrantId) -> Option<LargestRun> {
    let work = |row: &Row| row.configuration.base.updates();
    let timed = study.rows_of(id).filter(|row| row.time.is_some());
    let largest = timed.max_by(|a, b| work(a).total_cmp(&work(b)))?;
    let base = largest.configuration.base;
    let rows: Vec<&Row> = study.group(id, base).filter(|row| row.time.is_some()).collect();
    let time_of = |row: &&Row| Some((row.configuration.threads, row.time?));
    Some(LargestRun {
        base,
        is_largest_of_all: study.rows_of(id).all(|row| work(row) <= work(largest)),
        fewest: time_of(&rows[0])?,
        most_with_a_core_each: rows[1..]
            .iter()
            .rfind(|row| !row.is_oversubscribed)
            .and_then(time_of),
        has_too_few_samples: rows.iter().any(|row| row.timings.len() < FEWEST_FOR_INTERVAL),
    })
}

fn beyond_the_cores(study: &Study, id: EntrantId) -> Option<Finding<'_>> {
    let cores = study.record.machine.usable_cores;
    let crowded = study.plan().threads_of(id).into_iter().filter(|&threads| threads > cores);
    let each_count: Vec<Speedups<'_>> =
        crowded.filter_map(|threads| study.speedups_on(id, threads)).collect();
    if each_count.is_empty() {
        return None;
    }
    // The typical speedups compare only with a run on every core, and only over the same rows.
    let is_no_help = study.speedups_on(id, cores).is_some_and(|on_cores| {
        each_count.iter().all(|each| {
            each.rows == on_cores.rows && each.has_intervals && each.median <= on_cores.median
        })
    });
    Some(Finding::BeyondTheCores { each_count, is_no_help })
}
