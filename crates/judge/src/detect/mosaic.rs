//! One try that shows which symbol a program takes for a live cell. Every likely symbol draws a block,
//! which is a still life, and the blocks that come back are those of the live ones.

use lifebench_engine::{Board, Size};

use super::{conventions, guess::Guess};
use crate::step::Cell;

/// A block, and the dead cells that keep it apart from the next.
const PITCH: usize = 4;

/// Each symbol with the first cell of its block, as many as the board has room for.
fn blocks(size: Size, dead: char) -> impl Iterator<Item = (char, Cell)> {
    let starts = |length: usize| (1..length.saturating_sub(2)).step_by(PITCH);
    let places =
        starts(size.rows()).flat_map(move |row| starts(size.columns()).map(move |column| (row, column)));
    // A brace would start a placeholder.
    conventions::live_symbols().filter(move |&live| live != dead && live != '{').zip(places)
}

/// The same guess with the mosaic as the end of its header, so that the program reads that as its board.
pub(super) fn in_place_of_the_board(guess: &Guess, dead: char) -> Guess {
    let (size, input) = (guess.size, &guess.draft.input);
    let mut rows = vec![vec![dead; size.columns()]; size.rows()];
    for (symbol, (row, column)) in blocks(size, dead) {
        rows[row][column..column + 2].fill(symbol);
        rows[row + 1][column..column + 2].fill(symbol);
    }
    let mut lines = vec![input.header_for(size).to_owned()];
    lines.retain(|header| !header.is_empty());
    for row in rows {
        lines.push(row.iter().map(char::to_string).collect::<Vec<_>>().join(&input.separator));
    }
    lines.extend(input.footer.clone());
    let mut guess = guess.clone();
    guess.draft.input.header = Some(lines.join("\n"));
    guess
}

/// The likeliest symbol whose block is whole in the program's answer.
pub(super) fn live_symbol(answer: &Board, dead: char) -> Option<char> {
    let is_whole = |(row, column): Cell| {
        (0..4).all(|index| answer.get(row + index / 2, column + index % 2))
    };
    blocks(answer.size(), dead).find(|&(_, cell)| is_whole(cell)).map(|(symbol, _)| symbol)
}
