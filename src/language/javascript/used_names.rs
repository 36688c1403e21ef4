//! The globals, modules and methods that code uses, with imports and their aliases followed.

use super::modules::module_named;
use crate::language::Code;
use crate::language::interface::NamePath;
use std::collections::{BTreeSet, HashMap, HashSet};
use tree_sitter::Node;

const LONGEST_PATH: usize = 8;
/// An identifier directly in one of these is declared there.
const DECLARING: [&str; 6] = [
    "formal_parameters",
    "array_pattern",
    "rest_pattern",
    "import_clause",
    "namespace_import",
    "import_specifier",
];

#[derive(Default)]
struct Names<'a> {
    /// Variables, functions and classes, in whatever scope.
    own: HashSet<&'a str>,
    own_members: HashSet<&'a str>,
    /// Variables that stand for something outside.
    aliases: HashMap<&'a str, NamePath>,
}

pub fn outside_names(files: &[Code<'_>]) -> BTreeSet<NamePath> {
    let (mut names, mut used) = (Names::default(), BTreeSet::new());
    files.iter().for_each(|code| names.declare(code));
    for code in files {
        code.walk(|node, ancestors| {
            used.extend(names.path(code, node, LONGEST_PATH));
            let member = member(code, node).filter(|name| !names.own_members.contains(name));
            used.extend(member.map(|name| vec![name.to_owned()]));
            for (alias, path) in names.aliases_made(code, node, ancestors) {
                used.insert(path.clone());
                names.aliases.insert(alias, path);
            }
            true
        });
    }
    used
}

/// The `b` of `a.b` or of `a["b"]`.
fn member<'a>(code: &Code<'a>, node: Node<'_>) -> Option<&'a str> {
    match node.kind() {
        "member_expression" => Some(code.field(node, "property")),
        "subscript_expression" => code
            .field(node, "index")
            .strip_prefix(['"', '\''])?
            .strip_suffix(['"', '\'']),
        _ => None,
    }
}

impl<'a> Names<'a> {
    fn declare(&mut self, code: &Code<'a>) {
        code.walk(|node, ancestors| {
            let is_declared = ancestors
                .last()
                .is_some_and(|parent| DECLARING.contains(&parent.kind()));
            let left = node.child_by_field_name("left");
            match node.kind() {
                "method_definition" => self.own_members.extend([code.field(node, "name")]),
                "pair" => self.own_members.extend([code.field(node, "key")]),
                "field_definition" => self.own_members.extend([code.field(node, "property")]),
                "shorthand_property_identifier" => self.own_members.extend([code.text_of(node)]),
                "assignment_expression" => self
                    .own_members
                    .extend(left.and_then(|left| member(code, left))),
                "assignment_pattern" | "for_in_statement" => {
                    self.own.extend([code.field(node, "left")])
                }
                "shorthand_property_identifier_pattern" => self.own.extend([code.text_of(node)]),
                "identifier" if is_declared => self.own.extend([code.text_of(node)]),
                _ => self
                    .own
                    .extend([code.field(node, "name"), code.field(node, "parameter")]),
            }
            true
        });
    }

    /// What an expression names outside the student's files, such as `fs.readFileSync`.
    fn path(&self, code: &Code<'a>, node: Node<'_>, depth_left: usize) -> Option<NamePath> {
        if let Some(module) = module_named(code, node) {
            return (!module.starts_with('.'))
                .then(|| module.split('/').map(str::to_owned).collect());
        }
        if node.kind() == "identifier" {
            let name = code.text_of(node);
            let global = || (!self.own.contains(name)).then(|| vec![name.to_owned()]);
            return self.aliases.get(name).cloned().or_else(global);
        }
        let (member, object) = (member(code, node)?, node.child_by_field_name("object")?);
        let mut path = self.path(code, object, depth_left.checked_sub(1)?)?;
        path.push(member.to_owned());
        (path.len() <= LONGEST_PATH).then_some(path)
    }

    /// The variables that a declaration or a part of an import makes stand for something outside.
    fn aliases_made(
        &self,
        code: &Code<'a>,
        node: Node<'_>,
        ancestors: &[Node<'_>],
    ) -> Vec<(&'a str, NamePath)> {
        let import = || {
            ancestors
                .iter()
                .rev()
                .take(3)
                .find(|it| it.kind() == "import_statement")
                .copied()
        };
        let (source, target) = match node.kind() {
            "variable_declarator" => (
                node.child_by_field_name("value"),
                node.child_by_field_name("name"),
            ),
            "import_clause" | "namespace_import" => (import(), node.named_child(0)),
            "named_imports" => (import(), Some(node)),
            _ => return Vec::new(),
        };
        let (Some(path), Some(target)) = (
            source.and_then(|it| self.path(code, it, LONGEST_PATH)),
            target,
        ) else {
            return Vec::new();
        };
        let part = |part: Node<'_>| {
            let text = |fields: [&str; 2]| {
                let field = fields
                    .iter()
                    .find_map(|field| part.child_by_field_name(field));
                field.map(|field| code.text_of(field))
            };
            let member = text(["key", "name"]).unwrap_or(code.text_of(part));
            (
                text(["value", "alias"]).unwrap_or(member),
                [&path[..], &[member.to_owned()]].concat(),
            )
        };
        match target.kind() {
            "identifier" => vec![(code.text_of(target), path)],
            "object_pattern" | "named_imports" => {
                code.children(target).into_iter().map(part).collect()
            }
            _ => Vec::new(),
        }
    }
}
