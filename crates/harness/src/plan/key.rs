//! The columns that identify a configuration in every file.

use std::{fmt, str::FromStr};

use lifebench_engine::{Boundary, Kernel, Rule, Synchronisation};
use lifebench_programs::{Workload, profile::Verification};
use serde::Serialize;

use super::{
    contestant::OWN_NAME,
    table::{Configuration, Entrant, Plan},
};
use crate::{as_text, spreadsheet::Optional};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Key {
    pub contestant: String,
    /// This and `sync` are empty for an outside program.
    pub kernel: Optional<Kernel>,
    #[serde(with = "as_text")]
    pub boundary: Edges,
    pub rows: usize,
    pub columns: usize,
    pub generations: u64,
    pub threads: usize,
    #[serde(with = "as_text")]
    pub rule: Rule,
    pub sync: Optional<Synchronisation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edges {
    Bounded(Boundary),
    Unbounded,
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bounded(boundary) => boundary.fmt(f),
            Self::Unbounded => f.pad("unbounded"),
        }
    }
}

impl FromStr for Edges {
    type Err = lifebench_engine::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "unbounded" { Ok(Self::Unbounded) } else { text.parse().map(Self::Bounded) }
    }
}

impl Plan {
    pub fn key(&self, configuration: Configuration) -> Key {
        let id = configuration.entrant;
        let Workload { size, generations } = self.workload(configuration);
        let (contestant, kernel, sync) = match self.entrant(id) {
            Entrant::Engine { kernel, sync } => (OWN_NAME.to_owned(), Some(kernel), Some(sync)),
            Entrant::Program(contestant) => (contestant.name.clone(), None, None),
        };
        let game = self.game_of(id);
        Key {
            contestant,
            kernel: Optional(kernel),
            boundary: if self.verification(id) == Verification::Unbounded {
                Edges::Unbounded
            } else {
                Edges::Bounded(game.boundary)
            },
            rows: size.rows(),
            columns: size.columns(),
            generations,
            threads: configuration.threads,
            rule: game.rule,
            sync: Optional(sync),
        }
    }
}
