//! Statements that print, as the pieces of text and the values that they put out in turn.

use super::finder::Finder;
use super::literals::{Piece, Placeholders, Slot, pieces, unescape};
use super::patch::Syntax;
use super::source::{Role, field, role};
use crate::language::Edit;
use std::ops::Range;
use tree_sitter::Node;

#[derive(Debug, Clone)]
pub struct Print {
    pub statement: Range<usize>,
    pub pieces: Vec<Piece>,
    /// None if the statement does more than print.
    pub removal: Option<Edit>,
}

impl Print {
    pub fn has_values(&self) -> bool {
        self.pieces.iter().any(|it| matches!(it, Piece::Value(_)))
    }
}

fn empty_at(at: usize, around: [&'static str; 2]) -> Piece {
    Piece::Text(Slot::outside(at..at, "", around))
}

impl<'a> Finder<'a> {
    pub fn print(&self, statement: Node<'a>) -> Option<Print> {
        let source = self.source;
        let value = statement
            .named_child(0)
            .filter(|_| role(statement) == Role::Simple)?;
        let mut removal = Some(self.removal(statement));
        let pieces = match self.syntax() {
            Syntax::Cpp if role(value) == Role::Binary => self.stream(value)?,
            Syntax::C | Syntax::Cpp => self.c_call(value)?,
            Syntax::Java => self.java_call(value)?,
            Syntax::Python if source.callee_name(value) == "print" => self.python_call(value),
            Syntax::Python => {
                removal = None;
                let input = source
                    .within(value)
                    .find(|it| source.callee_name(*it) == "input")?;
                match source.arguments(input).first() {
                    Some(prompt) => self.joined(*prompt),
                    None => vec![empty_at(input.end_byte() - 1, ["\"", "\""])],
                }
            }
        };
        Some(Print {
            statement: statement.byte_range(),
            pieces,
            removal,
        })
    }

    /// A statement that prints this text and no more.
    pub fn printing(&self, text: &str) -> String {
        let line = text.strip_suffix('\n');
        let (around, text) = match (self.syntax(), line) {
            (Syntax::Cpp, _) if self.source.code.text.contains("cout") => {
                (["std::cout << \"", "\";"], text)
            }
            (Syntax::C | Syntax::Cpp, _) => (["printf(\"", "\");"], text),
            (Syntax::Java, Some(line)) => (["System.out.println(\"", "\");"], line),
            (Syntax::Java, None) => (["System.out.print(\"", "\");"], text),
            (Syntax::Python, Some(line)) => (["print(\"", "\")"], line),
            (Syntax::Python, None) => (["print(\"", "\", end=\"\")"], text),
        };
        Slot::outside(0..0, "", around)
            .edit(text)
            .to
            .replace("(\"\")", "()")
    }

    fn literal(&self, node: Node<'a>, placeholders: Placeholders) -> Vec<Piece> {
        pieces(self.source, node, placeholders).unwrap_or(vec![Piece::Value(None)])
    }

    fn character_text(&self, node: Node<'a>) -> Option<String> {
        let quoted = self.text(node).strip_prefix('\'')?.strip_suffix('\'')?;
        unescape(quoted).filter(|_| role(node) == Role::Character)
    }

    /// A format and its values. A literal that is put in with `%s` counts as text.
    fn formatted(&self, arguments: &[Node<'a>]) -> Vec<Piece> {
        let mut values = arguments[1..].iter();
        let with_literal = |piece: Piece| {
            let Piece::Value(Some(place)) = &piece else {
                return vec![piece];
            };
            let is_text = &self.source.code.text[place.clone()] == "%s";
            let literal = values
                .next()
                .filter(|_| is_text)
                .and_then(|it| pieces(self.source, *it, Placeholders::None));
            literal.unwrap_or(vec![piece])
        };
        self.literal(arguments[0], Placeholders::Percent)
            .into_iter()
            .flat_map(with_literal)
            .collect()
    }

    pub fn c_call(&self, call: Node<'a>) -> Option<Vec<Piece>> {
        let arguments = self.source.arguments(call);
        let first = *arguments.first()?;
        Some(match self.source.callee_name(call) {
            "printf" => self.formatted(&arguments),
            "fprintf" if self.text(first) == "stdout" => {
                self.formatted(arguments.get(1..).filter(|it| !it.is_empty())?)
            }
            "puts" => [
                self.literal(first, Placeholders::None),
                vec![Piece::Fixed("\n")],
            ]
            .concat(),
            "putchar" => vec![match self.character_text(first) {
                Some(text) => Piece::Text(Slot::outside(
                    call.byte_range(),
                    &text,
                    ["printf(\"", "\")"],
                )),
                None => Piece::Value(None),
            }],
            _ => return None,
        })
    }

    /// The operands of a chain of one operator, from the left.
    pub fn chain(&self, mut node: Node<'a>, operator: &str) -> Vec<Node<'a>> {
        let mut operands = Vec::new();
        while let Some(it) = self
            .source
            .operation(node)
            .filter(|it| self.text(it.operator) == operator)
        {
            operands.push(it.right);
            node = it.left;
        }
        operands.push(node);
        operands.reverse();
        operands
    }

    fn stream(&self, chain: Node<'a>) -> Option<Vec<Piece>> {
        let operands = self.chain(chain, "<<");
        let (stream, operands) = operands.split_first()?;
        let mut all = Vec::new();
        for &operand in operands {
            let text = self.text(operand).trim_start_matches("std::");
            let whole =
                |text: &str| Piece::Text(Slot::outside(operand.byte_range(), text, ["\"", "\""]));
            match (role(operand), self.character_text(operand)) {
                (Role::Text, _) => all.extend(self.literal(operand, Placeholders::None)),
                (_, Some(character)) => all.push(whole(&character)),
                _ if text == "endl" => all.push(whole("\n")),
                _ if ["set", "fixed", "flush", "left", "right"]
                    .iter()
                    .any(|it| text.starts_with(it)) => {}
                _ => {
                    if !matches!(all.last(), Some(Piece::Text(_))) {
                        all.push(empty_at(operand.start_byte(), ["\"", "\" << "]));
                    }
                    all.push(Piece::Value(None));
                }
            }
        }
        if !matches!(all.last(), Some(Piece::Text(_))) {
            all.push(empty_at(chain.end_byte(), [" << \"", "\""]));
        }
        self.text(*stream).ends_with("cout").then_some(all)
    }

    /// Text that is put together with `+`, or from a format.
    fn joined(&self, node: Node<'a>) -> Vec<Piece> {
        let source = self.source;
        let mut operands = self.chain(node, "+");
        if !operands.iter().any(|it| role(*it) == Role::Text) {
            operands = vec![node];
        }
        let pieces_of = |operand: Node<'a>| {
            let receiver = field(operand, "function").and_then(|it| field(it, "object"));
            match (
                source.operation(operand),
                source.callee_name(operand),
                receiver,
            ) {
                (Some(it), ..) if self.text(it.operator) == "%" => {
                    self.literal(it.left, Placeholders::Percent)
                }
                (_, "format", Some(format)) => self.literal(format, Placeholders::Braces),
                (_, "format", None) => self.literal(
                    *source.arguments(operand).first().unwrap_or(&operand),
                    Placeholders::Percent,
                ),
                _ => self.literal(operand, Placeholders::None),
            }
        };
        operands.into_iter().flat_map(pieces_of).collect()
    }

    fn java_call(&self, call: Node<'a>) -> Option<Vec<Piece>> {
        let arguments = self.source.arguments(call);
        if !self.source.code.field(call, "object").ends_with("out") {
            return None;
        }
        let name = self.source.callee_name(call);
        let mut all = match (name, arguments.first()) {
            ("printf" | "format", Some(format)) => {
                return Some(self.literal(*format, Placeholders::Percent));
            }
            ("print" | "println", Some(value)) => self.joined(*value),
            ("println", None) => vec![empty_at(call.end_byte() - 1, ["\"", "\""])],
            _ => return None,
        };
        if let (Some(Piece::Value(_)), Some(value)) = (all.first(), arguments.first()) {
            all.insert(0, empty_at(value.start_byte(), ["\"", "\" + "]));
        }
        if let Some(Piece::Value(_)) = all.last() {
            all.push(empty_at(call.end_byte() - 1, [" + \"", "\""]));
        }
        all.extend((name == "println").then_some(Piece::Fixed("\n")));
        Some(all)
    }

    fn python_call(&self, call: Node<'a>) -> Vec<Piece> {
        let mut values = self.source.arguments(call);
        let named = Vec::from_iter(values.extract_if(.., |it| it.kind() == "keyword_argument"));
        let keyword = |name: &str| {
            let argument = named
                .iter()
                .find(|it| self.source.code.field(**it, "name") == name)?;
            Some(self.literal(field(*argument, "value")?, Placeholders::None))
        };
        let mut all = Vec::new();
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                all.extend(keyword("sep").unwrap_or(vec![Piece::Fixed(" ")]));
            }
            all.extend(self.joined(*value));
        }
        let around = if values.len() + named.len() == 0 {
            ["end=\"", "\""]
        } else {
            [", end=\"", "\""]
        };
        let closing = call.end_byte() - 1;
        let usual_end = Piece::Text(Slot::outside(closing..closing, "\n", around));
        all.extend(keyword("end").unwrap_or(vec![usual_end]));
        all
    }
}
