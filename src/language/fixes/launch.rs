//! How a program that holds many versions is told which to run, and how it answers.

use super::batch::{JAVA_CLASS, PYTHON_RUNNER};
use super::patch::Syntax;
use crate::model::{Files, Recipe};

/// The program as it is, which also reports its statements and its steps on stderr.
pub const TRACED: i64 = -1;
/// As `TRACED`, and each print first puts the number of its site on stdout.
pub const MARKED: i64 = -2;
/// These two stand around a report or a mark.
const OPENING: u8 = 0x1e;
const CLOSING: u8 = 0x1f;

pub struct Launch<'a> {
    pub versions: &'a [i64],
    /// Whether one process runs them all on the same input, and writes a `Record` of each.
    pub is_shared: bool,
    /// Whether such a process gives each version its input a word at a time.
    pub types_input: bool,
    pub most_steps: u64,
    pub most_output: u64,
}

/// Where a command names what the JVM or the interpreter starts with.
fn start(recipe: &Recipe, syntax: Syntax) -> Option<usize> {
    recipe.run.iter().position(|word| match syntax {
        Syntax::Java => word == "{main}" || word.ends_with(".junit.Runner"),
        Syntax::Python => word.contains("{main}") || word == "-m" || word.ends_with(".py"),
        Syntax::C | Syntax::Cpp => false,
    })
}

impl Launch<'_> {
    /// Only Java and Python take long enough to start for that to pay. It needs `fork`, and streams
    /// that change no byte.
    pub fn can_be_shared(recipe: &Recipe, syntax: Syntax) -> bool {
        crate::os::IS_POSIX && start(recipe, syntax).is_some()
    }

    pub fn recipe(&self, recipe: &Recipe, syntax: Syntax) -> Recipe {
        let mut recipe = recipe.clone();
        let versions = Vec::from_iter(self.versions.iter().map(i64::to_string)).join(" ");
        let name = if self.is_shared {
            "JUDGE_VERSIONS"
        } else {
            "JUDGE_VERSION"
        };
        recipe.env.extend([
            (name.to_owned(), versions),
            ("JUDGE_STEPS".to_owned(), self.most_steps.to_string()),
            ("JUDGE_OUTPUT".to_owned(), self.most_output.to_string()),
        ]);
        recipe.env.extend(
            self.types_input
                .then(|| ("JUDGE_TYPES".to_owned(), String::new())),
        );
        match (syntax, start(&recipe, syntax)) {
            (Syntax::Python, Some(at)) => {
                recipe.run.insert(at, format!("{{folder}}/{PYTHON_RUNNER}"))
            }
            (Syntax::Java, Some(at)) if self.is_shared => {
                // Each version loads the classes anew, and checking them would take most of its time.
                let words = [
                    "-XX:+IgnoreUnrecognizedVMOptions",
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:-BytecodeVerificationRemote",
                    "-XX:TieredStopAtLevel=1",
                    JAVA_CLASS,
                ];
                recipe.run.splice(at..at, words.map(str::to_owned));
            }
            _ => {}
        }
        recipe
    }
}

/// What one version did in a shared process.
pub struct Record {
    pub exit_code: i32,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The length of its output at each read, if its input was typed.
    pub waits: Vec<usize>,
    pub files: Files,
}

/// A length on a line of its own, and that many bytes.
fn field<'a>(stream: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = stream.split_at(memchr::memchr(b'\n', stream)?);
    let (bytes, rest) = rest[1..].split_at_checked(number(length)?)?;
    *stream = rest;
    Some(bytes)
}

fn number<T: std::str::FromStr>(digits: &[u8]) -> Option<T> {
    str::from_utf8(digits).ok()?.parse().ok()
}

impl Record {
    /// Takes the next from a shared process's stdout, if it is whole.
    pub fn take(stream: &mut &[u8]) -> Option<Self> {
        let mut record = Self {
            exit_code: number(field(stream)?)?,
            stdout: field(stream)?.to_vec(),
            stderr: field(stream)?.to_vec(),
            waits: field(stream)?
                .split(|&it| it == b' ')
                .filter_map(number)
                .collect(),
            files: Files::new(),
        };
        for _ in 0..number::<usize>(field(stream)?)? {
            let name = String::from_utf8_lossy(field(stream)?).into_owned();
            record.files.insert(name, field(stream)?.to_vec());
        }
        let printed = record.stdout.len();
        record.waits.retain(|&wait| wait <= printed);
        record.waits.sort_unstable();
        Some(record)
    }
}

/// A stream of a traced run, with the reports taken out.
#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub text: Vec<u8>,
    pub marks: Vec<SiteMark>,
    /// At least half of those that it took.
    pub steps: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct SiteMark {
    pub site: usize,
    /// A position in the text.
    pub at: usize,
}

impl Trace {
    pub fn of(stream: &[u8]) -> Self {
        let mut parts = stream.split(|&it| it == OPENING);
        let mut trace = Self {
            text: parts.next().unwrap_or_default().to_vec(),
            ..Self::default()
        };
        for part in parts {
            let Some(end) = memchr::memchr(CLOSING, part) else {
                trace.text.extend(part);
                continue;
            };
            let at = trace.text.len();
            match part[..end].strip_prefix(b"s") {
                Some(steps) => trace.steps = trace.steps.max(number(steps).unwrap_or(0)),
                None => trace
                    .marks
                    .extend(number(&part[..end]).map(|site| SiteMark { site, at })),
            }
            trace.text.extend(&part[end + 1..]);
        }
        trace
    }
}
