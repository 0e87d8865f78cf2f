//! A small process that starts a program, times it, watches it, and ends all its descendants.
//!
//! A child's peak memory starts at its parent's, so the harness, which holds large boards, starts a
//! fresh copy of itself for this. That copy also outlives a killed harness, and tidies up.

use std::{
    env, fs,
    io::{self, ErrorKind, Write},
    path::Path,
    process::{Child, Command, ExitCode, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::{
    census::Census,
    defects, ending,
    order::{FIRST_ARGUMENT, Order, Report},
    tree::{self, Tree},
};
use crate::{
    command::paths,
    fault::{Cause, Stall},
    runner::Usage,
};

/// More than this is a fork bomb.
const MOST_PROCESSES: usize = 1500;
/// Looking takes time from the program, so it is rare unless threads are being counted.
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

/// Does the launcher's job, if this process was started as one.
pub fn serve_as_launcher() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next()? != FIRST_ARGUMENT {
        return None;
    }
    let report_path = arguments.next()?;
    let report = launch().unwrap_or_else(|cause| Report::Failed(cause.to_string()));
    // Whatever lies there is the program's.
    let _ = fs::remove_file(&report_path).or_else(|_| fs::remove_dir_all(&report_path));
    let written = fs::File::create_new(report_path)
        .and_then(|mut file| file.write_all(&serde_json::to_vec(&report)?));
    Some(if written.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn launch() -> io::Result<Report> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)?;
    let tree = Tree::adopt()?;
    let mut command = command(&order)?;
    tree.prepare(&mut command);
    let (started, mut child) = match spawn(&mut command) {
        Ok(running) => running,
        Err(cause) => return not_started(&command, cause),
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
        let status = child.wait();
        let seconds = started.elapsed().as_secs_f64();
        let _ = finish.send(());
        Ok((status?, seconds, watcher.join().unwrap_or_default()))
    });
    tree.end();
    let (cpu_seconds, peak_bytes) = tree.usage(&child).unzip();
    let (status, seconds, Watched { limit, threads_seen }) = outcome?;
    let bad_ending = match limit {
        // It finished after all, in the moment that it took to look.
        Some(Cause::OutOfTime { .. }) if status.success() => None,
        Some(limit) => Some(limit),
        None if status.success() => None,
        None => Some(ending::of(status, &order.words)),
    };
    // A system that keeps no count says 0.
    let peak_bytes = peak_bytes.filter(|&bytes| bytes > 0);
    Ok(Report::Ended {
        bad_ending,
        usage: Usage { seconds, cpu_seconds, peak_bytes, threads_seen },
    })
}

/// A copy that has just been written stays busy while a process that another thread was starting still
/// has it open, which is a matter of milliseconds.
fn spawn(command: &mut Command) -> io::Result<(Instant, Child)> {
    const MOST_WAITS: usize = 100;
    let mut waits = 0;
    loop {
        let started = Instant::now();
        match command.spawn() {
            Err(cause) if cause.kind() == ErrorKind::ExecutableFileBusy && waits < MOST_WAITS => {
                waits += 1;
                thread::sleep(Duration::from_millis(10));
            }
            spawned => return spawned.map(|child| (started, child)),
        }
    }
}

fn command(order: &Order) -> io::Result<Command> {
    let shell = order.script.iter().flat_map(|_| tree::SHELL);
    let mut words = order.words.iter().map(String::as_str).chain(shell);
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).envs(order.variables.iter().cloned());
    if let Some(script) = &order.script {
        tree::add_script(&mut command, script);
    }
    match &order.stdin {
        Some(path) => command.stdin(fs::File::open(path)?),
        None => command.stdin(Stdio::null()),
    };
    Ok(command)
}

fn not_started(command: &Command, cause: io::Error) -> io::Result<Report> {
    use ErrorKind::{ExecutableFileBusy, OutOfMemory, WouldBlock};

    // These pass, and say nothing about the program.
    if matches!(cause.kind(), WouldBlock | OutOfMemory | ExecutableFileBusy) {
        return Err(cause);
    }
    let program = Path::new(command.get_program());
    let cause = defects::of_program(program, &cause).unwrap_or_else(|| Cause::NotStarted {
        program: paths::redact(&program.to_string_lossy()),
        objection: cause.to_string(),
        is_in_folder: program.components().count() == 1 && program.is_file(),
    });
    Ok(Report::Ended { bad_ending: Some(cause), usage: Usage::default() })
}

#[derive(Default)]
struct Watched {
    /// The limit that the program met.
    limit: Option<Cause>,
    threads_seen: Option<usize>,
}

/// Returns when the program has ended, or must be ended.
fn watch(tree: &Tree, order: &Order, started: Instant, finished: &Receiver<()>) -> Watched {
    let timeout = Duration::from_secs_f64(order.seconds);
    let mut census = Census::default();
    let limit = loop {
        let pause = if order.counts_threads {
            (started.elapsed() / 30).clamp(Duration::from_millis(1), LONGEST_PAUSE)
        } else if order.memory_bytes.is_some() {
            LONGEST_PAUSE
        } else {
            timeout
        };
        let time_left = timeout.saturating_sub(started.elapsed());
        if finished.recv_timeout(pause.min(time_left)) != Err(RecvTimeoutError::Timeout) {
            break None;
        }
        if started.elapsed() >= timeout {
            break Some(Cause::OutOfTime { seconds: order.seconds, stall: stall_of(tree) });
        }
        let snapshot = tree.look();
        if order.counts_threads {
            census.add(&snapshot);
        }
        let Some(most_bytes) = order.memory_bytes else { continue };
        if snapshot.bytes > most_bytes && tree.exact_bytes() > most_bytes {
            break Some(Cause::TooMuchMemory { most_bytes });
        }
        if snapshot.processes > MOST_PROCESSES {
            break Some(Cause::TooManyProcesses { most: MOST_PROCESSES });
        }
    };
    Watched { limit, threads_seen: census.count() }
}

fn stall_of(tree: &Tree) -> Stall {
    const LOOKS: usize = 20;

    for _ in 0..LOOKS {
        thread::sleep(Duration::from_millis(3));
        if tree.look().is_running {
            return Stall::Working;
        }
    }
    Stall::Idle
}
