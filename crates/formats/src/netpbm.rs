//! Netpbm pictures, plain and raw. In a bitmap (`P1`, `P4`) black is live. A greymap (`P2`, `P5`) has
//! two levels, and zero is dead.

use std::io::{self, BufRead, Read, Write};

use lifebench_engine::{Board, Size};

use crate::{
    Loaded, ReadError, bits,
    bounds::CellLimit,
    error::{count, describe},
};

/// A title such as `P1 homework` is not followed by a number or a comment.
pub(crate) fn is_netpbm(head: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', rest @ ..] = head.trim_ascii_start() else { return false };
    !rest.first().is_some_and(u8::is_ascii_digit)
        && matches!(rest.trim_ascii_start().first(), Some(b'0'..=b'9' | b'#') | None)
}

/// The text of a bitmap, a byte at a time, with each comment as one line end.
struct Text<R> {
    input: R,
    line: u64,
}

impl<R: BufRead> Text<R> {
    fn next(&mut self) -> io::Result<Option<u8>> {
        let mut in_comment = false;
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            self.line += u64::from(byte == b'\n');
            in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
            if !in_comment {
                return Ok(Some(byte));
            }
        }
        Ok(None)
    }

    fn next_visible(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.next()? {
                Some(byte) if byte.is_ascii_whitespace() || byte == 0x1A => {}
                other => return Ok(other),
            }
        }
    }

    /// Reads a number and the one blank after it.
    fn number(&mut self, name: &str) -> Result<u64, ReadError> {
        let (mut byte, mut number) = (self.next_visible()?, None::<u64>);
        while let Some(digit @ b'0'..=b'9') = byte {
            let tens = number.unwrap_or(0).saturating_mul(10);
            number = Some(tens.saturating_add(u64::from(digit - b'0')));
            byte = self.next()?;
        }
        number.filter(|_| byte.is_none_or(|byte| byte.is_ascii_whitespace())).ok_or_else(|| {
            ReadError::at_line(self.line, format!("the picture's {name} is not a number"))
        })
    }
}

pub(crate) fn read(input: impl BufRead, limit: CellLimit) -> Result<Loaded, ReadError> {
    let mut text = Text { input, line: 1 };
    text.next_visible()?;
    let variant = text.next()?.map_or('?', char::from);
    if !matches!(variant, '1' | '2' | '4' | '5') {
        return Err(ReadError::invalid(format!(
            "the file is a colour picture (PPM, P{variant}); only PBM and PGM can be read"
        )));
    }
    let (columns, rows) = (text.number("width")?, text.number("height")?);
    let size = limit.admit(rows, columns).map_err(ReadError::invalid)?;
    let packed = match variant {
        '1' => plain_rows(text, size)?,
        '4' => raw_rows(text.input, size)?,
        _ => grey_rows(text, size, variant == '5')?,
    };
    let board = Board::from_packed_rows(size, packed).map_err(ReadError::invalid)?;
    Ok(Loaded::new(board, Vec::new()))
}

fn plain_rows(mut text: Text<impl BufRead>, size: Size) -> Result<Vec<u8>, ReadError> {
    let (mut packed, mut cells) = (Vec::new(), 0);
    let columns = size.columns() as u64;
    while let Some(byte) = text.next_visible()? {
        if !matches!(byte, b'0' | b'1') {
            let cause = format!("{} is not a pixel, 0 or 1", describe(char::from(byte)));
            return Err(ReadError::at_line(text.line, cause));
        }
        if cells == size.cells() {
            let cause = format!("more than the {} that the header says", count(cells, "pixel"));
            return Err(ReadError::at_line(text.line, cause));
        }
        if byte == b'1' {
            let row_start = cells / columns * 8 * size.row_bytes() as u64;
            bits::set_run(&mut packed, row_start + cells % columns, 1)?;
        }
        cells += 1;
    }
    if cells < size.cells() {
        let cause =
            format!("the picture ends after {}, not {}", count(cells, "pixel"), size.cells());
        return Err(ReadError::invalid(cause));
    }
    bits::grow(&mut packed, size.rows() * size.row_bytes())?;
    Ok(packed)
}

fn raw_rows(input: impl Read, size: Size) -> Result<Vec<u8>, ReadError> {
    let expected = size.rows() * size.row_bytes();
    let mut packed = Vec::new();
    input.take(expected as u64 + 1).read_to_end(&mut packed)?;
    // A surplus byte may be a harmless last line end, or a CRLF that has moved every pixel.
    if packed.len() > expected && packed[0] != b'\n' && packed.ends_with(b"\n") {
        packed.pop();
    }
    if packed.len() != expected {
        let found = if packed.len() > expected { "more".into() } else { packed.len().to_string() };
        return Err(ReadError::invalid(format!(
            "the PBM header calls for {} of pixels, but the file has {found}",
            count(expected as u64, "byte")
        )));
    }
    packed.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
    Ok(packed)
}

fn grey_rows(mut text: Text<impl BufRead>, size: Size, is_raw: bool) -> Result<Vec<u8>, ReadError> {
    let greatest = text.number("greatest value")?;
    let (mut packed, mut live) = (Vec::new(), None);
    for (row, column) in (0..size.rows()).flat_map(|row| (0..size.columns()).map(move |x| (row, x)))
    {
        let place = || format!("row {}, column {}", row + 1, column + 1);
        while !is_raw && text.input.fill_buf()?.first().is_some_and(u8::is_ascii_whitespace) {
            text.next()?;
        }
        if text.input.fill_buf()?.is_empty() {
            return Err(ReadError::invalid(format!("the picture ends before {}", place())));
        }
        let level = if is_raw {
            let mut bytes = [0; 2];
            text.input.read_exact(&mut bytes[usize::from(greatest < 256)..])?;
            u16::from_be_bytes(bytes).into()
        } else {
            text.number("pixel")?
        };
        if level != 0 {
            let first = *live.get_or_insert(level);
            if level != first {
                return Err(ReadError::invalid(format!(
                    "the picture has more than two levels: 0 is dead, and there are both {first} and, at {}, {level}",
                    place()
                )));
            }
            bits::set_run(&mut packed, 8 * (row * size.row_bytes()) as u64 + column as u64, 1)?;
        }
    }
    if text.next_visible()?.is_some() {
        let pixels = count(size.cells(), "pixel");
        return Err(ReadError::invalid(format!(
            "the picture has more than the {pixels} that its header says"
        )));
    }
    bits::grow(&mut packed, size.rows() * size.row_bytes())?;
    Ok(packed)
}

pub(crate) fn write_pgm(output: &mut impl Write, board: &Board) -> io::Result<()> {
    writeln!(output, "P5\n{} {}\n255", board.size().columns(), board.size().rows())?;
    bits::write_rows(output, board, 0, 255, b"")
}

pub(crate) fn write_pbm(output: &mut impl Write, board: &Board) -> io::Result<()> {
    writeln!(output, "P4\n{} {}", board.size().columns(), board.size().rows())?;
    (0..board.size().rows())
        .flat_map(|row| board.packed_row(row))
        .try_for_each(|byte| output.write_all(&[byte.reverse_bits()]))
}
