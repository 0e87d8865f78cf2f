//! What tells one machine, and one build, from another.

use std::{env, fs};

use lifebench_programs::sha256;
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use super::caches::{self, Cache};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub architecture: String,
    pub physical_cores: Option<usize>,
    pub logical_cores: usize,
    /// Allowing for the affinity and a container's quota.
    pub usable_cores: usize,
    pub caches: Vec<Cache>,
    pub memory_bytes: u64,
    pub os: String,
    /// `None` if it is not known.
    #[serde(default)]
    pub is_virtual: Option<bool>,
}

impl Machine {
    /// Two threads on one physical core do not have a core each.
    pub fn whole_cores(&self) -> usize {
        self.physical_cores.unwrap_or(usize::MAX).min(self.usable_cores)
    }

    pub fn detect() -> Self {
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
            is_virtual: is_virtual(),
        }
    }

    /// The memory is left out, since its usable amount varies from boot to boot.
    pub fn is_same(&self, other: &Self) -> bool {
        *self
            == Self {
                memory_bytes: self.memory_bytes,
                is_virtual: self.is_virtual,
                ..other.clone()
            }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub version: String,
    pub commit: String,
    pub compiler: String,
    pub profile: String,
    /// Tells apart builds that agree in all else, such as two edits of one commit.
    pub executable_sha256: String,
}

impl Build {
    pub fn current() -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: env!("LIFEBENCH_COMMIT").to_owned(),
            compiler: env!("LIFEBENCH_COMPILER").to_owned(),
            profile: env!("LIFEBENCH_PROFILE").to_owned(),
            executable_sha256: env::current_exe()
                .and_then(fs::read)
                .map(sha256)
                .unwrap_or_default(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn is_virtual() -> Option<bool> {
    raw_cpuid::CpuId::new().get_feature_info().map(|features| features.has_hypervisor())
}

#[cfg(not(target_arch = "x86_64"))]
fn is_virtual() -> Option<bool> {
    let mac = std::process::Command::new("sysctl").args(["-n", "kern.hv_vmm_present"]).output();
    mac.ok().filter(|output| output.status.success()).map(|output| output.stdout.starts_with(b"1"))
}

pub fn host_name() -> String {
    System::host_name().unwrap_or_else(|| "unknown host".to_owned())
}
