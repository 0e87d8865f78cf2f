use std::{collections::TryReserveError, fmt::Display, io};

/// Why a board could not be read. The message names the cause and, in text, the line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The content is not a board, or not one within the limits.
    #[error("{0}")]
    Invalid(String),
}

impl ReadError {
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    pub(crate) fn at_line(line: u64, cause: impl Display) -> Self {
        Self::Invalid(format!("line {line}: {cause}"))
    }

    pub(crate) fn at(line: u64, column: usize, cause: impl Display) -> Self {
        Self::Invalid(format!("line {line}, column {column}: {cause}"))
    }
}

impl From<TryReserveError> for ReadError {
    fn from(_: TryReserveError) -> Self {
        Self::Io(io::ErrorKind::OutOfMemory.into())
    }
}

/// A character in words, so that look-alikes can be told apart and control codes stay harmless.
pub(crate) fn describe(character: char) -> String {
    match character {
        '0'..='9' => format!("the digit {character}"),
        char::REPLACEMENT_CHARACTER => "a byte that is not text".to_owned(),
        _ if character.is_ascii_alphabetic() => format!("the letter {character}"),
        _ if character.is_ascii_graphic() => format!("the character `{character}`"),
        _ => format!("the character U+{:04X}", u32::from(character)),
    }
}

/// The start of some text from a file, fit to print.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(LONGEST).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// `1 row`, `2 rows`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
