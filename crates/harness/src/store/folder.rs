//! A results folder, held by one writer at a time.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use super::{RECORD_FILE, Record, SAMPLES_FILE, Sample, samples, spreadsheet::decode};
use crate::{
    Error, Result, console,
    files::{self, cannot_write},
};

const LOCK_FILE: &str = ".lifebench.lock";

pub(crate) struct Folder {
    path: PathBuf,
    /// The system lifts the lock when the process ends, however it ends.
    _lock: File,
}

impl Folder {
    pub(crate) fn lock(path: &Path) -> Result<Self> {
        let unwritable = |cause| Error::cannot("write to the folder", path.display(), cause);
        fs::create_dir_all(path).map_err(unwritable)?;
        let lock = File::create(path.join(LOCK_FILE)).map_err(unwritable)?;
        // Some network file systems have no locks, and are used without.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause =
                "another sweep is writing to this folder; wait, or choose another with --out";
            return Err(Error::in_file(path, cause));
        }
        for name in [RECORD_FILE, SAMPLES_FILE, "table.md", "table.csv"] {
            files::check_writable(&path.join(name))?;
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Moves the last sweep's measurements to a subfolder, where `report` and `compare` read them.
    pub(crate) fn make_room(&self) -> Result<()> {
        if !self.path.join(SAMPLES_FILE).exists() {
            return Ok(());
        }
        let is_finished = load_record(&self.path).is_ok_and(|record| record.ending.is_some());
        let shelf = self.path.join(if is_finished { "previous" } else { "interrupted" });
        fs::create_dir_all(&shelf).map_err(|cause| cannot_write(&shelf, cause))?;
        for name in
            [SAMPLES_FILE, RECORD_FILE].into_iter().filter(|name| self.path.join(name).exists())
        {
            fs::rename(self.path.join(name), shelf.join(name))
                .map_err(|cause| cannot_write(&shelf.join(name), cause))?;
        }
        console::note(format_args!("the earlier samples have moved to {}", shelf.display()));
        Ok(())
    }

    pub(crate) fn save_record(&self, record: &Record) -> Result<()> {
        files::save_together(&self.path, &[(RECORD_FILE.to_owned(), record.to_json())])
    }
}

pub(crate) fn load(folder: &Path) -> Result<(Record, Vec<Sample>)> {
    let record = load_record(folder)?;
    let path = folder.join(SAMPLES_FILE);
    // A sweep that was killed as it started has no samples yet.
    if record.final_boards.is_empty() && !path.exists() {
        return Ok((record, Vec::new()));
    }
    let (samples, torn_line) = samples::parse(&read(&path)?, &record.plan)
        .map_err(|cause| Error::in_file(&path, cause))?;
    if let Some(line) = torn_line {
        console::note(format_args!("{}: line {line} is torn, and is left out", path.display()));
    }
    Ok((record, samples))
}

fn load_record(folder: &Path) -> Result<Record> {
    let path = folder.join(RECORD_FILE);
    Record::parse(&decode(&read(&path)?)).map_err(|cause| Error::in_file(&path, cause))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|cause| Error::cannot("read", path.display(), cause))
}
