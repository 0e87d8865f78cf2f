//! Standard output and standard error. Unlike `println!`, a closed stream is no panic.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    sync::{Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifebench_programs::{Error, Listener, Result};
use lifebench_report::{Announced, Announcement, Language, say, units};

/// Writes a result to standard output, as it is.
pub fn print(text: impl Display) -> Result<()> {
    let mut output = io::stdout().lock();
    write!(output, "{text}")
        .and_then(|()| output.flush())
        .map_err(|cause| Error::cannot_write(Path::new("standard output"), cause))
}

/// Writes a line to standard error.
pub fn tell(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Tells the user something that they did not ask for.
pub fn note(line: impl Display) {
    tell(say!(spoken(), "console-note", text = line.to_string()));
}

pub(crate) fn error(error: impl Display) {
    tell(say!(spoken(), "console-error", text = error.to_string()));
}

/// One process has one user, so this is set at most once, when the flags have been read.
static SPOKEN: OnceLock<Language> = OnceLock::new();

pub(crate) fn speak(language: Language) {
    SPOKEN.get_or_init(|| language);
}

fn spoken() -> Language {
    SPOKEN.get().copied().unwrap_or_default()
}

/// Tells what some finished work has to say.
pub(crate) fn announce(notice: impl Announced, language: Language) {
    Console::new(language).tell(notice);
}

const STEPS: u64 = 1000;
/// Work that ends sooner shows no progress.
const FIRST_DRAW: Duration = Duration::from_secs(1);
const BAR_PAUSE: Duration = Duration::from_millis(100);
const LINE_PAUSE: Duration = Duration::from_secs(5);
/// Work of unknown length creeps towards the end, as if it always had this much left.
const ASSUMED_SECONDS_LEFT: f64 = 10.0;

/// Progress is a bar in a terminal, and an occasional line elsewhere. It draws only when called, so
/// never while a sweep times a run. The bar goes when this is dropped.
pub(crate) struct Console {
    language: Language,
    bar: ProgressBar,
    started: Instant,
    next_draw: Mutex<Duration>,
}

impl Console {
    pub(crate) fn new(language: Language) -> Self {
        let style = ProgressStyle::with_template("[{bar:24}] {wide_msg}")
            .expect("the template is valid")
            .progress_chars("=> ");
        let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { language, bar, started: Instant::now(), next_draw: Mutex::new(FIRST_DRAW) }
    }

    /// Takes the bar away for good, so that a result can be printed.
    pub(crate) fn finish(&self) {
        self.bar.finish_and_clear();
    }

    fn write(&self, line: String) {
        // Suspending draws the bar again, even one that has not been shown yet.
        if self.bar.message().is_empty() { tell(line) } else { self.bar.suspend(|| tell(line)) }
    }

    fn draw(&self, task: String, seconds_left: Option<f64>) {
        let message = match seconds_left {
            Some(seconds) => {
                let time = units::rough_duration(seconds, self.language);
                say!(self.language, "progress-left", time, task)
            }
            None => task,
        };
        if self.bar.is_hidden() {
            return tell(message);
        }
        let elapsed = self.started.elapsed().as_secs_f64();
        let share = elapsed / (elapsed + seconds_left.unwrap_or(ASSUMED_SECONDS_LEFT));
        self.bar.set_position((share * STEPS as f64) as u64);
        self.bar.set_message(message);
    }
}

impl<Notice: Announced> Listener<Notice> for Console {
    fn tell(&self, notice: Notice) {
        for announcement in notice.announcements(self.language) {
            match announcement {
                Announcement::Note(text) => self.write(say!(self.language, "console-note", text)),
                Announcement::Warning(text) => {
                    self.write(say!(self.language, "console-warning", text))
                }
                Announcement::News(text) => self.write(text),
                Announcement::Progress { task, seconds_left } => self.draw(task, seconds_left),
            }
        }
    }

    fn progress(&self, notice: &dyn Fn() -> Notice) {
        let elapsed = self.started.elapsed();
        let mut next_draw = self.next_draw.lock().unwrap_or_else(PoisonError::into_inner);
        if elapsed < *next_draw {
            return;
        }
        self.tell(notice());
        // A log of a long run gets fewer and fewer lines.
        let pause = if self.bar.is_hidden() { LINE_PAUSE.max(elapsed / 10) } else { BAR_PAUSE };
        *next_draw = elapsed + pause;
    }
}
