//! Bytes into text: reading what people saved, and showing what programs printed.

pub mod lookalikes;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use std::borrow::Cow;
use std::fmt::Write;

const EXCERPT_LINES: usize = 14;
const EXCERPT_COLUMNS: usize = 200;

/// The one place where bytes become text. A BOM names the encoding; without one it is UTF-8, or
/// else Windows-1252. Also names the encoding, unless it was plain UTF-8.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let unmarked = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8);
    let (text, encoding, _) = unmarked.decode(bytes);
    let name = match encoding {
        _ if encoding == UTF_8 => (text.len() != bytes.len()).then_some("UTF-8 BOM"),
        _ if encoding == WINDOWS_1252 => Some("Latin-1"),
        _ => Some("UTF-16"),
    };
    (text, name)
}

/// A text file as a Unix editor would have saved it: with no BOM, no UTF-16 and no CRLF. Data that
/// is not text stays as it is. So do Latin-1's letters, which a program may be meant to read.
pub fn as_unix(bytes: Vec<u8>) -> Vec<u8> {
    let has_bom = Encoding::for_bom(&bytes).is_some();
    if !has_bom && memchr::memchr(b'\r', &bytes).is_none() {
        return bytes;
    }
    let text = decode(&bytes).0;
    if !is_text(&text) {
        return bytes;
    }
    let mut bytes = if has_bom {
        text.into_owned().into_bytes()
    } else {
        bytes
    };
    let mut next = bytes.clone().into_iter().skip(1);
    bytes.retain(|&byte| next.next() != Some(b'\n') || byte != b'\r');
    bytes
}

/// Whether a person could have typed this. Most pairs of bytes are some letter in UTF-16, so
/// data that happens to start like a BOM is told by its lack of any space, digit or line end.
fn is_text(text: &str) -> bool {
    let is_data = |c: char| {
        c == char::REPLACEMENT_CHARACTER
            || (c.is_ascii_control() && !matches!(c, '\t'..='\r' | '\x1b'))
    };
    !text.contains(is_data) && (text.is_empty() || text.contains(|c: char| c.is_ascii()))
}

/// One line that is safe to show: control characters and bytes that are not UTF-8 are escaped.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                '\n' => write!(shown, "\\n"),
                '\r' => write!(shown, "\\r"),
                '\t' => write!(shown, "\\t"),
                '\0'..='\x1f' | '\x7f' => write!(shown, "\\x{:02X}", u32::from(character)),
                _ if is_invisible(character) => write!(shown, "\\u{{{:X}}}", u32::from(character)),
                _ => write!(shown, "{character}"),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02X}");
        }
    }
    shown
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{80}'..='\u{a0}' | '\u{ad}' | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202f}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// At most `columns` characters of `escape`, ending in `…` if there were more.
pub fn clip(bytes: impl AsRef<[u8]>, columns: usize) -> String {
    let bytes = bytes.as_ref();
    let mut shown = escape(&bytes[..bytes.len().min(4 * columns + 8)]);
    if let Some((end, _)) = shown.char_indices().nth(columns) {
        shown.truncate(end);
        shown.push('…');
    }
    shown
}

/// A word or line, short enough to stand in a sentence.
pub fn snippet(bytes: impl AsRef<[u8]>) -> String {
    clip(bytes, 60)
}

/// The first lines of a text, each safe to show, and how many more there are.
pub fn excerpt(bytes: impl AsRef<[u8]>) -> String {
    let mut lines = lines(bytes.as_ref());
    let mut shown: Vec<String> = lines
        .by_ref()
        .take(EXCERPT_LINES)
        .map(|line| clip(line, EXCERPT_COLUMNS))
        .collect();
    match lines.count() {
        0 => {}
        more => shown.push(format!("… (+{more})")),
    }
    shown.join("\n")
}

/// The lines without their `\n`. A final `\n` ends the last line and starts no other.
pub fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    bytes
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

/// The runs of bytes between white space.
pub fn words(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    bytes
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}

/// The known name that a mistyped one most likely means.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// Any text as a Markdown code block, which nothing in the text can close.
pub fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    let text = text.strip_suffix('\n').unwrap_or(text);
    format!("{fence}{language}\n{text}\n{fence}\n")
}

/// In the largest binary unit that fits, up to MiB.
pub fn size(bytes: u64) -> String {
    let (unit, name) = [(1 << 20, "MiB"), (1 << 10, "KiB")]
        .into_iter()
        .find(|(unit, _)| bytes >= *unit)
        .unwrap_or((1, "B"));
    format!("{} {name}", points(bytes as f64 / unit as f64))
}

/// A score with at most two decimals, and none that it does not need.
pub fn points(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Points that are added or taken off.
pub fn signed(value: f64) -> String {
    let sign = if value > 0.0 { "+" } else { "" };
    format!("{sign}{}", points(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_from_other_editors_read_as_clean_ones() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [
            "perché\r\n2\r\n".into(),
            "\u{feff}perché\n2\n".into(),
            utf16("\u{feff}perché\r\n2\r\n"),
        ] {
            assert_eq!(as_unix(saved), "perché\n2\n".as_bytes());
        }
        assert_eq!(decode(b"perch\xe9").0, "perché");
        assert_eq!(as_unix(b"\xe9\ra".into()), b"\xe9\ra");
    }

    #[test]
    fn data_that_is_not_text_is_never_touched() {
        for data in [
            &b"\x01\x02\r\n\x03\x80"[..],
            b"\xff\xfe\x01\x02\x03\x04",
            b"\xff\xfeA\0\0\0",
            b"\xff\xfeA\0B",
            b"\xfe\xff\0A\xd8\0",
            b"\xef\xbb\xbf\xff\r\n",
            b"\x89PNG\r\n\x1a\n",
            // Four numbers of 16 bits.
            b"A\0B\0C\0D\0",
        ] {
            assert_eq!(as_unix(data.into()), data);
        }
        let mut random = fastrand::Rng::with_seed(1);
        for start in [&b"\r\n"[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"].repeat(200) {
            let mut data = start.to_vec();
            data.extend((0..512).map(|_| random.u8(..)));
            assert_eq!(as_unix(data.clone()), data);
        }
        assert_eq!(as_unix(b"perch\xe9\r\n".into()), b"perch\xe9\n");
    }

    #[test]
    fn invisible_bytes_are_shown() {
        assert_eq!(escape(b"a\0\x1b[1m\xe8\r"), r"a\x00\x1B[1m\xE8\r");
        assert_eq!(escape("è\u{202e}"), r"è\u{202E}");
        assert_eq!(clip("èèèè", 3), "èèè…");
        assert!(excerpt("x\n".repeat(20)).ends_with("x\n… (+6)"));
    }
}
