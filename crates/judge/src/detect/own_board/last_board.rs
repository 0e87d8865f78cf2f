//! The start of a program that is told its generations, and shows its last board with or without its first.

use std::{thread, time::Duration};

use lifebench_engine::Board;
use lifebench_programs::{
    Result,
    own_board::{evolved, likeness},
    profile::Start,
};

use super::{
    FIRST_GENERATIONS,
    boards::{RELATED, generations_between},
    look::{Draft, Look},
};
use crate::detect::prober::Prober;

/// `None` if no start is known from which its last boards follow.
pub(super) fn find_the_start(
    prober: &Prober<'_>,
    draft: &Draft,
    first: &Look,
) -> Result<Option<Start>> {
    let (after_one, after_two) = (draft.look(prober, 1)?, draft.look(prober, 2)?);
    let looks = [after_one.frames(), after_two.frames(), first.frames()];
    let looks = looks.each_ref().map(Vec::as_slice);
    if let [&[a, b], &[c, d], &[e, f]] = looks
        && steps_grow(prober, draft, [(a, b), (c, d), (e, f)])?
    {
        return Ok(Some(Start::Printed));
    }
    let [&[.., one], &[.., two], &[.., four]] = looks else { return Ok(None) };
    let pattern = prober.request.likeliest_start();
    if let Ok(start) = pattern.on(one.size()) {
        let is_its_start = prober.request.start.is_some()
            || !generations_between(prober, draft, &start, four)?.is_empty();
        if is_its_start && steps_grow(prober, draft, [one, two, four].map(|end| (&start, end)))? {
            return Ok(Some(Start::Pattern(pattern)));
        }
    }
    let is_one_game = likeliest_steps(prober, draft, one, two)? == Some(1) && two != four;
    Ok((is_one_game && repeats_later(prober, draft, one)?).then_some(Start::Repeatable))
}

/// Most programs that seed from a clock take its whole seconds, so runs close together prove nothing.
fn repeats_later(prober: &Prober<'_>, draft: &Draft, after_one: &Board) -> Result<bool> {
    thread::sleep(Duration::from_millis(1050));
    Ok(draft.look(prober, 1)?.frames().last() == Some(&after_one))
}

/// `runs` has the start and the end of ever longer runs. More generations must show as more steps,
/// though a bug may blur the later ones.
fn steps_grow(prober: &Prober<'_>, draft: &Draft, runs: [(&Board, &Board); 3]) -> Result<bool> {
    let mut steps = Vec::new();
    for (start, end) in runs {
        steps.push(likeliest_steps(prober, draft, start, end)?);
    }
    Ok(steps[0].is_some() && steps.iter().any(|each| *each != steps[0]))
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
