//! From a submission to a program, for the cases that share one set of build settings.

use super::call_build::{Attempt, CallBuilder, UnbuiltCalls};
use super::fault::{Failure, Fault};
use super::options::Purpose;
use super::resources::Engine;
use super::test_build::{BuiltTests, TestedBuild, build_with_tests};
use super::{build_fault, failed_build};
use crate::course::{Case, Exercise, built_in_recipes};
use crate::language::diagnostic::Cause;
use crate::language::{self, BuildAttempt};
use crate::model::{
    BuildNotes, BuildSettings, Call, DiagnosisKind, Evidence, Files, Judgement, Recipe, Repair,
    Title, Verdict, msg,
};
use crate::submission::{self, Additions, Sources, Submission};
use crate::text;
use crate::toolchain::{Build, HealthCheck, HealthDepth, Log, Program, Variant};
use std::sync::Arc;

/// Where a program comes from.
#[derive(Debug, Clone)]
pub enum Origin {
    Submission(Arc<Submission>),
    /// One that is known to be right, and is built afresh to test the surroundings.
    Control(Arc<Submission>),
    Built(Arc<Program>),
}

impl Origin {
    fn submission(&self) -> Option<&Submission> {
        match self {
            Self::Submission(submission) | Self::Control(submission) => Some(submission),
            Self::Built(_) => None,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.submission().map_or("", |it| &it.name)
    }
}

pub struct PreparedBuild {
    pub notes: BuildNotes,
    pub ready: Result<ReadyProgram, Failure>,
    /// The sources, if the compiler refused them.
    pub unbuilt: Option<Sources>,
}

impl PreparedBuild {
    pub fn ready(&self) -> Result<&ReadyProgram, Failure> {
        self.ready.as_ref().map_err(Failure::clone)
    }

    /// Fails too if the case is a call that had to be left out.
    pub fn ready_for(&self, case: &Case) -> Result<&ReadyProgram, Failure> {
        let (ready, call) = (self.ready()?, case.settings.call.as_ref());
        match call.and_then(|it| ready.unbuilt_calls.get(&it.call.id)) {
            Some(failure) => Err(Failure::student(failure.clone())),
            None => Ok(ready),
        }
    }
}

pub struct ReadyProgram {
    pub program: Arc<Program>,
    pub sources: Sources,
    pub warned: bool,
    /// The small program that stands for this build, if there can be one.
    pub health: Option<HealthCheck>,
    pub tests: Option<BuiltTests>,
    pub(super) unbuilt_calls: UnbuiltCalls,
}

impl ReadyProgram {
    /// Before a failed run is held against the program.
    pub fn rule_out_faults(&self, engine: &Engine, has_ended_well: bool) -> Result<(), Fault> {
        if !self.program.is_intact() {
            return Err(Fault::CacheChanged);
        }
        let (toolchain, Some(health)) = (&engine.toolchain, &self.health) else {
            return Ok(());
        };
        if engine.purpose == Purpose::Marks {
            toolchain.recheck_libraries(health)?;
        }
        if !has_ended_well {
            toolchain.check_health(health, HealthDepth::Run)?;
        }
        Ok(())
    }

    pub fn recheck_toolchain(&self, engine: &Engine) -> Result<(), Fault> {
        let check = |health| engine.toolchain.recheck_health(health, HealthDepth::Run);
        Ok(engine.beside_others(|| self.health.iter().try_for_each(check))?)
    }
}

/// A selection of a submission's files, and what the compiler made of it.
struct BuiltSelection {
    sources: Sources,
    build: Build,
    tests: Option<BuiltTests>,
}

pub struct Builder<'a> {
    pub engine: &'a Engine,
    pub exercise: Arc<Exercise>,
    pub origin: Origin,
}

