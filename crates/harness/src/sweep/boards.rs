//! Starting boards, and the right final boards that samples are checked against.

use std::{collections::BTreeMap, time::Instant};

use lifebench_engine::{Board, Size};
use lifebench_programs::{Forecast, Stop, reference::Game};

use crate::{
    Result,
    plan::{Plan, Workload},
};

pub(super) struct Boards {
    density: f64,
    seed: u64,
    starts: BTreeMap<Size, Board>,
    finals: BTreeMap<(Game, Workload), Board>,
    /// Of the reference kernel.
    forecast: Forecast,
}

impl Boards {
    pub(super) fn new(plan: &Plan, given: Vec<Board>) -> Self {
        let starts = given.into_iter().map(|board| (board.size(), board)).collect();
        Self {
            density: plan.density,
            seed: plan.seed,
            starts,
            finals: BTreeMap::new(),
            forecast: Forecast::default(),
        }
    }

    /// The starting board and the `bytes` kernel's final one.
    pub(super) fn pair(
        &mut self,
        game: Game,
        workload: Workload,
        stop: Stop,
    ) -> Result<(&Board, &Board)> {
        let Workload { size, generations } = workload;
        if !self.starts.contains_key(&size) {
            self.starts.insert(
                size,
                Board::random_observed(size, self.density, self.seed, || stop.flow())?,
            );
        }
        let done = self.furthest(game, workload);
        if done < generations {
            let known = self.finals.get(&(game, Workload { size, generations: done }));
            let rest = Workload { size, generations: generations - done };
            let started = Instant::now();
            let board =
                game.evolve(known.unwrap_or(&self.starts[&size]), rest.generations, stop)?;
            self.forecast.add(rest, started.elapsed().as_secs_f64());
            self.finals.insert((game, workload), board);
        }
        Ok((&self.starts[&size], &self.finals[&(game, workload)]))
    }

    /// About how long [`pair`](Self::pair) would take.
    pub(super) fn seconds_to_reach(&self, game: Game, workload: Workload) -> f64 {
        match workload.generations - self.furthest(game, workload) {
            0 => 0.0,
            generations => {
                self.forecast.likely_seconds(Workload { generations, ..workload }).unwrap_or(0.0)
            }
        }
    }

    /// About how long it would take to reach all of these. Each board is evolved only once.
    pub(super) fn seconds_to_reach_all(&self, all: impl Iterator<Item = (Game, Workload)>) -> f64 {
        let mut longest: BTreeMap<(Game, Size), f64> = BTreeMap::new();
        for (game, workload) in all {
            let seconds = longest.entry((game, workload.size)).or_default();
            *seconds = seconds.max(self.seconds_to_reach(game, workload));
        }
        longest.values().sum()
    }

    /// The latest generation on the way that is known.
    fn furthest(&self, game: Game, workload: Workload) -> u64 {
        let mut known =
            self.finals.range((game, Workload { generations: 0, ..workload })..=(game, workload));
        known.next_back().map_or(0, |((_, known), _)| known.generations)
    }
}
