//! A results folder, held by one writer at a time.
//!
//! `run.json` and `samples.csv` must change together, and no system renames two files at once. So a
//! new pair is written to a hidden folder, whose own renaming is the moment of change. Its files
//! then move into place, and until they have, readers take them from there.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use lifebench_programs::{Listener, text::decode};

use super::{Record, Sample, samples};
use crate::{
    Error, Result,
    files::{self, Access, Lock},
    notice::Notice,
    pages::{self, History, Kept},
    plan::Plan,
};

pub const RECORD_FILE: &str = "run.json";
pub const SAMPLES_FILE: &str = "samples.csv";
const LOCK_FILE: &str = ".lifebench.lock";
const NEXT_PAIR: &str = ".lifebench-next";
const DRAFT_PAIR: &str = ".lifebench-draft";
/// Where the last sweep goes when a new one starts. An unfinished one never displaces a whole one.
const LAST_FINISHED: &str = "previous";
const LAST_UNFINISHED: &str = "interrupted";

pub struct Folder {
    path: PathBuf,
    _lock: Lock,
}

impl Folder {
    pub fn lock(path: &Path) -> Result<Self> {
        let unwritable = |cause| Error::cannot("write to the folder", path.display(), cause);
        fs::create_dir_all(path).map_err(unwritable)?;
        let lock = Lock::try_take(&path.join(LOCK_FILE), Access::Alone).map_err(unwritable)?;
        let lock = lock.ok_or_else(|| {
            Error::in_file(path, "another sweep is writing to this folder; wait, or choose another")
        })?;
        move_into_place(path).map_err(unwritable)?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if a sweep in `path` would replace a file that lifebench did not write.
    pub fn refuse_foreign(path: &Path) -> Result<()> {
        for folder in [path.to_owned(), path.join(LAST_FINISHED), path.join(LAST_UNFINISHED)] {
            files::refuse_foreign(&folder.join(RECORD_FILE), |bytes| {
                Record::is_one(&decode(bytes))
            })?;
            files::refuse_foreign(&folder.join(SAMPLES_FILE), |bytes| {
                samples::rows_in(bytes).is_some()
            })?;
        }
        Ok(())
    }

    pub(crate) fn has_plan(&self) -> bool {
        self.path.join(RECORD_FILE).exists()
    }

    pub(crate) fn has_samples(&self) -> bool {
        fs::read(self.path.join(SAMPLES_FILE)).is_ok_and(|bytes| samples::rows_in(&bytes) > Some(0))
    }

    /// Copies the last sweep's measurements to a subfolder, where `report` and `compare` read them.
    pub(crate) fn set_aside(&self) -> Result<PathBuf> {
        let is_finished = load_record(&self.path).is_ok_and(|record| record.ending.is_some());
        let aside = self.path.join(if is_finished { LAST_FINISHED } else { LAST_UNFINISHED });
        let record = if self.has_plan() { read(&self.path, RECORD_FILE)? } else { Vec::new() };
        replace_pair(&aside, &record, &read(&self.path, SAMPLES_FILE)?)?;
        Ok(aside)
    }

    /// Copies each file that holds more than what was loaded from it, such as a column of the user's,
    /// which [`start`](Self::start) would drop.
    pub(crate) fn keep_edits(&self, record: &Record, samples: &[Sample]) -> Result<Vec<Kept>> {
        let loaded = [
            (RECORD_FILE, record.to_json()),
            (SAMPLES_FILE, samples::to_csv(&record.plan, samples, true)),
        ];
        let mut kept = Vec::new();
        for (name, loaded) in loaded {
            let path = self.path.join(name);
            let Some(stored) = files::read_if_plain(&path)? else { continue };
            // A torn last line is nobody's edit.
            let rest = stored.strip_prefix(loaded.trim_ascii_end());
            if rest.is_none_or(|rest| rest.trim_ascii_start().contains(&b'\n')) {
                kept.push(pages::keep_beside(&path, &stored, History::Edited)?);
            }
        }
        Ok(kept)
    }

    /// Writes both files afresh, which also mends a torn line or a spreadsheet's dialect.
    pub(crate) fn start(&self, record: &Record, samples: &[Sample]) -> Result<SampleLog> {
        replace_pair(&self.path, &record.to_json(), &samples::to_csv(&record.plan, samples, true))?;
        let path = self.path.join(SAMPLES_FILE);
        let file = File::options()
            .append(true)
            .open(&path)
            .map_err(|cause| Error::cannot_write(&path, cause))?;
        Ok(SampleLog { file, path })
    }

    pub(crate) fn save_record(&self, record: &Record) -> Result<()> {
        files::save_together(&self.path, &[(RECORD_FILE.to_owned(), record.to_json())])
    }
}

/// `samples.csv`, open for appending.
pub(crate) struct SampleLog {
    file: File,
    path: PathBuf,
}

impl SampleLog {
    pub(crate) fn append(&mut self, plan: &Plan, sample: &Sample) -> Result<()> {
        let line = samples::to_csv(plan, std::slice::from_ref(sample), false);
        self.file.write_all(&line).map_err(|cause| Error::cannot_write(&self.path, cause))
    }

