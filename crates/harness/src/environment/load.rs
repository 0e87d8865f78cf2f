//! How much of the usable cores other programs take.

use std::{
    thread,
    time::{Duration, Instant},
};

use lifebench_engine::usable_cores;

pub(crate) struct LoadMeter {
    started: Instant,
    available: Option<f64>,
}

impl LoadMeter {
    pub(crate) fn start() -> Self {
        Self { started: Instant::now(), available: available_seconds() }
    }

    /// The usable cores that were neither idle nor at this process's work, on average since the start.
    pub(crate) fn busy_cores(&self) -> Option<f64> {
        let available =
            (available_seconds()? - self.available?) / self.started.elapsed().as_secs_f64();
        Some((usable_cores() as f64 - available).max(0.0))
    }
}

/// Watches the machine for a moment.
pub(super) fn busy_cores_now() -> Option<f64> {
    const MOMENT: Duration = Duration::from_millis(200);

    if cfg!(target_os = "macos") {
        let mut system = sysinfo::System::new();
        system.refresh_cpu_usage();
        thread::sleep(MOMENT);
        system.refresh_cpu_usage();
        return Some(f64::from(system.global_cpu_usage()) / 100.0 * system.cpus().len() as f64);
    }
    let before = (Instant::now(), idle_seconds()?);
    thread::sleep(MOMENT);
    Some(
        (usable_cores() as f64 - (idle_seconds()? - before.1) / before.0.elapsed().as_secs_f64())
            .max(0.0),
    )
}

/// The idle time, and the time that this process and its children have used.
#[cfg(unix)]
fn available_seconds() -> Option<f64> {
    use nix::sys::{
        resource::{UsageWho, getrusage},
        time::TimeValLike,
    };

    let used = |who: UsageWho| {
        getrusage(who)
            .ok()
            .map(|usage| (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
    };
    Some(idle_seconds()? + used(UsageWho::RUSAGE_SELF)? + used(UsageWho::RUSAGE_CHILDREN)?)
}

/// The system keeps no sum of the children's time.
#[cfg(not(unix))]
fn available_seconds() -> Option<f64> {
    None
}

/// Summed over the CPUs in this process's affinity mask.
#[cfg(target_os = "linux")]
fn idle_seconds() -> Option<f64> {
    let mask = nix::sched::sched_getaffinity(nix::unistd::Pid::from_raw(0)).ok()?;
    idle_seconds_in(&std::fs::read_to_string("/proc/stat").ok()?, |cpu| {
        mask.is_set(cpu).unwrap_or(false)
    })
}

/// `None` for the sandboxes whose counters are all 0.
#[cfg(any(target_os = "linux", test))]
fn idle_seconds_in(stat: &str, is_usable: impl Fn(usize) -> bool) -> Option<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;

    let idle = stat.lines().filter_map(|line| {
        let (name, counts) = line.split_once(' ')?;
        let idle_and_waiting =
            counts.split_whitespace().skip(3).take(2).flat_map(str::parse::<f64>);
        is_usable(name.strip_prefix("cpu")?.parse().ok()?).then(|| idle_and_waiting.sum::<f64>())
    });
    Some(idle.sum::<f64>() / TICKS_PER_SECOND).filter(|&seconds| seconds > 0.0)
}

/// Summed over all CPUs, so the load is understated if the process may use only some.
#[cfg(windows)]
#[allow(unsafe_code)]
fn idle_seconds() -> Option<f64> {
    use windows_sys::Win32::{Foundation::FILETIME, System::Threading::GetSystemTimes};

    let [mut idle, mut kernel, mut user] = [FILETIME::default(); 3];
    // SAFETY: each pointer is to a local of the right type.
    let succeeded = unsafe { GetSystemTimes(&mut idle, &mut kernel, &mut user) } != 0;
    succeeded.then(|| {
        (u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime)) as f64 / 1e7
    })
}

#[cfg(not(any(target_os = "linux", windows)))]
fn idle_seconds() -> Option<f64> {
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_usable_cpus_count() {
        let stat = "cpu  9 9 9 9999 9\ncpu0 5 0 5 100 50 0\ncpu1 5 0 5 7000 0 0\nintr 1 2 3 4 5\n";
        assert_eq!(super::idle_seconds_in(stat, |cpu| cpu == 0), Some(1.5));
    }
}
