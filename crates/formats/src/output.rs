//! Replacing a file all at once.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// A file that takes its new content only on [`commit`](Self::commit). Until then, and after any
/// error, the old content stays whole.
///
/// A symbolic link stays a link, and its target is replaced. A device or a pipe cannot be
/// replaced, so it is written directly.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    /// The draft's path and the path that it will take.
    rename: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Fails if [`create`](Self::create) would, and leaves nothing behind.
    pub fn check(path: &Path) -> io::Result<()> {
        // Opening a pipe would wait for its reader, and closing it would end the reader's input.
        replaceable_target(path)?.map_or(Ok(()), |target| Self::draft(target).map(drop))
    }

    /// Starts the new content of `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        match replaceable_target(path)? {
            Some(target) => Self::draft(target),
            None => Ok(Self { file: OpenOptions::new().append(true).open(path)?, rename: None }),
        }
    }

    /// Waits until the disk holds what was written, so that a full disk shows before the commit.
    pub fn sync(&self) -> io::Result<()> {
        if self.rename.is_some() { self.file.sync_all() } else { Ok(()) }
    }

    /// Puts the new content in place.
    pub fn commit(self) -> io::Result<()> {
        self.sync()?;
        drop(self.file);
        self.rename.map_or(Ok(()), |(draft, target)| Ok(draft.persist(target)?))
    }

    fn draft(target: PathBuf) -> io::Result<Self> {
        // A rename would get round the old file's write protection, so ask for it first.
        let old_permissions = match OpenOptions::new().write(true).open(&target) {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        // Opened here, because tempfile's own files are private to their owner.
        let (file, draft) = tempfile::Builder::new()
            .prefix(".lifebench-")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?
            .into_parts();
        if let Some(permissions) = old_permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self { file, rename: Some((draft, target)) })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The ordinary file, present or not, at the end of `path`'s links.
fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let a_folder = || io::Error::new(ErrorKind::IsADirectory, "it names a folder, not a file");
    if cfg!(windows)
        && ["NUL", "CON"].iter().any(|name| path.as_os_str().eq_ignore_ascii_case(name))
    {
        return Ok(None);
    }
    // This also refuses a loop of links, so the walk below ends.
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(a_folder()),
        Ok(found) if !found.is_file() => return Ok(None),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(a_folder());
    }
    let mut target = path.to_owned();
    loop {
        // Such a path is a file that the shell has opened, as `/dev/stdout` is after `>`.
        if target.starts_with("/proc") || target.starts_with("/dev/fd") {
            return fs::metadata(path).map(|_| None);
        }
        match fs::read_link(&target) {
            Ok(next) => target = target.parent().unwrap_or(Path::new("")).join(next),
            Err(_) => return Ok(Some(target)),
        }
    }
}
