//! Gives a driver the student's outermost functions, exported or not, without their own program.

use super::modules::{self, VARIABLES};
use crate::language::{Code, Edit, Facts, Sources, edited};
use serde_json::json;
use tree_sitter::Node;

const START_FILE: &str = "judge_start.cjs";
/// The student's file stays as it is, for `forbid` and for traces. A copy with one of these endings runs.
const COPY_ENDINGS: [&str; 2] = [".judge.cjs", ".judge.mjs"];

pub fn without_copy_ending(line: &str) -> String {
    line.replace(COPY_ENDINGS[0], "")
        .replace(COPY_ENDINGS[1], "")
}

pub fn attach(sources: &mut Sources, entry: &str, facts: &'static Facts) {
    let has_es_modules = modules::has_es_modules(sources, facts);
    let is_es_module =
        sources.main.ends_with(".mjs") || (sources.main.ends_with(".js") && has_es_modules);
    let copy = format!(
        "{}{}",
        sources.main,
        COPY_ENDINGS[usize::from(is_es_module)]
    );
    let guarded = guarded(&Code::parse(&sources.text(&sources.main), facts));
    sources.add_foreign(&copy, guarded);
    // A driver is CommonJS, whatever the student's files are.
    let driver = entry
        .strip_suffix(".js")
        .map_or(entry.to_owned(), |stem| format!("{stem}.cjs"));
    sources.rename(entry, &driver);
    sources.foreign.remove(entry);
    sources.foreign.insert(driver.clone());
    let start = format!(
        "{}\nstart({}, {});\n",
        include_str!("start.cjs"),
        json!(copy),
        json!(driver)
    );
    sources.add_foreign(START_FILE, start);
    START_FILE.clone_into(&mut sources.main);
}

/// The file with each outermost statement in a `try`, so that one that fails costs only itself.
fn guarded(code: &Code<'_>) -> String {
    let (mut edits, awaits) = (Vec::new(), modules::outermost_awaits(code));
    for statement in code.top_level() {
        let (start, end) = (statement.start_byte(), end_of_code(statement));
        let keyword = statement
            .child(0)
            .filter(|_| VARIABLES.contains(&statement.kind()));
        if keyword.is_none() && !modules::acts(code, statement) {
            continue;
        }
        // Unlike `const` and `let`, `var` reaches out of the block.
        edits.push(match keyword {
            Some(keyword) => Edit::new(keyword.byte_range(), ";try { var"),
            None => Edit::insert(start, ";try { "),
        });
        let next_await = awaits.get(awaits.partition_point(|&at| at < start));
        if next_await.is_some_and(|&at| at < end) {
            let values = code.children(statement).into_iter();
            let values = values.filter_map(|declarator| declarator.child_by_field_name("value"));
            let (parts, open, close) = match keyword {
                Some(_) => (values.collect(), '(', ')'),
                None => (vec![statement], '{', '}'),
            };
            for part in parts {
                edits.push(Edit::insert(
                    part.start_byte(),
                    format!("await judge_load.unlessStuck(async () => {open}"),
                ));
                edits.push(Edit::insert(end_of_code(part), format!("{close})")));
            }
        }
        edits.push(Edit::insert(
            end,
            " } catch (error) { judge_load.failed(error) }",
        ));
    }
    edited(code.text, edits) + "\n;judge_load.lookUp = judge_name => eval(judge_name);\n"
}

/// A statement with no semicolon takes in the comment that follows it.
fn end_of_code(node: Node<'_>) -> usize {
    let inner = std::iter::successors(Some(node), |node| {
        node.children(&mut node.walk())
            .filter(|child| child.kind() != "comment")
            .last()
    });
    inner.last().unwrap_or(node).end_byte()
}
