//! A file's variables, their types and where each can be used.

use super::source::{Role, Source, ancestors, field, function_of, is_field, loop_of, role};
use std::ops::Range;
use tree_sitter::Node;

const WHOLE: [&str; 8] = [
    "int", "long", "short", "unsigned", "char", "size_t", "byte", "Integer",
];
/// Python declares no types, so a use decides between these two.
const PYTHON_NUMBER: &str = "int";
const PYTHON_OBJECT: &str = "object";

#[derive(Clone)]
pub struct Variable<'a> {
    pub name: &'a str,
    /// With a `[]` for each level of array or pointer. Empty if it is not known.
    pub type_name: String,
    pub scope: Range<usize>,
    pub declarator: Node<'a>,
    pub declaration: Node<'a>,
}

pub fn is_whole(type_name: &str) -> bool {
    !type_name.contains('[') && type_name.split(' ').any(|word| WHOLE.contains(&word))
}

pub fn is_real(type_name: &str) -> bool {
    ["float", "double", "long double", "Double"].contains(&type_name)
}

pub fn is_number(type_name: &str) -> bool {
    is_whole(type_name) || is_real(type_name)
}

pub struct Variables<'a>(pub Vec<Variable<'a>>);

impl<'a> Variables<'a> {
    pub fn of(source: &Source<'a>) -> Self {
        let find = if source.is_python() { bound } else { declared };
        Self(
            source
                .nodes
                .iter()
                .flat_map(|it| find(source, *it))
                .collect(),
        )
    }

    /// Each name once, the last declared first.
    pub fn visible(&self, at: usize) -> Vec<&Variable<'a>> {
        let mut found: Vec<&Variable<'a>> = Vec::new();
        for variable in self.0.iter().rev().filter(|it| it.scope.contains(&at)) {
            if found.iter().all(|other| other.name != variable.name) {
                found.push(variable);
            }
        }
        found
    }

    pub fn named(&self, name: &str, at: usize) -> Option<&Variable<'a>> {
        let mut all = self.0.iter();
        all.rfind(|it| it.name == name && it.scope.contains(&at))
    }

    /// Empty if it is not known.
    pub fn type_of(&self, source: &Source<'a>, node: Node<'a>) -> String {
        let (node, of) = (source.without_parentheses(node), |it| {
            self.type_of(source, it)
        });
        let text = source.text(node);
        match role(node) {
            Role::Name => self
                .named(text, node.start_byte())
                .map_or(String::new(), |it| it.type_name.clone()),
            Role::Index => {
                let array = node.named_child(0).map(of).unwrap_or_default();
                array.strip_suffix("[]").unwrap_or_default().to_owned()
            }
            Role::Number if text.contains('.') => "double".into(),
            Role::Number => "int".into(),
            Role::Character => "char".into(),
            Role::Text => "String".into(),
            Role::Truth => "boolean".into(),
            Role::Binary => match (source.operator(node), source.operation(node)) {
                ("+" | "-" | "*" | "/" | "%" | "//" | "**", Some(it)) => {
                    let (left, right) = (of(it.left), of(it.right));
                    if is_whole(&left) && !right.is_empty() && right != "char" {
                        right
                    } else {
                        left
                    }
                }
                ("&" | "|" | "^" | "<<" | ">>", _) => "int".into(),
                _ => "boolean".into(),
            },
            _ if ["list", "tuple", "dictionary", "null_literal", "none"].contains(&node.kind()) => {
                PYTHON_OBJECT.into()
            }
            _ => String::new(),
        }
    }
}

