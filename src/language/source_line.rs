//! A line of the student's own code, and advice about it.

use super::Sources;
use super::paths::base_name;
use crate::model::{Diagnosis, DiagnosisKind, Evidence, Message, Title};
use crate::text;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: usize,
    /// Safe to show.
    pub code: String,
}

impl SourceLine {
    /// Nothing unless the line is in one of the student's files. `named` ends in the file's name.
    pub fn find(sources: &Sources, named: &str, line: usize) -> Option<Self> {
        let file = own_path(sources, named)?;
        let text = sources.text(file);
        Some(Self {
            file: file.clone(),
            line,
            code: text::clip(text.lines().nth(line.checked_sub(1)?)?.trim(), 100),
        })
    }

    /// The line in which this byte of a file's text stands.
    pub(super) fn at(file: &str, text: &str, offset: usize) -> Self {
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        Self {
            file: file.to_owned(),
            line: line_number(text, offset),
            code: text::clip(text[start..].lines().next().unwrap_or("").trim(), 100),
        }
    }

    pub fn is_same_line(&self, other: &Self) -> bool {
        (&self.file, self.line) == (&other.file, other.line)
    }

    pub fn evidence<'a>(lines: impl IntoIterator<Item = &'a Self>) -> Option<Evidence> {
        let shown = |it: &Self| format!("{}:{}: {}", text::escape(&it.file), it.line, it.code);
        let text = Vec::from_iter(lines.into_iter().map(shown)).join("\n");
        let title = Title::Trace;
        (!text.is_empty()).then_some(Evidence::Text { title, text })
    }
}

pub(super) fn line_number(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}

/// The student's file that a tool means by a text that ends in its name.
pub(super) fn own_path<'a>(sources: &'a Sources, named: &str) -> Option<&'a String> {
    let ends_in = |name: &str| {
        let before = named.strip_suffix(name);
        before.is_some_and(|before| before.is_empty() || before.ends_with(['/', '(', ' ']))
    };
    let own = sources.files.keys();
    own.filter(|path| !sources.foreign.contains(*path) && ends_in(base_name(path)))
        .min_by_key(|path| !ends_in(path))
}

/// What is wrong at one line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// None where it only puts a compiler's error in plain words.
    pub kind: Option<DiagnosisKind>,
    pub advice: Message,
    pub place: SourceLine,
}

impl Explanation {
    /// The advice is given the arguments `file` and `line`.
    pub fn new(kind: Option<DiagnosisKind>, advice: Message, place: SourceLine) -> Self {
        Self {
            kind,
            advice: advice.with("file", &place.file).with("line", place.line),
            place,
        }
    }

    pub fn diagnosis(&self) -> Option<Diagnosis> {
        Some(Diagnosis::new(self.kind?, self.advice.clone()))
    }
}

/// The sources with one suspect habit taken out. If they behave otherwise, the explanation holds.
pub struct Experiment {
    pub sources: Sources,
    pub explanation: Explanation,
}

/// Sources that say on stderr where they first read memory that was never set.
pub struct ReadProbe {
    pub sources: Sources,
    /// By the number that follows [`Self::MARK`].
    pub reads: Vec<Explanation>,
}

impl ReadProbe {
    pub(super) const MARK: &str = "judge-unset-read ";

    pub fn first_unset_read(&self, stderr: &[u8]) -> Option<&Explanation> {
        let number = text::lines(stderr).find_map(|it| it.strip_prefix(Self::MARK.as_bytes()))?;
        self.reads
            .get(str::from_utf8(number).ok()?.parse::<usize>().ok()?)
    }
}
