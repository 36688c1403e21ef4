//! What every answer is made with: the open folder, the marker's language, and who may be named.

use super::anonymity::{ClassNames, Handles, Mask, map_texts};
use super::directory::Directory;
use super::error::{DeskError, Result};
use crate::grading::{
    Action, DecisionState, Group, GroupKind, HistoryEntry, Marking, Matter, Signature, Student,
};
use crate::model::{Message, Topic, msg};
use crate::report::class::wording::Wording;
use crate::text;
use serde_json::{Value, json};

/// The fields of an action that may hold a name.
const NAMING_FIELDS: [&str; 6] = ["file", "files", "from", "matter", "place", "rivals"];
/// The values of a message that never hold a student's name, even where they look like one.
const NAMELESS_VALUES: [&str; 9] = [
    "exercise", "item", "count", "points", "penalty", "time", "marker", "markers", "sides",
];
/// A decision for more students is listed with their number.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub struct Anonymity {
    pub names: ClassNames,
    pub handles: Handles,
}

pub struct View<'a> {
    pub marking: &'a Marking,
    pub words: Wording<'a>,
    pub directory: &'a Directory,
    pub anonymity: Option<&'a Anonymity>,
    /// Where students' files are served.
    pub file_address: &'a str,
}

/// As a page shows them. Null where there are none.
pub fn points(value: impl Into<Option<f64>>) -> Value {
    value.into().map(text::points).into()
}

