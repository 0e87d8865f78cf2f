//! Which characters are cells, and which lines are not rows at all.

use super::brackets;
use crate::error::describe;

/// Whether a character is a live cell, a dead one, or neither.
pub(super) fn state(symbol: char) -> Option<bool> {
    match symbol {
        '1' | '*' | '#' | 'X' | 'x' | 'O' | 'o' | '@' | '+' => Some(true),
        '█' | '■' | '●' | '•' | '▓' | '⬛' => Some(true),
        '0' | '.' | '-' | '_' | '·' | '□' | '○' | '░' | '⬜' | '–' => Some(false),
        _ => None,
    }
}

/// Blanks, and the brackets and quotes that Python, NumPy and CSV put around cells.
pub(super) fn is_filler(character: char) -> bool {
    character.is_whitespace() || "[](){}\"'\u{FEFF}\u{200B}".contains(character)
}

/// The characters between fields. The first that a line holds is the one it uses, so a comma
/// among semicolons is a decimal comma.
pub(super) const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

pub(super) fn is_separator(character: char) -> bool {
    is_filler(character) || DELIMITERS.contains(&character)
}

/// A file's one live and one dead character.
#[derive(Clone, Copy, Default)]
pub(super) struct Alphabet {
    pub(super) dead: Option<char>,
    pub(super) live: Option<char>,
}

impl Alphabet {
    pub(super) const DIGITS: Self = Self { dead: Some('0'), live: Some('1') };

    /// Whether `symbol` is live. The first of each kind becomes the file's own.
    pub(super) fn admit(&mut self, symbol: char) -> Result<bool, String> {
        if let Some(alive) = state(symbol) {
            let (own, other) =
                if alive { (&mut self.live, self.dead) } else { (&mut self.dead, self.live) };
            let looks_alike =
                matches!((symbol, other), ('O' | 'o', Some('0')) | ('0', Some('O' | 'o')));
            if !looks_alike && own.get_or_insert(symbol).eq_ignore_ascii_case(&symbol) {
                return Ok(alive);
            }
        }
        Err(self.objection(symbol))
    }

    fn objection(self, symbol: char) -> String {
        let found = describe(symbol);
        match (self.dead, self.live) {
            (Some('0'), None) | (None, Some('1')) | (None, None) => {
                format!("{found} among 0 and 1")
            }
            (Some(dead), Some(live)) => format!("{found} among {dead} and {live}"),
            (None, Some(live)) if state(symbol) == Some(true) => {
                format!(
                    "{found} and {live} both usually mean live; write 0 for dead and 1 for live"
                )
            }
            (Some(only), None) | (None, Some(only)) => format!("{found} among {only}"),
        }
    }
}

/// What the first lines say about the whole file.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// The cells are 0 and 1, so `#` starts a comment and `-----` is a ruler.
    pub(super) uses_digits: bool,
    pub(super) brackets: Option<brackets::Pair>,
}

impl Dialect {
    pub(crate) fn of(lines: &[&str]) -> Self {
        // One such line may be the size, as `10` is.
        let digit_rows = lines.iter().filter(|line| {
            let text = line.split(['#', '/']).next().unwrap_or(line);
            text.contains(['0', '1'])
                && text.chars().all(|c| matches!(c, '0' | '1') || is_separator(c))
        });
        Self { uses_digits: digit_rows.take(2).count() == 2, brackets: brackets::Pair::of(lines) }
    }

    /// The line up to its comment.
    pub(super) fn uncommented(self, line: &str) -> &str {
        let line = line.split_once("//").map_or(line, |(text, _)| text);
        if line.trim_start_matches(is_filler).starts_with(['%', '!']) {
            return "";
        }
        let Some((text, comment)) = line.split_once('#') else { return line };
        let stands_apart = text.chars().next_back().is_none_or(is_separator);
        // Where `#` may be a cell, it takes words to make a comment.
        let is_comment = stands_apart && (self.uses_digits || self.is_prose(comment));
        if is_comment && !starts_with_sheet_error(comment) { text } else { line }
    }

    /// Whether a line's brackets are those of a sentence, as in `[INFO] Board (final)`.
    pub(super) fn is_bracketed_prose(self, line: &str) -> bool {
        let is_opening = |c: char| "[{(".contains(c);
        let is_nested = line.split(is_opening).skip(1).any(|inside| inside.trim().is_empty());
        !is_nested && self.is_prose(super::row::without_array_call(line))
    }

    /// Whether a line is a title, a footer or a ruler, as against a row with a mistake in it.
    pub(super) fn is_prose(self, line: &str) -> bool {
        if is_mostly_values(line) {
            return false;
        }
        let has_word = line.split(|c: char| !c.is_alphanumeric()).any(|token| {
            let foreign =
                token.chars().filter(|&c| c.is_alphabetic() && state(c).is_none()).count();
            foreign >= 2 && 2 * foreign >= token.chars().count() && !is_value_word(token)
        });
        let is_cell_like = |c: char| c.is_ascii_digit() || !self.uses_digits && state(c).is_some();
        let (cell_like, other) = line
            .split(|c: char| is_separator(c))
            .filter(|word| !is_value_word(word))
            .flat_map(str::chars)
            .fold((0usize, 0usize), |(like, other), c| {
                if is_cell_like(c) { (like + 1, other) } else { (like, other + 1) }
            });
        has_word || other > cell_like
    }
}

/// Whether the text after a `#` is a formula's error, such as `DIV/0!`, `NAME?` or `N/A`.
pub(crate) fn starts_with_sheet_error(text: &str) -> bool {
    let field = text.split(DELIMITERS).next().unwrap_or(text).trim_end_matches(is_filler);
    let is_one_loud_word =
        field.len() >= 2 && !field.contains(|c: char| c.is_lowercase() || c.is_whitespace());
    is_one_loud_word
        && (field.ends_with(['!', '?']) || ["N/A", "N/D", "N/B", "NV"].contains(&field))
}

/// A row of separate values stays a row, however long the word that spoils it.
fn is_mostly_values(line: &str) -> bool {
    const FEWEST_VALUES: usize = 3;
    let words = || line.split(is_separator).filter(|word| !word.is_empty());
    let is_value = |word: &&str| {
        matches!(*word, "0" | "1")
            || word.starts_with("0.0")
            || word.starts_with("1.0")
            || is_value_word(word)
            || word.strip_prefix('#').is_some_and(starts_with_sheet_error)
    };
    let values = words().filter(is_value).count();
    values >= FEWEST_VALUES && values >= 2 * (words().count() - values)
}

/// Words that stand in a row, rightly or by mistake.
fn is_value_word(word: &str) -> bool {
    ["true", "false", "nan"].iter().any(|value| word.eq_ignore_ascii_case(value))
}
