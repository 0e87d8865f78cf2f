//! The steps of a check, in order.

use lifebench_programs::{Driver, Error, Listener, Result, Stop, profile::Verification};

use super::{
    battery,
    case::Trial,
    diagnosis,
    examiner::{Examiner, Progress},
    example::Example,
    remarks, shrink,
    summary::{Note, Status, Summary, TestMessage, Verdict},
};

pub const DEFAULT_TIMEOUT_SECONDS: f64 = 20.0;

pub struct Checked {
    pub summary: Summary,
    pub example: Option<Example>,
    /// The runs of the tests, without those of the diagnosis.
    pub runs: usize,
}

/// Tests a program on the sizes and thread counts that its profile allows.
pub fn check(driver: &Driver, stop: Stop, listener: &dyn Listener<Progress>) -> Result<Checked> {
    if driver.profile.verify != Verification::Exact {
        return Err(Error::BadRequest(
            "only a program whose every cell can be verified can be checked".to_owned(),
        ));
    }
    let mut examiner = Examiner::new(driver, stop, listener);
    if let Err(first) = examiner.find_a_working_thread_count()? {
        let example = Example::of(first, &driver.profile)?;
        let summary =
            Summary::undriven("first-board", TestMessage::Failed(example.failure.clone()));
        return Ok(Checked { summary, example: Some(example), runs: 1 });
    }

    let results = battery::run(&mut examiner)?;
    let mut notes = remarks::notes(&mut examiner, &results)?;
    let runs = examiner.runs();

    let failed_tests = results.iter().filter(|result| result.test.status == Status::Fail);
    let failures: Vec<&Trial> =
        failed_tests.flat_map(|result| &result.trials).filter(|trial| trial.is_wrong()).collect();
    // A wrong board shows more than a crash.
    let most_telling = failures.iter().find(|trial| trial.board().is_some()).or(failures.first());
    let mut findings = Vec::new();
    let mut example = None;
    if let Some(&failure) = most_telling {
        let diagnosis = diagnosis::diagnose(&mut examiner, &results)?;
        findings = diagnosis.findings;
        notes.extend(diagnosis.notes);
        let smallest = shrink::shrink(&mut examiner, failure.clone())?;
        example = Some(Example::of(smallest, &driver.profile)?);
    }

    let summary = Summary {
        verdict: if failures.is_empty() { Verdict::Pass } else { Verdict::Fail },
        bugs: findings.iter().map(|finding| finding.bug).collect(),
        remarks: notes.iter().filter_map(Note::remark).collect(),
        tests: results.into_iter().map(|result| result.test).collect(),
        findings,
        notes: notes.into_iter().map(Into::into).collect(),
    };
    Ok(Checked { summary, example, runs })
}
