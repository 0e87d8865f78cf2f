//! What the caller says of a board's size.

use lifebench_engine::{MAX_CELLS, Size};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    /// The board to centre the cells on.
    pub(crate) size: Option<Size>,
    pub(crate) limit: CellLimit,
}

/// The most cells that the caller will take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellLimit(pub(crate) u64);

impl Default for CellLimit {
    fn default() -> Self {
        Self(MAX_CELLS)
    }
}

impl CellLimit {
    pub(crate) fn admit(self, rows: u64, columns: u64) -> Result<Size, String> {
        let size = Size::new(rows, columns).map_err(|error| error.to_string())?;
        if size.cells() > self.0 {
            return Err(format!(
                "a board of {rows} by {columns} is past the limit of {} cells",
                self.0
            ));
        }
        Ok(size)
    }
}
