//! What follows from the instruments' readings.

use lifebench_engine::{Kernel, Synchronisation};

use crate::{
    plan::{EngineRun, Workload},
    stats::{Estimate, median_estimate, speedup_estimate},
    store::{Ladder, Limit, SyncCosts},
    study::{Row, Study},
};

/// One kernel of the ladder.
pub struct Step {
    pub kernel: Kernel,
    pub time: Estimate,
    pub rate: Estimate,
    pub limit: Option<Limit>,
}

impl Ladder {
    pub fn workload(&self) -> Workload {
        Workload { size: self.size, generations: self.generations }
    }

    /// From `bytes` upwards. Every ratio is over that one, so there are no steps without it.
    pub fn steps(&self) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        for rung in &self.rungs {
            let Some(time) = median_estimate(rung.seconds.iter().copied()) else { continue };
            let rate = time.divide_into(self.workload().updates());
            steps.push(Step { kernel: rung.kernel, time, rate, limit: rung.logic_limit });
        }
        if steps.first()?.kernel == Kernel::Bytes { Some(steps) } else { None }
    }
}

impl SyncCosts {
    pub fn workload(&self) -> Workload {
        Workload { size: self.size, generations: self.generations }
    }

    pub fn kernels(&self) -> Vec<Kernel> {
        let mut kernels = Vec::new();
        for kernel in self.runs.iter().filter_map(|run| run.kernel) {
            if !kernels.contains(&kernel) {
                kernels.push(kernel);
            }
        }
        kernels
    }

    /// Whether there is a sequential time, and a meeting's.
    pub fn is_measured(&self) -> bool {
        let read = || self.runs.iter().filter(|run| !run.seconds.is_empty());
        read().any(|run| run.sync.is_none()) && read().any(|run| run.kernel.is_none())
    }

    fn seconds(&self, kernel: Option<Kernel>, way: Option<Synchronisation>) -> &[f64] {
        let run = self.runs.iter().find(|run| (run.kernel, run.sync) == (kernel, way));
        run.map_or(&[], |run| &run.seconds)
    }

    /// With no kernel, of one meeting. With no way, of the sequential run.
    pub fn time(&self, kernel: Option<Kernel>, way: Option<Synchronisation>) -> Option<Estimate> {
        median_estimate(self.seconds(kernel, way).iter().copied())
    }
}

impl Study {
    /// The table's row for a way, if the sweep has one. With weak scaling that row's sequential run
    /// has a smaller board, so its speedup is another quantity.
    fn row_of_way(&self, costs: &SyncCosts, kernel: Kernel, way: Synchronisation) -> Option<&Row> {
        if self.plan().weak {
            return None;
        }
        let run = EngineRun::new(kernel, way, costs.workload(), costs.threads);
        let each = self.plan().configuration_of(run)?;
        self.row(each.entrant, each.base, each.threads)
    }

    /// As the table shows it if it has the run, and else as it follows from the two times as shown.
    pub fn shown_speedup_of_way(&self, kernel: Kernel, way: Synchronisation) -> Option<f64> {
        let costs = self.record.sync_costs.as_ref()?;
        let in_table = self.row_of_way(costs, kernel, way).and_then(|row| self.shown_speedup(row));
        let shown = |way| Some(costs.time(Some(kernel), way)?.shown());
        in_table.or_else(|| Some(shown(None)? / shown(Some(way))?))
    }

    pub fn speedup_of_way(&self, kernel: Kernel, way: Synchronisation) -> Option<Estimate> {
        let costs = self.record.sync_costs.as_ref()?;
        // The readings keep no round, so the bootstrap cancels no drift, and its interval errs wide.
        let by_round = |way| -> Vec<(u32, f64)> {
            (0..).zip(costs.seconds(Some(kernel), way).iter().copied()).collect()
        };
        let in_table = self.row_of_way(costs, kernel, way).and_then(|row| row.speedup);
        in_table.or_else(|| speedup_estimate(&by_round(None), &by_round(Some(way))))
    }
}
