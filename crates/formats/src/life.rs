//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a coordinate pair per live cell).

use std::io::{self, BufRead, Write};

use lifebench_engine::{Board, Rule};

use crate::{
    Loaded, ReadError, bits,
    bounds::Bounds,
    cells,
    lines::Lines,
    rle::{self, rule::RuleLine},
    sketch::{Point, Sketch, coordinates},
};

pub(crate) enum Version {
    Life105,
    Life106,
}

pub(crate) fn version_in_signature(line: &str) -> Option<Version> {
    let (name, version) = line.strip_prefix('#')?.split_at_checked(4)?;
    match version.trim() {
        "1.05" if name.eq_ignore_ascii_case("life") => Some(Version::Life105),
        "1.06" if name.eq_ignore_ascii_case("life") => Some(Version::Life106),
        _ => None,
    }
}

/// Golly takes a `#P` line above a picture for Life 1.05, with or without the signature.
pub(crate) fn is_unsigned_105(lines: &[&str]) -> bool {
    let comments = lines.iter().take_while(|line| line.starts_with('#')).count();
    let is_picture = |line: &&str| line.bytes().all(|byte| b".*".contains(&byte));
    lines[..comments].iter().any(|line| block_position(line).is_some())
        && lines.get(comments).is_some_and(is_picture)
}

fn block_position(line: &str) -> Option<&str> {
    line.trim().strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

pub(crate) fn read_105(lines: Lines<impl BufRead>, bounds: Bounds) -> Result<Loaded, ReadError> {
    let mut next_row = Point::default();
    read(lines, bounds, |sketch, number, line| {
        match block_position(line) {
            Some("") => {}
            Some(position) => next_row = coordinates(number, position)?,
            None if line.trim().starts_with('#') => {}
            None => {
                cells::draw_row(sketch, number, line.as_bytes(), next_row)?;
                next_row.row += 1;
            }
        }
        Ok(())
    })
}

pub(crate) fn read_106(lines: Lines<impl BufRead>, bounds: Bounds) -> Result<Loaded, ReadError> {
    read(lines, bounds, |sketch, number, line| match line.trim().starts_with('#') {
        true => Ok(()),
        false => sketch.draw(number, coordinates(number, line)?, 1, true),
    })
}

/// Reads the rule, and hands `draw` each other line that is not blank, from the first `#` line on.
fn read(
    mut lines: Lines<impl BufRead>,
    bounds: Bounds,
    mut draw: impl FnMut(&mut Sketch, u64, &str) -> Result<(), ReadError>,
) -> Result<Loaded, ReadError> {
    let (mut sketch, mut rule, mut has_begun) =
        (Sketch::new(bounds.limit), RuleLine::default(), false);
    while let Some((number, line)) = lines.next()? {
        let line = String::from_utf8_lossy(line);
        has_begun |= line.trim().starts_with('#');
        if let Some(name) = line.trim().strip_prefix("#R ") {
            rule = RuleLine::parse(name).map_err(|cause| ReadError::at_line(number, cause))?;
        } else if has_begun && !line.trim().is_empty() {
            draw(&mut sketch, number, &line)?;
        }
    }
    let loaded = match rule.grid {
        Some(grid) => rle::place_on_grid(&sketch, Point::default(), grid, bounds.size, Vec::new())?,
        None => sketch.place(sketch.drawn(), bounds.size, Vec::new())?,
    };
    Ok(Loaded { rule: rule.rule, ..loaded })
}

/// Life 1.06 has no place for the board's size. Another rule than Conway's gets a line of 1.05.
pub(crate) fn write_106(output: &mut impl Write, board: &Board, rule: Rule) -> io::Result<()> {
    writeln!(output, "#Life 1.06")?;
    if rule != Rule::CONWAY {
        writeln!(output, "#R {rule}")?;
    }
    (0..board.size().rows()).try_for_each(|row| {
        bits::live_columns(board.packed_row(row))
            .try_for_each(|column| writeln!(output, "{column} {row}"))
    })
}
