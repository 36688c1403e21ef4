//! A failed build, in plain words.

use crate::language::diagnostic::{Cause, Diagnostic};
use crate::language::messages::missing_in_build;
use crate::language::paths::base_name;
use crate::language::signatures::Signatures;
use crate::language::source_line::{Explanation, SourceLine};
use crate::language::{self, BuildAttempt, Sources, StartFailure, explain};
use crate::model::{DiagnosisKind, Evidence, Judgement, Message, Recipe, Title, Verdict, msg};
use crate::sandbox::Ending;
use crate::text;
use crate::toolchain::Log;

/// How a driver says that the submission lacks what it calls.
pub const DRIVER_EXIT: i32 = 113;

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
    let whole_error = error.filter(|_| log.stopped.is_none());
    let misplaced = whole_error.and_then(|it| language::of(recipe).misplaced_error(it, sources));
    let count = log.error_count.max(1);
    let message = match log.stopped {
        Some(Ending::CpuLimit | Ending::WallLimit) => msg!("build-stopped", limit = "time"),
        Some(Ending::MemoryLimit) => msg!("build-stopped", limit = "memory"),
        Some(_) => msg!("build-stopped", limit = "other"),
        None if misplaced.is_some() => msg!("build-failed", count = count),
        None => match error.and_then(|error| interface_fault(error, sources, recipe)) {
            Some(plain) => return plain,
            None => msg!("build-failed", count = count),
        },
    };
    let mut failure = Judgement {
        missing_library: error
            .filter(|_| misplaced.is_none())
            .and_then(|error| missing_in_build(error, recipe))
            .map(Box::new),
        quoted_code: error.and_then(|error| quoted_code(error, sources)),
        ..compile_error(message)
    };
    if let Some(error) = whole_error
        && let Some(found) = misplaced.or_else(|| explain::error(error, sources, recipe))
    {
        failure = explained(failure, found, error, count);
    }
    failure.showing(error.map(|error| Evidence::Text {
        title: Title::FirstError,
        text: error.text.clone(),
    }))
}

/// An ordinary error in plain words is the message. Only a cause that the error hides is a diagnosis.
fn explained(
    mut failure: Judgement,
    found: Explanation,
    error: &Diagnostic,
    count: usize,
) -> Judgement {
    let Explanation { advice, place, .. } = &found;
    match found.diagnosis() {
        None => failure.message = Some(advice.clone().with("lead", "build").with("count", count)),
        diagnosis => failure.diagnosis = diagnosis,
    }
    let is_quoted = error.line == Some(place.line as u32) && error.text.contains(&place.code);
    failure.showing(SourceLine::evidence([place]).filter(|_| !is_quoted))
}

/// The lines under an error, if it is in one of the instructor's files or leads to one.
fn quoted_code(error: &Diagnostic, sources: &Sources) -> Option<Box<str>> {
    let is_named = |path: &String| {
        let mut places = error.text.split(['/', ' ', '\n', '"', '(', ':']);
        places.any(|place| place == base_name(path))
    };
    let details = &error.text[error.text.find('\n').unwrap_or(error.text.len())..];
    (error.in_foreign_file || sources.foreign.iter().any(is_named)).then(|| details.into())
}

/// An error about a function that the instructor's files call, and the submission lacks or shapes otherwise.
fn interface_fault(error: &Diagnostic, sources: &Sources, recipe: &Recipe) -> Option<Judgement> {
    match error.cause {
        Some(Cause::NoMain) => return Some(no_main()),
        Some(Cause::Undefined | Cause::Conflict) => {}
        _ if error.in_foreign_file => {}
        _ => return None,
    }
    let required = Signatures::required(sources, recipe);
    let found = Signatures::defined(sources, recipe);
    let is_absent = matches!(error.cause, Some(Cause::Undefined | Cause::Unknown));
    let named = error
        .symbol
        .as_deref()
        .filter(|_| is_absent || error.cause == Some(Cause::Conflict));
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

fn no_main() -> Judgement {
    compile_error(msg!("no-main")).diagnosed(DiagnosisKind::MissingFunction, msg!("advice-no-main"))
}

/// Why a program cannot start, where its compiler does not mind or would mislead.
pub fn start_failure(attempt: &BuildAttempt<'_>) -> Option<Judgement> {
    Some(match language::of(attempt.recipe).start_failure(attempt)? {
        StartFailure::NoMain => no_main(),
        StartFailure::CompilerTooOld { message, advice } => {
            compile_error(message).diagnosed(DiagnosisKind::Dialect, advice)
        }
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
