//! What differs between two sweeps beside their times.

use crate::{
    environment::{Build, Hazard, Machine},
    plan::PlanPart,
    store::Record,
};

/// Each pair is the old and the new.
#[derive(Debug)]
pub enum Difference {
    Machines(Box<[Machine; 2]>),
    Builds(Box<[Build; 2]>),
    Plans(Vec<PlanPart>),
    Unfinished(Side),
    Hazard(Side, Hazard),
    /// Those that only one of the sweeps has.
    Unmatched {
        configurations: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Side {
    Old,
    New,
}

pub(super) fn between(old: &Record, new: &Record) -> Vec<Difference> {
    let mut all = Vec::new();
    if !old.machine.is_same(&new.machine) {
        all.push(Difference::Machines(Box::new([old.machine.clone(), new.machine.clone()])));
    }
    if old.build != new.build {
        all.push(Difference::Builds(Box::new([old.build.clone(), new.build.clone()])));
    }
    let parts = old.plan.differences(&new.plan);
    if !parts.is_empty() {
        all.push(Difference::Plans(parts));
    }
    for (side, record) in [(Side::Old, old), (Side::New, new)] {
        if record.ending.is_none() {
            all.push(Difference::Unfinished(side));
        }
        all.extend(record.hazards.iter().map(|hazard| Difference::Hazard(side, hazard.clone())));
    }
    all
}
