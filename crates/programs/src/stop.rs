//! How long work learns that it must end.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Instant,
};

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Stop {
    /// Nothing else is published through it, so it is `Relaxed`.
    flag: Option<&'static AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    pub const NEVER: Self = Self { flag: None, deadline: None };

    pub fn when_raised(flag: &'static AtomicBool) -> Self {
        Self { flag: Some(flag), deadline: None }
    }

    /// Fails once the work must stop.
    pub fn check(self) -> Result<()> {
        let is_raised = self.flag.is_some_and(|flag| flag.load(Relaxed));
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if is_raised || is_late { Err(Error::Stopped) } else { Ok(()) }
    }

    /// [`check`](Self::check), for the engine's observers.
    pub fn flow(self) -> ControlFlow<()> {
        self.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    /// Does `work`, which also stops at the `deadline`. `None` if that came first.
    pub fn until<T>(
        self,
        deadline: Option<Instant>,
        work: impl FnOnce(Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let earliest = deadline.into_iter().chain(self.deadline).min();
        match work(Self { deadline: earliest, ..self }) {
            Err(Error::Stopped) => self.check().map(|()| None),
            other => other.map(Some),
        }
    }

    /// A writer that fails once the work must stop.
    pub fn stoppable(self, writer: impl Write) -> impl Write {
        Stoppable { stop: self, writer }
    }
}

struct Stoppable<W> {
    stop: Stop,
    writer: W,
}

impl<W: Write> Write for Stoppable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stop.check().map_err(io::Error::other)?;
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
