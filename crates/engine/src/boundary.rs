use std::{fmt, str::FromStr};

use crate::Error;

/// What lies beyond the board's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Boundary {
    /// Every cell outside the board is dead, for ever.
    #[default]
    Dead,
    /// Each edge joins the opposite one.
    Torus,
}

impl fmt::Display for Boundary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Torus => "torus",
        })
    }
}

impl FromStr for Boundary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "dead" => Ok(Self::Dead),
            "torus" => Ok(Self::Torus),
            _ => Err(Error::Parse {
                text: text.to_owned(),
                expected: "a boundary; choose dead or torus",
            }),
        }
    }
}
