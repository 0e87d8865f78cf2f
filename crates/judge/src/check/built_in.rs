//! Whether a program really runs for the generations that its profile has as built in. Until that is
//! seen, a wrong board may be right for its own count, and a right one may only have settled.

use lifebench_programs::{FaultKind, Result};

use super::{battery::Tested, case::Trial, examiner::Examiner, summary::Status};
use crate::{history::History, relation::Doubt};

/// If the count is in doubt, the failures may be the profile's, and become errors.
pub(super) fn withdraw_doubtful_failures(
    examiner: &Examiner<'_>,
    results: &mut [Tested],
) -> Result<Option<Doubt>> {
    if examiner.driver.profile.generations.is_none() || fails_whatever_its_count(results) {
        return Ok(None);
    }
    let Some(doubt) = doubt_the_count(examiner)? else { return Ok(None) };
    for result in results.iter_mut().filter(|result| result.test.status == Status::Fail) {
        result.test.status = Status::Error;
    }
    Ok(Some(doubt))
}

/// Whether it fails, and only by crashes and hangs. No number of generations explains those.
fn fails_whatever_its_count(results: &[Tested]) -> bool {
    let failed = results.iter().filter(|result| result.test.status == Status::Fail);
    let trials = failed.flat_map(|result| &result.trials);
    let wrong: Vec<&Trial> = trials.filter(|trial| trial.is_wrong()).collect();
    let broke =
        |trial: &&Trial| matches!(trial.fault(), Some(FaultKind::Crashed | FaultKind::Hung));
    !wrong.is_empty() && wrong.iter().all(broke)
}

fn doubt_the_count(examiner: &Examiner<'_>) -> Result<Option<Doubt>> {
    let mut trials: Vec<&Trial> = examiner.trials().iter().collect();
    // An empty board is what most small ones come to, and what a failed run may leave.
    trials.retain(|trial| trial.board().is_some_and(|board| board.population() > 0));
    trials.sort_by_key(|trial| trial.expected.size().cells());
    let (wrong, right): (Vec<&Trial>, Vec<&Trial>) =
        trials.into_iter().partition(|trial| trial.is_wrong());
    Ok(if is_any_right_for_another_count(examiner, &wrong)? {
        Some(Doubt::CountVaries)
    } else if is_any_still_changing(examiner, &right)? {
        None
    } else if wrong.is_empty() {
        Some(Doubt::CountNotShown)
    } else {
        Some(Doubt::NotAfterItsCount)
    })
}

/// The program may stop early, or take its count from something that we do not know of.
fn is_any_right_for_another_count(examiner: &Examiner<'_>, wrong: &[&Trial]) -> Result<bool> {
    /// Each is evolved for thousands of generations.
    const MOST_BOARDS: usize = 4;

    for trial in wrong.iter().take(MOST_BOARDS) {
        let history = History::of(examiner.game, &trial.case.board, examiner.stop)?;
        let counts = trial.board().map(|board| history.counts_for(board)).unwrap_or_default();
        // A board that comes back as it went is a fault of its own.
        if counts.iter().any(|&count| count > 0) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_any_still_changing(examiner: &Examiner<'_>, right: &[&Trial]) -> Result<bool> {
    /// The oscillators that random boards leave have periods of 2, 3 and 15.
    const COMMON_PERIOD: u64 = 30;

    for Trial { expected, .. } in right {
        if examiner.right_board(expected, COMMON_PERIOD)? != *expected {
            return Ok(true);
        }
    }
    Ok(false)
}
