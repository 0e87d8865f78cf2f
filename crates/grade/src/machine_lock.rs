//! Checks share the machine, and a timing has it alone.

use std::{
    path::PathBuf,
    sync::{PoisonError, RwLock},
};

use lifebench_harness::files::{Access, Lock};
use lifebench_programs::{Result, Stop};

pub(crate) struct MachineLock {
    among_threads: RwLock<()>,
    /// For other graders on this host that write to the same folder.
    file: PathBuf,
}

impl MachineLock {
    pub(crate) fn new(file: PathBuf) -> Self {
        Self { among_threads: RwLock::default(), file }
    }

    pub(crate) fn shared<T>(&self, stop: Stop, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _among_threads = self.among_threads.read().unwrap_or_else(PoisonError::into_inner);
        let _among_graders = Lock::wait_for(&self.file, Access::Shared, stop)?;
        work()
    }

    pub(crate) fn alone<T>(&self, stop: Stop, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _among_threads = self.among_threads.write().unwrap_or_else(PoisonError::into_inner);
        let _among_graders = Lock::wait_for(&self.file, Access::Alone, stop)?;
        work()
    }
}
