//! The `--out` folder of a grading, and the steps that fill it: open, judge, mark, publish.

use super::class::Class;
use super::decided::DecidedClass;
use super::error::{GradingError, Result};
use super::fixes::{self, SearchRequest, Searches};
use super::intake::{self, Inputs};
use super::journal::{self, Revision};
use super::judging::Judging;
use super::libraries::{self, ResultSummaries, ResultSummary};
use super::marks::Mark;
use super::output::{self, OutputWriter};
use super::publish::{self, Grading, MarkedClass, Published, Renderer};
use super::reruns::Runner;
use super::saved_class::{self, Origin};
use super::scheme::{ExerciseWithKeys, Scheme, SubmissionId};
use super::shard::{self, Shard, Shards};
use super::store::{Store, Table};
use super::{last_run, overrides, sources, stored_marks};
use crate::course::{Course, Exercise};
use crate::engine::Engine;
use crate::model::{Assignment, Message};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct GradingFolder {
    path: PathBuf,
    store: Store,
    shard: Option<Shard>,
}

pub struct GradeRequest<'a> {
    pub course: &'a Course,
    pub assignment: Option<(&'a str, &'a Assignment)>,
    pub exercises: &'a [Arc<Exercise>],
    pub inputs: Inputs<'a>,
    /// Whether students are shown their hidden cases.
    pub reveal: bool,
    /// Whether what an earlier run found is trusted.
    pub reuse: bool,
}

/// A class whose submissions, or a shard's share of them, all have a result in the store.
pub struct JudgedClass {
    class: Class,
    summaries: ResultSummaries,
    pub submissions_run: usize,
    pub cases_run: usize,
    origin: Origin,
}

/// A judged class, with what people have decided about it.
pub struct GradedClass {
    decided: DecidedClass,
    origin: Origin,
}

impl GradedClass {
    /// Where the course was when the class was judged. `None` for the bundled one.
    pub fn course_folder(&self) -> Option<&Path> {
        self.origin.course.as_deref()
    }

    pub fn inputs(&self) -> &[PathBuf] {
        &self.origin.inputs
    }
}

impl JudgedClass {
    pub fn submission_count(&self) -> usize {
        self.summaries.len()
    }

    /// The distinct causes of the judge's faults.
    pub fn faults(&self) -> BTreeSet<&Message> {
        self.summaries
            .values()
            .flat_map(|one| &one.faults)
            .collect()
    }
}

impl GradingFolder {
    /// For one run at a time to write in, and never over one of its `inputs`.
    pub fn open(path: &Path, inputs: &[&Path], shard: Option<Shard>) -> Result<Self> {
        output::check_place(path, inputs)?;
        let store = Store::open_to_write(path)?;
        output::list_earlier_files(path, &store)?;
        shard::begin(&store, shard)?;
        let path = path.into();
        Ok(Self { path, store, shard })
    }

    /// For looking at the marks that were last published.
    pub fn open_to_read(path: &Path) -> Result<Self> {
        let store = Store::open_to_read(path)?.ok_or_else(|| GradingError::NoMarks(path.into()))?;
        let (path, shard) = (path.into(), None);
        Ok(Self { path, store, shard })
    }

    /// Reads the class, and runs what the store lacks. `progress` is told how many cases that is,
    /// and gives what to call after each.
    pub fn judge<OnCase: Fn() + Sync>(
        &self,
        request: &GradeRequest,
        engine: &Engine,
        progress: impl FnOnce(usize) -> OnCase,
    ) -> Result<JudgedClass> {
        let (store, course) = (&self.store, request.course);
        let with_keys = |exercise| ExerciseWithKeys::new(exercise, engine);
        let exercises = &Vec::from_iter(request.exercises.iter().map(with_keys));
        let scheme = Scheme::new(
            course,
            request.assignment,
            exercises,
            engine,
            request.reveal,
        )?;
        let for_uploads = self.shard.is_none_or(Shard::is_first).then_some(store);
        let (class, reader) = store.atomically(|| {
            let (class, reader) = intake::read(
                &request.inputs,
                scheme,
                request.exercises,
                course,
                for_uploads,
            )?;
            // A slip in a person's file should not wait for the end of a long run to be told.
            overrides::check(&self.path, &class, store)?;
            journal::read_all(&self.path)?;
            saved_class::begin(store, &class.scheme)?;
            Ok((class, reader))
        })?;
        let root = (!course.bundled).then_some(&*course.root);
        let origin = Origin::new(root, &request.inputs.paths());
        sources::keep_late(store, &class, request.exercises, &reader)?;
        let read = |id: &SubmissionId| reader.read(id);
        let mut judging = Judging::new(store, engine, exercises, &read, request.reuse);
        let jobs = judging.jobs(match self.shard {
            Some(shard) => shard.share(&class),
            None => Vec::from_iter(class.submissions()),
        })?;
        let (submissions_run, cases_run) =
            (jobs.len(), jobs.iter().map(|job| job.cases.len()).sum());
        judging.run(&jobs, &progress(cases_run))?;
        if let Some(shard) = self.shard {
            store.put(Table::Meta, shard::INPUTS, &origin)?;
            shard.finish(store, &class)?;
        }
        Ok(JudgedClass {
            summaries: judging.summaries,
            class,
            submissions_run,
            cases_run,
            origin,
        })
    }

