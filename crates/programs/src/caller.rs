//! How long work hears from its caller, and answers.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use crate::{Error, Result};

/// A flag that asks work to stop. Nothing else is published through it, so it is `Relaxed`.
#[derive(Clone, Default)]
pub struct StopToken(pub Arc<AtomicBool>);

impl StopToken {
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

pub enum Event {
    /// Something that the user did not ask for, but should know.
    Note(String),
    Warning(String),
    /// A result on the way, such as a failed run.
    News(String),
}

pub struct Progress {
    pub task: String,
    pub seconds_left: Option<f64>,
}

/// Takes what the work has to say. It is called only between timed runs.
pub trait Sink: Sync {
    fn tell(&self, event: Event);

    /// Calls `state` only if it will show it.
    fn progress(&self, state: &dyn Fn() -> Progress);
}

pub struct Silent;

impl Sink for Silent {
    fn tell(&self, _: Event) {}

    fn progress(&self, _: &dyn Fn() -> Progress) {}
}

#[derive(Clone, Copy)]
pub struct Caller<'a> {
    stop: &'a StopToken,
    pub sink: &'a dyn Sink,
    deadline: Option<Instant>,
}

impl<'a> Caller<'a> {
    pub fn new(stop: &'a StopToken, sink: &'a dyn Sink) -> Self {
        Self { stop, sink, deadline: None }
    }

    pub fn silenced(self) -> Self {
        Self { sink: &Silent, ..self }
    }

    pub fn note(self, text: impl Into<String>) {
        self.sink.tell(Event::Note(text.into()));
    }

    /// Fails once the work must stop.
    pub fn check(self) -> Result<()> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if is_late || self.stop.is_raised() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// [`check`](Self::check), for the engine's observers.
    pub fn flow(self) -> ControlFlow<()> {
        self.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    /// Does `work` with a caller that also stops at the `deadline`. `None` if that came first.
    pub fn until<T>(
        self,
        deadline: Option<Instant>,
        work: impl FnOnce(Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match work(Self { deadline: deadline.into_iter().chain(self.deadline).min(), ..self }) {
            Err(Error::Stopped) => self.check().map(|()| None),
            other => other.map(Some),
        }
    }

    /// A writer that fails once the work must stop.
    pub fn stoppable(self, writer: impl Write) -> impl Write {
        Stoppable(self, writer)
    }
}

struct Stoppable<'a, W>(Caller<'a>, W);

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map_err(io::Error::other)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
