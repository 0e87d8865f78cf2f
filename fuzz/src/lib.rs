//! What must hold for any bytes. Each target steers to one parser by how its files start.

use std::time::{Duration, Instant};

use lifebench_engine::{Boundary, Size};
use lifebench_formats::{Format, PairOrder, Reader, write_with_rule};

/// A few bytes can name a huge board, which is slow to fill and shows nothing new.
const MOST_CELLS: u64 = 1 << 20;
const MOST_CELLS_TO_WRITE: u64 = 1 << 14;
const FORMATS: [Format; 6] =
    [Format::Matrix, Format::Rle, Format::Cells, Format::Pbm, Format::Pgm, Format::Npy];

/// Reading gives an error with a message, or a board that survives every format.
pub fn check(start: &[u8], rest: &[u8]) {
    let file = [start, rest].concat();
    check_time(start, rest);
    let pairs = file.len().is_multiple_of(2).then_some(PairOrder::RowFirst);
    for size in [None, Size::new(40, 70).ok()] {
        let loaded = match reader().size(size).pairs(pairs).read(&file[..]) {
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
        for format in FORMATS {
            let mut written = Vec::new();
            write_with_rule(&mut written, &board, Boundary::Torus, Default::default(), format)
                .unwrap();
            assert_eq!(reader().read(&written[..]).unwrap().board, board, "{format:?}");
        }
    }
}

fn reader() -> Reader {
    Reader::new().most_cells(MOST_CELLS)
}

/// The fuzzer's inputs are too short to show quadratic time, so now and then one is repeated into
/// a long file. Linear reading takes a few milliseconds, and quadratic reading many seconds.
fn check_time(start: &[u8], rest: &[u8]) {
    const LONG_FILE_BYTES: usize = 400_000;
    const LONGEST_READING: Duration = Duration::from_secs(2);
    let is_chosen = rest.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 64 == 1;
    if is_chosen {
        let file = [start, &rest.repeat(LONG_FILE_BYTES / rest.len())].concat();
        let started = Instant::now();
        drop(reader().read(&file[..]));
        assert!(started.elapsed() < LONGEST_READING, "reading is not linear");
    }
}
