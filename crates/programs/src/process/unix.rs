//! A launcher's descendants on Unix. Linux hands it the orphans, so that none can get away; elsewhere
//! they are known by a mark in their environment.

use std::{
    fs::File,
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus},
    sync::OnceLock,
    thread,
    time::{Duration, Instant},
};

use nix::{
    pty::{Winsize, openpty},
    sys::{
        resource::{Resource, UsageWho, getrlimit, getrusage, rlim_t, setrlimit},
        signal::{self, SigSet, Signal},
        termios::{self, SetArg},
        time::TimeValLike,
        wait::{WaitPidFlag, WaitStatus, waitpid},
    },
    unistd::Pid,
};

use super::order::Snapshot;
use crate::fault::Cause;

pub(super) const SHELL: [&str; 2] = ["sh", "-c"];
const MARK: &str = "LIFEBENCH_LAUNCHER";

/// A process group of its own keeps the terminal's Ctrl-C away from a command.
pub(super) fn detach(command: &mut Command) {
    command.process_group(0);
}

/// The end that we read and the end that a command writes to, unless the system has none to give.
pub(super) fn terminal() -> Option<(File, File)> {
    let size = Winsize { ws_row: 40, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 };
    let ends = openpty(&size, None).ok()?;
    // Otherwise it turns each line end into two characters.
    let mut settings = termios::tcgetattr(&ends.slave).ok()?;
    termios::cfmakeraw(&mut settings);
    termios::tcsetattr(&ends.slave, SetArg::TCSANOW, &settings).ok()?;
    // Unlike the ends themselves, their copies are not handed on to every process that we start.
    Some((ends.master.try_clone().ok()?.into(), ends.slave.try_clone().ok()?.into()))
}

/// macOS allows a process 256 unless it asks for more.
pub(crate) fn allow_many_open_files() {
    const ENOUGH: rlim_t = 4096;
    if let Ok((..ENOUGH, most)) = getrlimit(Resource::RLIMIT_NOFILE) {
        let _ = setrlimit(Resource::RLIMIT_NOFILE, ENOUGH.min(most), most);
    }
}

pub(super) fn add_script(command: &mut Command, script: &str) {
    command.arg(script);
}

pub(super) fn ending_of(status: ExitStatus) -> Cause {
    // A shell or mpirun passes a child's signal on as 128 more.
    let number = status.signal().or(status.code().map(|code| code - 128)).unwrap_or(0);
    match (Signal::try_from(number), status.code()) {
        (Ok(signal), _) => Cause::Crashed(signal.to_string()),
        (Err(_), Some(code)) => Cause::ExitStatus(code),
        (Err(_), None) => Cause::Crashed(status.to_string()),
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

    /// Their memory, with what they share counted once. It is slow to find.
    pub(super) fn exact_bytes(&self) -> u64 {
        system::exact_bytes()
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

    fn descendants() -> Vec<u32> {
        let mut found = Vec::new();
        let mut waiting = children(std::process::id());
        while let Some(process) = waiting.pop() {
            waiting.extend(children(process));
            found.push(process);
        }
        found
    }

    /// The sum of some lines in one of a process's files, if it has the first of them. The file is
    /// that of any thread, since the first thread's is empty once that one has ended.
    fn bytes_in(process: u32, file: &str, names: [&str; 3]) -> Option<u64> {
        numbers_in(&format!("/proc/{process}/task")).find_map(|thread| {
            let text = fs::read(format!("/proc/{process}/task/{thread}/{file}")).ok()?;
            let text = String::from_utf8_lossy(&text);
            let [first, second, third] = names.map(|name| {
                let value = text.lines().find_map(|line| line.strip_prefix(name))?;
                value.split_whitespace().next()?.parse::<u64>().ok()
            });
            Some((first? + second.unwrap_or(0) + third.unwrap_or(0)) << 10)
        })
    }

    /// Mapped files are left out, since the system can drop those pages.
    fn resident_bytes(process: u32) -> u64 {
        bytes_in(process, "status", ["RssAnon:", "RssShmem:", "VmSwap:"]).unwrap_or(0)
    }

    pub(super) fn exact_bytes() -> u64 {
        let own_share = |process: u32| {
            bytes_in(process, "smaps_rollup", ["Pss_Anon:", "Pss_Shmem:", "SwapPss:"])
                .unwrap_or_else(|| resident_bytes(process))
        };
        descendants().into_iter().map(own_share).sum()
    }

    /// The living descendants, and what they are doing.
    pub(super) fn look() -> (Vec<u32>, Snapshot) {
        let mut living = Vec::new();
        let mut snapshot = Snapshot::default();
        for process in descendants() {
            let mut is_alive = false;
            let threads: Vec<u32> = numbers_in(&format!("/proc/{process}/task")).collect();
            let is_lone_parent = threads.len() == 1 && !children(process).is_empty();
            for thread in threads {
                let Some((name, fields)) = stat(&format!("/proc/{process}/task/{thread}/stat"))
                else {
                    continue;
                };
                let state = fields.first().map_or("X", String::as_str);
                is_alive |= !matches!(state, "Z" | "X");
                snapshot.is_running |= matches!(state, "R" | "D");
                if is_lone_parent {
                    snapshot.parents.push((thread, state == "R"));
                }
                if !SERVICE_THREADS.iter().any(|kind| name.contains(kind)) {
                    snapshot.threads.push(thread);
                }
            }
            snapshot.bytes += resident_bytes(process);
            snapshot.processes += 1;
            if is_alive {
                living.push(process);
            }
        }
        (living, snapshot)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

    use super::{MARK, Snapshot};

    /// The system does not tell what is shared.
    pub(super) fn exact_bytes() -> u64 {
        look().1.bytes
    }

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
            parents: Vec::new(),
            // The system does not tell a waiting process from a working one.
            is_running: true,
        };
        (ours.iter().map(|process| process.pid().as_u32()).collect(), snapshot)
    }
}
