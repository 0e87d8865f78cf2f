//! Boards and other content from and to paths, with errors that name the file.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use lifebench_engine::{Board, Boundary, Size};
use lifebench_formats::{Format, Loaded, OutputFile};

use crate::{Error, Result, console, interrupt};

/// Whether a path is `-`, for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads a board, and shows the reader's notes.
pub fn load_board(path: &Path, size: Option<Size>) -> Result<Loaded> {
    let (name, loaded) = if is_standard_stream(path) {
        (Path::new("standard input"), lifebench_formats::read(io::stdin().lock(), size))
    } else {
        let file =
            File::open(path).map_err(|cause| Error::cannot("open", path.display(), cause))?;
        (path, lifebench_formats::read(file, size))
    };
    let loaded = loaded.map_err(|cause| Error::in_file(name, cause))?;
    for note in &loaded.notes {
        console::note(format_args!("{}: {note}", name.display()));
    }
    Ok(loaded)
}

/// The boundary from the flag, or else from the file.
pub fn choose_boundary(flag: Option<Boundary>, in_file: Option<Boundary>) -> Boundary {
    if let Some((flag, in_file)) = flag.zip(in_file).filter(|(flag, in_file)| flag != in_file) {
        console::note(format_args!("--boundary {flag} overrides the file's {in_file} boundary"));
    }
    flag.or(in_file).unwrap_or_default()
}

/// Fails now if [`save`] would fail later.
pub fn check_writable(path: &Path) -> Result<()> {
    OutputFile::check(path).map_err(|cause| cannot_write(path, cause))
}

/// Replaces `path` with what `write` writes. Any error, and Ctrl-C, leave the old file whole.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    // A write to a pipe may wait for ever, and leaves no draft to remove.
    let makes_draft = fs::metadata(path).map_or(true, |found| found.is_file());
    let _deferred = makes_draft.then(interrupt::Deferred::start);
    let mut file = OutputFile::create(path).map_err(|cause| cannot_write(path, cause))?;
    write(&mut Interruptible(&mut file))?;
    file.sync().map_err(|cause| cannot_write(path, cause))?;
    interrupt::check()?;
    file.commit().map_err(|cause| cannot_write(path, cause))
}

/// Replaces `path` with a board, as [`save`] does.
pub fn save_board(path: &Path, board: &Board, boundary: Boundary, format: Format) -> Result<()> {
    save(path, |file| {
        lifebench_formats::write(file, board, boundary, format)
            .map_err(|cause| cannot_write(path, cause))
    })
}

/// Replaces several files. None changes until the disk holds them all.
pub(crate) fn save_together(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    let _deferred = interrupt::Deferred::start();
    let mut drafts = Vec::new();
    for (name, content) in files {
        let path = folder.join(name);
        let draft = OutputFile::create(&path).and_then(|mut draft| {
            draft.write_all(content)?;
            draft.sync().map(|()| draft)
        });
        drafts.push((draft.map_err(|cause| cannot_write(&path, cause))?, path));
    }
    drafts
        .into_iter()
        .try_for_each(|(draft, path)| draft.commit().map_err(|cause| cannot_write(&path, cause)))
}

pub(crate) fn cannot_write(path: &Path, cause: io::Error) -> Error {
    Error::cannot("write", path.display(), cause)
}

/// The first of `stem.extension`, `stem-2.extension`, … that does not exist yet.
pub fn unused_name(stem: &str, extension: &str) -> String {
    let numbered = (2u64..).map(|number| format!("{stem}-{number}.{extension}"));
    std::iter::once(format!("{stem}.{extension}"))
        .chain(numbered)
        .find(|name| fs::symlink_metadata(name).is_err())
        .expect("the numbers do not run out")
}

struct Interruptible<W>(W);

impl<W: Write> Write for Interruptible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
