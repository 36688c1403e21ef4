//! From a submission to a program, for the cases that share one set of build settings.

use super::Engine;
use crate::course::{Exercise, built_in_recipes};
use crate::diagnose;
use crate::model::{
    BuildNotes, BuildSettings, Evidence, Files, Judgement, Recipe, Syntax, Verdict, msg,
};
use crate::sandbox::Ending;
use crate::submission::{self, Additions, Sources, Submission};
use crate::toolchain::{Build, Log, Program, Remark, ToolchainError, Variant};
use crate::{disk, text};
use std::sync::Arc;

pub struct Prepared {
    pub notes: BuildNotes,
    /// Or the judgement of every case that needed this build.
    pub ready: Result<Ready, Judgement>,
}

pub struct Ready {
    pub program: Arc<Program>,
    pub sources: Sources,
    pub variant: Variant,
    pub warned: bool,
    provided: Files,
}

impl Ready {
    /// An error if this program's toolchain cannot run anything, so that its failure says nothing.
    pub fn check_toolchain(&self, engine: &Engine) -> Result<(), ToolchainError> {
        if self.sources.files.is_empty() {
            return Ok(());
        }
        engine.toolchain.check_health(
            &self.sources.language,
            &self.program.recipe,
            self.program.sanitized,
            &self.provided,
        )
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
    ) -> Prepared {
        let mut notes = self.blank_notes(submission);
        let ready = match given {
            Some(program) => Ok(Ready {
                program: Arc::clone(program),
                sources: Sources::default(),
                variant: Variant::default(),
                warned: false,
                provided: Files::new(),
            }),
            None => self
                .build(exercise, submission, build, &mut notes)
                .map_err(|failure| *failure),
        };
        Prepared { notes, ready }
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
        notes: &mut BuildNotes,
    ) -> Result<Ready, Box<Judgement>> {
        let additions = additions(exercise, settings).map_err(Judgement::fault)?;
        let sources = submission::assemble(submission, &exercise.names(), settings, &additions)
            .map_err(Judgement::from)?;
        notes.language = Some(sources.language.clone());
        let recipe = &settings.recipes[&sources.language];
        let variant = Variant {
            make: settings.make.clone(),
            sanitize: settings.memcheck,
            fill: None,
        };
        let (
            sources,
            Build {
                compiler,
                log,
                program,
            },
        ) = self
            .build_either(sources, recipe, &variant)
            .map_err(Judgement::fault)?;
        notes.repairs.extend(sources.repairs.iter().cloned());
        notes.compiler = Some(compiler);
        *notes.selection = sources.selection.clone();
        let Some(program) = program else {
            let toolchain = &self.toolchain;
            toolchain
                .check_health(
                    &sources.language,
                    recipe,
                    variant.sanitize,
                    &additions.provided,
                )
                .and_then(|()| toolchain.check_project_tool(&sources, recipe, &variant))
                .map_err(Judgement::fault)?;
            if let Some(error) = log
                .first_error
                .as_ref()
                .filter(|error| is_of_provided_makefile(error, &sources, &variant))
            {
                return Err(Judgement::fault(&error.headline).into());
            }
            if let Some(trouble) = machine_trouble(&log, &sources) {
                return Err(Judgement::fault(trouble).into());
            }
            let failure = diagnose::build::failure(&log, &sources, recipe);
            return Err(self
                .with_dialect(failure, &sources, recipe, &variant)
                .into());
        };
        (notes.warnings, notes.warning_count) = (log.warnings.clone(), log.warning_count);
        if recipe.syntax == Some(Syntax::Java) && !submission::java_can_start(&sources) {
            return Err(diagnose::build::no_main().into());
        }
        self.check_rules(settings, &sources, &program, &log)?;
        Ok(Ready {
            program,
            sources,
            variant,
            warned: log.warning_count > 0,
            provided: additions.provided,
        })
    }

    /// The selection of files that builds; else the one whose error says most.
    fn build_either(
        &self,
        mut sources: Sources,
        recipe: &Recipe,
        variant: &Variant,
    ) -> Result<(Sources, Build), ToolchainError> {
        let fallback = sources.fallback.take();
        let first = self.toolchain.build(&sources, recipe, variant)?;
        let Some(fallback) = fallback.filter(|_| first.program.is_none()) else {
            return Ok((sources, first));
        };
        let second = self.toolchain.build(&fallback, recipe, variant)?;
        let has_twins = first
            .log
            .first_error
            .as_ref()
            .is_some_and(|error| error.says(&["multiple definition", "duplicate class"]));
        Ok(if second.program.is_some() || has_twins {
            (*fallback, second)
        } else {
            (sources, first)
        })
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
                    .diagnosed("forbidden", msg!("advice-forbidden", used = used))
                    .into());
            }
        }
        if settings.warnings_fail && log.warning_count > 0 {
            let shown = Evidence::Text {
                title: msg!("title-warnings"),
                text: log.warnings.join("\n"),
            };
            let failure = broken(msg!("warnings-fail", count = log.warning_count));
            return Err(failure
                .diagnosed("warnings", msg!("advice-warnings"))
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
            "dialect",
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

/// How compilers say that the machine failed them.
const SHORTAGES: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "Killed signal terminated program",
    "terminated with signal 9",
    "Cannot allocate memory",
    "out of memory allocating",
    "Resource temporarily unavailable",
];

/// Why a build failed, if it was for want of something that its limits allow it.
fn machine_trouble(log: &Log, sources: &Sources) -> Option<String> {
    let why = match log.stopped {
        // A compiler does not sleep, so it was kept from the CPU.
        Some(Ending::WallLimit) if !sources.is_project => {
            "the build ran out of time before it had used its CPU time"
        }
        Some(Ending::KILLED) => "the compiler was killed",
        Some(_) => return None,
        // Later lines quote the source.
        None => (log.first_error.as_ref()?.text.lines().next()).filter(|line| {
            !line.contains("#error") && SHORTAGES.iter().any(|mark| line.contains(mark))
        })?,
    };
    Some(format!(
        "{why}; is the machine overloaded, or its disk full?"
    ))
}

/// A provided Makefile that make cannot read or that lacks the exercise's target.
fn is_of_provided_makefile(error: &Remark, sources: &Sources, variant: &Variant) -> bool {
    let has_their_makefile = sources
        .foreign
        .iter()
        .any(|path| submission::is_makefile(path));
    let lacks = |target: &String| {
        error
            .headline
            .ends_with(&format!("No rule to make target '{target}'.  Stop."))
    };
    let is_unreadable = error.in_foreign_file && error.headline.contains(": *** ");
    has_their_makefile && (is_unreadable || variant.make.as_ref().is_some_and(lacks))
}

pub fn additions(exercise: &Exercise, build: &BuildSettings) -> std::io::Result<Additions> {
    let folder = exercise.driver_folder(build);
    let drivers = if folder.is_dir() {
        disk::read_tree(&folder)?
    } else {
        Files::new()
    };
    let drivers = drivers
        .into_iter()
        .map(|(path, bytes)| (path, text::as_unix(bytes)))
        .collect();
    Ok(Additions {
        provided: exercise.provided(build)?,
        drivers,
    })
}
