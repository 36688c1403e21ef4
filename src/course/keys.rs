//! course.toml and exercise.toml, as they are written. The comments here go into the JSON Schema.

use super::compare_keys::CompareKeys;
use super::units::{Amount, Percentage, Time};
use super::values::{
    ContentValue, ExitValue, FileExpectation, LimitKeys, OneOrMany, PromptsValue, StderrValue,
    WarningsValue, WordOrTable,
};
use crate::model::{
    Attempt, Channel, Disclosure, Localized, OracleOptions, Recipe, RoundingMode, Scoring,
};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

pub type Table = serde_json::Map<String, serde_json::Value>;

/// Declares a table that holds the settings beside keys of its own.
/// Serde's `flatten` would lose the lines of mistakes and let unknown keys pass.
macro_rules! with_settings {
    ($(#[$meta:meta])* $name:ident { $($own:tt)* }) => {
        with_settings!(@declare $(#[$meta])* $name { $($own)* }
            /// How stdout is compared: the name of a mode, or a table with its options.
            compare: WordOrTable<CompareKeys>,
            limits: LimitKeys,
            /// The program's arguments.
            args: Vec<String>,
            /// Files laid in the program's working folder, by name.
            files: BTreeMap<String, ContentValue>,
            exit: ExitValue,
            stderr: StderrValue,
            /// Files that the program must write, by name. They are compared like stdout.
            expect_files: BTreeMap<String, FileExpectation>,
            /// What stdin and stdout are. With an oracle or ignored prompts, a terminal by default.
            io: Channel,
            prompts: PromptsValue,
            /// The other side of a dialogue: `builtin` and its options, or `program` and `args`.
            oracle: OracleOptions,
            /// The driver under `drivers/` to build with, in place of `driver/`.
            driver: String,
            /// Files under `provided/` that are laid over the student's.
            provide: Vec<String>,
            /// Files that must be handed in.
            require: Vec<String>,
            /// The languages that may be used. Empty allows all.
            languages: Vec<String>,
            /// Functions, modules and classes that may not be used.
            forbid: Vec<String>,
            warnings: WarningsValue,
            /// Run C and C++ under sanitizers: a leak or a bad access fails the case.
            memcheck: bool,
            /// Build with `make` and this target, which must leave a program of the same name.
            make: String,
            /// Whether untidy submissions are repaired before they are built. By default, true.
            repairs: bool,
            /// Take input, expected and provided files byte for byte, even text with CRLF, a BOM or in UTF-16.
            verbatim: bool,
            /// Recipes to change or add, by language.
            #[schemars(with = "Option<BTreeMap<String, Recipe>>")]
            language: BTreeMap<String, Table>,
            /// Shown when a case fails, even a hidden one.
            hint: Localized,
            /// Show students only the verdict and the hint.
            hidden: bool,
        );
    };
    (@declare $(#[$meta:meta])* $name:ident { $($own:tt)* } $($(#[$doc:meta])* $key:ident: $kind:ty,)*) => {
        $(#[$meta])*
        #[derive(Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, expecting = "a table")]
        pub struct $name {
            $($own)*
            $($(#[$doc])* pub $key: Option<$kind>,)*
        }

        impl From<&mut $name> for Layer {
            fn from(keys: &mut $name) -> Self {
                Self { $($key: keys.$key.take(),)* }
            }
        }
    };
}

with_settings! {
    /// The settings that one level of a course gives.
    #[derive(Clone, PartialEq)]
    Layer {}
}

with_settings! {
    /// `cases/course.toml`: the course's defaults, assignments and marks.
    CourseKeys {
        pub title: Option<Localized>,
        /// The oldest version of the judge that can read this course.
        #[expect(dead_code, reason = "read before all else, from the bare TOML")]
        pub requires: Option<String>,
        /// The top mark of an assignment.
        pub scale: Option<Amount>,
        pub rounding: Option<RoundingKeys>,
        /// Which of the attempts made in time counts.
        pub attempt: Option<Attempt>,
        /// How much `judge locate` tells a student. By default, the line.
        pub locate: Option<Disclosure>,
        #[serde(default)]
        pub assignment: BTreeMap<String, AssignmentKeys>,
    }
}

with_settings! {
    /// `cases/<exercise>/exercise.toml`: an exercise's settings and cases.
    ExerciseKeys {
        pub title: Option<Localized>,
        /// Patterns of file or folder names that mean this exercise, besides its own name.
        #[serde(default)]
        pub submitted_as: Vec<String>,
        /// Which of the attempts made in time counts.
        pub attempt: Option<Attempt>,
        /// How much `judge locate` tells a student. By default, the line.
        pub locate: Option<Disclosure>,
        pub generator: Option<GeneratorKeys>,
        /// The files, folders or patterns that hold unit tests. Each test is a case.
        pub unit_tests: Option<OneOrMany>,
        /// junit, pytest, unittest, googletest, catch2, unity or cargo; by default, it is recognised from the files. With junit-xml or tap, the language's recipe runs the tests.
        pub framework: Option<String>,
        /// Run the tests that their source turns off, too.
        #[serde(default)]
        pub run_disabled: bool,
        #[serde(default)]
        pub reading: Vec<ReadingKeys>,
        #[serde(default)]
        pub rubric: Vec<RubricKeys>,
        #[serde(default)]
        pub group: Vec<GroupKeys>,
        #[serde(default)]
        #[expect(clippy::vec_box, reason = "a growing list of thousands would hold these large tables twice")]
        pub case: Vec<Box<CaseKeys>>,
    }
}

with_settings! {
    /// Cases that are scored and shown together.
    GroupKeys {
        #[schemars(required)]
        pub name: Option<String>,
        /// Shared among its cases. By default, the sum of theirs.
        pub points: Option<Amount>,
        pub scoring: Option<Scoring>,
        /// What the checker's `score.txt` values must add up to for all the group's points; under `scoring = "all"`, what the least must be.
        pub scores_out_of: Option<Amount>,
        /// Patterns for the cases under `data/` that belong here.
        pub data: Option<OneOrMany>,
        /// Patterns for the unit tests that belong here.
        pub tests: Option<OneOrMany>,
    }
}

with_settings! {
    /// One run of the program, or what is added to the unit test of that name.
    CaseKeys {
        #[schemars(required)]
        pub name: Option<String>,
        pub group: Option<String>,
        /// By default, 1.
        pub points: Option<Amount>,
        pub stdin: Option<String>,
        pub stdin_file: Option<String>,
        /// With neither this nor `stdout_file`, the snapshot is expected.
        pub stdout: Option<String>,
        pub stdout_file: Option<String>,
        /// Other outputs that are right too.
        #[serde(default)]
        pub also_stdout: Vec<String>,
        /// An expression in the submission's language, which runs in place of its `main`.
        pub call: Option<String>,
        /// Statements that run before the call.
        pub setup: Option<String>,
        /// The value that the call must give. With neither this nor `raises`, the snapshot is expected.
        #[schemars(with = "Option<serde_json::Value>")]
        pub returns: Option<toml::Value>,
        /// The class of the exception that the call must raise, and after a colon a part of its message.
        pub raises: Option<String>,
    }
}

/// The program that makes inputs for `judge hunt`.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { program = \"generator.py\" }"
)]
pub struct GeneratorKeys {
    /// A file or folder beside exercise.toml.
    pub program: String,
    /// The file that its output becomes, in place of stdin.
    pub file: Option<String>,
}

/// One fair way to read the statement, with a reference and snapshots of its own.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct ReadingKeys {
    pub name: String,
    pub description: Option<Localized>,
}

/// Something that an instructor scores by reading.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct RubricKeys {
    pub name: String,
    pub points: Amount,
    pub description: Option<Localized>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { step = 0.5, mode = \"up\" }"
)]
pub struct RoundingKeys {
    /// Marks are multiples of this.
    pub step: Amount,
    #[serde(default)]
    pub mode: RoundingMode,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct AssignmentKeys {
    /// The weight of each exercise.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Amount>")]
    pub exercises: Table,
    /// A date and time with its offset, such as 2026-11-19T23:59:00+01:00.
    #[schemars(with = "Option<String>")]
    pub deadline: Option<toml::Value>,
    /// Without it, late work does not count.
    pub late: Option<LateKeys>,
    pub attempt: Option<Attempt>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { penalty = \"10%\", per = \"1d\" }"
)]
pub struct LateKeys {
    /// The share of the mark that is lost.
    pub penalty: Percentage,
    /// The penalty applies for each started period of this length. Without it, once.
    pub per: Option<Time>,
    /// Work that is later than this does not count.
    pub until: Option<Time>,
}
