//! The evidence of a failed run.

use super::assess::Assessor;
use super::call_failures;
use super::run::Run;
use crate::model::{Compare, Evidence, Judgement, Title, Verdict};
use crate::oracle::Ruling;
use crate::{compare, text};

/// Adds what a student needs to see of a failure: the input, and the diff or the dialogue.
pub fn illustrate(assessor: &Assessor<'_>, run: &Run, judgement: &mut Judgement) {
    if matches!(
        judgement.verdict,
        Verdict::CompileError | Verdict::JudgeError
    ) {
        return;
    }
    let (input, outcome) = (assessor.trial.input, &run.outcome);
    let block = |title: Title, bytes: &[u8]| {
        (!bytes.is_empty()).then(|| Evidence::Text {
            title,
            text: text::excerpt(bytes),
        })
    };
    let arguments = shlex::try_join(input.args.iter().map(String::as_str)).unwrap_or_default();
    let mut shown = Vec::from_iter(input.call.iter().map(call_failures::evidence));
    shown.extend(block(Title::Arguments, arguments.as_bytes()));
    shown.extend(
        input
            .files
            .iter()
            .take(4)
            .filter_map(|(name, bytes)| block(Title::File(name.clone()), bytes)),
    );
    let is_conversation = run.ruling.is_some();
    let was_prompted = run
        .dialogue
        .waits()
        .last()
        .is_some_and(|&printed| printed > 0)
        && !assessor.trial.case.is_random();
    if !is_conversation {
        shown.extend(block(Title::Input, &input.stdin));
    }
    if is_conversation || was_prompted {
        shown.push(run.dialogue.evidence(outcome));
    }
    let got = assessor.nearest_version(run);
    let is_output_free = input.call.is_some()
        && (assessor.expected.stdout.is_empty() || assessor.has_wrong_result(run));
    let comparison = match &assessor.trial.case.settings.compare {
        Compare::Builtin(comparison)
            if !is_conversation && !is_output_free && judgement.verdict == Verdict::WrongAnswer =>
        {
            Some(comparison)
        }
        _ => None,
    };
    match comparison {
        Some(comparison)
            if compare::mismatch(comparison, assessor.expected.answer(), &got).is_some()
                && !assessor.has_right_output(run) =>
        {
            shown.push(compare::picture(
                comparison,
                assessor.expected.answer(),
                &got,
            ))
        }
        None if !is_conversation && !was_prompted => shown.extend(block(Title::Output, &got)),
        _ => {}
    }
    shown.append(&mut judgement.evidence);
    if !matches!(run.ruling, Some(Ruling::During(_))) && !assessor.trial.program.sanitized {
        shown.extend(block(Title::Stderr, &outcome.stderr));
    }
    judgement.evidence = shown;
}
