//! Rows of cells amid other lines: after a prefix, inside a frame, with or without separators.

use lifebench_engine::{Board, Size};

use crate::units;

/// The last run of rows in the output.
pub(super) struct Sighting {
    /// The number of its last line.
    pub(super) end: usize,
    pub(super) board: Result<Board, String>,
    pub(super) is_only_blanks: bool,
}

/// An empty `dead` is a blank.
pub(super) fn last(lines: &[&str], size: Size, live: &str, dead: &str) -> Option<Sighting> {
    let columns = size.columns();
    if !dead.is_empty() {
        let row = |line: &str| {
            let cells = [line, without_prefix(line)]
                .into_iter()
                .filter_map(|text| marked_cells(text, live, dead));
            cells
                .into_iter()
                .find(|cells| cells.len() == columns || cells.len() as u64 == size.cells())
        };
        // Blank lines and rulers may part the bands of one board.
        return last_run(lines, size, row, |line| {
            !line.contains(char::is_alphanumeric)
                && (line.trim().is_empty() || line.contains(['-', '=', '─', '═']))
                && row(line).is_none()
        });
    }
    let full_width =
        last_run(lines, size, |line| blank_cells(line, live, columns, false), |_| false);
    if full_width.as_ref().is_some_and(|sighting| sighting.board.is_ok()) {
        return full_width;
    }
    let trimmed = last_run(lines, size, |line| blank_cells(line, live, columns, true), |_| false);
    trimmed.filter(|sighting| sighting.board.is_ok()).or(full_width)
}

fn last_run(
    lines: &[&str],
    size: Size,
    row: impl Fn(&str) -> Option<Vec<bool>>,
    is_gap: impl Fn(&str) -> bool,
) -> Option<Sighting> {
    let mut remaining = lines.iter().enumerate().rev();
    loop {
        let (end, last_row) = remaining.find_map(|(number, line)| Some((number, row(line)?)))?;
        // Only the last rows are kept, and the first, since a run may hold every generation.
        let (mut rows, mut count) = (Vec::new(), 0);
        let earlier =
            remaining.by_ref().filter(|(_, line)| !is_gap(line)).map_while(|(_, line)| row(line));
        for cells in [last_row].into_iter().chain(earlier) {
            for cells in cells.chunks(size.columns()).rev() {
                count += 1;
                rows.extend((rows.len() < 2 * size.rows()).then(|| cells.to_vec()));
            }
        }
        rows.reverse();
        let is_dead = |cells: &Vec<bool>| !cells.contains(&true);
        let is_uniform = |cells: &Vec<bool>| is_dead(cells) || !cells.contains(&false);
        // A ruler or a stray number is no board.
        if count < size.rows() && (rows.iter().all(is_uniform) || 4 * count < size.rows()) {
            continue;
        }
        let is_only_blanks =
            lines[end + 1 - count.min(end + 1)..=end].iter().all(|line| line.trim().is_empty());
        // Rulers or empty lines round a board look like rows of it.
        let (surplus, fits_whole) = (count % size.rows(), count < 2 * size.rows());
        let is_ruler = |index: usize| is_uniform(&rows[index]) && count > size.rows();
        let skipped_at_end = match surplus {
            0 => Some(0),
            2 if fits_whole
                && is_ruler(0)
                && is_ruler(count - 1)
                && !lines[end].trim().is_empty() =>
            {
                Some(1)
            }
            _ if (rows.len().saturating_sub(surplus)..rows.len()).all(is_ruler)
                && is_like_ruler(lines[end]) =>
            {
                Some(surplus)
            }
            _ if fits_whole
                && (0..surplus).all(is_ruler)
                && is_like_ruler(lines[end + 1 - count.min(end + 1)]) =>
            {
                Some(0)
            }
            _ => None,
        };
        let board =
            match skipped_at_end.filter(|_| surplus != 2 || !lines[end].contains(['0', '1'])) {
                Some(skipped) => {
                    let top = rows.len() - skipped - size.rows();
                    Board::from_fn(size, |row, column| rows[top + row][column])
                        .map_err(|error| error.to_string())
                }
                None => Err(format!(
                    "the last board has {}, not {}",
                    units::count(count, "row"),
                    size.rows()
                )),
            };
        return Some(Sighting { end, board, is_only_blanks });
    }
}

