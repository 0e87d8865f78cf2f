//! The words for each fact of the crates below. Those of a whole page are with that page.

mod check;
mod common;
mod faults;
mod grade;
mod limits;
mod sweep;

pub(crate) use check::{advice_on, summary_in_words};
pub(crate) use common::{in_words, key_of};
pub(crate) use grade::machine_of;
pub(crate) use limits::names_of_shares;
pub use sweep::SweepWording;
