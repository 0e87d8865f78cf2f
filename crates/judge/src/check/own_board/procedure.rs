//! The steps of a check, and the verdict that follows from them.

use lifebench_programs::{
    Cause, Driver, Error, Fault, FaultKind, Listener, Profile, Result, Stop,
    profile::{Group, Start, Verification},
};

use super::{
    coverage::Coverage,
    plan::Plan,
    trials::{Threaded, Trials},
    watcher::{Run, Standing, Watcher},
};
use crate::check::{
    case::Failure,
    demands::{self, Demand},
    diagnosis::{Diagnosis, from_spans},
    examiner::Progress,
    example::Example,
    findings::{Bug, Evidence},
    procedure::Checked,
    summary::{Basis, Note, Status, Summary, Test, TestMessage, Verdict},
};

/// What has been found so far.
#[derive(Default)]
struct Results {
    tests: Vec<Test>,
    diagnosis: Diagnosis,
    /// The first run that failed a test.
    failed: Option<Run>,
}

impl Results {
    fn add(&mut self, name: &str, group: Group, status: Status, message: Option<TestMessage>) {
        self.tests.push(Test {
            name: name.to_owned(),
            group,
            status,
            message: message.map(Into::into),
        });
    }

    /// A pass, unless there is a `culprit`.
    fn judge(&mut self, name: &str, group: Group, culprit: Option<&Run>) {
        let failure = culprit.and_then(Run::failure);
        let status = if failure.is_some() { Status::Fail } else { Status::Pass };
        self.add(name, group, status, failure.map(TestMessage::Failed));
        self.failed = self.failed.take().or(culprit.cloned());
    }
}

/// For a profile with `verify = "none"`.
pub(in crate::check) fn unverifiable() -> Checked {
    let summary = Summary::undriven("evidence", TestMessage::ShowsNothing);
    Checked { summary, example: None, runs: 0 }
}

pub(in crate::check) fn check(
    driver: &Driver,
    stop: Stop,
    listener: &dyn Listener<Progress>,
) -> Result<Checked> {
    let profile = &driver.profile;
    let watcher = Watcher::new(driver, stop, listener);
    let plan = Plan::of(profile)?;
    let mut trials = Trials { watcher, plan, coverage: Coverage::default(), excused: Vec::new() };
    let no_case =
        || Error::BadRequest("no thread count divides the rows of any of the sizes".to_owned());
    let mut first = trials.first_run()?.ok_or_else(no_case)?;
    if trials.falls_back_on_its_constants(&first)? {
        trials.coverage = Coverage::default();
        first = trials.first_run()?.ok_or_else(no_case)?;
    }
    let base_setting = first.setting;
    let mut results = Results::default();
    if !first.has_evidence() {
        // A program that has drawn its board has been driven rightly, whatever it does next.
        let has_drawn =
            first.series.boards().count() > 0 && matches!(first.standing, Standing::Broke(_));
        if !has_drawn {
            return Ok(without_a_verdict(driver, &first, None));
        }
        results.judge("generations", Group::Generations, Some(&first));
        note_a_hang(&first, &mut results.diagnosis, Evidence::HangsAfterOneFrame);
        return Ok(conclude(driver, results, &trials.coverage));
    }

    let base = trials.on_the_base_count(first)?;
    let sequential = match from_spans::examine(&base, profile, stop, &mut results.diagnosis)? {
        Ok(sequential) => sequential,
        Err(doubt) => {
            let wrong = base.iter().find(|run| run.is_at_fault()).unwrap_or(&base[0]);
            return Ok(without_a_verdict(driver, wrong, Some(Note::NotUnderstood(doubt))));
        }
    };
    results.judge("rule", Group::Rule, sequential.against_the_rule);
    if sequential.at_the_edges.is_some() || trials.coverage.shows_the_edges(profile) {
        judge_edges(&sequential, &mut results);
    }
    judge_generations(&base, &sequential, &mut results);

    let threaded = trials.with_threads(base_setting.threads)?;
    for test in &threaded {
        judge_threads(test, &sequential, profile, &mut results);
    }
    let findings = &mut results.diagnosis.findings;
    // A race spoils the seams too, and may have done so alike in two runs.
    if findings.iter().any(|finding| finding.bug == Bug::Race) {
        findings.retain(|finding| finding.bug != Bug::Seams);
    }
    if base_setting.threads == 1 {
        require_some_threads(&threaded, &mut results);
    }
    results.diagnosis.notes.extend(trials.excused.iter().cloned().map(Note::NotTested));
    results.diagnosis.notes.extend(ignored_threads(&base, &threaded));
    let poisoned = trials.with_a_poisoned_heap(base_setting)?;
    if sequential.is_right() {
        judge_memory(&poisoned, &mut results);
    } else if !sequential.has_a_new_fault(&poisoned[0], &base[0]) {
        let message = Some(TestMessage::OnlyAnothersFault);
        results.add("poisoned-heap", Group::Memory, Status::Pass, message);
    }
    let status = base.iter().find_map(|run| run.exit_status).filter(|_| !profile.any_exit_status);
    results.diagnosis.notes.extend(status.map(Note::ExitStatus));
    Ok(conclude(driver, results, &trials.coverage))
}

