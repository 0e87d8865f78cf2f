//! What `detect` says beside the profile.

use lifebench_judge::detect::{Hint, Note, Undetected};
use lifebench_programs::{Fault, LastWords};

use crate::{Language, Words, document::indented, say};

impl Words for Note {
    fn words(&self, language: Language) -> String {
        match self {
            Self::KeptToOneSize { refused, kept } => {
                say!(language, "detected-one-size", refused, kept)
            }
            Self::EdgesWrap => say!(language, "detected-torus"),
            Self::SomeEdgesWrap { count } => say!(language, "detected-some-edges-wrap", count),
        }
    }
}

impl Words for Hint {
    fn words(&self, language: Language) -> String {
        match self {
            Self::NoInputArgument => say!(language, "hint-no-input"),
            Self::NoGenerationsArgument => say!(language, "hint-no-generations"),
            Self::NoSizeArguments => say!(language, "hint-no-size"),
            Self::NoSizesGiven => say!(language, "hint-no-sizes-given"),
            Self::AnotherBoardCameBack => say!(language, "hint-another-board"),
            Self::NoTryFinished => say!(language, "hint-no-try-finished"),
        }
    }
}

/// The try that got furthest, without the hints.
pub fn undetected_text(best: &Undetected, language: Language) -> String {
    let sent = match &best.sent {
        Some(excerpt) => excerpt.words(language),
        None => say!(language, "undetected-sent-picture"),
    };
    let ending = match (&best.bad_ending, &best.last_words) {
        (Some(cause), last_words) => {
            Fault { last_words: last_words.clone(), ..cause.clone().into() }.words(language)
        }
        (None, Some(said)) => {
            let cause = say!(language, "undetected-ended-normally");
            say!(language, "fault-with-stderr", cause, text = LastWords::text(said))
        }
        (None, None) => say!(language, "undetected-ended-normally"),
    };
    let mut lines = vec![
        say!(language, "undetected-furthest") + "\n" + &indented(&best.command),
        say!(language, "input-was-sent") + "\n" + &indented(&sent),
        say!(language, "undetected-then", ending) + "\n",
    ];
    let came_back = best.came_back.words(language);
    if came_back.trim().is_empty() {
        lines.push(say!(language, "nothing-came-back") + "\n");
    } else {
        lines.push(say!(language, "this-came-back") + "\n" + &indented(&came_back));
    }
    lines.concat()
}
