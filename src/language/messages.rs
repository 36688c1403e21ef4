//! The one reader of what compilers and runtimes say. It knows the form of GNU's tools, which most
//! compilers follow, and asks the language about the rest.

use super::diagnostic::{Cause, Diagnostic, LineKind, Severity, quoted_symbol};
use super::paths::base_name;
use super::trace::{CrashKind, StackTrace};
use super::{Facts, Sources, spoken_by};
use crate::memo::Memo;
use crate::model::{Library, LibraryKind, Recipe};
use crate::text;
use regex::Regex;
use std::sync::LazyLock;

/// A runtime's complaint is the last thing on stderr, after whatever the program logged.
const TRACE_BYTES: usize = 256 << 10;
const COMPLAINT_BYTES: usize = 8 << 10;
/// The linker's offsets and temporary names around these differ from run to run.
const LINKER_ERRORS: [&str; 2] = ["undefined reference to", "multiple definition of"];
const LINKER_CAUSES: [(&str, Cause); 5] = [
    ("undefined reference to `main'", Cause::NoMain),
    ("\"_main\", referenced from", Cause::NoMain),
    ("undefined reference to", Cause::Undefined),
    ("Undefined symbols", Cause::Undefined),
    ("multiple definition", Cause::DefinedTwice),
];
const ASIDES: [&str; 10] = [
    ": In function",
    ": In member function",
    ": In instantiation",
    ": At top level",
    ": At global scope",
    " emitted",
    ") generated ",
    "being treated as errors",
    "returned 1 exit status",
    "lto-wrapper",
];

fn gnu_line_kind(line: &str) -> Option<LineKind> {
    let has = |marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
    let starts = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
    let is_count = line.split_once(' ').is_some_and(|(count, rest)| {
        count.parse::<u32>().is_ok() && (rest.starts_with("error") || rest.starts_with("warning"))
    });
    let introduces = starts(&["In file included", "compilation terminated", "make: *** ["]);
    if line.starts_with([' ', '\t']) {
        None
    } else if has(&ASIDES) || introduces || line.ends_with("':") || is_count {
        Some(LineKind::Aside)
    } else if has(&[": warning: "]) || starts(&["warning: "]) {
        Some(LineKind::Starts(Severity::Warning))
    } else {
        let is_error = has(&[": error: ", ": fatal error: ", "*** "]) || has(&LINKER_ERRORS);
        (is_error || starts(&["error: ", "Undefined symbols"]))
            .then_some(LineKind::Starts(Severity::Error))
    }
}

/// Each error and warning in a compiler's output, in order.
pub fn diagnostics<'a>(
    lines: impl Iterator<Item = &'a str>,
    sources: &Sources,
    recipe: &Recipe,
) -> impl Iterator<Item = Diagnostic> {
    let languages = spoken_by(recipe);
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        let kind = |line: &str| {
            let own = languages.iter().find_map(|it| it.line_kind(line));
            own.or_else(|| gnu_line_kind(line))
        };
        let (first, severity) = lines.find_map(|line| match kind(line)? {
            LineKind::Starts(severity) => Some((without_temporary_file(line), severity)),
            LineKind::Aside => None,
        })?;
        let details = std::iter::from_fn(|| lines.next_if(|line| kind(line).is_none()));
        let all: Vec<&str> = [first].into_iter().chain(details.take(40)).collect();
        let mut diagnostic = Diagnostic::new(severity, &all.join("\n"));
        diagnostic.set_headline(first);
        diagnostic.symbol = quoted_symbol(first);
        let causes = languages.iter().flat_map(|it| it.facts().error_causes);
        let mut causes = LINKER_CAUSES.iter().chain(causes);
        let cause = causes.find(|(mark, _)| diagnostic.text.contains(mark));
        diagnostic.cause = cause.map(|(_, cause)| *cause);
        languages.iter().for_each(|it| it.refine(&mut diagnostic));
        // The linker names a file, but no line.
        let file = diagnostic.file.as_deref().or(first.split(':').next());
        diagnostic.in_foreign_file = file.is_some_and(|file| sources.foreign.contains(file));
        Some(diagnostic)
    })
}

/// The line of the first error or warning in `file`, in a text that a result keeps.
pub fn first_line_in(said: &str, file: &str) -> Option<u32> {
    let (sources, any_language) = (Sources::default(), Recipe::default());
    let mut all = diagnostics(said.lines(), &sources, &any_language);
    all.find(|it| it.file.as_deref().map(base_name) == Some(base_name(file)))?
        .line
}

fn without_temporary_file(line: &str) -> &str {
    let start = LINKER_ERRORS.iter().find_map(|mark| line.find(mark));
    start.map_or(line, |at| line[at..].split(';').next().unwrap_or(line))
}

fn tail(stderr: &[u8], bytes: usize) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(bytes)..])
}

pub fn stack_trace(stderr: &[u8], recipe: &Recipe) -> Option<StackTrace> {
    let report = tail(stderr, TRACE_BYTES);
    let lines: Vec<&str> = report.lines().collect();
    spoken_by(recipe).into_iter().find_map(|language| {
        let trace = language.stack_trace(&lines)?;
        let mut kinds = language.facts().crash_kinds.iter();
        let known = kinds.find(|(mark, _)| trace.cause.contains(mark));
        let kind = known.map_or(CrashKind::Other, |(_, kind)| *kind);
        Some(StackTrace { kind, ..trace })
    })
}

pub fn missing_in_build(error: &Diagnostic, recipe: &Recipe) -> Option<Library> {
    let standard = || {
        spoken_by(recipe)
            .into_iter()
            .flat_map(|it| it.facts().often_unimported.split(' '))
    };
    // A class that the instructor's files miss is the one that the student had to write.
    missing_library(&error.text, recipe, |facts| facts.missing_in_build)
        .filter(|library| !(library.kind == LibraryKind::Class && error.in_foreign_file))
        .filter(|library| standard().all(|name| name != library.name))
}

pub fn missing_in_run(stderr: &[u8], recipe: &Recipe) -> Option<Library> {
    missing_library(&tail(stderr, COMPLAINT_BYTES), recipe, |facts| {
        facts.missing_in_run
    })
}

fn missing_library(
    said: &str,
    recipe: &Recipe,
    patterns: fn(&Facts) -> &'static [(LibraryKind, &'static str)],
) -> Option<Library> {
    static COMPILED: LazyLock<Memo<&str, Regex>> = LazyLock::new(Memo::default);
    let languages = spoken_by(recipe).into_iter().filter(|_| !said.is_empty());
    languages
        .flat_map(|it| patterns(it.facts()))
        .find_map(|&(kind, pattern)| {
            let regex = COMPILED.get(pattern, || Regex::new(pattern).expect("a fixed pattern"));
            let name = text::clip(&regex.captures(said)?[1], 100);
            Some(Library { kind, name })
        })
}