fn note_a_hang(run: &Run, diagnosis: &mut Diagnosis, evidence: fn(Failure) -> Evidence) {
    if let Some(failure) = run.failure().filter(|failure| failure.fault.kind() == FaultKind::Hung) {
        diagnosis.add(evidence(failure));
    }
}

fn judge_edges(sequential: &from_spans::Sequential<'_>, results: &mut Results) {
    if sequential.at_the_edges.is_some() || sequential.is_step_known {
        results.judge("edges", Group::Edges, sequential.at_the_edges);
    } else {
        results.add("edges", Group::Edges, Status::Skipped, Some(TestMessage::OnlyAnothersFault));
    }
}

/// A run that falls silent or ends early may only have stopped printing, so that is neither fault nor pass.
fn judge_generations(base: &[Run], sequential: &from_spans::Sequential<'_>, results: &mut Results) {
    let is_unfinished =
        |run: &&Run| run.has_evidence() && matches!(run.standing, Standing::Silent(_));
    match base.iter().find(is_unfinished).and_then(Run::failure) {
        Some(failure) if sequential.in_the_long_run.is_none() => {
            let message = Some(TestMessage::Failed(failure));
            results.add("generations", Group::Generations, Status::Error, message);
        }
        // Nothing shows that a program whose step is unknown goes on as it began.
        _ if !sequential.is_step_known && sequential.in_the_long_run.is_none() => {
            let message = Some(TestMessage::OnlyAnothersFault);
            results.add("generations", Group::Generations, Status::Skipped, message);
        }
        _ => results.judge("generations", Group::Generations, sequential.in_the_long_run),
    }
}

/// A program that takes a thread count may refuse some, but not all but one.
fn require_some_threads(threaded: &[Threaded], results: &mut Results) {
    let is_tested = results.tests.iter().any(|test| test.group == Group::Threads);
    if let Some(first) = threaded.first().filter(|_| !is_tested) {
        let message = first.runs.iter().find_map(Run::failure).map(TestMessage::Failed);
        results.add(&first.name, Group::Threads, Status::Error, message);
    }
}

fn judge_threads(
    test: &Threaded,
    sequential: &from_spans::Sequential<'_>,
    profile: &Profile,
    results: &mut Results,
) {
    let Some(run) = test.runs.iter().find(|run| run.is_at_fault()) else {
        match test.runs.iter().find_map(Run::failure) {
            None if test.runs.iter().all(Run::is_reordered) => {
                let message = Some(TestMessage::RowsInAnotherOrder);
                results.add(&test.name, Group::Threads, Status::Error, message);
            }
            None => results.judge(&test.name, Group::Threads, None),
            Some(failure) if failure.fault.kind() == FaultKind::Slow => {
                results.add(
                    &test.name,
                    Group::Threads,
                    Status::Slow,
                    Some(TestMessage::Failed(failure)),
                );
            }
            // That may as well be a bug of its gathering, so it earns no pass.
            Some(failure) if failure.fault.cause == Cause::Jumbled => {
                let message = Some(TestMessage::Failed(failure));
                results.add(&test.name, Group::Threads, Status::Error, message);
            }
            // It may refuse this count or this board.
            Some(failure) => results.diagnosis.notes.push(Note::NotTested(failure)),
        }
        return;
    };
    let control = test.control.as_ref().expect("a run at fault has its control");
    let adds_a_fault = !sequential.is_right() && sequential.has_a_new_fault(run, control);
    let is_size_a_constant = profile.constants.values().any(|value| value.contains("{rows}"));
    if control.is_right() || adds_a_fault {
        let at_fault = test.runs.iter().filter(|run| run.is_at_fault());
        results.judge(
            &test.name,
            Group::Threads,
            at_fault.min_by_key(|run| run.setting.generations),
        );
        note_a_hang(run, &mut results.diagnosis, Evidence::Hangs);
        from_spans::examine_threads(&test.runs, sequential, &mut results.diagnosis);
    } else if !sequential.is_right() {
        results.add(&test.name, Group::Threads, Status::Pass, Some(TestMessage::OnlyAnothersFault));
    } else if is_size_a_constant || !control.is_at_fault() {
        // Its author never said that the constant may have this value.
        results.diagnosis.notes.extend(control.failure().map(Note::NotTested));
    } else {
        results.judge(&format!("board-{}", control.setting.size), Group::Boards, Some(control));
    }
}

