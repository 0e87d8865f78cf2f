//! This side of a launcher: keeps the end of a command's output, and ends a flood.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::{
    order::{FIRST_ARGUMENT, Order, Report},
    tree,
};
use crate::{
    error::{Error, Result},
    fault::Cause,
    runner::{Observation, Usage},
    scratch::Scratch,
    stop::Stop,
};

const PAUSE: Duration = Duration::from_millis(50);
/// A process that has escaped the launcher may hold the pipes open for ever.
const LONGEST_WAIT_FOR_PIPES: Duration = Duration::from_millis(500);

/// An executable whose `main` starts with [`serve_as_launcher`](crate::serve_as_launcher).
#[derive(Clone, Debug)]
pub struct Launcher(pub PathBuf);

#[derive(Clone, Copy)]
pub(crate) struct OutputLimits {
    /// How much of the end of each stream is kept.
    pub(crate) kept_bytes: usize,
    /// What the command may print, and what it may add to its folder.
    pub(crate) most_bytes: u64,
    /// Its output goes to a terminal if there is one, and `kept_bytes` of it are all that it may print.
    pub(crate) is_watched: bool,
}

impl OutputLimits {
    fn most_printed(self) -> u64 {
        if self.is_watched { self.most_bytes.min(self.kept_bytes as u64) } else { self.most_bytes }
    }
}

fn own_failure(cause: io::Error) -> Error {
    Error::cannot("launch", "a program", cause)
}

impl Launcher {
    /// Carries out an order in the working folder. The observation has no files yet.
    pub(crate) fn run(
        &self,
        order: &Order,
        scratch: &Scratch,
        limits: OutputLimits,
        stop: Stop,
    ) -> Result<Observation> {
        let most_in_folder = scratch.bytes(u64::MAX).saturating_add(limits.most_bytes);
        let (mut running, output) = self.start(order, scratch, limits).map_err(own_failure)?;
        let (open_pipe, pipes_closed) = mpsc::channel::<()>();
        let stdout = Tail::follow(output, limits, open_pipe.clone())?;
        let stderr =
            Tail::follow(running.0.stderr.take().expect("it is piped"), limits, open_pipe)?;

        let most_bytes = limits.most_bytes;
        let mut ended: Option<Instant> = None;
        let flood = loop {
            let has_closed =
                pipes_closed.recv_timeout(PAUSE) != Err(mpsc::RecvTimeoutError::Timeout);
            stop.check()?;
            if stdout.total().max(stderr.total()) > limits.most_printed() {
                break Some(Cause::TooMuchOutput { most_bytes: limits.most_printed() });
            }
            if scratch.bytes(most_in_folder) > most_in_folder {
                break Some(Cause::TooMuchInFiles { most_bytes });
            }
            if running.0.try_wait().map_err(own_failure)?.is_some() {
                ended.get_or_insert_with(Instant::now);
            }
            if has_closed || ended.is_some_and(|when| when.elapsed() > LONGEST_WAIT_FOR_PIPES) {
                break None;
            }
        };
        let was_killed = running.end().map_err(own_failure)?.code().is_none();

        let (bad_ending, usage) = read_report(scratch, was_killed || flood.is_some())?;
        // A program that fills the disk by itself is to blame for that.
        if !matches!(flood, Some(Cause::TooMuchInFiles { .. })) {
            scratch.check_for_room()?;
        }
        Ok(Observation {
            bad_ending: flood.or(bad_ending),
            usage,
            lost_bytes: stdout.lost_bytes().max(stderr.lost_bytes()),
            quiet_seconds: stdout.quiet_seconds().min(usage.seconds),
            stdout: stdout.take(),
            stderr: stderr.take(),
            ..Observation::default()
        })
    }

    /// Also returns its standard output.
    fn start(
        &self,
        order: &Order,
        scratch: &Scratch,
        limits: OutputLimits,
    ) -> io::Result<(Running, Box<dyn Read + Send>)> {
        let mut command = Command::new(&self.0);
        command.arg(FIRST_ARGUMENT).arg(scratch.report_file());
        command.current_dir(scratch.working_folder());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let terminal = if limits.is_watched { tree::terminal() } else { None };
        let (our_end, its_end) = terminal.unzip();
        if let Some(its_end) = its_end {
            command.stdout(its_end);
        }
        tree::detach(&mut command);
        let mut running = Running(command.spawn()?);
        let line = serde_json::to_string(order)? + "\n";
        running.0.stdin.as_mut().expect("it is piped").write_all(line.as_bytes())?;
        let output: Box<dyn Read + Send> = match our_end {
            Some(terminal) => Box::new(terminal),
            None => Box::new(running.0.stdout.take().expect("it is piped")),
        };
        Ok((running, output))
    }
}

/// `may_be_missing` if the program may have kept the launcher from reporting.
fn read_report(scratch: &Scratch, may_be_missing: bool) -> Result<(Option<Cause>, Usage)> {
    let json = scratch.take_report().unwrap_or_default();
    match serde_json::from_slice(&json) {
        Ok(Report::Ended { bad_ending, usage }) => Ok((bad_ending, usage)),
        Ok(Report::Failed(cause)) => Err(own_failure(io::Error::other(cause))),
        Err(_) if may_be_missing || !scratch.root().exists() => {
            Ok((Some(Cause::Killed), Usage::default()))
        }
        Err(_) => Err(Error::Failed(format!(
            "cannot record a run in {}; is the disk full?",
            std::env::temp_dir().display()
        ))),
    }
}

/// A launcher at work. It ends all that it started when its standard input closes, so also when
/// this process is killed.
struct Running(Child);

impl Running {
    fn end(&mut self) -> io::Result<ExitStatus> {
        drop(self.0.stdin.take());
        self.0.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// The end of a stream, which a thread of its own reads.
#[derive(Clone, Default)]
struct Tail(Arc<Mutex<Received>>);

#[derive(Default)]
struct Received {
    end: Vec<u8>,
    total: u64,
    last_arrival: Option<Instant>,
}

impl Tail {
    /// `open_pipe` is dropped when the stream closes.
    fn follow(
        mut stream: impl Read + Send + 'static,
        limits: OutputLimits,
        open_pipe: mpsc::Sender<()>,
    ) -> Result<Self> {
        let kept = limits.kept_bytes;
        let tail = Self::default();
        let shared = tail.clone();
        let read_all = move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                let Received { end, total, last_arrival } = &mut *shared.received();
                *last_arrival = Some(Instant::now());
                // The run is about to be ended, and until then a watched one keeps its beginning.
                if limits.is_watched && *total > limits.most_printed() {
                    continue;
                }
                // Cut only when it has doubled, so that each byte is moved once.
                if end.len() / 2 > kept {
                    end.drain(..end.len() - kept);
                }
                end.extend_from_slice(&buffer[..length]);
                *total += length as u64;
            }
            drop(open_pipe);
        };
        thread::Builder::new().spawn(read_all).map_err(own_failure)?;
        Ok(tail)
    }

    fn received(&self) -> MutexGuard<'_, Received> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn total(&self) -> u64 {
        self.received().total
    }

    fn lost_bytes(&self) -> u64 {
        let received = self.received();
        received.total - received.end.len() as u64
    }

    fn quiet_seconds(&self) -> f64 {
        self.received().last_arrival.map_or(f64::INFINITY, |last| last.elapsed().as_secs_f64())
    }

    fn take(self) -> Vec<u8> {
        std::mem::take(&mut self.received().end)
    }
}
