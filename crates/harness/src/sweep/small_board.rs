//! A small board for a quick race, where a program is too slow for the usual ones. Other races get
//! none, since its times are mostly start-up and would blur their ratios.

use std::time::{Duration, Instant};

use lifebench_engine::Size;
use lifebench_programs::{Stop, Task};

use super::{boards::Boards, timed::Timed};
use crate::{Result, plan::Plan};

/// Plain Python gets through this board in under a second, and 1 to 6 threads divide it.
const SIDE: u64 = 60;
/// Programs that need longer for one run each would leave most of a quick table empty.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);

/// Tries each contestant's first configuration. `entrants` are in the plan's order.
pub(super) fn add_if_needed(
    plan: &mut Plan,
    boards: &mut Boards,
    entrants: &[Box<dyn Timed>],
    patience: Duration,
    stop: Stop,
) -> Result<()> {
    let mut firsts = plan.configurations();
    // A profile that names its sizes would not take the board.
    firsts.retain(|each| {
        plan.contestant(each.entrant).is_some_and(|contestant| contestant.profile.sizes.is_empty())
    });
    firsts.sort_by_key(|each| each.entrant.0);
    firsts.dedup_by_key(|each| each.entrant);

    let finished = stop.until(Some(Instant::now() + patience), |stop| -> Result<()> {
        for first in firsts {
            let workload = plan.workload(first);
            let (start, expected) =
                boards.pair(plan.reference_game(first.entrant), workload, stop)?;
            let task = Task::new(start, workload.generations, first.threads);
            // The sweep itself will meet any fault again, and record it.
            let _ = entrants[first.entrant.0].time(task, expected, stop)?;
        }
        Ok(())
    })?;
    if finished.is_some() {
        return Ok(());
    }
    let mut wider = plan.clone();
    wider.sizes.push(Size::new(SIDE, SIDE)?);
    wider.sizes.sort_by_key(|&size| (size.cells(), size));
    wider.sizes.dedup();
    // A plan that was at its limits must still load from its folder.
    if wider.validate().is_ok() {
        *plan = wider;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use lifebench_engine::Board;
    use lifebench_programs::{Cause, Fault};

    use super::*;
    use crate::{made_up, sweep::Measured};

    struct Fake {
        is_endless: bool,
    }

    impl Timed for Fake {
        fn time(&self, _: Task<'_>, _: &Board, stop: Stop) -> Result<Result<Measured, Fault>> {
            if self.is_endless {
                loop {
                    stop.check()?;
                    std::thread::yield_now();
                }
            }
            Ok(Err(Cause::Killed.into()))
        }
    }

    #[test]
    fn only_a_slow_program_brings_the_small_board() {
        for (is_endless, milliseconds, sides) in
            [(true, 20, &[60, 200][..]), (false, 1_000_000, &[200])]
        {
            let mut plan = made_up::plan("200", &[1], &[1, 2]);
            plan.contestants = vec![made_up::contestant("a", "./a")];
            let mut boards = Boards::new(&plan, Vec::new());
            let entrants = [true, is_endless].map(|is_endless| Box::new(Fake { is_endless }) as _);
            let patience = Duration::from_millis(milliseconds);
            add_if_needed(&mut plan, &mut boards, &entrants, patience, Stop::NEVER).unwrap();
            assert_eq!(plan.sizes.iter().map(|size| size.rows()).collect::<Vec<_>>(), sides);
        }
    }
}
