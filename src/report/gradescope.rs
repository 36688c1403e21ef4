//! Gradescope's results.json.

use super::TextOptions;
use super::json::number;
use crate::i18n::Locale;
use crate::model::{CaseResult, Message, Scoring, SubmissionResult, Verdict, msg};
use crate::{score, text};
use serde_json::{Value, json};

/// `notes` are about the whole upload.
pub fn results(results: &[SubmissionResult], notes: &[Message], locale: &Locale) -> String {
    let Some(total) = score::total(results) else {
        let faults = results
            .iter()
            .flat_map(|result| &result.cases)
            .filter(|case| case.judgement.verdict == Verdict::JudgeError);
        let causes = faults
            .filter_map(|case| case.judgement.message.clone())
            .take(1);
        return unscored(&causes.collect::<Vec<_>>(), locale);
    };
    let mut output: Vec<String> = notes.iter().map(|note| locale.say(note)).collect();
    let mut tests = Vec::new();
    for (result, place) in results.iter().zip(1..) {
        let prefix = if results.len() > 1 {
            format!("{}: ", text::escape(&result.exercise))
        } else {
            String::new()
        };
        output.extend(
            remarks(result, locale)
                .into_iter()
                .map(|remark| format!("{prefix}{remark}")),
        );
        for (case, case_place) in result.cases.iter().zip(1..) {
            tests.push(json!({
                "name": format!("{prefix}{}", case.name),
                "number": format!("{place}.{case_place}"),
                "score": points(case.score.unwrap_or(0.0)),
                "max_score": points(case.max_score),
                "status": if case.judgement.passed() { "passed" } else { "failed" },
                "output": case_output(case, result, locale),
                "output_format": "text",
                "visibility": if case.hidden { "after_published" } else { "visible" },
            }));
        }
    }
    let mut document = with_output(&output);
    document["score"] = points(total);
    document["tests"] = tests.into();
    format!("{document:#}\n")
}

/// Gradescope takes no results without a score, so this gives 0, and says that it is no mark.
pub fn unscored(causes: &[Message], locale: &Locale) -> String {
    let notice = msg!("gradescope-not-graded");
    let lines: Vec<String> = [&notice]
        .into_iter()
        .chain(causes)
        .map(|line| locale.say(line))
        .collect();
    let mut document = with_output(&lines);
    document["score"] = 0.into();
    document["tests"] = json!([{
        "name": locale.say(&msg!("gradescope-not-graded-test")),
        "status": "failed",
        "output": lines[0],
        "output_format": "text",
        "visibility": "visible",
    }]);
    format!("{document:#}\n")
}

/// Unless told otherwise, Gradescope would render a student's text as HTML.
fn with_output(lines: &[String]) -> Value {
    json!({ "output": lines.join("\n"), "output_format": "text", "test_output_format": "text", "test_name_format": "text", "stdout_visibility": "hidden" })
}

fn points(value: f64) -> Value {
    number((value * 1e4).round() / 1e4)
}

/// What a student sees at once, so nothing in it depends on a hidden case.
fn remarks(result: &SubmissionResult, locale: &Locale) -> Vec<String> {
    let build = &result.build;
    let mut remarks: Vec<String> = build
        .repairs
        .iter()
        .map(|repair| locale.say(repair))
        .collect();
    if build.warning_count > 0 {
        remarks.push(format!(
            "{}\n{}",
            locale.say(&msg!("warnings", count = build.warning_count)),
            build.warnings.join("\n")
        ));
    }
    let never_ran = |case: &CaseResult| {
        matches!(
            case.judgement.verdict,
            Verdict::CompileError | Verdict::Missing
        )
    };
    if let Some(first) = result
        .cases
        .first()
        .filter(|_| result.cases.iter().all(never_ran))
    {
        let all = CaseResult {
            name: locale.say(&msg!("all-cases")),
            hint: None,
            ..first.clone()
        };
        remarks.push(super::text::failure(&all, TextOptions::plain(locale)));
    }
    remarks
}

fn case_output(case: &CaseResult, result: &SubmissionResult, locale: &Locale) -> String {
    if !case.judgement.passed() {
        return super::text::failure(case, TextOptions::plain(locale));
    }
    let is_shared = result
        .groups
        .iter()
        .any(|group| group.name == case.group && group.scoring == Scoring::All);
    let why_less =
        (is_shared && case.score < Some(case.max_score)).then(|| msg!("group-all-or-nothing"));
    case.judgement
        .message
        .iter()
        .chain(&why_less)
        .map(|message| locale.say(message))
        .collect::<Vec<_>>()
        .join("\n")
}
