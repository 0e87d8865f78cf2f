//! What a board in the program's folder shows of the file that it reads. It may as well be an old answer
//! or another program's, so this too is only a hint to the search.

use std::{collections::BTreeMap, sync::LazyLock};

use lifebench_engine::Size;
use lifebench_programs::{answer, text};
use regex_lite::{Captures, Regex};

use super::guess::{COLUMNS, ROWS, SPARE};

const MOST_HEADER_LINES: usize = 4;
const FEWEST_CELLS_A_SIDE: usize = 4;
/// Any log has lines that read as runs, and spelling out all of them could take gigabytes.
const LARGEST_SIDE_IN_RUNS: usize = 2048;
/// As in `false`.
const LONGEST_SYMBOL: usize = 5;
/// The empty one comes last, since it would take any other for a symbol.
const SEPARATORS: [&str; 7] = [", ", " ", ",", "\t", ";", "|", ""];
/// These are dead, even on a board that is mostly alive.
const DEAD_SYMBOLS: [&str; 7] = ["0", ".", " ", "-", "_", "false", "False"];

/// How the cells of a row are written.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spelling {
    pub(super) live: String,
    pub(super) dead: String,
    pub(super) separator: String,
    pub(super) is_in_runs: bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct Sample {
    pub(super) size: Size,
    pub(super) spelling: Spelling,
    /// The lines above the cells.
    header: String,
    population: usize,
}

fn cells_of<'a>(line: &'a str, separator: &str) -> Vec<&'a str> {
    if separator.is_empty() {
        return line.split_inclusive(|_: char| true).collect();
    }
    let line = line.strip_prefix(separator).unwrap_or(line);
    line.strip_suffix(separator).unwrap_or(line).split(separator).collect()
}

impl Sample {
    /// `None` unless the text is a grid of two symbols, below a few lines at most.
    pub(super) fn of(text: &str) -> Option<Self> {
        let in_runs = || {
            let start: String = text.split_inclusive('\n').take(LARGEST_SIDE_IN_RUNS).collect();
            let mut sample = Self::of_a_grid(&answer::spelt_out(&start, LARGEST_SIDE_IN_RUNS))?;
            sample.spelling.is_in_runs = true;
            Some(sample)
        };
        // Blanks at the end of a line may be dead cells or separators, so they go only if they are neither.
        let trimmed = || {
            let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
            Self::of_a_grid(&lines.join("\n"))
        };
        Self::of_a_grid(text).or_else(trimmed).or_else(in_runs)
    }

    fn of_a_grid(text: &str) -> Option<Self> {
        let lines: Vec<&str> = text.lines().collect();
        let mut tops = 0..=MOST_HEADER_LINES.min(lines.len());
        tops.find_map(|top| {
            SEPARATORS.iter().find_map(|separator| Self::with_rows_from(top, &lines, separator))
        })
    }

    fn with_rows_from(top: usize, lines: &[&str], separator: &str) -> Option<Self> {
        let first = lines.get(top)?;
        let columns = cells_of(first, separator).len();
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let mut rows = 0;
        for cells in lines[top..].iter().map(|line| cells_of(line, separator)) {
            if cells.len() != columns {
                break;
            }
            cells.into_iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
            if counts.len() > 2 {
                return None;
            }
            rows += 1;
        }
        let is_symbol = |symbol: &&str| (1..=LONGEST_SYMBOL).contains(&symbol.len());
        if rows.min(columns) < FEWEST_CELLS_A_SIDE || !counts.keys().all(is_symbol) {
            return None;
        }
        let mut symbols: Vec<(&str, usize)> = counts.into_iter().collect();
        symbols.sort_by_key(|&(symbol, count)| (DEAD_SYMBOLS.contains(&symbol), count));
        let [(live, population), (dead, _)] = symbols[..] else { return None };

        // A separator at one end of a row belongs to each cell, which a reader of fixed widths needs.
        let (before, between, after) =
            match (first.starts_with(separator), first.ends_with(separator)) {
                (true, _) => (separator, "", ""),
                (false, true) => ("", "", separator),
                (false, false) => ("", separator, ""),
            };
        let spelling = Spelling {
            live: format!("{before}{live}{after}"),
            dead: format!("{before}{dead}{after}"),
            separator: between.to_owned(),
            is_in_runs: false,
        };
        let size = Size::new(rows as u64, columns as u64).ok()?;
        Some(Self { size, spelling, header: lines[..top].join("\n"), population })
    }

    /// Its header for any board: first with every other number spare, and then with those as they are.
    pub(super) fn headers(&self) -> Vec<String> {
        // The digits of `P1` and `1.06` are part of a name.
        static WORD: LazyLock<Regex> = LazyLock::new(|| text::regex(r"[\w.]+"));

        // A brace would start a placeholder.
        if self.header.contains(['{', '}']) {
            return Vec::new();
        }
        let with_other_numbers = |are_spare: bool| {
            let mut known = vec![
                (self.size.rows(), ROWS),
                (self.size.columns(), COLUMNS),
                (self.population, "{population}"),
            ];
            let replace = |word: &Captures<'_>| {
                let Ok(number) = word[0].parse::<usize>() else { return word[0].to_owned() };
                match known.iter().position(|&(value, _)| value == number) {
                    Some(place) => known.remove(place).1.to_owned(),
                    None if are_spare => SPARE.to_owned(),
                    None => word[0].to_owned(),
                }
            };
            WORD.replace_all(&self.header, replace).into_owned()
        };
        let mut headers = vec![with_other_numbers(true), with_other_numbers(false)];
        headers.dedup();
        headers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size, the live and the dead symbol, the separator and the first header.
    fn read(header: &str, row: &str) -> [String; 5] {
        let sample = Sample::of(&format!("{header}{}", format!("{row}\n").repeat(5))).unwrap();
        let header = sample.headers().remove(0);
        let Spelling { live, dead, separator, .. } = sample.spelling;
        [sample.size.to_string(), live, dead, separator, header]
    }

    #[test]
    fn a_sample_shows_its_size_its_symbols_and_its_header() {
        assert_eq!(read("", "1111101"), ["5x7", "1", "0", "", ""]);
        assert_eq!(
            read("5\n", "true,false,false,false,false"),
            ["5x5", "true", "false", ",", ROWS]
        );
        assert_eq!(read("P1\n4 5\n", " 0 1 0 0"), ["5x4", " 1", " 0", "", "P1\n{columns} {rows}"]);
        assert_eq!(
            read("n=5 5 30\n", "a b a a a "),
            ["5x5", "b ", "a ", "", "n={rows} {columns} {spare}"]
        );
        assert_eq!(read("5 \n", "Q.Q.. "), ["5x5", "Q", ".", "", ROWS]);
        assert_eq!(read("9 5 12\n", "7X1O4X"), ["5x12", "O", "X", "", "{spare} {rows} {columns}"]);
    }

    #[test]
    fn other_text_is_no_sample() {
        for text in
            ["", "all:\n\tcc life.c\n", &"1 2\n".repeat(9), &"0.25,0.31,0.12,0.4\n".repeat(9)]
        {
            assert_eq!(Sample::of(text), None);
        }
    }
}
