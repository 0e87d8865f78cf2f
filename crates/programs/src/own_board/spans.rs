//! The pairs of a program's own boards in which the second must follow from the first.

use std::collections::HashSet;

use lifebench_engine::{Board, Boundary};

use super::{
    discovery::{RELATED, likeness},
    series::Series,
    start::KnownStart,
};
use crate::{
    error::Result,
    fault::Cause,
    profile::{MOST_BUILT_IN_GENERATIONS, Profile, Verification},
    reference::Game,
    stop::Stop,
    task::Task,
    verify,
};

/// By the engine's fastest kernel. No two runs need share a start, so no result can be used twice,
/// and the plain kernel would take about as long as the program.
pub fn evolved(game: Game, start: &Board, generations: u64, stop: Stop) -> Result<Board> {
    let mut board = start.clone();
    game.engine().threads(1).evolve_observed(&mut board, generations, |_| stop.flow())?;
    Ok(board)
}

/// A board that a program had, and what it had made of it some generations later.
#[derive(Clone, Debug)]
pub struct Span {
    pub before: Board,
    pub after: Board,
    pub expected: Board,
    pub generations: u64,
    pub boundary: Boundary,
    /// The place of `after` among the frames that were read, from 1.
    pub frame: usize,
    /// The program printed the rows of `after` in another order.
    pub is_reordered: bool,
}

impl Span {
    pub fn is_right(&self) -> bool {
        self.after == self.expected
    }

    /// Whether the program may have begun a new game here.
    pub fn is_unrelated(&self) -> bool {
        self.after.population() > 0 && likeness(&self.after, &self.expected) < RELATED
    }

    /// Whether several of its wrong rows would be right in another place.
    pub fn has_displaced_rows(&self) -> bool {
        const FEWEST_ROWS: usize = 3;
        /// Rows with fewer are alike by chance.
        const FEWEST_LIVE_CELLS: u32 = 4;
        let rows = 0..self.after.size().rows();
        let expected: HashSet<&[u8]> =
            rows.clone().map(|row| self.expected.packed_row(row)).collect();
        let is_displaced = |&row: &usize| {
            let cells = self.after.packed_row(row);
            let live: u32 = cells.iter().map(|byte| byte.count_ones()).sum();
            live >= FEWEST_LIVE_CELLS
                && cells != self.expected.packed_row(row)
                && expected.contains(cells)
        };
        rows.filter(is_displaced).count() >= FEWEST_ROWS
    }

    pub fn mismatch(&self, profile: &Profile, is_headless: bool) -> Option<Cause> {
        match verify::same(&self.after, &self.expected).err()? {
            Cause::WrongCells { wrong, cells, first } if profile.verify == Verification::Frames => {
                let frame = if is_headless { None } else { Some(self.frame) };
                Some(Cause::WrongFrame { frame, wrong, cells, first })
            }
            cause => Some(cause),
        }
    }
}

/// What a span is judged by.
#[derive(Clone, Copy)]
struct Referee<'a> {
    profile: &'a Profile,
    task: Task<'a>,
    game: Game,
    stop: Stop,
}

/// Whether the frame at `place` only repeats the one before. A board that then stands for good has stopped.
fn is_shown_again(frames: &[Option<Board>], place: usize) -> bool {
    let frame = &frames[place];
    if frames[place - 1] != *frame {
        return false;
    }
    let moves_later = frames[place + 1..].iter().any(|later| later.is_some() && later != frame);
    let is_a_closing_frame = place > 1 && place + 1 == frames.len();
    moves_later || is_a_closing_frame
}

