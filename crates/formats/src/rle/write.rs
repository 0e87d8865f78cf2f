use std::io::{self, Write};

use lifebench_engine::{Board, Boundary, Rule};

use super::rule::grid_corner;
use crate::bits::live_columns;

const LONGEST_LINE: usize = 70;

pub(crate) fn write(
    output: &mut impl Write,
    board: &Board,
    boundary: Boundary,
    rule: Rule,
) -> io::Result<()> {
    let (rows, columns) = (board.size().rows(), board.size().columns());
    let corner = grid_corner(board.size());
    let topology = if boundary == Boundary::Torus { 'T' } else { 'P' };
    writeln!(output, "#CXRLE Pos={},{}", corner.column, corner.row)?;
    writeln!(output, "x = {columns}, y = {rows}, rule = {rule}:{topology}{columns},{rows}")?;

    let mut runs = RunWriter { output, line_length: 0 };
    let mut pen_row = 0;
    for row in 0..rows {
        let mut live = live_columns(board.packed_row(row)).peekable();
        let mut pen_column = 0;
        while let Some(first) = live.next() {
            let mut end = first + 1;
            while live.next_if_eq(&end).is_some() {
                end += 1;
            }
            runs.put(row - pen_row, b'$')?;
            runs.put(first - pen_column, b'b')?;
            runs.put(end - first, b'o')?;
            (pen_row, pen_column) = (row, end);
        }
    }
    runs.put(1, b'!')?;
    writeln!(output)
}

struct RunWriter<'a, W> {
    output: &'a mut W,
    line_length: usize,
}

impl<W: Write> RunWriter<'_, W> {
    fn put(&mut self, count: usize, symbol: u8) -> io::Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.line_length + digits + 1 > LONGEST_LINE {
            self.output.write_all(b"\n")?;
            self.line_length = 0;
        }
        self.line_length += digits + 1;
        if count > 1 {
            write!(self.output, "{count}")?;
        }
        self.output.write_all(&[symbol])
    }
}
