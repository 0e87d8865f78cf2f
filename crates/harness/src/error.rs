use std::{fmt::Display, io, path::Path, process::ExitCode};

use crate::{console, interrupt};

/// The result of anything that can end the program.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the program ends early. Each kind has its own exit status.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A bad file or a wrong result.
    #[error("{0}")]
    Failed(String),
    /// Flags that cannot work together.
    #[error("{0}")]
    Usage(String),
    /// Ctrl-C, or a request to terminate.
    #[error("interrupted")]
    Interrupted,
    /// The reader of the output has gone.
    #[error("the pipe is closed")]
    ClosedPipe,
}

impl Error {
    /// A failure with a file's name in front.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("{}: {cause}", path.display()))
    }

    /// A failure to `verb` something, such as to "write" a file.
    pub fn cannot(verb: &str, what: impl Display, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ if interrupt::is_pending() => Self::Interrupted,
            _ => Self::Failed(format!("cannot {verb} {what}: {cause}")),
        }
    }

    pub(crate) fn announce(&self) -> ExitCode {
        let status = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Interrupted => return ExitCode::from(interrupt::exit_status()),
            Self::Failed(_) => 1,
            Self::Usage(_) => 2,
        };
        console::tell(format_args!("error: {self}"));
        ExitCode::from(status)
    }
}

impl From<lifebench_engine::Error> for Error {
    fn from(error: lifebench_engine::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
