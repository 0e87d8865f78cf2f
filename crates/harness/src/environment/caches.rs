//! The sizes of the first core's data caches, where the system tells them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cache {
    pub level: u8,
    pub bytes: u64,
}

#[cfg(target_os = "linux")]
pub(super) fn data_caches() -> Vec<Cache> {
    let read = |index: usize, name: &str| {
        std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index{index}/{name}"))
            .ok()
    };
    (0..)
        .map_while(|index| Some((index, read(index, "type")?)))
        .filter(|(_, kind)| kind.trim() != "Instruction")
        .filter_map(|(index, _)| {
            let kibibytes: u64 = read(index, "size")?.trim().strip_suffix('K')?.parse().ok()?;
            Some(Cache {
                level: read(index, "level")?.trim().parse().ok()?,
                bytes: kibibytes << 10,
            })
        })
        .collect()
}

#[cfg(target_os = "macos")]
pub(super) fn data_caches() -> Vec<Cache> {
    let sysctl = |name: String| {
        let output = std::process::Command::new("sysctl").args(["-n", &name]).output().ok()?;
        String::from_utf8_lossy(&output.stdout).trim().parse().ok().filter(|&bytes| bytes > 0)
    };
    (1..)
        .zip(["l1dcachesize", "l2cachesize", "l3cachesize"])
        .filter_map(|(level, name)| {
            // On Apple silicon, the first level of performance is the fast cores.
            let bytes =
                sysctl(format!("hw.perflevel0.{name}")).or_else(|| sysctl(format!("hw.{name}")))?;
            Some(Cache { level, bytes })
        })
        .collect()
}

#[cfg(all(windows, target_arch = "x86_64"))]
pub(super) fn data_caches() -> Vec<Cache> {
    let caches = raw_cpuid::CpuId::new().get_cache_parameters().into_iter().flatten();
    caches
        .filter(|cache| cache.cache_type() != raw_cpuid::CacheType::Instruction)
        .map(|cache| {
            let lines = cache.associativity() * cache.physical_line_partitions() * cache.sets();
            Cache { level: cache.level(), bytes: (lines * cache.coherency_line_size()) as u64 }
        })
        .collect()
}

#[cfg(not(any(target_os = "linux", target_os = "macos", all(windows, target_arch = "x86_64"))))]
pub(super) fn data_caches() -> Vec<Cache> {
    Vec::new()
}
