//! C, and all that C++ shares with it.

mod calls;
mod console_habits;
mod definitions;
mod headers;
pub mod preprocessor;
mod read_probe;
mod repairs;
mod sanitizer;
mod symbols;
mod unset;

use super::call_driver::CallDriver;
use super::diagnostic::{Cause, Diagnostic, quoted_symbol};
use super::interface::{BuiltProgram, UsedNames};
use super::paths::{base_name, folder, stem};
use super::source_line::{Experiment, ReadProbe};
use super::sources::FileFlags;
use super::trace::StackTrace;
use super::{Code, Facts, Language, Linking, Outline, Sources, Token, UnsetRisk};
use crate::model::{Files, LibraryKind, Recipe};
use definitions::definitions;
use headers::{code_files, is_header};
use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

/// C or C++, as the facts say.
pub struct CFamily(pub &'static Facts);

pub const C: CFamily = CFamily(&FACTS);

pub const FACTS: Facts = Facts {
    name: "c",
    recipe: include_str!("recipe.toml"),
    advice: include_str!("advice.toml"),
    grammar: Some(|| tree_sitter_c::LANGUAGE.into()),
    highlight_queries: &[tree_sitter_c::HIGHLIGHT_QUERY],
    before_parsing: Some(preprocessor::without_dead_branches),
    literal_nodes: &["string_literal", "raw_string_literal", "char_literal"],
    function_nodes: &["function_definition", "declaration", "field_declaration"],
    unread_nodes: &["preproc_arg"],
    header_endings: &headers::ENDINGS,
    generated_names: &["CMakeFiles", "cmake-build-*"],
    linking: Linking::Symbols,
    keywords: &["do", "switch", "goto", "static"],
    output_buffers: &["setvbuf", "sync_with_stdio"],
    has_dialects: true,
    optimisation_flag: Some("-O2"),
    helper_flags: &["-O2"],
    error_causes: &[
        ("was not declared", Cause::Unknown),
        ("implicit declaration of function", Cause::Unknown),
        ("has no member named", Cause::Unknown),
        ("cannot find", Cause::Unknown),
        ("conflicting types for", Cause::Conflict),
        ("does not match original declaration", Cause::Conflict),
        ("ambiguating new declaration", Cause::Conflict),
        ("conflicting declaration", Cause::Conflict),
        ("no declaration matches", Cause::Conflict),
        ("One Definition Rule", Cause::Conflict),
        ("follows non-static declaration", Cause::Conflict),
    ],
    crash_kinds: sanitizer::CRASH_KINDS,
    missing_in_build: &[
        (LibraryKind::Header, r"fatal error: (.+): No such file"),
        (LibraryKind::Header, r"fatal error: '(.+)' file not found"),
        (LibraryKind::Function, r"undefined reference to `([^'(]+)"),
    ],
    ..Facts::NONE
};

/// Calls that a compiler makes of its own accord, to fill and copy arrays and structs.
const COMPILER_MADE: [&str; 4] = ["memcpy", "memmove", "memset", "memcmp"];

impl Language for CFamily {
    fn facts(&self) -> &'static Facts {
        self.0
    }

    fn calls(&self) -> Option<Box<dyn CallDriver>> {
        Some(Box::new(calls::CFamilyCalls(self.0)))
    }

    fn outline(&self, path: &str, code: &Code<'_>) -> Outline {
        let tokens = code.tokens();
        let mut outline = Outline::default();
        for function in definitions(code.text, &tokens) {
            if function.is_main() {
                (outline.can_start, outline.has_main) = (true, true);
            } else if function.modifier("static").is_none() {
                outline.defines.insert(function.name.text.to_owned());
            }
        }
        // Whole programs often define the same helpers, without being parts of each other.
        if !outline.has_main {
            outline.offers.clone_from(&outline.defines);
        }
        let headers = self.0.header_endings.iter();
        outline
            .offers
            .extend(headers.map(|ending| format!("{}.{ending}", stem(path))));
        outline.offers.insert(base_name(path).to_owned());
        let included = preprocessor::includes(code.text, &tokens).map(|it| base_name(it.name));
        let used = names(&tokens).chain(included);
        outline.uses = used
            .filter(|name| !outline.defines.contains(*name))
            .map(str::to_owned)
            .collect();
        outline
    }

    fn is_provided_main(&self, path: &str, text: &str) -> bool {
        self.outline(path, &Code::parse(text, self.0)).has_main
    }

    fn true_ending(&self, path: &str, text: &str) -> Option<&'static str> {
        let is_cpp = |line: &str| {
            let has_bare_header =
                line.starts_with("#include") && line.contains('<') && !line.contains('.');
            has_bare_header || line.contains("std::") || line.contains("using namespace")
        };
        (path.ends_with(".C") && text.lines().any(is_cpp)).then_some("cpp")
    }

    fn repair(&self, sources: &mut Sources, recipe: &Recipe, provided: &Files) {
        repairs::windows_habits(sources, recipe, provided, self.0);
    }

    fn set_main_aside(&self, sources: &mut Sources, recipe: &Recipe) {
        repairs::set_main_aside(sources, recipe, self.0);
    }

    fn repair_whole(&self, sources: &mut Sources, recipe: &Recipe) {
        headers::find(sources, recipe, self.0);
    }

    fn finish(&self, sources: &mut Sources) {
        headers::leave_out_included_sources(sources, self.0);
    }

    /// g++ takes a `.c` file for C++, where `extern "C"` needs it to be C.
    fn with_languages_apart(&self, sources: &Sources) -> Option<Sources> {
        let flags = FileFlags {
            before: "-xc",
            after: "-xnone",
        };
        let in_c = sources.compiled.iter().filter(|path| path.ends_with(".c"));
        Some(Sources {
            file_flags: in_c.map(|path| (path.clone(), flags)).collect(),
            ..sources.clone()
        })
    }

    /// From the student's object code, if their files can be built by themselves.
    fn used_names(&self, program: &dyn BuiltProgram) -> io::Result<UsedNames> {
        let (sources, recipe) = (program.sources(), program.recipe());
        let mut used = UsedNames::default();
        used.unless_written.extend(COMPILER_MADE.map(String::from));
        for path in code_files(sources, recipe) {
            let text = sources.text(&path);
            let tokens = Code::parse(&text, self.0).tokens();
            if sources.foreign.contains(&path) {
                used.unless_written
                    .extend(names(&tokens).map(str::to_owned));
            } else {
                let includes = preprocessor::includes(&text, &tokens);
                used.headers
                    .extend(includes.map(|include| include.name.to_owned()));
            }
        }
        let headers = sources.files.keys().filter(|path| is_header(path));
        let folders: BTreeSet<&str> = headers.map(|path| folder(path)).collect();
        let flags = recipe.build.iter().filter(|word| !word.starts_with("-l"));
        let mut command: Vec<String> = flags.chain(&recipe.symbols).cloned().collect();
        command.extend(folders.iter().map(|folder| format!("-idirafter./{folder}")));
        command.push(format!("-D{}", calls::WITHOUT_CALLS));
        let object = program.run_tool(&command)?.product;
        used.paths = object.and_then(|object| symbols::outside_names(&object));
        Ok(used)
    }

    fn parts_left_alone(&self, code: &Code<'_>) -> Vec<Range<usize>> {
        let orders = code.nodes(&["preproc_include", "preproc_call"]);
        orders.iter().map(|node| node.byte_range()).collect()
    }

    fn unset_risk(&self, code: &Code<'_>) -> UnsetRisk {
        unset::risk(code)
    }

    fn read_probe(&self, sources: &Sources) -> Option<ReadProbe> {
        read_probe::read_probe(sources, self.0)
    }

    fn experiments(&self, sources: &Sources) -> Vec<Experiment> {
        console_habits::experiments(sources, self.0)
    }

    fn refine(&self, diagnostic: &mut Diagnostic) {
        if let Some((_, member)) = diagnostic.headline.split_once("no member named") {
            diagnostic.symbol = quoted_symbol(member);
        }
    }

    fn stack_trace(&self, stderr_lines: &[&str]) -> Option<StackTrace> {
        sanitizer::stack_trace(stderr_lines)
    }
}

fn names<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens
        .iter()
        .filter(|token| token.is_name())
        .map(|token| token.text)
}