    pub(crate) fn sync(&self) -> Result<()> {
        self.file.sync_all().map_err(|cause| Error::cannot_write(&self.path, cause))
    }
}

fn replace_pair(folder: &Path, record: &[u8], samples: &[u8]) -> Result<()> {
    let draft = folder.join(DRAFT_PAIR);
    let unwritable = |cause| Error::cannot("write to the folder", folder.display(), cause);
    move_into_place(folder).and_then(|()| fs::create_dir_all(&draft)).map_err(unwritable)?;
    let written = [(RECORD_FILE, record), (SAMPLES_FILE, samples)].into_iter().try_for_each(
        |(name, content)| {
            let write = |mut file: File| file.write_all(content).and_then(|()| file.sync_all());
            File::create(draft.join(name))
                .and_then(write)
                .map_err(|cause| Error::cannot_write(&folder.join(name), cause))
        },
    );
    if written.is_err() {
        let _ = fs::remove_dir_all(&draft);
        return written;
    }
    fs::rename(&draft, folder.join(NEXT_PAIR))
        .and_then(|()| move_into_place(folder))
        .map_err(unwritable)
}

/// Windows refuses to replace a file that is open, as it is for a moment under a virus scanner.
fn replace(new: &Path, old: &Path) -> io::Result<()> {
    let mut outcome = fs::rename(new, old);
    let mut retries = 0..if cfg!(windows) { 100 } else { 0 };
    while outcome.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
        && retries.next().is_some()
    {
        std::thread::sleep(std::time::Duration::from_millis(7));
        outcome = fs::rename(new, old);
    }
    outcome
}

/// Finishes a change that was committed, and drops one that was not.
fn move_into_place(folder: &Path) -> io::Result<()> {
    let unless_absent = |outcome: io::Result<()>| {
        outcome.or_else(
            |cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) },
        )
    };
    for name in [RECORD_FILE, SAMPLES_FILE] {
        unless_absent(replace(&folder.join(NEXT_PAIR).join(name), &folder.join(name)))?;
    }
    [NEXT_PAIR, DRAFT_PAIR]
        .into_iter()
        .try_for_each(|name| unless_absent(fs::remove_dir_all(folder.join(name))))
}

pub fn load(folder: &Path, listener: &dyn Listener<Notice>) -> Result<(Record, Vec<Sample>)> {
    let record = load_record(folder)?;
    let path = folder.join(SAMPLES_FILE);
    let bytes = match read(folder, SAMPLES_FILE) {
        // A sweep of format version 1 that was killed as it started has no samples yet.
        Err(_) if record.final_boards.is_empty() && !path.exists() => {
            return Ok((record, Vec::new()));
        }
        bytes => bytes?,
    };
    let (samples, torn_line) =
        samples::parse(&bytes, &record.plan).map_err(|cause| Error::in_file(&path, cause))?;
    if let Some(line) = torn_line {
        listener.tell(Notice::TornLine { file: path, line });
    }
    Ok((record, samples))
}

fn load_record(folder: &Path) -> Result<Record> {
    Record::parse(&decode(&read(folder, RECORD_FILE)?))
        .map_err(|cause| Error::in_file(&folder.join(RECORD_FILE), cause))
}

fn read(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name);
    fs::read(folder.join(NEXT_PAIR).join(name))
        .or_else(|_| fs::read(&path))
        .map_err(|cause| Error::cannot_read(&path, cause))
}

#[cfg(test)]
mod tests {
    use lifebench_programs::Silent;

    use super::*;
    use crate::made_up;

    #[test]
    fn a_change_cut_short_at_any_step_leaves_one_whole_sweep() {
        let [old, new] = [("40", 1), ("50", 2)]
            .map(|(size, seed)| made_up::sweep(made_up::plan(size, &[5], &[1]), 2, seed));
        for (staged, moved, expected) in [
            (DRAFT_PAIR, 0, &old),
            (NEXT_PAIR, 0, &new),
            (NEXT_PAIR, 1, &new),
            (NEXT_PAIR, 2, &new),
        ] {
            let root = tempfile::tempdir().unwrap();
            let stage = root.path().join(staged);
            for (folder, (record, samples)) in [(root.path(), &old), (&stage, &new)] {
                replace_pair(
                    folder,
                    &record.to_json(),
                    &samples::to_csv(&record.plan, samples, true),
                )
                .unwrap();
            }
            for name in &[RECORD_FILE, SAMPLES_FILE][..moved] {
                fs::rename(stage.join(name), root.path().join(name)).unwrap();
            }
            assert_eq!(load(root.path(), &Silent).unwrap(), *expected);
            Folder::lock(root.path()).unwrap();
            assert!(!stage.exists());
            assert_eq!(load(root.path(), &Silent).unwrap(), *expected);
        }
    }
}
