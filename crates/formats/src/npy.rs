//! NumPy's `.npy`: a two-dimensional array of booleans, integers or floats, each 0 or 1.

use std::io::{self, Read, Write};

use lifebench_engine::Board;

use crate::{Loaded, ReadError, bits, bounds::CellLimit, error::excerpt, lines::whole_number};

pub(crate) const SIGNATURE: &[u8] = b"\x93NUMPY";
/// The most that version 1 of the format can state. A board's header takes about a hundred.
const LONGEST_HEADER_BYTES: u32 = u16::MAX as u32;

pub(crate) fn read(mut input: impl Read, limit: CellLimit) -> Result<Loaded, ReadError> {
    let header = read_header(&mut input)?;
    let field = |name: &str, open: char, close: char| {
        let after_name = header.split_once(name)?.1.split_once(':')?.1;
        Some(after_name.trim_start().strip_prefix(open)?.split_once(close)?.0)
    };
    let shape = field("'shape'", '(', ')').unwrap_or_default();
    let sides: Vec<Option<u64>> = shape.split_terminator(',').map(whole_number).collect();
    let [Some(rows), Some(columns)] = sides[..] else {
        let cause = format!("the NumPy array has shape ({}), not rows and columns", excerpt(shape));
        return Err(ReadError::invalid(cause));
    };
    let size = limit.admit(rows, columns).map_err(ReadError::invalid)?;
    let kind = field("'descr'", '\'', '\'').unwrap_or_default();
    let one = encoding_of_one(kind).ok_or_else(|| {
        ReadError::invalid(format!("the NumPy type `{}` is not bool, int or float", excerpt(kind)))
    })?;
    let mut negative_zero = vec![0; one.len()];
    if kind.contains('f') {
        negative_zero[if kind.starts_with('>') { 0 } else { one.len() - 1 }] = 0x80;
    }
    let is_by_columns = header.contains("'fortran_order': True");
    let place = |index: u64| match is_by_columns {
        true => (index % rows, index / rows),
        false => (index / columns, index % columns),
    };

    // The board is made only once the file has proved to be as long as it claims.
    let (mut cells, mut value) = (Vec::new(), one.clone());
    for index in 0..size.cells() {
        fill(&mut input, &mut value)?;
        if value == one {
            bits::set_run(&mut cells, index, 1)?;
        } else if value.iter().any(|&byte| byte != 0) && value != negative_zero {
            let (row, column) = place(index);
            return Err(ReadError::invalid(format!(
                "element [{row}, {column}] is neither 0 nor 1"
            )));
        }
    }
    let mut board = Board::new(size).map_err(ReadError::invalid)?;
    for (row, column) in bits::live_columns(&cells).map(|index| place(index as u64)) {
        board.set(row as usize, column as usize, true);
    }
    Ok(Loaded::new(board, Vec::new()))
}

fn read_header(input: &mut impl Read) -> Result<String, ReadError> {
    let (mut start, mut length) = ([0; 8], [0; 4]);
    fill(input, &mut start)?;
    fill(input, &mut length[..if start[6] == 1 { 2 } else { 4 }])?;
    let length = u32::from_le_bytes(length);
    if length > LONGEST_HEADER_BYTES {
        return Err(ReadError::invalid(format!(
            "the NumPy header claims a size of {length} bytes, past the limit of {LONGEST_HEADER_BYTES}"
        )));
    }
    let mut header = Vec::new();
    input.take(length.into()).read_to_end(&mut header)?;
    Ok(String::from_utf8_lossy(&header).into_owned())
}

fn fill(input: &mut impl Read, bytes: &mut [u8]) -> Result<(), ReadError> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => ReadError::invalid("the NumPy file is cut short"),
        _ => error.into(),
    })
}

fn encoding_of_one(kind: &str) -> Option<Vec<u8>> {
    let (order, name) = kind.split_at_checked(1)?;
    let mut one = match name {
        "b1" | "i1" | "u1" => vec![1],
        "i2" | "u2" => 1u16.to_le_bytes().to_vec(),
        "i4" | "u4" => 1u32.to_le_bytes().to_vec(),
        "i8" | "u8" => 1u64.to_le_bytes().to_vec(),
        "f2" => vec![0x00, 0x3C],
        "f4" => 1f32.to_le_bytes().to_vec(),
        "f8" => 1f64.to_le_bytes().to_vec(),
        _ => return None,
    };
    if order == ">" {
        one.reverse();
    }
    Some(one)
}

pub(crate) fn write(output: &mut impl Write, board: &Board) -> io::Result<()> {
    // The format wants the data to start at a multiple of 64 bytes.
    const HEADER_BYTES: usize = 128 - SIGNATURE.len() - 4;

    let (rows, columns) = (board.size().rows(), board.size().columns());
    let header =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    output.write_all(&[SIGNATURE, &[1, 0, HEADER_BYTES as u8, 0]].concat())?;
    writeln!(output, "{header:0$}", HEADER_BYTES - 1)?;
    bits::write_rows(output, board, 0, 1, b"")
}
