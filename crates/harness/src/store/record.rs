//! `run.json`: all that a report needs beside the samples.

use std::{
    mem::discriminant,
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use lifebench_engine::{Boundary, MAX_THREADS, Rule, Size};
use lifebench_programs::{command::quote, reference::Game};
use serde::{Deserialize, Serialize};

use super::{Ladder, Sample, SyncCosts, TimeShares, migration};
use crate::{
    as_text,
    environment::{BUSY_CORES, Build, Hazard, Machine},
    plan::{Configuration, EngineRun, EntrantId, Plan, Workload},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format_version: u64,
    /// The day that the sweep started, in UTC.
    pub date: String,
    pub command: String,
    pub plan: Plan,
    pub machine: Machine,
    pub build: Build,
    /// The `hazards` in English, for scripts.
    pub(crate) warnings: Vec<String>,
    #[serde(default)]
    pub hazards: Vec<Hazard>,
    /// `None` until the sweep has finished.
    pub ending: Option<Ending>,
    pub final_boards: Vec<FinalBoard>,
    pub time_shares: Vec<TimeShares>,
    pub ladder: Option<Ladder>,
    #[serde(default)]
    pub sync_costs: Option<SyncCosts>,
    #[serde(default)]
    pub first_runs: Vec<FirstRun>,
    /// The usable cores that other programs took while the samples ran, where that is known.
    #[serde(default)]
    pub busy_cores: Option<f64>,
    /// Each reading of what it takes to start one thread.
    #[serde(default)]
    pub thread_start_seconds: Vec<f64>,
    /// False in the folders of releases that ran the instruments after the sweep.
    #[serde(default)]
    pub instruments_in_rounds: bool,
    /// Measures what the sweep has left out, however long that takes. Earlier releases stored none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command_for_the_rest: Option<String>,
    /// The code of the report's language, if the user chose one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

/// Why sampling stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Every configuration was precise enough, or had all the samples that it may have.
    Complete,
    OutOfTime,
}

/// The `bytes` kernel's result for a workload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinalBoard {
    #[serde(with = "as_text")]
    pub size: Size,
    pub generations: u64,
    pub population: u64,
    pub sha256: String,
    #[serde(with = "as_text")]
    pub boundary: Boundary,
    #[serde(with = "as_text")]
    pub rule: Rule,
}

impl FinalBoard {
    pub fn new(
        Game { rule, boundary }: Game,
        Workload { size, generations }: Workload,
        population: u64,
        sha256: String,
    ) -> Self {
        Self { size, generations, population, sha256, boundary, rule }
    }

    pub fn game(&self) -> Game {
        Game { rule: self.rule, boundary: self.boundary }
    }

    fn order(&self) -> (u64, Size, u64, Game) {
        (self.size.cells(), self.size, self.generations, self.game())
    }
}

/// A contestant's warm-up, which is watched more closely than its samples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstRun {
    entrant: EntrantId,
    #[serde(with = "as_text")]
    size: Size,
    generations: u64,
    threads: usize,
    pub seconds: f64,
    pub threads_seen: Option<usize>,
}

impl FirstRun {
    pub fn new(
        Configuration { entrant, base, threads }: Configuration,
        seconds: f64,
        threads_seen: Option<usize>,
    ) -> Self {
        Self {
            entrant,
            size: base.size,
            generations: base.generations,
            threads,
            seconds,
            threads_seen,
        }
    }
}

/// In UTC, as `2026-01-31`.
fn today() -> String {
    let moment = humantime::format_rfc3339(SystemTime::now().max(UNIX_EPOCH)).to_string();
    moment.chars().take_while(|&symbol| symbol != 'T').collect()
}

impl Record {
    /// Raise this when a change would make an older release misread the folder, and teach
    /// `parse` to migrate the older versions.
    pub const FORMAT_VERSION: u64 = 3;

