//! One try that shows which symbol a program takes for a live cell. Every likely symbol draws a block,
//! which is a still life, and the blocks that come back are those of the live ones.

use lifebench_engine::{Board, Size};

use super::{
    conventions::{self, Gap},
    guess::Guess,
};
use crate::step::Cell;

/// A mosaic is tried with each of these.
pub(super) const GAPS: [Gap; 3] = [Gap::None, Gap::Between(' '), Gap::BlankAfterEach];
/// A block, and the dead cells that keep it apart from the next.
const PITCH: usize = 4;

/// Each symbol with the first cell of its block, as many as the board has room for.
fn blocks(size: Size, dead: char) -> impl Iterator<Item = (char, Cell)> {
    let starts = |length: usize| (1..length.saturating_sub(2)).step_by(PITCH);
    let places = starts(size.rows())
        .flat_map(move |row| starts(size.columns()).map(move |column| (row, column)));
    // A brace would start a placeholder.
    conventions::live_symbols().filter(move |&live| live != dead && live != '{').zip(places)
}

/// The same guess with the mosaic as the end of its header, so that the program reads that as its board.
pub(super) fn in_place_of_the_board(guess: &Guess, dead: char, gap: Gap) -> Guess {
    let (size, input) = (guess.size, &guess.draft.input);
    let mut rows = vec![vec![dead; size.columns()]; size.rows()];
    for (symbol, (row, column)) in blocks(size, dead) {
        rows[row][column..column + 2].fill(symbol);
        rows[row + 1][column..column + 2].fill(symbol);
    }
    let mut lines = vec![input.header_for(size).to_owned()];
    lines.retain(|header| !header.is_empty());
    let (between, after) = gap.between_and_after();
    for row in rows {
        let cells: Vec<String> = row.iter().map(|symbol| format!("{symbol}{after}")).collect();
        lines.push(cells.join(&between));
    }
    lines.extend(input.footer.clone());
    let mut guess = guess.clone();
    guess.draft.input.header = Some(lines.join("\n"));
    guess
}

/// The likeliest symbol whose block is whole in the program's answer.
pub(super) fn live_symbol(answer: &Board, dead: char) -> Option<char> {
    let is_whole =
        |(row, column): Cell| (0..4).all(|index| answer.get(row + index / 2, column + index % 2));
    let whole: Vec<char> = blocks(answer.size(), dead)
        .filter(|&(_, cell)| is_whole(cell))
        .map(|(symbol, _)| symbol)
        .collect();
    // Under a wrong gap, the blocks are torn or out of place.
    whole.first().copied().filter(|_| answer.population() == 4 * whole.len() as u64)
}
