//! A console game asks after each frame whether to go on. This finds the answer, and the one that ends it.

use lifebench_programs::Result;

use super::{
    FIRST_GENERATIONS, hints,
    look::{Draft, Look},
};
use crate::detect::prober::Prober;

/// What goes on, and what ends it: in English, Portuguese and Croatian, by Enter, and by a menu.
const ANSWERS: [(&str, &str); 9] = [
    ("1", "0"),
    ("y", "n"),
    ("s", "n"),
    ("d", "n"),
    ("", "q"),
    ("n", "q"),
    ("c", "q"),
    ("Y", "N"),
    ("2", "0"),
];

fn has_a_frame_for_each_answer(look: &Look) -> bool {
    let frames = look.frames().len() as u64;
    (FIRST_GENERATIONS..=FIRST_GENERATIONS + 2).contains(&frames)
}

/// `None` if no answer does better than the end of the input did in the `first` look.
pub(super) fn find(
    prober: &Prober<'_>,
    draft: &Draft,
    first: &Look,
) -> Result<Option<(Draft, Look)>> {
    let is_stuck = first.ran_out_of_time() && first.frames().len() == 1;
    if draft.profile.sets_generations() || is_stuck || !hints::may_read_its_input(prober.request) {
        return Ok(None);
    }
    let text = first.text.to_lowercase().replace(' ', "");
    let is_offered =
        |(each, last): &(&str, &str)| text.contains(&format!("{each}/{last}").to_lowercase());
    let (mut answers, others): (Vec<_>, Vec<_>) = ANSWERS.into_iter().partition(is_offered);
    // For a program that goes on by itself, each wrong answer costs a whole look.
    let goes_on_anyway = first.frames().len() > 2;
    let ends_soon = !first.was_ended() && first.frames().len() < 5;
    if !goes_on_anyway || ends_soon {
        answers.extend(others);
    }
    let mut second_best = None;
    for (each, last) in answers {
        let mut answered = draft.clone();
        answered.profile.stdin_each = Some(format!("{each}\n"));
        answered.profile.stdin_last = Some(format!("{last}\n"));
        let look = answered.look(prober, FIRST_GENERATIONS)?;
        let frames = look.frames();
        let moves = frames.iter().any(|frame| frame != &frames[0]);
        let is_obeyed = look.has_ended_well() && has_a_frame_for_each_answer(&look);
        if is_obeyed && moves {
            return Ok(Some((answered, look)));
        }
        // Its board may stand because of a bug, or nothing that we type may end it.
        let only_goes_on = moves && frames.len() > 2 && !goes_on_anyway;
        if second_best.is_none() && (is_obeyed || only_goes_on) {
            answered.profile.endless = !is_obeyed;
            second_best = Some((answered, look));
        }
    }
    Ok(second_best)
}
