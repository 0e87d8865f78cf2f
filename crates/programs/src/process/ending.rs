//! What a status other than 0 means. That depends on what was started.

use std::{env, path::Path, process::ExitStatus};

use super::{defects, tree};
use crate::fault::Cause;

/// A shell, a sandbox or `mpirun` passes on its child's signal as a status.
fn may_pass_on_a_signal(program: &Path) -> bool {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let is_a_tool = program.parent().is_some_and(|folder| {
        folder.as_os_str().is_empty()
            || folder.ends_with("bin") && program.to_string_lossy().contains("mpi")
            || env::split_paths(&search_path).any(|each| each == folder)
    });
    is_a_tool || defects::is_a_script(program)
}

pub(super) fn of(status: ExitStatus, words: &[String]) -> Cause {
    let is_direct = words.first().is_some_and(|program| !may_pass_on_a_signal(Path::new(program)));
    match status.code() {
        // A `void main` may leave any status, also one that looks like a signal.
        Some(code) if cfg!(unix) && is_direct => Cause::ExitStatus(code),
        _ => defects::of_shell_script(words).unwrap_or(tree::ending_of(status)),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn only_a_launchers_status_is_taken_for_a_signal() {
        let after = |program: &str| of(ExitStatus::from_raw(139 << 8), &[program.to_owned()]);
        assert_eq!(after("/home/ana/life"), Cause::ExitStatus(139));
        for launcher in ["sh", "/opt/openmpi/bin/mpirun"] {
            assert_eq!(after(launcher), Cause::Crashed("SIGSEGV".to_owned()));
        }
    }
}
