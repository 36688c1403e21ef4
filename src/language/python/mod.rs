//! Python, as it is run by a double click, by `python -m`, from an IDE, or by a driver.

mod calls;
mod closing_input;
mod packages;
pub(super) mod self_contained;

use super::call_driver::CallDriver;
use super::diagnostic::{Diagnostic, LineKind, Severity};
use super::interface::{BuiltProgram, UsedNames, parts};
use super::paths::{base_name, module_name};
use super::trace::{CrashKind, StackTrace};
use super::{Code, Facts, Language, Outline, Sources, Token, words};
use crate::model::{LibraryKind, Recipe, RepairKind};
use crate::text;
use serde_json::json;
use std::io;
use std::ops::Range;

pub struct Python;

const LOADER_FILE: &str = "submission.py";
const IMPORTS_FILE: &str = "judge_imports.py";
const IMPORTS: &str = include_str!("imports.py");

const FACTS: Facts = Facts {
    name: "python",
    recipe: include_str!("recipe.toml"),
    advice: include_str!("advice.toml"),
    grammar: Some(|| tree_sitter_python::LANGUAGE.into()),
    highlight_queries: &[tree_sitter_python::HIGHLIGHTS_QUERY],
    literal_nodes: &["string"],
    generated_names: &["__pycache__", "site-packages"],
    generated_folder_markers: &["pyvenv.cfg"],
    entry_file: Some("__main__.py"),
    driver_files: &[LOADER_FILE],
    keywords: &["lambda", "global"],
    opposites: &[["True", "False"], ["and", "or"]],
    output_buffers: &["stdout.buffer"],
    crash_kinds: &[
        ("RecursionError", CrashKind::Stack),
        ("IndexError", CrashKind::Bounds),
        ("ZeroDivisionError", CrashKind::Zero),
        ("invalid literal for", CrashKind::NotANumber),
    ],
    missing_in_run: &[
        (LibraryKind::Module, r"No module named '([^'.\s]+)"),
        // The installed version lacks it. The student's own modules lie in no `lib`.
        (
            LibraryKind::Function,
            r"cannot import name '(\w+)' from '[\w.]+' \((?:unknown location|[^)]*(?:/lib/|\\Lib\\))",
        ),
        (
            LibraryKind::Function,
            r"AttributeError: module '[\w.]+' has no attribute '(\w+)'",
        ),
    ],
    ..Facts::NONE
};

/// `  File "a.py", line 3, in f` as `a.py:3, in f`.
fn place(line: &str) -> Option<String> {
    let (file, rest) = line.strip_prefix("  File \"")?.rsplit_once("\", line ")?;
    Some(format!("{}:{rest}", crate::os::slashed(file)))
}

fn calls_main_on_import(text: &str) -> bool {
    let statements = Code::parse(text, &FACTS);
    statements.top_level().iter().any(|statement| {
        let has = |name| words(&text[statement.byte_range()]).any(|word| word == name);
        !statement.kind().ends_with("definition") && has("main") && !has("__name__")
    })
}

impl Language for Python {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn calls(&self) -> Option<Box<dyn CallDriver>> {
        Some(Box::new(calls::PythonCalls))
    }

    /// Line by line, so that a draft with a syntax error is still seen for what it is.
    fn outline(&self, path: &str, code: &Code<'_>) -> Outline {
        let mut outline = Outline::default();
        let tokens = code.tokens();
        let share_line = |a: &Token<'_>, b: &Token<'_>| !code.text[a.at..b.at].contains('\n');
        for line in tokens.chunk_by(share_line) {
            let is_outermost = line[0].at == 0 || code.text[..line[0].at].ends_with('\n');
            let texts: Vec<&str> = line.iter().map(|token| token.text).collect();
            outline.has_main |= texts.windows(2).any(|pair| pair == ["main", "("]);
            if texts.iter().any(|text| text.contains("import")) {
                // With its strings, for `import_module("name")`.
                outline
                    .uses
                    .extend(texts.iter().flat_map(|text| words(text)).map(str::to_owned));
            }
            match texts[..] {
                _ if !is_outermost || !line[0].is_name() => {}
                ["def" | "class", name, ..] | ["async", "def", name, ..] => {
                    outline.defines.extend([name.to_owned()])
                }
                ["import" | "from", ..] => {}
                _ => outline.can_start |= texts.contains(&"(") || texts.contains(&":"),
            }
        }
        let imports = packages::imports(code);
        outline.uses.extend(
            imports
                .iter()
                .flat_map(|name| words(name))
                .map(str::to_owned),
        );
        outline.can_start &= base_name(path) != "__init__.py";
        outline.offers.insert(module_name(path, "__init__"));
        outline
    }

    fn declares_encoding(&self, text: &str) -> bool {
        text.lines().take(2).any(|line| {
            line.starts_with('#')
                && (line.contains("coding:") || line.contains("coding="))
                && !line.to_lowercase().contains("utf")
        })
    }

