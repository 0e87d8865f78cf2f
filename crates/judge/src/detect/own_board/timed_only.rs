//! For a program that shows nothing to verify. Only its time can show what each of its numbers means,
//! and a table with two of them exchanged would be false.

use lifebench_engine::Size;
use lifebench_programs::{Result, profile::Verification};

use super::{FIRST_GENERATIONS, look::Draft};
use crate::detect::{
    arguments,
    guess::{COLUMNS, GENERATIONS, ROWS},
    prober::Prober,
    timing,
};

/// Each costs a few seconds.
const MOST_TRIED: usize = 8;
/// Less work than this is lost in the scatter of the start-up.
const LEAST_WORK_SECONDS: f64 = 0.06;
/// Three times the generations take three times as long, and three times the side nine times. These lie between.
const MORE: f64 = 1.7;
const FAR_MORE: f64 = 5.2;

/// The first of the calls that ended well whose numbers do what their placeholders say.
pub(super) fn choose(prober: &Prober<'_>, mut drafts: Vec<Draft>) -> Result<Option<Draft>> {
    let settings = |draft: &Draft| {
        [ROWS, GENERATIONS].into_iter().filter(|name| draft.profile.sets(name)).count()
    };
    // A program that only prints its usage ends well too, so the call that it is told least comes last.
    drafts.sort_by_key(|draft| std::cmp::Reverse(settings(draft)));
    let bare = drafts.iter().find(|draft| !draft.is_guessed).cloned();
    let is_the_users = !arguments::are_unknown(&prober.request.command);
    for mut draft in drafts.into_iter().filter(|draft| settings(draft) > 0).take(MOST_TRIED) {
        let needs_no_proof = is_the_users && draft.profile.constants.is_empty();
        if needs_no_proof || (!is_out_of_order(prober, &draft)? && does_the_work(prober, &draft)?) {
            draft.profile.verify = Verification::None;
            return Ok(Some(draft));
        }
    }
    let Some(mut bare) = bare else { return Ok(None) };
    bare.profile.verify = Verification::None;
    bare.give_up(ROWS);
    bare.give_up(GENERATIONS);
    let run = bare.look_for(prober, FIRST_GENERATIONS, prober.request.timeout)?;
    Ok(timing::find(&[run.observation]).map(|_| bare))
}

/// `None` if the run failed. One that was ended has taken at least its limit.
fn seconds_of(
    prober: &Prober<'_>,
    draft: &Draft,
    side: u64,
    generations: u64,
    limit: f64,
) -> Result<Option<f64>> {
    let look = draft.with_size(Size::new(side, side)?).look_for(prober, generations, limit)?;
    Ok((look.has_ended_well() || look.ran_out_of_time()).then_some(look.observation.usage.seconds))
}

/// Rows, columns and generations cost the same time in any order. But only a large board costs memory.
fn is_out_of_order(prober: &Prober<'_>, draft: &Draft) -> Result<bool> {
    const SIDE: u64 = 8000;
    /// Two boards at a bit a cell.
    const LEAST_BYTES: u64 = SIDE * SIDE / 4;
    if !(draft.profile.sets(COLUMNS) && draft.profile.sets(GENERATIONS)) {
        return Ok(false);
    }
    let peak_of = |size: Size| -> Result<Option<u64>> {
        let look = draft.with_size(size).look(prober, 1)?;
        Ok(look.observation.usage.peak_bytes.filter(|_| look.has_ended_well()))
    };
    let peaks = peak_of(draft.size)?.zip(peak_of(Size::new(SIDE, SIDE)?)?);
    Ok(peaks.is_some_and(|(small, large)| large < small + LEAST_BYTES / 2))
}

/// Whether its time grows as a board's work does.
fn does_the_work(prober: &Prober<'_>, draft: &Draft) -> Result<bool> {
    const LIMIT_SECONDS: f64 = 4.0;
    let side = draft.size.rows().max(draft.size.columns()) as u64;
    let is_told_all = draft.is_told_all();
    let least_side = if is_told_all { side } else { side.min(48) };
    let Some(start_up) = seconds_of(prober, draft, least_side, 1, LIMIT_SECONDS)? else {
        return Ok(false);
    };
    // With fixed generations, even the smallest run is mostly work.
    let start_up = if is_told_all { start_up } else { start_up.min(0.3) };
    for (side, generations) in [
        (side.max(96), 10),
        (side.max(96), 40),
        (side.max(192), 120),
        (side.max(288), 600),
        (side.max(480), 2400),
    ] {
        let Some(seconds) = seconds_of(prober, draft, side, generations, LIMIT_SECONDS)? else {
            return Ok(false);
        };
        let work = seconds - start_up;
        if work < LEAST_WORK_SECONDS.max(start_up / 2.0) {
            continue;
        }
        let limit = start_up + 1.1 * FAR_MORE * work;
        let growth = |side: u64, generations: u64| -> Result<f64> {
            Ok(seconds_of(prober, draft, side, generations, limit)?
                .map_or(0.0, |seconds| (seconds - start_up) / work))
        };
        let of_generations = !draft.profile.sets(GENERATIONS)
            || (MORE..FAR_MORE).contains(&growth(side, 3 * generations)?);
        let has_grown = of_generations
            && (!draft.profile.sets(ROWS) || growth(3 * side, generations)? >= FAR_MORE);
        // Otherwise a slow start may have passed for work, and a longer run must decide.
        if has_grown || work > 2.0 * start_up {
            return Ok(has_grown);
        }
    }
    Ok(false)
}