fn declared<'a>(source: &Source<'a>, declaration: Node<'a>) -> Vec<Variable<'a>> {
    let kind = declaration.kind();
    let holder = match kind {
        "parameter_declaration" | "formal_parameter" => {
            function_of(declaration).filter(|function| {
                field(*function, "body")
                    .is_some_and(|it| it.start_byte() > declaration.start_byte())
            })
        }
        "enhanced_for_statement" | "for_range_loop" => Some(declaration),
        "field_declaration" if source.syntax == super::patch::Syntax::C => None,
        "declaration" | "local_variable_declaration" | "field_declaration" | "preproc_def" => {
            let mut outer = ancestors(declaration);
            outer.find(|it| role(*it) != Role::Case && !it.kind().starts_with("preproc"))
        }
        _ => None,
    };
    let Some(holder) = holder else {
        return Vec::new();
    };
    let mut cursor = declaration.walk();
    let mut declarators =
        Vec::from_iter(declaration.children_by_field_name("declarator", &mut cursor));
    declarators.extend(field(declaration, "name"));
    let variable = |declarator: Node<'a>| {
        let mut type_name = match kind {
            "preproc_def" => field(declaration, "value").map(|_| "int")?,
            _ => source.code.field(declaration, "type"),
        }
        .to_owned();
        let mut inner = declarator;
        while !inner.kind().ends_with("identifier") {
            match inner.kind() {
                "function_declarator" => return None,
                "array_declarator" | "pointer_declarator" => type_name += "[]",
                _ => type_name += source.code.field(inner, "dimensions"),
            }
            inner = field(inner, "declarator").or(inner.named_child(0))?;
        }
        let start = match kind {
            "field_declaration" => holder.start_byte(),
            _ => declarator.end_byte(),
        };
        Some(Variable {
            name: source.text(inner),
            type_name,
            scope: start..holder.end_byte(),
            declarator,
            declaration,
        })
    };
    declarators.into_iter().filter_map(variable).collect()
}

/// The Python variable that a name sets, if it does.
fn bound<'a>(source: &Source<'a>, name: Node<'a>) -> Vec<Variable<'a>> {
    let is_pattern = |it: &Node<'_>| it.kind().contains("pattern");
    let (Role::Name, Some(binder)) = (role(name), ancestors(name).find(|it| !is_pattern(it)))
    else {
        return Vec::new();
    };
    let is_target = field(binder, "left").is_some_and(|it| it.end_byte() >= name.end_byte());
    let holder = function_of(name).or(source.code.root()).unwrap_or(binder);
    let scope = match binder.kind() {
        "parameters" | "typed_parameter" => holder.byte_range(),
        "default_parameter" | "typed_default_parameter" if is_field(name, &["name"]) => {
            holder.byte_range()
        }
        "lambda_parameters" => binder.parent().unwrap_or(binder).byte_range(),
        "for_in_clause" if is_target => binder.parent().unwrap_or(binder).byte_range(),
        "for_statement" if is_target => {
            field(binder, "right").unwrap_or(name).end_byte()..holder.end_byte()
        }
        "assignment" if is_target => {
            loop_of(binder).map_or(binder.end_byte(), |it| it.start_byte())..holder.end_byte() + 1
        }
        _ => return Vec::new(),
    };
    let text = source.text(name);
    let uses = source
        .within(holder)
        .filter(|it| role(*it) == Role::Name && source.text(*it) == text);
    let type_name = uses.filter_map(|it| python_type(source, it)).max();
    vec![Variable {
        name: text,
        type_name: type_name.unwrap_or_default().to_owned(),
        scope,
        declarator: name,
        declaration: binder,
    }]
}

fn python_type<'a>(source: &Source<'a>, name: Node<'a>) -> Option<&'static str> {
    let parent = name.parent()?;
    let called = parent.parent().map_or("", |it| source.callee_name(it));
    let value = field(parent, "right").filter(|it| *it != name);
    match (parent.kind(), called) {
        ("subscript" | "attribute", _) if is_field(name, &["value", "object"]) => {
            Some(PYTHON_OBJECT)
        }
        ("for_statement" | "for_in_clause", _) if is_field(name, &["right"]) => Some(PYTHON_OBJECT),
        ("argument_list", "len" | "enumerate" | "sorted" | "sum") => Some(PYTHON_OBJECT),
        ("argument_list", "range") | ("slice", _) => Some(PYTHON_NUMBER),
        _ => match value?.kind() {
            "integer" | "float" => Some(PYTHON_NUMBER),
            "list" | "dictionary" | "tuple" | "list_comprehension" => Some(PYTHON_OBJECT),
            _ => ["range", "len", "int"]
                .contains(&source.callee_name(value?))
                .then_some(PYTHON_NUMBER),
        },
    }
}
