//! Serde for the engine's types, by the names that the flags use.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serializer, de::Error};

pub fn serialize<S: Serializer>(value: &impl Display, output: S) -> Result<S::Ok, S::Error> {
    output.collect_str(value)
}

pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    input: D,
) -> Result<T, D::Error> {
    String::deserialize(input)?.parse().map_err(D::Error::custom)
}

pub mod list {
    use super::*;

    pub fn serialize<S: Serializer>(values: &[impl Display], output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(values.iter().map(ToString::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        input: D,
    ) -> Result<Vec<T>, D::Error> {
        Vec::<Spelling>::deserialize(input)?.into_iter().map(Spelling::parse).collect()
    }
}

pub mod option {
    use super::*;

    pub fn serialize<S: Serializer>(
        value: &Option<impl Display>,
        output: S,
    ) -> Result<S::Ok, S::Error> {
        serde::Serialize::serialize(&value.as_ref().map(ToString::to_string), output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        input: D,
    ) -> Result<Option<T>, D::Error> {
        Option::<Spelling>::deserialize(input)?.map(Spelling::parse).transpose()
    }
}

/// People write a size as `360` as readily as `"360"`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes")]
enum Spelling {
    Text(String),
    Number(u64),
}

impl Spelling {
    fn parse<T: FromStr<Err: Display>, E: Error>(self) -> Result<T, E> {
        match self {
            Self::Text(text) => text.parse().map_err(E::custom),
            Self::Number(number) => number.to_string().parse().map_err(E::custom),
        }
    }
}
