//! Programs side by side: whole process against whole process, and loop against loop.

use super::{
    document::{Document, Table},
    figures,
};
use crate::{
    plan::{Program, Workload},
    stats::Estimate,
    store::Failure,
    study::{Row, Study},
    units,
};

/// Which of a row's times is compared.
type Clock = fn(&Row) -> Option<Estimate>;

const MEASURED: Clock = |row| row.time;
/// A loop cannot outlast its process. One that does has added up its threads' CPU time.
const REPORTED_LOOP: Clock = |row| row.loop_time().filter(|_| !has_impossible_loop_time(row));
const BASELINE: Program = Program::Kernel(0);

fn has_impossible_loop_time(row: &Row) -> bool {
    row.loop_time().zip(row.time).is_some_and(|(inner, whole)| inner.value > 1.05 * whole.value)
}

fn is_mostly_outside_its_loop(row: &Row) -> bool {
    row.loop_time().zip(row.time).is_some_and(|(inner, whole)| inner.value < 0.5 * whole.value)
}

/// A program's best time on a workload, and the threads that gave it.
fn best(study: &Study, program: Program, base: Workload, clock: Clock) -> Option<(Estimate, &Row)> {
    let timed = study.group(program, base).filter_map(|row| Some((clock(row)?, row)));
    timed.min_by(|a, b| per_update(a).total_cmp(&per_update(b)))
}

/// With weak scaling, the thread counts do unequal work.
fn per_update((time, row): &(Estimate, &Row)) -> f64 {
    time.value / row.workload.updates()
}

struct Ranking {
    /// The workloads that every listed program finished.
    common: Vec<Workload>,
    /// With the geometric mean of the time over the baseline's, the fastest first.
    places: Vec<(Program, f64)>,
}

fn rank(study: &Study, clock: Clock) -> Option<Ranking> {
    let is_sound = |&program: &Program| {
        study.rows_of(program).any(|row| clock(row).is_some())
            && study
                .rows_of(program)
                .all(|row| matches!(row.failure, None | Some(Failure::Timeout(_))))
    };
    let programs: Vec<Program> = study.plan().programs().filter(is_sound).collect();
    let is_common =
        |&base: &Workload| programs.iter().all(|&each| best(study, each, base, clock).is_some());
    let common: Vec<Workload> = study.plan().bases().filter(is_common).collect();
    if programs.len() < 2 || !programs.contains(&BASELINE) || common.is_empty() {
        return None;
    }
    let mean_log = |program: Program| {
        let logs = common
            .iter()
            .filter_map(|&base| best(study, program, base, clock))
            .map(|best| per_update(&best).ln());
        logs.sum::<f64>() / common.len() as f64
    };
    let mut places: Vec<(Program, f64)> =
        programs.iter().map(|&each| (each, (mean_log(each) - mean_log(BASELINE)).exp())).collect();
    places.sort_by(|a, b| a.1.total_cmp(&b.1));
    Some(Ranking { common, places })
}

pub(super) fn finding(study: &Study) -> Option<String> {
    let Ranking { mut places, .. } = rank(study, MEASURED)?;
    places.retain(|&(program, _)| study.is_verified(program));
    let [(first, least), (second, next), ..] = places[..] else { return None };
    let (plan, ratio) = (study.plan(), figures::rough_factor(next / least));
    let time = if plan.is_race() { "whole-process time" } else { "time" };
    Some(format!(
        "Of the verified programs, {} has the lowest {time}. The next, {}, takes {ratio} as long.",
        plan.label(first),
        plan.label(second)
    ))
}

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    if plan.programs().count() < 2 {
        return;
    }
    document.heading(2, "Ranking");
    if !plan.is_race() {
        return write_places(document, study, MEASURED, "The time");
    }
    document.heading(3, "By the whole process");
    write_places(
        document,
        study,
        MEASURED,
        "The time from start to exit, with reading and writing the board",
    );
    if study.rows.iter().any(|row| {
        matches!(row.configuration.program, Program::Contestant(_)) && row.loop_time().is_some()
    }) {
        document.heading(3, "By the loop alone");
        write_places(
            document,
            study,
            REPORTED_LOOP,
            "The time that each program reports for its own loop",
        );
        for program in plan.programs() {
            let mut impossible = study.rows_of(program).filter(|row| has_impossible_loop_time(row));
            if let Some((inner, whole)) =
                impossible.next_back().and_then(|row| row.loop_time().zip(row.time))
            {
                document.paragraph(format!(
                    "Loop times longer than their process are left out: {} reports {} within {}. It may be printing CPU time.",
                    plan.label(program),
                    units::time(inner.value, 4),
                    figures::time(whole)
                ));
            }
        }
    }
    write_resources(document, study);
}

