//! The buffers through which bands hand their edge rows to their neighbours.

use std::collections::TryReserveError;

use super::primitives::AtomicU64;

/// Unused words on both sides keep other data off a buffer's cache lines (128 bytes on some CPUs).
const PADDING: usize = 16;

/// One band's outgoing rows: a buffer per side, twice over.
///
/// Rounds use the two sets in turn, so a band can fill the next while a slow neighbour still
/// reads the last, and one meeting a round is enough. Every access is `Relaxed`, because a meeting
/// lies between each write and its reads, and between those reads and the next write.
pub(super) struct Mailbox {
    words: Vec<AtomicU64>,
    buffer_words: usize,
}

impl Mailbox {
    pub(super) fn new(buffer_words: usize) -> Result<Self, TryReserveError> {
        let len = 4 * (PADDING + buffer_words) + PADDING;
        let mut words = Vec::new();
        words.try_reserve_exact(len)?;
        words.resize_with(len, AtomicU64::default);
        Ok(Self { words, buffer_words })
    }

    /// `side` is 0 for the top and 1 for the bottom.
    pub(super) fn buffer(&self, round: u64, side: usize) -> &[AtomicU64] {
        let index = (round % 2) as usize * 2 + side;
        &self.words[index * (PADDING + self.buffer_words) + PADDING..][..self.buffer_words]
    }
}
