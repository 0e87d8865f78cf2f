//! What a run showed of its own board, when it is read as the profile describes.

use lifebench_engine::{Board, Size};

use super::{
    counts::{self, Count},
    discovery,
    frames::{self, Source},
    rows::Symbols,
    screen,
};
use crate::{
    answer::with_whole_numbers,
    fault::Cause,
    profile::{Output, Start, Verification},
    runner::Question,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// `None` stands for rows that made no whole frame.
    pub frames: Vec<Option<Board>>,
    pub counts: Vec<Count>,
    /// How much of the output came before the part that was read, from 0 to 1.
    pub unread_share: f64,
}

/// The board without so many rows at the top and the bottom, and columns at the left and the right.
pub fn cut_to(board: &Board, [top, bottom, left, right]: [usize; 4]) -> Option<Board> {
    let rows = board.size().rows().checked_sub(top + bottom)?;
    let columns = board.size().columns().checked_sub(left + right)?;
    let size = Size::new(rows as u64, columns as u64).ok()?;
    Board::from_fn(size, |row, column| board.get(top + row, left + column)).ok()
}

fn symbols_of(output: &Output, text: &str, size: Size, threads: usize) -> Option<Symbols> {
    if let (Some(live), Some(dead)) = (&output.live, &output.dead) {
        return Some(Symbols::of(live, dead));
    }
    let sighting = discovery::sight(text, Some(size), threads)?;
    Some(Symbols::of(&sighting.live, &sighting.dead))
}

fn frames_in(
    text: &str,
    question: &Question<'_>,
    source: Source,
) -> Result<Vec<Option<Board>>, Cause> {
    let output = &question.profile.output;
    let size = output.window.unwrap_or(question.task.board.size());
    let no_board = Cause::NoBoardOfSize { size, objection: None };
    let text = with_whole_numbers(text);
    let symbols = symbols_of(output, &text, size, source.threads).ok_or(no_board.clone())?;
    let margins @ [top, bottom, left, right] = output.margins();
    if margins == [0; 4] {
        // Its size may count a ring of ghost cells that it does not print.
        let inner = Size::new(
            size.rows().saturating_sub(2) as u64,
            size.columns().saturating_sub(2) as u64,
        );
        return frames::read(&text, &symbols, size, source).or_else(|cause| {
            inner
                .ok()
                .and_then(|inner| frames::read(&text, &symbols, inner, source).ok())
                .ok_or(cause)
        });
    }
    let (rows, columns) = (size.rows() + top + bottom, size.columns() + left + right);
    let larger = Size::new(rows as u64, columns as u64).map_err(|_| no_board)?;
    // A program may add its margins to the size that it is told, or take them out of it.
    let frames = frames::read(&text, &symbols, larger, source)
        .or_else(|_| frames::read(&text, &symbols, size, source))?;
    Ok(frames.into_iter().map(|frame| cut_to(&frame?, margins)).collect())
}

/// The last `most` lines of some bytes.
fn last_lines(bytes: &[u8], most: usize) -> &[u8] {
    let line_ends = (0..bytes.len()).rev().filter(|&place| bytes[place] == b'\n');
    line_ends.skip(most).map(|end| &bytes[end + 1..]).next().unwrap_or(bytes)
}

impl Series {
    /// `lost_bytes` came before these, and were not kept.
    pub fn read(mut bytes: &[u8], lost_bytes: u64, question: &Question<'_>) -> Result<Self, Cause> {
        /// Of a timed run's frames, a few large ones or some hundreds of small ones are verified.
        const FRAMES_READ: usize = 6;
        const LINES_READ: usize = 10_000;
        let (profile, task) = (question.profile, question.task);
        let all_bytes = (lost_bytes + bytes.len() as u64).max(1) as f64;
        if lost_bytes > 0 {
            // Its first line is torn, perhaps inside a character.
            bytes = bytes.splitn(2, |&byte| byte == b'\n').last().unwrap_or(bytes);
        }
        if profile.verify == Verification::Frames && !question.is_watched {
            bytes = last_lines(bytes, LINES_READ.max(FRAMES_READ * task.board.size().rows()));
        }
        let text = screen::shown_text(bytes);
        let unread_share = 1.0 - bytes.len() as f64 / all_bytes;
        let mut series = Self { unread_share, ..Self::default() };
        let is_headless = series.is_headless();
        if profile.verify == Verification::Population {
            series.counts =
                counts::read(&text, profile.output.count.as_deref().unwrap_or_default());
            if series.counts.is_empty() {
                return Err(Cause::NoCounts);
            }
        }
        if profile.verify != Verification::Population || profile.start == Some(Start::Printed) {
            series.frames =
                frames_in(&text, question, Source { threads: task.threads, is_headless })?;
        }
        Ok(series)
    }

    /// Whether the beginning of the output was not read.
    pub fn is_headless(&self) -> bool {
        self.unread_share > 0.0
    }

    pub fn boards(&self) -> impl DoubleEndedIterator<Item = &Board> {
        self.frames.iter().flatten()
    }
}
