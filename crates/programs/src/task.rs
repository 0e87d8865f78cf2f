//! What one run is to do.

use lifebench_engine::{Board, Size};

use crate::reference::Game;

/// A board's size, and how long it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Workload {
    pub size: Size,
    pub generations: u64,
}

impl Workload {
    pub fn updates(self) -> f64 {
        self.size.cells() as f64 * self.generations as f64
    }
}

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub board: &'a Board,
    pub generations: u64,
    pub threads: usize,
    /// Has the C library fill new memory with the complement of this byte.
    pub poison: Option<u8>,
    pub counts_threads: bool,
    /// As if the profile had `any_exit_status`.
    pub forgives_exit_status: bool,
    /// How long the caller expects it to take. A timeout that is too short for that gives way.
    pub foreseen_seconds: f64,
}

impl<'a> Task<'a> {
    pub fn new(board: &'a Board, generations: u64, threads: usize) -> Self {
        Self {
            board,
            generations,
            threads,
            poison: None,
            counts_threads: false,
            forgives_exit_status: false,
            foreseen_seconds: 0.0,
        }
    }

    pub fn workload(&self) -> Workload {
        Workload { size: self.board.size(), generations: self.generations }
    }

    /// Replaces every placeholder but those of the files.
    pub fn fill(&self, text: &str, game: Game) -> String {
        let size = self.board.size();
        let text = text
            .replace("{generations}", &self.generations.to_string())
            .replace("{frames}", &self.generations.saturating_add(1).to_string())
            .replace("{threads}", &self.threads.to_string())
            .replace("{rows}", &size.rows().to_string())
            .replace("{columns}", &size.columns().to_string())
            .replace("{rule}", &game.rule.to_string())
            .replace("{boundary}", &game.boundary.to_string());
        // Counting takes a pass over the board.
        if text.contains("{population}") {
            return text.replace("{population}", &self.board.population().to_string());
        }
        text
    }
}
