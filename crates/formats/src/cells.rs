//! Plaintext (`.cells`): `!` comments, then rows of `.` and `O` that may end early.

use std::io::{self, BufRead, Write};

use lifebench_engine::Board;

use crate::{
    Loaded, ReadError, bits,
    bounds::Bounds,
    error::{count, describe},
    lines::Lines,
    sketch::{Area, Point, Sketch},
};

/// Without a comment, only `.` and `O` tell plaintext from a matrix, whose rows must be equal.
pub(crate) fn is_plaintext(lines: &[&str]) -> bool {
    let mut rows = lines.iter().filter(|line| !line.starts_with('!'));
    if lines.first().is_some_and(|line| line.starts_with('!')) {
        rows.next().is_some_and(|row| row.bytes().all(|byte| b".Oo*".contains(&byte)))
    } else {
        !lines.is_empty() && rows.all(|row| row.bytes().all(|byte| b".O".contains(&byte)))
    }
}

pub(crate) fn read(mut lines: Lines<impl BufRead>, bounds: Bounds) -> Result<Loaded, ReadError> {
    let mut sketch = Sketch::new(bounds.limit);
    let mut rows = 0;
    while let Some((number, line)) = lines.next()? {
        if !line.trim_ascii_start().starts_with(b"!") {
            draw_row(&mut sketch, number, line, Point { row: rows.into(), column: 0 })?;
            rows += 1;
        } else if sketch.drawn().is_none() {
            // Empty lines among the opening comments are not rows.
            rows = 0;
        }
    }
    let area = Area::new(Point::default(), rows, 1).union(sketch.drawn());
    // An editor adds such lines as easily as an author does.
    let empty = sketch.drawn().map_or(0, |drawn| area.end.row - drawn.end.row) as u64;
    let note = format!("the empty lines at the end are read as {}", count(empty, "dead row"));
    sketch.place(Some(area), bounds.size, (empty > 0).then_some(note).into_iter().collect())
}

/// Draws a line of `.` and `O` or `*`, rightwards from `start`.
pub(crate) fn draw_row(
    sketch: &mut Sketch,
    number: u64,
    line: &[u8],
    start: Point,
) -> Result<(), ReadError> {
    let text = String::from_utf8_lossy(line);
    let indent = text.chars().take_while(|c| c.is_whitespace()).count();
    for (index, symbol) in text.trim().chars().enumerate() {
        if !matches!(symbol, '.' | 'O' | 'o' | '*') {
            let cause = format!("{} is not a cell; write . for dead, O for live", describe(symbol));
            return Err(ReadError::at(number, indent + index + 1, cause));
        }
        let at = Point { column: start.column + index as i128, ..start };
        sketch.draw(number, at, 1, symbol != '.')?;
    }
    Ok(())
}

/// Rows are written in full, so that the board keeps its size.
pub(crate) fn write(output: &mut impl Write, board: &Board) -> io::Result<()> {
    writeln!(output, "!Name: {} board", board.size())?;
    bits::write_rows(output, board, b'.', b'O', b"\n")
}
