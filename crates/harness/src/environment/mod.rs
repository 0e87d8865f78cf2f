//! The machine and the build that a sweep runs on.

mod caches;

use std::{env, fs, thread};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) cpu: String,
    pub(crate) architecture: String,
    pub(crate) physical_cores: Option<usize>,
    pub(crate) logical_cores: usize,
    /// Allowing for the affinity and a container's quota.
    pub(crate) usable_cores: usize,
    pub(crate) caches: Vec<Cache>,
    pub(crate) memory_bytes: u64,
    pub(crate) os: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cache {
    pub(crate) level: u8,
    pub(crate) bytes: u64,
}

impl Machine {
    pub(crate) fn detect() -> Self {
        let wanted = RefreshKind::nothing()
            .with_cpu(CpuRefreshKind::nothing())
            .with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(wanted);
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
        let usable_cores = lifebench_engine::usable_cores();
        Self {
            cpu: brand.filter(|name| !name.is_empty()).unwrap_or("unknown CPU").to_owned(),
            architecture: env::consts::ARCH.to_owned(),
            physical_cores: System::physical_core_count(),
            logical_cores: system.cpus().len().max(usable_cores),
            usable_cores,
            caches: caches::data_caches(),
            memory_bytes: system.total_memory(),
            os: System::long_os_version().unwrap_or_else(|| env::consts::OS.to_owned()),
        }
    }

    /// The memory is left out, since its usable amount varies from boot to boot.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        *self == Self { memory_bytes: self.memory_bytes, ..other.clone() }
    }

    pub(crate) fn summary(&self) -> String {
        let cores = crate::units::count(self.usable_cores, "usable core");
        format!("{}, {cores}, {}", self.cpu, self.os)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build {
    pub(crate) version: String,
    pub(crate) commit: String,
    pub(crate) compiler: String,
    pub(crate) profile: String,
    /// Tells apart builds that agree in all else, such as two edits of one commit.
    pub(crate) executable_sha256: String,
}

impl Build {
    pub(crate) fn current() -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: env!("LIFEBENCH_COMMIT").to_owned(),
            compiler: env!("LIFEBENCH_COMPILER").to_owned(),
            profile: if cfg!(debug_assertions) { "debug" } else { "release" }.to_owned(),
            executable_sha256: env::current_exe()
                .and_then(fs::read)
                .map(sha256)
                .unwrap_or_default(),
        }
    }

    pub(crate) fn summary(&self) -> String {
        format!("lifebench {}, commit {}, {} build", self.version, self.commit, self.profile)
    }
}

pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What would make the times misleading. It watches the machine for a moment.
pub(crate) fn warnings() -> Vec<String> {
    let mut system = System::new();
    system.refresh_cpu_usage();
    thread::sleep(sysinfo::MINIMUM_CPU_UPDATE_INTERVAL);
    system.refresh_cpu_usage();
    let busy_cores = f64::from(system.global_cpu_usage()) / 100.0 * system.cpus().len() as f64;
    let governor = fs::read_to_string("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
    warnings_for(cfg!(debug_assertions), busy_cores, governor.as_deref().ok().map(str::trim))
}

fn warnings_for(is_debug: bool, busy_cores: f64, governor: Option<&str>) -> Vec<String> {
    const BUSY_CORES: f64 = 0.5;
    let debug = is_debug.then(|| "This is a debug build; measure with a release build.".to_owned());
    let busy = (busy_cores > BUSY_CORES).then(|| {
        format!(
            "Other programs kept {busy_cores:.1} cores busy at the start, which distorts speedups."
        )
    });
    let scaling =
        governor.filter(|name| !matches!(*name, "performance" | "userspace")).map(|name| {
            format!(
                "The CPU's frequency governor is {name}, so the clock speed may vary between runs."
            )
        });
    [debug, busy, scaling].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hazard_has_its_warning() {
        assert!(warnings_for(false, 0.1, Some("performance")).is_empty());
        let all = warnings_for(true, 1.5, Some("powersave"));
        assert!(all[0].contains("debug") && all[1].contains("1.5") && all[2].contains("powersave"));
    }
}
