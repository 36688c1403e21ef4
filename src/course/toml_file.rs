//! A TOML file of the course: read in spite of its mistakes, so that all are reported at once.

use super::problem::Problem;
use super::unknown_name::unknown;
use crate::{disk, text};
use serde::de::DeserializeOwned;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

/// Each one costs another reading of the file.
const MOST_MISTAKES: usize = 40;

#[derive(Debug, Default)]
pub struct TomlFile {
    pub path: PathBuf,
    pub text: String,
}

impl TomlFile {
    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(Self {
            text: text::decode(&disk::read(path)?).0.replace("\r\n", "\n"),
            path: path.to_owned(),
        })
    }

    pub fn tree(&self) -> DeValue<'_> {
        DeValue::Table(DeTable::parse_recoverable(&self.text).0.into_inner())
    }

    /// Reads the file without its faulty keys. Gives nothing if it is not TOML at all.
    pub fn parse<T: DeserializeOwned>(&self, problems: &mut Vec<Problem>) -> Option<T> {
        let mut faulty: Vec<Range<usize>> = Vec::new();
        while faulty.len() < MOST_MISTAKES {
            let (mut table, syntax) = DeTable::parse_recoverable(&self.text);
            if !syntax.is_empty() {
                let mut found: Vec<Problem> =
                    syntax.iter().map(|error| self.problem(error)).collect();
                found.sort_by_key(|problem| problem.line);
                found.dedup_by_key(|problem| problem.line);
                problems.extend(found.into_iter().take(MOST_MISTAKES));
                return None;
            }
            if !faulty.iter().all(|span| remove(table.get_mut(), span)) {
                return None;
            }
            match T::deserialize(Deserializer::from(table)) {
                Ok(value) => return Some(value),
                Err(error) => {
                    problems.push(self.problem(&error));
                    faulty.push(error.span()?);
                }
            }
        }
        None
    }

    fn problem(&self, error: &toml::de::Error) -> Problem {
        self.problem_at(error.span(), &reword(error.message()))
    }

    pub fn problem_at(&self, span: Option<Range<usize>>, message: &str) -> Problem {
        Problem::new(&self.path, &self.text, span, message)
    }
}

/// Removes the innermost key that a span points at.
fn remove(table: &mut DeTable<'_>, span: &Range<usize>) -> bool {
    fn remove_within(value: &mut Spanned<DeValue<'_>>, span: &Range<usize>) -> bool {
        match value.get_mut() {
            DeValue::Table(table) => remove(table, span),
            DeValue::Array(items) => items.iter_mut().any(|item| remove_within(item, span)),
            _ => false,
        }
    }
    if table
        .iter_mut()
        .any(|(_, value)| remove_within(value, span))
    {
        return true;
    }
    let found = table
        .iter()
        .find(|(key, value)| key.span() == *span || value.span().contains(&span.start));
    found
        .map(|(key, _)| key.clone())
        .is_some_and(|key| table.remove(&key).is_some())
}

/// Serde's words, in an instructor's.
pub fn reword(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let kind = match message.split(" `").next() {
        Some("unknown field") => "key",
        Some("unknown variant") => "value",
        Some("missing field") => return message.replace("missing field", "missing key"),
        _ => {
            let plain = [
                ("a sequence", "a list, as in [\"a\", \"b\"]"),
                ("a map", "a table"),
                ("a string", "a string, in quotes"),
                ("a boolean", "true or false"),
                ("f64", "a number"),
                ("i64", "a whole number"),
                ("u32", "a whole number from 0"),
                ("usize", "a whole number from 0"),
            ];
            let swap = |(ours, theirs): &(&str, &str)| {
                let found = message.strip_suffix(&format!("expected {ours}"))?;
                Some(format!("{found}expected {theirs}"))
            };
            return plain
                .iter()
                .find_map(swap)
                .unwrap_or_else(|| message.to_owned());
        }
    };
    let typed = quoted.next().unwrap_or_default();
    unknown(kind, typed, &quoted.collect::<Vec<_>>())
}
