//! Sizes, workloads and names.

use lifebench_engine::{Boundary, Kernel, Rule, Size, Synchronisation};
use lifebench_programs::{Statement, Workload, text::Excerpt};
use serde::Serialize;

use crate::{Language, Words, say, units};

/// The name that scripts know a variant by, which is the same in every language.
pub(crate) fn key_of(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

/// Replaces a fact by its sentence.
pub(crate) fn in_words<T: Words>(statement: &mut Statement<T>, language: Language) {
    *statement = Statement::Sentence(statement.words(language));
}

macro_rules! named_as_in_flags {
    ($($name:ty),*) => {$(
        impl Words for $name {
            fn words(&self, _: Language) -> String {
                self.to_string()
            }
        }
    )*};
}

named_as_in_flags!(Boundary, Kernel, Rule, Synchronisation);

impl Words for Size {
    fn words(&self, _: Language) -> String {
        units::board(*self)
    }
}

impl Words for Workload {
    fn words(&self, language: Language) -> String {
        say!(language, "workload", size = self.size, generations = self.generations)
    }
}

impl Words for std::path::Path {
    fn words(&self, _: Language) -> String {
        self.display().to_string()
    }
}

impl Words for std::path::PathBuf {
    fn words(&self, language: Language) -> String {
        self.as_path().words(language)
    }
}

impl Words for Excerpt {
    fn words(&self, language: Language) -> String {
        match self.omitted_lines {
            0 => self.start.clone(),
            lines => format!("{}{}\n{}", self.start, say!(language, "more-lines", lines), self.end),
        }
    }
}
