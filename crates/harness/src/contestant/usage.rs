//! The CPU seconds and the peak bytes of memory of a child that has ended.

use std::process::Child;

/// The launcher has one child, so the sum over its children is that child with its descendants.
#[cfg(unix)]
pub(super) fn of(_: &Child) -> Option<(f64, u64)> {
    use nix::sys::{
        resource::{UsageWho, getrusage},
        time::TimeValLike,
    };

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Some((microseconds as f64 / 1e6, u64::try_from(usage.max_rss()).ok()? * unit))
}

/// The child alone, without its descendants.
#[cfg(windows)]
#[allow(unsafe_code)]
pub(super) fn of(child: &Child) -> Option<(f64, u64)> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::{
        Foundation::FILETIME,
        System::{
            ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS},
            Threading::GetProcessTimes,
        },
    };

    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let (handle, size) = (child.as_raw_handle(), size_of_val(&memory) as u32);
    // SAFETY: `child` keeps the handle open, and each pointer is to a local of the right size.
    let succeeded = unsafe {
        GetProcessTimes(handle, &mut created, &mut ended, &mut kernel, &mut user) != 0
            && K32GetProcessMemoryInfo(handle, &mut memory, size) != 0
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    succeeded
        .then(|| ((ticks(kernel) + ticks(user)) as f64 / 1e7, memory.PeakWorkingSetSize as u64))
}

#[cfg(not(any(unix, windows)))]
pub(super) fn of(_: &Child) -> Option<(f64, u64)> {
    None
}
