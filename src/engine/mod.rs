//! Submissions × cases → an ordered stream of events, in parallel.

mod assess;
mod build_fault;
mod candidate;
mod control;
mod converse;
mod course_files;
mod dialogue;
mod expectation;
mod explain;
mod failed_build;
mod keys;
mod marking;
mod missing_library;
mod prepare;
mod run;
mod schedule;

pub use candidate::Candidate;
pub use control::{ControlFailure, Scope, check_limits};
pub use expectation::{Recording, check_expectations};
pub use marking::{mark, mark_under};

use crate::checker;
use crate::compare::prompts::Answers;
use crate::course::Exercise;
use crate::memo::Memo;
use crate::model::{BuildSettings, Files, Findings, Isolation, Limits};
use crate::sandbox::{Outcome, Sandbox};
use crate::submission::{self, Submission};
use crate::toolchain::{HealthCheck, Program, Toolchain, ToolchainError, Variant};
use course_files::CourseFiles;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, RwLock};

/// Contest validators are written for these.
const HELPER_FLAGS: [(&str, &[&str]); 2] = [("c", &["-O2"]), ("cpp", &["-O2", "-std=gnu++20"])];

#[derive(Debug, Clone)]
pub struct Task {
    pub exercise: Arc<Exercise>,
    pub submission: Arc<Submission>,
    /// Positions in the exercise's cases.
    pub cases: Vec<usize>,
}

impl Task {
    pub fn whole(exercise: &Arc<Exercise>, submission: Submission) -> Self {
        Self {
            exercise: Arc::clone(exercise),
            submission: Arc::new(submission),
            cases: (0..exercise.cases.len()).collect(),
        }
    }
}

#[derive(Debug)]
pub enum Event {
    /// For progress only: these come in no fixed order.
    CaseDone,
    /// These come in the order of the tasks.
    Finished { task: usize, findings: Findings },
}

pub struct Engine {
    pub toolchain: Toolchain,
    pub jobs: usize,
    /// Whether failures are diagnosed, which may take more builds and runs.
    pub explains: bool,
    /// Whether the results are a class's marks. Then failures are checked more closely, and a
    /// diagnosis that takes more builds is tried only where the source suggests it.
    pub gives_marks: bool,
    /// A program that stands for every submission.
    pub given: Option<Arc<Program>>,
    /// Shared by all that runs. A case that is run again by itself holds it alone.
    machine: RwLock<()>,
    helpers: Memo<PathBuf, Result<Arc<Program>, ToolchainError>>,
    answers: Memo<PathBuf, Arc<Answers>>,
    course_files: CourseFiles,
    toolchains_used: Mutex<Vec<HealthCheck>>,
}

impl Engine {
    pub fn new(sandbox: Sandbox, jobs: usize, reuse_builds: bool) -> std::io::Result<Self> {
        Ok(Self {
            toolchain: Toolchain::new(sandbox, reuse_builds)?,
            jobs: jobs.max(1),
            explains: true,
            gives_marks: false,
            given: None,
            machine: RwLock::new(()),
            helpers: Memo::default(),
            answers: Memo::default(),
            course_files: CourseFiles::default(),
            toolchains_used: Mutex::default(),
        })
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.toolchain.sandbox
    }

    pub fn level(&self) -> Isolation {
        self.sandbox().level()
    }

    /// The versions of a language's tools and libraries. Nothing if it is unknown or not installed.
    pub fn toolchain_identity(&self, exercise: &Exercise, language: &str) -> Option<String> {
        let mut builds = Vec::from_iter(exercise.cases.iter().map(|case| &case.settings.build));
        builds.dedup_by(|a, b| Arc::ptr_eq(&a.recipes, &b.recipes));
        let recipes = builds
            .iter()
            .filter_map(|build| build.recipes.get(language));
        let identities = recipes.map(|recipe| self.toolchain.identity(recipe).ok());
        identities
            .collect::<Option<String>>()
            .filter(|all| !all.is_empty())
    }

    /// An instructor's checker, oracle or generator, built once.
    pub fn helper(&self, exercise: &Exercise, name: &str) -> Result<Arc<Program>, ToolchainError> {
        let path = exercise.folder.join(name);
        self.helpers.get(path, || {
            let broken = |why: &str| {
                ToolchainError::Broken(format!("the exercise's {name} does not build: {why}"))
            };
            let submission = Submission {
                files: (*self.helper_files(exercise, name)?).clone(),
                ..Submission::default()
            };
            // The course's own flags are for students; only its added languages and its libraries apply here.
            let mut recipes = (*exercise.settings.build.recipes).clone();
            for (language, usual) in crate::course::built_in_recipes() {
                let own = recipes.entry(language).or_default();
                *own = usual.with_libraries_of(own);
            }
            for (language, flags) in HELPER_FLAGS {
                recipes
                    .entry(language.into())
                    .or_default()
                    .build
                    .extend(flags.iter().map(|&flag| flag.into()));
            }
            let build = BuildSettings::plain(recipes);
            let (sources, recipe) = match checker::scripted(&submission.files) {
                Some(scripted) => scripted,
                None => {
                    let sources =
                        submission::tidy(&submission, &[], &build).map_err(|refusal| {
                            broken(&crate::i18n::Locale::new(Some("en")).say(&refusal.message))
                        })?;
                    let recipe = build.recipes[&sources.language].clone();
                    (sources, recipe)
                }
            };
            let built = self
                .toolchain
                .build(&sources, &recipe, &Variant::default())?;
            built.program.ok_or_else(|| {
                broken(
                    &built
                        .log
                        .first_error
                        .map(|error| error.text.replace('\n', " "))
                        .unwrap_or_default(),
                )
            })
        })
    }

    /// Runs an instructor's program once, on pipes.
    pub fn run_helper(
        &self,
        program: &Program,
        args: &[String],
        stdin: &[u8],
    ) -> Result<Outcome, ToolchainError> {
        let files = Files::new();
        let job = program.job(
            self.sandbox(),
            args,
            &files,
            Limits {
                output: 8 << 20,
                ..checker::LIMITS
            },
        )?;
        Ok(self.sandbox().run(&job, stdin)?)
    }
}
