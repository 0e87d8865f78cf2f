//! Measuring and copying folders. No link is followed out of one.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use walkdir::{DirEntry, WalkDir};

/// A file counts as at least one block, so that a flood of empty files shows too.
const BLOCK_BYTES: u64 = 4096;

/// Everything below `root` in a fixed order, but for version control and caches.
pub fn entries(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0 || !(entry.file_type().is_dir() && is_cache(entry.path()))
    };
    WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_wanted)
}

/// Cargo marks all of `target` as a cache, though the programs lie there too. They are in the folder
/// that it locks, such as `target/release`, and the true caches are below that.
fn is_cache(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    if folder.with_file_name(".cargo-lock").exists() {
        return name != "examples";
    }
    let is_cargos = || name == "target" || folder.join(".rustc_info.json").exists();
    name == ".git" || folder.join("CACHEDIR.TAG").exists() && !is_cargos()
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

/// Whether a file has the bytes of the plain file at `original`.
pub(crate) fn has_same_bytes(copy: fs::File, original: &Path) -> io::Result<bool> {
    const CHUNK_BYTES: usize = 1 << 16;

    let found = fs::metadata(original)?;
    if !found.is_file() || found.len() != copy.metadata()?.len() {
        return Ok(false);
    }
    let mut copy = BufReader::with_capacity(CHUNK_BYTES, copy);
    let mut original = fs::File::open(original)?;
    let mut expected = vec![0; CHUNK_BYTES];
    loop {
        let chunk = copy.fill_buf()?;
        let length = chunk.len();
        if length == 0 {
            return Ok(true);
        }
        original.read_exact(&mut expected[..length])?;
        if *chunk != expected[..length] {
            return Ok(false);
        }
        copy.consume(length);
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_has_cargos_programs_and_no_cache() {
        let (from, to) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let files = [
            ("target/CACHEDIR.TAG", true),
            ("target/release/.cargo-lock", true),
            ("target/release/life", true),
            ("target/release/examples/life", true),
            ("target/release/deps/liblife.rlib", false),
            ("target/release/.fingerprint/life", false),
            (".mypy_cache/CACHEDIR.TAG", false),
            (".git/HEAD", false),
        ];
        for (name, _) in files {
            fs::create_dir_all(from.path().join(name).parent().unwrap()).unwrap();
            fs::write(from.path().join(name), "").unwrap();
        }
        copy(from.path(), to.path()).unwrap();
        for (name, is_copied) in files {
            assert_eq!(to.path().join(name).exists(), is_copied, "{name}");
        }
    }
}