impl Builder<'_> {
    pub fn prepare(&self, settings: &BuildSettings) -> PreparedBuild {
        let _span = tracing::debug_span!("build", of = ?self.origin.name()).entered();
        let (mut notes, mut unbuilt) = (self.blank_notes(), None);
        let ready = match &self.origin {
            Origin::Built(program) => Ok(ReadyProgram {
                program: Arc::clone(program),
                sources: Sources::default(),
                warned: false,
                health: None,
                tests: None,
                unbuilt_calls: UnbuiltCalls::new(),
            }),
            Origin::Submission(submission) | Origin::Control(submission) => self
                .engine
                .beside_others(|| self.build(submission, settings, &mut notes, &mut unbuilt)),
        };
        PreparedBuild {
            notes,
            ready,
            unbuilt,
        }
    }

    pub fn blank_notes(&self) -> BuildNotes {
        BuildNotes {
            repairs: self
                .origin
                .submission()
                .map_or_else(Vec::new, |it| it.notes.clone()),
            ..BuildNotes::blank(self.engine.level())
        }
    }

    fn gives_marks(&self) -> bool {
        self.engine.purpose == Purpose::Marks
    }

    fn build(
        &self,
        submission: &Submission,
        settings: &BuildSettings,
        notes: &mut BuildNotes,
        unbuilt: &mut Option<Sources>,
    ) -> Result<ReadyProgram, Failure> {
        let toolchain = &self.engine.toolchain;
        let additions = self
            .engine
            .course_files
            .additions(&self.exercise, settings)?;
        let sources = self.assemble(submission, settings, &additions)?;
        notes.language = Some(sources.language.clone());
        let variant = Variant {
            afresh: matches!(self.origin, Origin::Control(_)),
            ..Variant::of(settings)
        };
        let health = health_check(&sources.language, settings, &additions.provided);
        let control = health
            .as_ref()
            .filter(|_| self.gives_marks() && !variant.afresh);
        // Other threads build while the first tries the toolchain, but nothing runs until it has passed.
        if let Some(control) = control.filter(|it| toolchain.is_first_to_check(it)) {
            toolchain.check_health(control, HealthDepth::BuildAndRun)?;
        }
        let built = self.build_with_retry(sources, settings, &variant, health.as_ref());
        if let Some(control) = control {
            toolchain.check_health(control, HealthDepth::BuildAndRun)?;
        }
        let BuiltSelection {
            sources,
            build,
            tests,
        } = built?;
        let build_with = |calls: &[&Call]| {
            let names = self.exercise.names();
            let sources =
                submission::assemble_with_calls(submission, &names, settings, &additions, calls);
            let BuiltSelection { sources, build, .. } =
                self.build_any(sources.map_err(Failure::student)?, settings, &variant)?;
            Ok::<_, Failure>(Attempt { sources, build })
        };
        let mut unbuilt_calls = UnbuiltCalls::new();
        let Attempt { sources, build } = CallBuilder {
            settings,
            build_with: &build_with,
        }
        .without_unbuilt(Attempt { sources, build }, &mut unbuilt_calls)?;
        let Build {
            compiler,
            log,
            program,
        } = build;
        let recipe = &settings.recipes[&sources.language];
        let start_failure = failed_build::start_failure(&BuildAttempt {
            sources: &sources,
            recipe,
            compiler: &compiler,
            has_built: program.is_some(),
        });
        // Tests need no `main`.
        let start_failure = start_failure.filter(|_| tests.is_none());
        notes.compiler = Some(compiler);
        note_sources(notes, &sources, ignored_libraries(submission, recipe));
        let Some(program) = program else {
            if let Some(fault) = build_fault::cause(&log, &sources, &variant) {
                return Err(fault.into());
            }
            let failure =
                start_failure.unwrap_or_else(|| failed_build::failure(&log, &sources, recipe));
            *unbuilt = Some(sources);
            return Err(Failure::student(failure));
        };
        (notes.warnings, notes.warning_count) = (log.warnings.clone(), log.warning_count);
        if let Some(failure) = start_failure {
            return Err(Failure::student(failure));
        }
        self.check_rules(settings, &sources, &program, &log)?;
        if program.sanitized && health.as_ref().is_some_and(|it| !toolchain.finds_leaks(it)) {
            if self.gives_marks() {
                return Err(Fault::NoLeakCheck.into());
            }
            notes.repairs.push(msg!("memcheck-no-leak-check"));
        }
        Ok(ReadyProgram {
            program,
            sources,
            warned: log.warning_count > 0,
            health,
            tests,
            unbuilt_calls,
        })
    }

    pub(super) fn assemble(
        &self,
        submission: &Submission,
        settings: &BuildSettings,
        additions: &Additions,
    ) -> Result<Sources, Failure> {
        let names = self.exercise.names();
        let sources = match self.engine.frameworks.tests(&self.exercise, settings)? {
            None => submission::assemble(submission, &names, settings, additions),
            Some(tests) => {
                let tests = submission::Tests {
                    languages: &tests.languages,
                    files: &tests.suite.files,
                    leaves_out: &|path, text| tests.framework.leaves_out(path, text),
                };
                let provided = &additions.provided;
                submission::assemble_for_tests(submission, &names, settings, provided, &tests)
            }
        };
        sources.map_err(Failure::student)
    }

    /// A failed build is an error unless the toolchain works. For a mark it must then fail once
    /// more, since the toolchain may have been broken only for a moment.
    fn build_with_retry(
        &self,
        sources: Sources,
        settings: &BuildSettings,
        variant: &Variant,
        health: Option<&HealthCheck>,
    ) -> Result<BuiltSelection, Fault> {
        let for_retry = self.gives_marks().then(|| sources.clone());
        let first = self.build_any(sources, settings, variant)?;
        if first.build.program.is_some() {
            return Ok(first);
        }
        let toolchain = &self.engine.toolchain;
        match health {
            Some(health) if self.gives_marks() => {
                toolchain.recheck_health(health, HealthDepth::BuildAndRun)?
            }
            Some(health) => toolchain.check_health(health, HealthDepth::BuildAndRun)?,
            None => {}
        }
        let recipe = &settings.recipes[&first.sources.language];
        toolchain.check_project_tool(&first.sources, recipe, variant)?;
        let afresh = Variant {
            afresh: true,
            ..variant.clone()
        };
        match for_retry.filter(|_| first.build.log.stopped.is_none()) {
            Some(sources) => self.build_any(sources, settings, &afresh),
            None => Ok(first),
        }
    }

    /// The selection of files that builds; else the one whose error says most.
    fn build_any(
        &self,
        mut sources: Sources,
        settings: &BuildSettings,
        variant: &Variant,
    ) -> Result<BuiltSelection, Fault> {
        let attempt = |sources| self.build_one(sources, settings, variant);
        let mut untried = sources.fallback.take();
        let mut best = attempt(sources)?;
        while let Some(mut fallback) = untried.filter(|_| best.build.program.is_none()) {
            untried = fallback.fallback.take();
            let next = attempt(*fallback)?;
            if next.build.program.is_some() || next.says_more_than(&best) {
                best = next;
            }
        }
        Ok(best)
    }

    fn build_one(
        &self,
        sources: Sources,
        settings: &BuildSettings,
        variant: &Variant,
    ) -> Result<BuiltSelection, Fault> {
        let (toolchain, frameworks) = (&self.engine.toolchain, &self.engine.frameworks);
        let Some(tests) = frameworks.tests(&self.exercise, settings)? else {
            let build = toolchain.build(&sources, &settings.recipes[&sources.language], variant)?;
            return Ok(BuiltSelection {
                sources,
                build,
                tests: None,
            });
        };
        let recipe = frameworks.recipe(toolchain, &self.exercise, settings, &tests)?;
        let TestedBuild {
            sources,
            build,
            tests,
        } = build_with_tests(toolchain, &tests, recipe, sources, variant)?;
        Ok(BuiltSelection {
            sources,
            build,
            tests: Some(tests),
        })
    }

    /// The rules that a program can break although it builds.
    fn check_rules(
        &self,
        settings: &BuildSettings,
        sources: &Sources,
        program: &Program,
        log: &Log,
    ) -> Result<(), Failure> {
        let broken = |message| Judgement::failed(Verdict::CompileError, message);
        if !settings.forbid.is_empty() {
            let used = self
                .engine
                .toolchain
                .forbidden(&settings.forbid, sources, program)?;
            let (used, forbidden) = (used.join(", "), settings.forbid.join(", "));
            if !used.is_empty() {
                let failure = broken(msg!("forbidden", forbidden = forbidden, used = used));
                let advice = msg!("advice-forbidden", used = used);
                return Err(Failure::student(
                    failure.diagnosed(DiagnosisKind::Forbidden, advice),
                ));
            }
        }
        if settings.warnings_fail && log.warning_count > 0 {
            let shown = Evidence::Text {
                title: Title::Warnings,
                text: log.warnings.join("\n"),
            };
            let failure = broken(msg!("warnings-fail", count = log.warning_count));
            let failure = failure.diagnosed(DiagnosisKind::Warnings, msg!("advice-warnings"));
            return Err(Failure::student(failure.showing([shown])));
        }
        Ok(())
    }
}

