//! Finds how to drive a program that makes its own board, and what in its output can be verified.
//!
//! Each of the `calls` is tried with the `constants` that look like settings. What the run shows is
//! then read as `boards`, or else as `counts`. A call that shows neither may still be `timed_only`.

mod boards;
mod calls;
mod constants;
mod count_lines;
mod counts;
mod finishing;
mod go_on;
pub(super) mod hints;
mod last_board;
mod look;
mod margins;
mod size;
mod timed_only;

use std::time::Instant;

use calls::Calls;
use lifebench_programs::{
    Cause, FaultKind, Result,
    profile::{Start, Verification},
};
use look::{Draft, Look};

use super::{
    Detected,
    guess::{GENERATIONS, ROWS},
    prober::{Prober, Progress},
};

/// Few, since some programs sleep between their frames.
const FIRST_GENERATIONS: u64 = 4;

/// `None` if nothing shows that the program plays the game at all.
pub(super) fn find(prober: &Prober<'_>) -> Result<Option<Detected>> {
    /// Once there is a profile, a better one is worth only a short wait.
    const SECONDS_FOR_A_BETTER_CALL: f64 = 5.0;
    let started = Instant::now();
    let mut seconds_allowed = 1.5 * prober.request.timeout;
    let mut calls = Calls::new(prober.request);
    let mut best: Option<Draft> = None;
    let mut without_evidence = Vec::new();
    let mut tries = 0;
    while started.elapsed().as_secs_f64() < seconds_allowed
        && let Some(draft) = calls.next()
    {
        prober.listener.progress(&|| Progress::Searching { tries });
        tries += 1;
        let (draft, first) = first_look(prober, draft)?;
        if first.ending().is_some_and(|cause| {
            matches!(cause, Cause::NotStarted { .. } | Cause::NotRunnable { .. })
        }) {
            return Ok(None);
        }
        // A program that has drawn some frames is worth a longer search for its settings.
        if best.is_none() && first.frames().len() > 2 {
            seconds_allowed = 4.5 * prober.request.timeout;
        }
        match understand(prober, &draft, &first)? {
            Some(found) if found.is_told_all() || found.is_guessed => {
                best = Some(found);
                break;
            }
            Some(found) if best.is_none() => {
                best = Some(found);
                seconds_allowed = started.elapsed().as_secs_f64() + SECONDS_FOR_A_BETTER_CALL;
            }
            Some(_) => {}
            None if first.has_ended_well() => without_evidence.push(draft.clone()),
            // Its own constants may keep it busy for long.
            None if first.ran_out_of_time() && !draft.is_guessed => {
                without_evidence.push(draft.clone());
            }
            None => {}
        }
        calls.learn(prober, &draft, &first, best.as_ref().map(|best| &best.profile))?;
    }
    if best.is_none() {
        best = timed_only::choose(prober, without_evidence)?;
    }
    best.map(|draft| finishing::finish(prober, draft, tries)).transpose()
}

/// Whether it cannot be a program that reads its board from standard input. Such a one would have taken
/// some of our answers for cells, or have a board of its own for when it is given none.
pub(super) fn is_surely_its_own(prober: &Prober<'_>, found: &Detected) -> Result<bool> {
    let profile = &found.profile;
    let is_a_number = |line: &str| line.contains('{');
    if !profile.makes_its_board() {
        return Ok(false);
    }
    if profile.typed(0).is_some() {
        return Ok(profile.stdin.as_deref().unwrap_or_default().lines().all(is_a_number));
    }
    // Our boards would be of no use to a program that gives no last one.
    if profile.endless {
        return Ok(true);
    }
    let threads = *profile.thread_counts().first().unwrap_or(&1);
    let size = found.basis.sizes[0];
    let mut draft =
        Draft { profile: profile.clone(), size, threads, is_guessed: false, is_named: true };
    let without = draft.look(prober, FIRST_GENERATIONS)?;
    draft.profile.stdin = Some(format!("6 6\n{}", "0 1 1 0 1 0\n".repeat(6)));
    let with = draft.look(prober, FIRST_GENERATIONS)?;
    let size_in = |look: &Look| look.seen.as_ref().map(|seen| seen.size);
    let may_vary = matches!(profile.start, None | Some(Start::Printed));
    Ok(size_in(&with) == size_in(&without) && (may_vary || with.frames() == without.frames()))
}

/// With other values for its constants, unless the program breaks under those.
fn first_look(prober: &Prober<'_>, draft: Draft) -> Result<(Draft, Look)> {
    let look = draft.look(prober, FIRST_GENERATIONS)?;
    let has_broken = |look: &Look| {
        look.ending()
            .is_some_and(|cause| cause == Cause::NotRebuilt || cause.kind() == FaultKind::Crashed)
    };
    // A pattern may lie outside a smaller board.
    if has_broken(&look) && !draft.is_guessed && draft.has_constant_for(ROWS) {
        let mut as_it_is = draft.clone();
        as_it_is.give_up(ROWS);
        let again = as_it_is.look(prober, FIRST_GENERATIONS)?;
        if !has_broken(&again) {
            return Ok((as_it_is, again));
        }
    }
    Ok((draft, look))
}

/// The draft with a way to verify the program, if there is one.
fn understand(prober: &Prober<'_>, draft: &Draft, first: &Look) -> Result<Option<Draft>> {
    let by_boards = boards::understand(prober, draft, first)?;
    // Counts say more than a corner of the board, or its first few frames.
    let is_partial = |found: &Draft| {
        let has_few_frames =
            found.profile.verify == Verification::Frames && first.frames().len() < 8;
        let stops_showing = !found.profile.sets_generations()
            && (draft.profile.sets(GENERATIONS) || has_few_frames);
        found.profile.output.window.is_some() || stops_showing
    };
    if by_boards.as_ref().is_some_and(|found| !is_partial(found)) {
        return Ok(by_boards);
    }
    Ok(counts::understand(prober, draft, first)?.or(by_boards))
}
