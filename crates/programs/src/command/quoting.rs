//! Words from a line and back. The crates for this do not say which part of a word was quoted, which
//! `~` and `NAME=` depend on, and take Windows' backslashes for escapes.

pub(super) struct Word {
    pub(super) text: String,
    /// The text up to the first quote or escape.
    pub(super) bare_start: String,
}

pub(super) fn split(line: &str, is_for_windows: bool) -> Result<Vec<Word>, String> {
    let (mut words, mut characters) = (Vec::new(), line.chars().peekable());
    loop {
        while characters.next_if(|c| c.is_whitespace()).is_some() {}
        if characters.peek().is_none_or(|&c| c == '#') {
            return Ok(words);
        }
        let (mut text, mut bare_length, mut quote) = (String::new(), None, None);
        while let Some(character) = characters.next_if(|c| quote.is_some() || !c.is_whitespace()) {
            match (character, quote) {
                ('\0', _) => return Err("the command holds a zero byte".to_owned()),
                ('\'' | '"', None) => quote = Some(character),
                _ if Some(character) == quote => quote = None,
                ('\\', None) if !is_for_windows => {
                    bare_length.get_or_insert(text.len());
                    text.extend(characters.next().filter(|&c| c != '\n'));
                }
                ('\\', Some('"')) if !is_for_windows => {
                    text.push(characters.next_if(|c| "\\\"$`".contains(*c)).unwrap_or('\\'));
                }
                _ => text.push(character),
            }
            bare_length = bare_length.or(quote.map(|_| text.len()));
        }
        if quote.is_some() {
            return Err("the command has a quote that is not closed".to_owned());
        }
        if bare_length.is_none() || !text.is_empty() || !line.contains("\\\n") {
            words.push(Word {
                bare_start: text[..bare_length.unwrap_or(text.len())].to_owned(),
                text,
            });
        }
    }
}

fn is_plain(word: &str, also: &str) -> bool {
    !word.is_empty()
        && word.chars().all(|c| c.is_alphanumeric() || "=./_-:~+@".contains(c) || also.contains(c))
}

/// A word as this system's shell reads it back: `cmd` on Windows, and `sh` elsewhere.
pub fn quote(word: &str) -> String {
    if cfg!(windows) { quote_for_cmd(word) } else { quote_for_sh(word) }
}

fn quote_for_sh(word: &str) -> String {
    // A placeholder needs no quotes, but a comma in braces would be expanded.
    match word.strip_prefix("~/") {
        _ if is_plain(word, "{}") || is_plain(word, ",") => word.to_owned(),
        Some(rest) => format!("~/{}", quote_for_sh(rest)),
        None => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

fn quote_for_cmd(word: &str) -> String {
    if is_plain(word, "{}\\,") {
        return word.to_owned();
    }
    // A backslash before the closing quote would escape it.
    let last_slashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{}{last_slashes}\"", word.replace('"', "\"\""))
}

/// Words as a COMMAND, which splits into them again on any system.
pub fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let one = |word: &str| quote_for_sh(word).replace(r"'\''", "'\"'\"'");
    words.into_iter().map(|word| one(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(line: &str, is_for_windows: bool) -> Vec<String> {
        split(line, is_for_windows).unwrap().into_iter().map(|word| word.text).collect()
    }

    #[test]
    fn backslashes_escape_only_outside_windows() {
        let line = r#"a\ b 'c\d' "e\\f" ''"#;
        assert_eq!(texts(line, false), ["a b", r"c\d", r"e\f", ""]);
        assert_eq!(texts(line, true), [r"a\", "b", r"c\d", r"e\\f", ""]);
    }

    #[test]
    fn joined_words_split_into_themselves() {
        let words = ["it's", "a \"b\"", r"C:\x y\", "$HOME", "{a,b}", "", "#", "{input}"];
        for is_for_windows in [false, true] {
            assert_eq!(texts(&join(words), is_for_windows), words);
        }
        assert_eq!(
            [r"C:\a", r"a b\", "x&y"].map(quote_for_cmd),
            [r"C:\a", r#""a b\\""#, "\"x&y\""]
        );
    }
}