    pub fn new(command: String, plan: Plan, machine: Machine, build: Build) -> Self {
        Self {
            // Version 3 adds only `alone`, so older releases can still read every other folder.
            format_version: if plan.alone { 3 } else { 2 },
            date: today(),
            command,
            plan,
            machine,
            build,
            warnings: Vec::new(),
            hazards: Vec::new(),
            ending: None,
            final_boards: Vec::new(),
            time_shares: Vec::new(),
            ladder: None,
            sync_costs: None,
            first_runs: Vec::new(),
            busy_cores: None,
            thread_start_seconds: Vec::new(),
            instruments_in_rounds: true,
            command_for_the_rest: None,
            language: None,
        }
    }

    /// The whole command, since a sweep may need its input file again, or belong to the xtask.
    pub fn command_to_resume(&self, folder: &Path) -> String {
        format!("{} --resume --out {}", self.command, quote(&folder.to_string_lossy()))
    }

    /// Changes the command, so that it repeats a sweep that was finished with another `--timeout` or
    /// `--budget`, or with none.
    pub(crate) fn set_limit(&mut self, flag: &str, seconds: Option<f64>) {
        let flag = format!(" {flag} ");
        // A contestant's own command may have such a flag too. They come last.
        let own_end = self.command.find(" --contestant ").unwrap_or(self.command.len());
        let (own, contestants) = self.command.split_at(own_end);
        let (before, value_and_rest) = own.split_once(&flag).unwrap_or((own, ""));
        let rest = value_and_rest.trim_start_matches(|c| c != ' ');
        let limit = seconds.map(|seconds| format!("{flag}{seconds}")).unwrap_or_default();
        self.command = format!("{before}{limit}{rest}{contestants}");
    }

    /// Whether some text is a record of any version, whole or not.
    pub(super) fn is_one(text: &str) -> bool {
        ["format_version", "plan", "kernels"].iter().all(|key| text.contains(&format!("\"{key}\"")))
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let damaged =
            |error: serde_json::Error| format!("not a lifebench record, or damaged: {error}");
        let Versioned { format_version } = serde_json::from_str(text).map_err(damaged)?;
        if !(1..=Self::FORMAT_VERSION).contains(&format_version) {
            return Err(format!(
                "its format version is {format_version}, and this lifebench reads up to version {}; use a newer lifebench",
                Self::FORMAT_VERSION
            ));
        }
        let mut record: Self = if format_version == 1 {
            let mut value = serde_json::from_str(text).map_err(damaged)?;
            migration::from_version_1(&mut value).ok_or("not a lifebench record, or damaged")?;
            serde_json::from_value(value)
        } else {
            serde_json::from_str(text)
        }
        .map_err(damaged)?;
        if record.hazards.is_empty() {
            record.hazards =
                record.warnings.iter().map(|each| migration::hazard_in(each)).collect();
        }
        record.final_boards.sort_by_key(FinalBoard::order);
        record.plan.validate()?;
        record.validate_instruments()?;
        Ok(record)
    }

    /// A resumed sweep runs what the record lists, and a stored record may have been edited.
    fn validate_instruments(&self) -> Result<(), String> {
        let ladder = self.ladder.iter().map(|each| ("ladder", each.generations, 1));
        let syncs =
            self.sync_costs.iter().map(|each| ("sync_costs", each.generations, each.threads));
        let shares =
            self.time_shares.iter().map(|each| ("time_shares", each.generations, each.threads));
        for (key, generations, threads) in ladder.chain(syncs).chain(shares) {
            if generations == 0 || !(1..=MAX_THREADS).contains(&threads) {
                return Err(format!(
                    "`{key}` needs at least 1 generation, and 1 to {MAX_THREADS} threads"
                ));
            }
        }
        Ok(())
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let json = serde_json::to_string_pretty(self).expect("a record has only string keys");
        (json + "\n").into_bytes()
    }

    pub fn final_board(
        &self,
        game: Game,
        Workload { size, generations }: Workload,
    ) -> Option<&FinalBoard> {
        let index = self
            .final_boards
            .binary_search_by_key(&(size.cells(), size, generations, game), FinalBoard::order);
        index.ok().map(|index| &self.final_boards[index])
    }

    pub fn add_final_board(&mut self, board: FinalBoard) {
        self.final_boards.insert(
            self.final_boards.partition_point(|other| other.order() < board.order()),
            board,
        );
    }

