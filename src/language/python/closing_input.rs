//! A last `input()`, which only keeps a Windows console open.

use crate::language::{Code, Edit, Facts, Sources, edited};
use crate::model::RepairKind;
use tree_sitter::Node;

const EXITS: [&str; 3] = ["exit", "quit", "sys.exit"];
/// What the end of a program may lie in. A loop is not among these.
const BRANCHES: [&str; 9] = [
    "module",
    "block",
    "if_statement",
    "elif_clause",
    "else_clause",
    "try_statement",
    "except_clause",
    "finally_clause",
    "with_statement",
];

pub fn leave_out(sources: &mut Sources, facts: &'static Facts) {
    // A file in another encoding declares it, and must stay in it.
    let Some(Ok(text)) = sources
        .files
        .get(&sources.main)
        .map(|bytes| str::from_utf8(bytes))
    else {
        return;
    };
    if let Some(edit) = edit(&Code::parse(text, facts)) {
        let mended = edited(text, vec![edit]);
        sources.files.insert(sources.main.clone(), mended.into());
        sources
            .repairs
            .push(RepairKind::ClosingInput.of(&sources.main));
    }
}

fn edit(code: &Code<'_>) -> Option<Edit> {
    let mut last = last_statement(code, code.root()?)?;
    let called = code.field(call_in(last)?, "function");
    let mut functions = code.top_level().into_iter();
    if let Some(function) = functions.rfind(|it| code.field(*it, "name") == called) {
        last = last_statement(code, function.child_by_field_name("body")?)?;
    }
    let call = call_in(last).filter(|call| code.field(*call, "function") == "input")?;
    let prompts = code.children(call.child_by_field_name("arguments")?);
    let is_fixed =
        |prompt: &Node<'_>| prompt.kind() == "string" && !code.text_of(*prompt).contains('{');
    let line_ends = "\n".repeat(code.text_of(call).matches('\n').count());
    // With nothing to show, there is no window to hold.
    let may_print = ["print", "write", "import"]
        .iter()
        .any(|word| code.has_tokens(&[word]));
    let is_pause = may_print && prompts.iter().all(is_fixed) && !code.has_errors();
    is_pause.then(|| Edit::new(call.byte_range(), format!("({line_ends})")))
}

/// The statement that runs last, but for those that exit.
fn last_statement<'t>(code: &Code<'_>, mut node: Node<'t>) -> Option<Node<'t>> {
    let exits = |it: &Node<'_>| {
        call_in(*it).is_some_and(|call| EXITS.contains(&code.field(call, "function")))
    };
    while BRANCHES.contains(&node.kind()) {
        node = code
            .children(node)
            .into_iter()
            .rfind(|child| !exits(child))?;
    }
    Some(node)
}

/// The call in `f()` or in `name = f()`.
fn call_in(statement: Node<'_>) -> Option<Node<'_>> {
    let inner = statement
        .named_child(0)
        .filter(|_| statement.kind() == "expression_statement")?;
    let is_to_name = inner
        .child_by_field_name("left")
        .is_some_and(|left| left.kind() == "identifier");
    let value = inner
        .child_by_field_name("right")
        .filter(|_| is_to_name && inner.kind() == "assignment");
    Some(value.unwrap_or(inner)).filter(|value| value.kind() == "call")
}
