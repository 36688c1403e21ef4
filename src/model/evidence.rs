//! What a student is shown of a failure.

use super::{Message, msg};
use serde::{Deserialize, Serialize};

/// A piece of a failure's report. Its text is short, and has no control character but newlines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Text {
        title: Title,
        text: String,
    },
    Diff(Vec<DiffLine>),
    /// Of the two sides of an assertion, which need not have been printed.
    ValueDiff(Vec<DiffLine>),
    Dialogue(Vec<Turn>),
    Histogram(Vec<Bar>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: DiffSide,
    pub number: usize,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiffSide {
    Both,
    Expected,
    Got,
    /// Stands for lines that were left out.
    Gap,
}

/// Turns are to be shown one after the other: their text holds the line ends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub speaker: Speaker,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speaker {
    Program,
    Judge,
    /// Stands for turns that were left out.
    Gap,
}

/// The shares, from 0 to 1, of the values that fall under a label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: String,
    pub expected: f64,
    pub seen: f64,
}

/// What a piece of text is. It is stored as the message that heads it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Message", try_from = "Message")]
pub enum Title {
    Arguments,
    File(String),
    Input,
    Output,
    Stderr,
    FirstError,
    Warnings,
    Checker,
    Trace,
    /// These three are of a unit test.
    TestPurpose,
    Assertion,
    TestSays,
    /// These three are of a call.
    Call,
    ExpectedValue,
    ReturnedValue,
    /// These three are what a hunt found.
    Game,
    OracleInput,
    EmptyInput,
}

impl Title {
    pub fn message(&self) -> Message {
        match self {
            Self::Arguments => msg!("title-arguments"),
            Self::File(name) => msg!("title-file", file = name),
            Self::Input => msg!("title-input"),
            Self::Output => msg!("title-output"),
            Self::Stderr => msg!("title-stderr"),
            Self::FirstError => msg!("title-first-error"),
            Self::Warnings => msg!("title-warnings"),
            Self::Checker => msg!("title-checker"),
            Self::Trace => msg!("title-trace"),
            Self::TestPurpose => msg!("title-test-purpose"),
            Self::Assertion => msg!("title-assertion"),
            Self::TestSays => msg!("title-test-says"),
            Self::Call => msg!("title-call"),
            Self::ExpectedValue => msg!("title-expected-value"),
            Self::ReturnedValue => msg!("title-returned-value"),
            Self::Game => msg!("title-game"),
            Self::OracleInput => msg!("title-oracle-input"),
            Self::EmptyInput => msg!("title-empty-input"),
        }
    }
}

impl From<Title> for Message {
    fn from(title: Title) -> Self {
        title.message()
    }
}

impl TryFrom<Message> for Title {
    type Error = String;

    fn try_from(stored: Message) -> Result<Self, String> {
        use Title::*;
        let file = File(String::from_iter(
            stored.args.iter().map(|(_, name)| name.as_str()),
        ));
        let all = [
            Arguments,
            file,
            Input,
            Output,
            Stderr,
            FirstError,
            Warnings,
            Checker,
            Trace,
            TestPurpose,
            Assertion,
            TestSays,
            Call,
            ExpectedValue,
            ReturnedValue,
            Game,
            OracleInput,
            EmptyInput,
        ];
        let known = all
            .into_iter()
            .find(|title| title.message().id == stored.id);
        known.ok_or_else(|| format!("unknown title {}", stored.id))
    }
}
