//! Source text cut into styled spans, line by line, for the pages that show it.

use super::{ALL, Code, Facts, of_header, paths};
use crate::model::Recipe;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};
use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent, Highlighter};

/// A longer file is plain text.
const MOST_BYTES: usize = 128 << 10;
/// So is one whose syntax nests deeper: a query's cost grows with the square of the depth.
const MOST_DEPTH: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    Keyword,
    Type,
    Function,
    String,
    Constant,
    Comment,
}

/// By the names that the grammars' queries use.
const STYLES: [(&str, Style); 10] = [
    ("keyword", Style::Keyword),
    ("variable.builtin", Style::Keyword),
    ("type", Style::Type),
    ("constructor", Style::Type),
    ("function", Style::Function),
    ("attribute", Style::Function),
    ("string", Style::String),
    ("number", Style::Constant),
    ("constant", Style::Constant),
    ("comment", Style::Comment),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span<'a> {
    pub text: &'a str,
    pub style: Option<Style>,
}

struct Styled {
    place: Range<usize>,
    style: Option<Style>,
}

struct Grammar {
    facts: &'static Facts,
    endings: Vec<String>,
    /// Compiled at its first use, since that takes longer than highlighting many files.
    queries: OnceLock<Option<HighlightConfiguration>>,
}

static GRAMMARS: LazyLock<Vec<Grammar>> = LazyLock::new(|| {
    let grammar = |facts: &'static Facts| Grammar {
        facts,
        endings: (toml::from_str::<Recipe>(facts.recipe).unwrap_or_default()).extensions,
        queries: OnceLock::new(),
    };
    ALL.iter().map(|it| grammar(it.facts())).collect()
});

impl Grammar {
    fn of(path: &str) -> Option<&'static Self> {
        let ending = paths::ending(path).to_lowercase();
        let header = of_header(path).map(|language| language.facts().name);
        let mut all = GRAMMARS.iter();
        all.find(|one| one.endings.contains(&ending) || header == Some(one.facts.name))
    }

    fn queries(&self) -> Option<&HighlightConfiguration> {
        let compile = || {
            let (grammar, query) = (self.facts.grammar?(), self.facts.highlight_queries.concat());
            let mut queries =
                HighlightConfiguration::new(grammar, self.facts.name, &query, "", "").ok()?;
            queries.configure(&STYLES.map(|(name, _)| name));
            Some(queries)
        };
        self.queries.get_or_init(compile).as_ref()
    }

    /// The highlighter's own parsing has no bound on its work, so ours goes first.
    fn is_affordable(&self, text: &str) -> bool {
        if text.len() > MOST_BYTES {
            return false;
        }
        let (code, mut depth) = (Code::parse(text, self.facts), 0);
        code.walk(|_, ancestors| {
            depth = ancestors.len().max(depth);
            depth <= MOST_DEPTH
        });
        code.root().is_some() && depth <= MOST_DEPTH
    }

    fn styles(&self, text: &str) -> Option<Vec<Styled>> {
        if !self.is_affordable(text) {
            return None;
        }
        let prepare = self.facts.before_parsing;
        let parsed = prepare.map_or(Cow::Borrowed(text), |prepare| prepare(text).into());
        let mut highlighter = Highlighter::new();
        let events =
            highlighter.highlight(self.queries()?, parsed.as_bytes(), None, None, |_| None);
        let (mut open, mut styled) = (Vec::new(), Vec::<Styled>::new());
        for event in events.ok()? {
            match event.ok()? {
                HighlightEvent::HighlightStart(name) => open.push(STYLES[name.0].1),
                HighlightEvent::HighlightEnd => drop(open.pop()),
                HighlightEvent::Source { start, end } => {
                    let style = open.last().copied();
                    let same = styled.pop_if(|last| last.style == style);
                    let place = same.map_or(start, |last| last.place.start)..end;
                    text.get(place.clone())?;
                    styled.push(Styled { place, style });
                }
            }
        }
        Some(styled)
    }
}

/// The lines that `str::lines` gives, each as its spans. The language is told by the path's ending.
pub fn lines<'a>(path: &str, text: &'a str) -> Vec<Vec<Span<'a>>> {
    let plain = || Styled {
        place: 0..text.len(),
        style: None,
    };
    let styled = Grammar::of(path).and_then(|grammar| grammar.styles(text));
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for Styled { place, style } in styled.unwrap_or_else(|| vec![plain()]) {
        for piece in text[place].split_inclusive('\n') {
            let text = piece.strip_suffix('\n').unwrap_or(piece);
            line.extend((!text.is_empty()).then_some(Span { text, style }));
            if piece.ends_with('\n') {
                if let Some(last) = line.last_mut() {
                    last.text = last.text.strip_suffix('\r').unwrap_or(last.text);
                }
                lines.push(std::mem::take(&mut line));
            }
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Also checks that the spans are the text's own lines.
    fn styled(path: &str, text: &str, style: Style) -> Vec<String> {
        let lines = lines(path, text);
        let joined = |line: &Vec<Span>| String::from_iter(line.iter().map(|span| span.text));
        assert!(lines.iter().map(joined).eq(text.lines()), "{path}");
        let spans = lines.into_iter().flatten();
        let spans = spans.filter(|span| span.style == Some(style));
        spans.map(|span| span.text.to_owned()).collect()
    }

    #[test]
    fn every_language_is_highlighted() {
        for (path, text) in [
            ("a.c", "int f(void) {\r\n\r\n  return 1; // è\r\n}"),
            ("a.CPP", "auto f() { return 1; }\n"),
            ("a.h", "int f() { return 1; }\n"),
            ("A.java", "class A { int f() { return 1; } }\n"),
            ("a.py", "def f():\n    return 1\n"),
            ("a.rs", "fn f() -> u8 { return 1; }\n"),
            ("a.mjs", "function f() { return 1; }\n"),
        ] {
            let keywords = styled(path, text, Style::Keyword);
            assert!(keywords.contains(&"return".into()), "{path}: {keywords:?}");
            assert_eq!(styled(path, text, Style::Constant), ["1"], "{path}");
        }
        assert_eq!(
            styled("a.c", "/* a\nb */", Style::Comment),
            ["/* a", "b */"]
        );
    }

    #[test]
    fn other_and_oversized_files_are_plain() {
        let deep = format!("x = {}1{}\n", "(".repeat(9000), ")".repeat(9000));
        let long = "x = 1\n".repeat(MOST_BYTES / 5);
        for (path, text) in [("a.txt", "1\n"), ("a.py", &deep), ("a.py", &long)] {
            assert!(styled(path, text, Style::Constant).is_empty());
        }
    }
}
