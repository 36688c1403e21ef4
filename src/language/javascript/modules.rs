//! What a file imports, and what its outermost statements declare and do.

use crate::language::{Code, Facts, Sources};
use tree_sitter::Node;

pub const FUNCTIONS: [&str; 8] = [
    "function_declaration",
    "generator_function_declaration",
    "class_declaration",
    "function_expression",
    "generator_function",
    "arrow_function",
    "class",
    "method_definition",
];
pub const VARIABLES: [&str; 2] = ["lexical_declaration", "variable_declaration"];

/// The module that a `require`, an `import` or an `export … from` names, without `node:`.
pub fn module_named<'a>(code: &Code<'a>, node: Node<'_>) -> Option<&'a str> {
    let name = match node.kind() {
        "await_expression" => {
            return module_named(
                code,
                node.named_child(0)
                    .filter(|it| it.kind() == "call_expression")?,
            );
        }
        "call_expression" if ["require", "import"].contains(&code.field(node, "function")) => {
            node.child_by_field_name("arguments")?.named_child(0)?
        }
        _ => node.child_by_field_name("source")?,
    };
    let text = code.text_of(name).strip_prefix(['"', '\'', '`'])?;
    Some(
        text.trim_end_matches(['"', '\'', '`'])
            .trim_start_matches("node:"),
    )
}

pub fn imported<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let nodes = code.nodes(&["call_expression", "import_statement", "export_statement"]);
    nodes
        .into_iter()
        .filter_map(|node| module_named(code, node))
        .collect()
}

/// The declaration behind any `export`.
pub fn declaration(statement: Node<'_>) -> Node<'_> {
    statement
        .child_by_field_name("declaration")
        .unwrap_or(statement)
}

/// The names of the functions and classes that a statement declares.
pub fn functions<'a>(code: &Code<'a>, statement: Node<'_>) -> Vec<&'a str> {
    let statement = declaration(statement);
    let declared = match VARIABLES.contains(&statement.kind()) {
        true => code.children(statement),
        false => vec![statement],
    };
    let is_function =
        |it: &Node<'_>| FUNCTIONS.contains(&it.child_by_field_name("value").unwrap_or(*it).kind());
    declared
        .into_iter()
        .filter(is_function)
        .map(|it| code.field(it, "name"))
        .collect()
}

/// Whether a statement does more than declare or export.
pub fn acts(code: &Code<'_>, statement: Node<'_>) -> bool {
    let text = code.text_of(statement);
    let declares = ["import", "export", "module.exports", "'use ", "\"use ", ";"];
    statement.kind().ends_with("_statement")
        && !declares.iter().any(|start| text.starts_with(start))
}

/// Where `await` stands outside any function.
pub fn outermost_awaits(code: &Code<'_>) -> Vec<usize> {
    let mut places = Vec::new();
    code.walk(|node, _| {
        places.extend((node.kind() == "await").then(|| node.start_byte()));
        !FUNCTIONS.contains(&node.kind())
    });
    places
}

/// Whether the student's `.js` files are written as ES modules, and not as CommonJS.
pub fn has_es_modules(sources: &Sources, facts: &'static Facts) -> bool {
    let mut scripts = sources.own().filter(|(path, _)| path.ends_with(".js"));
    scripts.any(|(_, text)| {
        let code = Code::parse(&text, facts);
        !code
            .nodes(&["import_statement", "export_statement"])
            .is_empty()
            || !outermost_awaits(&code).is_empty()
    })
}
