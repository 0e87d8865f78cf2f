//! What a run's time is lost to.

use lifebench_harness::limits::Limit;

use crate::{Language, Words, say};

impl Words for Limit {
    fn words(&self, language: Language) -> String {
        match self {
            Self::StartUp => say!(language, "limit-start-up"),
            Self::Meetings => say!(language, "limit-meetings"),
            Self::UnevenWork => say!(language, "limit-uneven-work"),
            Self::Contention => say!(language, "limit-contention"),
            Self::TooFewCores => say!(language, "limit-too-few-cores"),
        }
    }
}

/// In the order of a split's shares.
pub(crate) fn names_of_shares(language: Language) -> Vec<String> {
    let mut names = vec![say!(language, "share-ideal")];
    names.extend(Limit::ALL.map(|limit| limit.words(language)));
    names.push(say!(language, "share-unclear"));
    names
}
