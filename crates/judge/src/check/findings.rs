//! The bugs that have a name, and what shows each.

use lifebench_programs::{Statement, profile::Group};
use serde::{Deserialize, Serialize};

use super::case::{Failure, Setting};

/// Scripts depend on these names.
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
    /// The tests that are about it.
    pub(super) fn group(self) -> Group {
        match self {
            Self::WrongRule
            | Self::WrongNeighbours
            | Self::InPlace
            | Self::Transposed
            | Self::UnwrittenCells => Group::Rule,
            Self::WrappedEdges
            | Self::JoinedRows
            | Self::FrozenRing
            | Self::WipedRing
            | Self::EdgeCells => Group::Edges,
            Self::ExtraGeneration | Self::MissingGeneration => Group::Generations,
            Self::LeftoverRows | Self::Seams | Self::Race | Self::Deadlock => Group::Threads,
            Self::LargeBoards => Group::Boards,
            Self::UninitialisedMemory => Group::Memory,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub bug: Bug,
    pub evidence: Statement<Evidence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    GivesNextGeneration,
    StepsWhenAskedForNone,
    GivesGenerationBefore,
    StaysAtFirstGeneration,
    StepsOnceForTwo,
    SeesNewStates,
    ResultsAreMirrored,
    OnlyOblongBoardsFail(Failure),
    OnlyLargeBoardsFail(Failure),
    NothingSurvives,
    /// For these counts of neighbours, a cell has its state of two generations before.
    KeepsOlderState {
        when_live: Vec<u8>,
        when_dead: Vec<u8>,
    },
    /// Each with how often it is counted.
    Miscounts(Vec<(Direction, u8)>),
    BreaksRule(RuleErrors),
    NoCountDecides,
    AtEdges {
        flaw: EdgeFlaw,
        /// The first generation is right.
        is_only_later: bool,
    },
    /// The edges follow the rule if cells that are never printed live just beyond them.
    HiddenRing {
        is_frozen: bool,
    },
    WrongOnlyNearEdges,
    /// From every start the first generation is right, and the second is wrong at the edges.
    JunkAroundTheSecondBuffer,
    HangsAfterOneFrame(Failure),
    ChangesWithNewMemory(Setting),
    ResultsVary(Setting),
    ResultsVaryOnOwnThreads {
        setting: Setting,
        threads: usize,
    },
    Hangs(Failure),
    UnevenBoardBreaks(Failure),
    LeftoversAreWrong {
        setting: Setting,
        lines: usize,
        are_columns: bool,
    },
    ChangesOnlyAtSeams(Setting),
}

impl Evidence {
    pub fn bug(&self) -> Bug {
        match self {
            Self::GivesNextGeneration | Self::StepsWhenAskedForNone => Bug::ExtraGeneration,
            Self::GivesGenerationBefore | Self::StaysAtFirstGeneration | Self::StepsOnceForTwo => {
                Bug::MissingGeneration
            }
            Self::SeesNewStates => Bug::InPlace,
            Self::ResultsAreMirrored | Self::OnlyOblongBoardsFail(_) => Bug::Transposed,
            Self::OnlyLargeBoardsFail(_) => Bug::LargeBoards,
            Self::NothingSurvives | Self::KeepsOlderState { .. } => Bug::UnwrittenCells,
            Self::Miscounts(_) => Bug::WrongNeighbours,
            Self::BreaksRule(_) | Self::NoCountDecides => Bug::WrongRule,
            Self::AtEdges { flaw: EdgeFlaw::FrozenRing, .. } => Bug::FrozenRing,
            Self::AtEdges { flaw: EdgeFlaw::WipedRing, .. } => Bug::WipedRing,
            Self::AtEdges { flaw: EdgeFlaw::JoinedRows, .. } => Bug::JoinedRows,
            Self::AtEdges { flaw: EdgeFlaw::Wraps { .. }, .. } => Bug::WrappedEdges,
            Self::AtEdges { flaw: EdgeFlaw::Places { .. }, .. }
            | Self::HiddenRing { .. }
            | Self::WrongOnlyNearEdges => Bug::EdgeCells,
            Self::ChangesWithNewMemory(_) | Self::JunkAroundTheSecondBuffer => {
                Bug::UninitialisedMemory
            }
            Self::ResultsVary(_) | Self::ResultsVaryOnOwnThreads { .. } => Bug::Race,
            Self::Hangs(_) | Self::HangsAfterOneFrame(_) => Bug::Deadlock,
            Self::UnevenBoardBreaks(_) | Self::LeftoversAreWrong { .. } => Bug::LeftoverRows,
            Self::ChangesOnlyAtSeams(_) => Bug::Seams,
        }
    }
}

/// The counts of neighbours for which a cell does the opposite of the rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleErrors {
    pub also_born: Vec<u8>,
    pub not_born: Vec<u8>,
    pub also_survives: Vec<u8>,
    pub dies: Vec<u8>,
}

/// A cell of a neighbourhood, or an edge or a corner of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    UpperLeft,
    Upper,
    UpperRight,
    Left,
    Centre,
    Right,
    LowerLeft,
    Lower,
    LowerRight,
}

impl Direction {
    /// Row by row.
    pub(super) const ALL: [Self; 9] = [
        Self::UpperLeft,
        Self::Upper,
        Self::UpperRight,
        Self::Left,
        Self::Centre,
        Self::Right,
        Self::LowerLeft,
        Self::Lower,
        Self::LowerRight,
    ];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EdgeFlaw {
    FrozenRing,
    WipedRing,
    JoinedRows,
    Wraps {
        top_to_bottom: bool,
        left_to_right: bool,
    },
    Places {
        has_dead_edges_on_torus: bool,
        /// Each edge or corner that is wrong, with what it does if that is known.
        wrong: Vec<(Direction, Option<Beyond>)>,
    },
}

/// What the cells along an edge behave as if they had beyond them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Beyond {
    DeadCells,
    OppositeEdge,
    /// The index of a flat array runs on into the next row.
    NextRow,
    OwnCopies,
    LiveCells,
    /// This and the next do not look beyond at all.
    Frozen,
    Wiped,
}
