//! The machine and the build that a sweep runs on, and what in them would make times misleading.

mod caches;
mod hazard;
mod identity;
mod load;

pub use caches::Cache;
pub use hazard::{BUSY_CORES, Hazard};
pub use identity::{Build, Machine, host_name};
pub use lifebench_programs::sha256;
pub(crate) use load::LoadMeter;
