//! One failure, with all that it takes to show and to reproduce it.

use std::ops::Range;

use lifebench_engine::Board;
use lifebench_programs::{Profile, Result, Usage, input_file, text::Excerpt, verify};
use serde::{Deserialize, Serialize};

use super::{
    case::{Case, Failure, Setting, Trial},
    own_board::Run,
};

/// Four boards of this side fit a terminal of 80 columns.
const WINDOW: usize = 17;
const INPUT_LINES: usize = 8;

/// The smallest failure found, or the first run of a program that could not be driven.
#[derive(Clone, Debug)]
pub struct Example {
    pub case: Case,
    pub failure: Failure,
    pub picture: Picture,
    /// The board as the program was given it.
    pub input: Vec<u8>,
    /// The case's board is one that the program made itself, and there was no input.
    pub is_own_board: bool,
}

impl Example {
    pub(super) fn of(failed: Trial, profile: &Profile) -> Result<Self> {
        Ok(Self {
            failure: failed.failure().expect("the trial has failed"),
            picture: Picture::of(&failed),
            input: input_file::to_bytes(profile, &failed.case.task())?,
            case: failed.case,
            is_own_board: false,
        })
    }

    /// `None` if the run showed no wrong cell.
    pub(super) fn of_run(run: &Run) -> Option<Self> {
        let failure = run.failure()?;
        let span = run.spans.iter().find(|span| !span.is_right())?.clone();
        let Setting { generations, threads, .. } = failure.setting;
        let case = Case { board: span.before, generations, threads, poison: None };
        let trial = Trial {
            case,
            expected: span.expected,
            outcome: Ok(span.after),
            usage: Usage::default(),
        };
        let picture = Picture::of(&trial);
        Some(Self { case: trial.case, failure, picture, input: Vec::new(), is_own_board: true })
    }

    pub fn input_excerpt(&self) -> Excerpt {
        Excerpt::of(&self.input, INPUT_LINES)
    }
}

/// The boards round the first wrong cell, each as rows of `0` and `1`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub input: Vec<String>,
    pub expected: Vec<String>,
    pub actual: Option<Vec<String>>,
    /// The rows and the columns that are shown, from 0, if they are not the whole board.
    pub part: Option<[Range<usize>; 2]>,
}

impl Picture {
    fn of(trial: &Trial) -> Self {
        let size = trial.expected.size();
        let first_wrong =
            trial.board().and_then(|actual| verify::differences(actual, &trial.expected).next());
        let window = |centre: usize, side: usize| {
            let start = centre.saturating_sub(WINDOW / 2).min(side.saturating_sub(WINDOW));
            start..side.min(start + WINDOW)
        };
        let (row, column) = first_wrong.unwrap_or_default();
        let rows = window(row, size.rows());
        let columns = window(column, size.columns());
        let digits = |board: &Board| -> Vec<String> {
            let digit = |row, column| if board.get(row, column) { '1' } else { '0' };
            let line = |row| columns.clone().map(|column| digit(row, column)).collect();
            rows.clone().map(line).collect()
        };
        let is_whole = size.rows().max(size.columns()) <= WINDOW;
        Self {
            input: digits(&trial.case.board),
            expected: digits(&trial.expected),
            actual: trial.board().map(digits),
            part: if is_whole { None } else { Some([rows.clone(), columns.clone()]) },
        }
    }
}
