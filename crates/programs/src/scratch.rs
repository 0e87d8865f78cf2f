//! A temporary folder for a build, or for one run after another. Between two runs it is cleared of
//! all but the unchanged copies of the program's files, so no output can be stale.
//!
//! ```text
//! lifebench-XXXX/   ours: a sandbox does not show it
//!   owner.lock      held while the folder is in use
//!   launch.json     the launcher's report
//!   r/              the program's, which a prefix knows as {folder}
//!     a/b/work/     where it starts
//! ```
//!
//! Everything in the program's part is the program's, and any name there may have become a link or
//! a pipe. So it is reached only through one handle, which follows no link out of it.

use std::{
    collections::HashMap,
    env,
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use cap_std::{
    ambient_authority,
    fs::{Dir, Metadata, OpenOptions, Permissions},
    time::SystemTime,
};

use crate::{
    error::{Error, Result},
    folders,
};

/// Deep enough that `../..` stays inside the program's part.
pub(crate) const WORKING_FOLDER: &str = if cfg!(windows) { r"a\b\work" } else { "a/b/work" };
pub(crate) const MOST_STEPS_UP: usize = 2;
const PREFIX: &str = "lifebench-";
/// This and the next are short, since students keep a path in a buffer of 32 characters.
const RANDOM_CHARACTERS: usize = 4;
const PROGRAMS_PART: &str = "r";
const LOCK_FILE: &str = "owner.lock";
const REPORT_FILE: &str = "launch.json";
const LONGEST_REPORT_BYTES: u64 = 1 << 20;

pub struct Scratch {
    /// First, so that it is closed first: Windows does not remove an open folder.
    handle: Dir,
    root: PathBuf,
    own: OwnFolder,
}

/// What lay in the program's part at one moment.
pub(crate) struct Inventory(HashMap<PathBuf, Stamp>);

impl Inventory {
    pub(crate) fn has_unchanged(&self, path: &Path, found: &Metadata) -> bool {
        Stamp::of(found).is_some_and(|stamp| self.0.get(path) == Some(&stamp))
    }
}

#[derive(PartialEq)]
enum Stamp {
    Folder(Permissions),
    File(Permissions, Option<SystemTime>),
}

impl Stamp {
    /// `None` for a link, a pipe and the like.
    fn of(found: &Metadata) -> Option<Self> {
        if found.is_dir() {
            Some(Self::Folder(found.permissions()))
        } else if found.is_file() {
            Some(Self::File(found.permissions(), found.modified().ok()))
        } else {
            None
        }
    }
}

struct OwnFolder {
    path: PathBuf,
    /// Held until the folder is empty.
    lock: Option<File>,
}

impl OwnFolder {
    fn new() -> io::Result<Self> {
        let folder =
            tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).tempdir()?;
        // It gets its name only once it is held, or another lifebench might take it for abandoned.
        let draft = folder.path().join("draft.lock");
        let lock = File::create(&draft)?;
        // Where a file system has no locks, nobody can take this one either.
        let _ = lock.try_lock();
        fs::rename(draft, folder.path().join(LOCK_FILE))?;
        Ok(Self { path: folder.keep(), lock: Some(lock) })
    }

    /// The folder at `path`, if it is one of ours and its owner has died.
    fn abandoned(path: PathBuf) -> Option<Self> {
        if !fs::symlink_metadata(&path).ok()?.is_dir() {
            return None;
        }
        let handle = Dir::open_ambient_dir(&path, ambient_authority()).ok()?;
        let lock = open_plain_file(&handle, Path::new(LOCK_FILE))?;
        lock.try_lock().ok()?;
        Some(Self { path, lock: Some(lock) })
    }
}

