//! Standard output and standard error. Unlike `println!`, a closed stream is no panic.

use std::{
    fmt::Display,
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{Error, Result, units};

/// Writes a result to standard output, as it is.
pub fn print(text: impl Display) -> Result<()> {
    if cfg!(test) {
        // The test runner captures only what the macros write.
        print!("{text}");
        return Ok(());
    }
    let mut output = io::stdout().lock();
    write!(output, "{text}")
        .and_then(|()| output.flush())
        .map_err(|cause| Error::cannot("write", "standard output", cause))
}

/// Writes a line to standard error.
pub fn tell(line: impl Display) {
    if cfg!(test) {
        return eprintln!("{line}");
    }
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Tells the user something that they did not ask for.
pub fn note(line: impl Display) {
    tell(format_args!("note: {line}"));
}

/// A bar in a terminal, and an occasional line elsewhere. It draws only when called, so never
/// while a timer runs.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    next_draw: Duration,
}

impl Progress {
    const STEPS: u64 = 1000;
    const BAR_PAUSE: Duration = Duration::from_millis(100);
    const LINE_PAUSE: Duration = Duration::from_secs(5);

    /// Shows nothing during the first `quiet` stretch.
    pub fn start(quiet: Duration) -> Self {
        let style = ProgressStyle::with_template("[{bar:24}] {wide_msg}");
        let bar = ProgressBar::new(Self::STEPS)
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, started: Instant::now(), next_draw: quiet }
    }

    /// Shows what `state` gives, a task and the seconds left, unless it has just drawn.
    pub fn update(&mut self, state: impl FnOnce(Duration) -> (String, f64)) {
        let elapsed = self.started.elapsed();
        if elapsed < self.next_draw {
            return;
        }
        let (task, seconds_left) = state(elapsed);
        let message = format!("{} left: {task}", units::rough_duration(seconds_left));
        if self.bar.is_hidden() {
            tell(message);
            self.next_draw = elapsed + Self::LINE_PAUSE.max(elapsed / 10);
        } else {
            let share = elapsed.as_secs_f64() / (elapsed.as_secs_f64() + seconds_left);
            self.bar.set_position((share * Self::STEPS as f64) as u64);
            self.bar.set_message(message);
            self.next_draw = elapsed + Self::BAR_PAUSE;
        }
    }

    /// Takes the bar off the screen for good.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// Writes a line to standard error, above the bar.
    pub fn tell(&self, line: impl Display) {
        self.bar.suspend(|| tell(line));
    }
}
