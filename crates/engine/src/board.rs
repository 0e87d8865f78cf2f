use std::{
    fmt::{self, Write},
    ops::ControlFlow,
};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Engine, Error, Size, memory};

/// A rectangle of live and dead cells, one bit each.
///
/// It displays as `*` for live and `-` for dead, a line per row.
///
/// ```
/// use lifebench_engine::{Board, Size};
///
/// let blinker = Board::from_fn(Size::new(3, 3)?, |row, _| row == 1)?;
/// assert_eq!(blinker.next_generation()?.to_string(), "-*-\n-*-\n-*-\n");
/// # Ok::<(), lifebench_engine::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Packed rows. The bits past a row's last column are 0, so equal boards have equal bytes.
    bytes: Vec<u8>,
}

impl Board {
    /// A board on which every cell is dead.
    pub fn new(size: Size) -> Result<Self, Error> {
        Ok(Self { size, bytes: memory::filled(0, size.rows() * size.row_bytes())? })
    }

    /// A board that asks `is_alive(row, column)` for each cell, row by row.
    pub fn from_fn(size: Size, is_alive: impl FnMut(usize, usize) -> bool) -> Result<Self, Error> {
        Self::from_fn_observed(size, is_alive, || ControlFlow::Continue(()))
    }

    fn from_fn_observed(
        size: Size,
        mut is_alive: impl FnMut(usize, usize) -> bool,
        mut observer: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        const CELLS_PER_LOOK: usize = 1 << 20;

        let mut board = Self::new(size)?;
        for (row, bytes) in board.bytes.chunks_exact_mut(size.row_bytes()).enumerate() {
            for (byte, first) in bytes.iter_mut().zip((0..).step_by(8)) {
                if first % CELLS_PER_LOOK == 0 && observer().is_break() {
                    return Err(Error::Stopped);
                }
                *byte = (0..(size.columns() - first).min(8))
                    .fold(0, |bits, bit| bits | u8::from(is_alive(row, first + bit)) << bit);
            }
        }
        Ok(board)
    }

    /// A board on which each cell lives with probability `density`.
    ///
    /// The same arguments give the same board on every platform and in every release.
    pub fn random(size: Size, density: f64, seed: u64) -> Result<Self, Error> {
        Self::random_observed(size, density, seed, || ControlFlow::Continue(()))
    }

    /// Like [`random`](Self::random), and asks `observer` at least once a row. If it breaks, the
    /// result is [`Error::Stopped`].
    pub fn random_observed(
        size: Size,
        density: f64,
        seed: u64,
        observer: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::Density(density));
        }
        let threshold = (density * (1u128 << 64) as f64) as u128;
        let mut draws = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self::from_fn_observed(size, |_, _| u128::from(draws.next_u64()) < threshold, observer)
    }

    /// A board from its rows, each packed as in [`packed_row`](Self::packed_row).
    /// Bits past the last column are ignored.
    pub fn from_packed_rows(size: Size, mut bytes: Vec<u8>) -> Result<Self, Error> {
        let expected = size.rows() * size.row_bytes();
        if bytes.len() != expected {
            return Err(Error::PackedLength { actual: bytes.len(), expected });
        }
        for row in bytes.chunks_exact_mut(size.row_bytes()) {
            clear_padding(row, size.columns());
        }
        Ok(Self { size, bytes })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell lives. Cells outside the board are dead.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        self.contains(row, column) && self.packed_row(row)[column / 8] >> (column % 8) & 1 == 1
    }

    /// Makes a cell live or dead.
    ///
    /// # Panics
    /// If the cell is outside the board.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, alive: bool) {
        assert!(
            self.contains(row, column),
            "cell ({row}, {column}) is outside a {} board",
            self.size
        );
        let byte = &mut self.bytes[row * self.size.row_bytes() + column / 8];
        *byte = *byte & !(1 << (column % 8)) | u8::from(alive) << (column % 8);
    }

    /// One row, eight cells to a byte: column `c` is bit `c % 8` of byte `c / 8`.
    /// Bits past the last column are 0.
    ///
    /// # Panics
    /// If the row is outside the board.
    #[inline]
    pub fn packed_row(&self, row: usize) -> &[u8] {
        &self.bytes[row * self.size.row_bytes()..][..self.size.row_bytes()]
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        let (words, rest) = self.bytes.as_chunks::<8>();
        let in_words = words.iter().map(|word| u64::from_le_bytes(*word).count_ones());
        in_words.chain(rest.iter().map(|byte| byte.count_ones())).map(u64::from).sum()
    }

    /// The board one generation later, with dead cells outside. [`Engine`] has more choices.
    pub fn next_generation(&self) -> Result<Self, Error> {
        let mut next = self.clone();
        Engine::new().evolve(&mut next, 1)?;
        Ok(next)
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        row < self.size.rows() && column < self.size.columns()
    }
}

/// Zeroes the bits past the last column of a packed row.
#[inline]
pub(crate) fn clear_padding(row: &mut [u8], columns: usize) {
    if let Some(last) = row.last_mut() {
        *last &= u8::MAX >> (columns.wrapping_neg() % 8);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size.rows() {
            for column in 0..self.size.columns() {
                f.write_char(if self.get(row, column) { '*' } else { '-' })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CELLS_DRAWN: u64 = 4096;
        write!(f, "Board({}, {} alive)", self.size, self.population())?;
        if self.size.cells() <= MOST_CELLS_DRAWN {
            write!(f, "\n{self}")?;
        }
        Ok(())
    }
}
