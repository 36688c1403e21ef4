//! Getting a program past the compiler, one error at a time.

use super::draft::{Draft, FilePatch};
use super::subject::{Stop, Subject};
use crate::engine::{Alteration, AlteredBuild, Fault, RefusedBuild};
use crate::language::Sources;
use crate::language::fixes::{self, Syntax};
use crate::language::paths::base_name;
use crate::model::BuildSettings;
use crate::toolchain::Variant;

const MOST_MENDS: usize = 8;
/// For each error.
const MOST_GUESSES: usize = 16;

/// A compiler's first error, in one of the student's files.
struct Complaint {
    file: usize,
    line: usize,
    refusal: Box<RefusedBuild>,
}

enum Compiled {
    Builds,
    Complains(Complaint),
    /// Its error is in no file that can be edited.
    Unmendable,
}

/// Python's unit tests have no build, so its files are checked by themselves.
fn check_syntax(
    subject: &Subject<'_>,
    draft: &Draft,
    settings: &BuildSettings,
) -> Result<Option<Box<RefusedBuild>>, Stop> {
    subject.check_time()?;
    let paths = Vec::from_iter(subject.files.iter().map(|it| it.path.clone()));
    let sources = Sources {
        files: paths
            .iter()
            .cloned()
            .zip(draft.texts.iter().map(|it| it.clone().into_bytes()))
            .collect(),
        compiled: paths,
        ..Sources::default()
    };
    let language = subject
        .findings
        .build
        .language
        .as_deref()
        .unwrap_or_default();
    let (recipe, variant) = (
        settings.recipes[language].clone(),
        Variant {
            afresh: true,
            ..Variant::default()
        },
    );
    let build = subject
        .engine
        .toolchain
        .build(&sources, &recipe, &variant)
        .map_err(Fault::from)?;
    Ok(build.program.is_none().then(|| {
        Box::new(RefusedBuild {
            sources,
            recipe,
            log: build.log,
        })
    }))
}

fn compile(
    subject: &Subject<'_>,
    draft: &Draft,
    settings: &BuildSettings,
) -> Result<Compiled, Stop> {
    let alteration = Alteration {
        selection: &subject.findings.build.selection,
        variant: Variant {
            afresh: true,
            ..Variant::of(settings)
        },
        sources: &|_| {},
        recipe: &|recipe| fixes::with_fix_its(recipe, subject.syntax, settings.warnings_fail),
    };
    let refusal = match subject.syntax {
        Syntax::Python => check_syntax(subject, draft, settings)?,
        _ => match subject.build(&draft.texts, settings, alteration)? {
            None => return Ok(Compiled::Unmendable),
            Some(AlteredBuild::Ready(_)) => None,
            Some(AlteredBuild::Refused(refusal)) => Some(refusal),
        },
    };
    Ok(refusal.map_or(Compiled::Builds, |it| {
        complaint(subject, draft, it).map_or(Compiled::Unmendable, Compiled::Complains)
    }))
}

fn complaint(
    subject: &Subject<'_>,
    draft: &Draft,
    refusal: Box<RefusedBuild>,
) -> Option<Complaint> {
    let error = refusal
        .log
        .first_error
        .as_ref()
        .filter(|it| !it.in_foreign_file)?;
    let (path, line) = (error.file.as_deref()?, error.line? as usize);
    // A repair may have renamed the file, or changed its text.
    let same_text = draft
        .texts
        .iter()
        .position(|it| *it == refusal.sources.text(path));
    let same_name = || {
        subject
            .files
            .iter()
            .position(|it| base_name(&it.path) == base_name(path))
    };
    let file = same_text
        .or_else(same_name)
        .or((subject.files.len() == 1).then_some(0))?;
    Some(Complaint {
        file,
        line,
        refusal,
    })
}

impl Complaint {
    fn guesses(&self, subject: &Subject<'_>, draft: &Draft) -> Vec<Draft> {
        let (file, log) = (self.file, &self.refusal.log);
        let patches = log
            .first_error
            .iter()
            .flat_map(|error| fixes::mends(&draft.texts[file], subject.syntax, error, &log.output));
        patches
            .take(MOST_GUESSES)
            .map(|patch| draft.mended_with(&FilePatch { file, patch }))
            .collect()
    }

    /// Whether this error of `draft` is gone from `guess`, whose first error is `next`.
    fn is_gone(&self, syntax: Syntax, draft: &Draft, guess: &Draft, next: &Self) -> bool {
        let (old, new) = (&draft.texts[self.file], &guess.texts[self.file]);
        let is_later = next.file != self.file
            || next.line + old.lines().count() > self.line + new.lines().count();
        let counts = [self, next].map(|it| it.refusal.log.error_count);
        // A slip of syntax hides other errors.
        let parses_now = !fixes::parses(old, syntax) && fixes::parses(new, syntax);
        counts[1] < counts[0] || (is_later && counts[1] == counts[0]) || parses_now
    }
}

/// The drafts that build, the likeliest first. That is the submission itself if it builds already.
pub fn drafts(subject: &Subject<'_>) -> Result<Vec<Draft>, Stop> {
    let mut draft = Draft::of(subject);
    let is_broken_script = subject.syntax == Syntax::Python
        && !draft
            .texts
            .iter()
            .all(|it| fixes::parses(it, subject.syntax));
    let Some(case) = subject
        .unbuilt_case()
        .or(is_broken_script.then(|| subject.case(subject.failing[0])))
    else {
        return Ok(vec![draft]);
    };
    let settings = &case.settings.build;
    let mut complaint = match compile(subject, &draft, settings)? {
        Compiled::Complains(complaint) => complaint,
        Compiled::Builds if subject.unbuilt_case().is_none() => return Ok(vec![draft]),
        Compiled::Builds | Compiled::Unmendable => return Ok(Vec::new()),
    };
    // Not the number of jobs, on which no result may depend.
    let at_once = if matches!(subject.syntax, Syntax::C | Syntax::Python) {
        4
    } else {
        2
    };
    'errors: for _ in 0..MOST_MENDS {
        for guesses in complaint.guesses(subject, &draft).chunks(at_once) {
            let (mut building, mut further) = (Vec::new(), None);
            let results = subject
                .engine
                .scheduler
                .map(guesses, |guess| compile(subject, guess, settings));
            for (guess, result) in guesses.iter().zip(results) {
                (subject.on_edit)();
                match result? {
                    Compiled::Builds => building.push(guess.clone()),
                    Compiled::Complains(next)
                        if further.is_none()
                            && building.is_empty()
                            && complaint.is_gone(subject.syntax, &draft, guess, &next) =>
                    {
                        further = Some((guess.clone(), next));
                    }
                    _ => {}
                }
            }
            if !building.is_empty() {
                return Ok(building);
            }
            if let Some(further) = further {
                (draft, complaint) = further;
                continue 'errors;
            }
        }
        break;
    }
    Ok(Vec::new())
}
