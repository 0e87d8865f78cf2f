//! The names that scripts depend on.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bug {
    WrappedEdges,
    JoinedRows,
    FrozenRing,
    WipedRing,
    ExtraGeneration,
    MissingGeneration,
    InPlace,
    Transposed,
    LeftoverRows,
    Seams,
    Race,
    WrongRule,
    WrongNeighbours,
    EdgeCells,
    UnwrittenCells,
    UninitialisedMemory,
    LargeBoards,
    Deadlock,
}

impl Bug {
    /// The bug in a few words, and where to look for it.
    pub fn explanation(self) -> (&'static str, &'static str) {
        match self {
            Self::WrappedEdges => (
                "wrapped edges",
                "Cells outside the board are dead, so a neighbour's index must not go round with %. If a torus is meant, say so with the boundary",
            ),
            Self::JoinedRows => (
                "a row's end is joined to the next row",
                "In a flat array, test the column as well as the index",
            ),
            Self::FrozenRing => (
                "the outer ring is frozen",
                "The first and last rows and columns must be computed too",
            ),
            Self::WipedRing => (
                "the outer ring is wiped",
                "The first and last rows and columns are part of the board, and must be computed",
            ),
            Self::ExtraGeneration => {
                ("one generation too many", "Look for <= in the loop over the generations")
            }
            Self::MissingGeneration => (
                "one generation too few",
                "Look at the loop's bounds, and at which buffer is written out",
            ),
            Self::InPlace => (
                "updating in place",
                "New cells overwrite old ones that their neighbours still need; use a second buffer",
            ),
            Self::Transposed => (
                "rows and columns are swapped",
                "Look at the order of the indices, and at which side is the stride of a flat array",
            ),
            Self::LeftoverRows => (
                "leftover rows",
                "When the threads do not divide the board, somebody must still compute the rest",
            ),
            Self::Seams => (
                "errors along band seams",
                "Look at each band's first and last row, and at what it sees of its neighbours",
            ),
            Self::Race => (
                "results vary between runs (a race)",
                "Threads must all finish a generation before any starts the next, and share no counter or index",
            ),
            Self::WrongRule => {
                ("the rule is wrong", "Look at the comparisons with the count of neighbours")
            }
            Self::WrongNeighbours => (
                "the wrong neighbours are counted",
                "Look at the offsets: each of the eight once, and never the cell itself",
            ),
            Self::EdgeCells => (
                "some cells at the edge are wrong",
                "Look at how the cells beyond that edge or corner are found",
            ),
            Self::UnwrittenCells => (
                "some cells are never written",
                "Every branch must write the next board, which still holds an older generation",
            ),
            Self::UninitialisedMemory => (
                "memory is read before it is set",
                "malloc and new[] do not give zeros; use calloc, or clear the border and both buffers",
            ),
            Self::LargeBoards => (
                "large boards go wrong",
                "Look for an array of fixed size, a short line buffer, or an index of 16 bits",
            ),
            Self::Deadlock => (
                "it never finishes (a deadlock)",
                "Look for a signal that should be a broadcast, a barrier that one thread skips, or a blocking send that nobody receives",
            ),
        }
    }
}

impl fmt::Display for Bug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub bug: Bug,
    /// What was seen, as a sentence without its full stop.
    pub evidence: String,
}

/// Something worth knowing that is no bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remark {
    IgnoresThreads,
    Slow,
}
