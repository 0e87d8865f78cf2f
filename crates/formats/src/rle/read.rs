use std::io::BufRead;

use lifebench_engine::{MAX_CELLS, Size};

use super::rule::{Grid, RuleLine, grid_corner};
use crate::{
    Loaded, ReadError,
    bounds::{Bounds, CellLimit},
    error::{describe, excerpt},
    lines::{Lines, whole_number},
    sketch::{Area, Point, Sketch, coordinates, in_words},
};

/// Whether a trimmed line is `x = …, y = …` or `rule = …`.
pub(crate) fn is_header(line: &str) -> bool {
    let Some((key, rest)) = line.split_once('=') else { return false };
    match key.trim_end().to_ascii_lowercase().as_str() {
        "x" | "y" => rest.contains('='),
        "rule" => true,
        _ => false,
    }
}

/// Whether the first line that is not a comment can only be runs.
pub(crate) fn is_headerless(lines: &[&str]) -> bool {
    let Some(first) = lines.iter().find(|line| !line.starts_with('#')) else { return false };
    let runs = first.split('!').next().unwrap_or(first);
    let is_closed = runs.len() < first.len();
    let has_row_end = runs.contains('$');
    // Other letters than `o` are believed only beside a `$`, which no other format has.
    let live_letters = if has_row_end { "oxyzABO." } else { "o" };
    if !runs.chars().all(|symbol| "0123456789b$ ".contains(symbol) || live_letters.contains(symbol))
    {
        return false;
    }
    if has_row_end {
        return true;
    }
    if is_closed {
        return runs.contains(['b', 'o']);
    }
    // Without a count, `bob` may be a row of a matrix.
    runs.contains('b') && runs.contains(|symbol: char| symbol.is_ascii_digit())
}

#[derive(Default)]
struct Header {
    width: Option<u64>,
    height: Option<u64>,
    rule: RuleLine,
    position: Option<Point>,
}

impl Header {
    fn read_comment(&mut self, number: u64, line: &str) -> Result<(), ReadError> {
        if let Some(fields) = line.strip_prefix("#CXRLE") {
            if let Some((_, position)) = fields.split_once("Pos=") {
                // Another key, known or not, may follow.
                let pair = position.split(char::is_alphabetic).next().unwrap_or(position);
                self.position = Some(coordinates(number, pair)?);
            }
        } else if let Some(name) = line.strip_prefix("#r ") {
            self.rule = RuleLine::parse(name).map_err(|cause| ReadError::at_line(number, cause))?;
        }
        Ok(())
    }

    fn read_size_line<'a>(&mut self, line: &'a str) -> Result<(), String> {
        let mut rest = line;
        while let Some((key, after)) = rest.split_once('=') {
            let key = key.trim_matches([' ', '\t', ',', ';']).to_ascii_lowercase();
            let after = after.trim_start();
            let end = after.find([' ', '\t', ',', ';']).unwrap_or(after.len());
            let side = || {
                let value = &after[..end];
                whole_number(value).ok_or(format!("`{key} = {}` is not a size", excerpt(value)))
            };
            match key.as_str() {
                "x" => self.width = Some(side()?),
                "y" => self.height = Some(side()?),
                // The rule may hold commas, so it runs up to the next field's name. Golly ignores those.
                "rule" => {
                    let before_field = |(rule, _): (&'a str, &str)| {
                        rule.trim_end().trim_end_matches(|c: char| !", ;\t".contains(c))
                    };
                    let rule = after.split_once('=').map_or(after, before_field);
                    self.rule = RuleLine::parse(rule.trim_end_matches([',', ';', ' ', '\t']))?;
                    return Ok(());
                }
                _ if self.width.and(self.height).is_some() => {}
                _ => return Err(format!("`{}` is not x, y or rule", excerpt(&key))),
            }
            rest = &after[end..];
        }
        match rest.trim_matches([' ', '\t', ',', ';']) {
            "" => Ok(()),
            _ if self.width.and(self.height).is_some() && !rest.contains(['$', '!']) => Ok(()),
            stray => Err(format!("`{}` is not x, y or rule", excerpt(stray))),
        }
    }

    /// On a bounded grid, a size line that is too large is only a hint to be ignored.
    fn check_size(&self, limit: CellLimit) -> Result<(), String> {
        if self.rule.grid.is_none()
            && let Some(area) = self.area()
        {
            area.size(limit)?;
        }
        Ok(())
    }

    /// Like Golly: without a position, centre the declared box if it fits, and else start at the
    /// grid's corner.
    fn position_on(&self, grid: Grid) -> Point {
        let whole = Area::of(Point::default(), grid.size);
        let centred = match self.area() {
            Some(declared) if whole.union(Some(declared)) == whole => declared,
            _ => whole,
        };
        let Point { row, column } = centred.end;
        self.position.unwrap_or(Point { row: -(row / 2), column: -(column / 2) })
    }

    /// Golly writes `x = 0, y = 0` when it does not know the size.
    fn area(&self) -> Option<Area> {
        let (rows, columns) = (self.height?, self.width?);
        (rows > 0 && columns > 0).then(|| Area::new(Point::default(), rows, columns))
    }
}

#[derive(Default)]
struct Runs {
    sketch: Sketch,
    pen: Point,
    /// A count may end one line, and its letter start the next.
    count: Option<u64>,
    is_closed: bool,
    has_marked_states: bool,
    has_boundary_cells: bool,
}

