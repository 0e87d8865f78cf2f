//! A run of the engine, named by what it computes, so that the table and the instruments agree on
//! when they mean the same one.

use lifebench_engine::{Kernel, Synchronisation};
use lifebench_programs::Workload;

use super::table::{Configuration, Entrant, Plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineRun {
    pub kernel: Kernel,
    /// `None` on one thread, which meets nobody.
    pub sync: Option<Synchronisation>,
    pub workload: Workload,
    pub threads: usize,
}

impl EngineRun {
    pub fn sequential(kernel: Kernel, workload: Workload) -> Self {
        Self { kernel, sync: None, workload, threads: 1 }
    }

    pub fn new(kernel: Kernel, sync: Synchronisation, workload: Workload, threads: usize) -> Self {
        let sync = if threads > 1 { Some(sync) } else { None };
        Self { kernel, sync, workload, threads }
    }
}

impl Plan {
    /// The table's row for this run, if it has one. A race has none: its rows are new processes,
    /// whose cold memory makes even their loops slower.
    pub fn configuration_of(&self, run: EngineRun) -> Option<Configuration> {
        if self.is_race() {
            return None;
        }
        self.configurations().into_iter().find(|&each| match self.entrant(each.entrant) {
            Entrant::Engine { kernel, sync } => {
                EngineRun::new(kernel, sync, self.workload(each), each.threads) == run
            }
            Entrant::Program(_) => false,
        })
    }
}
