//! Building many patches of a draft as one program, and running them on probes.

use super::draft::FilePatch;
use super::probes::Probe;
use super::subject::{Stop, Subject};
use crate::engine::{Alteration, AlteredBuild, Budget, ReadyProgram, VersionResult, Versions};
use crate::language::fixes::batch::{self, Batch, BatchFile};
use crate::language::fixes::{self, Statements, Syntax};
use crate::memo::Memo;
use crate::model::BuildSettings;
use crate::toolchain::Variant;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A compiler may tell of only some errors at a time.
const MOST_BUILDS: usize = 6;
/// How many versions a thread takes at a time, where each has a process of its own.
const IN_A_ROW: usize = 8;

/// A draft's files, with the places where versions of them can differ.
pub struct Parsed {
    pub texts: Arc<Vec<String>>,
    pub files: Vec<Statements>,
    /// What uninitialised variables hold, so that a version does the same in every run.
    pub fill: Option<&'static str>,
}

impl Parsed {
    pub fn new(syntax: Syntax, texts: Arc<Vec<String>>, fill: Option<&'static str>) -> Self {
        let files = texts
            .iter()
            .map(|text| fixes::statements(text, syntax))
            .collect();
        Self { texts, files, fill }
    }

    /// Sites are numbered through all the files.
    pub fn first_site(&self, file: usize) -> usize {
        self.files[..file].iter().map(|it| it.sites.all.len()).sum()
    }
}

/// Versions of a draft that were built together.
pub struct BuiltBatch {
    parsed: Arc<Parsed>,
    /// By their numbers, which start at 1. With none, the program can be traced.
    pub patches: BTreeMap<usize, FilePatch>,
    /// By the first case that has the same build settings.
    programs: Memo<usize, Result<Option<Arc<ReadyProgram>>, Stop>>,
}

/// A probe, and what each version may use on it.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub probe: &'a Probe,
    pub budget: Budget,
}

fn build_number(subject: &Subject<'_>, probe: &Probe) -> usize {
    let own = &subject.case(probe.cases[0]).settings.build;
    let mut builds = subject.exercise.cases.iter().map(|it| &it.settings.build);
    builds
        .position(|it| Arc::ptr_eq(it, own) || it == own)
        .unwrap_or(0)
}

impl BuiltBatch {
    /// Without the patches that the compiler refuses. Nothing if the draft cannot be built in this way.
    pub fn new(
        subject: &Subject<'_>,
        parsed: &Arc<Parsed>,
        patches: BTreeMap<usize, FilePatch>,
        probe: &Probe,
    ) -> Result<Option<Self>, Stop> {
        let mut built = Self {
            parsed: Arc::clone(parsed),
            patches,
            programs: Memo::default(),
        };
        let number = build_number(subject, probe);
        for _ in 0..MOST_BUILDS {
            let refusal = match built.build(subject, &subject.case(number).settings.build)? {
                None => break,
                Some(AlteredBuild::Refused(refusal)) => refusal,
                Some(AlteredBuild::Ready(ready)) => {
                    built.programs.get(number, || Ok(Some(ready.into())))?;
                    return Ok(Some(built));
                }
            };
            let (count, refused) = (
                built.patches.len(),
                batch::refused(&refusal.log.output, &refusal.sources, &refusal.recipe),
            );
            tracing::debug!(versions = count, refused = refused.len(), error = ?refusal.log.first_error.as_ref().map(|it| &it.text), "a batch does not build");
            built.patches.retain(|number, _| !refused.contains(number));
            // An error that is no version's may come of their size.
            if built.patches.len() == count {
                built.patches = built.patches.into_iter().take(count / 2).collect();
            }
            if built.patches.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    fn build(
        &self,
        subject: &Subject<'_>,
        settings: &BuildSettings,
    ) -> Result<Option<AlteredBuild>, Stop> {
        let (parsed, syntax) = (&self.parsed, subject.syntax);
        let file = |at: usize| BatchFile {
            text: &parsed.texts[at],
            sites: &parsed.files[at].sites,
            first_site: parsed.first_site(at),
            patches: self
                .patches
                .iter()
                .filter(|it| it.1.file == at)
                .map(|(&number, it)| (number, &it.patch))
                .collect(),
        };
        let batch = Batch {
            syntax,
            files: (0..parsed.files.len()).map(file).collect(),
            is_traced: self.patches.is_empty(),
        };
        let alteration = Alteration {
            selection: &subject.findings.build.selection,
            variant: Variant {
                // A Makefile would bring its own flags.
                make: None,
                fill: parsed.fill,
                // Tests in C or C++ that were compiled once are worth keeping.
                afresh: settings.unit_tests.is_none() || !syntax.is_c_family(),
                ..Variant::of(settings)
            },
            sources: &|sources| batch.add_support(sources),
            recipe: &|recipe| batch::lenient(recipe, syntax),
        };
        subject.build(&batch.texts(), settings, alteration)
    }

    fn program(
        &self,
        subject: &Subject<'_>,
        probe: &Probe,
    ) -> Result<Option<Arc<ReadyProgram>>, Stop> {
        let number = build_number(subject, probe);
        self.programs.get(number, || {
            match self.build(subject, &subject.case(number).settings.build)? {
                Some(AlteredBuild::Ready(ready)) => Ok(Some(ready.into())),
                _ => Ok(None),
            }
        })
    }

    /// For each attempt, what `keep` makes of each version's result.
    pub fn run<T: Send>(
        &self,
        subject: &Subject<'_>,
        attempts: &[Attempt<'_>],
        versions: &[i64],
        keep: impl Fn(&Probe, VersionResult) -> T + Sync,
    ) -> Result<Vec<Vec<T>>, Stop> {
        let scheduler = subject.engine.scheduler;
        let mut tasks = Vec::new();
        for (at, attempt) in attempts.iter().enumerate() {
            let is_shared = !subject.syntax.is_c_family()
                && subject
                    .case(attempt.probe.cases[0])
                    .settings
                    .oracle
                    .is_none();
            let parts = (scheduler.threads / attempts.len())
                .min(versions.len() / IN_A_ROW)
                .max(1);
            let length = if is_shared {
                versions.len().div_ceil(parts).max(1)
            } else {
                IN_A_ROW
            };
            tasks.extend(versions.chunks(length).map(|chunk| (at, chunk)));
        }
        let run = |&(at, chunk): &(usize, &[i64])| -> Result<Vec<T>, Stop> {
            let Attempt { probe, budget } = attempts[at];
            let results = match self.program(subject, probe)? {
                None => vec![VersionResult::default(); chunk.len()],
                Some(ready) => Versions {
                    engine: subject.engine,
                    exercise: subject.exercise,
                    ready: &ready,
                    syntax: subject.syntax,
                    cases: &Vec::from_iter(probe.cases.iter().map(|&at| subject.case(at))),
                    budget,
                    deadline: subject.deadline,
                }
                .run(chunk)?,
            };
            Ok(results.into_iter().map(|it| keep(probe, it)).collect())
        };
        let mut all = Vec::from_iter(attempts.iter().map(|_| Vec::new()));
        for (task, results) in tasks.iter().zip(scheduler.map(&tasks, run)) {
            all[task.0].extend(results?);
        }
        // The deadline may have cut a run short.
        subject.check_time()?;
        Ok(all)
    }
}
