//! Highlighted source as HTML, one element a line. `templates/listing.css` styles it.

use crate::language::highlight::{self, Span, Style};
use crate::text;
use askama::filters::{Html, escape};

/// A longer line is cut, and ends in `…`.
const MOST_COLUMNS: usize = 1_000;

/// Each line of `str::lines` as a `<div class="line">`, for a `<div class="listing">`.
pub fn lines(path: &str, text: &str) -> Vec<String> {
    let line = |(at, spans): (usize, Vec<Span>)| {
        let (number, code) = (at + 1, code(&spans));
        format!(r#"<div class="line" data-line="{number}"><code>{code}</code></div>"#)
    };
    let lines = highlight::lines(path, text).into_iter();
    lines.enumerate().map(line).collect()
}

/// A line of source with its control characters spelled out, but for tabs.
pub fn visible(line: &str) -> String {
    Vec::from_iter(line.split('\t').map(text::escape)).join("\t")
}

fn code(spans: &[Span]) -> String {
    let (mut html, mut room) = (String::new(), MOST_COLUMNS);
    for span in spans {
        let cut = span.text.char_indices().nth(room).map(|(at, _)| at);
        let kept = &span.text[..cut.unwrap_or(span.text.len())];
        room -= kept.chars().count();
        let Ok(escaped) = escape(visible(kept), Html);
        html += &match span.style {
            Some(style) => format!(r#"<i class="{}">{escaped}</i>"#, class(style)),
            None => escaped.to_string(),
        };
        if cut.is_some() {
            return html + "…";
        }
    }
    html
}

/// One letter, since a page has thousands of them.
fn class(style: Style) -> char {
    match style {
        Style::Keyword => 'k',
        Style::Type => 't',
        Style::Function => 'f',
        Style::String => 's',
        Style::Constant => 'n',
        Style::Comment => 'c',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn source_stays_text() {
        assert_eq!(
            lines("a.py", "\n\t'<b>\u{202e}'\n")[1],
            "<div class=\"line\" data-line=\"2\"><code>\t<i class=\"s\">&#39;&#60;b&#62;\\u{202E}&#39;</i></code></div>"
        );
        let long = &lines("a.txt", &"è".repeat(5000))[0];
        assert_eq!(long.matches('è').count(), MOST_COLUMNS);
        assert!(long.ends_with("è…</code></div>"));
    }
}