impl Referee<'_> {
    fn span(self, before: &Board, after: &Board, generations: u64, frame: usize) -> Result<Span> {
        let mut expected = evolved(self.game, before, generations, self.stop)?;
        if self.profile.output.window.is_some() {
            // What lies outside the window reaches in by a cell in each generation.
            let (size, reach) = (after.size(), generations as usize);
            let is_inside = |place: usize, length: usize| place >= reach && place + reach < length;
            expected = Board::from_fn(size, |row, column| {
                let is_known = is_inside(row, size.rows()) && is_inside(column, size.columns());
                if is_known { &expected } else { after }.get(row, column)
            })?;
        }
        Ok(Span {
            before: before.clone(),
            after: after.clone(),
            expected,
            generations,
            boundary: self.game.boundary,
            frame,
            is_reordered: false,
        })
    }

    /// The same boards as a right span, if they are one for another number of generations.
    fn with_another_count(self, span: &Span) -> Result<Option<Span>> {
        /// So that the search takes no more than a second or so.
        const MOST_UPDATES: u64 = 1 << 31;
        let Span { before, after, frame, .. } = span;
        if self.profile.output.window.is_some() {
            // After many generations, no cell of a window is known.
            for fewer in 1..span.generations {
                let shorter = self.span(before, after, fewer, *frame)?;
                if shorter.is_right() {
                    return Ok(Some(shorter));
                }
            }
            return Ok(None);
        }
        let (mut board, mut landmark) = (before.clone(), before.clone());
        for generations in 1..=MOST_BUILT_IN_GENERATIONS.min(MOST_UPDATES / before.size().cells()) {
            board = evolved(self.game, &board, 1, self.stop)?;
            if board == *after && board.population() > 0 {
                return Ok(Some(Span { expected: board, generations, ..span.clone() }));
            }
            // Brent's test for a cycle, after which nothing new comes.
            if board == landmark {
                break;
            }
            if generations.is_power_of_two() {
                landmark = board.clone();
            }
        }
        Ok(None)
    }

    /// Some programs show their first few generations and then every fiftieth, or add their last. That is
    /// believed only if it explains every wrong span, and others are right as they are.
    fn allowing_for_skips(self, spans: Vec<Span>) -> Result<Vec<Span>> {
        if !spans.iter().any(Span::is_right) {
            return Ok(spans);
        }
        let mut explained = Vec::new();
        for span in &spans {
            let right =
                if span.is_right() { Some(span.clone()) } else { self.with_another_count(span)? };
            let Some(right) = right else { return Ok(spans) };
            explained.push(right);
        }
        Ok(explained)
    }

    /// Some programs play several whole games, such as one for each thread count.
    fn allowing_for_new_games(self, mut spans: Vec<Span>, is_headless: bool) -> Vec<Span> {
        let every = self.profile.output.every.unwrap_or(1);
        let mut first_frame = if is_headless { None } else { Some(1) };
        spans.retain(|span| {
            let has_played_all = first_frame
                .is_none_or(|first| (span.frame - first) as u64 * every >= self.task.generations);
            let is_new_game =
                self.profile.sets_generations() && has_played_all && span.is_unrelated();
            if is_new_game {
                first_frame = Some(span.frame);
            }
            !is_new_game
        });
        spans
    }

    fn between_frames(self, series: &Series) -> Result<Vec<Span>> {
        let (frames, every) = (&series.frames, self.profile.output.every.unwrap_or(1));
        let mut spans = Vec::new();
        for place in 1..frames.len() {
            let (Some(before), Some(after)) = (&frames[place - 1], &frames[place]) else {
                continue;
            };
            // An empty board may be shown before the start is put on it.
            let is_the_start = place == 1 && before.population() == 0;
            if !is_the_start && !is_shown_again(frames, place) {
                spans.push(self.span(before, after, every, place + 1)?);
            }
        }
        let spans = self.allowing_for_skips(spans)?;
        Ok(self.allowing_for_new_games(spans, series.is_headless()))
    }

    fn to_the_last_board(
        self,
        series: &Series,
        known: Option<&KnownStart>,
    ) -> Result<Option<Span>> {
        let (start, generation, last) = match (known, &series.frames[..]) {
            (Some(known), [.., Some(last)]) if known.board.size() == last.size() => {
                (&known.board, known.generation, last)
            }
            (None, [Some(first), .., Some(last)]) if !series.is_headless() => (first, 0, last),
            _ => return Ok(None),
        };
        let generations = self.task.generations.saturating_sub(generation);
        let span = self.span(start, last, generations, series.frames.len())?;
        if span.is_right() || self.profile.knows_its_generations() {
            return Ok(Some(span));
        }
        Ok(self.with_another_count(&span)?.or(Some(span)))
    }

    /// `mpirun` passes on its ranks' lines in any order. `None` unless the spans have just the right rows.
    fn allowing_for_any_order(self, spans: &[Span]) -> Result<Option<Vec<Span>>> {
        let mut right: Vec<Span> = Vec::new();
        for span in spans {
            let before = right.last().map_or(&spans[0].before, |last| &last.after);
            let after = evolved(self.game, before, span.generations, self.stop)?;
            let in_order = self.span(before, &after, span.generations, span.frame)?;
            right.push(Span { is_reordered: after != span.after, ..in_order });
        }
        let sorted_rows = |spans: &[Span]| {
            let boards = spans.iter().map(|span| &span.after);
            let mut rows: Vec<Vec<u8>> = boards
                .flat_map(|board| {
                    (0..board.size().rows()).map(|row| board.packed_row(row).to_vec())
                })
                .collect();
            rows.sort();
            rows
        };
        Ok(if sorted_rows(spans) == sorted_rows(&right) { Some(right) } else { None })
    }

    fn spans_in(self, series: &Series, known: Option<&KnownStart>) -> Result<Vec<Span>> {
        let spans = match self.profile.verify {
            Verification::Frames => self.between_frames(series)?,
            Verification::Exact => Vec::from_iter(self.to_the_last_board(series, known)?),
            _ => Vec::new(),
        };
        let may_be_shuffled = self.task.threads > 1 && self.profile.runs_under_mpi();
        if may_be_shuffled && !spans.iter().all(Span::is_right) {
            return Ok(self.allowing_for_any_order(&spans)?.unwrap_or(spans));
        }
        Ok(spans)
    }
}

impl Series {
    /// By whichever of the profile's games fits best.
    pub fn spans(
        &self,
        profile: &Profile,
        task: Task<'_>,
        known: Option<&KnownStart>,
        stop: Stop,
    ) -> Result<Vec<Span>> {
        let wrong_cells = |spans: &Vec<Span>| -> usize {
            spans.iter().map(|span| verify::differences(&span.after, &span.expected).count()).sum()
        };
        let mut readings = Vec::new();
        for game in profile.games() {
            readings.push(Referee { profile, task, game, stop }.spans_in(self, known)?);
        }
        Ok(readings.into_iter().min_by_key(wrong_cells).unwrap_or_default())
    }
}
