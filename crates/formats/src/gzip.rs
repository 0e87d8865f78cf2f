//! Boards inside gzip.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::error::ReadError;

pub(crate) const SIGNATURE: &[u8] = b"\x1F\x8B";
/// How far a stream is followed beyond the point where its parser stopped. It may be endless.
const LONGEST_REST_BYTES: u64 = 1 << 30;

/// Gives `parse` the unpacked bytes, and then checks that they were the ones that had been packed.
///
/// The checksum comes last, and a parser stops at its board's end or at its first objection. So the
/// rest is read too: damage must neither pass for another board nor for a mistake in this one.
pub(crate) fn read<T>(
    packed: impl Read,
    parse: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let mut unpacked = Unpacked(MultiGzDecoder::new(packed));
    let outcome = parse(&mut unpacked);
    if matches!(outcome, Err(ReadError::Io(_))) {
        return outcome;
    }
    let rest = io::copy(&mut unpacked.take(LONGEST_REST_BYTES), &mut io::sink())?;
    if outcome.is_ok() && rest == LONGEST_REST_BYTES {
        return Err(ReadError::invalid("the gzip data goes on for 1 GiB or more after the board"));
    }
    outcome
}

/// Names gzip in its errors, which otherwise speak of a "deflate stream".
struct Unpacked<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|cause| match cause.kind() {
            io::ErrorKind::Interrupted => cause,
            _ => io::Error::other(format!("the gzip data is damaged or cut short ({cause})")),
        })
    }
}
