//! Whether a stored sweep may be given more samples.

use crate::{
    environment::{Build, Machine},
    notice::Refusal,
    plan::{EntrantId, Request},
    store::{Record, Sample},
};

pub(super) fn has_samples_of(samples: &[Sample], id: EntrantId) -> bool {
    samples.iter().any(|sample| sample.configuration.entrant == id)
}

pub(super) fn refusal(stored: &Record, samples: &[Sample], request: &Request) -> Option<Refusal> {
    let (plan, command) = (&stored.plan, stored.command.clone());
    let parts = plan.differences(&request.over(plan.clone()));
    if !parts.is_empty() {
        return Some(Refusal::PlanDiffers { parts, command });
    }
    if plan.input.is_some() && request.input.is_none() {
        return Some(Refusal::InputIsMissing { command });
    }
    if !stored.machine.is_same(&Machine::detect()) {
        return Some(Refusal::OtherMachine(stored.machine.clone()));
    }
    if stored.build != Build::current() {
        return Some(Refusal::OtherBuild(stored.build.clone()));
    }
    for id in plan.entrants().filter(|&id| has_samples_of(samples, id)) {
        if let Some(contestant) = plan.contestant(id)
            && contestant.code_sha256 != Some(contestant.hash_of_code())
        {
            return Some(Refusal::ProgramChanged { name: contestant.name.clone() });
        }
    }
    None
}
