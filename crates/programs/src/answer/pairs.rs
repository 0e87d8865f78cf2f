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

pub(super) fn find(text: &str, size: Size, profile: &Profile) -> Result<Board, Cause> {
    let template = profile.output.pair.as_ref().unwrap_or(&profile.input.pair);
    let notation = Notation {
        is_row_first: template.find("{row}") < template.find("{column}"),
        origin: profile.output.origin.unwrap_or(profile.input.origin) as i64,
        literal: template.replace("{row}", "").replace("{column}", ""),
    };
    let from_the_end = text.lines().rev().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<Vec<Pair>> = from_the_end
        .map(|line| notation.pairs_in(line))
        .skip_while(Option::is_none)
        .map_while(|pairs| pairs)
        .collect();

    let (rows, columns) = (size.rows() as i64, size.columns() as i64);
    let is_inside =
        |[row, column]: Pair| (0..rows).contains(&row) && (0..columns).contains(&column);
    // A size line above the list lies just outside the board.
    let is_size = |pair: &Pair| pair.contains(&(rows - notation.origin)) && !is_inside(*pair);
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