impl Drop for OwnFolder {
    /// The lock file goes last, so that a removal which is cut short is finished later.
    fn drop(&mut self) {
        let programs_part = self.path.join(PROGRAMS_PART);
        if fs::remove_dir_all(&programs_part).is_err() {
            #[cfg(unix)]
            open_up_folders(&self.path);
            let _ = fs::remove_dir_all(&programs_part);
        }
        if !programs_part.exists() {
            let _ = fs::remove_dir_all(&self.path);
            // On Windows, a removed file may stay in its folder until it is closed.
            drop(self.lock.take());
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// A program may have taken away the right to list or to empty its folders.
#[cfg(unix)]
fn open_up_folders(path: &Path) {
    use std::os::unix::fs::PermissionsExt;

    let Ok(handle) = Dir::open_ambient_dir(path, ambient_authority()) else { return };
    for (folder, _) in walk(&handle).filter(|(_, found)| found.is_dir()) {
        // By its path, since outside Linux the handle would first have to open it. The program has
        // ended, and the walk has just seen that this is no link.
        let _ = fs::set_permissions(path.join(folder), fs::Permissions::from_mode(0o700));
    }
}

/// Everything below a handle, without following links. A folder is listed only after it was given out.
fn walk(handle: &Dir) -> impl Iterator<Item = (PathBuf, Metadata)> {
    let mut unlisted = vec![PathBuf::new()];
    let mut listing: Option<(PathBuf, cap_std::fs::ReadDir)> = None;
    std::iter::from_fn(move || {
        loop {
            if let Some((folder, entries)) = &mut listing
                && let Some(Ok(entry)) = entries.next()
            {
                // A running program may have removed it again.
                let Ok(found) = entry.metadata() else { continue };
                let path = folder.join(entry.file_name());
                if found.is_dir() {
                    unlisted.push(path.clone());
                }
                return Some((path, found));
            }
            let folder = unlisted.pop()?;
            let entries = handle.read_dir(Path::new(".").join(&folder));
            listing = entries.ok().map(|entries| (folder, entries));
        }
    })
}

fn open_plain_file(handle: &Dir, path: &Path) -> Option<File> {
    let mut options = OpenOptions::new();
    options.read(true);
    // Opening a pipe would otherwise wait for a writer, for ever.
    #[cfg(unix)]
    cap_std::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_NONBLOCK);
    let file = handle.open_with(path, &options).ok()?.into_std();
    if file.metadata().ok()?.is_file() { Some(file) } else { None }
}

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::create().map_err(Self::own_failure)
    }

    fn create() -> io::Result<Self> {
        let own = OwnFolder::new()?;
        let root = own.path.join(PROGRAMS_PART);
        fs::create_dir_all(root.join(WORKING_FOLDER))?;
        Ok(Self { handle: Dir::open_ambient_dir(&root, ambient_authority())?, root, own })
    }

