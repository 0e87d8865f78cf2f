//! An outside program in a sweep.

use std::{
    env,
    path::{Path, PathBuf},
};

use lifebench_programs::{
    CodeFiles, Profile,
    command::{CommandLine, paths},
    profile::{Shapes, Verification},
};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, environment};

/// The built-in engine's name among the contestants.
pub const OWN_NAME: &str = "lifebench";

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
    /// Of its [`CodeFiles`], when its samples were taken.
    #[serde(default)]
    pub code_sha256: Option<String>,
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
    OwnBoard,
    Unverified,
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
        if let Some(reason) = profile.reason_not_to_time() {
            return Err(reason.to_owned());
        }
        let words = CommandLine::parse(&profile.run)?.words;
        let current = env::current_dir().ok();
        let is_here = profile.build.is_none()
            && folder.components().all(|part| part == std::path::Component::CurDir);
        let start = if is_here { current.as_deref() } else { None };
        profile.run = paths::shortened_command(&profile.run, start);
        // The user chose the sweep's sizes, whatever their shape. But a program that is told only one side
        // would make a square, and nothing might show that.
        let is_given_its_board = profile.verify != Verification::None && !profile.makes_its_board();
        if is_given_its_board || profile.sets("{columns}") {
            profile.shapes = Shapes::Any;
        }
        profile.points = None;
        Ok(Self {
            name: name.to_owned(),
            command: profile.run.clone(),
            command_sha256: environment::sha256(words.join("\0")),
            protocol: match profile.verify {
                Verification::Exact if is_given_its_board => Protocol::Matrix,
                Verification::Exact | Verification::Frames | Verification::Population => {
                    Protocol::OwnBoard
                }
                Verification::None => Protocol::Unverified,
                Verification::Cropped => Protocol::CroppedRle,
                Verification::Unbounded => Protocol::UnboundedRle,
            },
            folder: paths::shortened(&folder.to_string_lossy(), current.as_deref()),
            profile,
            origin,
            version: None,
            code_sha256: None,
        })
    }

    pub(crate) fn existing_folder(&self) -> Result<PathBuf> {
        let folder = paths::expanded(Path::new(&self.folder));
        if !folder.join(".").exists() {
            let advice = "go to where the sweep was started";
            let cause = format!("the folder of {} is not here; {advice}", self.name);
            return Err(Error::in_file(&folder, cause));
        }
        Ok(folder)
    }

    pub(crate) fn hash_of_code(&self) -> String {
        CodeFiles::of(&self.profile, &paths::expanded(Path::new(&self.folder))).sha256()
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (&self.name, &self.profile) == (&other.name, &other.profile)
    }
}
