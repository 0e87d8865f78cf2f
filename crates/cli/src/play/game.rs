use std::hash::{BuildHasher, RandomState};

use crate::Result;
use lifebench_engine::{Board, Size};
use lifebench_programs::reference;

pub struct Game {
    pub board: Board,
    pub rules: reference::Game,
    pub generation: u64,
    /// `None` for a board from a file.
    pub seed: Option<u64>,
}

impl Game {
    pub fn new(board: Board, rules: reference::Game) -> Self {
        Self { board, rules, generation: 0, seed: None }
    }

    pub fn random(
        size: Size,
        density: f64,
        seed: Option<u64>,
        rules: reference::Game,
    ) -> Result<Self> {
        // The standard library keys its hasher from the system. Nine digits are easy to type again.
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
        Ok(Self { seed: Some(seed), ..Self::new(Board::random(size, density, seed)?, rules) })
    }

    pub fn step(&mut self, generations: u64) -> Result<()> {
        let engine = self.rules.engine();
        let threads = engine.suggested_threads(self.board.size(), generations);
        engine.threads(threads).evolve(&mut self.board, generations)?;
        self.generation += generations;
        Ok(())
    }

    pub fn headline(&self) -> String {
        format!("Generation {}, population {}", self.generation, self.board.population())
    }
}
