//! JavaScript, run by Node.

mod calls;
mod driver;
mod modules;
mod strays;
mod used_names;

use super::call_driver::CallDriver;
use super::diagnostic::{Diagnostic, LineKind, Severity};
use super::interface::{BuiltProgram, UsedNames};
use super::paths::{base_name, is_source, module_name, stem};
use super::trace::{CrashKind, StackTrace};
use super::{Code, Facts, Language, Outline, Sources};
use crate::model::{Files, LibraryKind};
use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

pub struct JavaScript;

const FACTS: Facts = Facts {
    name: "javascript",
    recipe: include_str!("recipe.toml"),
    advice: include_str!("advice.toml"),
    grammar: Some(|| tree_sitter_javascript::LANGUAGE.into()),
    highlight_queries: &[tree_sitter_javascript::HIGHLIGHT_QUERY],
    literal_nodes: &["string", "regex"],
    generated_names: &["node_modules"],
    entry_file: Some("index.js"),
    yields_to_others: true,
    keywords: &["do", "switch", "new", "var"],
    opposites: &[["true", "false"], ["===", "!=="]],
    crash_kinds: &[
        ("Maximum call stack size exceeded", CrashKind::Stack),
        ("properties of null", CrashKind::Null),
        ("Division by zero", CrashKind::Zero),
    ],
    missing_in_run: &[(
        LibraryKind::Module,
        r"Cannot find (?:module|package) '([^'./][^'/]*)",
    )],
    implied_endings: &[".json"],
    ..Facts::NONE
};

/// Node names the place of an error on a line of its own, as in `/box/a.js:3`.
fn is_place(line: &str) -> bool {
    let place = line.rsplit_once("js:").filter(|_| !line.starts_with(' '));
    place.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

/// As in `const done = main();`.
fn declares_a_run(code: &Code<'_>, statement: tree_sitter::Node<'_>) -> bool {
    code.children(statement).into_iter().any(|declarator| {
        let value = code.field(declarator, "value").trim_start_matches("await ");
        value.starts_with("main(") || value.starts_with("console.log(")
    })
}

impl Language for JavaScript {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn calls(&self) -> Option<Box<dyn CallDriver>> {
        Some(Box::new(calls::JavaScriptCalls))
    }

    fn outline(&self, path: &str, code: &Code<'_>) -> Outline {
        let is_own = |name: &&str| name.starts_with('.');
        let imported = modules::imported(code).into_iter().filter(is_own);
        let module = |name: &str| [stem(name).to_owned(), module_name(name, "index")];
        let statements = code.top_level();
        let functions = statements
            .iter()
            .flat_map(|statement| modules::functions(code, *statement));
        Outline {
            can_start: code.has_errors()
                || statements
                    .iter()
                    .any(|it| modules::acts(code, *it) || declares_a_run(code, *it)),
            has_main: code.has_tokens(&["main", "("]),
            defines: functions.map(str::to_owned).collect(),
            offers: module(path).into(),
            uses: imported.flat_map(module).collect(),
        }
    }

    fn stray_files(&self, files: &Files) -> BTreeSet<String> {
        strays::find(files, &FACTS)
    }

    fn attach_driver(&self, sources: &mut Sources, entry: &str) {
        driver::attach(sources, entry, &FACTS);
    }

    /// Node takes the kind of a `.js` file from the nearest package.json, even one outside the program.
    fn finish(&self, sources: &mut Sources) {
        let kind = match modules::has_es_modules(sources, &FACTS) {
            true => "module",
            false => "commonjs",
        };
        if !sources.foreign.contains("package.json") {
            sources.add_foreign("package.json", format!("{{ \"type\": \"{kind}\" }}\n"));
        }
    }

    fn used_names(&self, program: &dyn BuiltProgram) -> io::Result<UsedNames> {
        let own = program.sources().own();
        let texts: Vec<_> = own
            .filter(|(path, _)| is_source(path, program.recipe()))
            .collect();
        let code: Vec<Code<'_>> = texts
            .iter()
            .map(|(_, text)| Code::parse(text, &FACTS))
            .collect();
        let is_parsed = code.iter().all(|code| code.root().is_some());
        Ok(UsedNames {
            paths: is_parsed.then(|| used_names::outside_names(&code)),
            ..UsedNames::default()
        })
    }

    fn parts_left_alone(&self, code: &Code<'_>) -> Vec<Range<usize>> {
        let calls = code.nodes(&["call_expression"]).into_iter();
        let tests = calls
            .filter(|call| ["test", "describe", "it"].contains(&code.field(*call, "function")));
        tests
            .chain(code.nodes(&["string_fragment"]))
            .map(|node| node.byte_range())
            .collect()
    }

    fn line_kind(&self, line: &str) -> Option<LineKind> {
        match line.starts_with("    at ") || line.starts_with("Node.js v") {
            true => Some(LineKind::Aside),
            false => is_place(line).then_some(LineKind::Starts(Severity::Error)),
        }
    }

    /// The folder of a build differs from run to run.
    fn refine(&self, diagnostic: &mut Diagnostic) {
        let (place, details) = diagnostic.text.split_once('\n').unwrap_or_default();
        if is_place(place) {
            let (place, error) = (
                base_name(place),
                details.lines().next_back().unwrap_or_default(),
            );
            let (headline, text) = (format!("{place}: {error}"), format!("{place}\n{details}"));
            diagnostic.set_headline(&headline);
            diagnostic.text = text;
        }
    }

    fn stack_trace(&self, lines: &[&str]) -> Option<StackTrace> {
        let report = &lines[..lines
            .iter()
            .rposition(|line| line.starts_with("Node.js v"))?];
        let is_error = |line: &&str| {
            line.split([':', ' '])
                .next()
                .is_some_and(|name| name.ends_with("Error"))
        };
        // A class of the student's own may have any name.
        let above_frames = || {
            report
                .iter()
                .position(|line| line.starts_with("    at "))?
                .checked_sub(1)
        };
        let at = report.iter().rposition(is_error).or_else(above_frames)?;
        // A syntax error's place stands above it, and is in no frame.
        let place = report[..at]
            .iter()
            .rev()
            .take(5)
            .filter(|line| is_place(line));
        let frames = report[at..]
            .iter()
            .filter(|line| line.starts_with("    at "));
        let as_written = |line: &&str| driver::without_copy_ending(line).replace("%20", " ");
        Some(StackTrace::new(
            report[at],
            place.chain(frames).map(as_written),
        ))
    }
}
