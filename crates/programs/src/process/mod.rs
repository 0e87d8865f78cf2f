//! Runs a command through the launcher, keeps the end of its output, and ends it at its limits.

mod launcher;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tree;

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

pub(crate) use launcher::{Ending, Order};
pub use launcher::{Usage, serve_as_launcher};

use crate::{Caller, Error, Result, folders};

const PAUSE: Duration = Duration::from_millis(50);
const STDERR_BYTES: usize = 1 << 20;

/// An executable whose `main` starts with [`serve_as_launcher`].
#[derive(Clone, Debug)]
pub struct Launcher(pub PathBuf);

#[derive(Clone, Copy)]
pub(crate) struct OutputLimits {
    /// How much of the end of standard output is kept.
    pub(crate) kept_bytes: usize,
    /// What the command may print, and what it may add to its folder.
    pub(crate) most_bytes: u64,
}

pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) usage: Usage,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

impl Launcher {
    /// Carries out an order whose files all lie below `root`.
    pub(crate) fn run(
        &self,
        order: &Order,
        root: &Path,
        limits: OutputLimits,
        caller: Caller<'_>,
    ) -> Result<Finished> {
        let own_fault = |cause| Error::cannot("launch", "a program", cause);
        let most_in_folder = folders::bytes_below(root, u64::MAX).saturating_add(limits.most_bytes);
        let report_path = root.join("launch.json");
        let mut running = self.start(order, &report_path).map_err(own_fault)?;
        let (alive, pipes_closed) = mpsc::channel::<()>();
        let stdout = Tail::follow(running.0.stdout.take(), limits.kept_bytes, alive.clone())
            .map_err(own_fault)?;
        let stderr =
            Tail::follow(running.0.stderr.take(), STDERR_BYTES, alive).map_err(own_fault)?;

        let (mut excess, mut ended) = (None, None::<Instant>);
        loop {
            let has_closed =
                pipes_closed.recv_timeout(PAUSE) != Err(mpsc::RecvTimeoutError::Timeout);
            caller.check()?;
            if stdout.total().max(stderr.total()) > limits.most_bytes {
                excess = Some(Ending::FloodedOutput);
            } else if folders::bytes_below(root, most_in_folder) > most_in_folder {
                excess = Some(Ending::FloodedFolder);
            }
            if running.0.try_wait().map_err(own_fault)?.is_some() {
                ended.get_or_insert_with(Instant::now);
            }
            // A process that has escaped the launcher may hold the pipes open for ever.
            if has_closed
                || excess.is_some()
                || ended.is_some_and(|when| when.elapsed() > 10 * PAUSE)
            {
                break;
            }
        }
        let was_killed = running.end().map_err(own_fault)?.code().is_none();
        let (stdout, stderr) = (stdout.take(), stderr.take());
        let report =
            std::fs::read(&report_path).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let (ending, usage) = match report {
            Some((Ending::LauncherFailed(cause), _)) => {
                return Err(own_fault(io::Error::other(cause)));
            }
            Some(report) => report,
            None if was_killed || excess.is_some() || !root.exists() => {
                (Ending::Crashed("the program was killed".to_owned()), Usage::default())
            }
            None => {
                return Err(Error::Failed(format!(
                    "cannot record a run in {}; is the disk full?",
                    std::env::temp_dir().display()
                )));
            }
        };
        Ok(Finished { ending: excess.unwrap_or(ending), usage, stdout, stderr })
    }

    fn start(&self, order: &Order, report_path: &Path) -> io::Result<Running> {
        let mut command = Command::new(&self.0);
        command.arg(launcher::FIRST_ARGUMENT).arg(report_path).current_dir(&order.folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        tree::detach(&mut command);
        let mut running = Running(command.spawn()?);
        let line = serde_json::to_string(order)? + "\n";
        running.0.stdin.as_mut().expect("it is piped").write_all(line.as_bytes())?;
        Ok(running)
    }
}

/// A launcher at work. It ends all that it started when its standard input closes, so also when
/// this process is killed.
struct Running(Child);

impl Running {
    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        drop(self.0.stdin.take());
        self.0.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// The end of a stream, and the count of all its bytes.
struct Tail(Arc<Mutex<(Vec<u8>, u64)>>);

impl Tail {
    fn follow(
        stream: Option<impl Read + Send + 'static>,
        kept: usize,
        alive: mpsc::Sender<()>,
    ) -> io::Result<Self> {
        let (mut stream, tail) = (stream.expect("it is piped"), Self(Arc::default()));
        let shared = Arc::clone(&tail.0);
        thread::Builder::new().spawn(move || {
            let (_alive, mut buffer) = (alive, vec![0; 1 << 16]);
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                let (bytes, total) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                // Cut only when it has doubled, so that each byte is moved once.
                if bytes.len() / 2 > kept {
                    bytes.drain(..bytes.len() - kept);
                }
                bytes.extend_from_slice(&buffer[..length]);
                *total += length as u64;
            }
        })?;
        Ok(tail)
    }

    fn total(&self) -> u64 {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1
    }

    fn take(self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).0)
    }
}
