//! What running a submission showed, before any points are counted.

use super::Title;
use super::{Diagnosis, DiagnosisKind, DroppedPrompts, Evidence, Isolation, Message, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub build: BuildNotes,
    /// By case name: a judgement for each reading, or a single one that holds for all.
    pub cases: BTreeMap<String, Vec<Judgement>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BuildNotes {
    pub language: Option<String>,
    pub isolation: Isolation,
    pub compiler: Option<Compiler>,
    pub repairs: Vec<Message>,
    /// The first few warnings of a build that succeeded, a line each.
    pub warnings: Vec<String>,
    pub warning_count: usize,
    #[serde(default)]
    pub selection: Box<Selection>,
    /// Compiled libraries that came with the program, which are never used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored_libraries: Vec<String>,
}

impl BuildNotes {
    /// Before anything is built.
    pub fn blank(isolation: Isolation) -> Self {
        Self {
            language: None,
            isolation,
            compiler: None,
            repairs: Vec::new(),
            warnings: Vec::new(),
            warning_count: 0,
            selection: Box::default(),
            ignored_libraries: Vec::new(),
        }
    }
}

/// Which files of an upload were judged, by their paths in it. Empty where no program was found.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub judged: BTreeSet<String>,
    /// Other programs that the student may have meant.
    pub passed_over: BTreeSet<String>,
    /// The main file, where it was chosen among several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_main: Option<String>,
}

/// Something that a program takes from outside its own files.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Library {
    pub kind: LibraryKind,
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LibraryKind {
    Module,
    Header,
    Package,
    Class,
    /// Or another name that a library offers.
    Function,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Compiler {
    pub version: String,
    /// The recipe's build command, flags included.
    pub command: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The share of the case's points that was earned, from 0 to 1.
    pub credit: f64,
    /// Given in place of a share, by a checker that counts in points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    /// Whether the build that ran this case had warnings.
    pub warned: bool,
    pub usage: Option<Usage>,
    pub message: Option<Message>,
    pub diagnosis: Option<Diagnosis>,
    pub evidence: Vec<Evidence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped_prompts: Option<Box<DroppedPrompts>>,
    /// What the build or the run asked for and did not find.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing_library: Option<Box<Library>>,
    /// The piece of a failed build's message or evidence that quotes the instructor's code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quoted_code: Option<Box<str>>,
    /// Set in a student's copy of a hidden case, which is never stored.
    #[serde(skip)]
    pub is_concealed: bool,
    /// The turns that a game took, where an oracle counts them. Only a hunt looks at it.
    #[serde(skip)]
    pub game_length: Option<u32>,
}

impl Judgement {
    pub fn accepted() -> Self {
        Self {
            verdict: Verdict::Accepted,
            credit: 1.0,
            points: None,
            warned: false,
            usage: None,
            message: None,
            diagnosis: None,
            evidence: Vec::new(),
            dropped_prompts: None,
            missing_library: None,
            quoted_code: None,
            is_concealed: false,
            game_length: None,
        }
    }

    pub fn failed(verdict: Verdict, message: Message) -> Self {
        Self {
            verdict,
            credit: 0.0,
            message: Some(message),
            ..Self::accepted()
        }
    }

    /// The judge or the course is at fault, so there is no score.
    pub fn fault(cause: impl std::fmt::Display) -> Self {
        Self::failed(
            Verdict::JudgeError,
            super::msg!("judge-fault", cause = cause),
        )
    }

    pub fn diagnosed(mut self, kind: DiagnosisKind, advice: Message) -> Self {
        self.diagnosis = Some(Diagnosis::new(kind, advice));
        self
    }

    pub fn showing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    /// The piece of evidence that is text under this title.
    pub fn text_titled(&self, wanted: &Title) -> Option<&str> {
        self.evidence.iter().find_map(|evidence| match evidence {
            Evidence::Text { title, text } if title == wanted => Some(&**text),
            _ => None,
        })
    }

    /// An instructor's hint is about the exercise, and would mislead where the cause lies elsewhere.
    pub fn wants_hint(&self) -> bool {
        let kind = self.diagnosis.as_ref().map(|found| found.kind);
        let has_failed = !self.passed() && self.verdict != Verdict::JudgeError;
        has_failed && !kind.is_some_and(|kind| kind.is_in_code() || kind.is_of_form())
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident size, in bytes.
    pub memory: u64,
}
