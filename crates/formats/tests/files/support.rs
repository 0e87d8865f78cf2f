//! A file gives its right board, or a refusal that holds the right words.

use std::io::{self, Read};

use lifebench_formats::{Loaded, read};

pub fn rows_of(loaded: &Loaded) -> String {
    loaded.board.to_string().replace('*', "1").replace('-', "0").trim().replace('\n', " ")
}

/// Hands out one byte at a time, so that every line end straddles a buffer.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[track_caller]
pub fn reads(file: impl AsRef<[u8]>, rows: &str) -> Loaded {
    let shown = String::from_utf8_lossy(file.as_ref()).into_owned();
    let loaded = read(Trickle(file.as_ref()), None).unwrap_or_else(|e| panic!("{shown:?}: {e}"));
    assert_eq!(rows_of(&loaded), rows, "{shown:?}");
    loaded
}

#[track_caller]
pub fn refuses(file: impl AsRef<[u8]>, words: &str) {
    let shown = String::from_utf8_lossy(file.as_ref());
    match read(file.as_ref(), None) {
        Ok(loaded) => panic!("{shown:?} was read as {}", rows_of(&loaded)),
        Err(error) => assert!(error.to_string().contains(words), "{shown:?}: {error}"),
    }
}

pub const BOARD: &str = "110 001";