impl Runs {
    fn read_line(&mut self, number: u64, line: &str) -> Result<(), ReadError> {
        for (index, symbol) in line.chars().enumerate().filter(|(_, c)| !c.is_whitespace()) {
            let refuse = |cause: String| Err(ReadError::at(number, index + 1, cause));
            if let Some(digit) = symbol.to_digit(10) {
                let count = 10 * self.count.unwrap_or(0) + u64::from(digit);
                if count > MAX_CELLS {
                    return refuse("a count past the size limit of 2^32 cells".to_owned());
                }
                self.count = Some(count);
                continue;
            }
            // In a marked state past 24, a first letter adds an even number, which changes nothing.
            if self.has_marked_states && ('p'..='y').contains(&symbol) {
                continue;
            }
            let count = self.count.take().unwrap_or(1);
            match symbol {
                '!' => {
                    self.is_closed = true;
                    break;
                }
                _ if count == 0 => return refuse("a count of 0".to_owned()),
                '$' => self.pen = Point { row: self.pen.row + i128::from(count), column: 0 },
                '.' | '*' | 'a'..='z' | 'A'..='Z' => {
                    let is_marked = self.has_marked_states && symbol.is_ascii_uppercase();
                    let is_alive = if is_marked {
                        (symbol as u8 - b'A').is_multiple_of(2)
                    } else {
                        !matches!(symbol, 'b' | 'B' | '.')
                    };
                    self.has_boundary_cells |= is_marked && symbol == 'F';
                    self.sketch.draw(number, self.pen, count, is_alive)?;
                    self.pen.column += i128::from(count);
                }
                _ => return refuse(format!("{} has no meaning in RLE", describe(symbol))),
            }
        }
        Ok(())
    }
}

pub(crate) fn read(
    mut lines: Lines<impl BufRead>,
    mut awaits_header: bool,
    bounds: Bounds,
) -> Result<Loaded, ReadError> {
    let mut header = Header::default();
    let mut runs = Runs { sketch: Sketch::new(bounds.limit), ..Runs::default() };
    let mut last_line = 0;
    while !runs.is_closed
        && let Some((number, line)) = lines.next()?
    {
        let line = String::from_utf8_lossy(line);
        last_line = number;
        if line.trim().starts_with('#') {
            header.read_comment(number, line.trim())?;
        } else if is_header(line.trim()) && runs.sketch.drawn().is_none() {
            header
                .read_size_line(line.trim())
                .and_then(|()| header.check_size(bounds.limit))
                .map_err(|cause| ReadError::at_line(number, cause))?;
            awaits_header = false;
        } else if !awaits_header {
            runs.has_marked_states = header.rule.has_marked_states;
            runs.read_line(number, &line)?;
        }
    }
    let mut notes = Vec::new();
    if !runs.is_closed {
        if runs.count.is_some() || runs.sketch.drawn().is_none() {
            return Err(ReadError::at_line(last_line, "the file ends before the pattern's `!`"));
        }
        notes.push("the pattern has no closing `!`, so the file may be cut short".to_owned());
    }

    if runs.has_boundary_cells {
        notes.push(
            "the boundary cells (state 6), which kill their neighbours in Golly, are read as dead"
                .to_owned(),
        );
    }
    let sketch = runs.sketch;
    let area = match header.area() {
        Some(declared) => Some(declared.union(sketch.live())),
        None => sketch.drawn().map(|drawn| Area::new(Point::default(), 1, 1).union(Some(drawn))),
    };
    if let (Some(area), Some(declared)) = (area, header.area())
        && area != declared
    {
        notes.push(format!(
            "the size line says x = {}, y = {}, but the pattern needs x = {}, y = {}; all of it is kept",
            declared.end.column, declared.end.row, area.end.column, area.end.row
        ));
    }
    let loaded = match header.rule.grid {
        Some(grid) => place_on_grid(&sketch, header.position_on(grid), grid, bounds.size, notes)?,
        None => sketch.place(area, bounds.size, notes)?,
    };
    Ok(Loaded { rule: header.rule.rule, ..loaded })
}

pub(crate) fn place_on_grid(
    sketch: &Sketch,
    position: Point,
    grid: Grid,
    size: Option<Size>,
    notes: Vec<String>,
) -> Result<Loaded, ReadError> {
    if let Some(size) = size.filter(|&size| size != grid.size) {
        return Err(ReadError::invalid(format!(
            "the file's rule sets a board of {}, which cannot become {}",
            in_words(grid.size),
            in_words(size)
        )));
    }
    let corner = grid_corner(grid.size);
    let corner = Point { row: corner.row - position.row, column: corner.column - position.column };
    let board = Area::of(corner, grid.size);
    if let Some(live) = sketch.live().filter(|&live| board.union(Some(live)) != board) {
        return Err(ReadError::invalid(format!(
            "the pattern is {} and, at Pos={},{}, does not fit the rule's board of {}",
            in_words(live.size(CellLimit::default()).map_err(ReadError::invalid)?),
            position.column,
            position.row,
            in_words(grid.size)
        )));
    }
    let board = sketch.paint(corner, grid.size)?;
    Ok(Loaded { boundary: Some(grid.boundary), ..Loaded::new(board, notes) })
}
