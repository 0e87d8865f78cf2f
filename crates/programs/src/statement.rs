//! Something that a stored file says.

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error},
    ser::SerializeMap,
};
use serde_json::Value;

/// In JSON, a fact is `{"fact": …}` and a sentence is a string.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement<T> {
    Fact(T),
    /// What scripts are given, and all that earlier releases stored. It is shown, and never searched.
    Sentence(String),
}

impl<T> From<T> for Statement<T> {
    fn from(fact: T) -> Self {
        Self::Fact(fact)
    }
}

impl<T: Serialize> Serialize for Statement<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sentence(sentence) => output.serialize_str(sentence),
            Self::Fact(fact) => {
                let mut object = output.serialize_map(Some(1))?;
                object.serialize_entry("fact", fact)?;
                object.end()
            }
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Statement<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Value::deserialize(input)? {
            Value::String(sentence) => Ok(Self::Sentence(sentence)),
            Value::Object(mut object) => {
                let fact = object.remove("fact").ok_or_else(|| D::Error::missing_field("fact"))?;
                serde_json::from_value(fact).map(Self::Fact).map_err(D::Error::custom)
            }
            _ => Err(D::Error::custom("expected a sentence or a fact")),
        }
    }
}
