//! Whether a program computes another number of generations than it is asked for.

use lifebench_engine::Board;
use lifebench_programs::verify;

use crate::{
    check::{
        case::{Case, Trial},
        examiner::{Examiner, Halt},
        findings::Evidence,
    },
    step::MARGIN,
};

/// Whether the trial's board agrees with `other` wherever no edge can have reached.
fn agrees_inside(trial: &Trial, other: &Board) -> bool {
    let reach = trial.case.generations as usize + MARGIN;
    let is_inside = |index: usize, length: usize| index >= reach && index + reach < length;
    let size = other.size();
    trial.board().is_some_and(|board| {
        !verify::differences(board, other)
            .any(|(row, column)| is_inside(row, size.rows()) && is_inside(column, size.columns()))
    })
}

pub(super) fn wrong_count(
    examiner: &mut Examiner<'_>,
    trials: &[&Trial],
) -> Result<Option<Evidence>, Halt> {
    type ComputedForAsked = fn(u64) -> u64;

    let mut telling = trials.to_vec();
    telling.retain(|trial| trial.board().is_some() && !agrees_inside(trial, &trial.expected));
    if telling.is_empty() {
        return Ok(None);
    }
    let on_a_new_board =
        examiner.on_a_new_board(&Case { generations: 2, ..telling[0].case.clone() })?;
    let explanations: [(ComputedForAsked, Evidence); 3] = [
        (|asked| asked + 1, Evidence::GivesNextGeneration),
        (|asked| asked - 1, Evidence::GivesGenerationBefore),
        (|_| 1, Evidence::StaysAtFirstGeneration),
    ];
    for (computed, evidence) in explanations {
        let mut fits = true;
        for trial in &telling {
            let other =
                examiner.right_board(&trial.case.board, computed(trial.case.generations))?;
            fits &= agrees_inside(trial, &other);
        }
        if fits && let Some(trial) = examiner.probe_trial(&on_a_new_board)? {
            let predicted =
                examiner.right_board(&trial.case.board, computed(trial.case.generations))?;
            if agrees_inside(&trial, &predicted) {
                return Ok(Some(evidence));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use lifebench_engine::Size;
    use lifebench_programs::Usage;

    use super::*;

    #[test]
    fn a_difference_counts_only_where_no_edge_can_have_reached() {
        let case = Case::random(Size::new(14, 20).unwrap(), 3, 1, 0).unwrap();
        let board = case.board.clone();
        let trial = Trial {
            case,
            expected: board.clone(),
            outcome: Ok(board.clone()),
            usage: Usage::default(),
        };
        for row in 0..14 {
            for column in 0..20 {
                let mut other = board.clone();
                other.set(row, column, !board.get(row, column));
                // Three generations and the margin make five cells from each side.
                let is_inside = (5..9).contains(&row) && (5..15).contains(&column);
                assert_eq!(agrees_inside(&trial, &other), !is_inside, "{row}, {column}");
            }
        }
    }
}
