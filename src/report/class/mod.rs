//! Everything that `judge grade` and `judge merge` leave in the output folder, and `judge explain`.

mod annotations;
pub mod arithmetic;
mod comments;
mod copies;
mod dashboard;
pub mod evidence;
mod feedback;
mod fixes;
mod page;
pub mod results;
mod sheets;
mod similarity;
mod source;
pub mod text;
pub mod wording;
mod zip_file;

use crate::grading::output::{self, OutputWriter};
use crate::grading::overview::Overview;
use crate::grading::{Mark, MarkedClass, Renderer, Result, ShownFile};
use crate::i18n::Locale;
use crate::model::{Message, SubmissionResult};
use copies::CopyFinder;
use feedback::FeedbackZip;
use page::{Audience, Classmates};
use sheets::ResultsFile;
use similarity::SourceExport;
use std::io;
use wording::Wording;

pub use sheets::json_of;

pub struct ClassFiles<'a> {
    marked: &'a MarkedClass<'a>,
    words: Wording<'a>,
    results: ResultsFile,
    feedback: FeedbackZip<'a>,
    exports: Vec<SourceExport>,
    copies: CopyFinder,
    /// How many students have their pages.
    added: usize,
}

impl<'a> ClassFiles<'a> {
    pub fn start(
        writer: &mut OutputWriter,
        marked: &'a MarkedClass,
        locale: &'a Locale,
    ) -> io::Result<Self> {
        let scheme = &marked.class.scheme;
        let exports = scheme
            .exercises
            .iter()
            .map(|one| SourceExport::start(writer, &one.name));
        Ok(Self {
            exports: exports.collect::<io::Result<_>>()?,
            copies: CopyFinder::default(),
            added: 0,
            marked,
            words: Wording { locale, scheme },
            results: ResultsFile::start(writer)?,
            feedback: FeedbackZip::start(writer, &marked.class)?,
        })
    }
}

impl Renderer for ClassFiles<'_> {
    fn add(
        &mut self,
        mark: &Mark,
        sources: &[Vec<ShownFile>],
        writer: &mut OutputWriter,
    ) -> io::Result<()> {
        let path = |folder| format!("{folder}/{}.html", output::page_name(&mark.student.id));
        let (students, at) = (&self.marked.class.students, self.added);
        self.added += 1;
        let copies = self.copies.of(self.marked, at).map_err(io::Error::other)?;
        let instructor = Audience::Instructor(Classmates {
            copies: &copies,
            previous: students[..at].last(),
            next: students.get(at + 1),
        });
        let listings = Vec::from_iter(sources.iter().map(|files| source::listings(files)));
        let feedback = page::render(mark, &listings, Audience::Student, &self.words)?;
        let full = page::render(mark, &listings, instructor, &self.words)?;
        writer.update(&path(output::FEEDBACK), feedback.as_bytes())?;
        writer.update(&path(output::STUDENT_PAGES), full.as_bytes())?;
        self.feedback.add(mark, &listings, &feedback, &self.words)?;
        for (export, files) in self.exports.iter_mut().zip(sources) {
            export.add(writer, &mark.student, files)?;
        }
        self.results.add(mark, self.words.locale)
    }

    fn comments(&self, mark: &Mark) -> Vec<String> {
        comments::lines(mark, &self.words)
    }

    fn finish(self, overview: &Overview, writer: &mut OutputWriter) -> Result<Vec<Message>> {
        let (class, words) = (&self.marked.class, &self.words);
        self.results.finish()?;
        (self.exports.into_iter()).try_for_each(|export| export.finish(writer))?;
        let notes = Vec::from_iter(self.feedback.finish()?);
        writer.replace(output::GRADES_CSV, &sheets::csv(class, overview)?)?;
        writer.replace(output::GRADES_XLSX, &sheets::xlsx(class, overview, words)?)?;
        let report = dashboard::render(self.marked, overview, words)?;
        writer.replace(output::REPORT, report.as_bytes())?;
        Ok(notes)
    }
}

/// Every result under its student's id, for the renderings that know no students.
pub fn results_of(marked: &MarkedClass) -> Result<Vec<SubmissionResult>> {
    let mut results = Vec::new();
    for (at, student) in marked.class.students.iter().enumerate() {
        for mut own in marked.mark_of(at)?.exercises {
            own.result.submission = student.id.clone();
            results.push(own.result);
        }
    }
    Ok(results)
}
