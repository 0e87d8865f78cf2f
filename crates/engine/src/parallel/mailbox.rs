//! The buffers through which bands hand their edge rows to their neighbours.

use std::sync::atomic::AtomicU64;

use super::Side;
use crate::{Error, memory};

/// Unused words on both sides keep other data off a buffer's cache lines (128 bytes on some CPUs).
const PADDING: usize = 16;

/// One band's outgoing rows: a buffer per side, twice over.
///
/// Rounds use the two sets in turn, so a band can fill the next while a slow neighbour still
/// reads the last, and one barrier a round is enough. That barrier orders the relaxed accesses.
pub(super) struct Mailbox {
    words: Vec<AtomicU64>,
    buffer_words: usize,
}

impl Mailbox {
    pub(super) fn new(buffer_words: usize) -> Result<Self, Error> {
        let len = 4 * (PADDING + buffer_words) + PADDING;
        let mut words = memory::reserved(len)?;
        words.resize_with(len, AtomicU64::default);
        Ok(Self { words, buffer_words })
    }

    pub(super) fn buffer(&self, round: u64, side: Side) -> &[AtomicU64] {
        let index = (round % 2) as usize * 2 + side as usize;
        &self.words[index * (PADDING + self.buffer_words) + PADDING..][..self.buffer_words]
    }
}
