//! Calls in Python. The driver is the same for all, and is given one call's text when it runs.

use crate::compare::value::Dialect;
use crate::language::{CallDriver, Sources};
use crate::model::{Call, Files, Recipe};

pub struct PythonCalls;

impl CallDriver for PythonCalls {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            null: "None",
            capitalises_booleans: true,
            ..Dialect::STRICT
        }
    }

    fn as_file(&self, call: &Call) -> String {
        format!("{}\n_ = ({}\n)\n", call.setup, call.expression)
    }

    fn files(&self, _calls: &[&Call], _sources: &mut Sources, _recipe: &Recipe) -> Files {
        [(
            "judge_calls.py".to_owned(),
            include_str!("driver.py").into(),
        )]
        .into()
    }

    fn reads_request(&self) -> bool {
        true
    }
}
