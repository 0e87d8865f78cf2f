//! What would make the times misleading.

use std::fs;

use serde::{Deserialize, Serialize};

use super::load;

/// Other programs that take more cores than this distort the speedups.
pub const BUSY_CORES: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hazard {
    DebugBuild,
    BusyAtStart {
        cores: f64,
    },
    BusyDuringSweep {
        cores: f64,
    },
    /// The CPU's frequency governor, which lets the clock vary.
    Governor(String),
    /// A stored warning that no release has given.
    Other(String),
}

impl Hazard {
    /// It watches the machine for a moment.
    pub(crate) fn present() -> Vec<Self> {
        let busy_cores = load::busy_cores_now().unwrap_or(0.0);
        let governor = fs::read_to_string("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
        Self::among(
            env!("LIFEBENCH_PROFILE") == "debug",
            busy_cores,
            governor.as_deref().ok().map(str::trim),
        )
    }

    fn among(is_debug: bool, busy_cores: f64, governor: Option<&str>) -> Vec<Self> {
        let mut hazards = Vec::new();
        if is_debug {
            hazards.push(Self::DebugBuild);
        }
        if busy_cores > BUSY_CORES {
            hazards.push(Self::BusyAtStart { cores: busy_cores });
        }
        if let Some(name) = governor
            && !matches!(name, "performance" | "userspace")
        {
            hazards.push(Self::Governor(name.to_owned()));
        }
        hazards
    }

    pub(crate) fn is_load(&self) -> bool {
        matches!(self, Self::BusyAtStart { .. } | Self::BusyDuringSweep { .. })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hazard_is_seen() {
        assert_eq!(Hazard::among(false, 0.1, Some("performance")), []);
        let governor = Hazard::Governor("powersave".to_owned());
        let all = [Hazard::DebugBuild, Hazard::BusyAtStart { cores: 1.5 }, governor];
        assert_eq!(Hazard::among(true, 1.5, Some("powersave")), all);
    }
}
