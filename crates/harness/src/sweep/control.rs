//! The control: a fixed loop, run after each sample, that shows how fast the machine was just then.
//!
//! A busy neighbour, a shared physical core or a lower clock slow the loop much as they slow the
//! engine, and no change to the engine can. So it separates the machine's drift from a real change.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use lifebench_engine::{run_on_cores, sample_logic_rate, usable_cores};

/// Billions of logic instructions a second on the slowest of so many cores, all busy at once.
pub fn machine_speed(threads: usize) -> Option<f64> {
    const LONGEST_WAIT: Duration = Duration::from_millis(5);

    let threads = threads.min(usable_cores());
    let arrived = AtomicUsize::new(0);
    let common_start = OnceLock::new();
    let probe = || {
        let waiting_since = Instant::now();
        arrived.fetch_add(1, Relaxed);
        while arrived.load(Relaxed) < threads && waiting_since.elapsed() < LONGEST_WAIT {
            thread::yield_now();
        }
        // All are timed from the first start. Threads that took turns on one core would otherwise
        // each seem to have a core of their own.
        let first = *common_start.get_or_init(Instant::now);
        let own = Instant::now();
        let rate = sample_logic_rate()?;
        Some(rate * own.elapsed().div_duration_f64(first.elapsed()))
    };
    // Left to the scheduler, a thread this brief often stays on its parent's core, and an idle
    // machine would seem to have only one.
    let rates: Option<Vec<f64>> = run_on_cores(threads, probe).ok()?.into_iter().collect();
    let slowest = rates?.into_iter().reduce(f64::min);
    slowest.map(|rate| rate / 1e9).filter(|speed| speed.is_finite())
}
