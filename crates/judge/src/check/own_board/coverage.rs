//! How much of the rule a program's own boards have put to the test.

use std::collections::BTreeSet;

use lifebench_engine::Board;
use lifebench_programs::{Profile, Result, Stop, own_board::evolved, reference::Game, verify};

use super::watcher::Run;
use crate::check::{diagnosis::Class, summary::Note};

/// A larger count of neighbours is rare even on a random board.
const MOST_COMMON_COUNT: u8 = 6;

#[derive(Default)]
pub(super) struct Coverage {
    seen: BTreeSet<Class>,
    has_reached_an_edge: bool,
    /// The generations that were verified, over all runs.
    generations: u64,
    /// The different starts.
    pub(super) starts: Vec<Board>,
}

impl Coverage {
    pub(super) fn add(&mut self, run: &Run, game: Game, stop: Stop) -> Result<()> {
        let Some(start) = &run.start else { return Ok(()) };
        if !self.starts.contains(start) {
            self.starts.push(start.clone());
        }
        self.add_generations(start, run.counted, game, stop)?;
        for span in &run.spans {
            self.add_generations(&span.before, span.generations, game, stop)?;
        }
        Ok(())
    }

    fn add_generations(
        &mut self,
        start: &Board,
        generations: u64,
        game: Game,
        stop: Stop,
    ) -> Result<()> {
        /// So that the looking takes no longer than the run.
        const MOST_UPDATES: u64 = 1 << 28;
        self.generations += generations;
        let mut board = start.clone();
        for _ in 0..generations.min(MOST_UPDATES.div_ceil(start.size().cells())) {
            if self.has_the_common_cases() && self.has_reached_an_edge && self.generations > 500 {
                break;
            }
            self.add_board(&board)?;
            board = evolved(game, &board, 1, stop)?;
        }
        Ok(())
    }

    /// Only the cells off the outer ring count for the rule, since the edges may be of either kind.
    fn add_board(&mut self, board: &Board) -> Result<()> {
        let (last_row, last_column) = (board.size().rows() - 1, board.size().columns() - 1);
        let is_inside =
            |row, column| (1..last_row).contains(&row) && (1..last_column).contains(&column);
        let block = |row: usize, column: usize| {
            (row.saturating_sub(1)..=row + 1).flat_map(move |row| {
                (column.saturating_sub(1)..=column + 1).map(move |column| (row, column))
            })
        };
        self.seen.insert(Class { is_alive: false, count: 0 });
        for (row, column) in verify::differences(board, &Board::new(board.size())?) {
            self.has_reached_an_edge |= !is_inside(row, column);
            for (row, column) in block(row, column).filter(|&(row, column)| is_inside(row, column))
            {
                let is_alive = board.get(row, column);
                let live =
                    block(row, column).filter(|&(row, column)| board.get(row, column)).count();
                self.seen.insert(Class { is_alive, count: live as u8 - u8::from(is_alive) });
            }
        }
        Ok(())
    }

    /// A window's edges are not the board's.
    pub(super) fn shows_the_edges(&self, profile: &Profile) -> bool {
        self.has_reached_an_edge && profile.output.window.is_none()
    }

    pub(super) fn has_the_common_cases(&self) -> bool {
        Class::all().all(|class| class.count > MOST_COMMON_COUNT || self.seen.contains(&class))
    }

    /// Whether cells were born and were not, died, and survived with both counts. A glider shows that
    /// much, and a blinker does not.
    pub(super) fn is_enough_for_a_pass(&self) -> bool {
        let has = |is_alive: bool, count: u8| self.seen.contains(&Class { is_alive, count });
        let has_a_death = [0, 1, 4, 5, 6, 7, 8].into_iter().any(|count| has(true, count));
        has_a_death && [2, 3].into_iter().all(|count| has(true, count) && has(false, count))
    }

    pub(super) fn note(&self) -> Note {
        let unseen = |is_alive: bool| {
            (0..=8).filter(|&count| !self.seen.contains(&Class { is_alive, count })).collect()
        };
        Note::CasesSeen {
            generations: self.generations,
            starts: self.starts.len(),
            unseen_when_live: unseen(true),
            unseen_when_dead: unseen(false),
            is_weak: !self.has_the_common_cases(),
        }
    }
}
