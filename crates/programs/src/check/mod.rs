//! `check`: tests somebody's Life program, names its bugs, and shrinks its failure.

mod battery;
mod diagnosis;
mod findings;
mod picture;
mod shrink;
mod trials;

pub use findings::{Bug, Finding, Remark};
use lifebench_engine::Board;
use serde::{Deserialize, Serialize};
use trials::{Bench, Trial};

use crate::{
    Caller, Error, Program, Result, Task,
    profile::{Group, Verification},
    text,
};

pub const DEFAULT_THREADS: [usize; 4] = [1, 2, 3, 4];
pub const DEFAULT_TIMEOUT_SECONDS: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    /// The program could not be driven at all.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    Error,
    /// An earlier failure left nothing to learn from it.
    Skipped,
    /// It would not have finished in the time allowed, which is no fault.
    Slow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub name: String,
    pub group: Group,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// All that a check found. `check --json` prints this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub verdict: Verdict,
    pub bugs: Vec<Bug>,
    pub remarks: Vec<Remark>,
    pub tests: Vec<Test>,
    /// Each bug in words.
    pub findings: Vec<Finding>,
    /// What else was seen, in sentences.
    pub notes: Vec<String>,
}

impl Summary {
    pub fn count(&self, status: Status) -> usize {
        self.tests.iter().filter(|test| test.status == status).count()
    }

    /// For a program that never ran.
    pub fn undriven(test: &str, message: String) -> Self {
        let test = Test {
            name: test.to_owned(),
            group: Group::Rule,
            status: Status::Error,
            message: Some(message),
        };
        Self {
            verdict: Verdict::Error,
            bugs: Vec::new(),
            remarks: Vec::new(),
            tests: vec![test],
            findings: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// The smallest failure found, or the first run of a program that could not be driven.
#[derive(Clone, Debug)]
pub struct Example {
    case: trials::Case,
    /// Such as `4 × 4, 1 generation, 1 thread`.
    pub what: String,
    pub reason: String,
    /// The boards side by side.
    pub picture: String,
    /// The board as the program was given it.
    pub input: Vec<u8>,
    /// What came back, if it was no board.
    pub printed: String,
}

impl Example {
    pub fn task(&self) -> Task<'_> {
        self.case.task()
    }

    pub fn board(&self) -> &Board {
        &self.case.board
    }

    pub fn input_excerpt(&self) -> String {
        text::excerpt(&self.input, 8)
    }

    fn of(trial: Trial, program: &Program) -> Result<Self> {
        let mut input = Vec::new();
        program
            .profile
            .write_input(&mut input, &trial.case.task())
            .map_err(|cause| Error::cannot("write", "a board", cause))?;
        Ok(Self {
            what: trial.case.to_string(),
            reason: trial.failure().unwrap_or_default(),
            picture: picture::side_by_side(&trial),
            input,
            printed: trial.outcome.err().map(|fault| fault.printed).unwrap_or_default(),
            case: trial.case,
        })
    }
}

pub struct Checked {
    pub summary: Summary,
    pub example: Option<Example>,
    /// The runs of the tests, without those of the diagnosis.
    pub runs: usize,
}

/// Tests a program on the sizes and thread counts that its profile allows. No run takes more than
/// `timeout` seconds.
pub fn check(program: &Program, timeout: f64, caller: Caller<'_>) -> Result<Checked> {
    if program.profile.verify != Verification::Exact {
        return Err(Error::BadRequest(
            "only a program whose every cell can be verified can be checked".to_owned(),
        ));
    }
    let mut bench = Bench::new(program, timeout, caller);
    if let Err(first) = bench.find_a_working_thread_count()? {
        let message = format!("{}: {}", first.case, first.failure().unwrap_or_default());
        return Ok(Checked {
            summary: Summary::undriven("first-board", message),
            example: Some(Example::of(first, program)?),
            runs: 1,
        });
    }
    let results = battery::run(&mut bench)?;
    let (mut remarks, mut notes): (Vec<Remark>, Vec<String>) =
        battery::remarks(&mut bench, &results)?.into_iter().unzip();
    let runs = bench.runs();

    let failures: Vec<&Trial> = results
        .iter()
        .filter(|result| result.test.status == Status::Fail)
        .flat_map(|result| &result.trials)
        .filter(|trial| trial.is_wrong())
        .collect();
    let (mut findings, mut example) = (Vec::new(), None);
    if let Some(&first) = failures.iter().find(|trial| trial.outcome.is_ok()).or(failures.first()) {
        let diagnosis = diagnosis::diagnose(&mut bench, &results)?;
        findings = diagnosis.findings;
        notes.extend(diagnosis.notes);
        example = Some(Example::of(shrink::shrink(&mut bench, first.clone())?, program)?);
    }
    remarks.dedup();
    let summary = Summary {
        verdict: if failures.is_empty() { Verdict::Pass } else { Verdict::Fail },
        bugs: findings.iter().map(|finding| finding.bug).collect(),
        remarks,
        tests: results.into_iter().map(|result| result.test).collect(),
        findings,
        notes,
    };
    Ok(Checked { summary, example, runs })
}