impl BuiltSelection {
    /// Of two that failed: whether the other only had too many files, or too few.
    fn says_more_than(&self, other: &Self) -> bool {
        let has_twins = |it: &Self| it.build.log.cause() == Some(Cause::DefinedTwice);
        let adds_files = !self
            .sources
            .selection
            .judged
            .is_subset(&other.sources.selection.judged);
        let is_unlinked = matches!(
            other.build.log.cause(),
            Some(Cause::Undefined | Cause::NoMain)
        );
        has_twins(other) || (is_unlinked && adds_files && !has_twins(self))
    }
}

fn note_sources(notes: &mut BuildNotes, sources: &Sources, ignored_libraries: Vec<String>) {
    // A C program with a part in C++ is built as C++.
    notes.language = Some(sources.language.clone());
    notes
        .repairs
        .extend(sources.repairs.iter().filter_map(Repair::message));
    *notes.selection = sources.selection.clone();
    if !ignored_libraries.is_empty() {
        let (files, count) = (
            text::clip(ignored_libraries.join(", "), 200),
            ignored_libraries.len(),
        );
        notes
            .repairs
            .push(msg!("library-ignored", files = files, count = count));
    }
    notes.ignored_libraries = ignored_libraries;
}

/// The small program that stands for a build. Where the course's recipe can build nothing but the
/// exercise, the built-in recipe of the same compiler serves.
fn health_check(language: &str, settings: &BuildSettings, provided: &Files) -> Option<HealthCheck> {
    let recipe = &settings.recipes[language];
    let check = |recipe| HealthCheck {
        language: language.to_owned(),
        recipe,
        sanitize: settings.memcheck,
    };
    let built_in = || {
        let usual = built_in_recipes().remove(language)?;
        (usual.build.first() == recipe.build.first())
            .then(|| check(usual.with_libraries_of(recipe)))
    };
    Some(check(recipe.clone()))
        .filter(|check| check.is_possible(provided))
        .or_else(built_in)
}

/// The compiled libraries that came with a program. They could hold anything, a finished solution too.
fn ignored_libraries(submission: &Submission, recipe: &Recipe) -> Vec<String> {
    let paths = submission.files.keys();
    paths
        .filter(|path| language::of(recipe).is_compiled_library(path))
        .cloned()
        .collect()
}
