//! A launcher's descendants on Windows. The launcher joins a job object before it starts anything, so
//! they are all born inside it.
#![allow(unsafe_code)]

use std::{
    io,
    os::windows::{
        io::{AsRawHandle, FromRawHandle, OwnedHandle},
        process::CommandExt,
    },
    process::{Child, Command, ExitStatus},
    ptr,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use windows_sys::Win32::{
    Foundation::{FILETIME, HANDLE},
    System::{
        JobObjects::*,
        ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS},
        Threading::*,
    },
};

use super::order::Snapshot;
use crate::fault::Cause;

pub(super) const SHELL: [&str; 3] = ["cmd", "/S", "/C"];

/// A process group of its own keeps the console's Ctrl-C away from a command.
pub(super) fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Windows' own terminal sends what its screen shows, and not what was printed, so a pipe must do.
pub(super) fn terminal() -> Option<(std::fs::File, std::fs::File)> {
    None
}

/// Windows has no such limit.
pub(crate) fn allow_many_open_files() {}

/// `cmd` does not read quotes as other programs do.
pub(super) fn add_script(command: &mut Command, script: &str) {
    command.raw_arg(format!("\"{script}\""));
}

pub(super) fn ending_of(status: ExitStatus) -> Cause {
    match status.code().unwrap_or(-1) {
        code if code as u32 >> 28 == 0xC => Cause::Crashed(format!("{code:#X}")),
        code => Cause::ExitStatus(code),
    }
}

#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    numbers: [usize; 2048],
}

pub(super) struct Tree {
    /// Never closed, since that would end this process too. The system closes it at the exit.
    job: &'static OwnedHandle,
    ticks_at_last_look: AtomicU64,
}

impl Tree {
    pub(super) fn adopt() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second flag, a crash would wait for somebody to close its dialogue.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: null asks for the defaults, `limits` has the size that is given, and the handle is
        // owned only once it is known to be valid.
        let job = unsafe {
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            if job.is_null()
                || SetInformationJobObject(
                    job,
                    JobObjectExtendedLimitInformation,
                    (&raw const limits).cast(),
                    size_of_val(&limits) as u32,
                ) == 0
                || AssignProcessToJobObject(job, GetCurrentProcess()) == 0
            {
                return Err(io::Error::last_os_error());
            }
            OwnedHandle::from_raw_handle(job)
        };
        Ok(Self { job: Box::leak(Box::new(job)), ticks_at_last_look: AtomicU64::new(0) })
    }

    pub(super) fn prepare(&self, _: &mut Command) {}

    pub(super) fn follow(&self, _: u32) {}

    /// Leaves `answer` as it is if the system does not know the `class`.
    ///
    /// # Safety
    /// `T` must be the plain structure that belongs to `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, mut answer: T) -> T {
        // SAFETY: the job is open, and `answer` has the size that is given.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut answer).cast(),
                size_of::<T>() as u32,
                ptr::null_mut(),
            )
        };
        answer
    }

    fn descendants(&self) -> Vec<OwnedHandle> {
        let empty = ProcessList { assigned: 0, listed: 0, numbers: [0; 2048] };
        // SAFETY: `ProcessList` is `JOBOBJECT_BASIC_PROCESS_ID_LIST` with room for more numbers.
        let list = unsafe { self.query(JobObjectBasicProcessIdList, empty) };
        let numbers = list.numbers.iter().take(list.listed as usize).map(|&number| number as u32);
        let open = |number: u32| {
            // SAFETY: any number may be asked for, and the handle is owned only if it is valid.
            unsafe {
                let handle = OpenProcess(
                    PROCESS_TERMINATE | PROCESS_QUERY_INFORMATION | PROCESS_VM_READ,
                    0,
                    number,
                );
                (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
            }
        };
        numbers.filter(|&number| number != std::process::id()).filter_map(open).collect()
    }

    pub(super) fn look(&self) -> Snapshot {
        let counters: Vec<_> =
            self.descendants().iter().map(|process| counters(process.as_raw_handle())).collect();
        let ticks = counters.iter().map(|(ticks, _)| ticks).sum();
        Snapshot {
            processes: counters.len(),
            bytes: counters.iter().map(|(_, memory)| memory.WorkingSetSize as u64).sum(),
            threads: Vec::new(),
            parents: Vec::new(),
            // The first look has nothing to compare with. Relaxed: only one thread looks.
            is_running: ![0, ticks].contains(&self.ticks_at_last_look.swap(ticks, Relaxed)),
        }
    }

    /// The system does not tell what is shared.
    pub(super) fn exact_bytes(&self) -> u64 {
        self.look().bytes
    }

    /// Ends every descendant, again and again while they can still have children.
    pub(super) fn end(&self) {
        let started = Instant::now();
        while let living @ [_, ..] = &self.descendants()[..]
            && started.elapsed() < Duration::from_secs(10)
        {
            for process in living {
                // SAFETY: the handle is open.
                unsafe { TerminateProcess(process.as_raw_handle(), 1) };
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// The CPU seconds of all descendants, and the peak bytes of the largest. Where the job keeps no
    /// accounts, as under Wine, they are the child's alone.
    pub(super) fn usage(&self, child: &Child) -> Option<(f64, u64)> {
        // SAFETY: each class gets its own structure, and the current process is always open.
        let (accounts, limits, own) = unsafe {
            (
                self.query(
                    JobObjectBasicAccountingInformation,
                    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default(),
                ),
                self.query(
                    JobObjectExtendedLimitInformation,
                    JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default(),
                ),
                GetCurrentProcess(),
            )
        };
        let (ticks, memory) = counters(child.as_raw_handle());
        let in_job = ((accounts.TotalUserTime + accounts.TotalKernelTime) as u64)
            .saturating_sub(counters(own).0);
        Some((
            in_job.max(ticks) as f64 / 1e7,
            memory.PeakWorkingSetSize.max(limits.PeakProcessMemoryUsed) as u64,
        ))
    }
}

/// An open process's CPU time in tenths of a microsecond, and its memory. Zeros if they are refused.
fn counters(process: HANDLE) -> (u64, PROCESS_MEMORY_COUNTERS) {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: each pointer is to a local of the right size, and a bad handle only fails the call.
    unsafe {
        GetProcessTimes(process, &mut created, &mut ended, &mut kernel, &mut user);
        K32GetProcessMemoryInfo(process, &mut memory, size_of::<PROCESS_MEMORY_COUNTERS>() as u32);
    }
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    (ticks(kernel) + ticks(user), memory)
}
