//! Laying a compiler's and a linker's errors at the door of the tests that cause them.

use super::items::tokens;
use crate::language::diagnostic::{Cause, Diagnostic, Severity};
use crate::language::{Sources, is_header, messages};
use crate::model::Recipe;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Defines the functions that nothing else does.
const STAND_INS: &str = "judge_undefined.c";
/// What a class lacks when its first virtual method is not defined.
pub const VIRTUAL_TABLE: &str = "vtable for ";
const TYPE_INFORMATION: &str = "typeinfo for ";
const MOST_VIRTUAL_METHODS: usize = 100;
const MANGLED_NAMES: &str = "-Wl,--no-demangle";

static PLACE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:\./)?([^\s:][^:]*):(\d+):").expect("a fixed pattern"));

pub fn errors(output: &str, sources: &Sources, recipe: &Recipe) -> Vec<Diagnostic> {
    let lines = Vec::from_iter(output.lines());
    let is_error = |line: &str| !line.starts_with(' ') && line.contains(" error: ");
    let starts = Vec::from_iter((0..lines.len()).filter(|&at| is_error(lines[at])));
    let mut found = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let block = &lines[start..starts.get(index + 1).copied().unwrap_or(lines.len())];
        let Some(mut error) = messages::diagnostics(block.iter().copied(), sources, recipe).next()
        else {
            continue;
        };
        if let Some(line) = causing_line(&lines[..start], block, sources) {
            let place = PLACE.captures(line).expect("it was chosen by its place");
            (error.file, error.line) = (Some(place[1].to_owned()), place[2].parse().ok());
            error.in_foreign_file = true;
        }
        // gcc goes on to list every operator of the standard library that does not fit.
        if let Some(end) = error.text.find(": note: candidate") {
            error
                .text
                .truncate(error.text[..end].rfind('\n').unwrap_or(end));
        }
        found.push(error);
    }
    for symbol in undefined_symbols(output) {
        let error = Diagnostic {
            cause: Some(Cause::Undefined),
            symbol: Some(plain_name(symbol).to_owned()),
            ..Diagnostic::new(
                Severity::Error,
                &format!("undefined reference to `{symbol}'"),
            )
        };
        if !is_function(symbol, sources) {
            found.extend(mentions(&error, sources));
        }
        found.push(error);
    }
    found
}

/// Where a test makes the compiler instantiate the template, or expand the macro, that has the error.
fn causing_line<'a>(before: &[&'a str], block: &[&'a str], sources: &Sources) -> Option<&'a str> {
    let is_in_test = |line: &&&str| {
        let place = PLACE.captures(line);
        place.is_some_and(|place| sources.foreign.contains(&place[1]))
    };
    let is_heading = |line: &str| {
        !line.starts_with(' ')
            && !PLACE.is_match(line)
            && (line.contains(": In ") || line.contains(": At "))
    };
    let context = before.iter().rev().take_while(|line| !is_heading(line));
    let mut required = context.filter(|line| line.contains("   required "));
    let notes = block
        .iter()
        .skip(1)
        .take_while(|line| !is_heading(line) && !line.contains(": warning: "));
    let expansions =
        notes.filter(|line| line.contains("in expansion of") || line.contains("requested here"));
    let outermost = required.find(is_in_test);
    outermost.or(expansions.filter(is_in_test).last()).copied()
}

fn undefined_symbols(output: &str) -> BTreeSet<&str> {
    let lines = output.lines();
    let quoted = lines.filter_map(|line| Some(line.split_once("undefined reference to ")?.1));
    quoted
        .map(|symbol| symbol.trim_matches(['`', '\'']))
        .collect()
}

/// Without its scope or its parameters.
fn plain_name(symbol: &str) -> &str {
    let name = symbol.split(['(', '[', '<']).next().unwrap_or(symbol);
    name.rsplit([':', ' ']).next().unwrap_or(name)
}

/// A class's table of virtual methods counts as one. A variable does not, since its use cannot be caught.
fn is_function(symbol: &str, sources: &Sources) -> bool {
    let is_called = |path: &String| {
        let text = sources.text(path);
        let mut places = text.match_indices(symbol);
        places.any(|(at, _)| {
            !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && text[at + symbol.len()..].trim_start().starts_with('(')
        })
    };
    let starts = ["_Z", VIRTUAL_TABLE, TYPE_INFORMATION];
    symbol.contains('(')
        || starts.iter().any(|it| symbol.starts_with(it))
        || sources.files.keys().any(is_called)
}

/// The error, at each place where the tests name what it is about.
fn mentions(error: &Diagnostic, sources: &Sources) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (path, text) in sources.foreign_texts().filter(|(path, _)| !is_header(path)) {
        let named = tokens(&text)
            .into_iter()
            .filter(|it| Some(it.text) == error.symbol.as_deref());
        found.extend(named.map(|token| Diagnostic {
            file: Some(path.clone()),
            line: u32::try_from(text[..token.at].matches('\n').count() + 1).ok(),
            in_foreign_file: true,
            ..error.clone()
        }));
    }
    found
}

/// Gives each undefined function a body that fails whichever test reaches it. False if these errors
/// are of another kind.
pub fn define_missing_functions(sources: &mut Sources, errors: &[Diagnostic]) -> bool {
    let undefined = errors
        .iter()
        .filter(|error| error.cause == Some(Cause::Undefined));
    let said = Vec::from_iter(undefined.map(|error| error.text.as_str())).join("\n");
    let symbols = undefined_symbols(&said);
    if symbols.is_empty() || !symbols.iter().all(|symbol| is_function(symbol, sources)) {
        return false;
    }
    // Only the linker's own name for a C++ function can be defined from outside.
    if symbols.iter().any(|symbol| symbol.contains(['(', ' '])) {
        return add_to_linking(sources, MANGLED_NAMES);
    }
    let known = sources.text(STAND_INS).into_owned();
    let mut text = known.clone();
    if text.is_empty() {
        text += "#include <judge_tests.h>\n";
    }
    for symbol in symbols
        .iter()
        .filter(|it| !known.contains(&format!("\"{it}\"")))
    {
        text += &stand_in(symbol, &format!("judge_undefined_{}", text.len()));
    }
    let has_changed = text != known;
    sources.add_foreign(STAND_INS, text);
    add_to_linking(sources, STAND_INS);
    // The next program's variables are told from its functions by their readable names.
    for step in &mut sources.steps {
        step.command.retain(|word| word != MANGLED_NAMES);
    }
    has_changed
}

/// C code that defines a symbol, under a name of its own.
fn stand_in(symbol: &str, name: &str) -> String {
    let linked = format!("__asm__(\"{symbol}\") __attribute__((weak))");
    let body = format!("(void) {{ judge_undefined(\"{symbol}\"); }}");
    if symbol.starts_with("_ZTV") {
        let methods = format!("(void *){name}_method,").repeat(MOST_VIRTUAL_METHODS);
        format!("static void {name}_method{body}\nvoid *{name}[] {linked} = {{0, 0, {methods}}};\n")
    } else if symbol.starts_with("_ZTI") {
        format!("void *{name}[8] {linked} = {{0}};\n")
    } else {
        format!("void {name}(void) {linked};\nvoid {name}{body}\n")
    }
}

/// False if it was there already.
fn add_to_linking(sources: &mut Sources, word: &str) -> bool {
    let mut is_new = false;
    for step in sources.steps.iter_mut().filter(|step| step.is_program) {
        if !step.command.iter().any(|known| known == word) {
            step.command.push(word.to_owned());
            step.reads.insert(word.to_owned());
            is_new = true;
        }
    }
    is_new
}
