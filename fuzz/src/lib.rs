//! What must hold for any bytes. Each target steers to one parser by how its files start.

use lifebench_engine::{Boundary, Size};
use lifebench_formats::{Format, read, write};

/// A few bytes can name a huge board, which is slow to write and shows nothing new.
const MOST_CELLS_TO_WRITE: u64 = 1 << 14;

/// Reading gives an error with a message, or a board that survives every format.
pub fn check(start: &[u8], rest: &[u8]) {
    let file = [start, rest].concat();
    for size in [None, Size::new(40, 70).ok()] {
        let loaded = match read(&file[..], size) {
            Ok(loaded) => loaded,
            Err(error) => {
                assert!(!error.to_string().is_empty());
                continue;
            }
        };
        let board = loaded.board;
        assert!(size.is_none_or(|size| size == board.size()));
        if board.size().cells() > MOST_CELLS_TO_WRITE {
            return;
        }
        for format in [Format::Matrix, Format::Rle, Format::Cells, Format::Pbm] {
            let mut written = Vec::new();
            write(&mut written, &board, Boundary::Torus, format).unwrap();
            assert_eq!(read(&written[..], None).unwrap().board, board, "{format:?}");
        }
    }
}
