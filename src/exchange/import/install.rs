//! From a draft to an exercise of the course.

use super::draft::{Draft, name_key};
use super::source::split_ending;
use super::trial::{self, OnSampleRun};
use super::{Importable, unit_tests};
use crate::engine::Engine;
use crate::exchange::stage::Destination;
use crate::exchange::tree::{self, Tree};
use crate::exchange::{Result, refuse, toml_text};
use crate::model::Verdict;
use crate::names::Names;

pub struct Importer<'a> {
    pub destination: &'a Destination,
    /// Runs the samples, and lists unit tests. Without it, samples are filed and the time limit is set unseen.
    pub engine: Option<&'a Engine>,
}

pub struct Imported {
    pub name: String,
    pub cases: usize,
    pub hidden: usize,
    pub samples: usize,
    /// What could not be carried over, or was changed on the way.
    pub notes: Vec<String>,
}

impl Importer<'_> {
    /// Each exercise that a source makes is imported whole, or not at all.
    pub fn import(
        &self,
        source: &Importable,
        on_sample_run: OnSampleRun<'_>,
    ) -> Vec<Result<Imported>> {
        match super::read(source, &self.destination.languages()) {
            Ok((drafts, _unpacked)) => drafts
                .into_iter()
                .map(|draft| self.install(&source.name, draft, on_sample_run))
                .collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn install(
        &self,
        name: &str,
        mut draft: Draft,
        on_sample_run: OnSampleRun<'_>,
    ) -> Result<Imported> {
        let name = match &draft.suffix {
            Some(suffix) => format!("{name}-{}", super::slug(suffix, "other").to_lowercase()),
            None => name.to_owned(),
        };
        if draft.cases.is_empty() && !draft.has_unit_tests() {
            let causes: String = draft
                .notes
                .iter()
                .map(|note| format!("\n  {note}"))
                .collect();
            refuse!("it has no case that can be carried over{causes}");
        }
        let stage = self.destination.stage(&name)?;
        let defaults = self.destination.defaults();
        if !defaults.is_empty() {
            draft.notes.push(format!(
                "course.toml's defaults apply where the exercise sets nothing, and may change its verdicts: {}",
                defaults.join(", ")
            ));
        }
        stage.write("cases", &draft.files)?;
        stage.write("cases", &draft.data_files())?;
        let verdicts = trial::run(self.engine, &stage, &mut draft, on_sample_run)?;
        let reference = self.reference_files(&mut draft, &verdicts);
        stage.write("reference", &reference)?;
        let is_listed =
            !draft.has_unit_tests() || unit_tests::list_tests(self.engine, &stage, &mut draft)?;
        let exercise = stage.load(&toml_text::render(&draft.table()))?;
        stage.commit()?;
        let cases = if is_listed { &exercise.cases[..] } else { &[] };
        Ok(Imported {
            name,
            cases: cases.len(),
            hidden: cases.iter().filter(|case| case.settings.hidden).count(),
            samples: draft.samples.len(),
            notes: draft.notes,
        })
    }

    fn reference_files(&self, draft: &mut Draft, verdicts: &[Option<Verdict>]) -> Tree {
        let (mut files, mut names) = (Tree::new(), Names::new(name_key));
        for (sample, seen) in draft.samples.iter().zip(verdicts) {
            let verdict = seen.unwrap_or(sample.verdicts[0]);
            let place = format!("{verdict}/{}", sample.name);
            // Two of the package's folders may meet in one here.
            let claimed = names.claim(&place);
            let folder = if claimed == place {
                verdict.to_string()
            } else {
                names.claim(split_ending(&claimed).0)
            };
            files.extend(tree::within(&folder, sample.files.clone()));
        }
        let accepted = draft
            .samples
            .iter()
            .zip(verdicts)
            .filter(|(sample, _)| sample.must_pass());
        let best = accepted
            .min_by_key(|(_, seen)| seen.is_none())
            .map(|(sample, _)| sample.own_files());
        match draft.solution.take().or(best) {
            // Tests name the files that they import.
            Some(solution) if draft.has_unit_tests() => files.extend(tree::within("solution", solution)),
            Some(solution) => files.extend(self.destination.languages().as_reference(solution)),
            None => draft.notes.push("it has no reference; add one as reference/<exercise>/solution.<ext>, so that `judge verify` can try the cases".into()),
        }
        files
    }
}
