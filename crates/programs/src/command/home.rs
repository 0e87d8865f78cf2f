//! The `~` in a word.

use std::{env, path::is_separator};

/// Expands `~/` at the start of `text` or after its first `=`, within the first `bare` bytes.
pub(super) fn with_home(text: &str, bare: usize) -> String {
    let after_equals = text.find('=').map(|equals| equals + 1);
    for start in [0].into_iter().chain(after_equals) {
        if start < bare
            && let Some(rest) = text[start..].strip_prefix('~')
            && rest.starts_with(is_separator)
            && let Some(home) = env::home_dir()
        {
            return format!("{}{}{rest}", &text[..start], home.display());
        }
    }
    text.to_owned()
}
