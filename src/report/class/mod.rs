//! Everything that `judge grade` and `judge merge` leave in the output folder, and `judge explain`.

mod account;
mod bundles;
mod dashboard;
mod evidence;
mod feedback;
mod folder;
mod page;
mod sheets;
pub mod text;
mod words;
mod writer;
mod written;

use crate::grading::overview::{Gatherer, Overview};
use crate::grading::{Change, Class, Mark, Result, Store};
use crate::i18n::Locale;
use crate::model::{Message, SubmissionResult};
use bundles::Bundles;
use feedback::Feedback;
use page::Reader;
use sheets::ResultsFile;
use std::path::Path;
use words::Words;
use writer::Writer;

pub use folder::{RESULTS, check_place};
pub use sheets::json_of;
pub use written::list_earlier_files;

pub struct Published {
    pub overview: Overview,
    pub changes: Vec<Change>,
    /// About the files in the folder, and how to upload them.
    pub notes: Vec<Message>,
}

/// Marks the class and writes every file. The marks are stored only once all of that has worked,
/// so that a run that is cut short still has the changes to tell when it is started again.
pub fn publish(
    folder: &Path,
    store: &Store,
    class: &mut Class,
    locale: &Locale,
) -> Result<Published> {
    let background = store.complete(class, folder)?;
    let class = &*class;
    let words = &Words {
        locale,
        scheme: &class.scheme,
    };
    store.atomically(|| {
        let mut writer = Writer::new(folder)?;
        let mut results = ResultsFile::start(&mut writer)?;
        let mut bundles = Bundles::start(&mut writer, class)?;
        let mut zip_entries = Feedback::new(class);
        let mut gatherer = Gatherer::new(class);
        let changes = store.mark_all(class, &background, |mark| {
            let sources =
                (0..mark.parts.len()).map(|part| store.shown_files(&class.scheme, mark, part));
            let sources: Vec<_> = sources.collect::<Result<_>>()?;
            let name = folder::page_name(&mark.student.id);
            let feedback = page::render(mark, Reader::Student, words)?;
            let dossier = page::render(mark, Reader::Instructor(&sources), words)?;
            writer.update(
                &format!("{}/{name}.html", folder::FEEDBACK),
                feedback.as_bytes(),
            )?;
            writer.update(
                &format!("{}/{name}.html", folder::DOSSIERS),
                dossier.as_bytes(),
            )?;
            let entry = zip_entries.entry(mark, &feedback, words)?;
            bundles.add(&mut writer, &mark.student, entry, &sources)?;
            results.add(mark, locale)?;
            gatherer.add(mark, &sources);
            Ok(())
        })?;
        let overview = gatherer.finish();
        results.finish()?;
        bundles.finish()?;
        writer.replace(folder::GRADES_CSV, &sheets::csv(class, &overview)?)?;
        writer.replace(folder::GRADES_XLSX, &sheets::xlsx(class, &overview, words)?)?;
        writer.replace(
            folder::REPORT,
            dashboard::render(class, &overview, store, words)?.as_bytes(),
        )?;
        let final_total = |student: usize| {
            let row = &overview.rows[student];
            row.total.filter(|_| !row.is_provisional)
        };
        if let Some(filled) = class.filled_gradebook(final_total) {
            writer.replace(folder::GRADEBOOK, &filled)?;
        }
        let gradebook = class.gradebook.as_ref();
        let mut notes =
            Vec::from_iter(gradebook.and_then(|book| book.upload_advice(&class.scheme)));
        notes.extend(zip_entries.advice());
        notes.extend(writer.finish()?);
        Ok(Published {
            overview,
            changes,
            notes,
        })
    })
}

/// A student's results under their id, for the renderings that know no students.
pub fn results_of(mark: Mark) -> impl Iterator<Item = SubmissionResult> {
    let id = mark.student.id;
    mark.parts.into_iter().map(move |part| SubmissionResult {
        submission: id.clone(),
        ..part.result
    })
}
