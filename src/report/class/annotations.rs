//! What a page says about a student's source: comments, the fix that was found, and a marker's mend.

use super::arithmetic::signed;
use super::source::Listing;
use super::wording::{Wording, html};
use crate::grading::{Comment, ExerciseMark, Mend};
use crate::model::{Disclosure, Fix, msg};
use crate::report::listing;
use crate::text;
use std::collections::BTreeMap;

pub struct Note {
    /// As HTML.
    pub text: String,
    /// With their sign, unless there are none.
    pub points: Option<String>,
}

pub struct AnnotatedFile<'a> {
    pub listing: &'a Listing,
    /// By line, from 1.
    notes: BTreeMap<usize, Vec<Note>>,
}

pub struct ShownEdit {
    pub place: String,
    /// The lines that go, and those that come.
    pub before: Vec<String>,
    pub after: Vec<String>,
}

#[derive(Default)]
pub struct Annotations<'a> {
    pub files: Vec<AnnotatedFile<'a>>,
    /// On the whole, or on a line that the page does not show.
    pub comments: Vec<Note>,
    /// What the search for a fix found, as HTML.
    pub findings: Vec<String>,
    pub fix: Vec<ShownEdit>,
}

impl AnnotatedFile<'_> {
    pub fn notes_at(&self, line: &usize) -> &[Note] {
        self.notes.get(line).map_or(&[], Vec::as_slice)
    }

    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }
}

impl ShownEdit {
    fn new(place: String, before: &str, after: &str) -> Self {
        let lines = |text: &str| text.lines().map(listing::visible).collect();
        Self {
            place,
            before: lines(before),
            after: lines(after),
        }
    }

    pub fn of_mend(mend: &Mend, words: &Wording) -> Vec<Self> {
        let edits = mend.edits.iter();
        Vec::from_iter(
            edits.map(|it| Self::new(words.place(&it.file, it.line), &it.before, &it.after)),
        )
    }
}

impl<'a> Annotations<'a> {
    pub fn new(
        own: &ExerciseMark,
        listings: &'a [Listing],
        disclosure: Disclosure,
        words: &Wording,
    ) -> Self {
        let file = |listing| AnnotatedFile {
            listing,
            notes: BTreeMap::new(),
        };
        let mut all = Self {
            files: listings.iter().map(file).collect(),
            ..Self::default()
        };
        if let Some(located) = own
            .located
            .as_ref()
            .filter(|_| disclosure != Disclosure::Off)
        {
            let flags = located.strict_flags.as_ref();
            all.findings
                .extend(flags.map(|flags| words.html(&flags.message())));
            // A mend's own edits say more.
            if let Some(fix) = located.fix().filter(|_| own.counting_mend().is_none()) {
                all.add_fix(fix, disclosure, words);
            }
        }
        own.comments
            .iter()
            .for_each(|comment| all.add_comment(comment, words));
        all
    }

    /// Nothing if the page does not show that line.
    fn notes_at(&mut self, file: &str, line: usize) -> Option<&mut Vec<Note>> {
        let file = self.files.iter_mut().find(|it| it.listing.path == file)?;
        let is_shown = (1..=file.listing.lines.len()).contains(&line);
        is_shown.then(|| file.notes.entry(line).or_default())
    }

    fn add_fix(&mut self, fix: &Fix, disclosure: Disclosure, words: &Wording) {
        self.findings
            .push(words.html(&msg!("locate-found", count = fix.edits.len())));
        for edit in &fix.edits {
            let (place, hint) = (
                words.place(&edit.file, edit.line),
                words.html(&edit.kind.hint()),
            );
            if disclosure == Disclosure::Edit {
                self.fix
                    .push(ShownEdit::new(place, &edit.before, &edit.after));
            } else {
                self.findings
                    .push(format!("<b>{}</b>: {hint}", html(&place)));
            }
            if let Some(notes) = self.notes_at(&edit.file, edit.line) {
                notes.push(Note {
                    text: hint,
                    points: None,
                });
            }
        }
    }

    fn add_comment(&mut self, comment: &Comment, words: &Wording) {
        let lines = Vec::from_iter(comment.text.lines().map(text::escape));
        let mut note = Note {
            text: html(&lines.join("\n")),
            points: (comment.points != 0.0).then(|| signed(Some(comment.points))),
        };
        let Some(place) = &comment.place else {
            return self.comments.push(note);
        };
        if let Some(notes) = self.notes_at(&place.file, place.line) {
            return notes.push(note);
        }
        note.text = format!(
            "<b>{}</b>: {}",
            html(&words.place(&place.file, place.line)),
            note.text
        );
        self.comments.push(note);
    }
}
