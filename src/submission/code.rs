//! Just enough reading of source code to find its parts, without taking comments for code.

use crate::model::Syntax;
use std::ops::Range;

pub const JAVA_TYPES: [&str; 4] = ["class", "interface", "enum", "record"];

/// Source text with comments and the insides of strings blanked, so that offsets still hold.
#[derive(Debug, Clone)]
pub struct Code(pub String, Option<Syntax>);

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
        Self(masked, syntax)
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
                "#" if self.is_c() => {
                    let end = self.directive_end(tokens[at].0);
                    at += tokens[at..]
                        .iter()
                        .take_while(|token| token.0 < end)
                        .count()
                        - 1;
                    start = at + 1;
                }
                // An old-style `main` declares its parameters before its brace.
                ";" if !self.is_c() || (word(start) != "main" && word(start + 1) != "main") => {
                    start = at + 1
                }
                ";" if at == start || word(at - 1) == ")" => start = at + 1,
                "{" => {
                    let end = closing(&tokens, at);
                    let name = match self.1 {
                        Some(Syntax::Java) => (start + 1..at).find(|&at| {
                            JAVA_TYPES.contains(&word(at - 1)) && word(at.wrapping_sub(2)) != "."
                        }),
                        Some(Syntax::Rust) => (start + 1..at).find(|&at| word(at - 1) == "fn"),
                        _ => (start..at)
                            .find(|&at| word(at + 1) == "(" && !word(at).starts_with("__")),
                    };
                    if let Some(name) = name {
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

    pub fn has_modifier(&self, definition: &Definition, modifier: &str) -> bool {
        self.0[definition.head.clone()]
            .split_whitespace()
            .any(|word| word == modifier)
    }

    fn is_c(&self) -> bool {
        matches!(self.1, Some(Syntax::C | Syntax::Cpp))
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
        [b'/', b'*', ..] if syntax == Syntax::Rust => Some(nested_comment_length(text)),
        [b'/', b'*', ..] if !python => Some(until(2, "*/")),
        [b'"', b'"', b'"', ..] if python || syntax == Syntax::Java => Some(until(3, "\"\"\"")),
        [b'\'', b'\'', b'\'', ..] if python => Some(until(3, "'''")),
        [b'"', rest @ ..] if syntax == Syntax::Cpp && before.ends_with(b"R") => {
            let open = rest.iter().take(17).position(|&byte| byte == b'(');
            let raw = open.map(|at| until(at + 2, &format!("){}\"", &text[1..=at])));
            raw.or_else(|| Some(quoted_length(text, false)))
        }
        [b'"', ..] if syntax == Syntax::Rust => {
            let hashes = before
                .iter()
                .rev()
                .take_while(|&&byte| byte == b'#')
                .count();
            Some(match before[..before.len() - hashes].ends_with(b"r") {
                true => until(1, &format!("\"{}", "#".repeat(hashes))),
                false => quoted_length(text, true),
            })
        }
        [b'"', ..] => Some(quoted_length(text, false)),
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

fn nested_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0usize, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return at + 2,
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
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
        assert_eq!(names(";main() {}", Syntax::C), ["main"]);
        let rust = r###"/* /* */ fn a() {} */ const S: &str = r"\"; const T: &str = r##""# fn b() {}"##; fn c() {}"###;
        assert_eq!(names(rust, Syntax::Rust), ["c"]);
        let cpp = r#"auto s = R"x( )" int a() {} )x"; template <class T> T b(struct record *r) {}"#;
        assert_eq!(names(cpp, Syntax::Cpp), ["b"]);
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
