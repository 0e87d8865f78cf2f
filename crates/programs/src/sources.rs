//! The source files in a folder, in the languages that courses use.

use std::{fs, path::Path, sync::LazyLock};

use regex_lite::Regex;

use crate::{program::files_below, text};

/// A larger one is generated, or data.
const LARGEST_BYTES: u64 = 1 << 20;
const MOST_FILES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    /// A header of either.
    Header,
    Java,
    CSharp,
    Python,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "c" => Some(Self::C),
            "C" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "h" | "hh" | "hpp" => Some(Self::Header),
            "java" => Some(Self::Java),
            "cs" => Some(Self::CSharp),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// From the folder, with `/` between its parts.
    pub name: String,
    pub language: Language,
    /// A character for each byte of the file, with blanks for all that are not ASCII.
    pub text: String,
    /// The same, with blanks for comments and strings too.
    pub code: String,
    /// The lines of `text` that may name another source.
    pub imports: Vec<String>,
    pub is_utf_8: bool,
}

fn without_comments_and_strings(text: &str, language: Language) -> String {
    static IN_C: LazyLock<Regex> = LazyLock::new(|| {
        text::regex(r#"//[^\n]*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#)
    });
    static IN_PYTHON: LazyLock<Regex> = LazyLock::new(|| {
        text::regex(r#"#[^\n]*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#)
    });
    let pattern = if language == Language::Python { &IN_PYTHON } else { &IN_C };
    let blanked = |found: &regex_lite::Captures<'_>| found[0].replace(|c| c != '\n', " ");
    pattern.replace_all(text, blanked).into_owned()
}

impl Source {
    pub fn new(name: &str, language: Language, bytes: &[u8]) -> Self {
        let text: String = bytes
            .iter()
            .map(|&byte| if byte.is_ascii() { char::from(byte) } else { ' ' })
            .collect();
        let code = without_comments_and_strings(&text, language);
        let may_import = |line: &&str| line.contains("import") || line.contains("include");
        Self {
            imports: text.lines().filter(may_import).map(String::from).collect(),
            name: name.to_owned(),
            language,
            text,
            code,
            is_utf_8: str::from_utf8(bytes).is_ok(),
        }
    }

    /// Empty for a file at the top.
    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or("", |(stem, _)| stem)
    }
}

/// In the order of their names. What tools have generated is left out.
pub fn below(folder: &Path) -> Vec<Source> {
    let read = |path: &Path| {
        let language = Language::of(path)?;
        let name = path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        let is_generated =
            name.split('/').any(|part| ["obj", "CMakeFiles", "__MACOSX"].contains(&part));
        let found = fs::symlink_metadata(path).ok()?;
        if is_generated || !found.is_file() || found.len() > LARGEST_BYTES {
            return None;
        }
        Some(Source::new(&name, language, &fs::read(path).ok()?))
    };
    files_below(folder, usize::MAX).filter_map(|path| read(&path)).take(MOST_FILES).collect()
}
