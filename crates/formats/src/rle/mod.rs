//! Run-length encoding, with Golly's bounded grids.

mod read;
pub(crate) mod rule;
mod write;

use lifebench_engine::Size;
pub(crate) use read::{is_header, is_headerless, place_on_grid, read};
pub(crate) use write::write;

use crate::sketch::Point;

/// The top-left cell of a bounded grid, on Golly's plane.
fn grid_corner(size: Size) -> Point {
    Point { row: -(size.rows() as i128 / 2), column: -(size.columns() as i128 / 2) }
}
