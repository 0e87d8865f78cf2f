//! Reads and verifies the output of a program that makes its own board.
//!
//! `screen` makes lines of the bytes, `rows` finds the cells in them, and `frames` stacks the rows into
//! boards. `discovery` finds the symbols and the size where nobody has said them. None of these sees
//! the right boards: only `spans` and `verification` do.

mod counts;
mod discovery;
mod frames;
mod rows;
mod screen;
mod series;
mod spans;
mod start;
mod verification;

pub use counts::{Count, CountMismatch, Populations};
pub use discovery::{Sighting, likeness, sight};
pub use screen::shown_text;
pub use series::{Series, cut_to};
pub use spans::{Span, evolved};
pub use start::{KnownStart, known_start};
pub use verification::run_and_verify;
