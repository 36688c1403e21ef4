//! Calls in C and C++. Each is included at the end of the student's file that defines what it
//! names, where it needs no prototype and sees static functions, types and macros.

mod library;
mod types;

use super::definitions::definitions;
use super::headers::{code_files, is_header};
use super::preprocessor::{includes, outside_directives};
use super::repairs::rename_main;
use crate::compare::value::Dialect;
use crate::language::call_driver::{FUNCTION_PREFIX, Setup, section};
use crate::language::paths::{base_name, is_source, way_up};
use crate::language::{CallDriver, Code, Facts, Sources, edited, words};
use crate::model::{Call, Files, Recipe};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Defined where the student's files are built by themselves, to see what they use.
pub const WITHOUT_CALLS: &str = "JUDGE_WITHOUT_CALLS";

/// These stand outside functions in every program, so they show nothing of the student's.
const COMMON_WORDS: &str =
    "int char void long short unsigned signed float double bool const struct std string vector";
/// A call that is wrong in these ways would otherwise build, and give any value.
const C_ERRORS: [&str; 2] = ["implicit-function-declaration", "int-conversion"];
const IGNORED_WARNINGS: [&str; 7] = [
    "pedantic",
    "unused-variable",
    "unused-but-set-variable",
    "unused-value",
    "unused-function",
    "missing-declarations",
    "shadow",
];

pub struct CFamilyCalls(pub &'static Facts);

/// What one source or header of the program holds.
#[derive(Default)]
struct FileFacts {
    /// Its outermost functions, each with a prototype if other files can call it.
    functions: HashMap<String, Option<String>>,
    /// Every name that it may define: those outside all brackets, and its macros.
    outer_names: BTreeSet<String>,
    macros: BTreeSet<String>,
    words: BTreeSet<String>,
    included: Vec<String>,
    types: Vec<types::OwnType>,
}

impl FileFacts {
    fn read(text: &str, facts: &'static Facts) -> Self {
        let code = Code::parse(text, facts);
        let tokens = code.tokens();
        let mut file = Self {
            words: tokens.iter().map(|it| it.text.to_owned()).collect(),
            included: includes(text, &tokens)
                .map(|it| base_name(it.name).to_owned())
                .collect(),
            types: types::read(&code),
            ..Self::default()
        };
        for function in definitions(text, &tokens) {
            let heading = &text[function.start()..function.body.start];
            let is_private = ["static", "::", "template", "inline"]
                .iter()
                .any(|it| function.modifier(it).is_some());
            file.functions.insert(
                function.name.text.to_owned(),
                (!is_private).then(|| format!("{heading};\n")),
            );
        }
        let macros = tokens
            .windows(2)
            .filter(|pair| pair[0].text.starts_with('#') && pair[0].text.ends_with("define"));
        file.macros = macros.map(|pair| pair[1].text.to_owned()).collect();
        let (mut depth, mut is_namespace) = (0, false);
        for token in outside_directives(text, &tokens) {
            match token.text {
                "namespace" | "enum" | "extern" => is_namespace = true,
                "{" if is_namespace => is_namespace = false,
                ";" => is_namespace = false,
                "(" | "{" => depth += 1,
                ")" | "}" => depth = (depth - 1).max(0),
                name if depth == 0 && token.is_name() && !token.is_in_type => {
                    file.outer_names.insert(name.to_owned());
                }
                _ => {}
            }
        }
        file.outer_names
            .retain(|name| COMMON_WORDS.split(' ').all(|it| it != name));
        file.outer_names
            .extend(file.macros.iter().chain(file.functions.keys()).cloned());
        file
    }
}

/// By path.
struct ProgramFacts(BTreeMap<String, FileFacts>);

impl ProgramFacts {
    fn defines(&self, name: &str) -> bool {
        self.0.values().any(|file| file.outer_names.contains(name))
    }

    /// A file with those that it includes, at any remove.
    fn seen_from<'a>(&'a self, mut unread: Vec<&'a str>) -> Vec<&'a FileFacts> {
        let mut seen = BTreeMap::new();
        while let Some(name) = unread.pop() {
            for (path, file) in self
                .0
                .iter()
                .filter(|(path, _)| *path == name || base_name(path) == name)
            {
                if seen.insert(path, file).is_none() {
                    unread.extend(file.included.iter().map(String::as_str));
                }
            }
        }
        seen.into_values().collect()
    }

    /// The source that knows most of a call's names. Nothing where there are only headers.
    fn host<'a>(&self, call: &Call, candidates: &[&'a String]) -> Option<&'a String> {
        let text = call.text();
        let names = BTreeSet::from_iter(words(&text));
        let rank = |path: &&String| {
            let seen = self.seen_from(vec![path.as_str()]);
            let known = names
                .iter()
                .filter(|name| seen.iter().any(|it| it.outer_names.contains(**name)));
            let defined = names
                .iter()
                .filter(|name| self.0[*path].functions.contains_key(**name));
            (known.count(), defined.count())
        };
        candidates.iter().copied().rev().max_by_key(rank)
    }
}

