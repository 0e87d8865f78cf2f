//! How many generations lie between a start and a program's answer, where the program was not told.

use lifebench_engine::Board;
use lifebench_programs::{Result, Stop, reference::Game};

/// The most generations that a program is taken to have built in.
const MOST_GENERATIONS: u64 = 5000;

pub(crate) fn possible_counts() -> Vec<u64> {
    (1..=MOST_GENERATIONS).collect()
}

/// Those of the ascending `counts` after which the game has turned `start` into `answer`. A board that
/// has settled leaves many.
pub(crate) fn counts_that_give(
    game: Game,
    start: &Board,
    answer: &Board,
    counts: &[u64],
    stop: Stop,
) -> Result<Vec<u64>> {
    // The reference kernel would take seconds, and no board is judged by this.
    let engine = game.engine().threads(1);
    let (mut board, mut reached) = (start.clone(), 0);
    let mut fitting = Vec::new();
    for &count in counts {
        engine.evolve_observed(&mut board, count - reached, |_| stop.flow())?;
        reached = count;
        if board == *answer {
            fitting.push(count);
        }
    }
    Ok(fitting)
}
