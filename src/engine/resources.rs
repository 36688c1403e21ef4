//! What all the work of one command shares.

use super::course_files::CourseFiles;
use super::fault::Fault;
use super::frameworks::Frameworks;
use super::helpers;
use super::options::{Options, Purpose};
use super::run::Run;
use super::scheduler::Scheduler;
use crate::checker;
use crate::course::Exercise;
use crate::memo::Memo;
use crate::model::{Files, Isolation, Limits, MIB};
use crate::sandbox::{self, Ending, Outcome, Sandbox};
use crate::toolchain::{Program, Shortcuts, Toolchain};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};

pub struct Engine {
    pub toolchain: Toolchain,
    pub scheduler: Scheduler,
    pub purpose: Purpose,
    pub(super) course_files: CourseFiles,
    pub frameworks: Frameworks,
    exclusive_run_lock: RwLock<()>,
    helpers: Memo<PathBuf, Result<Arc<Program>, Fault>>,
}

impl Engine {
    pub fn new(
        sandbox: Sandbox,
        options: Options,
        shortcuts: Arc<Shortcuts>,
    ) -> std::io::Result<Self> {
        Ok(Self {
            toolchain: Toolchain::new(sandbox, options.reuses_builds, shortcuts)?,
            scheduler: Scheduler {
                threads: options.jobs.max(1),
            },
            purpose: options.purpose,
            course_files: CourseFiles::new(options.purpose),
            frameworks: Frameworks::default(),
            exclusive_run_lock: RwLock::new(()),
            helpers: Memo::default(),
        })
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.toolchain.sandbox
    }

    pub fn level(&self) -> Isolation {
        self.sandbox().level()
    }

    /// For builds and runs, which may not start while another has the machine to itself.
    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self
            .exclusive_run_lock
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// With the machine to itself. If the machine still runs out of memory, that is no fault of the program.
    pub(super) fn run_alone(&self, run: impl FnOnce() -> Result<Run, Fault>) -> Result<Run, Fault> {
        let _exclusive = self
            .exclusive_run_lock
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        let kills_before = sandbox::out_of_memory_kills();
        let run = run()?;
        match run.outcome.ending {
            Ending::KILLED if sandbox::out_of_memory_kills() > kills_before => {
                Err(Fault::OutOfMemory)
            }
            _ => Ok(run),
        }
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
    pub fn helper(&self, exercise: &Exercise, name: &str) -> Result<Arc<Program>, Fault> {
        self.helpers.get(exercise.folder.join(name), || {
            let files = self.course_files.helper(exercise, name)?;
            helpers::build(&self.toolchain, exercise, name, &files)
        })
    }

    /// Runs an instructor's program once, on pipes.
    pub fn run_helper(
        &self,
        program: &Program,
        args: &[String],
        stdin: &[u8],
    ) -> Result<Outcome, Fault> {
        let limits = Limits {
            output: 8 * MIB,
            ..checker::LIMITS
        };
        let files = Files::new();
        let job = program.job(self.sandbox(), args, &files, limits)?;
        Ok(self.sandbox().run(&job, stdin)?)
    }
}
