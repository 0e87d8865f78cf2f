//! The last list of live cells in some output.

use lifebench_engine::{Board, Size};

use crate::{fault::Cause, profile::Profile};

/// A row and a column, from 0.
type Pair = [i64; 2];

struct Notation {
    is_row_first: bool,
    origin: i64,
    /// What the profile's pair holds beside its two numbers.
    literal: String,
}

impl Notation {
    /// Punctuation varies freely, but a line with other words than the pair's own is a heading.
    fn pairs_in(&self, line: &str) -> Option<Vec<Pair>> {
        let mut numbers = Vec::new();
        for word in line.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c)) {
            if !self.literal.contains(word) {
                numbers.push(word.parse::<i64>().ok()?.saturating_sub(self.origin));
            }
        }
        let (pairs @ [_, ..], []) = numbers.as_chunks::<2>() else { return None };
        Some(pairs.iter().map(|&[a, b]| if self.is_row_first { [a, b] } else { [b, a] }).collect())
    }
}

/// The lines of the last list, from its last to its first.
fn last_list(text: &str, notation: &Notation) -> Vec<Vec<Pair>> {
    /// The end of an earlier list lies where the end of this one does, so the last few bands suffice.
    const MOST_BOXES: usize = 64;

    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let is_blank = |line: &str| line.is_empty();
    let Some(last) = lines.iter().rposition(|line| notation.pairs_in(line).is_some()) else {
        return Vec::new();
    };
    let mut list: Vec<Vec<Pair>> = Vec::new();
    let mut boxes: Vec<[Pair; 2]> = Vec::new();
    let mut start = last + 1;
    // Blank lines may part the bands of one list, or the lists of two generations.
    while let Some(end) = lines[..start].iter().rposition(|line| !is_blank(line)) {
        let block: Vec<Vec<Pair>> =
            lines[..=end].iter().rev().map_while(|line| notation.pairs_in(line)).collect();
        let Some(own_box) = box_round(&block) else { break };
        if boxes.iter().any(|&other| overlap(own_box, other)) {
            break;
        }
        if boxes.len() < MOST_BOXES {
            boxes.push(own_box);
        }
        start = end + 1 - block.len();
        list.extend(block);
    }

    // An empty list shows only in that what parts two lists comes once more at the end.
    let (before, after) = (&lines[..start], &lines[last + 1..]);
    let words = |line: &str| line.replace(|c: char| c.is_ascii_digit(), "");
    let is_followed_by_another = match before.iter().rposition(|line| !is_blank(line)) {
        None => false,
        Some(end) if notation.pairs_in(before[end]).is_some() => {
            let gap = before.len() - end - 1;
            // Text that follows may have a blank line of its own.
            gap > 0 && after.len() >= 2 * gap && after.iter().all(|line| is_blank(line))
        }
        Some(heading) => {
            let is_numbered = words(before[heading]) != before[heading];
            let next = after.iter().find(|line| !is_blank(line));
            is_numbered
                && before[heading].contains(char::is_alphabetic)
                && next.is_some_and(|next| {
                    *next != before[heading] && words(next) == words(before[heading])
                })
        }
    };
    if is_followed_by_another { Vec::new() } else { list }
}

/// The least row and column of some cells, and the greatest.
fn box_round(lines: &[Vec<Pair>]) -> Option<[Pair; 2]> {
    let places = |axis: usize| lines.iter().flatten().map(move |pair| pair[axis]);
    Some([[places(0).min()?, places(1).min()?], [places(0).max()?, places(1).max()?]])
}

/// Those of two bands or blocks do not.
fn overlap([a_low, a_high]: [Pair; 2], [b_low, b_high]: [Pair; 2]) -> bool {
    (0..2).all(|axis| a_low[axis] <= b_high[axis] && b_low[axis] <= a_high[axis])
}

pub(super) fn find(text: &str, size: Size, profile: &Profile) -> Result<Board, Cause> {
    let template = profile.output.pair.as_ref().unwrap_or(&profile.input.pair);
    let notation = Notation {
        is_row_first: template.find("{row}") < template.find("{column}"),
        origin: profile.output.origin.unwrap_or(profile.input.origin) as i64,
        literal: template.replace("{row}", "").replace("{column}", ""),
    };
    let mut lines = last_list(text, &notation);

    let (rows, columns) = (size.rows() as i64, size.columns() as i64);
    let is_inside =
        |[row, column]: Pair| (0..rows).contains(&row) && (0..columns).contains(&column);
    // A size line above the list lies just outside the board. Counted from 1 it is the last cell, with
    // which no list starts.
    let is_last_cell = |pair: Pair| notation.origin == 1 && pair == [rows - 1, columns - 1];
    let has_more = lines.len() > 1;
    let is_size = |&pair: &Pair| {
        pair.contains(&(rows - notation.origin))
            && (!is_inside(pair) || has_more && is_last_cell(pair))
    };
    lines.pop_if(|first| first.iter().any(is_size));

    let mut board =
        Board::new(size).map_err(|error| Cause::Unreadable { objection: error.to_string() })?;
    for pair @ [row, column] in lines.into_iter().flatten() {
        if !is_inside(pair) {
            return Err(Cause::CellOutside { row, column, size });
        }
        board.set(row as usize, column as usize, true);
    }
    Ok(board)
}
