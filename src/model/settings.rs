//! The settings of one case, merged from its course, exercise, group and own keys.

use super::{Call, CallSettings, Comparison, Limits, Localized, Recipes, Tolerance};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub compare: Compare,
    pub limits: Limits,
    pub args: Vec<String>,
    pub files: BTreeMap<String, Content>,
    pub exit: ExpectedExit,
    pub stderr: ExpectedStderr,
    /// `None` expects the snapshot.
    pub expect_files: BTreeMap<String, Option<Content>>,
    pub channel: Channel,
    pub ignore_prompts: bool,
    pub oracle: Option<OracleSettings>,
    pub call: Option<CallSettings>,
    pub build: Arc<BuildSettings>,
    /// The share of a case's points that a build with warnings loses.
    pub warning_penalty: f64,
    pub hint: Option<Localized>,
    pub hidden: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Compare {
    Builtin(Comparison),
    Checker(HelperProgram),
}

impl Compare {
    pub fn tolerance(&self) -> Tolerance {
        match self {
            Self::Builtin(Comparison::Numbers(tolerance)) => *tolerance,
            Self::Builtin(Comparison::Tokens(rules)) => rules.tolerance,
            _ => Tolerance::default(),
        }
    }
}

/// Cases that agree on all of this share one build.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct BuildSettings {
    pub recipes: Arc<Recipes>,
    pub driver: Option<String>,
    pub provide: Vec<String>,
    pub require: Vec<String>,
    pub languages: Vec<String>,
    pub forbid: Vec<String>,
    pub warnings_fail: bool,
    pub memcheck: bool,
    pub make: Option<String>,
    pub repairs: bool,
    /// The course's files are taken byte for byte, even where they look like text.
    pub verbatim: bool,
    /// Set for the cases that are unit tests.
    pub unit_tests: Option<Arc<TestSettings>>,
    /// Those of all the cases that share the build, by id. A case's result rests on its own alone.
    #[serde(skip)]
    pub calls: BTreeMap<String, Call>,
}

/// The values of `framework`.
pub const FRAMEWORKS: [&str; 9] = [
    "junit",
    "pytest",
    "unittest",
    "googletest",
    "catch2",
    "unity",
    "cargo",
    "junit-xml",
    "tap",
];

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TestSettings {
    /// By their paths from the exercise's folder.
    pub files: Vec<String>,
    pub framework: Option<String>,
    pub runs_disabled: bool,
    /// Whether the hidden tests are cut out of the files.
    pub without_hidden: bool,
}

impl Settings {
    /// Whether a case's own files are taken byte for byte.
    pub fn is_verbatim(&self) -> bool {
        self.build.verbatim || self.compare == Compare::Builtin(Comparison::Exact)
    }
}

impl BuildSettings {
    /// With no driver and no rule.
    pub fn plain(recipes: Recipes) -> Self {
        Self {
            recipes: Arc::new(recipes),
            repairs: true,
            ..Self::default()
        }
    }
}

/// Written in the exercise, or kept in a file that is read when it is needed.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Text(Arc<str>),
    File(PathBuf),
}

/// What a program's stdin and stdout are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Channel {
    Pipe,
    Terminal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum ExpectedExit {
    Code(i32),
    Nonzero,
    Any,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub enum ExpectedStderr {
    Any,
    Empty,
    Nonempty,
    Pattern(String),
}

pub type OracleOptions = serde_json::Map<String, serde_json::Value>;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum OracleSettings {
    Builtin {
        name: String,
        options: OracleOptions,
    },
    Program(HelperProgram),
}

/// An instructor's checker, oracle or generator.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct HelperProgram {
    /// A file or folder, relative to the exercise's folder.
    pub path: String,
    pub args: Vec<String>,
    /// In place of the usual one.
    pub time_limit: Option<Duration>,
}
