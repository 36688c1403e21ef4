//! A value as text that reads back as an equal value, whatever the order of its sets and maps was.

use super::data::{Dialect, NO_RESULT, Object, Value};
use std::fmt::Write;

pub fn render(value: &Value, dialect: &Dialect) -> String {
    let each = |items: &[Value]| Vec::from_iter(items.iter().map(|it| render(it, dialect)));
    // Shorter first, so that numbers rise.
    let sorted = |mut items: Vec<String>| {
        let number_length = |it: &String| it.bytes().take_while(u8::is_ascii_digit).count();
        items.sort_by(|a, b| (number_length(a), a).cmp(&(number_length(b), b)));
        format!("{{{}}}", items.join(", "))
    };
    match value {
        Value::Null => dialect.null.to_owned(),
        Value::Bool(true) if dialect.capitalises_booleans => "True".to_owned(),
        Value::Bool(false) if dialect.capitalises_booleans => "False".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Integer(digits) => digits.clone(),
        Value::Float(number) => format!("{number:?}"),
        Value::Char(character) => quoted(&character.to_string(), '\''),
        Value::Text(text) => quoted(text, '"'),
        Value::List(items) => format!("[{}]", each(items).join(", ")),
        Value::Tuple(items) if items.len() == 1 => format!("({},)", each(items).concat()),
        Value::Tuple(items) => format!("({})", each(items).join(", ")),
        Value::Set(items) if items.is_empty() && !dialect.declares_results => "set()".to_owned(),
        Value::Set(items) => sorted(each(items)),
        Value::Map(entries) => {
            let entry = |(key, value): &(Value, Value)| {
                format!("{}: {}", render_key(key, dialect), render(value, dialect))
            };
            sorted(entries.iter().map(entry).collect())
        }
        Value::Object(object) if object.is_tuple => {
            format!("tuple({})", render_object(object, dialect))
        }
        Value::Object(object) => render_object(object, dialect),
        Value::Cycle => "...".to_owned(),
        Value::Opaque(what) => format!("<{}>", quoted(what, '"')),
    }
}

/// For people, as C writes an array or a struct: in braces, and in order.
pub fn render_in_braces(value: &Value, dialect: &Dialect) -> String {
    match value {
        Value::Map(entries) if !entries.is_empty() => render(value, dialect),
        _ if value.parts().is_empty() && value.kind() != "list" => render(value, dialect),
        _ => {
            let parts = value
                .parts()
                .into_iter()
                .map(|it| render_in_braces(it, dialect));
            format!("{{{}}}", Vec::from_iter(parts).join(", "))
        }
    }
}

/// A bare name before a colon would be read as text.
fn render_key(key: &Value, dialect: &Dialect) -> String {
    match key {
        Value::Float(number) if !number.is_finite() => format!("({number:?})"),
        _ => render(key, dialect),
    }
}

fn render_object(Object { name, fields, .. }: &Object, dialect: &Dialect) -> String {
    let fields = fields.iter().map(|field| match &field.name {
        Some(name) => format!("{name}={}", render(&field.value, dialect)),
        None => render(&field.value, dialect),
    });
    let fields = Vec::from_iter(fields).join(", ");
    match fields.is_empty()
        && (name.starts_with(char::is_uppercase) || NO_RESULT.contains(&name.as_str()))
    {
        true => name.clone(),
        false => format!("{name}({fields})"),
    }
}

fn quoted(text: &str, quote: char) -> String {
    let mut shown = String::from(quote);
    for character in text.chars() {
        let _ = match character {
            '\n' => write!(shown, "\\n"),
            '\t' => write!(shown, "\\t"),
            '\r' => write!(shown, "\\r"),
            _ if character == quote || character == '\\' => write!(shown, "\\{character}"),
            _ if character.is_control() => write!(shown, "\\x{:02X}", u32::from(character)),
            _ => write!(shown, "{character}"),
        };
    }
    shown.push(quote);
    shown
}
