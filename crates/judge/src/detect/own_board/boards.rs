//! What the boards in a program's output are: every frame, the first and the last, or the last alone.

use lifebench_engine::{Board, Boundary};
use lifebench_programs::{
    Cause, Result, Stall,
    own_board::{evolved, likeness},
    profile::{Start, Verification},
    reference::Game,
};

use super::{
    FIRST_GENERATIONS, go_on, last_board,
    look::{Draft, Look},
    margins, size,
};
use crate::{
    detect::{guess::GENERATIONS, prober::Prober},
    history::History,
};

const MORE_GENERATIONS: u64 = 7;
/// Enough for a few frames of a program that shows every tenth generation, or every twenty-fifth.
const MANY_GENERATIONS: u64 = 100;
/// Unrelated boards are less alike than this.
pub(super) const RELATED: f64 = 0.25;

pub(super) fn understand(
    prober: &Prober<'_>,
    draft: &Draft,
    first: &Look,
) -> Result<Option<Draft>> {
    if first.seen.is_none() && !is_worth_a_wait(draft, first) {
        return Ok(None);
    }
    let (mut draft, better) = match go_on::find(prober, draft, first)? {
        Some((answered, look)) => (answered, Some(look)),
        None if is_worth_a_wait(draft, first) => (
            draft.clone(),
            Some(draft.look_for(prober, FIRST_GENERATIONS, prober.request.timeout)?),
        ),
        None => (draft.clone(), None),
    };
    let first = better.as_ref().unwrap_or(first);
    let Some(seen) = &first.seen else { return Ok(None) };
    draft.profile.output = seen.output.clone();
    if !size::settle(prober, &mut draft, seen.size)? || !settle_the_kind(prober, &mut draft, first)?
    {
        return Ok(None);
    }
    if draft.profile.output.window.is_some() && draft.profile.verify != Verification::Frames {
        return Ok(None);
    }
    margins::settle_with_the_edges(prober, &mut draft, first)?;
    Ok(Some(draft))
}

/// Whether it may only be slow, or asleep. A console game that spins after its first frame is neither.
fn is_worth_a_wait(draft: &Draft, look: &Look) -> bool {
    const MOST_CELLS_OF_A_CONSOLE_GAME: u64 = 1000;
    let Some(Cause::OutOfTime { stall, .. }) = look.ending() else { return false };
    match look.frames()[..] {
        [] => {
            !draft.is_guessed
                && !draft.profile.sets_generations()
                && look.observation.stdout.len() < 1000
        }
        [only] => stall == Stall::Idle || only.size().cells() > MOST_CELLS_OF_A_CONSOLE_GAME,
        [_, _] => true,
        _ => false,
    }
}

/// Sets `verify` and `start`, and proves the generations. `false` if the boards show nothing.
fn settle_the_kind(prober: &Prober<'_>, draft: &mut Draft, first: &Look) -> Result<bool> {
    if !draft.profile.sets_generations() {
        return with_a_fixed_count(prober, draft, first);
    }
    let frames = first.frames().len();
    // A program that sleeps would show no more in a longer run, but it shows fewer in a shorter one.
    let sleeps_between_frames =
        frames > 2 && first.ran_out_of_time() && draft.look(prober, 1)?.frames().len() < frames;
    if draft.profile.stdin_each.is_some() || sleeps_between_frames {
        draft.profile.verify = Verification::Frames;
        return Ok(true);
    }
    let longer =
        draft.look(prober, if frames > 2 { MORE_GENERATIONS } else { MANY_GENERATIONS })?;
    let more = longer.frames().len();
    if more > frames.max(2) && !first.was_ended() {
        draft.profile.verify = Verification::Frames;
        draft.profile.output.every = interval(prober, draft, &longer.frames())?;
        return Ok(true);
    }
    if frames <= 2 && more == frames {
        draft.profile.start = last_board::find_the_start(prober, draft, first)?;
        if draft.profile.start.is_some() {
            return Ok(true);
        }
    }
    if !draft.give_up(GENERATIONS) {
        return Ok(false);
    }
    let as_it_is = draft.look(prober, FIRST_GENERATIONS)?;
    with_a_fixed_count(prober, draft, &as_it_is)
}

/// The numbers of generations after which one board has become another, with edges of either kind. A board
/// that has settled has many.
pub(super) fn generations_between(
    prober: &Prober<'_>,
    draft: &Draft,
    before: &Board,
    after: &Board,
) -> Result<Vec<u64>> {
    if before.size() != after.size() || after.population() == 0 {
        return Ok(Vec::new());
    }
    for boundary in [Boundary::Dead, Boundary::Torus] {
        let history = History::of(Game { boundary, ..draft.profile.game() }, before, prober.stop)?;
        let mut counts = history.counts_for(after);
        counts.retain(|&count| count > 0);
        if !counts.is_empty() {
            return Ok(counts);
        }
    }
    Ok(Vec::new())
}

/// Of several counts that fit, any would be a guess, and would label its times.
fn the_only(counts: &[u64]) -> Option<u64> {
    if let [only] = counts { Some(*only) } else { None }
}

/// The generations from frame to frame, if that is more than one.
fn interval(prober: &Prober<'_>, draft: &Draft, frames: &[&Board]) -> Result<Option<u64>> {
    let [_, second, third, ..] = frames[..] else { return Ok(None) };
    if likeness(&evolved(draft.profile.game(), second, 1, prober.stop)?, third) > 0.8 {
        return Ok(None);
    }
    let counts = generations_between(prober, draft, second, third)?;
    Ok(counts.first().copied().filter(|&count| count > 1 && second != third))
}

fn with_a_fixed_count(prober: &Prober<'_>, draft: &mut Draft, look: &Look) -> Result<bool> {
    let frames = look.frames();
    let was_cut_short = look.was_ended() && !frames.is_empty();
    if frames.len() > 2 || was_cut_short {
        let every = interval(prober, draft, &frames)?;
        let profile = &mut draft.profile;
        profile.verify = Verification::Frames;
        profile.output.every = every;
        profile.endless = look.was_ended();
        if look.has_ended_well() {
            // The start may be one of the frames, and a round number was most likely meant.
            let count = frames.len() as u64;
            let steps = if count.is_multiple_of(5) { count } else { count - 1 };
            profile.generations = Some(steps * every.unwrap_or(1));
        }
        return Ok(true);
    }
    match frames[..] {
        [first, last] => {
            let counts = generations_between(prober, draft, first, last)?;
            let next = evolved(draft.profile.game(), first, 1, prober.stop)?;
            if !counts.is_empty() && next != *last {
                draft.profile.start = Some(Start::Printed);
                draft.profile.generations = the_only(&counts);
                return Ok(true);
            }
            (draft.profile.verify, draft.profile.generations) = (Verification::Frames, Some(1));
            Ok(first != last && likeness(&next, last) >= RELATED)
        }
        [last] => {
            let pattern = prober.request.likeliest_start();
            if let Ok(start) = pattern.on(last.size())
                && start != *last
                && let counts @ [_, ..] = &generations_between(prober, draft, &start, last)?[..]
            {
                draft.profile.start = Some(Start::Pattern(pattern));
                draft.profile.generations = the_only(counts);
                return Ok(true);
            }
            // It has drawn its board, and then crashed.
            draft.profile.verify = Verification::Frames;
            let has_crashed =
                matches!(look.ending(), Some(Cause::Crashed(signal)) if signal.starts_with("SIG"));
            // Under MPI it may only want another number of ranks.
            Ok(has_crashed && !draft.is_guessed && !draft.profile.runs_under_mpi())
        }
        _ => Ok(false),
    }
}
