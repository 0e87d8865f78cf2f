//! Whole sentences and numbers in one language, from a file in `languages/`.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

#[derive(Clone, Debug)]
pub struct Language(BTreeMap<String, String>);

impl FromStr for Language {
    type Err = String;

    /// `pt-BR` and `pt_BR` are `pt`.
    fn from_str(code: &str) -> Result<Self, String> {
        let code = code.split(['-', '_']).next().unwrap_or(code).to_lowercase();
        let known = || {
            format!(
                "choose {}",
                FILES.iter().map(|(code, _)| *code).collect::<Vec<_>>().join(" or ")
            )
        };
        let (_, text) = FILES.iter().find(|(known, _)| *known == code).ok_or_else(known)?;
        toml::from_str(text).map(Self).map_err(|error| error.to_string())
    }
}

impl Default for Language {
    fn default() -> Self {
        "en".parse().expect("English is built in")
    }
}

impl Language {
    pub(crate) fn word(&self, key: &str) -> String {
        self.say(key, &[])
    }

    /// The sentence with each `{name}` filled in, in one pass, so that a value stays text.
    pub(crate) fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let is_one =
            values.iter().any(|(name, value)| *name == "count" && value.to_string() == "1");
        let template =
            self.0.get(&format!("{key}_one")).filter(|_| is_one).unwrap_or_else(|| &self.0[key]);
        let mut parts = template.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |sentence, part| {
            let (name, rest) = part.split_once('}').unwrap_or(("", part));
            let value =
                values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string());
            sentence + &value.unwrap_or_default() + rest
        })
    }

    /// A figure, with this language's decimal mark.
    pub(crate) fn number(&self, figure: impl Display) -> String {
        figure.to_string().replace('.', &self.0["decimal_mark"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_sentence_with_the_same_names() {
        let shape = |language: Language| -> Vec<(String, Vec<String>)> {
            let names = |text: &str| {
                text.split('{')
                    .skip(1)
                    .map(|part| part.split('}').next().unwrap().to_owned())
                    .collect::<std::collections::BTreeSet<_>>()
            };
            language
                .0
                .iter()
                .map(|(key, text)| (key.clone(), names(text).into_iter().collect()))
                .collect()
        };
        for (code, _) in FILES {
            assert_eq!(shape(code.parse().unwrap()), shape(Language::default()), "{code}");
        }
    }
}
