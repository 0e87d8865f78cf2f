//! What a sweep has found so far, and keeping the folder in step with it.

use lifebench_programs::{Caller, Event};

use crate::{
    Result,
    environment::BUSY_CORES,
    store::{Folder, Record, Sample, SampleLog},
};

pub(super) struct Ledger {
    pub(super) folder: Folder,
    pub(super) record: Record,
    pub(super) samples: Vec<Sample>,
    /// `None` while the folder holds an earlier sweep's samples, which stay until there is a new one.
    log: Option<SampleLog>,
    /// Whether the record has changed in a way that a sample relies on.
    pub(super) is_record_stale: bool,
}

impl Ledger {
    pub(super) fn new(
        folder: Folder,
        record: Record,
        samples: Vec<Sample>,
        is_resumed: bool,
    ) -> Result<Self> {
        let log = (is_resumed || !folder.has_samples())
            .then(|| folder.start(&record, &samples))
            .transpose()?;
        Ok(Self { folder, record, samples, log, is_record_stale: false })
    }

    pub(super) fn owns_folder(&self) -> bool {
        self.log.is_some()
    }

    pub(super) fn add(&mut self, sample: Sample, caller: Caller<'_>) -> Result<()> {
        self.is_record_stale |= self.record.ending.take().is_some();
        match &mut self.log {
            Some(log) => {
                if self.is_record_stale {
                    self.folder.save_record(&self.record)?;
                }
                log.append(&self.record.plan, &sample)?;
            }
            None => {
                self.folder.shelve(caller)?;
                self.log = Some(self.folder.start(&self.record, std::slice::from_ref(&sample))?);
            }
        }
        self.is_record_stale = false;
        self.samples.push(sample);
        Ok(())
    }

    pub(super) fn note_load(&mut self, busy_cores: Option<f64>, caller: Caller<'_>) {
        self.record.busy_cores =
            busy_cores.into_iter().chain(self.record.busy_cores).reduce(f64::max);
        if let Some(cores) = busy_cores.filter(|&cores| cores > BUSY_CORES) {
            let warning = format!(
                "Other programs kept {cores:.1} cores busy during the sweep, which distorts times and speedups."
            );
            caller.sink.tell(Event::Warning(warning.clone()));
            self.record.warn_of_load(warning);
        }
    }

    pub(super) fn save(&mut self) -> Result<()> {
        self.record.reconcile(&self.samples);
        let Some(log) = &self.log else { return Ok(()) };
        log.sync()?;
        self.folder.save_record(&self.record)
    }
}
