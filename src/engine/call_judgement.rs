//! From what a call's driver reported to a verdict.

use super::call_failures::{CalledCode, misfit};
use super::run::Run;
use crate::compare::value::{self, Dialect, Difference, Equality, Value};
use crate::course::Case;
use crate::language::calls::{CallReport, REPORT_FILE};
use crate::language::{self, Sources, messages};
use crate::model::{
    Call, CallResult, Diagnosis, DiagnosisKind, Evidence, Judgement, Message, Recipe, Title,
    Tolerance, Verdict, msg,
};
use crate::text::{self, snippet};

/// Numbers this near, in proportion, differ only by how they were worked out.
const NEARLY: f64 = 1e-6;
/// Of a value that is too long for a sentence, in characters.
const LINE: usize = 100;

/// One run of a case that is a call.
pub struct CallRun<'a> {
    case: &'a Case,
    call: &'a Call,
    expected: &'a CallResult,
    code: CalledCode<'a>,
    dialect: &'static Dialect,
    run: &'a Run,
    report: Option<CallReport>,
}

fn last_name(class: &str) -> &str {
    class.rsplit(['.', ':', '$']).next().unwrap_or(class)
}

fn wrong(message: Message) -> Judgement {
    Judgement::failed(Verdict::WrongAnswer, message)
}

impl<'a> CallRun<'a> {
    /// Nothing if the case is no call.
    pub fn of(
        case: &'a Case,
        sources: &'a Sources,
        recipe: &'a Recipe,
        run: &'a Run,
    ) -> Option<Self> {
        let settings = case.settings.call.as_ref()?;
        let driver = language::of(recipe).calls();
        Some(Self {
            case,
            call: &settings.call,
            expected: &settings.expected,
            code: CalledCode {
                sources,
                recipe,
                calls: &case.settings.build.calls,
            },
            dialect: driver.map_or(&Dialect::STRICT, |it| it.dialect()),
            run,
            report: run
                .outcome
                .files
                .get(REPORT_FILE)
                .and_then(|it| CallReport::read(it)),
        })
    }

    fn shown_call(&self) -> String {
        snippet(&self.call.expression)
    }

    /// What a snapshot holds. Empty if the call gave no value.
    pub fn value_text(&self) -> String {
        match &self.report {
            Some(CallReport::Returned(Ok(value))) => value::render(value, self.dialect) + "\n",
            _ => String::new(),
        }
    }

    pub fn has_raised(&self) -> bool {
        matches!(self.report, Some(CallReport::Raised { .. }))
    }

    /// Nothing if the call gave a value that can be compared, or raised what it should.
    pub fn bad_ending(&self, exit_code: i32) -> Option<Judgement> {
        let call = self.shown_call();
        let crashed = |message| Some(Judgement::failed(Verdict::RuntimeError, message));
        match &self.report {
            None if messages::stack_trace(&self.run.outcome.stderr, self.code.recipe).is_some() => {
                crashed(msg!("call-crashed", call = call))
            }
            None => crashed(msg!("call-exited", call = call, code = exit_code)),
            Some(CallReport::Missing(name)) => Some(self.code.missing(self.call, name)),
            Some(CallReport::Misfit(heading)) => Some(misfit(self.call, heading)),
            Some(CallReport::Raised {
                classes,
                message,
                is_in_setup,
            }) => {
                let got = text::clip(
                    format!("{}: {message}", classes[0]).trim_end_matches([':', ' ']),
                    200,
                );
                match self.expected {
                    _ if *is_in_setup => crashed(msg!("call-setup-raises", got = got)),
                    CallResult::Raises {
                        class,
                        message: part,
                    } => {
                        let is_class = classes.iter().any(|it| last_name(it) == last_name(class));
                        let expected = self.expected_exception();
                        (!is_class || !message.contains(part)).then(|| {
                            wrong(msg!(
                                "call-raises-other",
                                call = call,
                                expected = expected,
                                got = got
                            ))
                        })
                    }
                    _ => crashed(msg!("call-raises", call = call, got = got)),
                }
            }
            Some(CallReport::Returned(_)) if exit_code != 0 => {
                crashed(msg!("exit-code", got = exit_code, expected = 0))
            }
            Some(CallReport::Returned(Err(error))) => Some(wrong(match error {
                value::ValueError::TooLarge => {
                    msg!("call-too-large", call = call, mib = value::MOST_MIB)
                }
                value::ValueError::TooDeep => {
                    msg!("call-too-deep", call = call, levels = value::DEEPEST)
                }
                _ => msg!("call-unreadable", call = call),
            })),
            Some(CallReport::Returned(Ok(value))) => {
                let what = value.opaque_part()?;
                Some(wrong(msg!(
                    "call-opaque",
                    call = call,
                    what = snippet(what)
                )))
            }
        }
    }

    fn expected_exception(&self) -> String {
        match self.expected {
            CallResult::Raises { class, message } if message.is_empty() => class.clone(),
            CallResult::Raises { class, message } => text::clip(format!("{class}: {message}"), 200),
            _ => String::new(),
        }
    }

