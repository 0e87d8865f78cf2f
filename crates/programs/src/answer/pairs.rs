//! The last list of live cells in some output.

use lifebench_engine::{Board, Size};

use super::Miss;
use crate::{Profile, units};

pub(super) fn find(text: &str, size: Size, profile: &Profile) -> Result<Board, Miss> {
    let pair = profile.output.pair.as_ref().unwrap_or(&profile.input.pair);
    let origin = profile.output.origin.unwrap_or(profile.input.origin) as i64;
    let is_row_first = pair.find("{row}") < pair.find("{column}");
    // Punctuation varies freely, but a line with other words than the pair's own is a heading.
    let literal = pair.replace("{row}", "").replace("{column}", "");
    let pairs_in = |line: &str| -> Option<Vec<[i64; 2]>> {
        let words = line
            .split(|c: char| !c.is_alphanumeric() && !"-.".contains(c))
            .filter(|word| !word.is_empty() && !literal.contains(word));
        let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (pairs, odd) = numbers.as_chunks::<2>();
        let ordered = pairs.iter().map(|&[a, b]| {
            if is_row_first { [a, b] } else { [b, a] }.map(|n| n.saturating_sub(origin))
        });
        (odd.is_empty() && !pairs.is_empty()).then(|| ordered.collect())
    };
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty()).map(pairs_in);
    let mut list: Vec<Vec<[i64; 2]>> =
        lines.skip_while(Option::is_none).map_while(|pairs| pairs).collect();

    let is_inside = |&[row, column]: &[i64; 2]| {
        (0..size.rows() as i64).contains(&row) && (0..size.columns() as i64).contains(&column)
    };
    // A size line above the list lies just outside the board.
    list.pop_if(|first| {
        first.iter().any(|pair| pair.contains(&(size.rows() as i64 - origin)) && !is_inside(pair))
    });
    let mut board = Board::new(size).map_err(|error| Miss::NoBoard(error.to_string()))?;
    for pair @ [row, column] in list.into_iter().flatten() {
        if !is_inside(&pair) {
            return Err(Miss::WrongShape(format!(
                "the list has row {row}, column {column}, outside a board of {}",
                units::board(size)
            )));
        }
        board.set(row as usize, column as usize, true);
    }
    Ok(board)
}
