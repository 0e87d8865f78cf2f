//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a coordinate pair per live cell).

use std::io::BufRead;

use lifebench_engine::Size;

use crate::{
    Loaded, ReadError, cells,
    detect::Kind,
    error::excerpt,
    lines::Lines,
    rle::rule,
    sketch::{Point, Sketch},
};

pub(crate) fn kind_of_signature(line: &str) -> Option<Kind> {
    let (name, version) = line.strip_prefix('#')?.split_at_checked(4)?;
    match version.trim() {
        "1.05" if name.eq_ignore_ascii_case("life") => Some(Kind::Life105),
        "1.06" if name.eq_ignore_ascii_case("life") => Some(Kind::Life106),
        _ => None,
    }
}

pub(crate) fn read_105(
    lines: Lines<impl BufRead>,
    size: Option<Size>,
) -> Result<Loaded, ReadError> {
    let mut next_row = Point::default();
    read(lines, size, |sketch, number, line| {
        if let Some(position) = line.trim().strip_prefix("#P") {
            next_row = coordinates(number, position)?;
        } else if !line.trim().starts_with('#') {
            cells::draw_row(sketch, number, line.as_bytes(), next_row)?;
            next_row.row += 1;
        }
        Ok(())
    })
}

pub(crate) fn read_106(
    lines: Lines<impl BufRead>,
    size: Option<Size>,
) -> Result<Loaded, ReadError> {
    read(lines, size, |sketch, number, line| match line.trim().starts_with('#') {
        true => Ok(()),
        false => sketch.draw(number, coordinates(number, line)?, 1, true),
    })
}

/// Checks the rule, and hands each line after the signature that is not blank to `draw`.
fn read(
    mut lines: Lines<impl BufRead>,
    size: Option<Size>,
    mut draw: impl FnMut(&mut Sketch, u64, &str) -> Result<(), ReadError>,
) -> Result<Loaded, ReadError> {
    let mut sketch = Sketch::default();
    let mut is_signed = false;
    while let Some((number, line)) = lines.next()? {
        let line = String::from_utf8_lossy(line);
        if !is_signed {
            is_signed = kind_of_signature(line.trim()).is_some();
        } else if let Some(name) = line.trim().strip_prefix("#R ") {
            rule::require_conway(name).map_err(|cause| ReadError::at_line(number, cause))?;
        } else if !line.trim().is_empty() {
            draw(&mut sketch, number, &line)?;
        }
    }
    sketch.place(sketch.drawn(), size, Vec::new())
}

pub(crate) fn coordinates(number: u64, text: &str) -> Result<Point, ReadError> {
    let mut words = text.split([' ', '\t', ',', ';', '\u{A0}']).filter(|word| !word.is_empty());
    let mut next = || words.next().map(str::parse::<i64>);
    match (next(), next(), next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Ok(Point { row: y.into(), column: x.into() }),
        _ => Err(ReadError::at_line(
            number,
            format!("`{}` is not a pair of whole numbers, x and y", excerpt(text)),
        )),
    }
}
