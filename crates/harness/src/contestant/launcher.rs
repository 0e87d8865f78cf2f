//! A small process that starts a contestant and times it.
//!
//! A child's peak memory starts at its parent's, so the harness, which holds large boards, starts a
//! fresh copy of itself for this. The harness is then also free to watch the clock and the disk.

use std::{env, ffi::OsString, fs, path::Path, process::Command, time::Instant};

use serde::{Deserialize, Serialize};

use super::usage;
use crate::{Result, files::cannot_write};

/// The first argument of a launcher. The report's path and the contestant's words follow.
pub(super) const LAUNCH: &str = "--internal-launch";

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Succeeded { seconds: f64, cpu_seconds: Option<f64>, peak_bytes: Option<u64> },
    Failed(String),
}

/// Does the launcher's job, if this process was started as one.
pub(crate) fn serve_as_launcher() -> Option<Result<()>> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let [first, report_path, program, arguments @ ..] = &arguments[..] else { return None };
    (first == LAUNCH).then(|| {
        #[cfg(unix)]
        end_with_the_harness();
        let report = launch(program, arguments).unwrap_or_else(Report::Failed);
        let json = serde_json::to_vec(&report).expect("a report has only string keys");
        fs::write(report_path, json).map_err(|cause| cannot_write(Path::new(report_path), cause))
    })
}

fn launch(program: &OsString, arguments: &[OsString]) -> Result<Report, String> {
    let started = Instant::now();
    let mut child = Command::new(program).args(arguments).spawn().map_err(|cause| {
        let name = program.to_string_lossy();
        let is_here = Path::new(program).is_relative() && Path::new(program).is_file();
        let hint = if is_here {
            format!("; write ./{name} for the file in this folder")
        } else {
            String::new()
        };
        format!("cannot start {name}: {cause}{hint}")
    })?;
    let status = child.wait().map_err(|cause| format!("cannot wait for the program: {cause}"))?;
    let seconds = started.elapsed().as_secs_f64();
    if !status.success() {
        return Err(format!("the program ended with {status}"));
    }
    let (cpu_seconds, peak_bytes) = usage::of(&child).unzip();
    Ok(Report::Succeeded { seconds, cpu_seconds, peak_bytes })
}

/// A harness that is killed cannot end this process group, so the launcher does.
#[cfg(unix)]
fn end_with_the_harness() {
    use std::{os::unix::process::parent_id, thread, time::Duration};

    use nix::{sys::signal, unistd::Pid};

    let harness = parent_id();
    let _ = thread::Builder::new().spawn(move || {
        while parent_id() == harness {
            thread::sleep(Duration::from_millis(250));
        }
        signal::killpg(Pid::this(), signal::SIGKILL)
    });
}
