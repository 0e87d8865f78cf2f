//! The steps of a check, in order.

use lifebench_programs::{
    Driver, Error, FaultKind, Listener, Result, Stop,
    profile::{Group, Verification},
};

use super::{
    battery::{self, Tested, Topic},
    built_in,
    case::Trial,
    demands, diagnosis,
    examiner::{Examiner, Progress},
    example::Example,
    findings::{Bug, Finding},
    first_board::{self, Undriven},
    own_board, remarks, shrink,
    summary::{Basis, Note, Status, Summary, TestMessage, Verdict},
};
use crate::relation::Doubt;

pub const DEFAULT_TIMEOUT_SECONDS: f64 = 20.0;

pub struct Checked {
    pub summary: Summary,
    pub example: Option<Example>,
    /// The runs of the tests, without those of the diagnosis.
    pub runs: usize,
}

/// Tests a program on the sizes and thread counts that its profile allows.
pub fn check(driver: &Driver, stop: Stop, listener: &dyn Listener<Progress>) -> Result<Checked> {
    match driver.profile.verify {
        Verification::None => Ok(own_board::unverifiable()),
        _ if driver.profile.makes_its_board() => own_board::check(driver, stop, listener),
        Verification::Exact => on_our_boards(driver, stop, listener),
        _ => Err(Error::BadRequest(
            "only a program whose every cell can be verified can be checked".to_owned(),
        )),
    }
}

fn on_our_boards(
    driver: &Driver,
    stop: Stop,
    listener: &dyn Listener<Progress>,
) -> Result<Checked> {
    let mut examiner = Examiner::new(driver, stop, listener);
    if let Err(undriven) = first_board::find_the_base_count(&mut examiner)? {
        return not_driven(&examiner, undriven);
    }
    let mut results = battery::without_threads(&mut examiner)?;
    let trials = battery::trials_of(&results, &[Topic::Ring, Topic::Generations]);
    if let Some(&wrong) = trials.iter().find(|trial| trial.is_wrong())
        && let Some(doubt) = first_board::doubt_the_profile(&mut examiner)?
    {
        return not_driven(&examiner, Undriven { doubt, trial: wrong.clone() });
    }
    results.extend(battery::the_rest(&mut examiner)?);
    let ignored_threads = remarks::ignored_threads(&mut examiner, &results)?;
    if results.iter().all(|result| result.test.status != Status::Fail) {
        results.extend(battery::stray_fault(&examiner));
    }
    let mut notes = remarks::notes(&examiner, &results);
    let runs = examiner.runs();

    let doubt = built_in::withdraw_doubtful_failures(&examiner, &mut results)?;

    let has = |status: Status| results.iter().any(|result| result.test.status == status);
    let mut verdict = Verdict::Pass;
    let mut findings = Vec::new();
    let mut example = None;
    if let Some(doubt) = doubt {
        verdict = Verdict::Error;
        notes.insert(0, Note::NotUnderstood(doubt));
    } else if has(Status::Fail) {
        verdict = Verdict::Fail;
        let diagnosis = diagnosis::diagnose(&mut examiner, &mut results)?;
        findings = diagnosis.findings;
        // Where no bug is named, these say most of what to mend.
        notes.splice(0..0, diagnosis.notes);
        let smallest = shrink::shrink(&mut examiner, first_to_mend(&results, &findings).clone())?;
        example = Some(Example::of(smallest, &driver.profile)?);
    } else if let Some(note) = what_never_ran(&examiner, &results) {
        verdict = Verdict::Error;
        notes.insert(0, note);
    } else if has(Status::Error) || has(Status::Skipped) {
        verdict = Verdict::Error;
    }
    if !fails_with_threads(&results) {
        notes.extend(ignored_threads);
    }

    let summary = Summary {
        verdict,
        evidence: Some(Basis::Board),
        bugs: findings.iter().map(|finding| finding.bug).collect(),
        remarks: notes.iter().filter_map(Note::remark).collect(),
        tests: results.into_iter().map(|result| result.test).collect(),
        findings,
        notes: notes.into_iter().map(Into::into).collect(),
        demands: demands::of(&driver.profile).into_iter().map(Into::into).collect(),
    };
    Ok(Checked { summary, example, runs })
}

/// A fault that comes only with more threads shows that their count is used.
fn fails_with_threads(results: &[Tested]) -> bool {
    let mut tests = results.iter().map(|result| &result.test);
    tests.any(|test| test.group == Group::Threads && test.status == Status::Fail)
}

fn not_driven(examiner: &Examiner<'_>, Undriven { doubt, trial }: Undriven) -> Result<Checked> {
    let example = Example::of(trial, &examiner.driver.profile)?;
    let mut summary =
        Summary::undriven("first-board", TestMessage::Failed(example.failure.clone()));
    if doubt != Doubt::NoBoard {
        summary.notes.push(Note::NotUnderstood(doubt).into());
    }
    Ok(Checked { summary, example: Some(example), runs: examiner.runs() })
}

/// A run that shows the first bug. There must be a failed test.
fn first_to_mend<'a>(results: &'a [Tested], findings: &[Finding]) -> &'a Trial {
    let bug = findings.first().map(|finding| finding.bug);
    let failed = results.iter().filter(|result| result.test.status == Status::Fail);
    let wrong = failed.flat_map(|result| {
        let trials = result.trials.iter().filter(|trial| trial.is_wrong());
        trials.map(move |trial| (result.test.group, trial))
    });
    let shows_it = |group: Group, trial: &Trial| match bug {
        Some(Bug::Deadlock) => trial.fault() == Some(FaultKind::Hung),
        _ => Some(group) == bug.map(Bug::group),
    };
    // A wrong board shows more than a crash.
    let first =
        wrong.min_by_key(|&(group, trial)| (!shows_it(group, trial), trial.board().is_none()));
    first.expect("a test fails by a wrong trial").1
}

/// A pass needs a finished run in every group of tests, and on every thread count.
fn what_never_ran(examiner: &Examiner<'_>, results: &[Tested]) -> Option<Note> {
    let of_group = |group: Group| results.iter().filter(move |result| result.test.group == group);
    let mut groups = Group::ALL.to_vec();
    groups.retain(|&group| {
        of_group(group).count() > 0 && of_group(group).all(|result| result.trials.is_empty())
    });

    let trials = || results.iter().flat_map(|result| &result.trials);
    let mut threads = examiner.driver.profile.thread_counts();
    threads.retain(|&count| {
        examiner.sizes().even(first_board::FIRST_SIDE, count).is_some()
            && trials().all(|trial| trial.case.threads != count)
    });
    if groups.is_empty() && threads.is_empty() {
        return None;
    }
    Some(Note::NeverFinished { groups: groups.iter().map(Group::to_string).collect(), threads })
}
