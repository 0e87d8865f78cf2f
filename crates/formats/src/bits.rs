//! Rows packed as the engine packs them: eight cells to a byte, the first in the lowest bit.

use std::{
    collections::TryReserveError,
    io::{self, Write},
};

use lifebench_engine::Board;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Appends the cells of `text`, and says whether every byte was `0` or `1`.
pub(crate) fn pack_digits(text: &[u8], packed: &mut Vec<u8>) -> bool {
    // The product moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut stray_bits = 0;
    let mut pack = |digits: [u8; 8]| {
        let cells = u64::from_le_bytes(digits) ^ (LOW_BITS * u64::from(b'0'));
        stray_bits |= cells;
        (cells.wrapping_mul(GATHER) >> 56) as u8
    };
    let (whole, rest) = text.as_chunks::<8>();
    packed.extend(whole.iter().map(|digits| pack(*digits)));
    if !rest.is_empty() {
        let mut digits = [b'0'; 8];
        digits[..rest.len()].copy_from_slice(rest);
        packed.push(pack(digits));
    }
    stray_bits & !LOW_BITS == 0
}

/// Writes a byte per cell, and `row_end` after each row.
pub(crate) fn write_rows(
    output: &mut impl Write,
    board: &Board,
    dead: u8,
    live: u8,
    row_end: &[u8],
) -> io::Result<()> {
    // A row may be gigabytes long, so it is spelled in pieces.
    const PIECE_BYTES: usize = 2048;
    let spelled: [[u8; 8]; 256] = std::array::from_fn(|byte| {
        std::array::from_fn(|bit| if byte >> bit & 1 == 1 { live } else { dead })
    });
    let mut text = vec![[0; 8]; PIECE_BYTES];
    for row in 0..board.size().rows() {
        let mut left = board.size().columns();
        for piece in board.packed_row(row).chunks(PIECE_BYTES) {
            for (cells, &byte) in text.iter_mut().zip(piece) {
                *cells = spelled[usize::from(byte)];
            }
            let cells = left.min(8 * piece.len());
            output.write_all(&text.as_flattened()[..cells])?;
            left -= cells;
        }
        output.write_all(row_end)?;
    }
    Ok(())
}

/// Makes `count` cells live from `first` on, and grows `packed` to hold them.
pub(crate) fn set_run(packed: &mut Vec<u8>, first: u64, count: u64) -> Result<(), TryReserveError> {
    let last = first + count - 1;
    let (first_byte, last_byte) = ((first / 8) as usize, (last / 8) as usize);
    grow(packed, last_byte + 1)?;
    let (from_first, up_to_last) = (u8::MAX << (first % 8), u8::MAX >> (7 - last % 8));
    if first_byte == last_byte {
        packed[first_byte] |= from_first & up_to_last;
    } else {
        packed[first_byte] |= from_first;
        packed[first_byte + 1..last_byte].fill(u8::MAX);
        packed[last_byte] |= up_to_last;
    }
    Ok(())
}

/// Adds dead cells until there are at least `bytes` bytes.
pub(crate) fn grow(packed: &mut Vec<u8>, bytes: usize) -> Result<(), TryReserveError> {
    if bytes > packed.len() {
        packed.try_reserve(bytes - packed.len())?;
        packed.resize(bytes, 0);
    }
    Ok(())
}

/// Adds the live cells of `cells` to `row`, from column `offset` on.
pub(crate) fn overlay(row: &mut [u8], offset: usize, cells: &[u8]) {
    let mut carry = 0;
    for (target, &byte) in row[offset / 8..].iter_mut().zip(cells.iter().chain(&[0])) {
        let [low, high] = (u16::from(byte) << (offset % 8)).to_le_bytes();
        *target |= low | carry;
        carry = high;
    }
}

/// The columns of a row's live cells, in order.
pub(crate) fn live_columns(row: &[u8]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(index, &byte)| {
        std::iter::successors(Some(byte), |bits| Some(bits & bits.wrapping_sub(1)))
            .take_while(|&bits| bits != 0)
            .map(move |bits| 8 * index + bits.trailing_zeros() as usize)
    })
}