    /// `expected` is the value's text, from the case or from its snapshot.
    pub fn wrong_value(&self, expected: Option<&str>) -> Option<Judgement> {
        let Some(CallReport::Returned(Ok(got))) = &self.report else {
            return None;
        };
        let call = self.shown_call();
        if let CallResult::Raises { .. } = self.expected {
            let (expected, got) = (
                self.expected_exception(),
                snippet(value::render(got, self.dialect)),
            );
            return Some(wrong(msg!(
                "call-does-not-raise",
                call = call,
                expected = expected,
                got = got
            )));
        }
        let expected = match value::parse(expected?) {
            Ok(expected) => expected,
            Err(error) => {
                let name = &self.case.name;
                return Some(Judgement::fault(format!(
                    "the snapshot of case `{name}` is no value: {error}"
                )));
            }
        };
        let equality = self.equality(self.case.settings.compare.tolerance());
        let difference = equality.narrowed(equality.difference(&expected, got)?);
        let [wanted, found] = [&expected, got].map(|it| self.shown(it, &expected));
        let is_long = snippet(&wanted) != wanted || snippet(&found) != found;
        let mut failure = wrong(match is_long && !difference.path.is_empty() {
            true => msg!(
                "call-differs-at",
                call = call,
                place = snippet(&difference.path),
                expected = snippet(self.shown(difference.expected, &expected)),
                got = snippet(self.shown(difference.got, &expected))
            ),
            false => msg!(
                "call-differs",
                call = call,
                expected = snippet(&wanted),
                got = snippet(&found)
            ),
        });
        failure.diagnosis = self.diagnosis(&expected, got, &difference);
        let wholes = [
            (Title::ExpectedValue, wanted),
            (Title::ReturnedValue, found),
        ];
        let wholes = wholes.into_iter().filter(|_| is_long);
        Some(failure.showing(wholes.map(|(title, value)| Evidence::Text {
            title,
            text: wrapped(&value),
        })))
    }

    /// For a call that printed nothing, and gave what it should have printed.
    pub fn returns_in_place(&self, expected: &[u8]) -> Option<Diagnosis> {
        let returned = match &self.report {
            Some(CallReport::Returned(Ok(Value::Text(text)))) => text.clone(),
            Some(CallReport::Returned(Ok(value))) if !value.is_nothing() => {
                value::render(value, self.dialect)
            }
            _ => return None,
        };
        (self.run.outcome.stdout.is_empty()
            && !expected.is_empty()
            && returned.as_bytes().trim_ascii() == expected.trim_ascii())
        .then(|| Diagnosis::new(DiagnosisKind::NoOutput, msg!("advice-call-use-print")))
    }

    fn equality(&self, tolerance: Tolerance) -> Equality<'_> {
        Equality {
            dialect: self.dialect,
            tolerance,
        }
    }

    /// In braces, where the instructor wrote the expected value's lists so.
    fn shown(&self, value: &Value, expected: &Value) -> String {
        match self.dialect.declares_results && matches!(expected, Value::Set(_)) {
            true => value::render_in_braces(value, self.dialect),
            false => value::render(value, self.dialect),
        }
    }

    fn diagnosis(
        &self,
        expected: &Value,
        got: &Value,
        difference: &Difference<'_>,
    ) -> Option<Diagnosis> {
        if self.prints_in_place(expected, got) {
            return Some(Diagnosis::new(
                DiagnosisKind::PrintsInsteadOfReturning,
                msg!("advice-use-return"),
            ));
        }
        let nearly = Tolerance {
            relative: Some(NEARLY),
            ..Tolerance::default()
        };
        if self.equality(nearly).difference(expected, got).is_none() {
            return Some(Diagnosis::new(
                DiagnosisKind::Rounding,
                msg!("advice-call-rounding"),
            ));
        }
        let kinds = [difference.expected, difference.got].map(Value::kind);
        let is_scalar = |kind: &&str| ["number", "text"].contains(kind);
        let is_plain = match self.dialect.declares_results {
            true => kinds.iter().all(is_scalar) && !self.dialect.is_c_family,
            false => !kinds.contains(&"other"),
        };
        let advice = msg!("advice-call-type", expected = kinds[0], got = kinds[1]);
        (is_plain && kinds[0] != kinds[1]).then(|| Diagnosis::new(DiagnosisKind::WrongType, advice))
    }

    /// Whether it returns nothing, and the last thing that it prints is the right value.
    fn prints_in_place(&self, expected: &Value, got: &Value) -> bool {
        let printed = String::from_utf8_lossy(&self.run.outcome.stdout);
        let printed = printed.trim();
        let equality = self.equality(self.case.settings.compare.tolerance());
        let is_expected = |text: &str| {
            let as_text = Value::Text(text.to_owned());
            let readings = [value::parse(text).ok(), Some(as_text)];
            readings
                .iter()
                .flatten()
                .any(|it| equality.difference(expected, it).is_none())
        };
        let last_line = printed.lines().next_back().unwrap_or_default();
        let after_label = last_line.match_indices([' ', ':', '=']).take(20);
        let mut endings = after_label.map(|(at, _)| last_line[at + 1..].trim());
        // A function that has to return a number often ends in `return 0`.
        let is_filler = self.dialect.declares_results && *got == Value::Integer("0".into());
        self.case.stdout.is_empty()
            && !printed.is_empty()
            && match got.is_nothing() {
                true => is_expected(printed) || is_expected(last_line) || endings.any(is_expected),
                false => is_filler && is_expected(printed),
            }
    }
}

/// In lines that end between two items, where they can.
fn wrapped(value: &str) -> String {
    let (mut lines, mut column) = (String::new(), 0);
    for item in value.split_inclusive(", ") {
        for piece in Vec::from_iter(item.chars()).chunks(LINE) {
            if column + piece.len() > LINE {
                lines.push('\n');
                column = 0;
            }
            lines.extend(piece);
            column += piece.len();
        }
    }
    text::excerpt(lines)
}
