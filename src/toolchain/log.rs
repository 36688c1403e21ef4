//! What a compiler said, cut down to what a beginner should read.

use crate::language::diagnostic::{Cause, Diagnostic, Severity};
use crate::language::source_line::Explanation;
use crate::language::{Sources, explain, messages};
use crate::model::Recipe;
use crate::sandbox::{Ending, Outcome};
use crate::text;
use serde::{Deserialize, Serialize};

/// The file, beside what a tool has made, with what it said.
pub const SAID: &str = "said.txt";
const WARNINGS_KEPT: usize = 5;
const MOST_SEARCHED_FOR_BUGS: usize = 30;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub first_error: Option<Diagnostic>,
    pub error_count: usize,
    /// The first few about the student's own files, a line each.
    pub warnings: Vec<String>,
    pub warning_count: usize,
    /// The warnings about code that is wrong whenever it runs.
    #[serde(default)]
    pub likely_bugs: Vec<Explanation>,
    /// The limit that stopped the build.
    pub stopped: Option<Ending>,
    /// What a build that claimed success should have left behind.
    pub unmade: Option<String>,
    /// All that a failed build said.
    #[serde(skip)]
    pub output: String,
}

impl Log {
    pub(super) fn of(
        diagnostics: impl IntoIterator<Item = Diagnostic>,
        sources: &Sources,
        recipe: &Recipe,
    ) -> Self {
        let mut log = Self::default();
        for found in diagnostics {
            let is_warning =
                found.severity == Severity::Warning || explain::is_promoted_warning(&found);
            let bug = (is_warning && log.error_count + log.warning_count < MOST_SEARCHED_FOR_BUGS)
                .then(|| explain::likely_bug(&found, sources, recipe))
                .flatten();
            let is_first_bug = bug.is_some() && log.likely_bugs.is_empty();
            log.likely_bugs.extend(bug);
            if found.severity == Severity::Error {
                log.error_count += 1;
                // Among warnings that count as errors, a bug comes before a matter of style.
                log.first_error
                    .take_if(|first| is_first_bug && explain::is_promoted_warning(first));
                log.first_error.get_or_insert(found);
            } else if !found.in_foreign_file && found.has_place() {
                log.warning_count += 1;
                log.warnings.extend(
                    (log.warning_count <= WARNINGS_KEPT).then(|| text::clip(&found.headline, 200)),
                );
            }
        }
        log
    }

    pub fn read(outcome: &Outcome, sources: &Sources, recipe: &Recipe) -> Self {
        let said = [&outcome.stderr, &outcome.stdout].map(|bytes| String::from_utf8_lossy(bytes));
        let lines = said.iter().flat_map(|text| text.lines());
        let mut log = Self::of(
            messages::diagnostics(lines, sources, recipe),
            sources,
            recipe,
        );
        if outcome.ending != Ending::Exited(0) && log.first_error.is_none() {
            log.first_error = Some(Diagnostic::new(Severity::Error, said.concat().trim()));
        }
        if outcome.ending != Ending::Exited(0) {
            log.output = said.join("\n");
        }
        log.stopped = Some(outcome.ending).filter(|ending| !matches!(ending, Ending::Exited(_)));
        log
    }

    /// What its first error means, if that is known.
    pub fn cause(&self) -> Option<Cause> {
        self.first_error.as_ref()?.cause
    }
}
