//! Files in, a tidy source tree out. The student's own files are never changed.

mod additions;
mod choose;
mod gather;
mod mixed;
mod names;
mod project;
mod refusal;
mod source_file;
mod tested;
mod texts;
mod upload;

pub use crate::language::paths::base_name;
pub use crate::language::{Sources, is_header};
pub use additions::Additions;
pub use names::{is_makefile, without_txt};
pub use refusal::Refusal;
pub use tested::{Tests, assemble_for_tests};
pub use upload::Submission;

use crate::language;
use crate::model::{BuildSettings, Call};
use choose::Chooser;
use gather::TextFiles;
use source_file::Program;

/// The submission's one program. `names` are patterns for the files that mean the exercise.
pub fn tidy(
    submission: &Submission,
    names: &[String],
    build: &BuildSettings,
) -> Result<Sources, Refusal> {
    assemble(submission, names, build, &Additions::default())
}

/// As `tidy`, with the instructor's files laid in.
pub fn assemble(
    submission: &Submission,
    names: &[String],
    build: &BuildSettings,
    additions: &Additions,
) -> Result<Sources, Refusal> {
    let calls = Vec::from_iter(build.calls.values());
    assemble_with_calls(submission, names, build, additions, &calls)
}

/// As `assemble`, with only some of the build's calls. All of them choose the program.
pub fn assemble_with_calls(
    submission: &Submission,
    names: &[String],
    build: &BuildSettings,
    additions: &Additions,
    calls: &[&Call],
) -> Result<Sources, Refusal> {
    let for_calls = (!build.calls.is_empty()).then(|| additions.for_calls(build));
    let additions = for_calls.as_ref().unwrap_or(additions);
    let mut files = gather::readable(submission, build);
    gather::check_required(&mut files, build)?;
    let all = gather::allowed_sources(submission, &files, build, additions)?;
    let choice = project::choose(&Chooser::new(names, build, additions), &all, &files)?;
    tracing::debug!(main = ?choice.first.main, sources = ?choice.first.sources, "chose the program");
    let lay_out = |program: &Program| lay_out(program, &files, build, additions, calls);
    let mut fallbacks: Vec<Sources> = choice.fallback.iter().map(lay_out).collect();
    if let Some(mixed) = mixed::with_both_languages(&choice.first, &files, build, additions) {
        let together = lay_out(&mixed);
        let apart = language::of(&build.recipes[&mixed.language]).with_languages_apart(&together);
        fallbacks.extend([together].into_iter().chain(apart));
    }
    let chain = |later, sources| {
        Some(Box::new(Sources {
            fallback: later,
            ..sources
        }))
    };
    Ok(Sources {
        fallback: fallbacks.into_iter().rfold(None, chain),
        ..lay_out(&choice.first)
    })
}

fn lay_out(
    program: &Program,
    files: &TextFiles,
    build: &BuildSettings,
    additions: &Additions,
    calls: &[&Call],
) -> Sources {
    let recipe = &build.recipes[&program.language];
    let mut sources = gather::sources(program, files, build, additions);
    let language = language::of(recipe);
    if build.repairs {
        language.repair(&mut sources, recipe, &additions.provided);
    }
    let own_main = sources.main.clone();
    additions::provide(&mut sources, &additions.provided, recipe);
    match build.calls.is_empty() {
        true => additions::attach_driver(&mut sources, &additions.drivers, recipe),
        false => additions::attach_calls(&mut sources, calls, own_main, recipe),
    }
    if build.repairs {
        language.repair_whole(&mut sources, recipe);
    }
    language.finish(&mut sources);
    sources
}
