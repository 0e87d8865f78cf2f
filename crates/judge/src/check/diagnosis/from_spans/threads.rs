//! Why runs on several threads go wrong.

use lifebench_programs::{FaultKind, verify};

use super::Sequential;
use crate::{
    check::{diagnosis::Diagnosis, findings::Evidence, own_board::Run},
    seams::is_near_seam,
    step::Cell,
};

/// Whether two runs made different things of the same board.
fn have_raced(a: &Run, b: &Run) -> bool {
    let mut spans = a.spans.iter().zip(&b.spans);
    let mut counts = a.series.counts.iter().zip(&b.series.counts);
    spans.any(|(a, b)| {
        (&a.before, a.generations) == (&b.before, b.generations) && a.after != b.after
    }) || a.start == b.start && counts.any(|(a, b)| a != b)
}

/// `runs` are of one size and thread count, and one of them is at fault.
pub(in crate::check) fn examine_threads(
    runs: &[Run],
    sequential: &Sequential<'_>,
    diagnosis: &mut Diagnosis,
) {
    const FEWEST_WRONG_CELLS: usize = 3;
    // The last is of a single step, if the others are not.
    let setting = runs[runs.len() - 1].setting;
    let (rows, threads) = (setting.size.rows(), setting.threads);
    let left_over = rows % threads;
    if let Some(failure) = runs
        .iter()
        .filter_map(Run::failure)
        .find(|failure| failure.fault.kind() == FaultKind::WrongShape)
    {
        if left_over > 0 {
            diagnosis.add(Evidence::UnevenBoardBreaks(failure));
        }
        return;
    }
    // Another bug's wrong cells would pass for those of the threads.
    if threads == 1 || !sequential.is_right() {
        return;
    }
    let single = runs.iter().flat_map(|run| &run.spans).filter(|span| span.generations == 1);
    let cells: Vec<Cell> =
        single.flat_map(|span| verify::differences(&span.after, &span.expected)).collect();
    let are_all = |is_there: &dyn Fn(usize) -> bool| {
        cells.len() >= FEWEST_WRONG_CELLS && cells.iter().all(|&(row, _)| is_there(row))
    };
    if left_over > 0 && are_all(&|row| row + left_over + 1 >= rows) {
        diagnosis.add(Evidence::LeftoversAreWrong {
            setting,
            lines: left_over,
            are_columns: false,
        });
    } else if runs.windows(2).any(|pair| have_raced(&pair[0], &pair[1])) {
        // Rows that nobody computes may hold junk, which varies without any race.
        if left_over == 0 {
            diagnosis.add(Evidence::ResultsVary(runs[0].setting));
        }
    } else if are_all(&|row| is_near_seam(row, rows, threads, 1) || row == 0 || row + 1 == rows)
        && cells.iter().any(|&(row, _)| is_near_seam(row, rows, threads, 1))
    {
        diagnosis.add(Evidence::ChangesOnlyAtSeams(setting));
    }
}
