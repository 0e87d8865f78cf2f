//! How many generations lie between a start and a program's answer, where the program was not told.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use lifebench_engine::Board;
use lifebench_programs::{Result, Stop, profile::MOST_BUILT_IN_GENERATIONS, reference::Game};

/// So that the history of a large board takes no more than a second or so.
const MOST_UPDATES: u64 = 1 << 31;

/// The boards that follow from one start, until one comes again.
pub(crate) struct History {
    /// The generation of each, by its digest.
    generations: HashMap<u64, u64>,
    cycle: Option<Cycle>,
}

#[derive(Clone, Copy)]
struct Cycle {
    first: u64,
    period: u64,
}

fn digest(board: &Board) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(board)
}

impl History {
    pub(crate) fn of(game: Game, start: &Board, stop: Stop) -> Result<Self> {
        // The reference kernel would be too slow, and no board is judged by this.
        let engine = game.engine().threads(1);
        let mut board = start.clone();
        let mut generations = HashMap::new();
        for generation in 0..=MOST_BUILT_IN_GENERATIONS.min(MOST_UPDATES / start.size().cells()) {
            let first = *generations.entry(digest(&board)).or_insert(generation);
            if first < generation {
                let cycle = Cycle { first, period: generation - first };
                return Ok(Self { generations, cycle: Some(cycle) });
            }
            engine.evolve_observed(&mut board, 1, |_| stop.flow())?;
        }
        Ok(Self { generations, cycle: None })
    }

    /// The numbers of generations after which the start has become this board, ascending. A board that
    /// has settled has many.
    pub(crate) fn counts_for(&self, board: &Board) -> Vec<u64> {
        let Some(&generation) = self.generations.get(&digest(board)) else { return Vec::new() };
        match self.cycle {
            Some(Cycle { first, period }) if generation >= first => {
                (generation..=MOST_BUILT_IN_GENERATIONS).step_by(period as usize).collect()
            }
            _ => vec![generation],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_comes_once_before_the_cycle_and_then_in_every_period() {
        let with = |cells: &[(usize, usize)]| {
            Board::from_fn("8".parse().unwrap(), |row, column| cells.contains(&(row, column)))
                .unwrap()
        };
        // A blinker, and a lone cell that dies.
        let start = with(&[(2, 1), (2, 2), (2, 3), (6, 6)]);
        let history = History::of(Game::default(), &start, Stop::NEVER).unwrap();
        assert_eq!(history.counts_for(&start), [0]);
        assert_eq!(history.counts_for(&with(&[(1, 2), (2, 2), (3, 2)]))[..3], [1, 3, 5]);
        assert_eq!(history.counts_for(&with(&[(2, 1), (2, 2), (2, 3)]))[..3], [2, 4, 6]);
        assert!(history.counts_for(&with(&[])).is_empty());
    }
}
