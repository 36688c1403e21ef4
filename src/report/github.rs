//! GitHub Actions: annotations, which are lines of the log, and the step summary, which is Markdown.

use super::TextOptions;
use super::junit::{change_name, surprise};
use super::verify::plain_diff;
use crate::i18n::Locale;
use crate::language::messages;
use crate::language::paths::base_name;
use crate::model::{CaseResult, Evidence, SubmissionResult, Verdict};
use crate::text::{self, fenced};
use crate::verify::{Report, SampleState};

/// GitHub shows this many annotations of one level for a step.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_ANNOTATION: usize = 4000;
/// So that one large diff leaves room for the others.
const LONGEST_BLOCK: usize = 60_000;
const CUT_SHORT: &str = "\nThe rest does not fit here; it is in the log.\n";

#[derive(Default)]
pub struct Digest {
    errors: Vec<Annotation>,
    warnings: Vec<Annotation>,
    /// Each is whole Markdown, so the summary may end after any.
    blocks: Vec<String>,
}

#[derive(Default)]
struct Annotation {
    /// From the repository's root.
    file: Option<String>,
    line: Option<u32>,
    title: String,
    message: String,
}

/// `file` is the submission in the repository, if it is one file there.
pub fn check(result: &SubmissionResult, file: Option<&str>, locale: &Locale) -> Digest {
    let options = TextOptions::plain(locale);
    let score = result.score.map_or("?".into(), text::points);
    let heading = format!(
        "## {}: {}, {score}/{}\n\n",
        literal(&result.exercise),
        result.verdict,
        text::points(result.max_score)
    );
    let mut digest = Digest {
        blocks: vec![
            heading,
            code("text", &super::text::result(result, options, None)),
        ],
        ..Digest::default()
    };
    let mut failures = Vec::from_iter(result.failures());
    // One compile error fails every case.
    failures.dedup_by(|case, earlier| {
        case.judgement.usage.is_none() && !case.hidden && case.judgement == earlier.judgement
    });
    for case in failures {
        digest.errors.push(Annotation {
            file: file.map(str::to_owned),
            line: file.and_then(|file| line_of_error(case, file)),
            title: format!(
                "{} {}: {}",
                result.exercise, case.name, case.judgement.verdict
            ),
            message: super::text::failure(case, options),
        });
    }
    digest
}

fn line_of_error(case: &CaseResult, file: &str) -> Option<u32> {
    let evidence = case
        .judgement
        .evidence
        .iter()
        .filter(|_| case.judgement.verdict == Verdict::CompileError);
    let mut texts = evidence.filter_map(|evidence| {
        if let Evidence::Text { text, .. } = evidence {
            Some(text)
        } else {
            None
        }
    });
    // A mistake may lie before the line at which the compiler noticed it.
    let (message, diagnosis) = (&case.judgement.message, &case.judgement.diagnosis);
    let mut words = message.iter().chain(diagnosis.iter().map(|it| &it.advice));
    let explained = words
        .find(|it| it.argument("file").map(base_name) == Some(base_name(file)))
        .filter(|_| case.judgement.verdict == Verdict::CompileError)
        .and_then(|it| it.argument("line")?.parse().ok());
    explained.or_else(|| texts.find_map(|text| messages::first_line_in(text, file)))
}

/// `root` is the course's folder in the repository, with its `/`, if it is there.
pub fn verify(reports: &[Report], root: Option<&str>, locale: &Locale) -> Digest {
    let annotation = |path: &str, title: &str, message: String| Annotation {
        file: root.map(|root| format!("{root}{path}")),
        line: None,
        title: title.to_owned(),
        message,
    };
    let mut table = String::from(
        "## judge verify\n\n| Exercise | Sound | Programs | Unsettled snapshots | Warnings |\n|---|---|--:|--:|--:|\n",
    );
    let mut digest = Digest::default();
    for report in reports {
        let name = &report.exercise.name;
        let sound = if report.is_sound() { "yes" } else { "**no**" };
        table += &format!(
            "| {} | {sound} | {} | {} | {} |\n",
            literal(name),
            report.programs.len(),
            report.snapshots.len(),
            report.warnings.len()
        );
        for change in &report.snapshots {
            let (what, diff) = (change_name(change), plain_diff(change));
            digest.blocks.push(format!(
                "### {what}: {}\n\n{}",
                literal(&change.path),
                code("diff", &diff)
            ));
            digest.errors.push(annotation(
                &change.path,
                what,
                format!("Run `judge verify` and `judge review`, and commit the result.\n{diff}"),
            ));
        }
        for tried in report
            .programs
            .iter()
            .filter(|tried| tried.state == SampleState::Unexpected)
        {
            let (message, details) = surprise(tried, TextOptions::plain(locale));
            digest.blocks.push(format!(
                "### {}\n\n{}",
                literal(&message),
                code("text", &details)
            ));
            digest.errors.push(annotation(
                &tried.result.submission,
                name,
                format!("{message}\n{details}"),
            ));
        }
        let keys = format!("cases/{name}/exercise.toml");
        digest.warnings.extend(
            report
                .warnings
                .iter()
                .map(|warning| annotation(&keys, name, text::escape(&warning.message))),
        );
    }
    digest.blocks.insert(0, table + "\n");
    digest
}

