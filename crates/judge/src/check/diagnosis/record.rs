//! What the diagnosis has found so far.

use lifebench_programs::profile::Group;

use crate::check::{
    findings::{Bug, Evidence, Finding},
    summary::Note,
};

#[derive(Default)]
pub(in crate::check) struct Diagnosis {
    pub(in crate::check) findings: Vec<Finding>,
    pub(in crate::check) notes: Vec<Note>,
}

impl Diagnosis {
    pub(super) fn has(&self, bug: Bug) -> bool {
        self.findings.iter().any(|finding| finding.bug == bug)
    }

    pub(super) fn has_one_of(&self, group: Group) -> bool {
        self.findings.iter().any(|finding| finding.bug.group() == group)
    }

    pub(super) fn has_any(&self) -> bool {
        !self.findings.is_empty()
    }

    /// A bug keeps the first evidence for it.
    pub(in crate::check) fn add(&mut self, evidence: Evidence) {
        let bug = evidence.bug();
        // Junk in the border explains wrong edge cells, and a wrong order of updates changes them too.
        let is_explained =
            bug == Bug::EdgeCells && (self.has(Bug::UninitialisedMemory) || self.has(Bug::InPlace));
        if !self.has(bug) && !is_explained {
            self.findings.push(Finding { bug, evidence: evidence.into() });
        }
    }
}
