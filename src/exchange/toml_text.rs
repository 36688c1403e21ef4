//! A course's TOML, laid out as a person would write it.

use super::tree::Blob;
use super::{Result, refuse};
use std::mem;
use std::path::Path;
use toml::{Table, Value};
use toml_edit::{DocumentMut, InlineTable, Item, Value as Edited};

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
    let mut document = DocumentMut::new();
    for (name, value) in table {
        document[name] = match Item::Value(inline(value)).into_array_of_tables() {
            Ok(tables) => tables.into(),
            Err(Item::Value(Edited::InlineTable(members))) if SECTIONED.contains(&&**name) => {
                sections(members)
            }
            Err(other) => other,
        };
    }
    document.to_string().trim_start().to_owned()
}

fn sections(members: InlineTable) -> Item {
    let mut table = members.into_table();
    for (_, member) in table.iter_mut() {
        *member = mem::take(member)
            .into_table()
            .map_or_else(|it| it, Item::Table);
    }
    table.set_implicit(!table.is_empty());
    table.into()
}

/// Texts stay on one line, where no editor can trim their spaces or change their line ends.
fn inline(value: &Value) -> Edited {
    match value {
        Value::String(text) => quoted(text).parse().unwrap_or_else(|_| text.into()),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(moment) => (*moment).into(),
        Value::Array(items) => items.iter().map(inline).collect(),
        Value::Table(table) => table.iter().map(|(key, it)| (key, inline(it))).collect(),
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
