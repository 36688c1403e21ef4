//! From a submission to a program, for the cases that share one set of build settings.

use super::control::health_check;
use super::failed_build;
use super::{Engine, build_fault};
use crate::course::{Exercise, built_in_recipes};
use crate::model::{
    BuildNotes, BuildSettings, DiagnosisKind, Evidence, Judgement, Recipe, Syntax, Title, Verdict,
    msg,
};
use crate::submission::{self, Sources, Submission};
use crate::text;
use crate::toolchain::{Build, HealthCheck, Log, Program, Stage, ToolchainError, Variant};
use std::sync::{Arc, OnceLock};

pub struct Prepared {
    pub notes: BuildNotes,
    /// Or the judgement of every case that needed this build.
    pub ready: Result<Ready, Judgement>,
    /// The same without repairs, made when a case first needs it.
    pub as_written: OnceLock<Option<Box<Prepared>>>,
}

pub struct Ready {
    pub program: Arc<Program>,
    pub sources: Sources,
    pub variant: Variant,
    pub warned: bool,
    /// The small program that stands for this build, if there can be one.
    pub health: Option<HealthCheck>,
}

impl Ready {
    /// An error if this program's toolchain cannot run anything, so that its failure says nothing.
    pub fn check_toolchain(&self, engine: &Engine) -> Result<(), ToolchainError> {
        let check = |health| engine.toolchain.check_health(health, Stage::Run);
        self.health.iter().try_for_each(check)
    }

    /// The same sources, built in another way. Nothing if that fails.
    pub fn rebuilt(&self, engine: &Engine, variant: Variant) -> Option<Arc<Program>> {
        let variant = Variant {
            make: self.variant.make.clone(),
            ..variant
        };
        engine
            .toolchain
            .build(&self.sources, &self.program.recipe, &variant)
            .ok()?
            .program
    }
}

impl Engine {
    pub(super) fn prepare(
        &self,
        exercise: &Exercise,
        submission: &Submission,
        given: Option<&Arc<Program>>,
        build: &BuildSettings,
        is_control: bool,
    ) -> Prepared {
        let mut notes = self.blank_notes(submission);
        let ready = match given {
            Some(program) => Ok(Ready {
                program: Arc::clone(program),
                sources: Sources::default(),
                variant: Variant::default(),
                warned: false,
                health: None,
            }),
            None => self
                .build(exercise, submission, build, is_control, &mut notes)
                .map_err(|failure| *failure),
        };
        Prepared {
            notes,
            ready,
            as_written: OnceLock::new(),
        }
    }

    pub(super) fn blank_notes(&self, submission: &Submission) -> BuildNotes {
        BuildNotes {
            language: None,
            isolation: self.level(),
            compiler: None,
            repairs: submission.notes.clone(),
            warnings: Vec::new(),
            warning_count: 0,
            selection: Default::default(),
        }
    }

    fn build(
        &self,
        exercise: &Exercise,
        submission: &Submission,
        settings: &BuildSettings,
        is_control: bool,
        notes: &mut BuildNotes,
    ) -> Result<Ready, Box<Judgement>> {
        let additions = self
            .additions(exercise, settings)
            .map_err(Judgement::fault)?;
        let sources = submission::assemble(submission, &exercise.names(), settings, &additions)
            .map_err(Judgement::from)?;
        notes.language = Some(sources.language.clone());
        let recipe = &settings.recipes[&sources.language];
        let variant = Variant {
            make: settings.make.clone(),
            sanitize: settings.memcheck,
            fill: None,
            afresh: is_control,
        };
        let health = health_check(
            &sources.language,
            recipe,
            variant.sanitize,
            &additions.provided,
        );
        if let Some(health) = health.as_ref().filter(|_| self.gives_marks && !is_control) {
            self.check_before_use(health).map_err(Judgement::fault)?;
        }
        let (
            sources,
            Build {
                compiler,
                log,
                program,
            },
        ) = self
            .build_with_retry(sources, settings, &variant, health.as_ref())
            .map_err(Judgement::fault)?;
        notes.repairs.extend(sources.repairs.iter().cloned());
        // A C program with a part in C++ is built as C++.
        notes.language = Some(sources.language.clone());
        let recipe = &settings.recipes[&sources.language];
        let too_old = failed_build::jdk_too_old(&sources, &compiler, program.is_some());
        notes.compiler = Some(compiler);
        *notes.selection = sources.selection.clone();
        let ignored = ignored_libraries(submission, recipe);
        if !ignored.is_empty() {
            let files = text::clip(ignored.join(", "), 200);
            let count = ignored.len();
            notes
                .repairs
                .push(msg!("library-ignored", files = files, count = count));
        }
        let Some(program) = program else {
            if let Some(cause) = build_fault::cause(&log, &sources, &variant) {
                return Err(Judgement::fault(cause).into());
            }
            let failure = too_old.unwrap_or_else(|| failed_build::failure(&log, &sources, recipe));
            return Err(self
                .with_dialect(failure, &sources, recipe, &variant)
                .into());
        };
        (notes.warnings, notes.warning_count) = (log.warnings.clone(), log.warning_count);
        if recipe.syntax == Some(Syntax::Java) && !submission::java_can_start(&sources) {
            return Err(failed_build::no_main().into());
        }
        if let Some(failure) = too_old.filter(|_| recipe.run.iter().any(|word| word == "{main}")) {
            return Err(failure.into());
        }
        self.check_rules(settings, &sources, &program, &log)?;
        let misses_leaks = |health: &HealthCheck| !self.toolchain.finds_leaks(health);
        if program.sanitized && health.as_ref().is_some_and(misses_leaks) {
            if self.gives_marks {
                let cause = "`memcheck` is set, but this compiler has no leak check; grade on Linux, with gcc";
                return Err(Judgement::fault(cause).into());
            }
            notes.repairs.push(msg!("memcheck-no-leak-check"));
        }
        Ok(Ready {
            program,
            sources,
            variant,
            warned: log.warning_count > 0,
            health,
        })
    }

