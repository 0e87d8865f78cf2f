//! Looks for a smaller case that fails in the same way.

use std::{
    mem::discriminant,
    time::{Duration, Instant},
};

use super::{Case, Subject, Trial};
use crate::{Result, store::Failure};

const SMALLEST_SIDE: usize = 4;
const SIDES_TRIED: [usize; 12] = [SMALLEST_SIDE, 5, 6, 7, 9, 11, 16, 17, 32, 33, 64, 128];
const SEEDS_PER_SIDE: u64 = 2;
/// Each cell costs a run, so only boards that fit the picture are thinned.
const LARGEST_THINNED_SIDE: usize = 17;
const TIME_ALLOWED: Duration = Duration::from_secs(15);

pub(super) fn shrink(subject: &Subject<'_>, failing: Trial) -> Result<Trial> {
    let mut search = Search { subject, best: failing, started: Instant::now() };
    // Every smaller case that hangs would cost a whole timeout.
    if !matches!(search.best.failure, Some(Failure::Timeout(_))) {
        search.fewer_generations()?;
        search.smaller_board()?;
        search.fewer_generations()?;
        search.fewer_live_cells()?;
    }
    Ok(search.best)
}

struct Search<'a> {
    subject: &'a Subject<'a>,
    best: Trial,
    started: Instant,
}

impl Search<'_> {
    /// Keeps the case if it fails as the best one does, twice, so that it can be reproduced.
    fn adopt(&mut self, case: Case) -> Result<bool> {
        let kind =
            |trial: &Trial| (trial.failure.as_ref().map(discriminant), trial.actual.is_some());
        if self.started.elapsed() > TIME_ALLOWED
            || kind(&self.subject.run(case.clone())?) != kind(&self.best)
        {
            return Ok(false);
        }
        let again = self.subject.run(case)?;
        let is_alike = kind(&again) == kind(&self.best);
        if is_alike {
            self.best = again;
        }
        Ok(is_alike)
    }

    fn fewer_generations(&mut self) -> Result<()> {
        let now = self.best.case.generations;
        for generations in [1, 2, 3, 5, 10, 20].into_iter().filter(|&fewer| fewer < now) {
            if self.adopt(Case { generations, ..self.best.case.clone() })? {
                break;
            }
        }
        Ok(())
    }

    fn smaller_board(&mut self) -> Result<()> {
        let (now, Case { generations, threads, .. }) =
            (self.best.case.side(), self.best.case.clone());
        for side in SIDES_TRIED.into_iter().filter(|side| (threads..now).contains(side)) {
            for seed in 0..SEEDS_PER_SIDE {
                if self.adopt(Case::random(side as u64, generations, threads, seed)?)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn fewer_live_cells(&mut self) -> Result<()> {
        let side = self.best.case.side();
        if side > LARGEST_THINNED_SIDE || self.best.actual.is_none() {
            return Ok(());
        }
        for (row, column) in (0..side * side).map(|index| (index / side, index % side)) {
            if self.best.case.board.get(row, column) {
                let mut case = self.best.case.clone();
                case.board.set(row, column, false);
                self.adopt(case)?;
            }
        }
        Ok(())
    }
}
