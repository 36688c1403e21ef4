//! Compiler flags that refuse valid code: building without them, and the patches that they ask for.

use super::batch::is_like_gcc;
use super::finder::{Finder, Gap};
use super::patch::{Patch, Syntax};
use super::source::{Role, ancestors, field, function_of, role};
use crate::language::Edit;
use crate::language::diagnostic::Diagnostic;
use crate::model::FixKind::{Declaration, Dialect, Return, Type};
use crate::model::Recipe;
use std::ops::Range;
use tree_sitter::Node;

/// The warnings after which a program may do anything.
const UNDEFINED: [&str; 10] = [
    "-Wformat=",
    "-Wformat]",
    "-Wreturn-type",
    "uninitialized]",
    "-Wsequence-point",
    "-Wint-conversion",
    "-Wimplicit-function",
    "-Wincompatible-pointer",
    "-Wreturn-local-addr",
    "-Warray-bounds",
];

pub fn is_strict_flag(word: &str) -> bool {
    ["-Werror", "-pedantic", "-ansi", "-std="]
        .iter()
        .any(|start| word.starts_with(start))
}

pub fn warns_of_undefined_behaviour(warning: &str) -> bool {
    UNDEFINED.iter().any(|mark| warning.contains(mark))
}

/// The recipe, with the compiler's fix-its in its output. With `warnings_fail`, warnings are errors.
pub fn with_fix_its(recipe: &Recipe, syntax: Syntax, warnings_fail: bool) -> Recipe {
    let mut recipe = recipe.clone();
    if syntax.is_c_family() && recipe.build.first().is_some_and(|it| is_like_gcc(it)) {
        recipe
            .build
            .push("-fdiagnostics-parseable-fixits".to_owned());
        recipe
            .build
            .extend(warnings_fail.then(|| "-Werror".to_owned()));
    }
    recipe
}