    /// A failed build is an error unless the toolchain works. For a mark it must then fail once
    /// more, since the toolchain may have been broken only for a moment.
    fn build_with_retry(
        &self,
        sources: Sources,
        settings: &BuildSettings,
        variant: &Variant,
        health: Option<&HealthCheck>,
    ) -> Result<(Sources, Build), ToolchainError> {
        let for_retry = self.gives_marks.then(|| sources.clone());
        let (sources, build) = self.build_any(sources, settings, variant)?;
        if build.program.is_some() {
            return Ok((sources, build));
        }
        let toolchain = &self.toolchain;
        match health {
            Some(health) if self.gives_marks => toolchain.recheck_health(health, Stage::Build)?,
            Some(health) => toolchain.check_health(health, Stage::Build)?,
            None => {}
        }
        toolchain.check_project_tool(&sources, &settings.recipes[&sources.language], variant)?;
        let afresh = Variant {
            afresh: true,
            ..variant.clone()
        };
        match for_retry.filter(|_| build.log.stopped.is_none()) {
            Some(sources) => self.build_any(sources, settings, &afresh),
            None => Ok((sources, build)),
        }
    }

    /// The selection of files that builds; else the one whose error says most.
    fn build_any(
        &self,
        mut sources: Sources,
        settings: &BuildSettings,
        variant: &Variant,
    ) -> Result<(Sources, Build), ToolchainError> {
        let build = |sources: &Sources| {
            let recipe = &settings.recipes[&sources.language];
            self.toolchain.build(sources, recipe, variant)
        };
        let mut untried = sources.fallback.take();
        let mut best = build(&sources)?;
        while let Some(mut fallback) = untried.filter(|_| best.program.is_none()) {
            untried = fallback.fallback.take();
            let next = build(&fallback)?;
            let says = |build: &Build, marks: &[&str]| {
                (build.log.first_error.as_ref()).is_some_and(|error| error.says(marks))
            };
            let has_twins = |build| says(build, &["multiple definition", "duplicate class"]);
            let adds_files = !fallback
                .selection
                .judged
                .is_subset(&sources.selection.judged);
            let lacked_files =
                says(&best, failed_build::UNLINKED) && adds_files && !has_twins(&next);
            if next.program.is_some() || has_twins(&best) || lacked_files {
                (sources, best) = (*fallback, next);
            }
        }
        Ok((sources, best))
    }

    /// The rules that a program can break although it builds.
    fn check_rules(
        &self,
        settings: &BuildSettings,
        sources: &Sources,
        program: &Program,
        log: &Log,
    ) -> Result<(), Box<Judgement>> {
        let broken = |message| Judgement::failed(Verdict::CompileError, message);
        if !settings.forbid.is_empty() {
            let used = self
                .toolchain
                .forbidden(&settings.forbid, sources, program)
                .map_err(Judgement::fault)?
                .join(", ");
            if !used.is_empty() {
                let message = msg!(
                    "forbidden",
                    forbidden = settings.forbid.join(", "),
                    used = used
                );
                return Err(broken(message)
                    .diagnosed(
                        DiagnosisKind::Forbidden,
                        msg!("advice-forbidden", used = used),
                    )
                    .into());
            }
        }
        if settings.warnings_fail && log.warning_count > 0 {
            let shown = Evidence::Text {
                title: Title::Warnings,
                text: log.warnings.join("\n"),
            };
            let failure = broken(msg!("warnings-fail", count = log.warning_count));
            return Err(failure
                .diagnosed(DiagnosisKind::Warnings, msg!("advice-warnings"))
                .showing([shown])
                .into());
        }
        Ok(())
    }

    /// Says so when code that fails under the course's flags builds under the usual ones.
    fn with_dialect(
        &self,
        failure: Judgement,
        sources: &Sources,
        recipe: &Recipe,
        variant: &Variant,
    ) -> Judgement {
        if !self.explains
            || failure.diagnosis.is_some()
            || sources.is_project
            || !matches!(recipe.syntax, Some(Syntax::C | Syntax::Cpp))
        {
            return failure;
        }
        let usual = built_in_recipes()
            .remove(&sources.language)
            .filter(|usual| usual.build != recipe.build);
        let Some(usual) = usual.filter(|usual| {
            self.toolchain
                .build(sources, usual, variant)
                .is_ok_and(|build| build.program.is_some())
        }) else {
            return failure;
        };
        let own: Vec<String> = recipe
            .build
            .iter()
            .filter(|word| !usual.build.contains(word))
            .map(text::escape)
            .collect();
        failure.diagnosed(
            DiagnosisKind::Dialect,
            msg!(
                "advice-dialect",
                flags = if own.is_empty() {
                    recipe.build.join(" ")
                } else {
                    own.join(" ")
                }
            ),
        )
    }
}

/// The jars that came with a Java program. They could hold anything, a finished solution too.
fn ignored_libraries(submission: &Submission, recipe: &Recipe) -> Vec<String> {
    let is_library =
        |path: &&String| path.to_lowercase().ends_with(".jar") && !path.ends_with("-wrapper.jar");
    let paths = submission
        .files
        .keys()
        .filter(|_| recipe.syntax == Some(Syntax::Java));
    paths.filter(is_library).cloned().collect()
}
