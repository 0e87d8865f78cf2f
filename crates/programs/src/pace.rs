//! What a program's finished runs show of the time that another may need.

use std::collections::BTreeMap;

use crate::{forecast::Forecast, task::Task};

#[derive(Default)]
pub(crate) struct Pace {
    pub(crate) forecast: Forecast,
    most_cells: u64,
    /// For each thread count, the most that a run took over its forecast, as a factor.
    slowdowns: BTreeMap<usize, f64>,
}

impl Pace {
    pub(crate) fn add(&mut self, task: &Task<'_>, seconds: f64) {
        if let Some(likely) = self.forecast.likely_seconds(task.workload()) {
            let slowdown = self.slowdowns.entry(task.threads).or_insert(1.0);
            *slowdown = slowdown.max(seconds / likely);
        }
        self.forecast.add(task.workload(), seconds);
        self.most_cells = self.most_cells.max(task.board.size().cells());
    }

    pub(crate) fn has_run_on(&self, threads: usize) -> bool {
        self.slowdowns.contains_key(&threads)
    }

    /// The longest that a right program of this pace could need. `None` until a run has finished.
    pub(crate) fn longest_need(&self, task: &Task<'_>) -> Option<f64> {
        // A program that builds its output by joining strings takes the square of its cells.
        let growth = task.board.size().cells() as f64 / self.most_cells as f64;
        let if_quadratic = self.forecast.likely_seconds(task.workload())? * growth;
        let foreseen = self.forecast.most_seconds(task.workload())?.max(if_quadratic);
        Some(foreseen * self.slowdowns.get(&task.threads).unwrap_or(&1.0))
    }
}
