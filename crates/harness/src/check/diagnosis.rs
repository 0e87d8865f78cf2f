//! Names a bug only when the evidence supports it.

use lifebench_engine::Boundary;

use super::{
    Trial,
    bugs::{Bug, Split},
};
use crate::{Result, verify};

/// A paragraph for each finding.
pub(super) fn name_bugs(trials: &[Trial], boundary: Boundary) -> Result<Vec<String>> {
    let boards: Vec<&Trial> = trials.iter().filter(|trial| trial.actual.is_some()).collect();
    if !boards.iter().any(|trial| trial.failure.is_some()) {
        return Ok(variation(trials).into_iter().collect());
    }
    if let Some(bug) = matching_bug(&boards, boundary)? {
        return Ok(vec![format!(
            "Bug: {}.\nEvidence: a program with just this bug gives exactly the same boards.",
            bug.explanation(boundary)
        )]);
    }

    let sequential: Vec<&Trial> =
        boards.iter().copied().filter(|trial| trial.case.threads == 1).collect();
    let is_sequential_right =
        !sequential.is_empty() && sequential.iter().all(|trial| trial.failure.is_none());
    let mut findings = Vec::new();
    if let Some(bug) = matching_bug(&sequential, boundary)? {
        findings.push(format!(
            "Bug: {}.\nEvidence: with one thread, a program with just this bug gives exactly the same boards.",
            bug.explanation(boundary)
        ));
    }
    findings.extend(variation(trials));
    if findings.is_empty() && is_sequential_right && errors_follow_seams(&boards) {
        findings.push(
            "Bug: errors along band seams. Look at each band's first and last row, and at what it sees of its neighbours.\nEvidence: one thread is always right, and with more, every wrong cell is near a border between two bands."
                .to_owned(),
        );
    }
    if findings.is_empty() {
        let hint = if is_sequential_right { " Every run with one thread is right." } else { "" };
        findings.push(format!("The output matches no known bug.{hint}"));
    }
    Ok(findings)
}

/// A bug that reproduces every output, the right ones too, if any is wrong.
fn matching_bug(trials: &[&Trial], boundary: Boundary) -> Result<Option<Bug>> {
    if trials.iter().all(|trial| trial.failure.is_none()) {
        return Ok(None);
    }
    'bugs: for bug in Bug::all() {
        for trial in trials {
            if Some(bug.simulate(&trial.case, boundary)?) != trial.actual {
                continue 'bugs;
            }
        }
        return Ok(Some(bug));
    }
    Ok(None)
}

fn variation(trials: &[Trial]) -> Option<String> {
    let varies = |trial: &&Trial| {
        trials.iter().any(|other| other.case == trial.case && other.actual != trial.actual)
    };
    let case = &trials.iter().filter(varies).min_by_key(|trial| trial.case.threads)?.case;
    let cause = match case.threads {
        1 => {
            ", even with one thread. That is a race if the program ignores its thread count, and else likely memory that is never set"
        }
        _ => " (a race). Threads must all finish a generation before any starts the next",
    };
    Some(format!(
        "Bug: results vary between runs{cause}.\nEvidence: the same input ({}) gave different results.",
        case.describe()
    ))
}

/// An error spreads a row per generation, so only runs whose seams cannot reach every row count.
fn errors_follow_seams(trials: &[&Trial]) -> bool {
    const FEWEST_WITNESSES: usize = 3;
    Split::ALL.into_iter().any(|split| {
        let (mut witnesses, mut has_even_split) = (Vec::new(), false);
        for trial in trials.iter().filter(|trial| trial.failure.is_some()) {
            let (case, reach) = (&trial.case, trial.case.generations as usize);
            let seams = split.seams(case.side(), case.threads);
            let is_near =
                |row: usize| seams.iter().any(|&seam| row + reach >= seam && row < seam + reach);
            let mut wrong =
                trial.actual.iter().flat_map(|actual| verify::differences(actual, &trial.expected));
            if !wrong.all(|(row, _)| is_near(row)) {
                return false;
            }
            if 2 * (0..case.side()).filter(|&row| is_near(row)).count() <= case.side()
                && !witnesses.contains(&case)
            {
                witnesses.push(case);
                has_even_split |= case.side().is_multiple_of(case.threads);
            }
        }
        // Rows lost only to an uneven split are leftovers, not seams.
        witnesses.len() >= FEWEST_WITNESSES && has_even_split
    })
}
