//! Makes a copy of a submission to work in.

use std::{
    fs::{self, File},
    io::{self, BufReader, ErrorKind, Read},
    path::{Path, PathBuf},
};

use lifebench_programs::{Error, Result, folders, text};

use crate::facts::Reason;

/// The name of a submission's own profile.
pub const OWN_PROFILE: &str = "lifebench.toml";
pub(crate) const LARGEST_BYTES: u64 = 256 << 20;
const MOST_ZIP_ENTRIES: usize = 10_000;

enum Obstacle {
    Refused(Reason),
    Io(io::Error),
}

impl From<io::Error> for Obstacle {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.is_file()
        && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// In order, and without what systems leave in every folder.
pub(crate) fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Fills the empty folder `to`. The outer error is lifebench's own.
pub(crate) fn unpack(path: &Path, to: &Path) -> Result<Result<(), Reason>> {
    match fill(path, to) {
        Ok(()) => Ok(Ok(())),
        Err(Obstacle::Refused(reason)) => Ok(Err(reason)),
        Err(Obstacle::Io(cause)) => match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                Err(Error::cannot_write(to, cause))
            }
            _ => Ok(Err(Reason::NotUnpacked { objection: text::printable(&cause.to_string()) })),
        },
    }
}

/// What lies one or more folders down, and alone, moves up.
fn fill(path: &Path, to: &Path) -> Result<(), Obstacle> {
    let mut inner = to.with_file_name("unpacked");
    let nested = to.with_file_name("nested");
    if is_zip(path) {
        unzip(path, &inner)?;
    } else if folders::fits(path, LARGEST_BYTES) {
        folders::copy(path, &inner)?;
    } else {
        return Err(Obstacle::Refused(Reason::TooLarge { most_bytes: LARGEST_BYTES }));
    }
    loop {
        match &children(&inner)?[..] {
            [only] if only.is_dir() => inner = only.clone(),
            // Learning platforms put each student's zip in a folder.
            [only] if is_zip(only) && !inner.starts_with(&nested) => {
                unzip(only, &nested)?;
                inner = nested.clone();
            }
            _ => break,
        }
    }
    fs::remove_dir(to)?;
    Ok(fs::rename(inner, to)?)
}

fn unzip(path: &Path, to: &Path) -> Result<(), Obstacle> {
    let zip = text::printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let archive = zip::ZipArchive::new(BufReader::new(File::open(path)?));
    let mut archive = archive.map_err(io::Error::from)?;
    if archive.len() > MOST_ZIP_ENTRIES {
        return Err(Obstacle::Refused(Reason::TooManyFilesInZip { zip, most: MOST_ZIP_ENTRIES }));
    }
    fs::create_dir_all(to)?;
    let mut bytes_left = LARGEST_BYTES;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(io::Error::from)?;
        // Windows' own tools write backslashes.
        let name = entry.name().replace('\\', "/");
        if name.starts_with('/') || name.split('/').any(|part| part == ".." || part.contains(':')) {
            return Err(Obstacle::Refused(Reason::PathLeavesZip {
                zip,
                path: text::printable(&name),
            }));
        }
        let target = to.join(&name);
        if name.ends_with('/') {
            fs::create_dir_all(&target)?;
            continue;
        }
        if entry.is_symlink() {
            continue;
        }
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        let mut file = File::create(&target)?;
        // The size that a zip states may be a lie, so the bytes are counted too.
        let mut length = entry.size();
        if length <= bytes_left {
            length = io::copy(&mut entry.by_ref().take(bytes_left + 1), &mut file)?;
        }
        if length > bytes_left {
            return Err(Obstacle::Refused(Reason::TooLargeUnzipped {
                zip,
                most_bytes: LARGEST_BYTES,
            }));
        }
        bytes_left -= length;
        #[cfg(unix)]
        if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}
