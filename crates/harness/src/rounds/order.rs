//! Which work runs in a round, and in what order.
//!
//! The cheapest work runs in every round. Dearer work has fewer samples, and sits rounds out, so that
//! all of it is spread over the whole sweep and meets the same drift.

use std::collections::HashMap;

use lifebench_programs::Workload;

use super::allotment::{Demand, allot};
use crate::stats::SeededRandom;

/// Steps of this size round a circle cover it evenly, however few or many are taken.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

/// Turns that are always taken together.
pub struct Group<Turn> {
    pub workload: Workload,
    pub turns: Vec<Turn>,
    pub demand: Demand,
}

impl<Turn> Group<Turn> {
    /// A group that is alone in its experiment, and wants one more round.
    pub fn once_more(workload: Workload, turns: Vec<Turn>) -> Self {
        Self {
            workload,
            turns,
            demand: Demand { seconds: 1.0, taken: 0, most: 1, is_essential: true },
        }
    }
}

pub(super) struct Rounds {
    random: SeededRandom,
    /// Where each workload's steps start, from 0 to 1, so that the dear ones fall in different rounds.
    offsets: HashMap<Workload, f64>,
    count: u32,
}

impl Rounds {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: SeededRandom::new(seed), offsets: HashMap::new(), count: 0 }
    }

    /// The workloads that are due in a shuffled order, and within each its groups and their turns.
    pub(super) fn next<Turn: Copy>(
        &mut self,
        groups: Vec<Group<Turn>>,
        seconds_left: f64,
    ) -> Vec<Turn> {
        let mut due = self.due(groups, seconds_left);
        self.random.shuffle(&mut due);
        for group in &mut due {
            self.random.shuffle(&mut group.turns);
        }
        due.sort_by_key(|group| group.workload);
        let mut workloads: Vec<&[Group<Turn>]> =
            due.chunk_by(|a, b| a.workload == b.workload).collect();
        self.random.shuffle(&mut workloads);
        workloads.into_iter().flatten().flat_map(|group| group.turns.iter().copied()).collect()
    }

    fn due<Turn>(&mut self, groups: Vec<Group<Turn>>, seconds_left: f64) -> Vec<Group<Turn>> {
        let demands: Vec<Demand> = groups.iter().map(|group| group.demand).collect();
        let allotted = allot(&demands, seconds_left);
        let rounds_left = allotted.iter().copied().max().unwrap_or(0);
        self.count += 1;
        let mut due = Vec::new();
        for (group, samples) in groups.into_iter().zip(allotted) {
            if samples == 0 {
                continue;
            }
            let share_of_rounds = samples as f64 / rounds_left as f64;
            // A first sample never waits, so that an interrupted sweep has a whole table.
            if group.demand.taken == 0 || self.threshold(group.workload) < share_of_rounds {
                due.push(group);
            }
        }
        due
    }

    /// From 0 to 1. All groups of a workload face the same one, so whenever a slow program runs, the
    /// faster ones run beside it, and a ranking can pair their rounds.
    fn threshold(&mut self, workload: Workload) -> f64 {
        const OFFSETS: usize = 1 << 20;
        let draw = || self.random.below(OFFSETS) as f64 / OFFSETS as f64;
        let offset = *self.offsets.entry(workload).or_insert_with(draw);
        (offset + GOLDEN_STEP * f64::from(self.count)).fract()
    }
}
