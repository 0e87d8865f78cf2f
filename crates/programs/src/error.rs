//! Why lifebench itself could not go on.

use std::{fmt::Display, io, path::Path};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why lifebench itself could not go on. What a tested program does wrong is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action}: {cause}")]
    Io { action: String, cause: io::Error },
    /// A bad file or a wrong result.
    #[error("{0}")]
    Failed(String),
    /// Choices that cannot work together.
    #[error("{0}")]
    BadRequest(String),
    /// Whoever read our output has gone, and wants no more.
    #[error("the output was closed")]
    OutputClosed,
    /// See [`Stop`](crate::Stop).
    #[error("interrupted")]
    Stopped,
}

impl Error {
    /// A failure with a file's name in front.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("{}: {cause}", path.display()))
    }

    /// A failure to `verb` something, such as to "write" a file.
    pub fn cannot(verb: &str, what: impl Display, cause: io::Error) -> Self {
        match cause.downcast::<Self>() {
            Ok(own) => own,
            Err(cause) => Self::Io { action: format!("{verb} {what}"), cause },
        }
    }

    pub fn cannot_read(path: &Path, cause: io::Error) -> Self {
        Self::cannot("read", path.display(), cause)
    }

    pub fn cannot_write(path: &Path, cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            return Self::OutputClosed;
        }
        Self::cannot("write", path.display(), cause)
    }
}

impl From<lifebench_engine::Error> for Error {
    fn from(error: lifebench_engine::Error) -> Self {
        match error {
            lifebench_engine::Error::Stopped => Self::Stopped,
            other => Self::Failed(other.to_string()),
        }
    }
}