impl Digest {
    pub fn annotations(&self) -> String {
        let mut lines = String::new();
        for (level, all) in [("error", &self.errors), ("warning", &self.warnings)] {
            let shown = if all.len() > MOST_ANNOTATIONS {
                MOST_ANNOTATIONS - 1
            } else {
                all.len()
            };
            lines.extend(
                all[..shown]
                    .iter()
                    .map(|annotation| annotation.command(level)),
            );
            if shown < all.len() {
                let message = format!("{} more are in the log.", all.len() - shown);
                lines += &Annotation {
                    title: "judge".into(),
                    message,
                    ..Annotation::default()
                }
                .command(level);
            }
        }
        lines
    }

    /// At most `room` bytes: GitHub drops a summary that is too long.
    pub fn summary(&self, room: usize) -> String {
        let mut summary = String::new();
        for block in &self.blocks {
            if summary.len() + block.len() + CUT_SHORT.len() > room {
                return if room < CUT_SHORT.len() {
                    summary
                } else {
                    summary + CUT_SHORT
                };
            }
            summary += block;
        }
        summary
    }
}

impl Annotation {
    fn command(&self, level: &str) -> String {
        let data = |text: &str| {
            text.replace('%', "%25")
                .replace('\r', "%0D")
                .replace('\n', "%0A")
        };
        let given = [
            ("file", self.file.clone()),
            ("line", self.line.map(|line| line.to_string())),
            ("title", Some(self.title.clone())),
        ];
        let property = |(name, value): (&str, Option<String>)| {
            Some(format!(
                "{name}={}",
                data(&text::escape(value?))
                    .replace(':', "%3A")
                    .replace(',', "%2C")
            ))
        };
        let properties: Vec<String> = given.into_iter().filter_map(property).collect();
        format!(
            "::{level} {}::{}\n",
            properties.join(","),
            data(shortened(&self.message, LONGEST_ANNOTATION).trim_end())
        )
    }
}

fn shortened(text: &str, most: usize) -> String {
    if text.len() <= most {
        text.to_owned()
    } else {
        format!("{}\n…", &text[..text.floor_char_boundary(most)])
    }
}

fn code(language: &str, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        fenced(language, &shortened(text, LONGEST_BLOCK)) + "\n"
    }
}

/// Text that Markdown shows as it is, even in a table.
fn literal(words: &str) -> String {
    let mut shown = String::new();
    for character in text::escape(words).chars() {
        shown.extend(r"\`*_[]<>&|~#$!@:".contains(character).then_some('\\'));
        shown.push(character);
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_ends_after_a_whole_block_within_its_room() {
        let digest = Digest {
            blocks: vec![code("diff", &"+è\n".repeat(50_000)); 30],
            ..Digest::default()
        };
        let summary = digest.summary(1 << 20);
        assert!((900_000..=1 << 20).contains(&summary.len()));
        assert!(summary.ends_with(&format!("…\n```\n\n{CUT_SHORT}")));
        assert_eq!(digest.summary(3), "");
    }

    #[test]
    fn nothing_in_an_annotation_can_end_it() {
        let annotation = Annotation {
            file: Some("a,b::c.py".into()),
            line: Some(3),
            title: "x\ny".into(),
            message: "100%\r\n::stop-commands::x".into(),
        };
        assert_eq!(
            annotation.command("error"),
            "::error file=a%2Cb%3A%3Ac.py,line=3,title=x\\ny::100%25%0D%0A::stop-commands::x\n"
        );
    }
}
