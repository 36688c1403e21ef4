//! The line at which a mistake was made, which may lie before the one where a compiler noticed it.

use crate::language::Token;
use crate::language::source_line::line_number;
use serde::Deserialize;

const TAB_WIDTH: usize = 8;

/// All but the first are also conditions: a rule does not fit where the source does not bear it out.
#[derive(Deserialize, Default, Clone, Copy, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    #[default]
    Reported,
    /// The line that the reported place follows, if it ends as no statement does.
    UnendedLine,
    /// The line that the reported place follows, if the file has more `(` than `)`.
    OpenParenthesis,
    /// The same for `[` and `]`.
    OpenBracket,
    UnclosedBrace,
    SurplusBrace,
    /// Where the name is first used, for a linker, which gives no line.
    FirstUse,
}

/// A file, and the place in it that a tool reported.
pub struct Reported<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub line: usize,
    pub column: Option<usize>,
}

impl Reported<'_> {
    pub fn line_of(&self, placement: Placement, name: Option<&str>) -> Option<usize> {
        let count = |mark: &str| self.tokens.iter().filter(|it| it.text == mark).count();
        let token = match placement {
            Placement::Reported => return Some(self.line),
            Placement::UnendedLine => self.last_of_line().filter(|last| {
                let ends_value = |c: char| c.is_alphanumeric() || "_)]}\"'".contains(c);
                last.text.ends_with(ends_value) || ["++", "--"].contains(&last.text)
            }),
            Placement::OpenParenthesis => self.last_of_line().filter(|_| count("(") > count(")")),
            Placement::OpenBracket => self.last_of_line().filter(|_| count("[") > count("]")),
            Placement::UnclosedBrace if count("{") > count("}") => self.unclosed_brace(),
            Placement::SurplusBrace if count("{") < count("}") => self.surplus_brace(),
            Placement::UnclosedBrace | Placement::SurplusBrace => None,
            Placement::FirstUse => self.first_use(name?),
        };
        Some(line_number(self.text, token?.at))
    }

    /// The reported byte, or the line's end if there is no column. gcc counts columns as a screen does.
    fn offset(&self) -> usize {
        let mut lines = self.text.split_inclusive('\n');
        let before = lines.by_ref().take(self.line.saturating_sub(1));
        let start: usize = before.map(str::len).sum();
        let (line, mut shown) = (lines.next().unwrap_or_default().trim_end(), 0);
        let reached = line.char_indices().find(|(_, character)| {
            shown += match character {
                '\t' => TAB_WIDTH - shown % TAB_WIDTH,
                _ => 1,
            };
            self.column.is_some_and(|column| shown >= column)
        });
        start + reached.map_or(line.len(), |(at, _)| at)
    }

    fn tokens_before(&self) -> usize {
        let offset = self.offset();
        self.tokens.partition_point(|token| token.at < offset)
    }

    /// The last token of the line in which the token before the reported place stands.
    fn last_of_line(&self) -> Option<&Token<'_>> {
        let rest = &self.tokens[self.tokens_before().checked_sub(1)?..];
        let share_line = |a: &Token<'_>, b: &Token<'_>| !self.text[a.at..b.at].contains('\n');
        rest.chunk_by(share_line).next()?.last()
    }

    /// The text of an argument, counted from 1, of the `printf` or `scanf` around the reported place.
    pub fn argument(&self, number: usize) -> Option<&str> {
        let is_call = |it: &Token<'_>| it.text.ends_with("printf") || it.text.ends_with("scanf");
        let before = &self.tokens[..self.tokens_before()];
        let mut depth = 0;
        let inside = self.tokens.get(before.iter().rposition(is_call)? + 2..)?;
        let mut arguments = inside.split(|token| {
            depth += i32::from(["(", "["].contains(&token.text));
            depth -= i32::from([")", "]"].contains(&token.text));
            depth < 0 || (depth == 0 && token.text == ",")
        });
        let argument = arguments.nth(number.checked_sub(1)?)?;
        Some(&self.text[argument.first()?.at..argument.last()?.range().end])
    }

    /// Outside all braces, a name is only declared.
    fn first_use(&self, name: &str) -> Option<&Token<'_>> {
        let mut depth = 0;
        self.tokens.iter().find(|token| {
            depth += i32::from(token.text == "{") - i32::from(token.text == "}");
            depth > 0 && token.text == name
        })
    }

    fn braces(&self) -> impl Iterator<Item = Brace<'_>> {
        let (mut line_start, mut seen) = (0, 0);
        let braces = self
            .tokens
            .iter()
            .filter(|it| ["{", "}"].contains(&it.text));
        braces.map(move |token| {
            if let Some(end) = self.text[seen..token.at].rfind('\n') {
                line_start = seen + end + 1;
            }
            seen = token.at;
            let before = &self.text[line_start..token.at];
            let blanks = before.chars().take_while(|c| c.is_whitespace());
            Brace {
                token,
                indent: blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum(),
                starts_line: before.trim_start().is_empty(),
            }
        })
    }

    /// The first `{` whose `}` is indented less than it is, and so belongs to an outer one.
    fn unclosed_brace(&self) -> Option<&Token<'_>> {
        let mut open = Vec::new();
        for brace in self.braces() {
            if brace.token.text == "{" {
                open.push(brace);
            } else if let Some(opening) = open.pop()
                && brace.starts_line
                && brace.indent < opening.indent
                && open.last().is_some_and(|it| it.indent == brace.indent)
            {
                return Some(opening.token);
            }
        }
        open.pop().map(|brace| brace.token)
    }

    /// The first `}` that is indented more than its `{`, or has none.
    fn surplus_brace(&self) -> Option<&Token<'_>> {
        let mut indents = Vec::new();
        let surplus = self.braces().find(|brace| {
            if brace.token.text == "{" {
                indents.push(brace.indent);
                return false;
            }
            let opened = indents.pop();
            opened.is_none_or(|indent| brace.starts_line && brace.indent > indent)
        });
        surplus.map(|brace| brace.token)
    }
}

struct Brace<'a> {
    token: &'a Token<'a>,
    /// Of its line.
    indent: usize,
    starts_line: bool,
}
