//! The matrix file: written strictly, and read as people really save it.

mod header;
mod read;
mod row;
mod symbols;

use std::io::{self, BufWriter, Write};

use lifebench_engine::Board;
pub(crate) use read::read;
use sha2::{Digest, Sha256};
pub(crate) use symbols::Dialect;

use crate::bits;

pub(crate) fn write(output: &mut impl Write, board: &Board) -> io::Result<()> {
    match (board.size().rows(), board.size().columns()) {
        (rows, columns) if rows == columns => writeln!(output, "{rows}")?,
        (rows, columns) => writeln!(output, "{rows} {columns}")?,
    }
    bits::write_rows(output, board, b'0', b'1')
}

/// The SHA-256 of a board's matrix file, in hexadecimal, as `sha256sum` prints it.
pub fn sha256(board: &Board) -> String {
    struct Hasher<'a>(&'a mut Sha256);

    impl Write for Hasher<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.update(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut hash = Sha256::new();
    write(&mut BufWriter::new(Hasher(&mut hash)), board).expect("hashing cannot fail");
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
