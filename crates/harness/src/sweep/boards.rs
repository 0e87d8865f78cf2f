//! Starting boards, and the right final boards that samples are checked against.

use std::{collections::BTreeMap, time::Instant};

use lifebench_engine::{Board, Size};
use lifebench_programs::{Caller, reference::Game};

use crate::{
    Result,
    plan::{Plan, Workload},
};

pub(super) struct Boards {
    density: f64,
    seed: u64,
    starts: BTreeMap<Size, Board>,
    finals: BTreeMap<(Game, Workload), Board>,
    seconds_per_update: f64,
}

impl Boards {
    pub(super) fn new(plan: &Plan, given: Vec<Board>) -> Self {
        let starts = given.into_iter().map(|board| (board.size(), board)).collect();
        Self {
            density: plan.density,
            seed: plan.seed,
            starts,
            finals: BTreeMap::new(),
            seconds_per_update: 0.0,
        }
    }

    /// The starting board and the `bytes` kernel's final one.
    pub(super) fn pair(
        &mut self,
        game: Game,
        workload: Workload,
        caller: Caller<'_>,
    ) -> Result<(&Board, &Board)> {
        let Workload { size, generations } = workload;
        if !self.starts.contains_key(&size) {
            self.starts.insert(
                size,
                Board::random_observed(size, self.density, self.seed, || caller.flow())?,
            );
        }
        let done = self.furthest(game, workload);
        if done < generations {
            let (from, started) = (
                self.finals
                    .get(&(game, Workload { size, generations: done }))
                    .unwrap_or(&self.starts[&size]),
                Instant::now(),
            );
            self.finals.insert((game, workload), game.evolve(from, generations - done, caller)?);
            self.seconds_per_update = started.elapsed().as_secs_f64()
                / Workload { size, generations: generations - done }.updates();
        }
        Ok((&self.starts[&size], &self.finals[&(game, workload)]))
    }

    /// About how long [`pair`](Self::pair) would take.
    pub(super) fn seconds_to_reach(&self, game: Game, workload: Workload) -> f64 {
        Workload { generations: workload.generations - self.furthest(game, workload), ..workload }
            .updates()
            * self.seconds_per_update
    }

    /// The latest generation on the way that is known.
    fn furthest(&self, game: Game, workload: Workload) -> u64 {
        let mut known =
            self.finals.range((game, Workload { generations: 0, ..workload })..=(game, workload));
        known.next_back().map_or(0, |((_, known), _)| known.generations)
    }
}
