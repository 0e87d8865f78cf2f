//! Spreading the workers over the cores.
//!
//! A run can be over in a millisecond, long before a scheduler evens out two threads that it
//! started on one core. So on Linux the helpers place themselves. Elsewhere the scheduler decides.
//! The caller's own thread is never moved.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::usable_cores;

pub(super) struct Placement {
    workers: usize,
    /// The CPUs that this thread may use, its current one first. Empty if unknown.
    cpus: Vec<usize>,
    taken: Vec<AtomicBool>,
}

impl Placement {
    pub(super) fn new(workers: usize) -> Self {
        let mut cpus = if workers > 1 { os::allowed_cpus() } else { Vec::new() };
        let current = cpus.iter().position(|&cpu| cpu == os::current_cpu());
        cpus.rotate_left(current.unwrap_or(0));
        let taken = (0..cpus.len()).map(|index| AtomicBool::new(index == 0)).collect();
        Self { workers, cpus, taken }
    }

    /// How many consecutive workers share each core, if they outnumber the cores and are pinned.
    /// Under a container quota they are not, since the quota does not say which cores to use.
    pub(super) fn shares(&self) -> Option<Vec<usize>> {
        let cores = self.cpus.len();
        // The caller's core gets the fewest, so the scheduler has no reason to move it.
        (cores == usable_cores() && self.workers > cores)
            .then(|| (0..cores).map(|core| (self.workers + core) / cores).collect())
    }

    /// Called by each helper as it starts.
    pub(super) fn settle(&self, worker: usize) {
        if let Some(shares) = self.shares() {
            let mut seated = 0;
            let core = shares.iter().position(|share| {
                seated += share;
                worker < seated
            });
            return os::restrict_to(&[self.cpus[core.unwrap_or(0)]]);
        }
        // The scheduler knows the topology, so its choice stands unless another worker is there.
        let Some(here) = self.cpus.iter().position(|&cpu| cpu == os::current_cpu()) else { return };
        let free = (here..self.cpus.len())
            .chain(0..here)
            .find(|&index| !self.taken[index].swap(true, Relaxed));
        if let Some(free) = free.filter(|&free| free != here) {
            os::restrict_to(&[self.cpus[free]]);
            os::restrict_to(&self.cpus);
        }
    }
}

#[cfg(target_os = "linux")]
mod os {
    pub(super) use rustix::thread::sched_getcpu as current_cpu;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    pub(super) fn allowed_cpus() -> Vec<usize> {
        let Ok(set) = sched_getaffinity(None) else { return Vec::new() };
        (0..CpuSet::MAX_CPU).filter(|&cpu| set.is_set(cpu)).take(set.count() as usize).collect()
    }

    pub(super) fn restrict_to(cpus: &[usize]) {
        let mut set = CpuSet::new();
        cpus.iter().for_each(|&cpu| set.set(cpu));
        // A refusal costs only speed.
        let _ = sched_setaffinity(None, &set);
    }
}

#[cfg(not(target_os = "linux"))]
mod os {
    pub(super) fn allowed_cpus() -> Vec<usize> {
        Vec::new()
    }

    pub(super) fn current_cpu() -> usize {
        0
    }

    pub(super) fn restrict_to(_: &[usize]) {}
}
