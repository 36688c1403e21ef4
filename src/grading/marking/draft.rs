//! From what a marker asks for to the record that says it for good, or to why it cannot be.

use super::rows::MarkRow;
use crate::digest::Digest;
use crate::grading::decided::{DecidedClass, comment_text};
use crate::grading::decisions::{Item, items};
use crate::grading::error::{GradingError, Result};
use crate::grading::journal::{Action, Edit, Place, Record, Revision, Target};
use crate::grading::sources;
use crate::grading::store::Store;
use crate::model::{Message, msg};
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io;

/// One step, which is undone as one however many students it is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// Places in the class.
    #[serde(default)]
    pub students: Vec<usize>,
    #[serde(flatten)]
    pub action: Action,
}

pub struct Draft<'a> {
    pub decided: &'a DecidedClass,
    pub rows: &'a [MarkRow],
    pub store: &'a Store,
    pub marker: &'a str,
    /// What arrived later is not replaced, and so becomes a conflict.
    pub seen: Revision,
}

fn require(condition: bool, otherwise: Message) -> Result<()> {
    match condition {
        true => Ok(()),
        false => Err(GradingError::BadDecision(otherwise)),
    }
}

fn unknown(what: &str) -> GradingError {
    GradingError::BadDecision(msg!("decision-unknown", what = text::snippet(what)))
}

