//! Makes a random board, steps it and draws it.

use lifebench_engine::{Board, Error, Size};

fn main() -> Result<(), Error> {
    let board = Board::random(Size::new(20, 40)?, 0.2, 1)?;
    let next = board.next_generation()?;
    println!("{board}\n{next}");
    Ok(())
}
