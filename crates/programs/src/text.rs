//! Text that other programs wrote, made fit to read and to show.

use std::borrow::Cow;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

const LONGEST_LINE: usize = 200;

/// UTF-8 or marked UTF-16, or else the code page of Western Windows; every line end becomes LF.
pub fn decode(bytes: &[u8]) -> String {
    let is_utf_8 = match std::str::from_utf8(bytes) {
        Ok(_) => true,
        // A torn last line may end inside a character. After plain ASCII, that is rather the `é` of `José`.
        Err(error) => error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii(),
    };
    let encoding = if is_utf_8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// A program's output as text, without a terminal's colour and cursor codes.
pub fn plain(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes);
    let Some((plain, coded)) = text.split_once('\x1B') else { return text };
    let rests = coded.split('\x1B').map(|part| {
        let mut characters = part.chars();
        match characters.next() {
            Some('[') => characters.find(|c| ('@'..='~').contains(c)),
            Some(']') => characters.find(|&c| c == '\x07'),
            Some('(' | ')') => characters.next(),
            _ => None,
        };
        characters.as_str()
    });
    std::iter::once(plain).chain(rests).collect::<String>().into()
}

/// For a pattern of lifebench's own. One that a user wrote may be invalid, and needs an error.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Control codes and the characters that XML forbids become blanks.
pub fn printable(text: &str) -> String {
    let is_unfit =
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}' | '\u{2028}' | '\u{2029}');
    text.chars().map(|c| if is_unfit(c) { ' ' } else { c }).collect()
}

fn cut_to_fit(line: &str) -> String {
    let ellipsis = line.chars().nth(LONGEST_LINE).map(|_| '…');
    printable(&line.chars().take(LONGEST_LINE).chain(ellipsis).collect::<String>())
}

pub(crate) fn first_line(bytes: &[u8]) -> Option<String> {
    plain(bytes).lines().map(str::trim).find(|line| !line.is_empty()).map(cut_to_fit)
}

/// The first and the last lines of some output, each cut to fit a page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub start: String,
    pub omitted_lines: usize,
    pub end: String,
}

impl Excerpt {
    pub fn of(bytes: &[u8], most_lines: usize) -> Self {
        let text = plain(bytes);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let shown = |lines: &[&str]| lines.iter().map(|line| cut_to_fit(line) + "\n").collect();
        if lines.len() <= most_lines {
            return Self::whole(shown(&lines));
        }
        let half = most_lines / 2;
        Self {
            start: shown(&lines[..half]),
            omitted_lines: lines.len() - 2 * half,
            end: shown(&lines[lines.len() - half..]),
        }
    }

    /// Its start and its end, to be searched.
    pub fn kept_text(&self) -> String {
        format!("{}{}", self.start, self.end)
    }

    pub fn whole(text: String) -> Self {
        Self { start: text, ..Self::default() }
    }

    pub(crate) fn map(self, change: fn(&str) -> String) -> Self {
        Self { start: change(&self.start), end: change(&self.end), ..self }
    }
}
