//! What a sweep has found so far, and keeping the folder in step with it.

use lifebench_programs::Listener;

use crate::{
    Result,
    environment::{BUSY_CORES, Hazard},
    notice::{Notice, Wording},
    store::{Folder, Record, Sample, SampleLog},
};

pub(super) struct Ledger<'a> {
    pub(super) folder: Folder,
    pub(super) record: Record,
    pub(super) samples: Vec<Sample>,
    pub(super) wording: &'a dyn Wording,
    pub(super) listener: &'a dyn Listener<Notice>,
    /// `None` while the folder holds an earlier sweep's samples, which stay until there is a new one.
    pub(super) log: Option<SampleLog>,
    /// Whether the record has changed in a way that a sample relies on.
    pub(super) is_record_stale: bool,
}

impl Ledger<'_> {
    pub(super) fn add(&mut self, sample: Sample) -> Result<()> {
        self.is_record_stale |= self.record.ending.take().is_some();
        match &mut self.log {
            Some(log) => {
                if self.is_record_stale {
                    self.folder.save_record(&self.record)?;
                }
                log.append(&self.record.plan, &sample)?;
            }
            None => {
                self.listener.tell(Notice::EarlierSamplesMoved { to: self.folder.set_aside()? });
                self.log = Some(self.folder.start(&self.record, std::slice::from_ref(&sample))?);
            }
        }
        self.is_record_stale = false;
        self.samples.push(sample);
        Ok(())
    }

    pub(super) fn warn(&mut self, hazard: Hazard) {
        self.record.add_hazard(hazard.clone(), |each| self.wording.hazard(each));
        self.listener.tell(Notice::Hazard(hazard));
    }

    pub(super) fn note_load(&mut self, busy_cores: Option<f64>) {
        let Some(cores) = busy_cores else { return };
        self.record.busy_cores = Some(cores.max(self.record.busy_cores.unwrap_or(0.0)));
        if cores > BUSY_CORES {
            self.warn(Hazard::BusyDuringSweep { cores });
        }
    }

    pub(super) fn save(&mut self) -> Result<()> {
        self.record.reconcile(&self.samples);
        let Some(log) = &self.log else { return Ok(()) };
        log.sync()?;
        self.folder.save_record(&self.record)
    }
}
