//! The values of settings that can be written in more than one way.

use super::units::{Percentage, Size, Time};
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::marker::PhantomData;

/// A table that can be shortened to one word.
pub trait Shorthand: Sized {
    type Word: de::DeserializeOwned + JsonSchema;
    fn from_word(word: Self::Word) -> Self;
}

/// Unlike an untagged enum, this keeps the line and the cause of a mistake inside the table.
#[derive(Debug, Clone, PartialEq)]
pub struct WordOrTable<T>(pub T);

impl<'de, T: Shorthand + Deserialize<'de>> Deserialize<'de> for WordOrTable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Shorthand + Deserialize<'de>> de::Visitor<'de> for Either<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a word in quotes, or a table")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
                T::Word::deserialize(word.into_deserializer()).map(T::from_word)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(table))
            }
        }

        deserializer.deserialize_any(Either(PhantomData)).map(Self)
    }
}

impl<T: Shorthand + JsonSchema> JsonSchema for WordOrTable<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("WordOr{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "anyOf": [generator.subschema_for::<T::Word>(), generator.subschema_for::<T>()]
        })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { cpu = \"1s\", memory = \"256MiB\" }"
)]
pub struct LimitKeys {
    /// CPU time, over all the program's processes. By default, 1s.
    pub cpu: Option<Time>,
    /// Time on the clock. By default, twice `cpu` and 3s more.
    pub wall: Option<Time>,
    /// Peak resident memory. By default, 256MiB.
    pub memory: Option<Size>,
    /// What it may print. By default, 8MiB.
    pub output: Option<Size>,
    /// By default, 8MiB.
    pub stack: Option<Size>,
    /// What it may write to files. By default, 64MiB.
    pub disk: Option<Size>,
    /// Processes and threads alive at once. By default, 64.
    pub processes: Option<u32>,
}

/// Text, or `{ file = "…" }` for a file beside exercise.toml.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected the file's text, or { file = \"path\" }"
)]
pub enum ContentValue {
    Text(String),
    File { file: String },
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected the file's text, { file = \"path\" } or { snapshot = true }"
)]
pub enum FileExpectation {
    Given(ContentValue),
    Snapshot { snapshot: bool },
}

/// The exit code that is expected. By default, 0.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a code from 0 to 255, \"nonzero\" or \"any\""
)]
pub enum ExitValue {
    Code(u8),
    Word(ExitWord),
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ExitWord {
    Nonzero,
    Any,
}

/// What is expected on stderr. By default, anything.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected \"any\", \"empty\", \"nonempty\" or { pattern = \"error: [..]\" }"
)]
pub enum StderrValue {
    Word(StderrWord),
    Pattern { pattern: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StderrWord {
    Any,
    Empty,
    Nonempty,
}

/// What a compiler's warnings cost. By default, they are only shown.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected \"show\", \"fail\" or { penalty = \"10%\" }"
)]
pub enum WarningsValue {
    Word(WarningsWord),
    Penalty { penalty: Percentage },
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WarningsWord {
    Show,
    Fail,
}

/// Whether what a program prints to ask for input counts as output. By default, it does.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PromptsValue {
    Compare,
    Ignore,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
pub enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl OneOrMany {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}
