//! A failed build, in plain words.

use crate::model::{Evidence, Judgement, Message, Recipe, Syntax, Verdict, msg};
use crate::sandbox::Ending;
use crate::submission::Sources;
use crate::submission::code::Code;
use crate::text;
use crate::toolchain::{Log, Remark};

/// How a driver says that the submission lacks what it calls.
pub const DRIVER_EXIT: i32 = 113;

fn compile_error(message: Message) -> Judgement {
    Judgement::failed(Verdict::CompileError, message)
}

pub fn failure(log: &Log, sources: &Sources, recipe: &Recipe) -> Judgement {
    if let Some(file) = &log.unmade {
        return compile_error(msg!("build-left-nothing", file = file));
    }
    let limit = log.stopped.map(|ending| match ending {
        Ending::CpuLimit | Ending::WallLimit => "time",
        Ending::MemoryLimit => "memory",
        _ => "other",
    });
    let error = log.first_error.as_ref();
    if let Some(plain) = error
        .filter(|_| limit.is_none())
        .and_then(|error| interface_fault(error, sources, recipe))
    {
        return plain;
    }
    let message = match limit {
        Some(limit) => msg!("build-stopped", limit = limit),
        None => msg!("build-failed", count = log.error_count.max(1)),
    };
    let shown = error.filter(|error| !error.text.is_empty());
    compile_error(message).showing(shown.map(|error| Evidence::Text {
        title: msg!("title-first-error"),
        text: error.text.clone(),
    }))
}

/// The first name that a compiler put in quotes, without its parameters.
fn quoted_name(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once(['`', '‘', '\''])?;
    let name = rest.split(['`', '’', '\'', '(', '[']).next()?;
    name.rsplit([' ', '*', '&'])
        .next()
        .filter(|name| !name.is_empty())
}

/// An error that comes from a function that the exercise calls and the submission lacks or spells otherwise.
fn interface_fault(error: &Remark, sources: &Sources, recipe: &Recipe) -> Option<Judgement> {
    let says = |marks: &[&str]| marks.iter().any(|mark| error.text.contains(mark));
    let is_unlinked = says(&["undefined reference to", "Undefined symbols"]);
    if (is_unlinked && says(&["`main'", "\"_main\""])) || says(&["`main` function not found"]) {
        return Some(
            compile_error(msg!("no-main")).diagnosed("missing-function", msg!("advice-no-main")),
        );
    }
    let is_clash = says(&[
        "conflicting types for",
        "does not match original declaration",
        "ambiguating new declaration",
        "conflicting declaration",
        "One Definition Rule",
        "follows non-static declaration",
    ]);
    if !(is_unlinked || is_clash || error.in_foreign_file) {
        return None;
    }
    let foreign: Vec<String> = sources
        .foreign
        .iter()
        .filter_map(|path| Some(text::decode(sources.files.get(path)?).0.into_owned()))
        .collect();
    let own: Vec<String> = sources.own().map(|(_, text)| text.into_owned()).collect();
    // Where the compiler does not name the function, the line that calls it does.
    let called = || {
        error
            .text
            .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '(')
            .flat_map(|word| word.split_inclusive('('))
            .filter_map(|word| word.strip_suffix('('))
            .find(|name| heading(&own, name, recipe, true).is_some())
    };
    let symbol = error
        .text
        .split_once("symbol:")
        .and_then(|(_, rest)| rest.split_whitespace().nth(1)?.split('(').next());
    let is_unknown = is_unlinked
        || says(&[
            "cannot find",
            "was not declared",
            "unresolved import",
            "no method named",
            "no function or associated item",
        ]);
    let name = if is_unknown || is_clash {
        symbol.or_else(|| quoted_name(&error.headline))
    } else {
        called()
    }?;
    let wanted = heading(&foreign, name, recipe, false)?;
    Some(
        match heading(&own, name.rsplit("::").next().unwrap_or(name), recipe, true) {
            Some(found) => shape_fault(&wanted, Some(&found), true),
            None if is_unknown => shape_fault(&wanted, None, false),
            None => return None,
        },
    )
}

/// The line that defines a function; or, unless `defined`, the first that declares or calls it.
fn heading(texts: &[String], name: &str, recipe: &Recipe, defined: bool) -> Option<String> {
    let name = name.rsplit("::").next().unwrap_or(name);
    texts.iter().find_map(|text| {
        let code = Code::new(text, recipe.syntax);
        let tokens = code.tokens();
        let fits = |at: &usize| {
            let after = tokens[*at..]
                .iter()
                .map(|token| token.1)
                .find(|word| [";", "{"].contains(word));
            let before = at.checked_sub(1).map_or("", |at| tokens[at].1);
            let follows_a_type = before
                .ends_with(|c: char| c.is_alphanumeric() || "*&>]:".contains(c))
                && (recipe.syntax != Some(Syntax::Rust) || before == "fn");
            let is_call = tokens
                .get(at + 1)
                .is_some_and(|next| ["(", "<"].contains(&next.1));
            tokens[*at].1 == name
                && if defined {
                    is_call && after == Some("{") && follows_a_type
                } else {
                    is_call || recipe.syntax == Some(Syntax::Java)
                }
        };
        let at = tokens[(0..tokens.len()).find(fits)?].0;
        let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..]
            .lines()
            .next()?;
        let line = if defined {
            line.split('{').next()?
        } else {
            line
        };
        Some(text::clip(line.trim().trim_end_matches(';'), 120))
    })
}

fn shape_fault(wanted: &str, found: Option<&str>, is_there: bool) -> Judgement {
    let message = match found {
        Some(found) => msg!("function-differs", required = wanted, found = found),
        None => msg!("function-missing", required = wanted),
    };
    match is_there {
        true => compile_error(message).diagnosed("wrong-signature", msg!("advice-wrong-signature")),
        false => {
            compile_error(message).diagnosed("missing-function", msg!("advice-missing-function"))
        }
    }
}

/// What a driver found wrong with the submission's shape: `missing: …`, and perhaps `found: …`.
pub fn driver_complaint(stderr: &[u8]) -> Option<Judgement> {
    let field = |label: &[u8]| {
        text::lines(stderr)
            .rev()
            .take(3)
            .find_map(|line| Some(text::clip(line.strip_prefix(label)?.trim_ascii(), 200)))
    };
    let (wanted, found) = (field(b"missing:")?, field(b"found:"));
    let name = |signature: &str| {
        signature
            .split('(')
            .next()
            .and_then(|head| head.rsplit([' ', '.']).next())
            .map(str::to_owned)
    };
    let is_there = found
        .as_deref()
        .is_some_and(|found| name(found).is_some_and(|name| wanted.contains(&format!("{name}("))));
    Some(shape_fault(&wanted, found.as_deref(), is_there))
}
