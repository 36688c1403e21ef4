//! What the judge asks of a language. Every method but `facts` has a default, which is what a
//! language that a course adds gets.

use super::call_driver::CallDriver;
use super::diagnostic::{Diagnostic, LineKind};
use super::source_line::{Experiment, Explanation, ReadProbe};
use super::trace::StackTrace;
use super::{Code, Facts, Sources, paths, words};
use crate::model::{Compiler, Files, Message, Recipe};
use std::collections::{BTreeSet, HashSet};
use std::io;
use std::ops::Range;

pub trait Language: Sync {
    fn facts(&self) -> &'static Facts;

    fn outline(&self, path: &str, code: &Code<'_>) -> Outline {
        Outline {
            can_start: true,
            has_main: code.has_tokens(&["main", "("]),
            offers: [paths::stem(path).to_owned()].into(),
            uses: words(code.text).map(str::to_owned).collect(),
            ..Outline::default()
        }
    }

    /// Whether a file of the instructor's is the one at which the program starts.
    fn is_provided_main(&self, path: &str, _text: &str) -> bool {
        paths::stem(path) == "main"
    }

    /// Those of an upload's files that have its endings but belong to no program.
    fn stray_files(&self, _files: &Files) -> BTreeSet<String> {
        BTreeSet::new()
    }

    fn is_compiled_library(&self, _path: &str) -> bool {
        false
    }

    /// This language's ending for a file that is in it, but was saved with another's.
    fn true_ending(&self, _path: &str, _text: &str) -> Option<&'static str> {
        None
    }

    /// Whether its tools read this file, which is not UTF-8, as it stands.
    fn declares_encoding(&self, _text: &str) -> bool {
        false
    }

    /// Mends the student's files, before the instructor's are laid over them. Lines keep their numbers.
    fn repair(&self, _sources: &mut Sources, _recipe: &Recipe, _provided: &Files) {}

    /// Makes way for a `main` of the instructor's.
    fn set_main_aside(&self, _sources: &mut Sources, _recipe: &Recipe) {}

    /// A free name for a student's file whose own name a driver needs.
    fn name_aside(&self, path: &str) -> String {
        format!("{}student_{}", paths::folder(path), paths::base_name(path))
    }

    /// Makes the program start at `entry`, a driver that is already among the files.
    fn attach_driver(&self, sources: &mut Sources, entry: &str) {
        entry.clone_into(&mut sources.main);
    }

    /// Nothing if cases cannot call its functions.
    fn calls(&self) -> Option<Box<dyn CallDriver>> {
        None
    }

    /// The repairs that need the instructor's files in place.
    fn repair_whole(&self, _sources: &mut Sources, _recipe: &Recipe) {}

    /// The last step before a build, with or without repairs.
    fn finish(&self, _sources: &mut Sources) {}

    /// Another way to build files among which are some of `also_builds`.
    fn with_languages_apart(&self, _sources: &Sources) -> Option<Sources> {
        None
    }

    /// Why the program cannot start, where the compiler does not mind or would mislead.
    fn start_failure(&self, _built: &BuildAttempt<'_>) -> Option<StartFailure> {
        None
    }

    /// The outside names that the student's files use. By default they are read from the tokens.
    fn used_names(&self, _program: &dyn BuiltProgram) -> io::Result<UsedNames> {
        Ok(UsedNames::default())
    }

    /// The parts of a file in which no slip is made: its tests, and orders to the compiler.
    fn parts_left_alone(&self, _code: &Code<'_>) -> Vec<Range<usize>> {
        Vec::new()
    }

    fn unset_risk(&self, _code: &Code<'_>) -> UnsetRisk {
        UnsetRisk::High
    }

    /// The sources with checks on their reads of what may be unset.
    fn read_probe(&self, _sources: &Sources) -> Option<ReadProbe> {
        None
    }

    /// The sources without each habit that works only on some machines.
    fn experiments(&self, _sources: &Sources) -> Vec<Experiment> {
        Vec::new()
    }

    /// An error whose cause lies in another file than the compiler names. `advice.toml` has the rest.
    fn misplaced_error(&self, _error: &Diagnostic, _sources: &Sources) -> Option<Explanation> {
        None
    }

    /// What a line of the compiler's output is, if it is not in the form that GNU's tools use.
    fn line_kind(&self, _line: &str) -> Option<LineKind> {
        None
    }

    /// Puts right what that form does not tell of an error or a warning, such as its place.
    fn refine(&self, _diagnostic: &mut Diagnostic) {}

    fn stack_trace(&self, _stderr_lines: &[&str]) -> Option<StackTrace> {
        None
    }
}

/// What a source file offers to the others and takes from them.
#[derive(Debug, Default)]
pub struct Outline {
    /// Whether a program can start here.
    pub can_start: bool,
    /// Whether it has a function `main`, which a script can do without.
    pub has_main: bool,
    /// Its outermost functions or classes, which two files of one program cannot share.
    pub defines: HashSet<String>,
    /// The names by which other files reach it.
    pub offers: HashSet<String>,
    pub uses: HashSet<String>,
}

pub struct BuildAttempt<'a> {
    pub sources: &'a Sources,
    pub recipe: &'a Recipe,
    pub compiler: &'a Compiler,
    pub has_built: bool,
}

pub enum StartFailure {
    NoMain,
    /// Its `main` has a form that this compiler does not know yet.
    CompilerTooOld {
        message: Message,
        advice: Message,
    },
}

/// A name by its parts: `java.util.Arrays.sort`.
pub type NamePath = Vec<String>;

/// What a language may ask of a build, to see which names it uses.
pub trait BuiltProgram {
    fn sources(&self) -> &Sources;
    fn recipe(&self) -> &Recipe;
    /// All that the build left.
    fn files(&self) -> io::Result<Files>;
    /// Runs one of the recipe's tools in the sandbox, with the student's files for `{sources}`.
    fn run_tool(&self, command: &[String]) -> io::Result<ToolOutput>;
}

pub struct ToolOutput {
    pub has_succeeded: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// What it left at `{program}`.
    pub product: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct UsedNames {
    /// None if they are to be read from the tokens.
    pub paths: Option<BTreeSet<NamePath>>,
    pub headers: HashSet<String>,
    /// Names that a compiler or the instructor's files can bring in. They count only if the student wrote them.
    pub unless_written: HashSet<String>,
}

pub(super) fn parts(name: &str) -> NamePath {
    name.split(['.', ':', '$', '!'])
        .filter(|part| !part.is_empty() && *part != "*")
        .map(str::to_owned)
        .collect()
}

/// How likely a variable is to be read before it is set, by the look of the source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnsetRisk {
    None,
    /// Nothing else may be unset. Text is worse, since it also needs its end.
    InArrayOfNumbers,
    High,
}
