//! Handing a class's marks to a renderer one at a time, so that only one's evidence is in memory.

use super::changes::Change;
use super::class::Class;
use super::decided::DecidedClass;
use super::error::Result;
use super::groups::{self, Group, GroupKind};
use super::marks::Mark;
use super::output::{GRADEBOOK, OutputWriter};
use super::overview::{Overview, OverviewBuilder};
use super::saved_class::{self, Origin};
use super::sources::{ShownFile, shown_files};
use super::store::Store;
use super::stored_marks::{self, PublishedFrom};
use crate::model::{Message, Topic, msg};
use crate::platform::Grade;
use crate::score::ratio;
use crate::text;
use std::collections::HashMap;
use std::io;

/// A class with all that decides its marks.
pub struct MarkedClass<'a> {
    /// Those who get a mark, with the uploads and deadlines that markers gave them.
    pub class: Class,
    store: &'a Store,
    decided: &'a DecidedClass,
    /// The place of each in `decided`.
    places: Vec<usize>,
    groups: Vec<Group>,
    /// For each student, the places among the groups of those of copies.
    copies: Vec<Vec<usize>>,
    grading: Grading<'a>,
}

/// Which grading the class comes from.
pub enum Grading<'a> {
    /// This run's, which is saved with the marks.
    New(&'a Origin),
    Saved {
        stamp: &'a str,
    },
}

impl<'a> MarkedClass<'a> {
    pub(super) fn new(
        decided: &'a DecidedClass,
        store: &'a Store,
        grading: Grading<'a>,
    ) -> Result<Self> {
        let whole = &decided.class;
        let mut class = Class {
            scheme: whole.scheme.clone(),
            layout: whole.layout.clone(),
            students: Vec::new(),
            flags: decided.class_flags(),
            gradebook: whole.gradebook.clone(),
            strays: Vec::new(),
            has_roster: whole.has_roster,
        };
        let (mut places, mut traits) = (Vec::new(), Vec::new());
        for (at, student) in whole.students.iter().enumerate() {
            if decided.is_in_class(at) {
                let mark = decided.mark(at, store)?;
                traits.push(groups::traits(&mark, &whole.scheme, store)?);
                class.students.push(mark.student);
                places.push(at);
            } else if let Some((book, row)) = whole.gradebook.as_ref().zip(student.gradebook_row)
                && student.is_only_listed
            {
                let (row, name) = (book.cells[row].line, text::escape(&student.name));
                let message = msg!("class-row-unmatched", row = row, name = name);
                class.flags.push(Topic::Gradebook.flag(message));
            }
        }
        let groups = groups::find(&class, &traits);
        let mut copies = vec![Vec::new(); places.len()];
        for (at, group) in groups
            .iter()
            .enumerate()
            .filter(|(_, one)| one.kind.is_copy())
        {
            group
                .students
                .iter()
                .for_each(|student| copies[*student].push(at));
        }
        Ok(Self {
            class,
            store,
            decided,
            places,
            groups,
            copies,
            grading,
        })
    }

    /// The mark of the student at this place in the class.
    pub fn mark_of(&self, at: usize) -> Result<Mark> {
        self.decided.mark(self.places[at], self.store)
    }

    pub fn sources_of(&self, at: usize, exercise: usize) -> Result<Vec<ShownFile>> {
        shown_files(self.store, &self.class.scheme, &self.mark_of(at)?, exercise)
    }

    /// The largest first.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn copies_of(&self, at: usize) -> impl Iterator<Item = &Group> {
        self.copies[at].iter().map(|group| &self.groups[*group])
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

    /// What markers wrote to the student, a line each, for a gradebook that has a place for it.
    fn comments(&self, mark: &Mark) -> Vec<String>;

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
    let mut grades = HashMap::new();
    let from = PublishedFrom {
        stamp: match marked.grading {
            Grading::New(origin) => saved_class::save(store, &marked.decided.class, origin)?,
            Grading::Saved { stamp } => stamp.into(),
        },
        decisions: marked.decided.digest(),
    };
    let changes = stored_marks::replace_all(store, class, from, |at| {
        let mark = marked.mark_of(at)?;
        let sources = (0..scheme.exercises.len()).map(|at| shown_files(store, scheme, &mark, at));
        let sources: Vec<_> = sources.collect::<Result<_>>()?;
        renderer.add(&mark, &sources, &mut output)?;
        overview.add(&mark, &sources);
        let total = mark.total.filter(|_| !mark.is_provisional());
        let grade = total.map(|total| Grade {
            share: ratio(total, scheme.out_of()),
            comments: renderer.comments(&mark),
        });
        grades.extend(mark.student.gradebook_row.zip(grade));
        Ok(mark)
    })?;
    for group in (marked.groups.iter()).filter(|group| group.kind == GroupKind::Alike) {
        overview.add_alike(group.exercise, &group.students);
    }
    let overview = overview.finish();
    let mut notes = renderer.finish(&overview, &mut output)?;
    if let Some(gradebook) = &class.gradebook {
        output.replace(GRADEBOOK, &gradebook.filled(&grades))?;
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
