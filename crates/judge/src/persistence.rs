//! Asks again for a board that may have been lost by chance.

use lifebench_engine::Board;
use lifebench_programs::{Cause, Fault, FaultKind, Result};

/// A program that exits while another thread still writes its file gives a whole board in some runs only.
/// One such board shows that it understood its input, and the others are then its own fault.
pub(crate) fn some_board(
    mut run: impl FnMut(usize) -> Result<Result<Board, Fault>>,
) -> Result<Option<Board>> {
    const MOST_RUNS: usize = 16;
    /// So many runs that break off in just the same way are no matter of chance.
    const ALIKE: usize = 3;

    let mut causes: Vec<Cause> = Vec::new();
    for earlier_runs in 0..MOST_RUNS {
        let fault = match run(earlier_runs)? {
            Ok(board) => return Ok(Some(board)),
            Err(fault) => fault,
        };
        if !matches!(fault.kind(), FaultKind::NoBoard | FaultKind::WrongShape) {
            return Ok(fault.board.map(|board| *board));
        }
        causes.push(fault.cause);
        if causes.len() == ALIKE && causes.iter().all(|cause| *cause == causes[0]) {
            break;
        }
    }
    Ok(None)
}
