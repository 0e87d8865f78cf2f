use std::{num::NonZero, ops::ControlFlow, sync::OnceLock, thread};

use crate::{
    Board, Boundary, Breakdown, Error, Kernel, Rule, Size, Synchronisation, parallel::Job,
};

/// The most threads that one run may use.
pub const MAX_THREADS: usize = 1024;

/// The cores that this process may use, allowing for its affinity and container quota.
pub fn usable_cores() -> usize {
    // Cached, because finding the quota reads files, which takes as long as a short run.
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// Evolves boards. Every choice of kernel and threads gives the same result.
///
/// ```
/// use lifebench_engine::{Board, Boundary, Engine, Size};
///
/// let mut board = Board::random(Size::new(1000, 1000)?, 0.2, 1)?;
/// Engine::new().threads(4).boundary(Boundary::Torus).evolve(&mut board, 100)?;
/// assert_eq!(board.population(), 89_105);
/// # Ok::<(), lifebench_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Engine {
    kernel: Kernel,
    pub(crate) threads: usize,
    pub(crate) boundary: Boundary,
    pub(crate) rule: Rule,
    pub(crate) synchronisation: Synchronisation,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// The fastest kernel that this CPU can run, one thread, Conway's rule, and dead cells outside.
    pub fn new() -> Self {
        Self {
            kernel: Kernel::best(),
            threads: 1,
            boundary: Boundary::Dead,
            rule: Rule::CONWAY,
            synchronisation: Synchronisation::Ghost,
        }
    }

    /// Chooses the kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Uses exactly this many threads, the caller's among them, or one per row if there are
    /// fewer rows. One thread spawns nothing and uses no barrier.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Chooses what lies beyond the edges.
    pub fn boundary(self, boundary: Boundary) -> Self {
        Self { boundary, ..self }
    }

    /// Chooses the rule.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Chooses how the threads keep in step.
    pub fn synchronisation(self, synchronisation: Synchronisation) -> Self {
        Self { synchronisation, ..self }
    }

    /// A thread count that suits this much work and the [`usable_cores`].
    pub fn suggested_threads(&self, size: Size, generations: u64) -> usize {
        suggest_threads(self.kernel, size, generations, usable_cores())
    }

    /// Advances `board` by `generations`. After any error but [`Error::WorkerPanicked`] the
    /// board is unchanged.
    pub fn evolve(&self, board: &mut Board, generations: u64) -> Result<(), Error> {
        self.evolve_observed(board, generations, |_| ControlFlow::Continue(()))
    }

    /// Like [`evolve`](Self::evolve), and every few generations tells `observer` how many are
    /// done, on the caller's thread. If it breaks, the run ends with [`Error::Stopped`].
    pub fn evolve_observed(
        &self,
        board: &mut Board,
        generations: u64,
        mut observer: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let job = self.job(board, generations, false)?;
        self.kernel.run(&job, board, &mut observer).map(drop)
    }

    /// Like [`evolve_observed`](Self::evolve_observed), and times each phase of each thread,
    /// which slows the run slightly.
    pub fn profile(
        &self,
        board: &mut Board,
        generations: u64,
        mut observer: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Breakdown, Error> {
        let job = self.job(board, generations, true)?;
        self.kernel.run(&job, board, &mut observer)
    }

    fn job(&self, board: &Board, generations: u64, profiled: bool) -> Result<Job, Error> {
        if !(1..=MAX_THREADS).contains(&self.threads) {
            return Err(Error::ThreadCount(self.threads));
        }
        Ok(Job::new(*self, board.size(), generations, profiled))
    }
}

fn suggest_threads(kernel: Kernel, size: Size, generations: u64, cores: usize) -> usize {
    // Each thread needs work that outlasts its start, and a band that outweighs its ghost rows
    // and the barrier.
    const UPDATES_PER_THREAD: u64 = 50_000_000;
    const CELLS_PER_THREAD: u64 = 100_000;
    const ROWS_PER_THREAD: u64 = 32;
    const BYTES_KERNEL_SLOWDOWN: u64 = 30;

    let cells = size.cells() * if kernel == Kernel::Bytes { BYTES_KERNEL_SLOWDOWN } else { 1 };
    let worthwhile = (cells.saturating_mul(generations) / UPDATES_PER_THREAD)
        .min(cells / CELLS_PER_THREAD)
        .min(size.rows() as u64 / ROWS_PER_THREAD);
    worthwhile.clamp(1, cores.min(MAX_THREADS) as u64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggested_threads_follow_the_work_and_the_cores() {
        let suggest = |size: &str, generations: u64, cores: usize| {
            suggest_threads(Kernel::Portable, size.parse().unwrap(), generations, cores)
        };
        assert_eq!(suggest("20x40", u64::MAX, 64), 1);
        assert_eq!(suggest("1000", 1, 64), 1);
        assert_eq!(suggest("2x10000000", 1000, 64), 1);
        assert_eq!(suggest("1000", 3000, 64), 10);
        assert_eq!(suggest("3000", 3000, 2), 2);
        assert_eq!(suggest("30000", 200, 64), 64);
    }
}
