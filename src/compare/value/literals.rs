//! Numbers and quoted text, as any of the languages writes them. Each reader takes its literal off
//! the front of the text.

use super::data::Value;
use regex::Regex;
use std::sync::LazyLock;

/// Without its sign and its suffix.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x-u)^
        (?: 0[xXoObB][0-9a-fA-F_]+ | (?: [0-9][0-9_']* (?:\.[0-9_]*)? | \.[0-9][0-9_]* ) (?:[eE][+-]?[0-9]+)? )";
    Regex::new(pattern).expect("a fixed pattern")
});

pub fn number(rest: &mut &str) -> Option<Value> {
    // Most numbers are a few digits, and a list may hold a million.
    let plain = rest.bytes().take_while(u8::is_ascii_digit).count();
    let length = match rest.as_bytes().get(plain) {
        None | Some(b',' | b']' | b'}' | b')' | b':') if plain > 0 => plain,
        _ => NUMBER.find(rest)?.end(),
    };
    let (written, after) = rest.split_at(length);
    let suffix = &after[..after.bytes().take_while(u8::is_ascii_alphanumeric).count()];
    let digits = written.replace(['_', '\''], "").to_ascii_lowercase();
    let is_float = match &*suffix.to_ascii_lowercase() {
        "f" | "d" | "f32" | "f64" => true,
        "" | "n" | "l" | "ll" | "u" | "ul" | "ull" | "lu" | "isize" | "usize" => false,
        sized
            if matches!(
                sized.strip_prefix(['i', 'u'])?,
                "8" | "16" | "32" | "64" | "128"
            ) =>
        {
            false
        }
        _ => return None,
    };
    let in_base = |base| Some(u128::from_str_radix(&digits[2..], base).ok()?.to_string());
    let value = match digits.get(..2) {
        Some("0x") => Value::Integer(in_base(16)?),
        Some("0o") => Value::Integer(in_base(8)?),
        Some("0b") => Value::Integer(in_base(2)?),
        _ if is_float || digits.contains(['.', 'e']) => Value::Float(digits.parse().ok()?),
        // Octal in some languages, and decimal in others.
        Some(start) if start.starts_with('0') => return None,
        _ => Value::Integer(digits),
    };
    *rest = &after[suffix.len()..];
    Some(value)
}

/// The text starts at the opening quote. Nothing if there is no closing one, or an escape is broken.
pub fn quoted(rest: &mut &str, is_raw: bool) -> Option<Value> {
    let quote = match rest.get(..3) {
        Some(triple @ ("\"\"\"" | "'''")) => triple,
        _ => rest.get(..1)?,
    };
    let (mut inside, mut text) = (&rest[quote.len()..], String::new());
    while !inside.starts_with(quote) {
        match take_char(&mut inside)? {
            '\\' if !is_raw => escape(&mut inside, &mut text)?,
            plain => text.push(plain),
        }
    }
    *rest = &inside[quote.len()..];
    let mut characters = text.chars();
    Some(match (quote, characters.next(), characters.next()) {
        ("'", Some(only), None) => Value::Char(only),
        _ => Value::Text(text),
    })
}

fn take_char(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

fn take_hex(rest: &mut &str, length: usize) -> Option<u32> {
    let (digits, after) = rest.split_at_checked(length)?;
    *rest = after;
    u32::from_str_radix(digits, 16).ok()
}

/// Adds what follows a backslash.
fn escape(rest: &mut &str, text: &mut String) -> Option<()> {
    let code = match take_char(rest)? {
        'n' => 10,
        't' => 9,
        'r' => 13,
        'a' => 7,
        'b' => 8,
        'f' => 12,
        'v' => 11,
        'x' => take_hex(rest, 2)?,
        'U' => take_hex(rest, 8)?,
        'u' if let Some(inner) = rest.strip_prefix('{') => {
            let (digits, after) = inner.split_once('}')?;
            *rest = after;
            u32::from_str_radix(digits, 16).ok()?
        }
        'u' => utf16(rest)?,
        first @ '0'..='7' => {
            let is_octal = |byte: &u8| (b'0'..=b'7').contains(byte);
            let (more, after) = rest.split_at(rest.bytes().take(2).take_while(is_octal).count());
            *rest = after;
            u32::from_str_radix(&format!("{first}{more}"), 8).ok()?
        }
        itself @ ('\\' | '"' | '\'' | '`' | '/') => itself.into(),
        // As in Python, where "\d" is two characters.
        other => {
            text.push('\\');
            other.into()
        }
    };
    text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
    Some(())
}

/// Four digits, and a second escape if the two are a surrogate pair.
fn utf16(rest: &mut &str) -> Option<u32> {
    let high = take_hex(rest, 4)?;
    if let (0xD800..0xDC00, Some(mut after)) = (high, rest.strip_prefix("\\u"))
        && let Some(low @ 0xDC00..0xE000) = take_hex(&mut after, 4)
    {
        *rest = after;
        return Some(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00));
    }
    Some(high)
}
