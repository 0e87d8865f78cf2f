//! Finding the submissions, and unpacking a copy of one. The originals are only ever read.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use lifebench_programs::{Caller, folders, text};
use sha2::{Digest, Sha256};

use super::{GRADEBOOK_FILE, INDEX_FILE};
use crate::{Error, Result, environment, units};

const LARGEST_BYTES: u64 = 256 << 20;
const MOST_ZIP_ENTRIES: usize = 10_000;

pub(super) struct Submission {
    pub(super) name: String,
    /// Safe and unique as a folder's name, on any system.
    pub(super) folder_name: String,
    /// `None` if the roster has the name and the folder does not.
    pub(super) path: Option<PathBuf>,
}

/// Why a submission could not be unpacked.
pub(super) enum Refusal {
    Theirs(String),
    Ours(Error),
}

fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn is_zip(path: &Path) -> bool {
    path.is_file()
        && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !is_clutter(&path.file_name().unwrap_or_default().to_string_lossy()));
    paths.sort();
    Ok(paths)
}

/// In the order of their names.
pub(super) fn find_all(
    folder: &Path,
    out: &Path,
    roster: &[String],
    caller: Caller<'_>,
) -> Result<Vec<Submission>> {
    let real = |path: &Path| {
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_default()
    };
    if real(out) == real(folder) {
        return Err(Error::BadRequest(
            "the grades need a folder of their own, apart from the submissions".to_owned(),
        ));
    }
    let mut found: Vec<(String, Option<PathBuf>)> = Vec::new();
    for path in children(folder)
        .map_err(|cause| Error::cannot_read(folder, cause))?
        .into_iter()
        .filter(|path| real(path) != real(out))
    {
        let [whole, stem] = [path.file_name(), path.file_stem()]
            .map(|name| text::printable(&name.unwrap_or_default().to_string_lossy()));
        if path.is_dir() && real(out).starts_with(real(&path)) {
            return Err(Error::BadRequest(format!(
                "the grades would lie inside the submission {whole}"
            )));
        } else if path.is_dir() || is_zip(&path) {
            // Beside a folder of the same name, a zip keeps its extension.
            let name = if path.is_dir() || path.with_extension("").is_dir() { whole } else { stem };
            found.push((name, Some(path)));
        } else if !["toml", "csv", "txt", "md"]
            .iter()
            .any(|kind| path.extension().is_some_and(|own| own == *kind))
        {
            caller.note(format!(
                "{whole} is neither a folder nor a zip file, so it is no submission"
            ));
        }
    }
    let is_same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
    let unlisted = found
        .iter()
        .map(|(name, _)| name)
        .filter(|name| !roster.is_empty() && !roster.iter().any(|listed| is_same(listed, name)));
    if let names @ [_, ..] = &unlisted.collect::<Vec<_>>()[..] {
        caller.note(format!("not on the roster, but graded: {}", units::listed(names)));
    }
    let absent: Vec<_> = roster
        .iter()
        .filter(|listed| !found.iter().any(|(name, _)| is_same(name, listed)))
        .cloned()
        .collect();
    found.extend(absent.into_iter().map(|name| (name, None)));
    if found.is_empty() {
        return Err(Error::in_file(folder, "it holds no folder or zip file, and so no submission"));
    }
    found.sort();
    let mut taken: HashSet<String> = [GRADEBOOK_FILE, INDEX_FILE].map(String::from).into();
    Ok(found
        .into_iter()
        .map(|(name, path)| {
            let plain: String = name
                .chars()
                .take(60)
                .map(|c| {
                    if matches!(c, '/' | '\\') || cfg!(windows) && "<>:\"|?*".contains(c) {
                        '_'
                    } else {
                        c
                    }
                })
                .collect();
            let plain = plain.trim_matches(['.', ' ']);
            let is_free = plain == name && taken.insert(name.to_lowercase());
            let folder_name = if is_free {
                name.clone()
            } else {
                format!(
                    "{plain}-{}",
                    &environment::sha256(format!(
                        "{name}{:?}",
                        path.as_deref().and_then(Path::file_name)
                    ))[..8]
                )
            };
            Submission { name, folder_name, path }
        })
        .collect())
}

