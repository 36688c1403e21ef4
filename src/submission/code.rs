//! Just enough reading of source code to find its parts, without taking comments for code.

use crate::model::Syntax;
use std::ops::Range;

/// Source text with comments and the insides of strings blanked, so that offsets still hold.
#[derive(Debug, Clone)]
pub struct Code(pub String);

impl Code {
    pub fn new(text: &str, syntax: Option<Syntax>) -> Self {
        let mut masked = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let inert = syntax.and_then(|syntax| inert_length(rest, masked.as_bytes(), syntax));
            let (piece, after) = rest.split_at(inert.unwrap_or(first.len_utf8()));
            match inert {
                Some(_) => masked.extend(
                    piece
                        .bytes()
                        .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
                ),
                None => masked.push(first),
            }
            rest = after;
        }
        Self(masked)
    }

    /// Names and single marks, each with its offset.
    pub fn tokens(&self) -> Vec<(usize, &str)> {
        let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let mut tokens = Vec::new();
        let mut at = 0;
        while let Some(first) = self.0[at..].chars().next() {
            let rest = &self.0[at..];
            let length = if in_name(first) {
                rest.find(|c| !in_name(c)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            if !first.is_whitespace() {
                tokens.push((at, &rest[..length]));
            }
            at += length;
        }
        tokens
    }

    /// The functions and types that stand outside all braces.
    pub fn definitions(&self) -> Vec<Definition> {
        let tokens = self.tokens();
        let word = |at: usize| tokens.get(at).map_or("", |token| token.1);
        let mut found = Vec::new();
        let (mut start, mut at) = (0, 0);
        while at < tokens.len() {
            match word(at) {
                "#" if word(at + 1) != "[" && word(at + 1) != "!" => {
                    let end = self.directive_end(tokens[at].0);
                    at += tokens[at..]
                        .iter()
                        .take_while(|token| token.0 < end)
                        .count()
                        - 1;
                    start = at + 1;
                }
                ";" if word(start) != "main" && word(start + 1) != "main" => start = at + 1,
                ";" if word(at - 1) == ")" => start = at + 1,
                "{" => {
                    let end = closing(&tokens, at);
                    let kind = (start..at).rfind(|&at| {
                        ["class", "interface", "enum", "record", "fn"].contains(&word(at))
                            && word(at.wrapping_sub(1)) != "."
                    });
                    let function =
                        (start..at).find(|&at| word(at + 1) == "(" && !word(at).starts_with("__"));
                    if let Some(name) = kind.map(|at| at + 1).or(function).filter(|&name| name < at)
                    {
                        found.push(Definition {
                            name: word(name).to_owned(),
                            name_at: tokens[name].0,
                            head: tokens[start].0..tokens[name].0,
                            body: tokens[at].0..tokens[end].0,
                        });
                    }
                    (start, at) = (end + 1, end);
                }
                _ => {}
            }
            at += 1;
        }
        found
    }

    pub fn main(&self) -> Option<Definition> {
        self.definitions()
            .into_iter()
            .find(|definition| definition.name == "main")
    }

    fn directive_end(&self, from: usize) -> usize {
        let rest = &self.0[from..];
        let ends = |&(at, _): &(usize, &str)| !rest[..at].trim_end_matches('\r').ends_with('\\');
        from + rest
            .match_indices('\n')
            .find(ends)
            .map_or(rest.len(), |(at, _)| at)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Definition {
    pub name: String,
    pub name_at: usize,
    /// What stands before the name: modifiers and a type.
    pub head: Range<usize>,
    /// From the opening brace up to the closing one.
    pub body: Range<usize>,
}

/// The brace that closes the one at `open`, or the last token.
fn closing(tokens: &[(usize, &str)], open: usize) -> usize {
    let mut depth = 0usize;
    let closes = |&at: &usize| {
        match tokens[at].1 {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    (open..tokens.len())
        .find(closes)
        .unwrap_or(tokens.len() - 1)
}

/// The length of the comment or literal that starts the text, if one does.
fn inert_length(text: &str, before: &[u8], syntax: Syntax) -> Option<usize> {
    let until = |open: usize, close: &str| {
        text[open..]
            .find(close)
            .map_or(text.len(), |at| open + at + close.len())
    };
    let line = || text.find('\n').unwrap_or(text.len());
    let python = syntax == Syntax::Python;
    match text.as_bytes() {
        [b'#', ..] if python => Some(line()),
        [b'/', b'/', ..] if !python => Some(line()),
        [b'/', b'*', ..] if !python => Some(until(2, "*/")),
        [b'"', b'"', b'"', ..] if python || syntax == Syntax::Java => Some(until(3, "\"\"\"")),
        [b'\'', b'\'', b'\'', ..] if python => Some(until(3, "'''")),
        [b'"', b'(', ..] if syntax == Syntax::Cpp && before.ends_with(b"R") => {
            Some(until(2, ")\""))
        }
        [b'"', ..] if syntax == Syntax::Rust && before.ends_with(b"r#") => Some(until(1, "\"#")),
        [b'"', ..] => Some(quoted_length(text, syntax == Syntax::Rust)),
        // A lifetime, or a digit separator.
        [b'\'', next, ..]
            if syntax == Syntax::Rust && *next != b'\\' && text.chars().nth(2) != Some('\'') =>
        {
            None
        }
        [b'\'', ..] if syntax == Syntax::Cpp && before.last().is_some_and(u8::is_ascii_digit) => {
            None
        }
        [b'\'', ..] => Some(quoted_length(text, false)),
        _ => None,
    }
}

fn quoted_length(text: &str, spans_lines: bool) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'\n' if !spans_lines => return at,
            _ if byte == text.as_bytes()[0] => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// Makes changes that are given by their place in the text as it was.
pub fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(place, _)| (place.start, place.end));
    let (mut result, mut from) = (String::new(), 0);
    for (place, replacement) in edits {
        if place.start >= from {
            result.extend([&text[from..place.start], &replacement]);
            from = place.end;
        }
    }
    result + &text[from..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn names(text: &str, syntax: Syntax) -> Vec<String> {
        Code::new(text, Some(syntax))
            .definitions()
            .into_iter()
            .map(|found| found.name)
            .collect()
    }

    #[test]
    fn only_code_defines() {
        let c = "#define F(x) \\\n {x}\n/* int main() {} */ int main(void);\nint a[] = {1};\nchar f(int x) { return '}'; } // g() {}\n";
        assert_eq!(names(c, Syntax::C), ["f"]);
        assert_eq!(
            names("main(n, v) int n; char **v; { }", Syntax::C),
            ["main"]
        );
        assert_eq!(
            names(
                "@Note(\"{\") public class A { class B {} }\nrecord P(int x) {}",
                Syntax::Java
            ),
            ["A", "P"]
        );
        assert_eq!(
            names(
                "#[inline] fn f<'a>(x: &'a u8) { '{'; }\nfn main() {}",
                Syntax::Rust
            ),
            ["f", "main"]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn masking_keeps_offsets(text in "([\"'/*\\\\#{}();\nRrè ]|main|class){0,24}") {
            for syntax in [Syntax::C, Syntax::Cpp, Syntax::Java, Syntax::Python, Syntax::Rust] {
                let code = Code::new(&text, Some(syntax));
                prop_assert_eq!(code.0.len(), text.len());
                prop_assert!(code.definitions().iter().all(|found| text.get(found.body.clone()).is_some()));
            }
        }
    }
}
