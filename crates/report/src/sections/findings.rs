//! The title, a few sentences computed from the data, and the machine.

use super::{ladder, ranking, undisturbed};
use crate::{
    document::{Block, Document},
    figures,
    plan::EntrantId,
    stats::median,
    store::Status,
    study::{Row, Study},
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    let title = match (plan.is_race(), plan.weak) {
        (true, false) => "Game of Life: programs compared",
        (true, true) => "Game of Life: programs compared, weak scaling",
        (false, false) => "Game of Life: strong scaling",
        (false, true) => "Game of Life: weak scaling",
    };
    document.heading(1, title);

    let mut findings = ranking::findings(study);
    // In a race the ranking is the news, and each program's scaling has its own section.
    for entrant in plan.entrants().filter(|&id| plan.contestant(id).is_none()) {
        let sentences = [
            largest_run(study, entrant),
            speedup(study, entrant),
            oversubscription(study, entrant),
        ];
        let sentences = sentences.into_iter().flatten();
        if plan.entrants().len() == 1 {
            findings.extend(sentences);
        } else if let text @ [_, ..] = &sentences.collect::<Vec<_>>()[..] {
            let clock = if plan.is_race() { ", with start-up and I/O" } else { "" };
            findings.push(format!("{}{clock}: {}", plan.label(entrant), text.join(" ")));
        }
    }
    findings.extend(machine_limit(study));
    findings.extend(undisturbed::finding(study));
    findings.extend(ladder::finding(study).filter(|_| !plan.is_race()));
    findings.push(verification(study));
    document.blocks.push(Block::List(findings));
    document.paragraph(format!(
        "{}: {}.",
        if study.record.machine.is_virtual == Some(true) { "Virtual machine" } else { "Machine" },
        study.record.machine.summary()
    ));

    let unfinished = study
        .record
        .ending
        .is_none()
        .then(|| "This sweep was interrupted, and is unfinished.".to_owned());
    document
        .blocks
        .extend(unfinished.into_iter().chain(study.record.warnings.clone()).map(Block::Warning));
}

fn on_threads(threads: usize) -> String {
    if threads == 1 { "sequentially".to_owned() } else { format!("on {threads} threads") }
}

fn largest_run(study: &Study, entrant: EntrantId) -> Option<String> {
    let timed = study.rows_of(entrant).filter(|row| row.time.is_some());
    let base = timed
        .max_by(|a, b| a.configuration.base.updates().total_cmp(&b.configuration.base.updates()))?
        .configuration
        .base;
    let (first, [best, _]) = (
        study.group(entrant, base).find(|row| row.time.is_some())?,
        study.best(entrant, base, study.clock())?,
    );
    let time_of = |row: &Row| {
        Some(format!("{} {}", figures::time(row.time?), on_threads(row.configuration.threads)))
    };
    let mut times = time_of(first)?;
    if best.configuration != first.configuration {
        times += &format!(" and {}", time_of(best)?);
    }
    Some(format!(
        "The largest run, {} for {}, takes {times}, which is {} cell updates a second.",
        figures::board_heading(study, base.size),
        units::count(base.generations, "generation"),
        figures::rate(best.cells_per_second()?)
    ))
}

/// The speedups with this many threads, the lowest first.
pub(crate) fn ordered_speedups(
    study: &Study,
    entrant: EntrantId,
    threads: usize,
) -> Vec<(f64, &Row)> {
    let rows = study.rows_of(entrant).filter(|row| row.configuration.threads == threads);
    let mut rows: Vec<(f64, &Row)> =
        rows.filter_map(|row| Some((figures::speedup(study, row)?, row))).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows
}

/// Rounded as it is shown, so that the efficiency follows from it.
pub(crate) fn median_speedup(rows: &[(f64, &Row)]) -> Option<f64> {
    figures::ratio(median(&mut rows.iter().map(|&(speedup, _)| speedup).collect::<Vec<f64>>())?)
        .parse()
        .ok()
}

fn speedup(study: &Study, entrant: EntrantId) -> Option<String> {
    let plan = study.plan();
    if plan.threads[0] != 1 {
        return Some(
            "There is no sequential run, and so no speedup; add 1 to the thread counts.".to_owned(),
        );
    }
    let threads = study.most_threads_with_a_core_each()?;
    let rows = ordered_speedups(study, entrant, threads);
    let (typical, lowest, highest) = (median_speedup(&rows)?, rows.first()?, rows.last()?);
    let kind = if plan.weak { "scaled speedup" } else { "speedup" };
    let efficiency = figures::percent(typical / threads as f64);
    if rows.len() == 1 {
        return Some(format!(
            "On {threads} threads the {kind} is {} ({efficiency} efficiency).",
            figures::factor(lowest.0)
        ));
    }
    Some(format!(
        "On {threads} threads the median {kind} is {} ({efficiency} efficiency), from {} ({}) to {} ({}).",
        figures::factor(typical),
        figures::factor(lowest.0),
        lowest.1.workload,
        figures::factor(highest.0),
        highest.1.workload
    ))
}

fn oversubscription(study: &Study, entrant: EntrantId) -> Option<String> {
    let cores = study.record.machine.usable_cores;
    let beyond: Vec<usize> =
        study.plan().threads.iter().copied().filter(|&threads| threads > cores).collect();
    let mut ends = vec![*beyond.first()?, *beyond.last()?];
    ends.dedup();
    let speedups = ends.into_iter().filter_map(|threads| {
        let typical = median_speedup(&ordered_speedups(study, entrant, threads))?;
        Some(format!("{} on {threads}", figures::factor(typical)))
    });
    let speedups = units::listed(speedups);
    (!speedups.is_empty()).then(|| {
        format!(
            "With more threads than the {}, the median speedup is {speedups} threads.",
            units::count(cores, "core")
        )
    })
}

fn machine_limit(study: &Study) -> Option<String> {
    const WHOLE_CORES: f64 = 0.9;
    let (threads, ceiling) = study.machine_ceiling()?;
    (ceiling < WHOLE_CORES * threads as f64).then(|| {
        format!(
            "The machine limits these results: {threads} threads of a control loop that shares nothing typically did only {} the work of one undisturbed core. The cores may be shared, unequal or throttled, which can slow the sequential runs too.",
            figures::factor(ceiling)
        )
    })
}

fn verification(study: &Study) -> String {
    let verified = study.rows.iter().filter(|row| study.verified_board(row).is_some());
    let mut text = match verified.map(|row| row.timings.len()).sum::<usize>() {
        0 => "No verified time was measured.".to_owned(),
        samples => format!(
            "Each final board behind these times ({}) matched the reference kernel's.",
            units::count(samples, "sample")
        ),
    };
    if study.plan().entrants().any(|entrant| !study.is_verified(entrant)) {
        text += " Runs on an unbounded plane solve a different problem, and were not verified cell by cell.";
    }
    let others = [
        (Status::Wrong, "gave a wrong board"),
        (Status::Failed, "failed"),
        (Status::Timeout, "timed out"),
        (Status::Skipped, "did not run"),
    ];
    let others = others.into_iter().map(|(status, words)| (study.count(status), words));
    let others = units::listed(
        others.filter(|(count, _)| *count > 0).map(|(count, words)| format!("{count} {words}")),
    );
    if !others.is_empty() {
        text += &format!(" Of {}, {others}.", units::count(study.rows.len(), "configuration"));
    }
    text
}
