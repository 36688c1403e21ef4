//! Reading a Python test file: its style, its parts, and what it imports.

use crate::framework::interface::{Part, PartKind};
use crate::language::{self, Code, words};
use tree_sitter::Node;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    Pytest,
    Unittest,
}

pub fn parse(text: &str) -> Code<'_> {
    Code::parse(
        text,
        language::named("python").expect("it is built in").facts(),
    )
}

fn definition(statement: Node<'_>) -> Node<'_> {
    statement
        .child_by_field_name("definition")
        .unwrap_or(statement)
}

fn is_test(code: &Code<'_>, statement: Node<'_>) -> bool {
    let function = definition(statement);
    let decorators = &code.text[statement.start_byte()..function.start_byte()];
    function.kind() == "function_definition"
        && code.field(function, "name").starts_with("test")
        && !decorators.contains("fixture")
}

/// The statements of a class. None for anything else.
fn members<'t>(code: &Code<'_>, statement: Node<'t>) -> Vec<Node<'t>> {
    let class = Some(definition(statement)).filter(|it| it.kind() == "class_definition");
    let body = class.and_then(|class| class.child_by_field_name("body"));
    body.map_or(Vec::new(), |body| code.children(body))
}

/// Nothing for a file without tests.
pub fn style(text: &str) -> Option<Style> {
    if !text.contains("def test") {
        return None;
    }
    let code = parse(text);
    let has_word = |wanted| words(text).any(|word| word == wanted);
    let (mut has_plain, mut has_inherited) = (false, false);
    for statement in code.top_level() {
        let class = definition(statement);
        let holds_tests = members(&code, statement)
            .iter()
            .any(|it| is_test(&code, *it));
        let has_base = words(code.field(class, "superclasses")).any(|base| base != "object");
        // A class without a base is collected by pytest, or is mixed into a `TestCase`.
        let name = code.field(class, "name");
        let is_mixed_in = || words(text).filter(|word| *word == name).count() > 1;
        has_inherited |= holds_tests && (has_base || is_mixed_in());
        has_plain |= is_test(&code, statement)
            || (holds_tests && !has_base && name.starts_with("Test") && !is_mixed_in());
    }
    let checks = text.contains("assert") || text.contains("TestCase") || has_word("pytest");
    match (has_plain, has_inherited) {
        _ if !checks => None,
        (false, false) => None,
        (false, true)
            if !has_word("pytest")
                && (text.contains("TestCase") || text.contains("self.assert")) =>
        {
            Some(Style::Unittest)
        }
        _ => Some(Style::Pytest),
    }
}

pub fn parts(module: &str, text: &str) -> Vec<Part> {
    let (code, mut parts) = (parse(text), Vec::new());
    add_parts(&code, module, code.top_level(), &mut parts);
    parts
}

fn add_parts(code: &Code<'_>, suite: &str, statements: Vec<Node<'_>>, parts: &mut Vec<Part>) {
    for statement in statements {
        let own = match statement
            .named_child(0)
            .filter(|it| it.kind() == "assignment")
        {
            Some(assignment) => code.field(assignment, "left"),
            None => code.field(definition(statement), "name"),
        };
        let (inner, name) = (members(code, statement), format!("{suite}.{own}"));
        let (kind, name) = if is_test(code, statement) {
            (PartKind::Test, name)
        } else if inner.iter().any(|it| is_test(code, *it)) {
            add_parts(code, &name, inner, parts);
            (PartKind::Fixture, name)
        } else if own.is_empty()
            || statement.kind().starts_with("import")
            || code.text_of(statement).contains("autouse")
        {
            continue;
        } else {
            (PartKind::Helper, own.to_owned())
        };
        let range = statement.byte_range();
        parts.push(Part { kind, name, range });
    }
}

/// A module that a file imports, with the names that it takes from there.
pub struct Import {
    pub module: String,
    pub names: Vec<String>,
}

pub fn imports(text: &str) -> Vec<Import> {
    let (code, mut all) = (parse(text), Vec::new());
    let named = |node: Node<'_>| code.text_of(node.child_by_field_name("name").unwrap_or(node));
    for statement in code.nodes(&["import_from_statement"]) {
        let names = code.children(statement).into_iter().skip(1);
        all.push(Import {
            module: code.field(statement, "module_name").to_owned(),
            names: names.map(|name| named(name).to_owned()).collect(),
        });
    }
    let attributes = code.nodes(&["attribute"]);
    for statement in code.nodes(&["import_statement"]) {
        for module in code.children(statement) {
            let alias = module.child_by_field_name("alias").unwrap_or(module);
            let uses = attributes
                .iter()
                .filter(|it| code.field(**it, "object") == code.text_of(alias));
            all.push(Import {
                module: named(module).to_owned(),
                names: uses
                    .map(|it| code.field(*it, "attribute").to_owned())
                    .collect(),
            });
        }
    }
    all.retain(|import| !import.module.starts_with('.'));
    all
}