fn write_places(document: &mut Document, study: &Study, clock: Clock, what: &str) {
    let plan = study.plan();
    let Some(Ranking { common, places }) = rank(study, clock) else {
        return document.paragraph("There is no ranking, since it needs a workload with sound times from lifebench and another program.");
    };
    let largest = common
        .iter()
        .copied()
        .max_by(|a, b| a.updates().total_cmp(&b.updates()))
        .unwrap_or(common[0]);
    let basis = match common.len() {
        1 => format!("The figures are for {largest}, the one workload that all finished."),
        count => format!(
            "The ratio is a geometric mean over the {count} workloads that all finished. The last columns are for {largest}."
        ),
    };
    document.paragraph(format!("{what}, each at its best thread count. {basis}"));
    let ratio = format!("Time ÷ {}", plan.label(BASELINE));
    let mut table =
        Table::new(&["Rank", "Program"], [ratio.as_str(), "Sequential", "Best", "Threads"]);
    let (verified, unbounded): (Vec<_>, Vec<_>) =
        places.iter().partition(|(program, _)| study.is_verified(*program));
    let ranks = (1..=verified.len())
        .map(|rank| rank.to_string())
        .chain(std::iter::repeat("unbounded".to_owned()));
    for (rank, &&(program, ratio)) in ranks.zip(verified.iter().chain(&unbounded)) {
        let sequential =
            study.row(program, largest, 1).and_then(clock).map(figures::time_with_uncertainty);
        let best = best(study, program, largest, clock).into_iter().flat_map(|(time, row)| {
            [figures::time_with_uncertainty(time), row.configuration.threads.to_string()]
        });
        table.row(
            [
                rank,
                plan.label(program),
                figures::rough_factor(ratio),
                sequential.unwrap_or_default(),
            ]
            .into_iter()
            .chain(best),
        );
    }
    document.table(table);
    let absent =
        plan.programs().filter(|program| places.iter().all(|(placed, _)| placed != program));
    let absent = units::listed(absent.map(|program| plan.label(program)));
    if !absent.is_empty() {
        document.paragraph(format!(
            "Not ranked, for a failed run or for want of such a time: {absent}."
        ));
    }
}

fn write_resources(document: &mut Document, study: &Study) {
    const ONE_CORE: f64 = 1.1;
    let plan = study.plan();
    let mut table = Table::new(&["Program", "Workload"], ["Threads", "CPU ÷ wall", "Peak memory"])
        .with_words("Remark");
    for program in plan.programs() {
        let is_measured = |base: &Workload| {
            study.group(program, *base).filter(|row| row.busy_cores().is_some()).count()
        };
        let bases = plan.bases().filter(|base| is_measured(base) > 0);
        let Some(base) = bases.max_by(|a, b| {
            is_measured(a).cmp(&is_measured(b)).then(a.updates().total_cmp(&b.updates()))
        }) else {
            continue;
        };
        let rows: Vec<(usize, f64)> = study
            .group(program, base)
            .filter_map(|row| Some((row.configuration.threads, row.busy_cores()?)))
            .collect();
        let could_spread =
            study.record.machine.usable_cores > 1 && rows.iter().any(|&(threads, _)| threads > 1);
        let remark = if rows.iter().any(|&(threads, busy)| busy > threads as f64 + 0.5) {
            "uses more threads than it is given"
        } else if could_spread && rows.iter().all(|&(_, busy)| busy < ONE_CORE) {
            match study.group(program, base).all(is_mostly_outside_its_loop) {
                true => "one core at most: most of its time is start-up and I/O",
                false => "one core at most: it ignores its thread count, or is mostly serial",
            }
        } else {
            ""
        };
        let joined = |cell: fn(&(usize, f64)) -> String| {
            rows.iter().map(cell).collect::<Vec<_>>().join(" / ")
        };
        table.row([
            plan.label(program),
            base.to_string(),
            joined(|(threads, _)| threads.to_string()),
            joined(|(_, busy)| format!("{busy:.1}")),
            study
                .group(program, base)
                .filter_map(Row::peak_bytes)
                .max()
                .map(units::memory)
                .unwrap_or_default(),
            remark.to_owned(),
        ]);
    }
    if table.has_rows() {
        document.heading(3, "Cores and memory");
        document.paragraph("CPU time over wall time is the number of cores that were busy on average. It should rise with the threads, up to the core count.");
        document.table(table);
    }
}
