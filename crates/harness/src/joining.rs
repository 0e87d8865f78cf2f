//! One report from several results folders.
//!
//! Sweeps of the same programs on the same machine and boards are joined into one study. The others
//! stay studies of their own. Each row keeps the samples of one sweep, so none are ever pooled.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::{
    Error, Result,
    plan::{Configuration, Contestant, Key, Plan, Workload},
    store::{Ending, FinalBoard, FirstRun, Record, Status},
    study::{Row, Study},
};

/// Why two sweeps cannot share a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apart {
    Machine,
    Programs,
    /// The code, the profile or the compiler differs.
    Version,
    /// An earlier release did not store the hash of the code.
    UnknownVersion,
    /// The start, the rule, the boundary, or weak scaling.
    Boards,
    /// lifebench's own build, kernels or ways of synchronising.
    Engine,
}

pub fn differences(a: &Record, b: &Record) -> Vec<Apart> {
    let names = |record: &Record| -> BTreeSet<String> {
        record.plan.contestants.iter().map(|contestant| contestant.name.clone()).collect()
    };
    let namesake =
        |own: &Contestant| b.plan.contestants.iter().find(|other| other.name == own.name);
    let pairs = || a.plan.contestants.iter().filter_map(|own| Some((own, namesake(own)?)));
    let are_hashed = pairs().all(|(a, b)| a.code_sha256.is_some() && b.code_sha256.is_some());
    let engine = |Record { plan, build, .. }: &Record| {
        let build = [&build.version, &build.commit, &build.profile].map(String::clone);
        (build, plan.kernels.clone(), plan.syncs.clone())
    };
    let all = [
        (Apart::Machine, !a.machine.is_same(&b.machine)),
        (Apart::Programs, names(a) != names(b)),
        (Apart::Version, are_hashed && !pairs().all(|(a, b)| is_same_version(a, b))),
        (Apart::UnknownVersion, !are_hashed),
        (Apart::Boards, !have_same_boards(a, b)),
        (Apart::Engine, !a.plan.alone && !b.plan.alone && engine(a) != engine(b)),
    ];
    all.into_iter().filter(|&(_, differs)| differs).map(|(apart, _)| apart).collect()
}

fn is_same_version(a: &Contestant, b: &Contestant) -> bool {
    (&a.code_sha256, &a.profile, &a.version) == (&b.code_sha256, &b.profile, &b.version)
}

fn have_same_boards(a: &Record, b: &Record) -> bool {
    // An input's hash is that of its board at the first size, so it compares only on that size.
    let is_same_input = match (&a.plan.input, &b.plan.input) {
        (Some(own), Some(other)) if a.plan.sizes[0] != b.plan.sizes[0] => own.name == other.name,
        (own, other) => own == other,
    };
    let is_contradicted = |own: &FinalBoard| {
        let workload = Workload { size: own.size, generations: own.generations };
        b.final_board(own.game(), workload).is_some_and(|other| other != own)
    };
    let boards = |plan: &Plan| (plan.seed, plan.density, plan.game(), plan.weak);
    boards(&a.plan) == boards(&b.plan)
        && is_same_input
        && !a.final_boards.iter().any(is_contradicted)
}

/// As few studies as can hold these sweeps, in their order. Each comes with the name of its folder.
pub fn join(sweeps: Vec<(String, Study)>) -> Result<Vec<Study>> {
    let mut groups: Vec<Vec<Study>> = Vec::new();
    for (folder, mut sweep) in sweeps {
        sweep.sources[0].folder = folder;
        let fits = |group: &&mut Vec<Study>| {
            group.iter().all(|other| differences(&other.record, &sweep.record).is_empty())
        };
        match groups.iter_mut().find(fits) {
            Some(group) => group.push(sweep),
            None => groups.push(vec![sweep]),
        }
    }
    groups.into_iter().map(joined).collect()
}

fn joined(mut sweeps: Vec<Study>) -> Result<Study> {
    if sweeps.len() == 1 {
        return Ok(sweeps.remove(0));
    }
    let mut record = joined_record(&sweeps)?;
    let all = record.plan.configurations();
    let places: HashMap<Key, Configuration> =
        all.iter().map(|&each| (record.plan.key(each), each)).collect();

    let mut candidates: BTreeMap<Configuration, Vec<(Precedence, Row)>> = BTreeMap::new();
    let mut first_round = 0_u32;
    for (source, sweep) in sweeps.iter().enumerate() {
        for row in &sweep.rows {
            let configuration = places[&sweep.plan().key(row.configuration)];
            let mut moved = Row { configuration, source, ..row.clone() };
            // Rounds pair the samples that were taken together, so no two sweeps may share a number.
            for (round, _) in &mut moved.timings {
                *round = round.saturating_add(first_round);
            }
            candidates.entry(configuration).or_default().push((Precedence::of(sweep, row), moved));
        }
        let rounds = sweep.rows.iter().flat_map(|row| &row.timings).map(|&(round, _)| round);
        first_round = first_round.saturating_add(rounds.max().unwrap_or(0)).saturating_add(1);
    }

    let (mut rows, mut left_out) = (Vec::new(), Vec::new());
    for configuration in all {
        let Some(mut same) = candidates.remove(&configuration) else { continue };
        // The sort is stable, so of equals the folder that was named last comes last.
        same.sort_by_key(|&(precedence, _)| precedence);
        rows.extend(same.pop().map(|(_, row)| row));
        let others = same.into_iter().map(|(_, row)| row);
        left_out.extend(others.filter(|row| row.status() != Status::Skipped));
    }
    record.ending = ending(&sweeps, &record.plan, &rows);
    record.first_runs = first_runs(&sweeps, &places, &rows);
    let sources = sweeps.iter().map(|sweep| sweep.sources[0].clone()).collect();
    let mut study = Study::of_rows(record, rows, sources);
    study.left_out = left_out;
    Ok(study)
}

