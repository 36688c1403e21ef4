//! Results for scripts. Fields may be added here, but never changed or removed.

use crate::course::Course;
use crate::i18n::Locale;
use crate::model::{CaseResult, DiagnosisKind, SubmissionResult, Title};
use crate::score;
use serde_json::{Value, json};
use std::time::Duration;

const FORMAT: u32 = 1;

/// The top of every JSON output: the format, then the command's own fields.
pub fn document(fields: Value) -> String {
    let mut document = json!({ "format": FORMAT });
    if let (Value::Object(document), Value::Object(fields)) = (&mut document, fields) {
        document.extend(fields);
    }
    format!("{document:#}\n")
}

pub fn course(course: &Course) -> Value {
    if course.bundled {
        "bundled".into()
    } else {
        course.root.to_string_lossy().into()
    }
}

/// A whole number is written as one.
pub fn number(value: f64) -> Value {
    let value = score::sum([value]);
    if value.fract() == 0.0 && value.abs() < 1e15 {
        (value as i64).into()
    } else {
        value.into()
    }
}

fn head(result: &SubmissionResult, locale: &Locale) -> Value {
    let build = &result.build;
    let groups = result.groups.iter().map(|group| json!({ "name": group.name, "score": group.score.map(number), "max_score": number(group.max_score) }));
    json!({
        "exercise": result.exercise,
        "submission": result.submission,
        "language": build.language,
        "isolation": build.isolation,
        "verdict": result.verdict,
        "score": result.score.map(number),
        "max_score": number(result.max_score),
        "reading": result.reading,
        "compiler": build.compiler,
        "repairs": build.repairs.iter().map(|repair| locale.say(repair)).collect::<Vec<_>>(),
        "warnings": build.warnings,
        "warning_count": build.warning_count,
        "warning_penalty": number(result.warning_penalty),
        "groups": groups.collect::<Vec<_>>(),
    })
}

pub fn result(result: &SubmissionResult, locale: &Locale) -> Value {
    let mut value = head(result, locale);
    value["cases"] = result
        .cases
        .iter()
        .map(|one| json!(case(one, locale)))
        .collect();
    value
}

/// The whole output of `check`. Ten thousand cases as one `Value` would take more memory than the run.
pub fn results(course: &Course, results: &[SubmissionResult], locale: &Locale) -> String {
    #[derive(serde::Serialize)]
    struct Document<'a> {
        format: u32,
        course: Value,
        results: Vec<Result<'a>>,
    }
    #[derive(serde::Serialize)]
    struct Result<'a> {
        #[serde(flatten)]
        head: Value,
        cases: Vec<Case<'a>>,
    }
    let results = results.iter().map(|result| Result {
        head: head(result, locale),
        cases: result.cases.iter().map(|one| case(one, locale)).collect(),
    });
    let document = Document {
        format: FORMAT,
        course: self::course(course),
        results: results.collect(),
    };
    serde_json::to_string_pretty(&document).expect("every key is a string") + "\n"
}

#[derive(serde::Serialize)]
struct Case<'a> {
    name: &'a str,
    group: Option<&'a str>,
    hidden: bool,
    verdict: &'static str,
    score: Option<Value>,
    max_score: Value,
    cpu_ms: Option<f64>,
    wall_ms: Option<f64>,
    memory_kib: Option<u64>,
    message: Option<String>,
    diagnosis: Option<DiagnosisKind>,
    advice: Option<String>,
    hint: Option<&'a str>,
    ignored_prompts: Vec<&'a str>,
}

fn case<'a>(case: &'a CaseResult, locale: &Locale) -> Case<'a> {
    let (judgement, usage) = (&case.judgement, case.judgement.usage);
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    // A compiler's first error is the message that matters.
    let first_error = judgement.text_titled(&Title::FirstError);
    let first_error = first_error.map_or(String::new(), |text| format!("\n{text}"));
    let (message, diagnosis) = (judgement.message.as_ref(), judgement.diagnosis.as_ref());
    Case {
        name: &case.name,
        group: case.group.as_deref(),
        hidden: case.hidden,
        verdict: judgement.verdict.name(),
        score: case.score.map(number),
        max_score: number(case.max_score),
        cpu_ms: usage.map(|usage| milliseconds(usage.cpu)),
        wall_ms: usage.map(|usage| milliseconds(usage.wall)),
        memory_kib: usage.map(|usage| usage.memory / 1024),
        message: message.map(|message| locale.say(message) + &first_error),
        diagnosis: diagnosis.map(|found| found.kind),
        advice: diagnosis.map(|found| locale.say(&found.advice)),
        hint: case.hint.as_ref().map(|hint| locale.pick(hint)),
        ignored_prompts: judgement
            .dropped_prompts
            .iter()
            .flat_map(|dropped| dropped.lines())
            .collect(),
    }
}
