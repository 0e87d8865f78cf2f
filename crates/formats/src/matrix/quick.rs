//! The fast path: a row of one character a cell, with the same separator between all of them.

use super::symbols::Alphabet;
use crate::bits;

const SEPARATORS: [&[u8]; 7] = [b" ", b"\t", b",", b";", b"|", b", ", b"  "];

/// Appends the cells of `line`, and says whether it was such a row. If not, `packed` has a stray end.
pub(super) fn pack_row(
    line: &[u8],
    columns: usize,
    alphabet: Alphabet,
    packed: &mut Vec<u8>,
) -> bool {
    let ascii = |symbol: Option<char>| symbol.filter(char::is_ascii).map(|symbol| symbol as u8);
    let Some((dead, live)) = ascii(alphabet.dead).zip(ascii(alphabet.live)) else { return false };
    let uses_digits = (dead, live) == (b'0', b'1');
    let gap = if line.len() == columns {
        Some(&b""[..])
    } else {
        SEPARATORS.into_iter().find(|gap| {
            // The last cell may have a separator after it too.
            let full = columns * (1 + gap.len());
            line[1.min(line.len())..].starts_with(gap)
                && (line.len() + gap.len() == full || line.len() == full)
        })
    };
    match gap {
        None => false,
        Some([]) if uses_digits => bits::pack_digits(line, packed),
        Some(&[separator]) if uses_digits => {
            let (whole, rest) = line.as_chunks::<16>();
            pack_separated_digits(whole, separator, packed)
                && pack_slowly(rest, &[separator], dead, live, packed)
        }
        Some(gap) => pack_slowly(line, gap, dead, live, packed),
    }
}

/// Eight cells from each sixteen bytes.
fn pack_separated_digits(text: &[[u8; 16]], separator: u8, packed: &mut Vec<u8>) -> bool {
    const CELL_BITS: u64 = 0x0001_0001_0001_0001;
    // The product moves the low bit of each of four cells into the top four bits.
    const GATHER: u64 = 0x1000_2000_4000_8000;

    let all_dead = CELL_BITS * u64::from(u16::from_le_bytes([b'0', separator]));
    let mut stray_bits = 0;
    packed.extend(text.iter().map(|bytes| {
        let both = u128::from_le_bytes(*bytes);
        let [first, second] = [both as u64, (both >> 64) as u64].map(|half| half ^ all_dead);
        stray_bits |= first | second;
        (first.wrapping_mul(GATHER) >> 60 | second.wrapping_mul(GATHER) >> 60 << 4) as u8
    }));
    stray_bits & !CELL_BITS == 0
}

fn pack_slowly(text: &[u8], gap: &[u8], dead: u8, live: u8, packed: &mut Vec<u8>) -> bool {
    let mut is_row = true;
    for eight in text.chunks(8 * (1 + gap.len())) {
        let cells = eight.chunks(1 + gap.len()).enumerate();
        packed.push(cells.fold(0, |byte, (bit, cell)| {
            is_row &= (cell[0] == dead) | (cell[0] == live)
                && cell[1..].iter().zip(gap).all(|(a, b)| a == b);
            byte | u8::from(cell[0] == live) << bit
        }));
    }
    is_row
}
