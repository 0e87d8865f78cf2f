//! What reading a file gives.

use lifebench_engine::{Board, Boundary, Rule};

/// A board, and what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The board.
    pub board: Board,
    /// The boundary, if the file names one.
    pub boundary: Option<Boundary>,
    /// The rule, if the file names one.
    pub rule: Option<Rule>,
    /// Whether the file holds a pattern with no board of its own, so that the board is only the
    /// pattern's box.
    pub is_bare_pattern: bool,
    /// What the reader had to assume or leave out. Show these to the user.
    pub notes: Vec<String>,
}

impl Loaded {
    pub(crate) fn new(board: Board, notes: Vec<String>) -> Self {
        Self { board, boundary: None, rule: None, is_bare_pattern: false, notes }
    }
}
