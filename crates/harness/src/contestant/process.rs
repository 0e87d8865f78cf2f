//! Starts a contestant through the launcher, watches it, and ends all that it started.

use std::{
    env,
    fs::{self, File},
    io,
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tempfile::TempDir;

use super::{
    Contestant, Job,
    launcher::{LAUNCH, Report},
    paths,
    stderr::{self, Listener},
};
use crate::{
    Error, Result, interrupt,
    store::{Failure, Timing},
    units,
};

/// NumPy's `savetxt`, the wordiest known writer, takes 25 bytes a cell.
const MOST_OUTPUT_BYTES_PER_CELL: u64 = 32;
const OUTPUT_ALLOWANCE_BYTES: u64 = 1 << 20;
const LONGEST_PAUSE: Duration = Duration::from_millis(25);

/// One run's files. The folder is new each time, so no output can be stale.
pub(super) struct Scratch {
    pub(super) input: PathBuf,
    pub(super) output: PathBuf,
    report: PathBuf,
    working_folder: PathBuf,
    _root: TempDir,
}

impl Scratch {
    pub(super) fn new(extension: &str) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("lifebench-").tempdir()?;
        let [input, output] =
            ["input", "output"].map(|stem| root.path().join(format!("{stem}.{extension}")));
        let (report, working_folder) = (root.path().join("launch.json"), root.path().join("work"));
        fs::create_dir(&working_folder)?;
        Ok(Self { input, output, report, working_folder, _root: root })
    }
}

/// The timing and the end of standard error, if the program ended well and in time.
pub(super) fn run(
    contestant: &Contestant,
    job: &Job<'_>,
    scratch: &Scratch,
) -> Result<Result<(Timing, String), Failure>> {
    let own_fault = |cause: io::Error| Error::cannot("launch", &contestant.name, cause);
    let mut family =
        Family(command(contestant, job, scratch).and_then(|mut c| c.spawn()).map_err(own_fault)?);
    let listener =
        Listener::start(family.0.stderr.take().expect("it is piped")).map_err(own_fault)?;

    let most_bytes = job.board.size().cells() * MOST_OUTPUT_BYTES_PER_CELL + OUTPUT_ALLOWANCE_BYTES;
    let started = Instant::now();
    let (is_flooding, is_late) = loop {
        let has_ended = family.0.try_wait().map_err(own_fault)?.is_some();
        interrupt::check()?;
        let is_flooding =
            fs::metadata(&scratch.output).is_ok_and(|output| output.len() > most_bytes);
        let is_late = !has_ended && started.elapsed() > job.timeout;
        if has_ended || is_flooding || is_late {
            break (is_flooding, is_late);
        }
        thread::sleep((started.elapsed() / 4).clamp(Duration::from_millis(1), LONGEST_PAUSE));
    };
    drop(family);

    let (loop_seconds, tail) = listener.finish();
    let report = fs::read(&scratch.report).ok().and_then(|json| serde_json::from_slice(&json).ok());
    let cause = match report {
        _ if is_flooding => {
            format!("the output passed {}, far more than one board", units::memory(most_bytes))
        }
        _ if is_late => {
            let cause = format!("no result within {}", units::time(job.timeout.as_secs_f64(), 2));
            return Ok(Err(Failure::Timeout(stderr::explain(&cause, &tail))));
        }
        Some(Report::Succeeded { seconds, cpu_seconds, peak_bytes }) => {
            return Ok(Ok((
                Timing { seconds, loop_seconds, cpu_seconds, peak_bytes, machine_speed: None },
                tail,
            )));
        }
        Some(Report::Failed(cause)) => paths::redact(&cause),
        None => "the program was killed".to_owned(),
    };
    Ok(Err(Failure::Failed(stderr::explain(&cause, &tail))))
}

fn command(contestant: &Contestant, job: &Job<'_>, scratch: &Scratch) -> io::Result<Command> {
    let home = env::current_dir()?;
    let (input, output) = (scratch.input.to_string_lossy(), scratch.output.to_string_lossy());
    let words = contestant.words.iter().map(|word| {
        job.fill(&paths::relocate(word, &home, &scratch.working_folder), &input, &output)
    });
    let mut command = Command::new(env::current_exe()?);
    command.arg(LAUNCH).arg(&scratch.report).args(words).current_dir(&scratch.working_folder);
    command.env("OMP_NUM_THREADS", job.threads.to_string());
    // `java Life` and `python -m life` look in the current folder without naming it.
    for variable in
        ["CLASSPATH", "PYTHONPATH"].into_iter().filter(|name| env::var_os(name).is_none())
    {
        command.env(variable, &home);
    }
    command.stdin(if contestant.mentions("{input}") {
        Stdio::null()
    } else {
        File::open(&scratch.input)?.into()
    });
    command.stdout(if contestant.mentions("{output}") {
        Stdio::null()
    } else {
        File::create(&scratch.output)?.into()
    });
    command.stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

/// The launcher and all below it. Dropping this ends them.
struct Family(Child);

impl Drop for Family {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            kill_descendants(Pid::from_u32(self.0.id()));
        }
        // The group also holds the orphans, which have no line of parents to follow.
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.0.id() as i32),
            nix::sys::signal::SIGKILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn kill_descendants(ancestor: Pid) {
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let mut parents: Vec<_> = system.process(ancestor).into_iter().collect();
    let mut others: Vec<_> =
        system.processes().values().filter(|each| each.pid() != ancestor).collect();
    while let Some(parent) = parents.pop() {
        // Windows keeps a dead parent's number, which a newer process may have taken.
        parents.extend(others.extract_if(.., |each| {
            each.parent() == Some(parent.pid()) && each.start_time() >= parent.start_time()
        }));
        parent.kill();
    }
}
