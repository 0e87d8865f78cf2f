//! The matrix file: written strictly, and read as people really save it.

mod blanks;
mod brackets;
mod header;
mod quick;
mod read;
mod row;
mod symbols;

use std::{
    io::{self, BufWriter, Write},
    ops::ControlFlow,
};

pub(crate) use blanks::{has_blank_cells, read as read_with_blanks};
use lifebench_engine::Board;
pub(crate) use read::read;
use sha2::{Digest, Sha256};
pub(crate) use symbols::{Dialect, starts_with_sheet_error};

use crate::bits;

pub(crate) fn write(output: &mut impl Write, board: &Board) -> io::Result<()> {
    match (board.size().rows(), board.size().columns()) {
        (rows, columns) if rows == columns => writeln!(output, "{rows}")?,
        (rows, columns) => writeln!(output, "{rows} {columns}")?,
    }
    bits::write_rows(output, board, b'0', b'1', b"\n")
}

/// The SHA-256 of a board's matrix file, in hexadecimal, as `sha256sum` prints it.
pub fn sha256(board: &Board) -> String {
    sha256_observed(board, |_| ControlFlow::Continue(())).expect("nothing stops it")
}

/// Like [`sha256`], and now and then tells `observer` the share that is done, from 0 to 1. `None` if
/// it breaks.
pub fn sha256_observed(
    board: &Board,
    mut observer: impl FnMut(f64) -> ControlFlow<()>,
) -> Option<String> {
    hash_matrix(board, &mut observer)
}

/// Not generic, so that the hashing is compiled with this crate's optimisation.
fn hash_matrix(board: &Board, observer: &mut dyn FnMut(f64) -> ControlFlow<()>) -> Option<String> {
    struct Hasher<F>(F);

    impl<F: FnMut(&[u8]) -> ControlFlow<()>> Write for Hasher<F> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0(bytes).continue_value().map(|()| bytes.len()).ok_or(io::ErrorKind::Other.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (mut hash, mut done) = (Sha256::new(), 0.0);
    let all = board.size().cells() as f64 + board.size().rows() as f64;
    let mut output = BufWriter::with_capacity(
        1 << 16,
        Hasher(|bytes: &[u8]| {
            hash.update(bytes);
            done += bytes.len() as f64;
            observer((done / all).min(1.0))
        }),
    );
    write(&mut output, board).and_then(|()| output.flush()).ok()?;
    drop(output);
    Some(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
