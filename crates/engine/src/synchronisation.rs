use std::{fmt, str::FromStr};

use crate::Error;

/// How the threads keep in step. Every way gives the same board, and one thread needs none.
///
/// The ways after the first are there to show what synchronisation costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Synchronisation {
    /// Deep ghost rows, and a spinning barrier every few generations.
    #[default]
    Ghost,
    /// The spinning barrier after every generation.
    Spin,
    /// A mutex and a condition variable after every generation, as in [`std::sync::Barrier`].
    Sleep,
    /// New threads for every generation, which end with it.
    Spawn,
}

impl Synchronisation {
    /// Every way, the default first.
    pub const ALL: &[Self] = &[Self::Ghost, Self::Spin, Self::Sleep, Self::Spawn];
}

impl fmt::Display for Synchronisation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ghost => "ghost",
            Self::Spin => "spin",
            Self::Sleep => "sleep",
            Self::Spawn => "spawn",
        })
    }
}

impl FromStr for Synchronisation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|way| way.to_string() == text).ok_or_else(|| Error::Parse {
            text: text.to_owned(),
            expected: "a way of synchronising; choose ghost, spin, sleep or spawn",
        })
    }
}