    /// The student's main file becomes the module `submission`.
    fn attach_driver(&self, sources: &mut Sources, entry: &str) {
        let file = json!(sources.main);
        let package =
            packages::top_folder_names(sources, &FACTS).map_or("''".to_owned(), |names| {
                sources.add_foreign(IMPORTS_FILE, IMPORTS);
                format!(
                    "__import__('judge_imports').package_of({file}, {})",
                    json!(names)
                )
            });
        let loader = include_str!("loader.py");
        sources.add_foreign(
            LOADER_FILE,
            format!("{loader}\n\nload({file}, {package})\n"),
        );
        entry.clone_into(&mut sources.main);
    }

    fn repair_whole(&self, sources: &mut Sources, _recipe: &Recipe) {
        if !sources.foreign.contains(&sources.main) {
            return closing_input::leave_out(sources, &FACTS);
        }
        let caller = sources
            .own()
            .find(|(path, text)| path.ends_with(".py") && calls_main_on_import(text));
        let repair = caller.map(|(path, _)| RepairKind::MainCallLimited.of(path));
        if let Some(repair) = repair.filter(|_| sources.foreign.contains(LOADER_FILE)) {
            let loader = sources
                .text(LOADER_FILE)
                .replace("LIMITS_MAIN = False", "LIMITS_MAIN = True");
            sources.add_foreign(LOADER_FILE, loader);
            sources.repairs.push(repair);
        }
    }

    /// Starts the program as part of its package, if its imports need that.
    fn finish(&self, sources: &mut Sources) {
        if let Some(names) =
            packages::top_folder_names(sources, &FACTS).filter(|_| !sources.has_driver)
        {
            let start = format!(
                "{IMPORTS}\n\nrun({}, {})\n",
                json!(sources.main),
                json!(names)
            );
            sources.add_foreign(IMPORTS_FILE, start);
            IMPORTS_FILE.clone_into(&mut sources.main);
        }
    }

    /// By Python itself, which knows its scopes and its built-in names.
    fn used_names(&self, program: &dyn BuiltProgram) -> io::Result<UsedNames> {
        let python = program.recipe().run.first().map_or("", String::as_str);
        let command = [python, "-I", "-c", include_str!("uses.py"), "{sources}"];
        let output = program.run_tool(&command.map(str::to_owned))?;
        if !output.has_succeeded {
            let last = text::clip(
                text::lines(&output.stderr).next_back().unwrap_or_default(),
                200,
            );
            return Err(io::Error::other(format!("cannot check `forbid`: {last}")));
        }
        Ok(UsedNames {
            paths: Some(
                String::from_utf8_lossy(&output.stdout)
                    .lines()
                    .map(parts)
                    .collect(),
            ),
            ..UsedNames::default()
        })
    }

    fn parts_left_alone(&self, code: &Code<'_>) -> Vec<Range<usize>> {
        let tests = code.top_level().into_iter().filter(|statement| {
            let definition = statement
                .child_by_field_name("definition")
                .unwrap_or(*statement);
            let name = code.field(definition, "name");
            name.starts_with("test_")
                || name
                    .strip_prefix("Test")
                    .is_some_and(|rest| !rest.starts_with(char::is_lowercase))
                || code.field(definition, "superclasses").contains("TestCase")
        });
        tests.map(|test| test.byte_range()).collect()
    }

    fn line_kind(&self, line: &str) -> Option<LineKind> {
        let is_error = line.starts_with("  File \"") || line.starts_with("Sorry: ");
        let is_warning = line.contains("SyntaxWarning: ") && !line.starts_with([' ', '\t']);
        let severity = is_error
            .then_some(Severity::Error)
            .or(is_warning.then_some(Severity::Warning));
        severity.map(LineKind::Starts)
    }

    fn refine(&self, diagnostic: &mut Diagnostic) {
        // py_compile writes `Sorry: IndentationError: … (a.py, line 2)`.
        let after_words = || {
            let (words, rest) = diagnostic
                .headline
                .strip_prefix("Sorry: ")?
                .rsplit_once(" (")?;
            let (file, line) = rest.strip_suffix(')')?.rsplit_once(", line ")?;
            Some(format!("{file}:{line}: {words}"))
        };
        if let Some(place) = place(&diagnostic.headline).or_else(after_words) {
            diagnostic.set_headline(&place);
        }
    }

    fn stack_trace(&self, lines: &[&str]) -> Option<StackTrace> {
        let is_heading = |line: &&str| line.starts_with("Traceback (most recent call last)");
        let rest = &lines[lines.iter().rposition(is_heading)? + 1..];
        let end = rest.iter().position(|line| !line.starts_with(' '))?;
        let own = rest[..end]
            .iter()
            .rev()
            .filter(|line| !line.contains("/lib/python") && !line.contains(r"\Lib\"));
        Some(StackTrace::new(
            rest[end],
            own.filter_map(|line| place(line)),
        ))
    }
}
