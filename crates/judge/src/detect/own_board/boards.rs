//! What the boards in a program's output are: every frame, the first and the last, or the last alone.

use std::{thread, time::Duration};

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::{
    Cause, Result, Stall,
    own_board::{evolved, likeness},
    profile::{Pattern, Start, Verification},
    reference::Game,
};

use super::{
    FIRST_GENERATIONS, go_on,
    look::{Draft, Look},
    margins,
};
use crate::{
    detect::{
        guess::{COLUMNS, GENERATIONS, ROWS, exchanged},
        prober::Prober,
    },
    history::History,
};

const MORE_GENERATIONS: u64 = 7;
/// Enough for a few frames of a program that shows every tenth generation, or every twenty-fifth.
const MANY_GENERATIONS: u64 = 100;
/// Unrelated boards are less alike than this.
const RELATED: f64 = 0.25;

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
    if !settle_the_size(prober, &mut draft, seen.size)?
        || !settle_the_kind(prober, &mut draft, first)?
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

/// Proves that the frames have the size that it is told, or else finds the one that they always have.
/// `false` if that refutes the call.
fn settle_the_size(prober: &Prober<'_>, draft: &mut Draft, shown: Size) -> Result<bool> {
    /// A ring of ghost cells may be printed too, or be counted in the size and not printed.
    const RING: usize = 2;
    if draft.profile.sets(ROWS) {
        let told = draft.size;
        let (down, across) = (12, if draft.profile.sets(COLUMNS) { 24 } else { 12 });
        let grown = |size: Size, down: u64, across: u64| {
            Size::new(size.rows() as u64 + down, size.columns() as u64 + across)
        };
        let larger = draft.with_size(grown(told, down, across)?).look(prober, 1)?;
        let then = larger.seen.map(|seen| seen.size);
        let is_near = |a: usize, b: usize| a.abs_diff(b) <= RING;
        let is_as_told =
            is_near(shown.rows(), told.rows()) && is_near(shown.columns(), told.columns());
        if down != across && then == Some(grown(shown, across, down)?) {
            exchange_the_sides(draft)?;
            return Ok(true);
        }
        if is_as_told && then == Some(grown(shown, down, across)?) {
            return Ok(true);
        }
        // It may print small boards only, or refuse the other size.
        if is_as_told && (then.is_none() && draft.is_named || !prober.request.sizes.is_empty()) {
            draft.profile.sizes = vec![told];
            return Ok(true);
        }
        if draft.is_named && then == Some(shown) && shown.cells() < told.cells() {
            draft.profile.output.window = Some(shown);
            return Ok(true);
        }
        if !draft.give_up(ROWS) {
            return Ok(false);
        }
        let Some(seen) = draft.look(prober, FIRST_GENERATIONS)?.seen else { return Ok(false) };
        return settle_the_size(prober, draft, seen.size);
    }
    match prober.request.sizes.first() {
        Some(&stated) if shown.rows() + RING < stated.rows() => {
            draft.profile.output.window = Some(shown)
        }
        _ => draft.size = shown,
    }
    draft.profile.sizes = vec![draft.size];
    Ok(true)
}

fn exchange_the_sides(draft: &mut Draft) -> Result<()> {
    let profile = &mut draft.profile;
    for text in [&mut profile.run]
        .into_iter()
        .chain(&mut profile.stdin)
        .chain(profile.constants.values_mut())
    {
        *text = exchanged(text, ROWS, COLUMNS);
    }
    draft.size = Size::new(draft.size.columns() as u64, draft.size.rows() as u64)?;
    Ok(())
}

/// Sets `verify` and `start`, and proves the generations. `false` if the boards show nothing.
fn settle_the_kind(prober: &Prober<'_>, draft: &mut Draft, first: &Look) -> Result<bool> {
    if !draft.profile.sets_generations() {
        return with_a_fixed_count(prober, draft, first);
    }
    let frames = first.frames().len();
    if draft.profile.stdin_each.is_some() || frames > 2 && first.ran_out_of_time() && draft.is_named
    {
        draft.profile.verify = Verification::Frames;
        return Ok(true);
    }
    let longer =
        draft.look(prober, if frames > 2 { MORE_GENERATIONS } else { MANY_GENERATIONS })?;
    let more = longer.frames().len();
    if more > frames.max(2) && first.has_ended_well() || more > frames.max(2) && !first.was_ended()
    {
        // A program may count the start as a generation, which leaves it one frame short.
        draft.profile.verify = Verification::Frames;
        draft.profile.output.every = interval(prober, draft, &longer.frames())?;
        return Ok(true);
    }
    if frames <= 2 && more == frames && by_its_last_board(prober, draft, first)? {
        return Ok(true);
    }
    if !draft.give_up(GENERATIONS) {
        return Ok(false);
    }
    let as_it_is = draft.look(prober, FIRST_GENERATIONS)?;
    with_a_fixed_count(prober, draft, &as_it_is)
}

