//! What a student is told of a call that their code cannot answer, whether a compiler or a run shows it.

use crate::language::calls::errors::{defined_names, summary};
use crate::language::diagnostic::{Cause, Diagnostic};
use crate::language::signatures::Signatures;
use crate::language::{Sources, words};
use crate::model::{
    Call, DiagnosisKind, Evidence, Judgement, Message, Recipe, Title, Verdict, msg,
};
use crate::text;
use std::collections::{BTreeMap, BTreeSet};

/// The student's code, beside all the calls that it was built for.
pub struct CalledCode<'a> {
    pub sources: &'a Sources,
    pub recipe: &'a Recipe,
    pub calls: &'a BTreeMap<String, Call>,
}

pub fn evidence(call: &Call) -> Evidence {
    Evidence::Text {
        title: Title::Call,
        text: text::excerpt(call.text()),
    }
}

/// With its setup, where the cause may lie as well.
fn on_one_line(call: &Call) -> String {
    let whole = call.text();
    let lines = whole.lines().map(|line| line.trim().trim_end_matches(';'));
    text::snippet(Vec::from_iter(lines).join("; "))
}

fn refused(call: &Call, message: Message) -> Judgement {
    Judgement {
        // So that a hidden call stays hidden, although nothing may have run.
        quoted_code: Some(call.id.as_str().into()),
        ..Judgement::failed(Verdict::CompileError, message).showing([evidence(call)])
    }
}

pub fn misfit(call: &Call, heading: &str) -> Judgement {
    let message = msg!("call-misfit", call = on_one_line(call), found = heading);
    refused(call, message).diagnosed(DiagnosisKind::WrongSignature, msg!("advice-call-misfit"))
}

impl CalledCode<'_> {
    pub fn missing(&self, call: &Call, name: &str) -> Judgement {
        let mut defined = defined_names(self.sources, self.recipe);
        let is_defined = defined.remove(name);
        // A name that some call asks for is no misspelling.
        for other in self.calls.values() {
            words(&other.text()).for_each(|word| _ = defined.remove(word));
        }
        let advice = match text::nearest(name, defined.iter().map(String::as_str)) {
            _ if is_defined => msg!("advice-call-unreachable", name = name),
            Some(near) => msg!("advice-call-near-name", name = name, found = near),
            None => msg!("advice-missing-function"),
        };
        let message = match is_defined {
            true => msg!("call-unreachable", name = name),
            false => msg!("function-missing", required = name),
        };
        refused(call, message).diagnosed(DiagnosisKind::MissingFunction, advice)
    }

    pub fn unbuilt(&self, call: &Call, error: &Diagnostic) -> Judgement {
        let whole = call.text();
        let names = BTreeSet::from_iter(words(&whole));
        let symbol = error.symbol.as_deref().filter(|name| names.contains(name));
        let is_absent = matches!(error.cause, Some(Cause::Unknown | Cause::Undefined));
        if let Some(name) = symbol.filter(|_| is_absent)
            && !defined_names(self.sources, self.recipe).contains(name)
        {
            return self.missing(call, name);
        }
        let is_own = error
            .file
            .as_ref()
            .is_some_and(|file| self.sources.own().any(|(path, _)| path == file));
        let signatures = Signatures::defined(self.sources, self.recipe);
        let called = Vec::from_iter(names.iter().filter_map(|name| signatures.get(name)));
        let only = called.first().copied().filter(|_| called.len() == 1);
        let heading = symbol.and_then(|name| signatures.get(name)).or(only);
        let failure = match heading.filter(|_| !is_own && !is_absent) {
            Some(heading) => misfit(call, heading),
            None => refused(call, msg!("call-unbuilt", call = on_one_line(call))),
        };
        failure.showing([Evidence::Text {
            title: Title::FirstError,
            text: if is_own {
                error.text.clone()
            } else {
                summary(error)
            },
        }])
    }
}
