//! Looks for a smaller case that fails in the same way.

use std::time::{Duration, Instant};

use lifebench_engine::Size;
use lifebench_programs::{FaultKind, Result};

use super::{
    case::{Case, Trial},
    examiner::{Examiner, Stage},
};

const SIDES_TRIED: [usize; 12] = [4, 5, 6, 7, 9, 11, 16, 17, 32, 33, 64, 128];
const GENERATIONS_TRIED: [u64; 6] = [1, 2, 3, 5, 10, 20];
const SEEDS_PER_SIDE: u64 = 3;
/// Each cell costs a run, so only small boards are thinned.
const MOST_THINNED_CELLS: u64 = 150;
const TIME_ALLOWED: Duration = Duration::from_secs(8);

pub(super) fn shrink(examiner: &mut Examiner<'_>, failing: Trial) -> Result<Trial> {
    examiner.stage = Stage::Shrinking;
    let mut search = Search { examiner, best: failing, started: Instant::now() };
    // Every smaller case that hangs would cost a whole time limit.
    if !matches!(search.best.fault(), Some(FaultKind::Hung | FaultKind::OverLimit)) {
        search.fewer_generations()?;
        search.smaller_board()?;
        search.fewer_generations()?;
        search.fewer_live_cells()?;
    }
    Ok(search.best)
}

struct Search<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    best: Trial,
    started: Instant,
}

impl Search<'_, '_> {
    /// Keeps the case if it fails as the best one does, twice, so that it can be reproduced.
    fn adopt(&mut self, case: Case) -> Result<bool> {
        let kind = |trial: &Trial| (trial.is_wrong(), trial.fault());
        if self.started.elapsed() > TIME_ALLOWED
            || !self.examiner.can_run(&case)
            || kind(&self.examiner.run(case.clone())?) != kind(&self.best)
        {
            return Ok(false);
        }
        let again = self.examiner.run(case)?;
        let is_alike = kind(&again) == kind(&self.best);
        if is_alike {
            self.best = again;
        }
        Ok(is_alike)
    }

    fn fewer_generations(&mut self) -> Result<()> {
        let now = self.best.case.generations;
        for generations in GENERATIONS_TRIED.into_iter().filter(|&fewer| fewer < now) {
            if self.adopt(Case { generations, ..self.best.case.clone() })? {
                break;
            }
        }
        Ok(())
    }

    fn smaller_board(&mut self) -> Result<()> {
        let now = self.best.case.clone();
        let (rows, columns) = (now.board.size().rows(), now.board.size().columns());
        for side in SIDES_TRIED.into_iter().filter(|side| (now.threads..rows).contains(side)) {
            // An evenly divided board stays so, or the smaller one might show another bug.
            let side =
                if now.is_divided_evenly() { side.next_multiple_of(now.threads) } else { side };
            let size = Size::new(side as u64, (side * columns).div_ceil(rows).max(3) as u64)?;
            if !self.examiner.driver.profile.allows(size, now.threads) {
                continue;
            }
            for seed in 0..SEEDS_PER_SIDE {
                let case = Case::random(size, now.generations, now.threads, seed)?;
                if self.adopt(Case { poison: now.poison, ..case })? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn fewer_live_cells(&mut self) -> Result<()> {
        let size = self.best.case.board.size();
        if size.cells() > MOST_THINNED_CELLS || self.best.outcome.is_err() {
            return Ok(());
        }
        for (row, column) in
            (0..size.rows()).flat_map(|row| (0..size.columns()).map(move |column| (row, column)))
        {
            if self.best.case.board.get(row, column) {
                let mut case = self.best.case.clone();
                case.board.set(row, column, false);
                self.adopt(case)?;
            }
        }
        Ok(())
    }
}
