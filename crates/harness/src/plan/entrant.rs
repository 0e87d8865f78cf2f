//! The things that a sweep times.

use std::{env, path::Path};

use lifebench_engine::{Kernel, Synchronisation};
use lifebench_programs::{
    Profile,
    command::{CommandLine, paths},
    profile::{Shapes, Verification},
    reference::Game,
};
use serde::{Deserialize, Serialize};

use super::{OWN_NAME, Plan};
use crate::environment;

/// A place in a plan's list: each kernel with each way of synchronising, and then the contestants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntrantId(pub usize);

#[derive(Clone, Copy, Debug)]
pub enum Entrant<'a> {
    Engine { kernel: Kernel, sync: Synchronisation },
    Program(&'a Contestant),
}

/// An outside program. Its paths are shortened, so that they still lead to it but name no user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    /// This and the next two repeat the profile, for scripts.
    pub command: String,
    command_sha256: String,
    protocol: Protocol,
    pub profile: Profile,
    /// Where the profile's relative paths start.
    pub folder: String,
    pub origin: Origin,
    /// What the profile's `version` printed.
    pub version: Option<String>,
}

/// What the command that repeats the run must say of a contestant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Command,
    ProfileFile(String),
    /// The command itself enters it.
    BuiltIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Protocol {
    Matrix,
    CroppedRle,
    UnboundedRle,
}

impl Contestant {
    pub fn new(
        name: &str,
        mut profile: Profile,
        folder: &Path,
        origin: Origin,
    ) -> Result<Self, String> {
        if name.contains(char::is_control) {
            return Err("the name must be one line of text".to_owned());
        }
        if name == OWN_NAME {
            return Err(format!("the name {OWN_NAME} is taken by the built-in engine"));
        }
        let (words, current) = (CommandLine::parse(&profile.run)?.words, env::current_dir().ok());
        let is_here = profile.build.is_none()
            && folder.components().all(|part| part == std::path::Component::CurDir);
        profile.run =
            paths::shortened_command(&profile.run, current.as_deref().filter(|_| is_here));
        // The user chose the sweep's sizes, whatever their shape.
        profile.shapes = Shapes::Any;
        profile.points = None;
        Ok(Self {
            name: name.to_owned(),
            command: profile.run.clone(),
            command_sha256: environment::sha256(words.join("\0")),
            protocol: match profile.verify {
                Verification::Exact => Protocol::Matrix,
                Verification::Cropped => Protocol::CroppedRle,
                Verification::Unbounded => Protocol::UnboundedRle,
            },
            folder: paths::shortened(&folder.to_string_lossy(), current.as_deref()),
            profile,
            origin,
            version: None,
        })
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (&self.name, &self.profile) == (&other.name, &other.profile)
    }
}

impl Plan {
    pub(super) fn engines(&self) -> usize {
        self.kernels.len() * self.syncs.len()
    }

    pub fn entrants(&self) -> impl ExactSizeIterator<Item = EntrantId> + use<> {
        (0..self.engines() + self.contestants.len()).map(EntrantId)
    }

    pub fn entrant(&self, EntrantId(index): EntrantId) -> Entrant<'_> {
        match index.checked_sub(self.engines()) {
            Some(index) => Entrant::Program(&self.contestants[index]),
            None => Entrant::Engine {
                kernel: self.kernels[index / self.syncs.len()],
                sync: self.syncs[index % self.syncs.len()],
            },
        }
    }

    pub fn contestant(&self, id: EntrantId) -> Option<&Contestant> {
        self.contestants.get(id.0.checked_sub(self.engines())?)
    }

    /// The program that the sweep is about: the only one, or the only one beside the engine.
    pub fn subject(&self) -> Option<EntrantId> {
        let has_one = self.engines() == 1 && self.contestants.len() <= 1;
        has_one.then_some(EntrantId(self.contestants.len()))
    }

    /// The game that an entrant is verified against.
    pub fn game_of(&self, id: EntrantId) -> Game {
        let profile = self.contestant(id).map(|contestant| &contestant.profile);
        Game {
            rule: profile.and_then(|profile| profile.rule).unwrap_or(self.rule),
            boundary: profile.and_then(|profile| profile.boundary).unwrap_or(self.boundary),
        }
    }

    /// The entrant's name in files.
    pub fn name(&self, id: EntrantId) -> String {
        match self.entrant(id) {
            Entrant::Engine { kernel, sync } => {
                let parts = [
                    (self.kernels.len() > 1).then(|| kernel.to_string()),
                    (self.syncs.len() > 1).then(|| sync.to_string()),
                ];
                parts
                    .into_iter()
                    .flatten()
                    .fold(OWN_NAME.to_owned(), |name, part| format!("{name} {part}"))
            }
            Entrant::Program(contestant) => contestant.name.clone(),
        }
    }

    /// The name for people, with the rule and the boundary if they are not the sweep's.
    pub fn label(&self, id: EntrantId) -> String {
        let game = self.game_of(id);
        let edges = if game.boundary == lifebench_engine::Boundary::Dead {
            "dead edges".to_owned()
        } else {
            game.boundary.to_string()
        };
        let own: Vec<String> = [
            (game.rule != self.rule).then(|| game.rule.to_string()),
            (game.boundary != self.boundary).then_some(edges),
        ]
        .into_iter()
        .flatten()
        .collect();
        if own.is_empty() {
            self.name(id)
        } else {
            format!("{} ({})", self.name(id), own.join(", "))
        }
    }
}
