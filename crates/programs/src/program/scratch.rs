//! One run's folder. It is new each time, so no output can be stale.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::{Error, Result, process::Ending};

/// Below the root, and deep enough that `../..` stays inside it.
pub(crate) const WORKING_FOLDER: &str = if cfg!(windows) { r"a\b\work" } else { "a/b/work" };

pub(super) fn new_root() -> io::Result<TempDir> {
    let root = tempfile::Builder::new().prefix("lifebench-").tempdir()?;
    fs::create_dir_all(root.path().join(WORKING_FOLDER))?;
    Ok(root)
}

pub(super) fn own_fault(cause: io::Error) -> Error {
    Error::cannot("prepare a run in", std::env::temp_dir().display(), cause)
}

/// A run that went wrong for want of space is lifebench's failure, unless it flooded the disk itself.
pub(super) fn blame_a_full_disk(root: &Path, ending: &Ending) -> Result<()> {
    match fs::write(root.join("room"), [1; 1 << 16]) {
        Err(cause)
            if *ending != Ending::FloodedFolder
                && matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) =>
        {
            Err(Error::cannot("finish a run in", std::env::temp_dir().display(), cause))
        }
        _ => Ok(()),
    }
}

/// The last `most` bytes of an ordinary file. A pipe would never end, and a link may lead anywhere.
pub(crate) fn read_end(path: &Path, most: usize) -> Option<Vec<u8>> {
    let length = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(most as u64))).ok()?;
    file.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The file that `pattern` names. With a `*` in its last part, the last match, numbers in their order.
pub(super) fn last_match(pattern: &Path) -> Option<PathBuf> {
    let Some((start, end)) = pattern.file_name()?.to_str()?.split_once('*') else {
        return Some(pattern.to_owned());
    };
    let names = fs::read_dir(pattern.parent()?)
        .ok()?
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let matching =
        names.filter(|name| name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)));
    Some(pattern.with_file_name(matching.max_by_key(|name| (name.len(), name.clone()))?))
}
