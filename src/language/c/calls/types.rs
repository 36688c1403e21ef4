//! Code that writes the student's own structs and enums, whose members only their source names.

use crate::language::Code;
use std::collections::HashSet;
use std::fmt::Write;
use tree_sitter::Node;

/// As `OWN` in values.hpp allows.
const MOST_TYPES: usize = 190;

/// A struct, a class or an enum.
pub struct OwnType {
    /// As C can spell it outside any function: `struct point`, or a typedef's name.
    spelling: Option<String>,
    name: String,
    members: Vec<String>,
    is_enum: bool,
}

/// The name that a declarator gives to data. Nothing for a method.
fn member<'a>(code: &Code<'a>, mut node: Node<'_>) -> Option<&'a str> {
    while node.kind() != "field_identifier" {
        // A flexible array has no size to go by.
        let is_unsized =
            node.kind() == "array_declarator" && node.child_by_field_name("size").is_none();
        let inner = node
            .child_by_field_name("declarator")
            .or_else(|| node.named_child(0))?;
        if is_unsized || node.kind() == "function_declarator" {
            return None;
        }
        node = inner;
    }
    Some(code.text_of(node))
}

/// Nothing if some cannot be written, since the others would then pass for the whole.
fn members(code: &Code<'_>, body: Node<'_>) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for line in code.children(body) {
        let has = |kind| code.children(line).iter().any(|it| it.kind() == kind);
        let mut cursor = line.walk();
        let declarators = Vec::from_iter(line.children_by_field_name("declarator", &mut cursor));
        match line.kind() {
            "enumerator" => names.push(code.field(line, "name")),
            "field_declaration" if has("storage_class_specifier") => {}
            "field_declaration" if has("bitfield_clause") => return None,
            "field_declaration"
                if declarators.is_empty() && code.field(line, "type").starts_with("union") =>
            {
                return None;
            }
            "field_declaration" => {
                names.extend(declarators.into_iter().filter_map(|it| member(code, it)))
            }
            kind if kind.starts_with("preproc_if") => return None,
            _ => {}
        }
    }
    (!names.is_empty()).then(|| names.into_iter().map(str::to_owned).collect())
}

pub fn read(code: &Code<'_>) -> Vec<OwnType> {
    let mut types: Vec<OwnType> = Vec::new();
    code.walk(|node, ancestors| {
        let is_type =
            ["struct_specifier", "class_specifier", "enum_specifier"].contains(&node.kind());
        let body = node
            .child_by_field_name("body")
            .filter(|it| is_type && !it.has_error());
        if let Some(mut members) = body.and_then(|body| members(code, body)) {
            let typedef = ancestors.last().filter(|it| it.kind() == "type_definition");
            let alias = typedef.and_then(|it| it.child_by_field_name("declarator"));
            let alias = alias
                .filter(|it| it.kind() == "type_identifier")
                .map(|it| code.text_of(it));
            let tag = Some(code.field(node, "name")).filter(|it| !it.is_empty());
            let bases = code
                .children(node)
                .into_iter()
                .filter(|it| it.kind() == "base_class_clause");
            for base in bases.flat_map(|it| code.children(it)) {
                let inherited = types.iter().find(|it| it.name == code.text_of(base));
                members.splice(..0, inherited.iter().flat_map(|it| it.members.clone()));
            }
            // A header's guard is the one condition that is sure to hold.
            let is_guard = |it: &Node<'_>| code.text_of(*it).starts_with("#ifndef");
            let is_sure = ancestors
                .iter()
                .all(|it| !it.kind().starts_with("preproc_") || is_guard(it));
            let spelling = tag
                .map(|tag| format!("struct {tag}"))
                .or(alias.map(str::to_owned));
            let name = alias
                .or(tag)
                .filter(|it| it.chars().all(|it| it.is_alphanumeric() || it == '_'));
            types.push(OwnType {
                spelling: spelling.filter(|_| is_sure),
                name: name.unwrap_or("Struct").to_owned(),
                members,
                is_enum: node.kind() == "enum_specifier",
            });
        }
        node.kind() != "compound_statement"
    });
    types
}

/// For `_Generic`, which cannot tell an enum from an integer.
pub fn c_writers(types: &[&OwnType]) -> String {
    let (mut declared, mut choices, mut defined) = (String::new(), String::new(), String::new());
    let mut seen = HashSet::new();
    for (at, own) in types
        .iter()
        .filter(|it| !it.is_enum)
        .take(MOST_TYPES)
        .enumerate()
    {
        let Some(spelling) = own.spelling.as_ref().filter(|it| seen.insert(*it)) else {
            continue;
        };
        let (whole, pointer) = (format!("judge_struct_{at}"), format!("judge_pointer_{at}"));
        let _ = writeln!(declared, "static judge_writer {whole}, {pointer};");
        let _ = write!(
            choices,
            "{spelling}: {whole}, {spelling} *: {pointer}, const {spelling} *: {pointer}, "
        );
        let field = |name| {
            format!(
                "judge_text(\"{name}=\"); JUDGE_WRITE(&(({spelling} *)judge_at)->{name}) judge_text(\",\");\n"
            )
        };
        let (name, fields) = (&own.name, String::from_iter(own.members.iter().map(field)));
        let _ = writeln!(
            defined,
            "static void {whole}(const void *judge_at, judge_size judge_unused) {{
judge_text(\"{name}(\");
{fields}judge_text(\")\"); }}
static void {pointer}(const void *judge_at, judge_size judge_unused) {{
if (!judge_enter(*(void *const *)judge_at, (void *){whole})) return;
{whole}(*(void *const *)judge_at, 0); judge_leave(); }}"
        );
    }
    format!("{declared}#define JUDGE_STRUCTS {choices}\n{defined}")
}

/// An overload fits any type that has its members in public, so no type need be spelt. The one
/// with the most members wins.
pub fn cpp_writers(types: &[&OwnType]) -> String {
    let mut types = Vec::from_iter(types.iter().copied().take(MOST_TYPES));
    types.sort_by_key(|own| own.members.len());
    let mut writers = String::new();
    for (
        at,
        OwnType {
            name,
            members,
            is_enum,
            ..
        },
    ) in types.into_iter().enumerate()
    {
        let each = |text: &dyn Fn(&String) -> String| String::from_iter(members.iter().map(text));
        let (needs, body) = match is_enum {
            // A plain enum is a number, as in C.
            true => (
                each(&|it| format!("void(Judged::{it}), "))
                    + "If<!std::is_convertible<Judged, int>::value>()",
                each(&|it| {
                    format!("if (judged == Judged::{it}) return judge_text(\"{name}::{it}\");\n")
                }) + "judge::put(judged, Rank<1>());",
            ),
            false => (
                each(&|it| format!("void(sizeof judged.{it}), ")) + "void()",
                format!("judge_text(\"{name}(\");\n")
                    + &each(&|it| format!("judge::field(\"{it}=\", judged.{it});\n"))
                    + "judge_text(\")\");",
            ),
        };
        let rank = at + 2;
        let _ = writeln!(
            writers,
            "template <class Judged> auto put(Judged &judged, Rank<{rank}>) -> decltype({needs}) {{\n{body} }}"
        );
    }
    format!("namespace judge {{\n{writers}}}\n")
}
