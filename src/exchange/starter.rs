//! A first exercise to edit, which is sound as it stands.

use super::import::{Importable, Importer};
use super::stage::{Destination, Stage};
use super::tree::{Blob, Tree};
use super::{Result, refuse, toml_text};
use crate::course::Exercise;
use crate::engine::{Candidate, Engine, Failure};
use crate::i18n::Locale;
use crate::snapshot::Snapshot;
use crate::submission::Submission;
use crate::{archive, compare, disk, text};
use std::path::Path;
use std::sync::Arc;

/// Small inputs in the shapes that first programs read.
const INPUTS: [&str; 8] = [
    "1 2\n",
    "3\n",
    "1\n2\n",
    "3\n1 2 3\n",
    "3\n1\n2\n3\n0\n",
    "1 2 3\n",
    "hello\n",
    "",
];

struct Template {
    keys: &'static str,
    statement: &'static str,
    solution: &'static str,
}

const SUM: Template = Template {
    keys: include_str!("templates/sum.toml"),
    statement: include_str!("templates/sum.md"),
    solution: include_str!("templates/sum.py"),
};
const GUESS: Template = Template {
    keys: include_str!("templates/guess.toml"),
    statement: include_str!("templates/guess.md"),
    solution: include_str!("templates/guess.py"),
};
const ORACLE: &str = include_str!("templates/oracle.py");
const RECORDED_KEYS: &str = include_str!("templates/recorded.toml");
const RECORDED_STATEMENT: &str = include_str!("templates/recorded.md");

pub struct Starter<'a> {
    pub name: &'a str,
    /// The reference, in place of the template's.
    pub from: Option<&'a Path>,
    pub interactive: bool,
    pub engine: &'a Engine,
    pub locale: &'a Locale,
}

impl Starter<'_> {
    /// Returns what the instructor should know of the result.
    pub fn create(&self, destination: &Destination) -> Result<Vec<String>> {
        if let Some(folder) = self.from.filter(|_| !self.interactive)
            && let Some(project) = Importable::with_unit_tests(folder, self.name, destination)?
        {
            let engine = Some(self.engine);
            let mut imported = Importer {
                destination,
                engine,
            }
            .import(&project, &|| {});
            return Ok(imported.remove(0)?.notes);
        }
        let stage = destination.stage(self.name)?;
        let template = if self.interactive { GUESS } else { SUM };
        let given = self
            .from
            .map(|path| self.read_reference(path, destination))
            .transpose()?;
        let solution = match &given {
            Some(submission) => submission
                .files
                .iter()
                .map(|(path, bytes)| (path.clone(), Blob::Bytes(bytes.clone())))
                .collect(),
            None => Tree::from([("solution.py".into(), Blob::text(template.solution))]),
        };
        stage.write("reference", &destination.languages().as_reference(solution))?;
        let to_record = given.filter(|_| !self.interactive);
        let statement = if to_record.is_some() {
            RECORDED_STATEMENT
        } else {
            template.statement
        };
        let mut files = Tree::from([("statement.md".into(), Blob::text(self.titled(statement)))]);
        if self.interactive {
            files.insert("oracle.py".into(), Blob::text(ORACLE));
        }
        stage.write("cases", &files)?;
        let note = match to_record {
            Some(reference) => Some(self.record(&stage, &reference, destination)?),
            None => {
                stage.load(&self.titled(template.keys))?;
                self.from.map(|_| {
                    "oracle.py plays higher-or-lower; make it play the reference's game".into()
                })
            }
        };
        stage.commit()?;
        Ok(Vec::from_iter(note))
    }

    /// `word-count` is titled `Word count`. A valid name needs no quoting.
    fn titled(&self, template: &str) -> String {
        let mut title = self.name.replace(['-', '_'], " ");
        title[..1].make_ascii_uppercase();
        template.replace("@TITLE@", &title)
    }

    fn read_reference(&self, path: &Path, destination: &Destination) -> Result<Submission> {
        let mut submission = match Submission::read(&[path.to_owned()]) {
            Ok(submission) => submission,
            Err(cause) => refuse!("{}", self.locale.say(&cause)),
        };
        submission
            .files
            .retain(|name, _| !name.split('/').any(archive::is_litter));
        let languages = destination.languages();
        if !submission
            .files
            .keys()
            .any(|name| languages.of(name).is_some())
        {
            refuse!(
                "{} has no source in a language that the course has a recipe for",
                path.display()
            );
        }
        Ok(submission)
    }

    /// Gives the one case an input on which the reference ends well, and its snapshot.
    fn record(
        &self,
        stage: &Stage<'_>,
        reference: &Submission,
        destination: &Destination,
    ) -> Result<String> {
        let load = |input: &str, ignores_prompts: bool| {
            let comment = if ignores_prompts { "" } else { "# " };
            let keys = self.titled(RECORDED_KEYS);
            let keys = keys.replace("@PROMPTS@", &format!("{comment}prompts = \"ignore\""));
            stage.load(&keys.replace("@INPUT@", &toml_text::quoted(input)))
        };
        for input in INPUTS {
            let Some(whole) = self.output(&load(input, false)?, reference)? else {
                continue;
            };
            // Students cannot guess a reference's prompts. A course that has chosen is left to it.
            let unprompted = match destination.defaults().contains(&"prompts") {
                true => None,
                false => self.output(&load(input, true)?, reference)?,
            };
            let unprompted = unprompted
                .filter(|output| compare::tidy_lines(output).ne(compare::tidy_lines(&whole)));
            let exercise = load(input, unprompted.is_some())?;
            let (prompts, output) = match unprompted {
                Some(output) => (", besides prompts, which are ignored", output),
                None => ("", whole),
            };
            let note = format!(
                "on the input `{}` the reference prints `{}`{prompts}. Students must print the same, word for word, so say it in the statement. Give the case a real input, and add more",
                text::escape(input),
                text::snippet(&output)
            );
            let case = &exercise.cases[0];
            let snapshot = Snapshot {
                input: Some(case.input()?.digest()),
                output,
            };
            disk::write(
                &exercise.snapshot_path(case, 0, None),
                snapshot.render().as_bytes(),
            )?;
            return Ok(note);
        }
        load("", false)?;
        Ok("the reference failed, or changed its output, on each small input that was tried; give the case its `stdin` or `args`".into())
    }

    /// What the reference prints on the one case, if it ends well and twice alike.
    fn output(&self, exercise: &Arc<Exercise>, reference: &Submission) -> Result<Option<Vec<u8>>> {
        let case = &exercise.cases[0];
        let candidate = Candidate::of(self.engine, exercise, reference.clone());
        if let Err(failure) = candidate.build_for(case) {
            let cause = failure
                .judgement()
                .message
                .map_or(String::new(), |cause| self.locale.say(&cause));
            let what = if matches!(failure, Failure::Judge(_)) {
                "cannot be tried"
            } else {
                "does not build"
            };
            refuse!("{} {what}: {cause}", reference.name);
        }
        let output = || {
            candidate
                .record(case)
                .ok()
                .map(|recording| recording.stdout)
        };
        Ok(output().filter(|first| output().as_ref() == Some(first)))
    }
}