impl CFamilyCalls {
    fn is_cpp(&self) -> bool {
        self.0.name == "cpp"
    }

    fn signature(&self, call: &Call) -> String {
        format!(
            "void {FUNCTION_PREFIX}{}({})",
            call.id,
            if self.is_cpp() { "" } else { "void" }
        )
    }

    /// The call's function, after the headers that it needs.
    fn function(&self, call: &Call, program: &ProgramFacts, seen: &[&FileFacts]) -> String {
        let (
            Setup {
                mut imports,
                statements,
            },
            text,
        ) = (Setup::of(call, "#include"), call.text());
        let tokens = Code::parse(&text, self.0).tokens();
        let names = BTreeSet::from_iter(tokens.iter().filter(|it| it.is_name()).map(|it| it.text));
        let mut before = String::new();
        for name in &names {
            let is_known = seen.iter().any(|file| file.words.contains(*name));
            let prototype = program
                .0
                .values()
                .find_map(|file| file.functions.get(*name)?.as_ref());
            before.extend(prototype.filter(|_| !is_known).map(String::as_str));
            if program.defines(name) {
                continue;
            }
            if let Some(header) = library::c_header(name) {
                imports += &format!("\n#include <{header}>");
            } else if let Some(header) =
                library::cpp_header(name, &tokens).filter(|_| self.is_cpp())
            {
                imports += &format!("\n#include <{header}>");
                before += &format!("using std::{name};\n");
            }
        }
        // The library's `abs` must not pass for the student's.
        let called = tokens
            .windows(2)
            .find(|pair| pair[0].is_name() && pair[1].text == "(");
        if let Some(called) = called.filter(|_| !names.iter().any(|it| program.defines(it))) {
            before += &format!("judge_missing(\"{}\");\n", called[0].text);
        }
        let (signature, expression) = (self.signature(call), &call.expression);
        format!(
            "{imports}\n{signature};\n{signature} {{\n{before}{{\n{statements}\njudge_started();\n{{ JUDGE_RETURN((\n{expression}\n)) }} }} }}"
        )
    }

    /// The file that a host includes, and the one that writes values there.
    fn hosted(
        &self,
        number: usize,
        calls: &[&Call],
        program: &ProgramFacts,
        seen: &[&FileFacts],
    ) -> [(String, String); 2] {
        let types = Vec::from_iter(seen.iter().flat_map(|file| &file.types));
        let writers = if self.is_cpp() {
            types::cpp_writers(&types)
        } else {
            types::c_writers(&types)
        };
        let values = if self.is_cpp() {
            "judge_values.hpp"
        } else {
            "judge_values.h"
        };
        // A student's `#define int long long` or `#define N 5` must not reach the judge's own code.
        let macros = || seen.iter().flat_map(|file| &file.macros);
        let hide = String::from_iter(
            macros().map(|it| format!("#pragma push_macro(\"{it}\")\n#undef {it}\n")),
        );
        let restore =
            String::from_iter(macros().map(|it| format!("#pragma pop_macro(\"{it}\")\n")));
        let writers =
            format!("#pragma GCC system_header\n{hide}#include \"{values}\"\n{restore}{writers}");
        let pragma =
            |level: &str, name: &str| format!("#pragma GCC diagnostic {level} \"-W{name}\"\n");
        let mut text = format!("#include \"judge_types_{number}.h\"\n");
        text.extend(IGNORED_WARNINGS.map(|name| pragma("ignored", name)));
        text.extend(
            C_ERRORS
                .iter()
                .filter(|_| !self.is_cpp())
                .map(|name| pragma("error", name)),
        );
        text.extend(
            calls
                .iter()
                .map(|call| section(call, &self.function(call, program, seen))),
        );
        [
            (format!("judge_calls_{number}.h"), text),
            (format!("judge_types_{number}.h"), writers),
        ]
    }

