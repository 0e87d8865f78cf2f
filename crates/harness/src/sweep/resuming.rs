//! Whether a stored sweep may be given more samples.

use std::{collections::HashSet, path::Path};

use crate::{
    environment::{Build, Machine},
    notice::Refusal,
    plan::{Configuration, EntrantId, Request},
    store::{Record, Sample, Status},
};

pub(super) fn has_samples_of(samples: &[Sample], id: EntrantId) -> bool {
    samples.iter().any(|sample| sample.configuration.entrant == id)
}

/// The configurations that were ended sooner than `timeout` would end them.
pub(super) fn timed_out_before(samples: &[Sample], timeout: f64) -> HashSet<Configuration> {
    let was_ended_sooner = |sample: &&Sample| {
        let Err(failure) = &sample.outcome else { return false };
        let had_as_long = failure.time_limit() >= Some(timeout);
        failure.status == Status::Timeout && !had_as_long
    };
    samples.iter().filter(was_ended_sooner).map(|sample| sample.configuration).collect()
}

pub(super) fn refusal(
    folder: &Path,
    stored: &Record,
    samples: &[Sample],
    request: &Request,
) -> Option<Refusal> {
    let (plan, command) = (&stored.plan, stored.command_to_resume(folder));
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
