//! Calls that are likely to judge otherwise than their author meant.

use super::Warning;
use super::audit::some_of;
use crate::compare::value::{self, Value};
use crate::course::{Case, Exercise};
use crate::model::{CallResult, Compare, Comparison};
use crate::snapshot::Snapshot;

struct ExpectingCall<'a> {
    case: &'a Case,
    value: Value,
    is_snapshot: bool,
}

impl<'a> ExpectingCall<'a> {
    /// Nothing unless the case is a call whose value is known.
    fn of(exercise: &Exercise, case: &'a Case) -> Option<Self> {
        let expected = &case.settings.call.as_ref()?.expected;
        let text = match expected {
            CallResult::Returns(text) => text.clone(),
            CallResult::Snapshot => {
                let snapshot = Snapshot::read(&exercise.snapshot_path(case, 0, None));
                String::from_utf8(snapshot.ok()??.output).ok()?
            }
            CallResult::Raises { .. } => return None,
        };
        Some(Self {
            case,
            value: value::parse(&text).ok()?,
            is_snapshot: *expected == CallResult::Snapshot,
        })
    }

    fn has_only_a_value(&self) -> bool {
        self.case.stdout.is_empty() && self.case.settings.expect_files.is_empty()
    }

    fn checks_nothing(&self) -> bool {
        self.is_snapshot && self.value.is_nothing() && self.has_only_a_value()
    }

    fn lacks_tolerance(&self) -> bool {
        let tolerance = self.case.settings.compare.tolerance();
        tolerance.absolute.or(tolerance.relative).is_none() && self.value.has_rounded_number()
    }

    fn ignores_compare(&self) -> bool {
        let is_lenient = match &self.case.settings.compare {
            Compare::Checker(_) => true,
            Compare::Builtin(Comparison::Tokens(rules)) => {
                rules.ignore_case
                    || rules.ignore_ascii_case
                    || rules.ignore_order
                    || rules.ignore_punctuation
            }
            Compare::Builtin(mode) => {
                matches!(
                    mode,
                    Comparison::Pattern | Comparison::Regex | Comparison::Contains
                )
            }
        };
        is_lenient && self.has_only_a_value()
    }
}

pub fn warnings(exercise: &Exercise) -> Vec<Warning> {
    let cases = exercise.cases.iter();
    let calls = Vec::from_iter(cases.filter_map(|case| ExpectingCall::of(exercise, case)));
    let warning = |id, applies: fn(&ExpectingCall<'_>) -> bool, what: &str, advice: &str| {
        let found = calls.iter().filter(|call| applies(call));
        let names = Vec::from_iter(found.map(|call| call.case.name.as_str()));
        (!names.is_empty()).then(|| Warning {
            id,
            message: format!("{what}: {}; {advice}", some_of(&names)),
        })
    };
    let all = [
        warning(
            "call-checks-nothing",
            |call| call.checks_nothing(),
            "the call gives no value, so an empty function passes",
            "add a `stdout`, or move the call to `setup` and look at what it changed; if no value is the answer, say so in `returns`",
        ),
        warning(
            "object-snapshot",
            |call| call.is_snapshot && call.value.has_fields(),
            "the snapshot holds an object, whose fields another right solution may name otherwise",
            "call its methods, or write the value in `returns` if the statement fixes the fields",
        ),
        warning(
            "no-tolerance",
            |call| call.lacks_tolerance(),
            "a number must match to its last bit, which another order of operations may miss",
            "add `compare = { tolerance = 1e-9 }`",
        ),
        warning(
            "compare-unused",
            |call| call.ignores_compare(),
            "of `compare`, only a tolerance applies to a call's value",
            "to allow other answers, do it in the call, as in `sorted(f(x))`",
        ),
    ];
    all.into_iter().flatten().collect()
}
