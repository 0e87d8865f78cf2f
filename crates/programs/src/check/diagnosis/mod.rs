//! Names bugs from evidence. It works out what the program computes on its fewest threads, and then
//! compares its other runs with that, not with the right board, so that one bug does not hide another.

mod boards;
mod edges;
mod function;
mod sequential;
mod threads;
mod wording;

use std::time::{Duration, Instant};

use super::{
    Bug, Finding,
    battery::{Tested, Topic},
    trials::{Bench, Trial},
};
use crate::Result;

const TIME_ALLOWED: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Diagnosis {
    pub(super) findings: Vec<Finding>,
    pub(super) notes: Vec<String>,
}

impl Diagnosis {
    fn has(&self, bug: Bug) -> bool {
        self.findings.iter().any(|finding| finding.bug == bug)
    }

    /// A bug keeps the first evidence for it.
    fn add(&mut self, bug: Bug, evidence: impl Into<String>) {
        if !self.has(bug) {
            self.findings.push(Finding { bug, evidence: evidence.into() });
        }
    }
}

fn trials_of<'a>(
    results: &'a [Tested],
    topics: &'a [Topic],
) -> impl Iterator<Item = &'a Trial> + Clone {
    results.iter().filter(|result| topics.contains(&result.topic)).flat_map(|result| &result.trials)
}

pub(super) fn diagnose(bench: &mut Bench<'_>, results: &[Tested]) -> Result<Diagnosis> {
    (bench.stage, bench.deadline) =
        ("looking for the cause".to_owned(), Some(Instant::now() + TIME_ALLOWED));
    let mut diagnosis = Diagnosis::default();
    let function = sequential::diagnose(bench, results, &mut diagnosis)?;
    threads::diagnose(bench, results, &mut diagnosis)?;
    boards::diagnose(bench, results, function.as_ref(), &mut diagnosis)?;

    // Junk in the border explains wrong edge cells, and a wrong order of updates changes them too.
    if diagnosis.has(Bug::UninitialisedMemory) || diagnosis.has(Bug::InPlace) {
        diagnosis.findings.retain(|finding| finding.bug != Bug::EdgeCells);
    }
    if diagnosis.findings.is_empty() {
        let mut on_base = results
            .iter()
            .flat_map(|result| &result.trials)
            .filter(|trial| trial.case.threads == 1);
        let is_sequential_right = bench.base == 1 && !on_base.any(Trial::is_wrong);
        let hint = if is_sequential_right { " Every run with one thread is right." } else { "" };
        diagnosis.notes.push(format!("The output matches no known bug.{hint}"));
    }
    Ok(diagnosis)
}
