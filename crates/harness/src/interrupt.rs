//! Ctrl-C. It ends the program at once, except while something must be tidied up first.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::{Error, Result};

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
/// The signal that came, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub(crate) fn install() {
    // Where a handler is refused, the signal's default still ends the program.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, 128 + signal, ENDS_AT_ONCE.clone());
        let _ = flag::register_usize(signal, PENDING.clone(), signal as usize);
    }
    // A file-size limit then fails the write, as a full disk does, and does not kill the program.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// While this lives, Ctrl-C only makes [`check`] fail.
pub struct Deferred {
    ended_at_once: bool,
}

impl Deferred {
    /// Starts deferring.
    pub fn start() -> Self {
        Self { ended_at_once: ENDS_AT_ONCE.swap(false, SeqCst) }
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        ENDS_AT_ONCE.store(self.ended_at_once, SeqCst);
    }
}

/// Fails if Ctrl-C has come.
pub fn check() -> Result<()> {
    if is_pending() { Err(Error::Interrupted) } else { Ok(()) }
}

/// Whether Ctrl-C has come.
pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

pub(crate) fn exit_status() -> u8 {
    128 + PENDING.load(SeqCst).max(SIGINT as usize) as u8
}
