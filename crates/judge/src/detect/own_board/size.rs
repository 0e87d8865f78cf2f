//! The size of a program's own board, and whether the program takes it as it is told.

use lifebench_engine::Size;
use lifebench_programs::Result;

use super::{FIRST_GENERATIONS, look::Draft};
use crate::detect::{
    guess::{COLUMNS, ROWS, exchanged},
    prober::Prober,
};

/// A ring of ghost cells may be printed too, or be counted in the size and not printed.
const RING: usize = 2;

/// Proves that the frames have the size that it is told, or else finds the one that they always have.
/// `false` if that refutes the call.
pub(super) fn settle(prober: &Prober<'_>, draft: &mut Draft, mut shown: Size) -> Result<bool> {
    if draft.profile.sets(ROWS) {
        if takes_its_size(prober, draft, shown)? {
            return Ok(true);
        }
        if !draft.give_up(ROWS) {
            return Ok(false);
        }
        let Some(seen) = draft.look(prober, FIRST_GENERATIONS)?.seen else { return Ok(false) };
        shown = seen.size;
    }
    let stated = prober.request.sizes.first();
    if stated.is_some_and(|stated| shown.rows() + RING < stated.rows()) {
        draft.profile.output.window = Some(shown);
    } else {
        draft.size = shown;
    }
    draft.profile.sizes = vec![draft.size];
    Ok(true)
}

/// Tells it a larger size, and sees whether the frames grow by as much.
fn takes_its_size(prober: &Prober<'_>, draft: &mut Draft, shown: Size) -> Result<bool> {
    let told = draft.size;
    let (down, across) = (12, if draft.profile.sets(COLUMNS) { 24 } else { 12 });
    let grown = |size: Size, down: u64, across: u64| {
        Size::new(size.rows() as u64 + down, size.columns() as u64 + across)
    };
    let larger = draft.with_size(grown(told, down, across)?).look(prober, 1)?;
    let shown_then = larger.seen.map(|seen| seen.size);
    if down != across && shown_then == Some(grown(shown, across, down)?) {
        exchange_the_sides(draft)?;
        return Ok(true);
    }
    let is_near = |a: usize, b: usize| a.abs_diff(b) <= RING;
    let is_as_told = is_near(shown.rows(), told.rows()) && is_near(shown.columns(), told.columns());
    if is_as_told && shown_then == Some(grown(shown, down, across)?) {
        return Ok(true);
    }
    // It may print small boards only, or refuse the other size.
    let shows_no_larger = shown_then.is_none() && draft.is_named;
    if is_as_told && (shows_no_larger || !prober.request.sizes.is_empty()) {
        draft.profile.sizes = vec![told];
        return Ok(true);
    }
    let shows_a_corner = shown_then == Some(shown) && shown.cells() < told.cells();
    if draft.is_named && shows_a_corner {
        draft.profile.output.window = Some(shown);
        return Ok(true);
    }
    Ok(false)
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
