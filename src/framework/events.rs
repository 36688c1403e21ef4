//! What the judge and a runner in the tested process say to each other.
//!
//! The runner reads a secret and the wanted tests from stdin before any of the student's code
//! runs. It then writes each event to stdout as a line: the secret, a space, and JSON.

use serde::Deserialize;

#[derive(Debug, Clone, Default)]
pub struct Request {
    pub args: Vec<String>,
    pub stdin: Vec<u8>,
}

impl Request {
    pub fn on_stdin(secret: &str, tests: &[&str]) -> Self {
        let lines = std::iter::once(&secret).chain(tests);
        Self {
            args: Vec::new(),
            stdin: String::from_iter(lines.flat_map(|line| [*line, "\n"])).into_bytes(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// What follows prepares the tests whose names start with this one.
    Suite {
        name: String,
    },
    Start {
        name: String,
    },
    /// Where a test or suite that is taking long has got to, innermost first.
    Busy {
        frames: Vec<Place>,
    },
    End(Box<TestReport>),
    /// Every wanted test that exists has been reported.
    Done,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct TestReport {
    /// A failure under a suite's name holds for all its tests that have no report.
    pub name: String,
    /// What the test says that it checks, beyond its name.
    pub title: Option<String>,
    pub status: Status,
    pub message: String,
    /// For `Unbuilt`: the name that the submission lacks, and one of its own that is nearly that.
    pub lacks: Option<String>,
    pub near: Option<String>,
    /// For `Unbuilt`: a module that is neither the submission's nor installed.
    pub imports: Option<String>,
    pub expected: Option<String>,
    pub got: Option<String>,
    /// Innermost first.
    pub frames: Vec<Place>,
    /// The share of its points that a test gives itself.
    pub credit: Option<f64>,
    /// These two are what the test's source says. Only the reference's report counts.
    pub points: Option<f64>,
    pub hidden: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    /// An assertion does not hold.
    Failed,
    /// Something else was thrown.
    #[default]
    Error,
    Skipped,
    /// It uses something that the submission lacks, or that cannot be compiled.
    Unbuilt,
    /// It reached a function that is only declared. The message is that function's name.
    Undefined,
    /// It met a time limit of the framework's own.
    Timeout,
    /// The student's code asked to end the program.
    Exited,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Place {
    /// A path, or its end.
    pub file: String,
    pub line: usize,
}

pub fn parse(line: &str, secret: &str) -> Option<Event> {
    serde_json::from_str(line.split_once(secret)?.1).ok()
}
