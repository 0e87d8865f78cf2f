//! What an entrant and a run are called.

use lifebench_engine::{Boundary, Rule};
use lifebench_programs::{Workload, profile::Verification};

use super::{
    contestant::OWN_NAME,
    table::{Configuration, Entrant, EntrantId, Plan},
};

/// An entrant's name, with its rule and its boundary if they are not the sweep's.
pub struct Label {
    pub name: String,
    pub rule: Option<Rule>,
    pub boundary: Option<Boundary>,
    /// Its profile has `verify = "none"`.
    pub is_unverified: bool,
}

pub struct RunName {
    pub label: Label,
    pub workload: Workload,
    pub threads: usize,
}

impl Plan {
    /// The entrant's name in files.
    pub fn name(&self, id: EntrantId) -> String {
        match self.entrant(id) {
            Entrant::Program(contestant) => contestant.name.clone(),
            Entrant::Engine { kernel, sync } => {
                let mut name = OWN_NAME.to_owned();
                if self.kernels.len() > 1 {
                    name += &format!(" {kernel}");
                }
                if self.syncs.len() > 1 {
                    name += &format!(" {sync}");
                }
                name
            }
        }
    }

    pub fn label(&self, id: EntrantId) -> Label {
        let game = self.game_of(id);
        Label {
            name: self.name(id),
            rule: Some(game.rule).filter(|&rule| rule != self.rule),
            boundary: Some(game.boundary).filter(|&boundary| boundary != self.boundary),
            is_unverified: self.verification(id) == Verification::None,
        }
    }

    pub fn run_name(&self, configuration: Configuration) -> RunName {
        RunName {
            label: self.label(configuration.entrant),
            workload: self.workload(configuration),
            threads: configuration.threads,
        }
    }
}