impl Draft<'_> {
    pub fn record(&self, decision: &Decision) -> Result<Record> {
        let id = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
        let mut record = Record::new(format!("{id:016x}"), self.marker, decision.action.clone());
        self.complete(&mut record)?;
        if let Some(why) = record.action.objection() {
            return Err(GradingError::BadDecision(why));
        }
        if let Some(subject) = record.action.subject().filter(|one| one.is_of_class()) {
            record.replaces = self.decided.journal.seen_on(None, &subject, self.seen);
        }
        if record.action.names_students() {
            let students = BTreeSet::from_iter(decision.students.iter().copied());
            let are_known = students.last().is_some_and(|last| *last < self.rows.len());
            require(are_known, msg!("decision-no-students"))?;
            self.check_students(&record.action, &students)?;
            let targets = students
                .into_iter()
                .map(|at| self.target(at, &record.action));
            record.targets = targets.collect::<Result<_>>()?;
        }
        if let Action::Mend { files, .. } = &mut record.action {
            files.clear();
        }
        Ok(record)
    }

    /// Whether it has a program run that is made from the uploads' files.
    pub fn needs_uploads(&self, decision: &Decision) -> bool {
        let mut students = decision
            .students
            .iter()
            .map(|at| &self.decided.class.students[*at]);
        match decision.action {
            Action::Mend { .. } | Action::ChooseProgram { .. } => true,
            Action::Extend { .. } | Action::WaiveLateness { .. } => {
                students.any(|student| student.attempts.iter().any(|one| one.is_too_late()))
            }
            _ => false,
        }
    }

    /// Checks what does not depend on the students, and fills in what the marker need not know.
    fn complete(&self, record: &mut Record) -> Result<()> {
        let (class, journal) = (&self.decided.class, &self.decided.journal);
        let exercise = record.action.exercise();
        if let Some(name) = exercise.filter(|name| class.scheme.place_of(name).is_none()) {
            return Err(unknown(name));
        }
        match &mut record.action {
            Action::Points {
                item,
                points,
                reason,
                ..
            } => {
                let known = items(&class.scheme)
                    .into_iter()
                    .find(|one| one.name == *item);
                let known = known.ok_or_else(|| unknown(item))?;
                record.out_of = Some(known.out_of);
                if let Some(points) = points {
                    let most = text::points(known.out_of);
                    let is_in_range = (0.0..known.out_of + 0.005).contains(points);
                    require(
                        is_in_range,
                        msg!("decision-out-of-range", item = item, most = most),
                    )?;
                    let is_rubric = matches!(known.item, Item::Rubric { .. });
                    require(
                        is_rubric || !reason.trim().is_empty(),
                        msg!("decision-no-reason"),
                    )?;
                    *points = points.min(known.out_of);
                }
            }
            Action::Comment {
                exercise,
                comment,
                text,
                points,
                place,
            } => {
                let has_line = !matches!(place, Some(Place { line: 0, .. }));
                require(has_line, msg!("decision-no-line"))?;
                *text = text.trim().into();
                if comment.is_empty() {
                    *comment = self.comment_id(exercise, text, *points);
                } else if journal.uses_of(comment).next().is_none() {
                    return Err(unknown(comment));
                }
                // Each use repeats the first, so that it stands without the other markers' files.
                let first = journal.uses_of(comment).next().map(|first| first.action());
                if let Some(Action::Comment {
                    text: words,
                    points: worth,
                    ..
                }) = first
                {
                    (*text, *points) = (words.clone(), *worth);
                }
            }
            Action::EditComment { comment, text, .. } => {
                comment_text(journal, comment).ok_or_else(|| unknown(comment))?;
                *text = text.trim().into();
            }
            Action::Mend { reason, .. } => {
                require(!reason.trim().is_empty(), msg!("decision-no-reason"))?
            }
            Action::AssignUpload { from } => {
                let mut all = class.students.iter().chain(&class.strays);
                let giver = all
                    .find(|one| one.id == *from)
                    .ok_or_else(|| unknown(from))?;
                require(
                    !giver.uploads.is_empty(),
                    msg!("decision-no-upload", student = giver.label()),
                )?;
            }
            Action::Undo { decision } => {
                let undone = journal.get(decision).ok_or_else(|| unknown(decision))?;
                require(!journal.is_undone(undone), msg!("decision-already-undone"))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Two markers who write the same words for the same points have written one comment.
    fn comment_id(&self, exercise: &str, words: &str, points: f64) -> String {
        let journal = &self.decided.journal;
        let is_same = |id: &&str| {
            let mut uses = journal.uses_of(id);
            uses.next()
                .is_some_and(|first| first.action().exercise() == Some(exercise))
                && comment_text(journal, id)
                    .is_some_and(|it| (it.text, it.points) == (words, points))
        };
        if let Some(saved) = journal.comment_ids().into_iter().find(is_same) {
            return saved.into();
        }
        let mut digest = Digest::default();
        loop {
            let id = digest.add_value(&(exercise, words, points)).finish()[..12].to_owned();
            if journal.uses_of(&id).next().is_none() {
                return id;
            }
        }
    }

    fn check_students(&self, action: &Action, students: &BTreeSet<usize>) -> Result<()> {
        let (class, store) = (&self.decided.class, self.store);
        let exercise = action
            .exercise()
            .and_then(|name| class.scheme.place_of(name));
        match action {
            Action::AssignUpload { .. } => {
                require(students.len() == 1, msg!("decision-one-student"))
            }
            Action::Extend { until } => students.iter().try_for_each(|at| {
                let usual = class.students[*at].deadline.or(class.scheme.deadline);
                require(usual.is_some(), msg!("decision-no-deadline"))?;
                let time = class.scheme.show_time(usual.unwrap_or(*until));
                require(
                    Some(*until) >= usual,
                    msg!("decision-not-later", time = time),
                )
            }),
            Action::AssignFile { upload, file, .. } => students.iter().try_for_each(|at| {
                let uploads = self.decided.uploads(*at, store)?;
                let meant = uploads.iter().filter(|one| one.digest == *upload);
                let mut files = meant.flat_map(|one| &one.files);
                files
                    .find(|one| one.path == *file)
                    .map(drop)
                    .ok_or_else(|| unknown(file))
            }),
            // One student's edited text must not take the place of another's program.
            Action::Mend { files, .. } if !files.is_empty() => {
                let upload = |at: &usize| Some(&self.rows[*at].exercises[exercise?].fingerprint);
                let uploads = BTreeSet::from_iter(students.iter().map(upload));
                require(uploads.len() == 1, msg!("decision-one-student"))
            }
            _ => Ok(()),
        }
    }

    fn target(&self, at: usize, action: &Action) -> Result<Target> {
        let (class, journal) = (&self.decided.class, &self.decided.journal);
        let (student, exercise) = (&class.students[at], action.exercise());
        let mut target = Target {
            id: student.id.clone(),
            name: student.name.clone(),
            aliases: student.aliases.clone(),
            ..Target::default()
        };
        let is_meant = |name: Option<&str>| exercise.is_none() || exercise == name;
        for (rules, own) in class.scheme.exercises.iter().zip(&self.rows[at].exercises) {
            if action.depends_on_upload() && is_meant(Some(&rules.name)) {
                target
                    .uploads
                    .insert(rules.name.clone(), own.fingerprint.clone());
            }
        }
        if let Some(subject) = action.subject().filter(|one| !one.is_of_class()) {
            target.replaces = journal.seen_on(Some(at), &subject, self.seen);
        }
        // A word on lateness is no conflict with the opposite one that its marker had in view.
        let is_opposite = |other: &Action| {
            (action.keeps_penalty() && other.eases_penalty())
                || (action.eases_penalty() && other.keeps_penalty())
        };
        let all = journal.of_student(at).into_values().flatten();
        let overruled = all.filter(|one| one.arrived <= self.seen && is_opposite(one.action()));
        target
            .replaces
            .extend(overruled.map(|entry| entry.record.id.clone()));
        match action {
            Action::WaiveLateness { .. } => {
                let attempts = self.decided.mark(at, self.store)?.student.attempts;
                let seen = Vec::from_iter(attempts.iter().map(|one| one.fingerprint()));
                // One that is given before any upload is for what will come.
                target.waived = (!seen.is_empty()).then_some(seen);
            }
            Action::Confirm { .. } => {
                let all = journal.of_student(at).into_values().flatten();
                let seen =
                    all.filter(|one| one.arrived <= self.seen && is_meant(one.action().exercise()));
                target.replaces = seen.map(|entry| entry.record.id.clone()).collect();
            }
            Action::Mend {
                exercise, files, ..
            } => {
                let exercise = class
                    .scheme
                    .place_of(exercise)
                    .ok_or_else(|| unknown(exercise))?;
                target.edits = self.edits(at, exercise, files)?;
            }
            _ => {}
        }
        Ok(target)
    }

    fn edits(
        &self,
        at: usize,
        exercise: usize,
        files: &BTreeMap<String, String>,
    ) -> Result<Vec<Edit>> {
        let mark = self.decided.mark(at, self.store)?;
        let student = mark.student.label();
        let Some(attempt) = mark.counted_attempt(exercise) else {
            return Err(GradingError::BadDecision(msg!(
                "decision-no-upload",
                student = student
            )));
        };
        let texts = sources::stored(
            self.store,
            &self.decided.class.scheme.key(&attempt.submission),
        )?;
        if let Some(path) = files.keys().find(|path| !texts.contains_key(*path)) {
            return Err(unknown(path));
        }
        let fix = mark.exercises[exercise].fix().filter(|_| files.is_empty());
        require(
            fix.is_some() || !files.is_empty(),
            msg!("decision-no-fix", student = student),
        )?;
        let mut edits = Vec::new();
        for (path, old) in &texts {
            let new = files
                .get(path)
                .cloned()
                .or_else(|| fix?.applied_to(path, old));
            edits.extend(new.iter().flat_map(|new| Edit::between(path, old, new)));
        }
        require(!edits.is_empty(), msg!("decision-no-edit"))?;
        Ok(edits)
    }
}
