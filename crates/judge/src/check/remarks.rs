//! What the tests show of a program beside its being right or wrong.

use lifebench_programs::{FaultKind, Result, Tally};

use super::{
    battery::{Tested, Topic},
    case::Case,
    examiner::Examiner,
    summary::{Note, Status},
};

/// So many cell updates keep a thread alive for long enough to be counted.
const CELLS_TO_SHOW_THREADS: u64 = 50_000_000;
/// Threads are looked for at every thirtieth of a run, so those of a program that works for less than this share
/// of its time can come and go unseen.
const LEAST_BUSY_SHARE: f64 = 0.1;

pub(super) fn notes(examiner: &Examiner<'_>, results: &[Tested]) -> Vec<Note> {
    let mut notes = Vec::new();
    let slow = results.iter().filter(|result| result.test.status == Status::Slow);
    let tests: Vec<String> = slow.map(|result| result.test.name.clone()).collect();
    if !tests.is_empty() {
        notes.push(Note::TooSlowFor { tests });
    }
    let Tally { runs, stalls } = examiner.driver.tally();
    if stalls > 0 {
        let is_fault = examiner.trials().iter().any(|trial| trial.fault() == Some(FaultKind::Hung));
        notes.push(Note::Stalled { stalls, runs, is_fault });
    }
    notes.extend(examiner.exit_status.map(Note::ExitStatus));
    notes
}

/// Compares the threads that it really had, on the most that it was given and on the fewest.
pub(super) fn ignored_threads(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
) -> Result<Option<Note>> {
    let is_long_run =
        |result: &&Tested| result.topic == Topic::Repeats && !result.trials.is_empty();
    let Some(Tested { trials, .. }) = results.iter().rfind(is_long_run) else { return Ok(None) };
    let (fewest, most) = (examiner.base_threads, trials[0].case.threads);
    let counts: Vec<usize> = trials.iter().filter_map(|trial| trial.usage.threads_seen).collect();
    // One count alone may have missed brief threads.
    let [seen, _, ..] = counts[..] else { return Ok(None) };
    if most <= fewest || counts.iter().any(|&count| count != seen) || examiner.has_hung(fewest) {
        return Ok(None);
    }
    let on_fewest = examiner.run_counting_threads(examiner.on_base(&trials[0].case))?;
    if on_fewest.usage.threads_seen != Some(seen) {
        return Ok(None);
    }
    // On a busy machine or a small board, a runtime's start may have been all that was seen of those runs.
    let case = &trials[0].case;
    let least = 8 * case.generations;
    let longer_cases = [least.max(CELLS_TO_SHOW_THREADS / case.board.size().cells()), least]
        .map(|generations| examiner.with_any_built_in_count(Case { generations, ..case.clone() }));
    let longest = match longer_cases.into_iter().find(|longer| !examiner.is_too_slow(longer)) {
        Some(longer) => examiner.run_counting_threads(longer)?.usage,
        None => trials[0].usage,
    };
    let mostly_slept =
        longest.cpu_seconds.is_some_and(|busy| busy < LEAST_BUSY_SHARE * longest.seconds);
    if longest.threads_seen > Some(seen) || mostly_slept {
        return Ok(None);
    }
    Ok(Some(Note::IgnoresThreads { seen, fewest, most }))
}
