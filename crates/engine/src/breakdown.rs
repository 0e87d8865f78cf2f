use std::time::{Duration, Instant};

/// Where a run's time went, summed over its threads. The parts add up to threads × wall time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// Computing the band's own rows.
    pub computing: Duration,
    /// Copying the neighbours' edge rows and computing them a second time.
    pub ghost_rows: Duration,
    /// Waiting at the barrier, with or without a core.
    pub waiting: Duration,
    /// Starting threads, and converting to and from the kernel's layout.
    pub starting: Duration,
}

/// Splits one worker's time into phases. When off, it never reads the clock.
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub(crate) fn start(on: bool) -> Self {
        Self(on.then(Instant::now))
    }

    /// Adds the time since the previous lap to `phase`.
    pub(crate) fn lap(&mut self, phase: &mut Duration) {
        if let Some(previous) = &mut self.0 {
            let now = Instant::now();
            *phase += now - *previous;
            *previous = now;
        }
    }
}