/// The fewest generations after which one board has become another, with edges of either kind.
fn generations_between(
    prober: &Prober<'_>,
    draft: &Draft,
    before: &Board,
    after: &Board,
) -> Result<Option<u64>> {
    if before.size() != after.size() || after.population() == 0 {
        return Ok(None);
    }
    for boundary in [Boundary::Dead, Boundary::Torus] {
        let history = History::of(Game { boundary, ..draft.profile.game() }, before, prober.stop)?;
        let counts = history.counts_for(after);
        // A board that has settled fits many, of which a round one was most likely meant.
        let round = counts.iter().find(|&&count| count > 0 && count % 100 == 0);
        if let Some(&count) = round.or(counts.iter().find(|&&count| count > 0)) {
            return Ok(Some(count));
        }
    }
    Ok(None)
}

/// The generations from frame to frame, if that is more than one.
fn interval(prober: &Prober<'_>, draft: &Draft, frames: &[&Board]) -> Result<Option<u64>> {
    let [_, second, third, ..] = frames[..] else { return Ok(None) };
    if likeness(&evolved(draft.profile.game(), second, 1, prober.stop)?, third) > 0.8 {
        return Ok(None);
    }
    Ok(generations_between(prober, draft, second, third)?
        .filter(|&count| count > 1 && second != third))
}

fn with_a_fixed_count(prober: &Prober<'_>, draft: &mut Draft, look: &Look) -> Result<bool> {
    let frames = look.frames();
    if frames.len() > 2 || look.was_ended() && !frames.is_empty() {
        let every = interval(prober, draft, &frames)?;
        let profile = &mut draft.profile;
        (profile.verify, profile.output.every, profile.endless) =
            (Verification::Frames, every, look.was_ended());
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
            let count = generations_between(prober, draft, first, last)?;
            let next = evolved(draft.profile.game(), first, 1, prober.stop)?;
            if count.is_some_and(|count| count > 1) && next != *last {
                (draft.profile.start, draft.profile.generations) = (Some(Start::Printed), count);
                return Ok(true);
            }
            (draft.profile.verify, draft.profile.generations) = (Verification::Frames, Some(1));
            Ok(first != last && likeness(&next, last) >= RELATED)
        }
        [last] => {
            for pattern in patterns(prober) {
                let Ok(start) = pattern.on(last.size()) else { continue };
                if start != *last
                    && let Some(count) = generations_between(prober, draft, &start, last)?
                {
                    (draft.profile.start, draft.profile.generations) =
                        (Some(Start::Pattern(pattern)), Some(count));
                    return Ok(true);
                }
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

fn patterns(prober: &Prober<'_>) -> Vec<Pattern> {
    vec![prober.request.start.clone().unwrap_or_else(Pattern::of_brazilian_courses)]
}

/// The number of generations that best explains a board, unless none does.
fn likeliest_steps(
    prober: &Prober<'_>,
    draft: &Draft,
    before: &Board,
    after: &Board,
) -> Result<Option<u64>> {
    let mut best = (RELATED, None);
    for steps in (0..=FIRST_GENERATIONS + 1).filter(|_| before.size() == after.size()) {
        let expected = evolved(draft.profile.game(), before, steps, prober.stop)?;
        let alike = likeness(&expected, after);
        if alike > best.0 {
            best = (alike, Some(steps));
        }
    }
    Ok(best.1)
}

/// For a program that is told its generations, and shows its last board with or without its first.
fn by_its_last_board(prober: &Prober<'_>, draft: &mut Draft, first: &Look) -> Result<bool> {
    /// Most programs that seed from a clock take its whole seconds.
    const TICK: Duration = Duration::from_millis(1050);
    let (after_one, after_two) = (draft.look(prober, 1)?, draft.look(prober, 2)?);
    let looks = [after_one.frames(), after_two.frames(), first.frames()];
    // More generations must show as more steps, though a bug may blur the later ones.
    let follows = |pairs: &[(&Board, &Board)]| -> Result<bool> {
        let mut steps = Vec::new();
        for (before, after) in pairs {
            steps.push(likeliest_steps(prober, draft, before, after)?);
        }
        Ok(steps[0].is_some() && steps.iter().any(|each| *each != steps[0]))
    };
    let start = match looks.each_ref().map(Vec::as_slice) {
        [&[a, b], &[c, d], &[e, f]] if follows(&[(a, b), (c, d), (e, f)])? => Start::Printed,
        [&[.., one], &[.., two], &[.., four]] => {
            let mut known = None;
            for pattern in patterns(prober) {
                let Ok(start) = pattern.on(one.size()) else { continue };
                let is_it = prober.request.start.is_some()
                    || generations_between(prober, draft, &start, four)?.is_some();
                if is_it && follows(&[(&start, one), (&start, two), (&start, four)])? {
                    known = Some(Start::Pattern(pattern));
                }
            }
            if known.is_none()
                && likeliest_steps(prober, draft, one, two)? == Some(1)
                && two != four
            {
                thread::sleep(TICK);
                known = (draft.look(prober, 1)?.frames().last() == Some(&one))
                    .then_some(Start::Repeatable);
            }
            let Some(known) = known else { return Ok(false) };
            known
        }
        _ => return Ok(false),
    };
    draft.profile.start = Some(start);
    Ok(true)
}
