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
        let free = self.claim(here, os::siblings);
        if let Some(free) = free.filter(|&free| free != here) {
            os::restrict_to(&[self.cpus[free]]);
            os::restrict_to(&self.cpus);
        }
    }

    /// Takes the CPU at index `here`, or else the next free one. Two SMT siblings share one core's
    /// vector units, so a CPU whose sibling is free too comes first.
    fn claim<'a>(&self, here: usize, siblings: impl Fn(usize) -> &'a [usize]) -> Option<usize> {
        let take = |&index: &usize| !self.taken[index].swap(true, Relaxed);
        let is_taken = |cpu: &usize| {
            let index = self.cpus.iter().position(|allowed| allowed == cpu);
            index.is_some_and(|index| self.taken[index].load(Relaxed))
        };
        let has_whole_core = |&index: &usize| !siblings(self.cpus[index]).iter().any(is_taken);
        let others = (here + 1..self.cpus.len()).chain(0..here);
        // When every CPU will have a worker, the topology is not worth reading.
        let preferred = others.clone().filter(|_| self.workers < self.cpus.len());
        [here].into_iter().chain(preferred.filter(has_whole_core)).chain(others).find(take)
    }
}

#[cfg(target_os = "linux")]
mod os {
    use std::{fs, sync::OnceLock};

    pub(super) use rustix::thread::sched_getcpu as current_cpu;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    pub(super) fn allowed_cpus() -> Vec<usize> {
        let Ok(set) = sched_getaffinity(None) else { return Vec::new() };
        (0..CpuSet::MAX_CPU).filter(|&cpu| set.is_set(cpu)).take(set.count() as usize).collect()
    }

    /// The CPUs on the same core as `cpu`, which Linux lists as `0,8` or `0-1`. Empty if unknown.
    pub(super) fn siblings(cpu: usize) -> &'static [usize] {
        static KNOWN: [OnceLock<Vec<usize>>; CpuSet::MAX_CPU] =
            [const { OnceLock::new() }; CpuSet::MAX_CPU];
        KNOWN[cpu].get_or_init(|| {
            let path = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
            let range = |text: &str| {
                let (first, last) = text.split_once('-').unwrap_or((text, text));
                Some(first.parse::<usize>().ok()?..=last.parse().ok()?)
            };
            let list = fs::read_to_string(path).unwrap_or_default();
            list.trim().split(',').filter_map(range).flatten().collect()
        })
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

    pub(super) fn siblings(_: usize) -> &'static [usize] {
        &[]
    }

    pub(super) fn restrict_to(_: &[usize]) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_that_must_move_takes_a_whole_core_before_a_sibling() {
        let taken = (0..6).map(|index| AtomicBool::new(index == 0)).collect();
        let placement = Placement { workers: 5, cpus: (0..6).collect(), taken };
        let cores = [[0, 1], [2, 3], [4, 5]];
        let claims = [(); 4].map(|()| placement.claim(0, |cpu| &cores[cpu / 2]));
        assert_eq!(claims, [2, 4, 1, 3].map(Some));
    }
}