/// Compares the threads that it really had, on the most that it was given and on the fewest.
fn ignored_threads(base: &[Run], threaded: &[Threaded]) -> Option<Note> {
    let (on_fewest, on_most) = (base.last()?, threaded.last()?.runs.first()?);
    let (fewest, most) = (on_fewest.setting.threads, on_most.setting.threads);
    let seen = on_fewest.threads_seen?;
    let all = || threaded.iter().flat_map(|test| &test.runs);
    let is_alike = on_most.threads_seen == Some(seen)
        && all().all(|run| run.is_right() && run.threads_seen.is_none_or(|count| count == seen));
    // Threads that last for one generation of a small board are too brief to be seen.
    (is_alike && seen > 1 && most > fewest).then_some(Note::IgnoresThreads { seen, fewest, most })
}

fn judge_memory(runs: &[Run], results: &mut Results) {
    let culprit = runs.iter().find(|run| run.is_at_fault());
    if culprit.is_some() || runs[0].is_right() {
        results.judge("poisoned-heap", Group::Memory, culprit);
    }
    if runs.iter().all(Run::is_at_fault) {
        let clean = crate::check::Setting { is_poisoned: false, ..runs[0].setting };
        results.diagnosis.add(Evidence::ChangesWithNewMemory(clean));
    }
}

fn without_a_verdict(driver: &Driver, run: &Run, note: Option<Note>) -> Checked {
    let too_few = || Failure { setting: run.setting, fault: Fault::from(Cause::TooFewFrames) };
    let failure = run.failure().unwrap_or_else(too_few);
    let mut summary = Summary::undriven("first-run", TestMessage::Failed(failure));
    summary.notes.extend(note.map(Into::into));
    Checked { summary, example: None, runs: driver.tally().runs }
}

fn conclude(driver: &Driver, results: Results, coverage: &Coverage) -> Checked {
    let profile = &driver.profile;
    let Results { tests, diagnosis: Diagnosis { findings, mut notes }, failed } = results;
    let slow = tests.iter().filter(|test| test.status == Status::Slow);
    let slow: Vec<String> = slow.map(|test| test.name.clone()).collect();
    let verdict = if failed.is_some() {
        Verdict::Fail
    } else if !coverage.is_enough_for_a_pass() {
        notes.insert(0, Note::StartTooWeak);
        Verdict::Error
    } else if !slow.is_empty() {
        notes.insert(0, Note::TooSlowFor { tests: slow });
        Verdict::Error
    } else if tests.iter().any(|test| test.status == Status::Error) {
        Verdict::Error
    } else {
        Verdict::Pass
    };
    if verdict == Verdict::Fail && findings.is_empty() {
        notes.insert(0, in_place_of_a_bug(&tests));
    }
    let basis = Basis::of(profile);
    if basis == Basis::Population {
        notes.push(Note::OnlyCounts);
    }
    if verdict != Verdict::Fail {
        notes.push(coverage.note());
    }
    let summary = Summary {
        verdict,
        evidence: Some(basis),
        bugs: findings.iter().map(|finding| finding.bug).collect(),
        remarks: notes.iter().filter_map(Note::remark).collect(),
        tests,
        findings,
        notes: notes.into_iter().map(Into::into).collect(),
        demands: limits_of(profile, coverage, verdict).into_iter().map(Into::into).collect(),
    };
    Checked {
        summary,
        example: failed.as_ref().and_then(Example::of_run),
        runs: driver.tally().runs,
    }
}

/// What the failed tests have in common, when no bug could be named.
fn in_place_of_a_bug(tests: &[Test]) -> Note {
    let failed = || tests.iter().filter(|test| test.status == Status::Fail);
    if failed().all(|test| test.name.ends_with("uneven")) {
        return Note::OnlyUnevenBandsFail;
    }
    // This test exists only if the others had to be run on several threads.
    let is_base_one_thread = !tests.iter().any(|test| test.name == "1-thread");
    let only_threads_fail = failed().all(|test| test.group == Group::Threads);
    Note::NoKnownBug { is_right_on_one_thread: is_base_one_thread && only_threads_fail }
}

/// What the verdict does not cover.
fn limits_of(profile: &Profile, coverage: &Coverage, verdict: Verdict) -> Vec<Demand> {
    let mut limits = vec![Demand::ItsOwnStart];
    limits.extend(demands::of(profile));
    // A console game has no threads to be told about.
    limits.retain(|demand| match demand {
        Demand::SquareBoards => false,
        Demand::NoThreadCount => profile.threads.is_empty(),
        Demand::Threads(counts) => counts != &[1],
        _ => true,
    });
    if profile.sizes.is_empty() {
        limits.push(Demand::SmallBoards);
    }
    if !coverage.shows_the_edges(profile) {
        // Nothing is known of where life went after a count was wrong.
        if verdict != Verdict::Fail || profile.verify != Verification::Population {
            limits.push(Demand::NoEdges);
        }
    } else if profile.boundary.is_none() {
        limits.push(Demand::EitherEdges);
    }
    if profile.start == Some(Start::Repeatable) && profile.verify == Verification::Exact {
        limits.push(Demand::NotTheFirstGeneration);
    }
    limits
}