/// Which of two rows of one configuration is shown. The times themselves play no part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    /// A bug that showed once is not hidden by a sweep in which it did not.
    is_broken: bool,
    has_time: bool,
    has_timed_out: bool,
    /// This and the next are of the whole workload, so that a speedup's two times are from one sweep.
    timed_thread_counts: usize,
    samples: usize,
}

impl Precedence {
    fn of(sweep: &Study, row: &Row) -> Self {
        let workload = sweep.group(row.configuration.entrant, row.configuration.base);
        Self {
            is_broken: matches!(row.status(), Status::Wrong | Status::Failed),
            has_time: row.time.is_some(),
            has_timed_out: row.status() == Status::Timeout,
            timed_thread_counts: workload.clone().filter(|row| row.time.is_some()).count(),
            samples: workload.map(|row| row.timings.len()).sum(),
        }
    }
}

/// The worst ending among the sweeps that the table's rows are from.
fn ending(sweeps: &[Study], plan: &Plan, rows: &[Row]) -> Option<Ending> {
    let subject = plan.subject();
    let mut ending = Ending::Complete;
    for row in rows.iter().filter(|row| subject.is_none_or(|id| id == row.configuration.entrant)) {
        if sweeps[row.source].record.ending? == Ending::OutOfTime {
            ending = Ending::OutOfTime;
        }
    }
    Some(ending)
}

/// Those of the rows that are shown.
fn first_runs(
    sweeps: &[Study],
    places: &HashMap<Key, Configuration>,
    rows: &[Row],
) -> Vec<FirstRun> {
    let source_of: HashMap<Configuration, usize> =
        rows.iter().map(|row| (row.configuration, row.source)).collect();
    let mut runs = Vec::new();
    for (source, sweep) in sweeps.iter().enumerate() {
        for row in &sweep.rows {
            let configuration = places[&sweep.plan().key(row.configuration)];
            if source_of[&configuration] == source
                && let Some(run) = sweep.record.first_run(row.configuration)
            {
                runs.push(FirstRun::new(configuration, run.seconds, run.threads_seen));
            }
        }
    }
    runs
}

/// It has no instruments, since their readings compare only with the rounds that they ran in.
fn joined_record(sweeps: &[Study]) -> Result<Record> {
    let records = || sweeps.iter().map(|sweep| &sweep.record);
    let first = records().find(|record| !record.plan.alone).unwrap_or(&sweeps[0].record);
    let mut plan = first.plan.clone();
    for other in records().map(|record| &record.plan) {
        plan.sizes.extend(&other.sizes);
        plan.generations.extend(&other.generations);
        plan.threads.extend(&other.threads);
        if other.samples != plan.samples {
            plan.samples = None;
        }
    }
    plan.sizes.sort_by_key(|&size| (size.cells(), size));
    plan.sizes.dedup();
    plan.generations.sort_unstable();
    plan.generations.dedup();
    plan.threads.sort_unstable();
    plan.threads.dedup();
    plan.validate().map_err(|cause| Error::Failed(format!("cannot join the folders: {cause}")))?;

    let mut joined = Record::new(String::new(), plan, first.machine.clone(), first.build.clone());
    joined.date.clone_from(&first.date);
    joined.language.clone_from(&first.language);
    for record in records() {
        for hazard in &record.hazards {
            if !joined.hazards.contains(hazard) {
                joined.hazards.push(hazard.clone());
            }
        }
        for board in &record.final_boards {
            if !joined.final_boards.contains(board) {
                joined.add_final_board(board.clone());
            }
        }
    }
    // With no figure for one sweep's load, the hazards speak for it.
    let loads: Option<Vec<f64>> = records().map(|record| record.busy_cores).collect();
    joined.busy_cores = loads.and_then(|all| all.into_iter().reduce(f64::max));
    Ok(joined)
}

#[cfg(test)]
mod tests;