impl View<'_> {
    pub fn exercise_at(&self, name: &str) -> Result<usize> {
        let found = self.words.scheme.place_of(name);
        found.ok_or_else(|| DeskError::Refused(msg!("desk-regraded")))
    }

    pub fn exercise_name(&self, exercise: usize) -> &str {
        &self.words.scheme.exercises[exercise].name
    }

    pub fn name(&self, student: usize) -> String {
        let number = self.directory.number(student);
        match self.anonymity {
            Some(_) => self.words.say(&msg!("desk-student", number = number)),
            None => text::escape(&self.marking.class().students[student].name),
        }
    }

    pub fn keys(&self, students: &[usize]) -> Value {
        students.iter().map(|at| self.directory.key(*at)).collect()
    }

    /// For the files at these paths, by this student and their team.
    pub fn mask<'p>(&self, student: usize, paths: impl Iterator<Item = &'p str>) -> Mask {
        if self.anonymity.is_none() {
            return Mask::default();
        }
        let students = &self.marking.class().students;
        let team = self.marking.teammates(student).into_iter();
        Mask::new(&Vec::from_iter(team.map(|at| &students[at])), paths)
    }

    /// What a page sends back to mean this path or id.
    pub fn handle(&self, text: &str) -> String {
        match self.anonymity {
            Some(anonymity) => anonymity.handles.hide(text),
            None => text.to_owned(),
        }
    }

    pub fn reveal(&self, handle: &str) -> String {
        match self.anonymity {
            Some(anonymity) => anonymity.handles.reveal(handle),
            None => handle.to_owned(),
        }
    }

    /// Without the name of anyone in the class.
    pub fn unnamed(&self, text: &str) -> String {
        match self.anonymity {
            Some(anonymity) => anonymity.names.hide(text),
            None => text.to_owned(),
        }
    }

    /// Only a message's values are masked: its own words name nobody.
    pub fn say(&self, message: &Message, mask: &Mask) -> String {
        let mut message = message.clone();
        for (name, value) in &mut message.args {
            if !NAMELESS_VALUES.contains(&name.as_ref()) {
                *value = self.unnamed(&mask.path(value));
            }
        }
        self.words.say(&message)
    }

    /// As the page sends it back.
    pub fn action(&self, action: &Action) -> Value {
        let mut action = json!(action);
        for name in NAMING_FIELDS {
            if let Some(field) = action.get_mut(name) {
                let alone = json!({ name: field.take() });
                *field = map_texts(alone, &|text| self.handle(text))[name].take();
            }
        }
        action
    }

    /// The most used first.
    pub fn saved_comments(&self) -> Vec<Value> {
        let saved = self.marking.saved_comments().into_iter().map(|comment| {
            json!({
                "id": comment.id,
                "exercise": comment.exercise,
                "text": comment.text,
                "points": comment.points,
                "uses": comment.uses,
            })
        });
        saved.collect()
    }

    pub fn signature(&self, by: &Signature) -> Value {
        let local = jiff::tz::TimeZone::system().to_datetime(by.time);
        json!({
            "decision": by.decision,
            "marker": by.marker,
            "time": local.strftime("%Y-%m-%d %H:%M").to_string(),
        })
    }

    pub fn history_entry(&self, entry: &HistoryEntry) -> Value {
        let students = self.marking.students_of(&entry.by.decision);
        let named = &students[..students.len().min(MOST_NAMED)];
        let mask = named.first().map(|at| self.mask(*at, [].into_iter()));
        json!({
            "by": self.signature(&entry.by),
            "what": self.say(&entry.what, &mask.unwrap_or_default()),
            "state": match entry.state {
                DecisionState::InForce => "in-force",
                DecisionState::Replaced => "replaced",
                DecisionState::Undone => "undone",
            },
            "students": self.keys(named),
            "count": students.len(),
        })
    }

    pub fn deadline(&self, student: &Student) -> Option<String> {
        let scheme = self.words.scheme;
        Some(scheme.show_time(student.deadline.or(scheme.deadline)?))
    }

    /// What happened. Where buttons settle it, the advice on other ways to do so is left out.
    fn cause(&self, student: usize, matter: &Matter, mask: &Mask) -> String {
        use crate::grading::MatterKind::{Conflict, Late, Program, Unmatched};
        let said = self.say(&matter.message, mask);
        match matter.kind {
            Late => self.lateness(student, matter).unwrap_or(said),
            Conflict | Unmatched | Program if !matter.offers.is_empty() => {
                let advice = self.after_first_sentence(&matter.message);
                said.strip_suffix(&advice).unwrap_or(&said).trim().into()
            }
            _ => said,
        }
    }

    /// Found without the message's values, which may have full stops of their own.
    fn after_first_sentence(&self, message: &Message) -> String {
        let mut bare = message.clone();
        bare.args.iter_mut().for_each(|(_, value)| value.clear());
        let said = self.words.say(&bare);
        said.split_once(". ").unwrap_or_default().1.into()
    }

    /// With the time of the upload, where that is known.
    fn lateness(&self, student: usize, matter: &Matter) -> Option<String> {
        let exercise = self.exercise_name(matter.exercise?);
        let flags = self.marking.mark(student).ok()?.student.flags;
        let late = flags.iter().filter(|flag| flag.topic == Topic::Late);
        let mut messages = late.map(|flag| &flag.message);
        let own = messages.find(|said| said.args.iter().any(|(_, value)| value == exercise))?;
        Some(self.words.say(own))
    }

    pub fn matter(&self, student: usize, matter: &Matter, mask: &Mask) -> Value {
        let team = self.marking.teammates(student);
        let offers = matter.offers.iter().map(|offer| {
            json!({
                "label": self.say(&offer.label, mask),
                "action": self.action(&offer.action),
            })
        });
        json!({
            "student": self.directory.key(student),
            "team": self.keys(&team),
            "owner": self.handle(&self.marking.class().students[student].id),
            "deadlineTime": self.deadline(&self.marking.class().students[student]),
            "kind": kind_name(matter),
            "exercise": matter.exercise.map(|at| self.exercise_name(at)),
            "text": self.cause(student, matter, mask),
            "holdsMark": matter.holds_mark,
            "offers": Vec::from_iter(offers),
        })
    }
}

/// The page has a heading for each, `kind-NAME`.
pub fn kind_name(matter: &Matter) -> &'static str {
    use crate::grading::MatterKind as Kind;
    match matter.kind {
        Kind::Conflict => "conflict",
        Kind::Fault => "fault",
        Kind::NotRun => "not-run",
        Kind::ChangedUpload => "changed-upload",
        Kind::Owner => "owner",
        Kind::Unmatched => "unmatched",
        Kind::Program => "program",
        Kind::Deadline => "deadline",
        Kind::Late => "late",
        Kind::Held => "held",
        Kind::Rubric => "rubric",
    }
}

pub fn group_kind(group: &Group) -> &'static str {
    match group.kind {
        GroupKind::Failure { .. } => "failure",
        GroupKind::Fix(_) => "fix",
        GroupKind::Identical => "identical",
        GroupKind::Alike => "alike",
    }
}