    /// Removes the folders of every lifebench that was killed before it could.
    pub fn remove_abandoned() {
        for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(PREFIX) {
                drop(OwnFolder::abandoned(entry.path()));
            }
        }
    }

    pub(crate) fn own_failure(cause: io::Error) -> Error {
        Error::cannot("prepare a run in", env::temp_dir().display(), cause)
    }

    /// The program's part.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub fn working_folder(&self) -> PathBuf {
        self.root.join(WORKING_FOLDER)
    }

    pub(crate) fn report_file(&self) -> PathBuf {
        self.own.path.join(REPORT_FILE)
    }

    /// Reads the launcher's report and removes it, since a folder may see a second command.
    /// Without a sandbox, a program can reach this name too.
    pub(crate) fn take_report(&self) -> Option<Vec<u8>> {
        let own_part = Dir::open_ambient_dir(&self.own.path, ambient_authority()).ok()?;
        let mut json = Vec::new();
        let file = open_plain_file(&own_part, Path::new(REPORT_FILE))?;
        file.take(LONGEST_REPORT_BYTES).read_to_end(&mut json).ok()?;
        let _ = own_part.remove_file(REPORT_FILE);
        Some(json)
    }

    /// A path in the program's part, as the handle takes it. Any other stays absolute, and is refused.
    fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// Whether the way to the working folder still has no link on it, so that its path may be used.
    pub(crate) fn has_its_working_folder(&self) -> bool {
        let mut way = Path::new(WORKING_FOLDER).ancestors().filter(|path| *path != Path::new(""));
        way.all(|path| self.handle.symlink_metadata(path).is_ok_and(|found| found.is_dir()))
    }

    pub(crate) fn create_folder_for(&self, file: &Path) -> io::Result<()> {
        self.handle.create_dir_all(self.relative(file).parent().unwrap_or(Path::new("")))
    }

    pub(crate) fn create_file(&self, path: &Path) -> io::Result<File> {
        self.create_folder_for(path)?;
        Ok(self.handle.create(self.relative(path))?.into_std())
    }

    pub(crate) fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.handle.remove_file(self.relative(path))
    }

    /// The plain files that `pattern` names. Its last part may hold a `*`, and numbers then come in
    /// their order.
    pub(crate) fn matches(&self, pattern: &Path) -> Vec<PathBuf> {
        let name = pattern.file_name().unwrap_or_default().to_string_lossy();
        let mut paths = vec![pattern.to_owned()];
        if let (Some((start, end)), Some(folder)) = (name.split_once('*'), pattern.parent()) {
            let entries = self.handle.read_dir(Path::new(".").join(self.relative(folder)));
            let mut names: Vec<String> = (entries.into_iter().flatten())
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
                .filter(|name| name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)))
                .collect();
            names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            paths = names.iter().map(|name| folder.join(name)).collect();
        }
        paths.retain(|path| self.handle.is_file(self.relative(path)));
        paths
    }

    /// The last `most` bytes of a plain file.
    pub(crate) fn read_end(&self, path: &Path, most: usize) -> Option<Vec<u8>> {
        let mut file = open_plain_file(&self.handle, self.relative(path))?;
        let length = file.metadata().ok()?.len();
        file.seek(SeekFrom::Start(length.saturating_sub(most as u64))).ok()?;
        let mut bytes = Vec::new();
        file.take(most as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    pub(crate) fn length_of(&self, path: &Path) -> Option<u64> {
        Some(open_plain_file(&self.handle, self.relative(path))?.metadata().ok()?.len())
    }

    /// All that lies in the program's part, with paths from there.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (PathBuf, Metadata)> {
        walk(&self.handle)
    }

    pub(crate) fn inventory(&self) -> Inventory {
        let root = self.handle.dir_metadata().map(|found| (PathBuf::new(), found));
        let stamp = |(path, found): (PathBuf, Metadata)| Some((path, Stamp::of(&found)?));
        Inventory(root.into_iter().chain(self.entries()).filter_map(stamp).collect())
    }

    /// Removes all that a run has added or changed since `before`, when the working folder held only
    /// copies from `originals`. `None` if the folder is not fit for another run.
    pub(crate) fn cleared(self, before: &Inventory, originals: &Path) -> Option<Self> {
        let root = Metadata::from_just_metadata(fs::symlink_metadata(&self.root).ok()?);
        if !before.has_unchanged(Path::new(""), &root) {
            return None;
        }
        // A program can set a file's time back, so the bytes are compared too.
        let is_true_copy = |path: &Path| {
            let original = originals.join(path.strip_prefix(WORKING_FOLDER).ok()?);
            folders::has_same_bytes(open_plain_file(&self.handle, path)?, &original).ok()
        };
        let entries: Vec<(PathBuf, Metadata)> = self.entries().collect();
        // Backwards, so that a folder comes after what it holds.
        for (path, found) in entries.iter().rev() {
            if before.has_unchanged(path, found)
                && (found.is_dir() || is_true_copy(path) == Some(true))
            {
                continue;
            }
            if found.is_dir() {
                self.handle.remove_dir(path).ok()?;
            } else {
                self.handle.remove_file(path).ok()?;
            }
        }
        if self.has_its_working_folder() { Some(self) } else { None }
    }

    /// What the program's part takes, counted only until it passes `enough`.
    pub(crate) fn bytes(&self, enough: u64) -> u64 {
        folders::space_for(self.entries().map(|(_, found)| found.len()), enough)
    }

    /// Fails if the disk is full, since a run that went wrong for want of space is our failure.
    pub(crate) fn check_for_room(&self) -> Result<()> {
        let probe = tempfile::tempfile_in(&self.own.path);
        match probe.and_then(|mut file| file.write_all(&[1; 1 << 16])) {
            Err(cause)
                if matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) =>
            {
                Err(Error::cannot("finish a run in", env::temp_dir().display(), cause))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    #[cfg(unix)]
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[cfg(unix)]
    #[test]
    fn only_plain_files_inside_are_reached() {
        let outside = tempfile::tempdir().unwrap();
        let secret = outside.path().join("secret");
        fs::write(&secret, "secret").unwrap();
        let scratch = Scratch::new().unwrap();
        let work = scratch.working_folder();
        fs::write(work.join("own"), "answer").unwrap();
        symlink("own", work.join("inner-link")).unwrap();
        symlink(&secret, work.join("file-link")).unwrap();
        symlink(outside.path(), work.join("folder-link")).unwrap();
        symlink("../../../../owner.lock", work.join("upward-link")).unwrap();
        nix::unistd::mkfifo(&work.join("pipe"), nix::sys::stat::Mode::S_IRWXU).unwrap();

        assert_eq!(scratch.read_end(&work.join("inner-link"), 3), Some(b"wer".to_vec()));
        for name in ["file-link", "folder-link/secret", "upward-link", "../../../../owner.lock"] {
            assert_eq!(scratch.read_end(&work.join(name), 99), None, "{name}");
            assert!(scratch.create_file(&work.join(name)).is_err(), "{name}");
        }
        assert_eq!(scratch.read_end(&work.join("pipe"), 99), None);
        assert_eq!(scratch.read_end(&secret, 99), None);
        assert!(scratch.matches(&work.join("folder-link/*")).is_empty());
        assert_eq!(scratch.matches(&work.join("*link")), [work.join("inner-link")]);
        assert!(scratch.entries().all(|(path, _)| !path.ends_with("secret")));
        drop(scratch);
        assert_eq!(fs::read(secret).unwrap(), b"secret");
    }

    #[test]
    fn a_folder_goes_whatever_its_rights_and_not_before_its_owner() {
        let scratch = Scratch::new().unwrap();
        let (own, work) = (scratch.own.path.clone(), scratch.working_folder());
        assert!(OwnFolder::abandoned(own.clone()).is_none() && work.exists());
        fs::write(work.join("file"), "").unwrap();
        #[cfg(unix)]
        fs::set_permissions(&work, fs::Permissions::from_mode(0o000)).unwrap();
        drop(scratch);
        assert!(!own.exists());
    }

    #[test]
    fn only_unchanged_copies_outlast_a_run() {
        let home = tempfile::tempdir().unwrap();
        for name in ["life", "log", "forged"] {
            fs::write(home.path().join(name), "old").unwrap();
        }
        let scratch = Scratch::new().unwrap();
        let work = scratch.working_folder();
        folders::copy(home.path(), &work).unwrap();
        let before = scratch.inventory();

        let time = fs::metadata(work.join("forged")).unwrap().modified().unwrap();
        for name in ["log", "forged", "new/deep/file", "../../../output.txt"] {
            scratch.create_file(&work.join(name)).unwrap().write_all(b"new").unwrap();
        }
        File::options().write(true).open(work.join("forged")).unwrap().set_modified(time).unwrap();
        #[cfg(unix)]
        symlink(home.path(), work.join("link")).unwrap();

        let scratch = scratch.cleared(&before, home.path()).unwrap();
        let left: Vec<_> = scratch.entries().map(|(path, _)| path).collect();
        assert_eq!(left, ["a", "a/b", "a/b/work", "a/b/work/life"].map(PathBuf::from));
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 3);
        #[cfg(unix)]
        {
            fs::set_permissions(&work, fs::Permissions::from_mode(0o500)).unwrap();
            assert!(scratch.cleared(&before, home.path()).is_none());
        }
    }
}