    pub fn first_run(
        &self,
        Configuration { entrant, base, threads }: Configuration,
    ) -> Option<&FirstRun> {
        self.first_runs.iter().find(|run| {
            (run.entrant, run.size, run.generations, run.threads)
                == (entrant, base.size, base.generations, threads)
        })
    }

    /// Each run of the engine that the ladder and the ways of synchronising show, with its times.
    pub(crate) fn instrument_times(&mut self) -> Vec<(EngineRun, &mut Vec<f64>)> {
        let mut all = Vec::new();
        if let Some(ladder) = &mut self.ladder {
            let workload = Workload { size: ladder.size, generations: ladder.generations };
            for rung in &mut ladder.rungs {
                all.push((EngineRun::sequential(rung.kernel, workload), &mut rung.seconds));
            }
        }
        if let Some(costs) = &mut self.sync_costs {
            let workload = Workload { size: costs.size, generations: costs.generations };
            for times in &mut costs.runs {
                let Some(kernel) = times.kernel else { continue };
                let run = match times.sync {
                    Some(way) => EngineRun::new(kernel, way, workload, costs.threads),
                    None => EngineRun::sequential(kernel, workload),
                };
                all.push((run, &mut times.seconds));
            }
        }
        all
    }

    /// Gives each run one set of times, wherever it is shown: the table's if the table has that run,
    /// and else those of the first instrument that has it.
    pub(crate) fn reconcile(&mut self, samples: &[Sample]) {
        let plan = self.plan.clone();
        let mut settled: Vec<(EngineRun, Vec<f64>)> = Vec::new();
        for (run, seconds) in self.instrument_times() {
            if let Some(times) = table_times(&plan, run, samples) {
                *seconds = times;
            } else if let Some((_, times)) = settled.iter().find(|(other, _)| *other == run) {
                seconds.clone_from(times);
            }
            settled.push((run, seconds.clone()));
        }
    }

    /// Keeps the first of each kind, but the load over a whole sweep replaces every earlier one.
    pub fn add_hazard(&mut self, hazard: Hazard, words: impl Fn(&Hazard) -> String) {
        if matches!(hazard, Hazard::BusyDuringSweep { .. }) {
            self.hazards.retain(|known| !known.is_load());
        }
        if !self.hazards.iter().any(|known| discriminant(known) == discriminant(&hazard)) {
            self.hazards.push(hazard);
        }
        self.warnings = self.hazards.iter().map(words).collect();
    }

    /// Whether other programs competed for the cores. Without a measurement, the start must speak for all.
    pub fn was_loaded(&self) -> bool {
        match self.busy_cores {
            Some(cores) => cores > BUSY_CORES,
            None => self.hazards.iter().any(Hazard::is_load),
        }
    }
}

/// The times in the table's row for `run`, or none at all if one of its samples failed.
/// `None` if the table has no samples of that run.
fn table_times(plan: &Plan, run: EngineRun, samples: &[Sample]) -> Option<Vec<f64>> {
    let configuration = plan.configuration_of(run)?;
    let mut own: Vec<&Sample> =
        samples.iter().filter(|sample| sample.configuration == configuration).collect();
    if own.is_empty() {
        return None;
    }
    own.sort_by_key(|sample| sample.round);
    let mut times = Vec::new();
    for sample in own {
        let Ok(timing) = sample.outcome else { return Some(Vec::new()) };
        times.push(timing.seconds);
    }
    Some(times)
}

#[cfg(test)]
mod tests {
    use crate::made_up;

    #[test]
    fn a_new_timeout_replaces_only_the_sweeps_own() {
        let (mut record, _) = made_up::sweep(made_up::plan("20", &[1], &[1]), 2, 1);
        for (before, after) in [
            ("go", "go --timeout 9"),
            ("go --timeout 0.5 --profile p", "go --timeout 9 --profile p"),
            ("go --contestant 'a=b --timeout 1'", "go --timeout 9 --contestant 'a=b --timeout 1'"),
        ] {
            record.command = before.to_owned();
            record.set_limit("--timeout", Some(9.0));
            assert_eq!(record.command, after);
        }
    }
}
