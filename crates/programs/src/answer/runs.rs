//! Rows that are written as runs of cells, such as `7.1o4.`.

/// Each run's length and symbol, unless the line is anything else. A length of 1 may be left out.
fn runs_in(line: &str) -> Option<Vec<(usize, char)>> {
    let mut runs = Vec::new();
    for run in line.trim().split_inclusive(|c: char| !c.is_ascii_digit()) {
        let symbol =
            run.chars().next_back().filter(|c| !c.is_ascii_digit() && !c.is_whitespace())?;
        let digits = &run[..run.len() - symbol.len_utf8()];
        runs.push((if digits.is_empty() { 1 } else { digits.parse().ok()? }, symbol));
    }
    Some(runs)
}

/// The text with a symbol for each cell, in those lines that are runs of at most `most_columns` cells.
pub fn spelt_out(text: &str, most_columns: usize) -> String {
    let mut plain = String::new();
    for line in text.lines() {
        let fits = |runs: &Vec<(usize, char)>| {
            runs.iter().fold(0, |sum: usize, &(length, _)| sum.saturating_add(length))
                <= most_columns
        };
        match runs_in(line).filter(fits) {
            Some(runs) => {
                plain.extend(
                    runs.into_iter()
                        .flat_map(|(length, symbol)| std::iter::repeat_n(symbol, length)),
                );
            }
            None => plain += line,
        }
        plain.push('\n');
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rows_of_runs_are_spelt_out() {
        let text = "2 4 4\n3X1O\nX2OX\n99999999999X\nTime: 3 s\n";
        assert_eq!(spelt_out(text, 4), "2 4 4\nXXXO\nXOOX\n99999999999X\nTime: 3 s\n");
    }
}
