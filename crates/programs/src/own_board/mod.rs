//! Reads and verifies the output of a program that makes its own board.
//!
//! `screen` makes lines of the bytes, `rows` finds the cells in them, and `frames` stacks the rows into
//! boards. `discovery` finds the symbols and the size where nobody has said them. None of these sees
//! the right boards: only `verification` does.

mod counts;
mod discovery;
mod frames;
mod rows;
mod screen;
mod series;
mod verification;

pub use counts::{Count, CountMismatch, Populations};
pub use discovery::{Sighting, likeness, sight};
pub use screen::shown_text;
pub use series::{Series, cut_to};
pub use verification::{KnownStart, Span, evolved, known_start, run_and_verify};
