//! Calls in JavaScript. The driver is the same for all, and is given one call's text when it runs.

use crate::compare::value::Dialect;
use crate::language::{CallDriver, Sources};
use crate::model::{Call, Files, Recipe};

pub struct JavaScriptCalls;

impl CallDriver for JavaScriptCalls {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            has_object_literals: true,
            ..Dialect::STRICT
        }
    }

    fn reaches_other_files(&self) -> bool {
        false
    }

    fn as_file(&self, call: &Call) -> String {
        format!(
            "async function f() {{\n{}\n;return ({}\n);}}",
            call.setup, call.expression
        )
    }

    fn files(&self, _calls: &[&Call], _sources: &mut Sources, _recipe: &Recipe) -> Files {
        [(
            "judge_calls.js".to_owned(),
            include_str!("driver.cjs").into(),
        )]
        .into()
    }

    fn reads_request(&self) -> bool {
        true
    }
}
