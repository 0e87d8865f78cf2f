//! Whether a program is driven rightly, and on how few threads. Nothing is held against it before that.

use std::collections::VecDeque;

use lifebench_engine::{Board, Size};
use lifebench_programs::{Error, FaultKind, Result};

use super::{
    case::{Case, Trial},
    examiner::Examiner,
};
use crate::{
    persistence,
    relation::{Ask, Doubt, Inquiry},
};

pub(super) const FIRST_SIDE: usize = 24;

pub(super) struct Undriven {
    pub(super) doubt: Doubt,
    /// A run that shows it.
    pub(super) trial: Trial,
}

/// Puts one of the inquiry's questions on the base count.
fn inquire<T>(
    examiner: &mut Examiner<'_>,
    size: Size,
    question: fn(&Inquiry, &mut Ask<'_>) -> Result<T>,
) -> Result<T> {
    let threads = examiner.base_threads;
    let built_in = examiner.driver.profile.generations;
    let inquiry = Inquiry { size, game: examiner.game, threads, built_in, stop: examiner.stop };
    question(&inquiry, &mut |board: &Board, generations| {
        let case = Case { board: board.clone(), generations, threads, poison: None };
        if !examiner.knows(&case) && (examiner.has_hung(threads) || examiner.is_too_slow(&case)) {
            return Ok(None);
        }
        persistence::some_board(|earlier_runs| {
            let run = if earlier_runs == 0 { Examiner::recall } else { Examiner::run };
            Ok(run(examiner, case.clone())?.outcome)
        })
    })
}

/// Sets the base count: the fewest threads on which the answer follows from the board.
pub(super) fn find_the_base_count(examiner: &mut Examiner<'_>) -> Result<Result<(), Undriven>> {
    let was_ended =
        |trial: &Trial| matches!(trial.fault(), Some(FaultKind::Hung | FaultKind::Slow));
    let mut waiting = VecDeque::from(examiner.driver.profile.thread_counts());
    let mut undriven: Option<Undriven> = None;
    // A count on which it gives a board and then fails will do, if there is no better.
    let mut second_best = None;
    let mut has_waited = false;
    while let Some(threads) = waiting.pop_front() {
        examiner.base_threads = threads;
        let Some(size) = examiner.sizes().even(FIRST_SIDE, threads) else { continue };
        let first = examiner.with_any_built_in_count(Case::random(size, 1, threads, 0)?);
        let trial = examiner.run(first)?;
        // A long run may leave no life, and so may a program that has read nothing.
        let is_right = trial.board() == Some(&trial.expected) && trial.expected.population() > 0;
        let doubt =
            if is_right { None } else { inquire(examiner, size, Inquiry::of_the_board)?.err() };
        let is_last = matches!(trial.fault(), Some(FaultKind::NotStarted | FaultKind::OverLimit))
            // Two time limits are enough to wait for a program that has given nothing.
            || (has_waited && was_ended(&trial));
        // The most threads have the smallest bands, which a rank can send to itself without waiting.
        if was_ended(&trial) {
            waiting.make_contiguous().reverse();
            has_waited = true;
        }
        match doubt {
            None if trial.board().is_some() => return Ok(Ok(())),
            None => second_best = second_best.or(Some(threads)),
            // A board of any kind tells the student more than none.
            Some(doubt)
                if undriven
                    .as_ref()
                    .is_none_or(|known| known.doubt == Doubt::NoBoard && doubt != known.doubt) =>
            {
                undriven = Some(Undriven { doubt, trial });
            }
            Some(_) => {}
        }
        if is_last {
            break;
        }
    }
    if let Some(threads) = second_best {
        examiner.base_threads = threads;
        return Ok(Ok(()));
    }
    let no_case = "no thread count divides the rows of any of the sizes";
    undriven.map(Err).ok_or_else(|| Error::BadRequest(no_case.to_owned()))
}

/// For a program that has failed a test without threads: whether it was told the whole board, and the
/// number of generations.
pub(super) fn doubt_the_profile(examiner: &mut Examiner<'_>) -> Result<Option<Doubt>> {
    let size =
        examiner.sizes().even(FIRST_SIDE, examiner.base_threads).expect("it has run on this size");
    let doubt = inquire(examiner, size, Inquiry::examine)?.err();
    Ok(doubt.filter(|doubt| matches!(doubt, Doubt::SameForAnyGenerations | Doubt::Misread)))
}
