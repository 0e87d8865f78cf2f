//! How the start of a program that reads no board is known.

use lifebench_engine::{Board, Size};
use lifebench_formats::{Format, Reader};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result},
    verify,
};

/// A pattern is kept in its profile, which is copied into every results folder.
const MOST_CELLS: u64 = 1 << 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Start {
    /// It is the first board in the output.
    Printed,
    /// It is the same in every run, so a run of one generation stands for it.
    Repeatable,
    /// It lies at the top left of a board that is otherwise dead.
    Pattern(Pattern),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern(Board);

impl Pattern {
    pub fn new(board: Board) -> Result<Self, String> {
        match board.population() {
            0 => Err("the start has no live cell".to_owned()),
            _ if board.size().cells() > MOST_CELLS => {
                Err("the start is larger than 4096 × 4096".to_owned())
            }
            _ => Ok(Self(board)),
        }
    }

    /// The glider and the R-pentomino that Brazilian courses hand out.
    pub fn of_brazilian_courses() -> Self {
        const GLIDER: [(usize, usize); 5] = [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)];
        const R_PENTOMINO: [(usize, usize); 5] = [(10, 31), (10, 32), (11, 30), (11, 31), (12, 31)];
        let is_live =
            |row, column| GLIDER.contains(&(row, column)) || R_PENTOMINO.contains(&(row, column));
        let board = Size::new(13, 33).and_then(|size| Board::from_fn(size, is_live));
        Self(board.expect("the board is small"))
    }

    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// Fails if a live cell would lie outside.
    pub fn on(&self, size: Size) -> Result<Board> {
        let mut board = Board::new(size)?;
        for (row, column) in verify::differences(&self.0, &Board::new(self.size())?) {
            if row >= size.rows() || column >= size.columns() {
                let cause = format!("the start is {}, and does not fit on {size}", self.size());
                return Err(Error::BadRequest(cause));
            }
            board.set(row, column, true);
        }
        Ok(board)
    }
}

impl TryFrom<String> for Start {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.trim() {
            "printed" => Ok(Self::Printed),
            "repeatable" => Ok(Self::Repeatable),
            _ => match Reader::new().most_cells(MOST_CELLS).read(text.as_bytes()) {
                Ok(loaded) => Pattern::new(loaded.board).map(Self::Pattern),
                Err(cause) => Err(format!(
                    "the start is \"printed\", \"repeatable\" or the text of a board file; as a board: {cause}"
                )),
            },
        }
    }
}

impl From<Start> for String {
    fn from(start: Start) -> Self {
        match start {
            Start::Printed => "printed".to_owned(),
            Start::Repeatable => "repeatable".to_owned(),
            Start::Pattern(Pattern(board)) => {
                let mut text = Vec::new();
                lifebench_formats::write(&mut text, &board, Default::default(), Format::Rle)
                    .expect("memory takes every write");
                // The rule in the header would name a board and edges that are not the program's.
                let text = String::from_utf8_lossy(&text);
                let cells = text.lines().filter(|line| !line.starts_with(['#', 'x']));
                let size = board.size();
                let header = format!("x = {}, y = {}\n", size.columns(), size.rows());
                cells.fold(header, |text, line| text + line + "\n")
            }
        }
    }
}
