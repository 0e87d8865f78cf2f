use crate::{Kernel, MAX_CELLS, MAX_THREADS};

/// Why a board could not be made or evolved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board was asked to have no rows or no columns.
    #[error("a board needs at least one row and one column")]
    EmptyBoard,
    /// A board was asked to have more than [`MAX_CELLS`] cells.
    #[error("a board of {rows} by {columns} is past the size limit of 2^32 ({MAX_CELLS}) cells")]
    TooManyCells {
        /// The rows asked for.
        rows: u64,
        /// The columns asked for.
        columns: u64,
    },
    /// The thread count is 0 or above [`MAX_THREADS`].
    #[error("{0} threads is outside the limit of 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// The density is not a share between 0 and 1.
    #[error("the density must be between 0 and 1, not {0}")]
    Density(f64),
    /// Text names no size, kernel, boundary, rule or way of synchronising.
    #[error("`{text}` is not {expected}")]
    #[non_exhaustive]
    Parse {
        /// The text as given.
        text: String,
        /// What would have been understood.
        expected: &'static str,
    },
    /// Packed rows do not have the length that their size calls for.
    #[error("the packed rows take {actual} bytes, not {expected}")]
    PackedLength {
        /// The bytes given.
        actual: usize,
        /// The bytes that the size calls for.
        expected: usize,
    },
    /// The CPU lacks the kernel's instructions.
    #[error("this CPU cannot run the {0} kernel; it can run {names}", names = Kernel::available_names())]
    UnsupportedKernel(Kernel),
    /// The system refused an allocation of this many bytes.
    #[error("not enough memory: {0} more bytes are needed")]
    OutOfMemory(usize),
    /// The system refused to start a thread.
    #[error("could not start a worker thread: {0}")]
    Spawn(std::io::Error),
    /// A worker panicked. The board's cells are then unspecified.
    #[error("a worker thread panicked")]
    WorkerPanicked,
    /// The observer asked to stop.
    #[error("the run was stopped")]
    Stopped,
}
