//! The primitives under the barrier and the mailboxes. `tests/loom.rs` puts loom's in their place.

pub(super) use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::{
    thread,
    time::{Duration, Instant},
};

use crossbeam_utils::Backoff;
pub(super) use crossbeam_utils::sync::{Parker, Unparker};

/// Waking a parked thread takes tens of microseconds, which is many generations. A wait this
/// long makes that cost small.
const YIELD_FOR: Duration = Duration::from_micros(500);

/// Polls `is_done`, spinning and then yielding. Returns false when it is time to park.
///
/// When `crowded`, the awaited thread may need this very core, so spinning would only delay it.
pub(super) fn poll_briefly(crowded: bool, is_done: impl Fn() -> bool) -> bool {
    let backoff = Backoff::new();
    while !crowded && !backoff.is_completed() {
        if is_done() {
            return true;
        }
        backoff.snooze();
    }
    let started = Instant::now();
    while !is_done() {
        if started.elapsed() > YIELD_FOR {
            return false;
        }
        thread::yield_now();
    }
    true
}
