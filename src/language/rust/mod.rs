//! Rust.

mod calls;

use super::call_driver::CallDriver;
use super::code::find_tokens;
use super::diagnostic::{Cause, Diagnostic, LineKind, Severity};
use super::paths::{folder, module_name, stem, way_up};
use super::trace::{CrashKind, StackTrace, line_with};
use super::{Code, Edit, Facts, Language, Outline, Sources, edited};
use crate::model::LibraryKind;
use std::ops::Range;

pub struct Rust;

const FACTS: Facts = Facts {
    name: "rust",
    recipe: include_str!("recipe.toml"),
    advice: include_str!("advice.toml"),
    grammar: Some(|| tree_sitter_rust::LANGUAGE.into()),
    highlight_queries: &[tree_sitter_rust::HIGHLIGHTS_QUERY],
    literal_nodes: &["string_literal", "raw_string_literal"],
    type_nodes: &[
        "type_arguments",
        "type_parameters",
        "bracketed_type",
        "impl_item",
        "for_lifetimes",
    ],
    function_nodes: &["function_item", "function_signature_item"],
    generated_folder_markers: &["CACHEDIR.TAG"],
    driver_joins_main: true,
    keywords: &["loop", "unsafe", "static"],
    output_buffers: &["BufWriter"],
    error_causes: &[
        ("`main` function not found", Cause::NoMain),
        ("cannot find", Cause::Unknown),
        ("unresolved import", Cause::Unknown),
        ("no method named", Cause::Unknown),
        ("no function or associated item", Cause::Unknown),
    ],
    crash_kinds: &[
        ("out of bounds", CrashKind::Bounds),
        ("by zero", CrashKind::Zero),
        ("ParseIntError", CrashKind::NotANumber),
    ],
    missing_in_build: &[(
        LibraryKind::Package,
        r"(?:can't find crate for|unresolved import|unlinked crate|no matching package named) `([\w-]+)`",
    )],
    ..Facts::NONE
};
const ASIDES: [&str; 4] = [
    "error: aborting",
    "error: could not compile",
    "For more information",
    "Some errors have",
];

/// Where the name of the outermost `main` stands.
fn main_name(code: &Code<'_>) -> Option<Range<usize>> {
    let functions = code
        .top_level()
        .into_iter()
        .filter(|item| item.kind() == "function_item");
    let mut names = functions.filter_map(|function| function.child_by_field_name("name"));
    match names.find(|name| code.text_of(*name) == "main") {
        Some(name) => Some(name.byte_range()),
        None if code.has_errors() => Some(find_tokens(&code.tokens(), &["fn", "main"])?[1].range()),
        None => None,
    }
}

impl Language for Rust {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn calls(&self) -> Option<Box<dyn CallDriver>> {
        Some(Box::new(calls::RustCalls))
    }

    fn outline(&self, path: &str, code: &Code<'_>) -> Outline {
        let name = |item| code.field(item, "name").to_owned();
        let functions = code
            .top_level()
            .into_iter()
            .filter(|item| item.kind() == "function_item");
        let modules = code.nodes(&["mod_item"]).into_iter();
        let has_main = main_name(code).is_some();
        Outline {
            can_start: has_main,
            has_main,
            defines: functions.map(name).filter(|name| name != "main").collect(),
            offers: [module_name(path, "mod")].into(),
            uses: modules
                .filter(|it| it.child_by_field_name("body").is_none())
                .map(name)
                .collect(),
        }
    }

    fn is_provided_main(&self, _path: &str, text: &str) -> bool {
        main_name(&Code::parse(text, &FACTS)).is_some()
    }

    /// The driver becomes a module inside the student's crate, where it sees private functions too.
    fn attach_driver(&self, sources: &mut Sources, entry: &str) {
        let root = sources.main.clone();
        let text = sources.text(&root);
        let own_main = main_name(&Code::parse(&text, &FACTS));
        let edits = own_main.map(|name| Edit::new(name, "_student_main"));
        let entry = way_up(&root) + entry;
        let joined = format!(
            "{}\n#[allow(dead_code, unused_imports)] mod judge_driver {{ use super::*; include!({entry:?}); pub fn start() {{ main() }} }}\nfn main() {{ judge_driver::start() }}\n",
            edited(&text, edits.into_iter().collect())
        );
        sources.files.insert(root.clone(), joined.into());
        if stem(&root) == "lib" {
            sources.rename(&root, &format!("{}main.rs", folder(&root)));
        }
    }

    fn parts_left_alone(&self, code: &Code<'_>) -> Vec<Range<usize>> {
        let (mut parts, mut is_test) = (Vec::new(), false);
        code.walk(|node, _| {
            let is_attribute = node.kind().ends_with("attribute_item");
            let is_left_alone = is_attribute || is_test;
            parts.extend(is_left_alone.then(|| node.byte_range()));
            is_test = ["#[test]", "#[cfg(test)]"].contains(&code.text_of(node))
                || (is_test && (is_attribute || node.is_extra()));
            !is_left_alone
        });
        parts
    }

    fn line_kind(&self, line: &str) -> Option<LineKind> {
        match ASIDES.iter().any(|mark| line.starts_with(mark)) {
            true => Some(LineKind::Aside),
            false => line
                .starts_with("error[")
                .then_some(LineKind::Starts(Severity::Error)),
        }
    }

    /// rustc puts the place on a line of its own.
    fn refine(&self, diagnostic: &mut Diagnostic) {
        let second = diagnostic.text.lines().nth(1).unwrap_or_default();
        if let Some(place) = second.trim_start().strip_prefix("--> ") {
            diagnostic.set_headline(&format!("{place}: {}", diagnostic.headline));
        }
    }

    fn stack_trace(&self, lines: &[&str]) -> Option<StackTrace> {
        let (at, _) = line_with(lines, " panicked at ")?;
        Some(StackTrace::new(
            lines.get(at + 1).unwrap_or(&""),
            &lines[at..],
        ))
    }
}