impl Submission {
    pub(super) fn answers_to(&self, name: &str) -> bool {
        let name = name.trim_end_matches(['/', '\\']);
        self.name == name
            || self.path.as_deref().and_then(Path::file_name).is_some_and(|file| file == name)
    }

    /// Changes with any file's name or content.
    pub(super) fn fingerprint(&self, caller: Caller<'_>) -> Result<String> {
        let Some(root) = &self.path else { return Ok("missing".to_owned()) };
        let (mut hash, mut left) = (Sha256::new(), 2 * LARGEST_BYTES);
        for entry in
            folders::entries(root).flatten().filter(|entry| entry.path().is_file()).take(100_000)
        {
            caller.check()?;
            let mut content = Vec::new();
            // What cannot be read is refused by name when it is copied.
            let _ =
                File::open(entry.path()).and_then(|file| file.take(left).read_to_end(&mut content));
            left -= content.len() as u64;
            hash.update(format!("{:?} {}\n", entry.path().strip_prefix(root), content.len()));
            hash.update(content);
        }
        Ok(environment::sha256(hash.finalize()))
    }

    /// Fills the empty folder `to`. What lies one or more folders down, and alone, moves up.
    pub(super) fn unpack(path: &Path, to: &Path) -> Result<(), Refusal> {
        let blame = |cause: io::Error| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Refusal::Ours(Error::cannot_write(to, cause))
            }
            _ => Refusal::Theirs(format!("the submission cannot be unpacked: {cause}")),
        };
        let whole = to.with_file_name("unpacked");
        if is_zip(path) {
            unzip(path, &whole).map_err(blame)?;
        } else if folders::fits(path, LARGEST_BYTES) {
            folders::copy(path, &whole).map_err(blame)?;
        } else {
            return Err(Refusal::Theirs(format!(
                "the submission is past the limit of {}",
                units::memory(LARGEST_BYTES)
            )));
        }
        let mut inner = whole.clone();
        loop {
            match &children(&inner).map_err(blame)?[..] {
                [only] if only.is_dir() => inner = only.clone(),
                // Learning platforms put each student's zip in a folder.
                [only] if is_zip(only) && !inner.starts_with(to.with_file_name("nested")) => {
                    inner = to.with_file_name("nested");
                    unzip(only, &inner).map_err(blame)?;
                }
                _ => break,
            }
        }
        fs::remove_dir(to).and_then(|()| fs::rename(inner, to)).map_err(blame)
    }
}

fn unzip(path: &Path, to: &Path) -> io::Result<()> {
    let refuse = |cause: String| {
        Err(io::Error::other(format!(
            "{} {cause}",
            text::printable(&path.file_name().unwrap_or_default().to_string_lossy())
        )))
    };
    let mut archive = zip::ZipArchive::new(io::BufReader::new(File::open(path)?))?;
    if archive.len() > MOST_ZIP_ENTRIES {
        return refuse(format!("has more than the limit of {MOST_ZIP_ENTRIES} files"));
    }
    fs::create_dir_all(to)?;
    let mut left = LARGEST_BYTES;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        // Windows' own tools write backslashes.
        let name = entry.name().replace('\\', "/");
        if name.starts_with('/') || name.split('/').any(|part| part == ".." || part.contains(':')) {
            return refuse(format!("has a path that leads outside it: {}", text::printable(&name)));
        }
        let target = to.join(&name);
        if name.ends_with('/') {
            fs::create_dir_all(&target)?;
        } else if !entry.is_symlink() {
            target.parent().map(fs::create_dir_all).transpose()?;
            // The sizes that a zip states may be lies, so the bytes are counted too.
            let mut file = File::create(&target)?;
            let length = if entry.size() > left {
                entry.size()
            } else {
                io::copy(&mut (&mut entry).take(left + 1), &mut file)?
            };
            let Some(rest) = left.checked_sub(length) else {
                return refuse(format!(
                    "unpacks to more than the limit of {}",
                    units::memory(LARGEST_BYTES)
                ));
            };
            left = rest;
            #[cfg(unix)]
            if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
                file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
            }
        }
    }
    Ok(())
}