    fn main(&self, calls: &[&Call]) -> String {
        let prototypes = String::from_iter(calls.iter().map(|call| self.signature(call) + ";\n"));
        let entry = |call: &&Call| format!("{{\"{0}\", {FUNCTION_PREFIX}{0}}},\n", call.id);
        let table = String::from_iter(calls.iter().map(entry));
        format!(
            "#include \"judge_runtime.h\"\n{prototypes}static const struct judge_call calls[] = {{\n{table}{{0, 0}}}};\nint main(int count, char **arguments) {{ return judge_run(calls, arguments[count - 1]); }}\n"
        )
    }
}

impl CallDriver for CFamilyCalls {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            null: "NULL",
            declares_results: true,
            is_c_family: true,
            ..Dialect::STRICT
        }
    }

    fn as_file(&self, call: &Call) -> String {
        let statements = Setup::of(call, "#include").statements;
        format!(
            "void f(void) {{\n{statements}\nf((\n{}\n)); }}",
            call.expression
        )
    }

    fn files(&self, calls: &[&Call], sources: &mut Sources, recipe: &Recipe) -> Files {
        let read = |path: String| {
            let file = FileFacts::read(&sources.text(&path), self.0);
            (path, file)
        };
        let program = ProgramFacts(code_files(sources, recipe).into_iter().map(read).collect());
        // A `main` that the exercise provides for its other cases.
        for path in sources
            .compiled
            .iter()
            .filter(|it| sources.foreign.contains(*it))
        {
            let text = sources.text(path).into_owned();
            let tokens = Code::parse(&text, self.0).tokens();
            let edits = rename_main(&text, &tokens, &definitions(&text, &tokens));
            sources
                .files
                .insert(path.clone(), edited(&text, edits).into());
        }
        let is_included = |path: &str| {
            program
                .0
                .values()
                .any(|it| it.included.iter().any(|name| name == base_name(path)))
        };
        let compiled = sources.compiled.clone();
        let mut candidates = Vec::from_iter(
            compiled
                .iter()
                .filter(|it| is_source(it, recipe) && !is_included(it)),
        );
        candidates.sort_by_key(|path| **path != sources.main);
        let mut by_host: BTreeMap<Option<&String>, Vec<&Call>> = BTreeMap::new();
        // Headers by themselves are compiled even with no call, so that their errors are seen as theirs.
        by_host.extend(candidates.is_empty().then(|| (None, Vec::new())));
        for call in calls {
            by_host
                .entry(program.host(call, &candidates))
                .or_default()
                .push(call);
        }
        let mut files = vec![
            (format!("judge_main.{}", self.0.name), self.main(calls)),
            (
                "judge_report.h".to_owned(),
                include_str!("report.h").to_owned(),
            ),
            (
                "judge_runtime.h".to_owned(),
                include_str!("runtime.h").to_owned(),
            ),
            match self.is_cpp() {
                true => (
                    "judge_values.hpp".to_owned(),
                    include_str!("values.hpp").to_owned(),
                ),
                false => (
                    "judge_values.h".to_owned(),
                    include_str!("values.h").to_owned(),
                ),
            },
        ];
        for (number, (host, calls)) in by_host.into_iter().enumerate() {
            let headers = program
                .0
                .keys()
                .filter(|path| is_header(path) && !is_included(path));
            let roots = host.map_or_else(
                || headers.map(String::as_str).collect(),
                |host| vec![host.as_str()],
            );
            let way = host.map_or(String::new(), |host| way_up(host));
            let include = format!(
                "\n\n#ifndef {WITHOUT_CALLS}\n#include \"{way}judge_calls_{number}.h\"\n#endif\n"
            );
            match host {
                Some(host) => sources
                    .files
                    .entry(host.clone())
                    .or_default()
                    .extend(include.bytes()),
                None => {
                    let headers = String::from_iter(
                        roots.iter().map(|path| format!("#include \"{path}\"\n")),
                    );
                    files.push((format!("judge_host.{}", self.0.name), headers + &include));
                }
            }
            files.extend(self.hosted(number, &calls, &program, &program.seen_from(roots)));
        }
        files
            .into_iter()
            .map(|(name, text)| (name, text.into_bytes()))
            .collect()
    }
}
