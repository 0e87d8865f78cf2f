//! Ctrl-C, SIGTERM and SIGHUP. They end the program at once, except while something must be tidied up.

use std::{
    ffi::c_int,
    process::ExitCode,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use lifebench_programs::{Result, Stop};
use signal_hook::{consts::signal::*, flag};

#[cfg(unix)]
const ENDING: [c_int; 3] = [SIGINT, SIGTERM, SIGHUP];
#[cfg(not(unix))]
const ENDING: [c_int; 2] = [SIGINT, SIGTERM];

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static LAST_SIGNAL: LazyLock<Arc<AtomicUsize>> =
    LazyLock::new(|| Arc::new(AtomicUsize::new(SIGINT as usize)));

pub fn install() {
    // Where a handler is refused, the signal's default still ends the program.
    for signal in ENDING.into_iter().filter(|&signal| !is_ignored(signal)) {
        let _ = flag::register_conditional_shutdown(signal, 128 + signal, ENDS_AT_ONCE.clone());
        let _ = flag::register_usize(signal, LAST_SIGNAL.clone(), signal as usize);
        let _ = flag::register(signal, STOP.clone());
    }
    // A file-size limit then fails the write, as a full disk does, and does not kill the program.
    #[cfg(unix)]
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// As `nohup` leaves SIGHUP.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    use nix::libc;

    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

pub fn stop() -> Stop {
    Stop::when_raised(&STOP)
}

pub fn exit_status() -> ExitCode {
    ExitCode::from(128 + LAST_SIGNAL.load(SeqCst) as u8)
}

/// Does `work`, during which a signal only asks it to [`stop`].
pub fn deferred<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let ended_at_once = ENDS_AT_ONCE.swap(false, SeqCst);
    let outcome = work();
    ENDS_AT_ONCE.store(ended_at_once, SeqCst);
    // Work that finished without looking must not swallow the signal.
    outcome.and_then(|value| stop().check().map(|()| value))
}
