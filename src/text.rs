//! Bytes into text: reading what people saved, and showing what programs printed.

use std::borrow::Cow;
use std::fmt::Write;

const EXCERPT_LINES: usize = 14;
const EXCERPT_COLUMNS: usize = 200;

/// Decodes UTF-8 or UTF-16, with or without a BOM, and takes anything else for Windows-1252.
/// Also names the encoding, unless it was plain UTF-8.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let (encoding, skip) = encoding_rs::Encoding::for_bom(bytes)
        .or_else(|| unmarked_utf16(bytes).map(|encoding| (encoding, 0)))
        .unwrap_or((encoding_rs::UTF_8, 0));
    let body = &bytes[skip..];
    if encoding != encoding_rs::UTF_8 {
        return (encoding.decode_without_bom_handling(body).0, Some("UTF-16"));
    }
    match str::from_utf8(body) {
        Ok(text) => (text.into(), (skip > 0).then_some("UTF-8 BOM")),
        Err(_) => {
            let text = encoding_rs::WINDOWS_1252.decode_without_bom_handling(body);
            (text.0, Some("Latin-1"))
        }
    }
}

/// Mostly-ASCII UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let sample = &pairs[..pairs.len().min(64)];
    let mostly = |zero: usize| {
        let plain = |pair: &&[u8; 2]| pair[zero] == 0 && pair[1 - zero] >= b'\t';
        odd.is_empty()
            && sample.len() >= 4
            && sample.iter().filter(plain).count() * 10 >= sample.len() * 9
    };
    [(1, encoding_rs::UTF_16LE), (0, encoding_rs::UTF_16BE)]
        .into_iter()
        .find_map(|(zero, encoding)| mostly(zero).then_some(encoding))
}

/// A text file as a Unix editor would have saved it. Bytes that are not UTF-8 stay as they are,
/// since a program may be meant to read or print them.
pub fn as_unix(bytes: Vec<u8>) -> Vec<u8> {
    let mut bytes = match decode(&bytes) {
        (text, Some("UTF-16" | "UTF-8 BOM")) => text.into_owned().into_bytes(),
        _ => bytes,
    };
    if bytes.contains(&b'\r') && !bytes.contains(&0) {
        let mut next = bytes.clone().into_iter().skip(1);
        bytes.retain(|&byte| next.next() != Some(b'\n') || byte != b'\r');
    }
    bytes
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

/// A score with at most two decimals, and none that it does not need.
pub fn points(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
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
            utf16("perché\n2\n"),
        ] {
            assert_eq!(as_unix(saved), "perché\n2\n".as_bytes());
        }
        assert_eq!(decode(b"perch\xe9").0, "perché");
        assert_eq!(as_unix(b"\xe9\ra".into()), b"\xe9\ra");
    }

    #[test]
    fn invisible_bytes_are_shown() {
        assert_eq!(escape(b"a\0\x1b[1m\xe8\r"), r"a\x00\x1B[1m\xE8\r");
        assert_eq!(escape("è\u{202e}"), r"è\u{202E}");
        assert_eq!(clip("èèèè", 3), "èèè…");
        assert!(excerpt("x\n".repeat(20)).ends_with("x\n… (+6)"));
    }
}