fn is_like_ruler(line: &str) -> bool {
    !line.contains(|c: char| c.is_alphanumeric() || c == '.')
}

/// Without a start such as `3: `, `[3] ` or `Row 3 |`.
fn without_prefix(line: &str) -> &str {
    const LONGEST: usize = 24;

    let end = line
        .char_indices()
        .take(LONGEST)
        .find(|(_, c)| ":]|)>\t".contains(*c))
        .map(|(index, _)| index);
    let Some(end) = end.filter(|&end| line[..end].contains(|c: char| c.is_ascii_digit())) else {
        return line;
    };
    let rest = line[end + 1..].strip_prefix(':').unwrap_or(&line[end + 1..]);
    if line[end..].starts_with('|') { rest } else { rest.strip_prefix(' ').unwrap_or(rest) }
}

fn is_bar(character: char) -> bool {
    character == '|' || ('\u{2500}'..='\u{257F}').contains(&character)
}

/// What lies between the same mark at both ends of a line, or else the whole line.
fn inside_frame<'a>(line: &'a str, symbols: [&str; 2]) -> &'a str {
    let mut characters = line.trim().chars();
    let is_mark =
        |c: char| !c.is_alphanumeric() && !symbols.iter().any(|symbol| symbol.contains(c));
    match (characters.next(), characters.next_back()) {
        (Some(first), Some(last))
            if is_mark(first) && (first == last || (first, last) == ('[', ']')) =>
        {
            characters.as_str()
        }
        _ => line,
    }
}

/// The cells of a line that has a symbol for each, and only separators besides.
fn marked_cells(line: &str, live: &str, dead: &str) -> Option<Vec<bool>> {
    let (mut rest, mut cells) = (inside_frame(line, [live, dead]), Vec::new());
    // The longer first, in case one starts the other.
    let symbols = if live.len() >= dead.len() {
        [(live, true), (dead, false)]
    } else {
        [(dead, false), (live, true)]
    };
    while let Some(next) = rest.chars().next() {
        match symbols.iter().find_map(|&(symbol, state)| Some((rest.strip_prefix(symbol)?, state)))
        {
            Some((after, state)) => {
                cells.push(state);
                rest = after;
            }
            None if next.is_whitespace()
                || is_bar(next)
                || ",;[](){}'\"\u{FE0F}".contains(next) =>
            {
                rest = &rest[next.len_utf8()..]
            }
            None => return None,
        }
    }
    Some(cells)
}

/// The cells of a line in which only the live ones show. Each takes one to four characters.
fn blank_cells(line: &str, live: &str, columns: usize, is_trimmed: bool) -> Option<Vec<bool>> {
    let text = inside_frame(without_prefix(line), [live, live])
        .replace(live, &"\0".repeat(live.chars().count()));
    if !text.chars().all(|c| matches!(c, '\0' | ' ' | ',' | '|' | '│' | '\t')) {
        return None;
    }
    let width = text.chars().count();
    let step = match is_trimmed {
        true => (width <= columns).then_some(1)?,
        false => (1..=4)
            .find(|step| (columns * step + 1 - step..=columns * step + 2).contains(&width))?,
    };
    let (margin, mut cells) = (width.saturating_sub(columns * step) / 2, vec![false; columns]);
    for (place, _) in text.chars().enumerate().filter(|&(_, c)| c == '\0') {
        *cells.get_mut(place.checked_sub(margin)? / step)? = true;
    }
    Some(cells)
}
