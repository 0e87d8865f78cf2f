//! Conway's Game of Life and its relatives on a bounded board: vectorised, threaded, free of I/O.
//!
//! Make a random board, step it and draw it:
//!
//! ```
//! use lifebench_engine::{Board, Size};
//!
//! let board = Board::random(Size::new(20, 40)?, 0.2, 1)?;
//! let next = board.next_generation()?;
//! println!("{next}");
//! assert_eq!((board.population(), next.population()), (170, 152));
//! # Ok::<(), lifebench_engine::Error>(())
//! ```
//!
//! An [`Engine`] runs many generations, with a choice of threads, [`Kernel`], [`Boundary`], [`Rule`]
//! and [`Synchronisation`].

mod board;
mod boundary;
mod breakdown;
mod engine;
mod error;
mod kernel;
mod memory;
mod parallel;
mod rule;
mod size;
mod synchronisation;

pub use board::Board;
pub use boundary::Boundary;
pub use breakdown::Breakdown;
pub use engine::{Engine, MAX_THREADS, usable_cores};
pub use error::Error;
#[doc(hidden)]
pub use kernel::sample_logic_rate;
pub use kernel::{Kernel, LogicLimit};
#[doc(hidden)]
pub use parallel::{meet_repeatedly, run_on_cores};
pub use rule::Rule;
pub use size::{MAX_CELLS, Size};
pub use synchronisation::Synchronisation;
