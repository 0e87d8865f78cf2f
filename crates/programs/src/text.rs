//! Text that other programs wrote, made fit to read and to show.

use std::borrow::Cow;

/// UTF-8 or marked UTF-16, or else the code page of Western Windows; every line end becomes LF.
pub fn decode(bytes: &[u8]) -> String {
    // A torn last line may end inside a character.
    let whole_lines = &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)];
    let is_utf_8 = std::str::from_utf8(whole_lines).is_ok();
    let encoding = if is_utf_8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Without a terminal's colour and cursor codes.
pub fn without_escapes(text: &str) -> Cow<'_, str> {
    let Some((plain, coded)) = text.split_once('\x1B') else { return text.into() };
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

/// Control codes and the characters that XML forbids become blanks.
pub fn printable(text: &str) -> String {
    let is_unfit =
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}' | '\u{2028}' | '\u{2029}');
    text.chars().map(|c| if is_unfit(c) { ' ' } else { c }).collect()
}

/// The first and the last lines of some output, each cut to fit a page.
pub fn excerpt(bytes: &[u8], most_lines: usize) -> String {
    const LONGEST_LINE: usize = 200;

    let text = String::from_utf8_lossy(bytes);
    let text = without_escapes(&text);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let shown = |line: &&str| {
        let cut = line.chars().nth(LONGEST_LINE).map(|_| '…');
        printable(&line.chars().take(LONGEST_LINE).chain(cut).collect::<String>()) + "\n"
    };
    if lines.len() <= most_lines {
        return lines.iter().map(shown).collect();
    }
    let (first, last) = (&lines[..most_lines / 2], &lines[lines.len() - most_lines / 2..]);
    let gap = format!("… {} more lines …\n", lines.len() - first.len() - last.len());
    first.iter().map(shown).chain([gap]).chain(last.iter().map(shown)).collect()
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