impl<'a> Finder<'a> {
    pub fn strict_flags(&self, error: &Diagnostic, line: &Range<usize>) {
        let source = self.source;
        let says = |words: &str| error.headline.contains(words);
        let symbol = error.symbol.as_deref().unwrap_or_default();
        let on_line = || {
            source
                .nodes
                .iter()
                .copied()
                .filter(|it| line.contains(&it.start_byte()))
        };
        let function = source
            .with_role(Role::Function)
            .find(|it| it.start_byte() <= line.end && line.start < it.end_byte());
        if self.syntax() == Syntax::C && source.code.text[line.clone()].contains("//") {
            let comments = source.code.nodes(&["comment"]).into_iter();
            let rewritten = comments.filter_map(|it| {
                let words = self.text(it).strip_prefix("//")?.replace("*/", "* /");
                Some(Edit::new(it.byte_range(), format!("/*{words} */")))
            });
            self.add(Patch::new(
                rewritten.collect(),
                Dialect,
                if says("comment") || says("/") { 2 } else { 40 },
            ));
        }
        if says("mixed declarations") || says("loop initial declaration") {
            on_line()
                .find(|it| role(*it) == Role::Declaration)
                .and_then(|it| self.declare_first(it));
        }
        if says("unused variable") {
            self.remove_variable(symbol, line);
        }
        if says("return type defaults") {
            self.add(Patch::new(
                vec![Edit::insert(line.start, "int ")],
                Dialect,
                4,
            ));
        }
        for node in on_line() {
            let is_length = ["strlen", "size", "length"].contains(&source.callee_name(node));
            if says("signedness")
                && (is_length
                    || self.type_of(node).contains("unsigned")
                    || self.type_of(node) == "size_t")
            {
                self.replace(node, format!("(int) {}", source.operand(node)), Type, 6);
            }
            let is_loose = source.operator(node) == "&&"
                && node.parent().is_some_and(|it| source.operator(it) == "||");
            if says("suggest parentheses") && is_loose {
                self.replace(node, source.operand(node), Dialect, 6);
            }
        }
        let Some((function, body)) =
            function.and_then(|it| Some((it, source.statements(source.body(it)?))))
        else {
            return;
        };
        let (Some(&first), Some(&last)) = (body.first(), body.last()) else {
            return;
        };
        if says("control reaches end") || says("no return statement") {
            self.insert(Gap::After(last), "return 0;", Return, 4);
        }
        if says("undeclared") || says("was not declared") {
            self.insert(
                Gap::Before(first),
                &format!("int {symbol};"),
                Declaration,
                14,
            );
        }
        if let Some(statement) = body.iter().find(|it| role(**it) != Role::Declaration)
            && (says("unused parameter") || says("set but not used"))
        {
            self.insert(
                Gap::Before(*statement),
                &format!("(void) {symbol};"),
                Dialect,
                8,
            );
        }
        let is_named = |it: &Node<'a>| {
            source
                .code
                .field(*it, "declarator")
                .trim_start_matches('*')
                .split('(')
                .next()
                .map(str::trim)
                == Some(symbol)
        };
        let later = source.with_role(Role::Function).find(is_named);
        if let Some(later) =
            later.filter(|_| says("implicit declaration") || says("was not declared"))
        {
            let head = self
                .text(later)
                .split('{')
                .next()
                .unwrap_or_default()
                .trim();
            self.add(Patch::new(
                vec![Edit::insert(function.start_byte(), format!("{head};\n"))],
                Declaration,
                4,
            ));
        }
    }

    /// Moves a declaration to the start of its block, and leaves its values where they were.
    fn declare_first(&self, declaration: Node<'a>) -> Option<()> {
        let source = self.source;
        let block = ancestors(declaration).find(|it| role(*it) == Role::Block)?;
        let own = Vec::from_iter(
            self.variables
                .0
                .iter()
                .filter(|it| it.declaration == declaration),
        );
        let name = |declarator: Node<'a>| match declarator.kind() {
            "init_declarator" => source.code.field(declarator, "declarator"),
            _ => self.text(declarator),
        };
        let is_new = |it: &&&super::variables::Variable<'a>| {
            let outer = self.variables.named(it.name, declaration.start_byte());
            outer.is_none_or(|outer| function_of(outer.declaration).is_none())
        };
        let names = Vec::from_iter(own.iter().filter(is_new).map(|it| name(it.declarator)));
        let values = own.iter().filter_map(|it| {
            Some(format!(
                "{} = {}",
                it.name,
                self.text(field(it.declarator, "value")?)
            ))
        });
        let values = Vec::from_iter(values).join(", ");
        let is_in_loop = declaration.parent().is_some_and(|it| role(it) == Role::For);
        let rest = if values.is_empty() && !is_in_loop {
            values
        } else {
            values + ";"
        };
        let mut edits = vec![Edit::new(declaration.byte_range(), rest)];
        if !names.is_empty() {
            let moved = format!(
                "{} {};",
                source.code.field(declaration, "type"),
                names.join(", ")
            );
            edits.extend(self.insertion(Gap::Before(*source.statements(block).first()?), &moved));
        }
        self.add(Patch::new(edits, Dialect, 4));
        None
    }

    fn remove_variable(&self, name: &str, line: &Range<usize>) -> Option<()> {
        let mut all = self.variables.0.iter();
        let variable =
            all.find(|it| it.name == name && line.contains(&it.declarator.start_byte()))?;
        let own = variable.declarator;
        let is_comma = |it: &Node<'a>| it.kind() == ",";
        let place = match (
            own.prev_sibling().filter(is_comma),
            own.next_sibling().filter(is_comma),
        ) {
            (Some(comma), _) => comma.start_byte()..own.end_byte(),
            (_, Some(comma)) => own.start_byte()..comma.next_sibling()?.start_byte(),
            _ => variable.declaration.byte_range(),
        };
        self.add(Patch::new(vec![Edit::new(place, "")], Declaration, 4));
        None
    }
}
