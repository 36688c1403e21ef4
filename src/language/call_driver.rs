//! What a language does for cases that are calls, and the pieces that their drivers share.

use super::{Sources, words};
use crate::compare::value::Dialect;
use crate::model::{Call, Files, Recipe};

/// Starts the name of the function that holds a call.
pub const FUNCTION_PREFIX: &str = "judge_call_";
const SECTION_START: &str = "/* judge: call ";
const SECTION_END: &str = "/* judge: end */";

pub trait CallDriver {
    fn dialect(&self) -> &'static Dialect;

    /// A whole file around a call, to check its syntax.
    fn as_file(&self, call: &Call) -> String;

    /// A driver's files, for these calls. It may change the student's to give them a way in.
    fn files(&self, calls: &[&Call], sources: &mut Sources, recipe: &Recipe) -> Files;

    /// Whether a call finds a function in a file that the main one does not use.
    fn reaches_other_files(&self) -> bool {
        true
    }

    /// Whether the driver reads its call when it runs, and so holds none.
    fn reads_request(&self) -> bool {
        false
    }
}

/// Marks lines of a driver as one call's, so that an error in them costs only that call.
pub(super) fn section(call: &Call, code: &str) -> String {
    format!("{SECTION_START}{} */\n{code}\n{SECTION_END}\n", call.id)
}

/// The id of the call whose section holds a line. Lines count from 1.
pub(super) fn section_at(driver: &str, line: u32) -> Option<&str> {
    let marks = driver.lines().take(line as usize);
    let last = marks
        .filter(|it| it.starts_with(SECTION_START) || *it == SECTION_END)
        .last()?;
    last.strip_prefix(SECTION_START)?.strip_suffix(" */")
}

pub(super) fn mentions(call: &Call, name: &str) -> bool {
    words(&call.setup)
        .chain(words(&call.expression))
        .any(|word| word == name)
}

/// A call's `setup`, for a language in which some lines cannot stand inside a function.
pub(super) struct Setup {
    pub imports: String,
    /// The last one ends, whether or not the instructor ended it.
    pub statements: String,
}

impl Setup {
    pub fn of(call: &Call, import: &str) -> Self {
        let lines = call.setup.lines();
        let (imports, statements): (Vec<_>, Vec<_>) =
            lines.partition(|it| it.trim_start().starts_with(import));
        Self {
            imports: imports.join("\n"),
            statements: statements.join("\n") + "\n;",
        }
    }
}
