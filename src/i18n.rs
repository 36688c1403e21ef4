//! Messages in a person's language. Each language is one folder under `locales/`.

use crate::model::{Localized, Message};
use crate::text;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, File, include_dir};
use std::sync::{LazyLock, OnceLock};

static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");
const FALLBACK: &str = "en";

pub static ENGLISH: LazyLock<Locale> = LazyLock::new(|| Locale::new(Some(FALLBACK)));

pub struct Locale {
    /// May be one that has no messages, and still picks statements and hints.
    language: String,
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

fn files(language: &str) -> impl Iterator<Item = &'static str> {
    let folder = LOCALES.get_dir(language).into_iter();
    folder.flat_map(Dir::files).filter_map(File::contents_utf8)
}

impl Locale {
    /// From a name such as `it`, `it-CH` or `it_IT.UTF-8`; else from the system's.
    pub fn new(name: Option<&str>) -> Self {
        let set = |variable| {
            std::env::var(variable)
                .ok()
                .filter(|value| !value.is_empty())
        };
        let system = || {
            ["LC_ALL", "LC_MESSAGES", "LANG"]
                .into_iter()
                .find_map(set)
                .or_else(sys_locale::get_locale)
        };
        let name = name.map(str::to_owned).or_else(system).unwrap_or_default();
        let language: String = name.chars().take_while(char::is_ascii_alphabetic).collect();
        let language = if (2..=3).contains(&language.len()) {
            language.to_lowercase()
        } else {
            FALLBACK.into()
        };
        Self {
            language,
            bundle: OnceLock::new(),
        }
    }

    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn has_messages(&self) -> bool {
        LOCALES.contains(&self.language)
    }

    fn bundle(&self) -> &FluentBundle<FluentResource> {
        self.bundle.get_or_init(|| {
            let plurals = if self.has_messages() {
                &self.language
            } else {
                FALLBACK
            };
            let mut bundle =
                FluentBundle::new_concurrent(vec![plurals.parse().unwrap_or_default()]);
            bundle.set_use_isolating(false);
            let own = files(&self.language).filter(|_| self.language != FALLBACK);
            for file in files(FALLBACK).chain(own) {
                bundle.add_resource_overriding(
                    FluentResource::try_new(file.to_owned()).unwrap_or_else(|(read, _)| read),
                );
            }
            bundle
        })
    }

    /// One line, with no control character in it.
    pub fn say(&self, message: &Message) -> String {
        let bundle = self.bundle();
        let Some(pattern) = bundle
            .get_message(&message.id)
            .and_then(|entry| entry.value())
        else {
            // A stored result may outlive a message's id.
            let values: Vec<&str> = message
                .args
                .iter()
                .map(|(_, value)| value.as_str())
                .collect();
            return text::escape(format!("{} {}", message.id, values.join(", ")).trim_end());
        };
        let mut args = FluentArgs::new();
        for (name, value) in &message.args {
            match value.parse::<u32>() {
                Ok(number) if name == "count" => args.set("count", number),
                _ => args.set(name.as_ref(), FluentValue::from(text::escape(value))),
            }
        }
        bundle
            .format_pattern(pattern, Some(&args), &mut Vec::new())
            .replace('\n', " ")
    }

    /// For the ids that start with `clap-`. They replace clap's English, so they have none of their own.
    pub fn translation(&self, message: &Message) -> Option<String> {
        let is_translated = self.bundle().has_message(&message.id);
        is_translated.then(|| self.say(message))
    }

    pub fn pick<'a>(&self, text: &'a Localized) -> &'a str {
        text.get(&self.language)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::msg;
    use regex::Regex;
    use std::collections::{BTreeMap, BTreeSet};

    /// The variables of each message.
    fn entries(language: &str) -> BTreeMap<String, BTreeSet<String>> {
        let entry = Regex::new(r"(?m)^([a-z][a-z0-9-]*) =(.*(?:\n .*)*)").unwrap();
        let variable = Regex::new(r"\$[a-z_]+").unwrap();
        let mut entries = BTreeMap::new();
        for found in files(language).flat_map(|file| entry.captures_iter(file)) {
            let variables = variable
                .find_iter(&found[2])
                .map(|name| name.as_str().to_owned())
                .collect();
            assert!(
                entries.insert(found[1].to_owned(), variables).is_none(),
                "{} twice",
                &found[1]
            );
        }
        entries
    }

    #[test]
    fn every_language_has_every_message_with_the_same_variables() {
        for folder in LOCALES.dirs() {
            let language = folder.path().to_str().unwrap();
            for file in files(language) {
                assert!(FluentResource::try_new(file.into()).is_ok(), "{file}");
            }
            let mut theirs = entries(language);
            // The command line's own test holds these to clap's English.
            theirs.retain(|id, _| !id.starts_with("clap-"));
            let ours = entries(FALLBACK);
            let differing: Vec<_> = ours
                .keys()
                .chain(theirs.keys())
                .filter(|id| ours.get(*id) != theirs.get(*id))
                .collect();
            assert!(differing.is_empty(), "{language}: {differing:?}");
        }
    }

    #[test]
    fn every_message_that_the_source_names_exists() {
        let named = Regex::new(r#"msg!\(\s*"([a-z0-9-]+)""#).unwrap();
        let mut known = entries(FALLBACK);
        known.extend(entries("it"));
        let mut unknown = BTreeSet::new();
        for bytes in crate::disk::read_tree("src".as_ref())
            .unwrap()
            .into_values()
        {
            let source = String::from_utf8(bytes).unwrap();
            unknown.extend(
                named
                    .captures_iter(&source)
                    .map(|found| found[1].to_owned())
                    .filter(|id| !known.contains_key(id)),
            );
        }
        assert!(unknown.is_empty(), "{unknown:?}");
    }

    #[test]
    fn arguments_stay_text() {
        let message = msg!(
            "line-differs",
            line = 1,
            expected = "007",
            got = "\x1b[2J{ $line }"
        );
        assert_eq!(
            Locale::new(Some("it_IT.UTF-8")).say(&message),
            r"riga 1: atteso «007», trovato «\x1B[2J{ $line }»"
        );
        assert!(Locale::new(Some("C")).say(&message).starts_with("line 1"));
    }
}
