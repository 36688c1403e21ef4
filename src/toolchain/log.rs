//! What a compiler said, cut down to what a beginner should read.

use crate::sandbox::{Ending, Outcome};
use crate::submission::Sources;
use crate::text;
use serde::{Deserialize, Serialize};

const WARNINGS_KEPT: usize = 5;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub first_error: Option<Remark>,
    pub error_count: usize,
    /// The first few about the student's own files, a line each.
    pub warnings: Vec<String>,
    pub warning_count: usize,
    /// The limit that stopped the build.
    pub stopped: Option<Ending>,
    /// What a build that claimed success should have left behind.
    pub unmade: Option<String>,
}

/// One error or warning, with the lines that explain it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub headline: String,
    pub text: String,
    pub in_foreign_file: bool,
}

impl Remark {
    pub fn says(&self, marks: &[&str]) -> bool {
        marks.iter().any(|mark| self.text.contains(mark))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Severity {
    Warning,
    Error,
    /// A line that only sums up or introduces others.
    Aside,
}

fn severity(line: &str) -> Option<Severity> {
    let has = |marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
    let starts = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
    let is_count = || {
        line.split_once(' ').is_some_and(|(count, rest)| {
            count.parse::<u32>().is_ok()
                && (rest.starts_with("error") || rest.starts_with("warning"))
        })
    };
    if line.starts_with("  File \"") {
        Some(Severity::Error)
    } else if line.starts_with([' ', '\t']) {
        None
    } else if has(&[
        ": In function",
        ": In member function",
        ": In instantiation",
        ": At top level",
        ": At global scope",
        " emitted",
        ") generated ",
        "being treated as errors",
        "returned 1 exit status",
        "lto-wrapper",
    ]) || starts(&[
        "In file included",
        "error: aborting",
        "error: could not compile",
        "compilation terminated",
        "For more information",
        "Some errors have",
        "make: *** [",
    ]) || line.ends_with("':")
        || is_count()
    {
        Some(Severity::Aside)
    } else if has(&[": warning: ", "SyntaxWarning: "]) || starts(&["warning: "]) {
        Some(Severity::Warning)
    } else if has(&[
        ": error: ",
        ": fatal error: ",
        "undefined reference to",
        "multiple definition of",
        "*** ",
    ]) || starts(&["error: ", "error[", "Sorry: ", "Undefined symbols"])
    {
        Some(Severity::Error)
    } else {
        None
    }
}

impl Log {
    pub fn read(outcome: &Outcome, sources: &Sources) -> Self {
        let said = [&outcome.stderr, &outcome.stdout].map(|bytes| String::from_utf8_lossy(bytes));
        let mut lines = said.iter().flat_map(|text| text.lines()).peekable();
        let mut log = Self::default();
        while let Some(line) = lines.next() {
            let Some(kind @ (Severity::Warning | Severity::Error)) = severity(line) else {
                continue;
            };
            let details: Vec<&str> =
                std::iter::from_fn(|| lines.next_if(|line| severity(line).is_none()))
                    .take(40)
                    .collect();
            // rustc puts the place on a line of its own.
            let place = details
                .first()
                .and_then(|line| line.trim_start().strip_prefix("--> "));
            let headline = place.map_or_else(
                || without_temporary_file(line).to_owned(),
                |place| format!("{place}: {line}"),
            );
            let file = headline.split(':').next().unwrap_or_default();
            let file = file
                .rsplit("../")
                .next()
                .unwrap_or(file)
                .trim_start_matches("./");
            let in_foreign_file = sources.foreign.contains(file);
            if kind == Severity::Error {
                log.error_count += 1;
                log.first_error.get_or_insert_with(|| Remark {
                    text: text::excerpt(
                        [&[without_temporary_file(line)], &details[..]]
                            .concat()
                            .join("\n")
                            .trim_end()
                            .replace('\t', "    "),
                    ),
                    headline: text::clip(&headline, 300),
                    in_foreign_file,
                });
            } else if !in_foreign_file && has_place(&headline) {
                log.warning_count += 1;
                log.warnings.extend(
                    (log.warning_count <= WARNINGS_KEPT).then(|| text::clip(&headline, 200)),
                );
            }
        }
        if outcome.ending != Ending::Exited(0) && log.first_error.is_none() {
            let text = text::excerpt(said.concat().trim());
            log.first_error = Some(Remark {
                headline: String::new(),
                text,
                in_foreign_file: false,
            });
        }
        log.stopped = Some(outcome.ending).filter(|ending| !matches!(ending, Ending::Exited(_)));
        log
    }
}

/// A warning with no place in a file is about the recipe or the machine: an unknown flag, a wrong clock.
fn has_place(warning: &str) -> bool {
    let before = warning.split("warning: ").next().unwrap_or_default();
    before.trim_end_matches([':', ' ']).contains(':')
}

/// The linker's offsets and temporary names mean nothing to a student, and differ from run to run.
fn without_temporary_file(line: &str) -> &str {
    ["undefined reference to", "multiple definition of"]
        .iter()
        .find_map(|mark| line.find(mark))
        .map_or(line, |at| line[at..].split(';').next().unwrap_or(line))
}
