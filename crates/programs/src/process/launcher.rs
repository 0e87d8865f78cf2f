//! A small process that starts a program, times it, watches it, and ends all its descendants.
//!
//! A child's peak memory starts at its parent's, so the harness, which holds large boards, starts a
//! fresh copy of itself for this. That copy also outlives a killed harness, and tidies up.

use std::{
    collections::HashSet,
    env, fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::tree::{self, Tree};

/// The report's path follows. The order comes as one line on standard input.
pub(super) const FIRST_ARGUMENT: &str = "--internal-launch";

/// More than this is a fork bomb.
const MOST_PROCESSES: usize = 1500;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) words: Vec<String>,
    /// A line for the system's shell, which then follows the words.
    pub(crate) script: Option<String>,
    pub(crate) folder: PathBuf,
    pub(crate) variables: Vec<(String, String)>,
    pub(crate) stdin: Option<PathBuf>,
    pub(crate) seconds: f64,
    pub(crate) memory_bytes: Option<u64>,
    pub(crate) counts_threads: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Succeeded,
    /// It chose to end, with this status.
    Refused(i32),
    Crashed(String),
    NotStarted(String),
    /// `was_idle` if none of its threads wanted a core just then.
    OutOfTime {
        was_idle: bool,
    },
    OutOfMemory,
    TooManyProcesses,
    FloodedOutput,
    FloodedFolder,
    LauncherFailed(String),
}

/// What a run took, with all its descendants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    /// The different threads that were seen in all its processes, if they were counted often enough.
    pub threads_seen: Option<usize>,
}

/// The descendants at one moment.
#[derive(Default)]
pub(super) struct Snapshot {
    pub(super) processes: usize,
    pub(super) bytes: u64,
    /// Empty where the system does not tell.
    pub(super) threads: Vec<u32>,
    pub(super) is_running: bool,
}

/// Does the launcher's job, if this process was started as one.
pub fn serve_as_launcher() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let report_path =
        arguments.next().filter(|first| first == FIRST_ARGUMENT).and(arguments.next())?;
    let report = launch()
        .unwrap_or_else(|cause| (Ending::LauncherFailed(cause.to_string()), Usage::default()));
    // The program could have put a link or a pipe in the report's place.
    let _ = fs::remove_file(&report_path).or_else(|_| fs::remove_dir_all(&report_path));
    let written = serde_json::to_vec(&report)
        .map_err(io::Error::from)
        .and_then(|json| fs::write(report_path, json));
    Some(if written.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn launch() -> io::Result<(Ending, Usage)> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)?;
    let (tree, mut command) = (Tree::adopt()?, command(&order)?);
    tree.prepare(&mut command);
    let started = Instant::now();
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(cause)
            if matches!(
                cause.kind(),
                ErrorKind::WouldBlock | ErrorKind::OutOfMemory | ErrorKind::ExecutableFileBusy
            ) =>
        {
            return Err(cause);
        }
        Err(cause) => {
            return Ok((Ending::NotStarted(why_not_started(&command, &cause)), Usage::default()));
        }
    };
    tree.follow(child.id());

    let (finish, finished) = mpsc::channel();
    let lifeline = finish.clone();
    let outcome = thread::scope(|scope| -> io::Result<_> {
        thread::Builder::new().spawn(move || {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            lifeline.send(())
        })?;
        let (tree, order) = (&tree, &order);
        let watcher = thread::Builder::new().spawn_scoped(scope, move || {
            let seen = watch(tree, order, started, &finished);
            tree.end();
            seen
        })?;
        let (status, seconds) = (child.wait(), started.elapsed().as_secs_f64());
        let _ = finish.send(());
        Ok((status?, seconds, watcher.join().unwrap_or_default()))
    });
    tree.end();
    let (cpu_seconds, peak_bytes) = tree.usage(&child).unzip();
    let (status, seconds, (limit, threads_seen)) = outcome?;
    let ending = if status.success() {
        Ending::Succeeded
    } else {
        limit.unwrap_or_else(|| tree::ending_of(status))
    };
    // A system that keeps no count says 0.
    let peak_bytes = peak_bytes.filter(|&bytes| bytes > 0);
    Ok((ending, Usage { seconds, cpu_seconds, peak_bytes, threads_seen }))
}

fn command(order: &Order) -> io::Result<Command> {
    let shell = order.script.iter().flat_map(|_| tree::SHELL);
    let mut words = order.words.iter().map(String::as_str).chain(shell);
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).envs(order.variables.iter().cloned());
    if let Some(script) = &order.script {
        tree::add_script(&mut command, script);
    }
    command.stdin(
        order.stdin.as_ref().map(fs::File::open).transpose()?.map_or(Stdio::null(), Stdio::from),
    );
    Ok(command)
}

fn why_not_started(command: &Command, cause: &io::Error) -> String {
    let program = Path::new(command.get_program());
    let is_here = program.components().count() == 1 && program.is_file();
    let hint = format!("; write ./{} for the file in this folder", program.display());
    format!("cannot start {}: {cause}{}", program.display(), if is_here { &hint } else { "" })
}

/// Returns when the program has ended or must be ended: the limit that it met, and its threads.
fn watch(
    tree: &Tree,
    order: &Order,
    started: Instant,
    finished: &Receiver<()>,
) -> (Option<Ending>, Option<usize>) {
    const FEWEST_LOOKS: usize = 12;
    const IDLE_LOOKS: usize = 20;

    let timeout = Duration::from_secs_f64(order.seconds);
    let (mut threads, mut looks) = (HashSet::<u32>::new(), 0);
    let limit = loop {
        // Looking takes time from the program, so it is rare unless threads are being counted.
        let pause = match order.memory_bytes {
            _ if order.counts_threads => {
                (started.elapsed() / 30).clamp(Duration::from_millis(1), Duration::from_millis(50))
            }
            Some(_) => Duration::from_millis(50),
            None => timeout,
        };
        if finished.recv_timeout(pause.min(timeout.saturating_sub(started.elapsed())))
            != Err(RecvTimeoutError::Timeout)
        {
            break None;
        }
        if started.elapsed() >= timeout {
            let was_idle = (0..IDLE_LOOKS).all(|_| {
                thread::sleep(Duration::from_millis(3));
                !tree.look().is_running
            });
            break Some(Ending::OutOfTime { was_idle });
        }
        let snapshot = tree.look();
        looks += usize::from(!snapshot.threads.is_empty());
        threads.extend(snapshot.threads.iter().filter(|_| order.counts_threads));
        match order.memory_bytes {
            Some(most) if snapshot.bytes > most => break Some(Ending::OutOfMemory),
            Some(_) if snapshot.processes > MOST_PROCESSES => break Some(Ending::TooManyProcesses),
            _ => {}
        }
    };
    (limit, (order.counts_threads && looks >= FEWEST_LOOKS).then_some(threads.len()))
}
