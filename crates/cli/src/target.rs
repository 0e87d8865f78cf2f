//! What `detect` and `check` are pointed at: a command, or the sources of a program.

use std::path::{Path, PathBuf};

use lifebench_programs::{command::CommandLine, sources::Language};

use crate::{Error, Result};

pub enum Target {
    Command(String),
    Sources {
        folder: PathBuf,
        /// The file in which the program starts, if the user has named it.
        main: Option<String>,
    },
}

impl Target {
    pub fn of(argument: &str) -> Result<Self> {
        let path = Path::new(argument);
        if path.is_dir() {
            return Ok(Self::Sources { folder: path.to_owned(), main: None });
        }
        let is_source = match Language::of(path) {
            // A script that says how it is run is a command.
            Some(Language::Python) => !starts_itself(path),
            language => language.is_some(),
        };
        if is_source && path.is_file() {
            return Ok(Self::of_source_file(path));
        }
        CommandLine::parse(argument).map_err(Error::BadRequest)?;
        Ok(Self::Command(argument.to_owned()))
    }

    /// Its headers and packages may lie above it, so the current folder is the program's if it holds the file.
    fn of_source_file(path: &Path) -> Self {
        let is_plain = |part: std::path::Component<'_>| {
            matches!(part, std::path::Component::Normal(_) | std::path::Component::CurDir)
        };
        let folder = match path.parent() {
            Some(parent) if !path.components().all(is_plain) => parent,
            _ => Path::new("."),
        };
        let below = path.strip_prefix(folder).unwrap_or(path);
        let main = below.to_string_lossy().replace('\\', "/");
        Self::Sources { folder: folder.to_owned(), main: Some(main) }
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::Command(_) => Path::new("."),
            Self::Sources { folder, .. } => folder,
        }
    }
}

#[cfg(unix)]
fn starts_itself(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let has_run_bit = path.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0);
    has_run_bit && path.components().count() > 1
}

#[cfg(not(unix))]
fn starts_itself(_: &Path) -> bool {
    false
}
