//! The answers about one student's work on one exercise.

use super::anonymity::Mask;
use super::error::{DeskError, Result};
use super::files;
use super::view::{View, group_kind, points};
use crate::digest::Digest;
use crate::grading::{
    Comment, Edit, FileRole, ManualPoints, Mark, Mend, Place, ShownFile, UploadView,
};
use crate::model::{Topic, msg};
use crate::report::class::arithmetic::{self, Step};
use crate::report::class::results;
use crate::text;
use serde::Deserialize;
use serde_json::{Value, json};

/// The screen has these as matters, as groups, in the results or in the sum.
const SHOWN_OTHERWISE: [Topic; 9] = [
    Topic::Fault,
    Topic::Held,
    Topic::Unmatched,
    Topic::FailsAll,
    Topic::DoesNotBuild,
    Topic::Identical,
    Topic::Late,
    Topic::Unscored,
    Topic::Overridden,
];

/// As a page names it.
#[derive(Deserialize)]
pub struct SubmissionName {
    student: String,
    exercise: String,
}

pub struct Submission<'a> {
    view: &'a View<'a>,
    student: usize,
    exercise: usize,
    mark: Mark,
    pub sources: Vec<ShownFile>,
    uploads: Vec<UploadView>,
    pub mask: Mask,
}

impl<'a> Submission<'a> {
    pub fn named(view: &'a View<'a>, name: &SubmissionName) -> Result<Self> {
        let student = view.directory.find(&name.student)?;
        Self::open(view, student, view.exercise_at(&name.exercise)?)
    }

    pub fn open(view: &'a View<'a>, student: usize, exercise: usize) -> Result<Self> {
        let mut mark = view.marking.mark(student)?;
        let sources = view.marking.sources(&mark, exercise)?;
        let uploads = view.marking.uploads(&mark)?;
        let uploaded = uploads.iter().flat_map(|upload| &upload.files);
        let paths = uploaded.map(|file| file.path.as_str());
        let paths = paths.chain(sources.iter().map(|file| file.path.as_str()));
        let mask = view.mask(student, paths);
        if view.anonymity.is_some() {
            for attempt in &mut mark.student.attempts {
                let at = uploads.iter().position(|one| one.label == attempt.label);
                let label = msg!("desk-upload", number = at.unwrap_or(0) + 1);
                attempt.label = view.words.say(&label);
            }
        }
        Ok(Self {
            view,
            student,
            exercise,
            mark,
            sources,
            uploads,
            mask,
        })
    }

    /// All but the files' contents, which a page asks for once.
    pub fn describe(&self) -> Result<Value> {
        let (view, mark, mask) = (self.view, &self.mark, &self.mask);
        let (own, words) = (&mark.exercises[self.exercise], &view.words);
        let is_here = |exercise: Option<usize>| exercise.is_none_or(|at| at == self.exercise);
        let matters = mark.matters.iter().filter(|one| is_here(one.exercise));
        let flags = mark.student.flags.iter().filter(|flag| {
            let name = flag.exercise.as_deref();
            name.is_none_or(|name| name == view.exercise_name(self.exercise))
                && !SHOWN_OTHERWISE.contains(&flag.topic)
        });
        let uploads = self.uploads.iter().enumerate();
        let uploads = uploads.map(|(at, upload)| files::upload(view, upload, at, mask));
        let history = mark.history.iter().rev().map(|it| view.history_entry(it));
        Ok(json!({
            "student": view.directory.key(self.student),
            "exercise": view.exercise_name(self.exercise),
            "team": view.keys(&view.marking.teammates(self.student)),
            "owner": view.handle(&mark.student.id),
            "points": points(own.points),
            "total": points(mark.total),
            "isProvisional": mark.is_provisional(),
            "verdictHtml": words.verdict(&own.result.verdict),
            "resultsHtml": mask.html(&results::render(&own.result, words)?),
            "steps": self.steps(arithmetic::of_exercise(mark, self.exercise, words)),
            "totalSteps": self.steps(arithmetic::of_total(mark, words)),
            "attempts": arithmetic::attempts(mark, self.exercise, words),
            "deadline": arithmetic::deadline(mark, words),
            "deadlineTime": view.deadline(&mark.student),
            "flags": Vec::from_iter(flags.map(|flag| view.say(&flag.message, mask))),
            "matters": Vec::from_iter(matters.map(|one| view.matter(self.student, one, mask))),
            "rubric": Vec::from_iter(own.rubric.iter().map(|given| self.given(given))),
            "setByHand": self.given(&own.set_by_hand),
            "totalSetByHand": self.given(&mark.set_by_hand),
            "comments": Vec::from_iter(own.comments.iter().map(|one| self.comment(one))),
            "savedComments": view.saved_comments(),
            "mend": own.mend.as_ref().map(|mend| self.mend(mend)).transpose()?,
            "fix": self.fix(),
            "groups": self.groups(),
            "sources": Vec::from_iter(self.sources.iter().map(|file| self.source(file))),
            "uploads": Vec::from_iter(uploads),
            "history": Vec::from_iter(history),
        }))
    }

