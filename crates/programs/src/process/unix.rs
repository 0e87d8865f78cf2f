//! A launcher's descendants on Unix. Linux hands it the orphans, so that none can get away; elsewhere
//! they are known by a mark in their environment.

use std::{
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus},
    sync::OnceLock,
    thread,
    time::{Duration, Instant},
};

use nix::{
    sys::{
        resource::{UsageWho, getrusage},
        signal::{self, SigSet, Signal},
        time::TimeValLike,
        wait::{WaitPidFlag, WaitStatus, waitpid},
    },
    unistd::Pid,
};

use super::launcher::{Ending, Snapshot};

pub(super) const SHELL: [&str; 2] = ["sh", "-c"];
const MARK: &str = "LIFEBENCH_LAUNCHER";

/// A process group of its own keeps the terminal's Ctrl-C away from a command.
pub(super) fn detach(command: &mut Command) {
    command.process_group(0);
}

pub(super) fn add_script(command: &mut Command, script: &str) {
    command.arg(script);
}

pub(super) fn ending_of(status: ExitStatus) -> Ending {
    // A shell or mpirun passes a child's signal on as 128 more.
    let passed_on = status.code().and_then(|code| Signal::try_from(code - 128).ok());
    match (
        status.code(),
        status.signal().and_then(|number| Signal::try_from(number).ok()).or(passed_on),
    ) {
        (_, Some(signal)) => Ending::Crashed(format!("the program crashed with {signal}")),
        (Some(code), _) => Ending::Refused(code),
        _ => Ending::Crashed(format!("the program ended with {status}")),
    }
}

pub(super) struct Tree {
    program: OnceLock<Pid>,
}

impl Tree {
    pub(super) fn adopt() -> io::Result<Self> {
        // Where this is refused, as under some emulators, the process group still serves.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        Ok(Self { program: OnceLock::new() })
    }

    pub(super) fn prepare(&self, command: &mut Command) {
        detach(command.env(MARK, std::process::id().to_string()));
    }

    pub(super) fn follow(&self, program: u32) {
        self.program.get_or_init(|| Pid::from_raw(program as i32));
        // A signal for all of lifebench's processes must leave this one to tidy up.
        let _ = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]).thread_block();
    }

    pub(super) fn look(&self) -> Snapshot {
        system::look().1
    }

    /// Kills every descendant, again and again while they can still have children.
    pub(super) fn end(&self) {
        let started = Instant::now();
        self.program.get().map(|&group| signal::killpg(group, Signal::SIGKILL));
        while let living @ [_, ..] = &system::look().0[..]
            && started.elapsed() < Duration::from_secs(10)
        {
            for &process in living {
                let _ = signal::kill(Pid::from_raw(process as i32), Signal::SIGKILL);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The CPU seconds of all descendants, and the peak bytes of the largest. They must have ended.
    pub(super) fn usage(&self, _: &Child) -> Option<(f64, u64)> {
        // A process is counted only once it has been waited for.
        while waitpid(None, Some(WaitPidFlag::WNOHANG))
            .is_ok_and(|status| status != WaitStatus::StillAlive)
        {}
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Some((microseconds as f64 / 1e6, u64::try_from(usage.max_rss()).ok()? * unit))
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::{fs, path::Path};

    use super::Snapshot;

    /// Runtimes start these as they see fit, whatever the program asks for.
    const SERVICE_THREADS: [&str; 6] =
        ["Compiler", "GC Thread", "G1 ", ".NET Tier", ".NET BGC", "SGen"];

    fn numbers_in(folder: &str) -> impl Iterator<Item = u32> + use<> {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
    }

    /// The name, and the fields after it: the state, the parent, and so on.
    fn stat(path: &str) -> Option<(String, Vec<String>)> {
        let text = String::from_utf8_lossy(&fs::read(path).ok()?).into_owned();
        let (name, fields) = text.rsplit_once(')')?;
        Some((name.to_owned(), fields.split_whitespace().map(str::to_owned).collect()))
    }

    fn children(process: u32) -> Vec<u32> {
        if !Path::new("/proc/thread-self/children").exists() {
            let parent_of =
                |child: &u32| stat(&format!("/proc/{child}/stat"))?.1.get(1)?.parse().ok();
            return numbers_in("/proc").filter(|child| parent_of(child) == Some(process)).collect();
        }
        let lists = numbers_in(&format!("/proc/{process}/task")).filter_map(|thread| {
            fs::read_to_string(format!("/proc/{process}/task/{thread}/children")).ok()
        });
        lists
            .flat_map(|list| list.split_whitespace().flat_map(str::parse).collect::<Vec<u32>>())
            .collect()
    }

    /// The living descendants, and what they are doing.
    pub(super) fn look() -> (Vec<u32>, Snapshot) {
        let (mut living, mut snapshot) = (Vec::new(), Snapshot::default());
        let mut waiting = children(std::process::id());
        while let Some(process) = waiting.pop() {
            waiting.extend(children(process));
            let mut is_alive = false;
            for thread in numbers_in(&format!("/proc/{process}/task")) {
                let Some((name, fields)) = stat(&format!("/proc/{process}/task/{thread}/stat"))
                else {
                    continue;
                };
                let state = fields.first().map_or("X", String::as_str);
                is_alive |= !matches!(state, "Z" | "X");
                snapshot.is_running |= matches!(state, "R" | "D");
                snapshot.threads.extend(
                    (!SERVICE_THREADS.iter().any(|kind| name.contains(kind))).then_some(thread),
                );
            }
            let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
            let own_memory = status
                .lines()
                .filter(|line| line.starts_with("RssAnon:") || line.starts_with("VmSwap:"));
            snapshot.bytes += own_memory
                .filter_map(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok())
                .sum::<u64>()
                << 10;
            snapshot.processes += 1;
            living.extend(is_alive.then_some(process));
        }
        (living, snapshot)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

    use super::{MARK, Snapshot};

    /// The living descendants, and what they are doing.
    pub(super) fn look() -> (Vec<u32>, Snapshot) {
        let (mut system, own) = (System::new(), std::process::id());
        let wanted = ProcessRefreshKind::nothing().with_memory().with_environ(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mark = std::ffi::OsString::from(format!("{MARK}={own}"));
        let is_ours = |process: &&sysinfo::Process| {
            let is_child = process.parent().is_some_and(|parent| parent.as_u32() == own);
            process.status() != ProcessStatus::Zombie
                && (is_child || process.environ().contains(&mark))
        };
        let ours: Vec<_> = system.processes().values().filter(is_ours).collect();
        let snapshot = Snapshot {
            processes: ours.len(),
            bytes: ours.iter().map(|process| process.memory()).sum(),
            threads: Vec::new(),
            // The system does not tell a waiting process from a working one.
            is_running: true,
        };
        (ours.iter().map(|process| process.pid().as_u32()).collect(), snapshot)
    }
}
