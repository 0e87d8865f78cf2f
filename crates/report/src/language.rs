//! The catalogues in `languages/`, in the Fluent format (<https://projectfluent.org>).

use std::{borrow::Cow, fmt::Display, str::FromStr, sync::OnceLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use lifebench_programs::{Statement, units};

/// Each language's code, and the text of its files.
pub(crate) const CATALOGUES: &[(&str, &[&str])] =
    include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The message of this name, with its variables filled in: `say!(language, "name", count = 3, size)`.
///
/// The name is always a literal, so that a test can hold every use against the catalogues.
#[macro_export]
macro_rules! say {
    ($language:expr, $name:literal $(, $variable:ident $(= $value:expr)?)* $(,)?) => {
        $language.message(
            $name,
            &[$((stringify!($variable), &$crate::value_of!($variable $(= $value)?))),*],
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! value_of {
    ($variable:ident) => {
        $variable
    };
    ($variable:ident = $value:expr) => {
        $value
    };
}

/// What can stand in a sentence.
pub trait Words {
    fn words(&self, language: Language) -> String;

    /// A number that a plural can depend on.
    fn count(&self) -> Option<u64> {
        None
    }
}

/// A place in `CATALOGUES`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Language(usize);

impl FromStr for Language {
    type Err = String;

    /// `pt-BR` and `pt_BR` are `pt`.
    fn from_str(code: &str) -> Result<Self, String> {
        let code = code.split(['-', '_']).next().unwrap_or(code).to_lowercase();
        let codes: Vec<&str> = CATALOGUES.iter().map(|(code, _)| *code).collect();
        let place = codes.iter().position(|known| *known == code);
        place.map(Self).ok_or_else(|| format!("choose {}", codes.join(" or ")))
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::english()
    }
}

/// `{ GROUPED($count) }`. Four digits stay ungrouped, as the sizes beside them are.
fn grouped<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    match arguments {
        [FluentValue::Number(count)] if count.value >= 1e4 => {
            units::grouped(count.value as u64).into()
        }
        [other] => other.clone(),
        _ => FluentValue::Error,
    }
}

impl Language {
    /// Also the language of all that is stored for scripts.
    pub fn english() -> Self {
        "en".parse().expect("English is built in")
    }

    pub fn code(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; CATALOGUES.len()] =
            [const { OnceLock::new() }; CATALOGUES.len()];

        BUNDLES[self.0].get_or_init(|| {
            let (code, files) = CATALOGUES[self.0];
            let mut bundle =
                FluentBundle::new_concurrent(vec![code.parse().expect("it is a code")]);
            // The invisible marks round each variable would end up in sheets and commands.
            bundle.set_use_isolating(false);
            // A long message is wrapped in its file, and a page wraps it anew.
            bundle.set_transform(Some(|text| Cow::Owned(text.replace('\n', " "))));
            bundle.add_function("GROUPED", grouped).expect("the name is free");
            for &text in files {
                let resource =
                    FluentResource::try_new(text.to_owned()).expect("a test has parsed it");
                bundle.add_resource(resource).expect("a test has seen no name twice");
            }
            bundle
        })
    }

    /// Use [`say!`]. A test holds that every language has every message.
    #[doc(hidden)]
    pub fn message(self, name: &str, variables: &[(&str, &dyn Words)]) -> String {
        let mut arguments = FluentArgs::new();
        for &(variable, value) in variables {
            match value.count() {
                Some(count) => arguments.set(variable, count),
                None => arguments.set(variable, value.words(self)),
            }
        }
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(name).and_then(|message| message.value()) else {
            return name.to_owned();
        };
        bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    /// A figure, with this language's decimal mark.
    pub(crate) fn number(self, figure: impl Display) -> String {
        figure.to_string().replace('.', &say!(self, "decimal-mark"))
    }

    /// `a`, `a and b`, `a, b and c`.
    pub fn all_of(self, items: impl IntoIterator<Item = impl Words>) -> String {
        self.listed(items, |others, last| say!(self, "list-and", others, last))
    }

    /// `a`, `a or b`, `a, b or c`.
    pub(crate) fn any_of(self, items: impl IntoIterator<Item = impl Words>) -> String {
        self.listed(items, |others, last| say!(self, "list-or", others, last))
    }

    fn listed(
        self,
        items: impl IntoIterator<Item = impl Words>,
        join: impl Fn(String, String) -> String,
    ) -> String {
        let mut items: Vec<String> = items.into_iter().map(|item| item.words(self)).collect();
        match items.pop() {
            Some(last) if !items.is_empty() => join(items.join(", "), last),
            last => last.unwrap_or_default(),
        }
    }
}

impl Words for str {
    fn words(&self, _: Language) -> String {
        self.to_owned()
    }
}

impl Words for String {
    fn words(&self, _: Language) -> String {
        self.clone()
    }
}

/// For a message to choose by.
impl Words for bool {
    fn words(&self, _: Language) -> String {
        if *self { "yes" } else { "no" }.to_owned()
    }
}

impl Words for f64 {
    fn words(&self, language: Language) -> String {
        language.number(self)
    }
}

impl<T: Words + ?Sized> Words for &T {
    fn words(&self, language: Language) -> String {
        T::words(self, language)
    }

    fn count(&self) -> Option<u64> {
        T::count(self)
    }
}

impl<T: Words> Words for Statement<T> {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Fact(fact) => fact.words(language),
            Self::Sentence(sentence) => sentence.clone(),
        }
    }
}

macro_rules! counts {
    ($($integer:ty),*) => {$(
        impl Words for $integer {
            fn words(&self, _: Language) -> String {
                self.to_string()
            }

            fn count(&self) -> Option<u64> {
                u64::try_from(*self).ok()
            }
        }
    )*};
}

counts!(u8, u32, u64, usize, i32, i64);
