//! The title, a few sentences computed from the data, and the machine.

use super::{
    document::{Block, Document},
    figures, ladder, ranking,
};
use crate::{
    plan::Program,
    stats::median,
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

    let mut findings: Vec<String> = ranking::finding(study).into_iter().collect();
    // In a race the ranking is the news, and each program's scaling has its own section.
    for program in plan.programs().filter(|program| matches!(program, Program::Kernel(_))) {
        let sentences = [
            largest_run(study, program),
            speedup(study, program),
            oversubscription(study, program),
        ];
        let sentences = sentences.into_iter().flatten();
        if plan.programs().count() == 1 {
            findings.extend(sentences);
        } else if let text @ [_, ..] = &sentences.collect::<Vec<_>>()[..] {
            let clock = if plan.is_race() { ", with start-up and I/O" } else { "" };
            findings.push(format!("{}{clock}: {}", plan.label(program), text.join(" ")));
        }
    }
    findings.extend(machine_limit(study));
    findings.extend(ladder::finding(study).filter(|_| !plan.is_race()));
    findings.push(verification(study));
    document.blocks.push(Block::List(findings));
    document.paragraph(format!("Machine: {}.", study.record.machine.summary()));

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

fn largest_run(study: &Study, program: Program) -> Option<String> {
    let timed = study.rows_of(program).filter(|row| row.time.is_some());
    let base = timed
        .max_by(|a, b| a.configuration.base.updates().total_cmp(&b.configuration.base.updates()))?
        .configuration
        .base;
    let rows: Vec<_> = study
        .group(program, base)
        .filter_map(|row| Some((row.configuration.threads, row.time?, row.cells_per_second()?)))
        .collect();
    let (first, best) =
        (rows.first()?, rows.iter().max_by(|a, b| a.2.value.total_cmp(&b.2.value))?);
    let mut times = format!("{} {}", figures::time(first.1), on_threads(first.0));
    if best.0 != first.0 {
        times += &format!(" and {} {}", figures::time(best.1), on_threads(best.0));
    }
    Some(format!(
        "The largest run, {} for {}, takes {times}, which is {} cell updates a second.",
        figures::board_heading(study, base.size),
        units::count(base.generations, "generation"),
        figures::rate(best.2)
    ))
}

/// The speedups with this many threads, the lowest first.
fn ordered_speedups(study: &Study, program: Program, threads: usize) -> Vec<&Row> {
    let rows = study.rows_of(program).filter(|row| row.configuration.threads == threads);
    let mut rows: Vec<(f64, &Row)> =
        rows.filter_map(|row| Some((row.speedup?.value, row))).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows.into_iter().map(|(_, row)| row).collect()
}

fn median_speedup(rows: &[&Row]) -> Option<f64> {
    median(&mut rows.iter().filter_map(|row| Some(row.speedup?.value)).collect::<Vec<f64>>())
}

fn speedup(study: &Study, program: Program) -> Option<String> {
    let plan = study.plan();
    if plan.threads[0] != 1 {
        return Some(
            "There is no sequential run, and so no speedup; add 1 to the thread counts.".to_owned(),
        );
    }
    let threads = study.most_threads_with_a_core_each()?;
    let rows = ordered_speedups(study, program, threads);
    let (typical, lowest, highest) = (median_speedup(&rows)?, rows.first()?, rows.last()?);
    let kind = if plan.weak { "scaled speedup" } else { "speedup" };
    let efficiency = figures::percent(typical / threads as f64);
    if rows.len() == 1 {
        return Some(format!(
            "On {threads} threads the {kind} is {} ({efficiency} efficiency).",
            figures::factor(lowest.speedup?)
        ));
    }
    Some(format!(
        "On {threads} threads the median {kind} is {} ({efficiency} efficiency), from {} ({}) to {} ({}).",
        figures::rough_factor(typical),
        figures::factor(lowest.speedup?),
        lowest.workload,
        figures::factor(highest.speedup?),
        highest.workload
    ))
}

fn oversubscription(study: &Study, program: Program) -> Option<String> {
    let cores = study.record.machine.usable_cores;
    let beyond: Vec<usize> =
        study.plan().threads.iter().copied().filter(|&threads| threads > cores).collect();
    let mut ends = vec![*beyond.first()?, *beyond.last()?];
    ends.dedup();
    let speedups = ends.into_iter().filter_map(|threads| {
        let typical = median_speedup(&ordered_speedups(study, program, threads))?;
        Some(format!("{} on {threads}", figures::rough_factor(typical)))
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
            "The machine limits these speedups: {threads} threads of a control loop that shares nothing reached only {}. The cores may be shared, unequal or throttled.",
            figures::rough_factor(ceiling)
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
    if study.plan().programs().any(|program| !study.is_verified(program)) {
        text += " Runs on an unbounded plane solve a different problem, and were not verified cell by cell.";
    }
    let others = [
        ("wrong", "gave a wrong board"),
        ("failed", "failed"),
        ("timeout", "timed out"),
        ("skipped", "did not run"),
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
