//! Handing a class's marks to a renderer one at a time, so that only one's evidence is in memory.

use super::changes::Change;
use super::class::Class;
use super::decisions::Decisions;
use super::error::Result;
use super::marks::{self, LastRun, Mark};
use super::output::{GRADEBOOK, OutputWriter};
use super::overview::{Overview, OverviewBuilder};
use super::sources::{ShownFile, shown_files};
use super::store::{Store, Table};
use super::stored_marks;
use crate::model::Message;
use crate::score::ratio;
use std::collections::HashMap;
use std::io;

/// A class with all that decides its marks.
pub struct MarkedClass<'a> {
    pub class: Class,
    pub(super) store: &'a Store,
    /// In the class's order.
    pub(super) decisions: Vec<Decisions>,
    /// By student id.
    pub(super) last_run: HashMap<String, LastRun>,
}

impl MarkedClass<'_> {
    /// The mark of the student at this place in the class.
    pub fn mark_of(&self, at: usize) -> Result<Mark> {
        let (student, scheme) = (&self.class.students[at], &self.class.scheme);
        let last_run = self.last_run.get(&student.id);
        marks::mark(student, scheme, &self.decisions[at], last_run, |id| {
            self.store.require(Table::Results, &scheme.key(id))
        })
    }
}

/// Makes the files that people and other programs read.
pub trait Renderer {
    /// Called in the class's order. `sources` has the files of each exercise.
    fn add(
        &mut self,
        mark: &Mark,
        sources: &[Vec<ShownFile>],
        output: &mut OutputWriter,
    ) -> io::Result<()>;

    /// Gives what the instructor should know about the files.
    fn finish(self, overview: &Overview, output: &mut OutputWriter) -> Result<Vec<Message>>;
}

pub struct Published {
    pub overview: Overview,
    pub changes: Vec<Change>,
    /// About the files in the folder, and how to upload them.
    pub notes: Vec<Message>,
}

pub fn write(
    marked: &MarkedClass,
    mut renderer: impl Renderer,
    mut output: OutputWriter,
) -> Result<Published> {
    let (class, store, scheme) = (&marked.class, marked.store, &marked.class.scheme);
    let mut overview = OverviewBuilder::new(class);
    let mut shares = HashMap::new();
    let changes = stored_marks::replace_all(store, class, |at| {
        let mark = marked.mark_of(at)?;
        let sources = (0..scheme.exercises.len()).map(|at| shown_files(store, scheme, &mark, at));
        let sources: Vec<_> = sources.collect::<Result<_>>()?;
        renderer.add(&mark, &sources, &mut output)?;
        overview.add(&mark, &sources);
        let total = mark.total.filter(|_| !mark.is_provisional());
        let share = total.map(|total| ratio(total, scheme.out_of()));
        shares.extend(mark.student.gradebook_row.zip(share));
        Ok(mark)
    })?;
    let overview = overview.finish();
    let mut notes = renderer.finish(&overview, &mut output)?;
    if let Some(gradebook) = &class.gradebook {
        output.replace(GRADEBOOK, &gradebook.filled(&shares))?;
        let advise = class.gradebook_format().map(|format| format.upload_advice);
        notes.splice(..0, advise.and_then(|advise| advise(scheme.late.is_some())));
    }
    notes.extend(output.finish()?);
    Ok(Published {
        overview,
        changes,
        notes,
    })
}
