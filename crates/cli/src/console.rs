//! Standard output and standard error. Unlike `println!`, a closed stream is no panic.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifebench_programs::{Caller, Event, Progress, Sink};

use crate::{Error, Result, signals, units};

/// Writes a result to standard output, as it is.
pub fn print(text: impl Display) -> Result<()> {
    let mut output = io::stdout().lock();
    write!(output, "{text}")
        .and_then(|()| output.flush())
        .map_err(|cause| Error::cannot("write", "standard output", cause))
}

/// Writes a line to standard error.
pub fn tell(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Tells the user something that they did not ask for.
pub fn note(line: impl Display) {
    tell(format_args!("note: {line}"));
}

/// Does `work` with a caller that reports here. Progress shows only once it has lasted a second.
pub(crate) fn reporting<T>(work: impl FnOnce(Caller<'_>) -> Result<T>) -> Result<T> {
    let style = ProgressStyle::with_template("[{bar:24}] {wide_msg}")
        .expect("the template is valid")
        .progress_chars("=> ");
    let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    let console =
        Console { bar, started: Instant::now(), next_draw: Mutex::new(Duration::from_secs(1)) };
    work(Caller::new(signals::stop_token(), &console))
}

const STEPS: u64 = 1000;
const BAR_PAUSE: Duration = Duration::from_millis(100);
const LINE_PAUSE: Duration = Duration::from_secs(5);

/// A bar in a terminal, and an occasional line elsewhere. It draws only when called, so never while a
/// timer runs.
struct Console {
    bar: ProgressBar,
    started: Instant,
    next_draw: Mutex<Duration>,
}

impl Sink for Console {
    fn tell(&self, event: Event) {
        let line = match event {
            Event::Note(text) => format!("note: {text}"),
            Event::Warning(text) => format!("warning: {text}"),
            Event::News(text) => text,
        };
        // Suspending draws the bar again, even one that has not been shown yet.
        if self.bar.message().is_empty() { tell(line) } else { self.bar.suspend(|| tell(line)) }
    }

    fn progress(&self, state: &dyn Fn() -> Progress) {
        let (elapsed, mut next_draw) =
            (self.started.elapsed(), self.next_draw.lock().unwrap_or_else(PoisonError::into_inner));
        if elapsed < *next_draw {
            return;
        }
        let Progress { task, seconds_left } = state();
        let message = seconds_left.map_or(task.clone(), |seconds| {
            format!("{} left: {task}", units::rough_duration(seconds))
        });
        if self.bar.is_hidden() {
            tell(message);
            *next_draw = elapsed + LINE_PAUSE.max(elapsed / 10);
        } else {
            // Work of unknown length creeps towards the end.
            let share =
                elapsed.as_secs_f64() / (elapsed.as_secs_f64() + seconds_left.unwrap_or(10.0));
            self.bar.set_position((share * STEPS as f64) as u64);
            self.bar.set_message(message);
            *next_draw = elapsed + BAR_PAUSE;
        }
    }
}
