//! A matrix whose dead cells are blanks. Only its size line says how wide it is, and an empty line
//! is a dead row.

use std::io::BufRead;

use super::{header::Header, symbols::state};
use crate::{
    Loaded, ReadError,
    bounds::CellLimit,
    error::{count, describe},
    lines::Lines,
    sketch::{Point, Sketch},
};

/// The header with one more line, if `line` belongs to it. Ones and blanks below the first are cells.
fn extended(header: Option<&Header>, number: u64, line: &str) -> Option<Header> {
    let own = Header::parse(number, line)?;
    match header {
        Some(_) if line.chars().all(|c| matches!(c, '1' | ' ')) => None,
        Some(header) => header.joined(&own),
        None => Some(own),
    }
}

/// Whether a file starts with a size, and then has only blanks and one live character.
pub(crate) fn has_blank_cells(head: &str) -> bool {
    let (mut lines, mut header) =
        (head.trim_start().split_terminator(['\n', '\r']).peekable(), None);
    while let Some(longer) = lines.peek().and_then(|line| extended(header.as_ref(), 0, line)) {
        header = Some(longer);
        lines.next();
        lines.next_if(|line| line.is_empty() && head.contains("\r\n"));
    }
    let rows: Vec<&str> = lines.collect();
    let mut symbols = rows.iter().flat_map(|row| row.chars()).filter(|&c| c != ' ' && c != '\x1A');
    let live = symbols.next();
    if header.is_none()
        || live.is_some_and(|live| state(live) != Some(true) || symbols.any(|c| c != live))
    {
        return false;
    }
    let has_blank = rows.iter().any(|row| row.contains(' '));
    let mut populations =
        rows.iter().map(|row| row.chars().filter(|&c| c != ' ').count()).filter(|&n| n > 0);
    let first = populations.next().unwrap_or(0) as u64;
    // Rows that are all as wide as the header says are an ordinary matrix, with every cell live.
    let is_full = header.is_some_and(|header| header.allows_columns(first))
        && populations.all(|n| n as u64 == first);
    let has_empty_row = rows.contains(&"") && !matches!(live, None | Some('1'));
    (has_blank || has_empty_row)
        && !(is_full && (live == Some('1') || !has_blank && !head.contains("\n\n")))
}

pub(crate) fn read(mut lines: Lines<impl BufRead>, limit: CellLimit) -> Result<Loaded, ReadError> {
    let (mut header, mut sketch, mut live) = (None, Sketch::new(limit), None);
    let (mut rows, mut all_at_even_places) = (0_u64, true);
    while let Some((number, line)) = lines.next()? {
        let line = String::from_utf8_lossy(line);
        if rows == 0
            && let Some(longer) = extended(header.as_ref(), number, &line)
        {
            header = Some(longer);
            continue;
        }
        for (column, symbol) in line.chars().enumerate().filter(|&(_, symbol)| symbol != ' ') {
            if state(symbol) != Some(true) || *live.get_or_insert(symbol) != symbol {
                let cause =
                    format!("{} among blanks and {}", describe(symbol), live.unwrap_or('1'));
                return Err(ReadError::at(number, column + 1, cause));
            }
            all_at_even_places &= column % 2 == 0;
            sketch.draw(number, Point { row: rows.into(), column: column as i128 }, 1, true)?;
        }
        rows += u64::from(header.is_some());
    }
    let header = header.ok_or_else(|| ReadError::invalid("the file has no size line"))?;
    let end = sketch.live().map_or(Point::default(), |area| area.end);
    let (used_rows, used_columns) = (end.row as u64, end.column as u64);

    // Each reading, with the characters that a cell takes. The narrowest board that fits is meant.
    let fitting =
        [1, 2].into_iter().filter(|&step| step == 1 || all_at_even_places).find_map(|step| {
            let readings = header.readings().into_iter();
            let sized = readings.filter_map(|each| Some((each, each.rows?, each.columns?, step)));
            let fits = sized.filter(|&(_, r, c, _)| {
                (used_rows..=rows).contains(&r) && used_columns <= c.saturating_mul(step)
            });
            fits.min_by_key(|&(reading, _, columns, _)| {
                (reading.note(0, 0).is_some() && columns != rows, columns)
            })
        });
    let Some((reading, height, width, step)) = fitting else {
        let said = header.readings()[0];
        let cause = format!(
            "the header says {} by {}, but the file has {} with live cells up to column {used_columns}",
            said.rows.unwrap_or(rows),
            said.columns.unwrap_or(used_columns),
            count(rows, "row")
        );
        return Err(ReadError::at_line(header.line, cause));
    };
    let size =
        limit.admit(height, width).map_err(|cause| ReadError::at_line(header.line, cause))?;
    let board = if step == 1 {
        sketch.paint(Point::default(), size)?
    } else {
        let wide = limit.admit(height, used_columns).map_err(ReadError::invalid)?;
        let wide = sketch.paint(Point::default(), wide)?;
        lifebench_engine::Board::from_fn(size, |row, column| wide.get(row, 2 * column))
            .map_err(ReadError::invalid)?
    };
    let notes =
        ["blanks are read as dead cells".to_owned()].into_iter().chain(reading.note(height, width));
    Ok(Loaded::new(board, notes.collect()))
}
