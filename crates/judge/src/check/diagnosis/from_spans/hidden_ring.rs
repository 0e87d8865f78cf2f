//! Whether wrong cells along the edges come of live cells just outside, which are never printed.

use crate::{
    check::{
        diagnosis::{edges, function::Function},
        findings::Direction,
    },
    step::{Neighbour, Step},
};

/// Whether some line of cells beyond one side explains that side in all these steps.
fn has_a_line(steps: &[Step], side: Direction, function: &Function) -> bool {
    let Some(size) = steps.first().map(|step| step.before.size()) else { return true };
    let is_across = matches!(side, Direction::Upper | Direction::Lower);
    // Bit `n` is the state of the hidden cell that lies `n - 1` further along than the edge's cell.
    let fits = |step: &Step, cell @ (row, column): (usize, usize), hidden: usize| {
        let locate = |other_row: isize, other_column: isize| {
            let is_inside = (0..size.rows() as isize).contains(&other_row)
                && (0..size.columns() as isize).contains(&other_column);
            if is_inside {
                return Neighbour::At((other_row as usize, other_column as usize));
            }
            let along =
                if is_across { other_column - column as isize } else { other_row - row as isize };
            Neighbour::Fixed(hidden >> (along + 1) & 1 == 1)
        };
        let predicted = function.table[function.view.neighbourhood(step, cell, locate)];
        predicted.is_none_or(|state| state == step.after.get(row, column))
    };
    // Each cell of the edge shares two of its three hidden neighbours with the next.
    let mut possible: Vec<usize> = (0..8).collect();
    for cell in edges::cells_at(side, size) {
        let follows = |hidden: &usize| possible.iter().any(|earlier| earlier >> 1 == hidden & 3);
        let is_borne_out = |&hidden: &usize| steps.iter().all(|step| fits(step, cell, hidden));
        possible = (0..8).filter(follows).filter(is_borne_out).collect();
    }
    !possible.is_empty()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ring {
    /// It stays as it is throughout each run.
    Frozen,
    Changing,
}

/// `None` if no ring explains the steps.
pub(super) fn explains(runs: &[Vec<Step>], function: &Function) -> Option<Ring> {
    let has_a_ring =
        |steps: &[Step]| edges::SIDES.into_iter().all(|side| has_a_line(steps, side, function));
    if runs.iter().all(|steps| has_a_ring(steps)) {
        return Some(Ring::Frozen);
    }
    let mut each_step = runs.iter().flat_map(|steps| steps.chunks(1));
    each_step.all(has_a_ring).then_some(Ring::Changing)
}
