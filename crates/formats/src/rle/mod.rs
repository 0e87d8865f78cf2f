//! Run-length encoding, with Golly's bounded grids.

mod read;
pub(crate) mod rule;
mod write;

pub(crate) use read::{is_header, is_headerless, place_on_grid, read};
pub(crate) use write::write;
