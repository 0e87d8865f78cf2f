//! `--language`, which several commands take.

use clap::Args;
use lifebench_report::Language;

use crate::console;

#[derive(Args, Clone, Debug, Default)]
pub struct LanguageFlag {
    /// The language of the messages and the pages: en or pt (português) [default: en]
    #[arg(long, value_name = "CODE")]
    pub language: Option<Language>,
}

impl LanguageFlag {
    /// From here on, the console's own words are in this language too.
    pub(crate) fn adopt(&self) -> Language {
        let language = self.language.unwrap_or_default();
        console::speak(language);
        language
    }

    /// The language of a folder's pages: the flag's, or else the one that it was measured with.
    pub(crate) fn or_stored(&self, code: Option<&str>) -> Language {
        self.language.or_else(|| code?.parse().ok()).unwrap_or_default()
    }

    /// What a command that we suggest needs at its end.
    pub(crate) fn repeated(&self) -> String {
        self.language.map(|language| format!(" --language {}", language.code())).unwrap_or_default()
    }
}
