//! Words for people, kept apart from any one human language until they are shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// An entry of `locales/*/*.ftl` and its arguments. Build one with `msg!`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Message {
    pub id: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<(Cow<'static, str>, String)>,
}

impl Message {
    /// Adds an argument, or replaces the one of that name.
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl ToString) -> Self {
        let name = name.into();
        self.args.retain(|(other, _)| *other != name);
        self.args.push((name, value.to_string()));
        self
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        let found = self.args.iter().find(|(other, _)| other == name);
        found.map(|(_, value)| value.as_str())
    }
}

/// `msg!("line-differs", line = 3, got = text)`
macro_rules! msg {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::model::Message {
            id: $id.into(),
            args: vec![$((stringify!($name).into(), $value.to_string())),*],
        }
    };
}
pub(crate) use msg;

/// An instructor's text: one string, or one for each language, as in `{ en = "…", it = "…" }`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a string, or one for each language: { en = \"…\", it = \"…\" }"
)]
pub enum Localized {
    Plain(String),
    ByLanguage(BTreeMap<String, String>),
}

impl Localized {
    pub fn get(&self, language: &str) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::ByLanguage(texts) => texts
                .get(language)
                .or_else(|| texts.get("en"))
                .or_else(|| texts.values().next())
                .map_or("", String::as_str),
        }
    }
}
