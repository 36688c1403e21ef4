//! A failed build, in plain words.

mod signatures;

use super::missing_library::missing_in_build;
use crate::model::{
    Compiler, DiagnosisKind, Evidence, Judgement, Message, Recipe, Title, Verdict, msg,
};
use crate::sandbox::Ending;
use crate::submission::{Sources, base_name, needs_java_25};
use crate::text;
use crate::toolchain::{Log, Remark};
use signatures::Signatures;

/// How a driver says that the submission lacks what it calls.
pub const DRIVER_EXIT: i32 = 113;

pub const UNLINKED: &[&str] = &["undefined reference to", "Undefined symbols"];
const UNKNOWN: &[&str] = &[
    "cannot find",
    "was not declared",
    "has no member named",
    "unresolved import",
    "no method named",
    "no function or associated item",
];
const CLASHING: &[&str] = &[
    "conflicting types for",
    "does not match original declaration",
    "ambiguating new declaration",
    "conflicting declaration",
    "no declaration matches",
    "One Definition Rule",
    "follows non-static declaration",
];

fn compile_error(message: Message) -> Judgement {
    Judgement::failed(Verdict::CompileError, message)
}

pub fn failure(log: &Log, sources: &Sources, recipe: &Recipe) -> Judgement {
    if let Some(file) = &log.unmade {
        return compile_error(msg!("build-left-nothing", file = file));
    }
    let error = log
        .first_error
        .as_ref()
        .filter(|error| !error.text.is_empty());
    let message = match log.stopped {
        Some(Ending::CpuLimit | Ending::WallLimit) => msg!("build-stopped", limit = "time"),
        Some(Ending::MemoryLimit) => msg!("build-stopped", limit = "memory"),
        Some(_) => msg!("build-stopped", limit = "other"),
        None => match error.and_then(|error| interface_fault(error, sources, recipe)) {
            Some(plain) => return plain,
            None => msg!("build-failed", count = log.error_count.max(1)),
        },
    };
    let failure = Judgement {
        missing_library: error.and_then(missing_in_build).map(Box::new),
        quoted_code: error.and_then(|error| quoted_code(error, sources)),
        ..compile_error(message)
    };
    failure.showing(error.map(|error| Evidence::Text {
        title: Title::FirstError,
        text: error.text.clone(),
    }))
}

/// The lines under an error, if it is in one of the instructor's files or leads to one.
fn quoted_code(error: &Remark, sources: &Sources) -> Option<Box<str>> {
    let is_named = |path: &String| {
        let mut places = error.text.split(['/', ' ', '\n', '"', '(', ':']);
        places.any(|place| place == base_name(path))
    };
    let details = &error.text[error.text.find('\n').unwrap_or(error.text.len())..];
    (error.in_foreign_file || sources.foreign.iter().any(is_named)).then(|| details.into())
}

/// An error about a function that the instructor's files call, and the submission lacks or shapes otherwise.
fn interface_fault(error: &Remark, sources: &Sources, recipe: &Recipe) -> Option<Judgement> {
    let is_unlinked = error.says(UNLINKED);
    if (is_unlinked && error.says(&["`main'", "\"_main\""]))
        || error.says(&["`main` function not found"])
    {
        return Some(no_main());
    }
    if !(is_unlinked || error.says(CLASHING) || error.in_foreign_file) {
        return None;
    }
    let required = Signatures::required(sources, recipe);
    let found = Signatures::defined(sources, recipe);
    let is_absent = is_unlinked || error.says(UNKNOWN);
    let named = named_in(error).filter(|_| is_absent || error.says(CLASHING));
    if let Some(class) =
        named.filter(|name| is_absent && error.in_foreign_file && required.get(name).is_none())
    {
        return Some(missing_function(class, None));
    }
    // A misfit's error may name only types; the line that it quotes has the call.
    let quoted = error.text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let misfits = quoted
        .chain(required.stated())
        .filter(|name| !is_absent && found.get(name).is_some());
    named.into_iter().chain(misfits).find_map(|name| {
        let failure = match (required.get(name)?, found.get(name)) {
            (required, Some(found)) => {
                (required != found).then(|| wrong_signature(required, found))
            }
            (required, None) => is_absent.then(|| missing_function(required, None)),
        };
        Some(Judgement {
            quoted_code: required.arguments(name).map(Box::from),
            ..failure?
        })
    })
}

/// The symbol that javac names, or else the name in quotes, without its scope or parameters.
fn named_in(error: &Remark) -> Option<&str> {
    let name = match error.text.split_once("symbol:") {
        Some((_, rest)) => rest.split_whitespace().nth(1)?,
        None => {
            let headline = error.headline.rsplit("no member named").next()?;
            headline.split(['`', '‘', '’', '\'']).nth(1)?
        }
    };
    name.split(['(', '['])
        .next()?
        .rsplit([' ', '*', '&', ':'])
        .next()
}

pub fn no_main() -> Judgement {
    compile_error(msg!("no-main")).diagnosed(DiagnosisKind::MissingFunction, msg!("advice-no-main"))
}

/// A Java program that starts in a way that this JDK does not have yet.
pub fn jdk_too_old(
    sources: &Sources,
    compiler: &Compiler,
    has_compiled: bool,
) -> Option<Judgement> {
    let mut numbers = compiler.version.strip_prefix("javac ")?.split(['.', '-']);
    let is_old = numbers.next()?.parse::<u32>().ok()? < 25
        && !compiler
            .command
            .iter()
            .any(|word| word == "--enable-preview");
    (is_old && needs_java_25(sources, has_compiled)).then(|| {
        compile_error(msg!("main-needs-java-25", version = compiler.version))
            .diagnosed(DiagnosisKind::Dialect, msg!("advice-classic-main"))
    })
}

fn wrong_signature(required: &str, found: &str) -> Judgement {
    compile_error(msg!("function-differs", required = required, found = found)).diagnosed(
        DiagnosisKind::WrongSignature,
        msg!("advice-wrong-signature"),
    )
}

fn missing_function(required: &str, others: Option<&str>) -> Judgement {
    let message = match others {
        Some(found) => msg!("function-differs", required = required, found = found),
        None => msg!("function-missing", required = required),
    };
    compile_error(message).diagnosed(
        DiagnosisKind::MissingFunction,
        msg!("advice-missing-function"),
    )
}

/// What a driver found wrong with the submission's shape: `missing: …`, and perhaps `found: …`.
pub fn driver_complaint(stderr: &[u8]) -> Option<Judgement> {
    let field = |label: &[u8]| {
        let mut last_lines = text::lines(stderr).rev().take(3);
        last_lines.find_map(|line| Some(text::clip(line.strip_prefix(label)?.trim_ascii(), 200)))
    };
    let required = field(b"missing:")?;
    let has_required_name = |found: &str| {
        let name = found
            .split('(')
            .next()
            .and_then(|head| head.rsplit([' ', '.']).next());
        name.is_some_and(|name| required.contains(&format!("{name}(")))
    };
    Some(match field(b"found:") {
        Some(found) if has_required_name(&found) => wrong_signature(&required, &found),
        others => missing_function(&required, others.as_deref()),
    })
}
