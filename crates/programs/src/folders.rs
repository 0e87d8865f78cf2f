//! Measuring and copying folders. No link is followed out of one.

use std::{fs, io, path::Path};

use walkdir::{DirEntry, WalkDir};

/// A file counts as at least one block, so that a flood of empty files shows too.
const BLOCK_BYTES: u64 = 4096;

/// Everything below `root` in a fixed order, but for version control and the caches that tools mark.
pub fn entries(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_wanted = |entry: &DirEntry| {
        let is_cache = || entry.file_name() == ".git" || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(entry.file_type().is_dir() && is_cache())
    };
    WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_wanted)
}

/// The space that files of these lengths take, counted only until it passes `enough`.
pub(crate) fn space_for(lengths: impl Iterator<Item = u64>, enough: u64) -> u64 {
    let mut total = 0_u64;
    for length in lengths {
        total = total.saturating_add(length.max(BLOCK_BYTES));
        if total > enough {
            break;
        }
    }
    total
}

/// Whether a [`copy`] would take at most so many bytes.
pub fn fits(root: &Path, bytes: u64) -> bool {
    let real_root = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
    // A link to a file inside takes as much as that file, once it is copied.
    let length = |entry: DirEntry| match fs::metadata(entry.path()) {
        Ok(found) if is_own_file(&entry, &real_root) => found.len(),
        _ => 0,
    };
    space_for(entries(root).flatten().map(length), bytes) <= bytes
}

/// Whether an entry below `real_root` is a plain file there, or a link to one.
pub fn is_own_file(entry: &DirEntry, real_root: &Path) -> bool {
    let is_inside = || fs::canonicalize(entry.path()).is_ok_and(|real| real.starts_with(real_root));
    entry.path().is_file() && (!entry.path_is_symlink() || is_inside())
}

/// Copies a file or a folder. A link to a file inside becomes a copy, and other links are left out,
/// so that nothing can be written through the copy. What is already at the target stays.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let real_root = fs::canonicalize(from)?;
    for entry in entries(from) {
        let entry = entry?;
        let below = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        let target = if entry.depth() == 0 { to.to_owned() } else { to.join(below) };
        if entry.path().is_dir() && (entry.depth() == 0 || !entry.path_is_symlink()) {
            fs::create_dir_all(&target)?;
        } else if is_own_file(&entry, &real_root) && !target.exists() {
            copy_file(entry.path(), &target)?;
        }
    }
    Ok(())
}

/// The copy can be written, and keeps the time by which `make` judges it.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map(fs::create_dir_all).transpose()?;
    let mut source = fs::File::open(from)?;
    let found = source.metadata()?;
    let mut copy = fs::File::create(to)?;
    io::copy(&mut source, &mut copy)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        copy.set_permissions(fs::Permissions::from_mode(
            found.permissions().mode() & 0o777 | 0o600,
        ))?;
    }
    copy.set_modified(found.modified()?)
}