    /// Takes from the shards what `judge` would have found.
    pub fn merge(&self, shards: &Shards) -> Result<JudgedClass> {
        let class = shards.merge_into(&self.store)?;
        saved_class::begin(&self.store, &class.scheme)?;
        let mut summaries = ResultSummaries::new();
        for id in class.submissions() {
            let result = self.store.require(Table::Results, &class.scheme.key(id))?;
            summaries.insert(id.clone(), ResultSummary::of(&result));
        }
        Ok(JudgedClass {
            class,
            summaries,
            submissions_run: 0,
            cases_run: 0,
            origin: shards.inputs()?,
        })
    }

    /// Adds what the last run, the whole class's results and the markers say of each student.
    pub fn read_decisions(&self, judged: JudgedClass) -> Result<GradedClass> {
        let (store, mut class) = (&self.store, judged.class);
        let last_run = last_run::restore(&mut class.students, &class.scheme, store)?;
        libraries::hold_where_many_lack_one(&mut class.students, &judged.summaries);
        overrides::start(&self.path, &class)?;
        Ok(GradedClass {
            decided: DecidedClass::read(&self.path, class, last_run, store, Revision::default())?,
            origin: judged.origin,
        })
    }

    /// Whether some decision has a program of its own, such as a mended copy.
    pub fn has_reruns(&self, graded: &GradedClass) -> Result<bool> {
        let decided = &graded.decided;
        Ok(!decided.reruns(decided.everyone(), &self.store)?.is_empty())
    }

    /// Whether one of those has not run on these cases.
    pub fn needs_reruns(&self, graded: &GradedClass) -> Result<bool> {
        let decided = &graded.decided;
        Ok(!decided
            .due_reruns(decided.everyone(), &self.store)?
            .is_empty())
    }

    /// Judges the decisions' programs, as `judge` does those that were handed in.
    pub fn rerun(&self, graded: &GradedClass, runner: Runner) -> Result<()> {
        let decided = &graded.decided;
        let reruns = decided.reruns(decided.everyone(), &self.store)?;
        runner.run(&self.store, &decided.class.scheme, &reruns)
    }

    /// Searches for the fix of each program that fails. The next `mark` has what was found.
    pub fn locate<OnSearch: Fn()>(
        &self,
        graded: &GradedClass,
        request: &SearchRequest,
        progress: impl FnOnce(usize) -> OnSearch,
    ) -> Result<Searches> {
        let (store, decided) = (&self.store, &graded.decided);
        let programs = decided.failing_programs(store)?;
        fixes::search(store, &decided.class.scheme, &programs, request, progress)
    }

    pub fn mark<'a>(&'a self, graded: &'a GradedClass) -> Result<MarkedClass<'a>> {
        let (store, grading) = (&self.store, Grading::New(&graded.origin));
        store.atomically(|| MarkedClass::new(&graded.decided, store, grading))
    }

    /// For the class that was saved under this stamp.
    pub(super) fn mark_again<'a>(
        &'a self,
        decided: &'a DecidedClass,
        stamp: &'a str,
    ) -> Result<MarkedClass<'a>> {
        let store = &self.store;
        if stored_marks::published(store)?.stamp != stamp {
            return Err(GradingError::Regraded);
        }
        store.atomically(|| MarkedClass::new(decided, store, Grading::Saved { stamp }))
    }

    /// Writes every file. The marks are stored only once all of that has worked, so that a run that
    /// is cut short still has the changes to tell when it is started again.
    pub fn publish<R: Renderer>(
        &self,
        marked: &MarkedClass,
        start: impl FnOnce(&mut OutputWriter) -> io::Result<R>,
    ) -> Result<Published> {
        self.store.atomically(|| {
            let mut output = OutputWriter::new(&self.path)?;
            publish::write(marked, start(&mut output)?, output)
        })
    }

    /// The published mark of a student, who is named by id or by any words of their name.
    pub fn find_mark(&self, who: &str) -> Result<(Scheme, Mark)> {
        stored_marks::find(&self.store, &self.path, who)
    }
}
