//! A course's TOML, laid out as a person would write it.

use super::tree::Blob;
use super::{Result, refuse};
use std::path::Path;
use toml::{Table, Value};

/// The keys whose members get a `[key.member]` section each.
const SECTIONED: [&str; 2] = ["language", "assignment"];

/// An empty table if there is no such file.
pub fn read(path: &Path) -> Result<Table> {
    if !path.exists() {
        return Ok(Table::new());
    }
    match Blob::Copy(path.to_owned()).read()?.parse() {
        Ok(table) => Ok(table),
        Err(error) => refuse!("{}: {error}", path.display()),
    }
}

pub fn render(table: &Table) -> String {
    let (mut top, mut sections) = (String::new(), String::new());
    for (name, value) in table {
        let headed: Vec<(String, &Value)> = match value {
            Value::Array(items) => items
                .iter()
                .map(|item| (format!("[[{name}]]"), item))
                .collect(),
            Value::Table(members) if SECTIONED.contains(&name.as_str()) => {
                let headed =
                    |(member, item): (&String, _)| (format!("[{name}.{}]", key(member)), item);
                members.iter().map(headed).collect()
            }
            _ => Vec::new(),
        };
        if headed.is_empty() || !headed.iter().all(|(_, item)| item.is_table()) {
            top += &line((name, value));
            continue;
        }
        for (heading, item) in headed {
            sections += &format!("\n{heading}\n");
            sections.extend(item.as_table().into_iter().flatten().map(line));
        }
    }
    (top + &sections).trim_start().to_owned()
}

fn line((name, value): (&String, &Value)) -> String {
    format!("{} = {}\n", key(name), inline(value))
}

fn key(name: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    match !name.is_empty() && name.chars().all(is_bare) {
        true => name.to_owned(),
        false => quoted(name),
    }
}

/// Texts stay on one line, where no editor can trim their spaces or change their line ends.
fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Datetime(moment) => moment.to_string(),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(inline).collect::<Vec<_>>().join(", ")
        ),
        Value::Table(table) => {
            let pair = |(name, value): (&String, _)| format!("{} = {}", key(name), inline(value));
            format!(
                "{{ {} }}",
                table.iter().map(pair).collect::<Vec<_>>().join(", ")
            )
        }
        other => other.to_string(),
    }
}

/// A JSON string is a TOML string, but for DEL.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\x7f', "\\u007F")
}

/// A whole number is written as one.
pub fn number(value: f64) -> Value {
    match value.fract() == 0.0 && value.abs() < 1e15 {
        true => Value::Integer(value as i64),
        false => Value::Float(value),
    }
}

/// `table! { "mode" => "tokens", "ignore_case" => true }`
macro_rules! table {
    ($($key:expr => $value:expr),* $(,)?) => {
        toml::Table::from_iter([$(($key.to_string(), toml::Value::from($value))),*])
    };
}
pub(super) use table;

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_reads_back_as_it_was(text in "[\\x00-\\x7fè\u{feff}\u{2028}]{0,12}") {
            let case = table! { "stdin" => text.as_str(), "files" => table! { text => "x" } };
            let whole = table! {
                "args" => vec![text.as_str()],
                "language" => table! { text => table! { "run" => vec!["a"] } },
                "case" => vec![case.clone(), case],
            };
            prop_assert_eq!(render(&whole).parse::<Table>(), Ok(whole));
        }
    }

    #[test]
    fn a_deadline_stays_a_moment() {
        let written = "scale = 30\n\n[assignment.lab]\nexercises = { sum = 1.5 }\ndeadline = 2026-11-19T23:59:00+01:00\n";
        assert_eq!(render(&written.parse().unwrap()), written);
    }
}