    pub fn find_source(&self, handle: &str) -> Result<&ShownFile> {
        let path = self.view.reveal(handle);
        let found = self.sources.iter().find(|file| file.path == path);
        found.ok_or_else(|| DeskError::Refused(msg!("desk-no-such-file")))
    }

    pub fn fix(&self) -> Option<Value> {
        let fix = self.mark.exercises[self.exercise].fix()?;
        let edits = Vec::from_iter(fix.edits.iter().map(|edit| Edit {
            file: edit.file.clone(),
            line: edit.line,
            before: edit.before.clone(),
            after: edit.after.clone(),
        }));
        Some(json!({ "edits": self.edits(&edits), "casesGained": fix.cases_gained }))
    }

    pub fn mend(&self, mend: &Mend) -> Result<Value> {
        let (words, result) = (&self.view.words, mend.result.as_ref());
        let html = result.map(|it| results::render(it, words)).transpose()?;
        Ok(json!({
            "edits": self.edits(&mend.edits),
            "deduction": mend.deduction,
            "reason": mend.reason,
            "score": result.map(|it| arithmetic::out_of(it.score, it.max_score)),
            "verdictHtml": result.map(|it| words.verdict(&it.verdict)),
            "resultsHtml": html.map(|html| self.mask.html(&html)),
            "by": self.view.signature(&mend.by),
        }))
    }

    fn source(&self, file: &ShownFile) -> Value {
        // The page keeps a listing under this, and the mask differs from student to student.
        let mut version = Digest::default();
        version.add(self.view.directory.key(self.student));
        json!({
            "path": self.view.handle(&file.path),
            "name": self.shown_path(&file.path),
            "role": match file.role {
                FileRole::Judged => "judged",
                FileRole::NotJudged => "not-judged",
                FileRole::Late => "late",
            },
            "version": version.add(&file.path).add(&file.text).finish(),
        })
    }

    fn shown_path(&self, path: &str) -> String {
        text::escape(self.mask.path(path))
    }

    fn steps(&self, steps: Vec<Step>) -> Vec<Value> {
        let step =
            |step: Step| json!({ "label": self.mask.text(&step.label), "value": step.value });
        steps.into_iter().map(step).collect()
    }

    fn given(&self, given: &Option<ManualPoints>) -> Option<Value> {
        let given = given.as_ref()?;
        Some(json!({
            "points": given.points,
            "label": points(given.points),
            "reason": self.mask.text(&given.reason),
            "by": given.by.as_ref().map(|by| self.view.signature(by)),
        }))
    }

    fn place(&self, place: &Option<Place>) -> Option<Value> {
        let place = place.as_ref()?;
        Some(json!({ "file": self.view.handle(&place.file), "line": place.line }))
    }

    fn comment(&self, comment: &Comment) -> Value {
        json!({
            "id": comment.id,
            "text": comment.text,
            "points": comment.points,
            "place": self.place(&comment.place),
            "givenPlace": self.place(&comment.given_place),
            "by": self.view.signature(&comment.by),
        })
    }

    fn edits(&self, edits: &[Edit]) -> Vec<Value> {
        let edit = |edit: &Edit| {
            json!({
                "path": self.view.handle(&edit.file),
                "name": self.shown_path(&edit.file),
                "line": edit.line,
                "before": self.mask.text(&edit.before),
                "after": self.mask.text(&edit.after),
            })
        };
        edits.iter().map(edit).collect()
    }

    fn groups(&self) -> Vec<Value> {
        let groups = self.view.marking.groups().into_iter();
        let own = groups.filter(|group| {
            group.exercise == self.exercise
                && group.students.len() > 1
                && group.students.contains(&self.student)
        });
        let described = own.map(|group| {
            json!({
                "kind": group_kind(&group),
                "exercise": self.view.exercise_name(self.exercise),
                "students": self.view.keys(&group.students),
            })
        });
        described.collect()
    }
}
